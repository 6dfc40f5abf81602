package kit

import (
	"fmt"
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// stepQueries writes each table step as a query over the rows before it, or as nothing if it has nothing to do.
var stepQueries = map[string]func(j *job.Job, t *job.Table, op recipe.Operation, from string) string{
	"dedupe": dedupeQuery,
	"rekey":  rekeyQuery,
	"exists": existsQuery,
}

// stepWithoutQuery refuses a table step that a cluster would otherwise leave undone.
func stepWithoutQuery(t *recipe.Table) *notice.Notice {
	for _, step := range t.TableSteps {
		if op := step.Active().Name(); op != "" && stepQueries[op] == nil {
			return notice.New(notice.UnknownStep, "op", op, "table", t.Name)
		}
	}
	return nil
}

// keyWithoutQuery refuses a dedupe by what Hive cannot compare, a map, or test for NULL, a struct.
func keyWithoutQuery(t *job.Table) *notice.Notice {
	for _, step := range t.Recipe.TableSteps {
		dedupe, isDedupe := step.Active().Op.(*recipe.Dedupe)
		if !isDedupe {
			continue
		}
		for _, name := range t.Program.DedupeKeys(dedupe) {
			of := columnOf(t, name).Type
			if strings.Contains(of.String(), "map<") || of.Kind == table.Struct && len(dedupe.Columns) > 0 {
				return notice.New(notice.UnsplittableKey, "table", t.Name(), "column", name, "type", of)
			}
		}
	}
	return nil
}

func columnOf(t *job.Table, name string) table.Column {
	return t.Program.Columns[t.Program.Find(name)].Column
}

func dedupeQuery(_ *job.Job, t *job.Table, op recipe.Operation, from string) string {
	step := op.(*recipe.Dedupe)
	keep, keys := "`_nth` = 1", []string{}
	for _, name := range t.Program.DedupeKeys(step) {
		column := columnOf(t, name)
		key := hive.Name(column.Name)
		if len(step.Columns) > 0 {
			keep += " OR " + hive.IsNull(key, column.Type)
			for _, blank := range t.Program.Blanks(name) {
				keep += " OR trim(" + key + ") = " + hive.String(blank)
			}
		}
		keys = append(keys, key)
	}
	order := nameList(placeColumns)
	switch step.Method {
	case "last":
		order = strings.ReplaceAll(order, ",", " DESC,") + " DESC"
	case "highest":
		order = hive.Name(columnOf(t, step.Column).Name) + " DESC NULLS LAST, " + order
	}
	// Hive drops a window function's name if it begins with _c, as those of its own making do.
	return fmt.Sprintf("SELECT %s FROM (\n  SELECT %[1]s, row_number() OVER (PARTITION BY %s ORDER BY %s) AS `_nth` "+
		"FROM %s t\n) t WHERE %s",
		nameList(rowsColumns(t)), strings.Join(keys, ", "), order, from, keep)
}

func rekeyQuery(_ *job.Job, t *job.Table, op recipe.Operation, from string) string {
	step := op.(*recipe.Rekey)
	column := columnOf(t, step.Column)
	key := hive.Name(column.Name)
	rekeyed := fmt.Sprintf(
		"CAST(%s + (row_number() OVER (PARTITION BY %[1]s ORDER BY %s) - 1) * `_stride` AS %s) AS %[1]s", key,
		nameList(placeColumns), column.Type)
	stride := fmt.Sprintf(
		"CAST(rpad('1', 1 + greatest(4, length(CAST(max(%s) - least(min(%[1]s), 0) AS string))), '0') AS bigint)", key)
	return fmt.Sprintf("SELECT %s\nFROM %s t CROSS JOIN (SELECT %s AS `_stride` FROM %[2]s t) s",
		strings.Replace(nameList(rowsColumns(t)), key, rekeyed, 1), from, stride)
}

func existsQuery(j *job.Job, t *job.Table, op recipe.Operation, from string) string {
	step := op.(*recipe.Exists)
	other := j.Table(step.Table)
	if other == nil {
		return ""
	}
	var on []string
	for i, name := range step.Columns {
		on = append(on, "a."+hive.Name(columnOf(t, name).Name)+" = b."+hive.Name(columnOf(other, step.Keys[i]).Name))
	}
	return fmt.Sprintf("SELECT a.* FROM %s a LEFT SEMI JOIN %s b ON %s", from, hive.Name(rowsName(other)),
		strings.Join(on, " AND "))
}
