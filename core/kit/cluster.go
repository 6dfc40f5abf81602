package kit

import (
	"fmt"
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/hive"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// An engine is Hive or Spark, which differ in how they tell a line's place in the files.
type engine struct{ name, place string }

var (
	hiveEngine  = engine{"Hive", "INPUT__FILE__NAME AS f, BLOCK__OFFSET__INSIDE__FILE AS b, 0 AS n"}
	sparkEngine = engine{"Spark", "input_file_name() AS f, input_file_block_start() AS b, monotonically_increasing_id() AS n"}
)

// placeColumns put rows in file order. No column of a recipe starts with an underscore.
var placeColumns = []table.Column{{Name: "_file"}, {Name: "_block", Type: table.BigInt.Type()}, {Name: "_line", Type: table.BigInt.Type()}}

const lazySerDe = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'"

// cluster is the script that cleans raw files where they lie, with hiveprep as the mapper.
func (k *kit) cluster(e engine, word Worder) string {
	needsPassphrase := false
	for _, t := range k.job.Tables {
		if why := t.Unsplittable(); why != nil {
			s := new(script)
			s.comment("This job cannot run on a cluster.\n" + word(why))
			s.add("SELECT assert_true(false) AS cannot_be_split_by_line")
			return s.text()
		}
		needsPassphrase = needsPassphrase || t.Recipe.NeedsPassphrase()
	}
	s := k.begin("Cleans raw files on " + e.name + ". Put the Linux build of hiveprep in the folder of the kit, and run it from there.\n" +
		"Give the folder that has a folder of raw files for each table: --hiveconf raw=/path")
	s.WriteString("\n")
	s.add("SET hive.strict.checks.cartesian.product=false")
	s.add("ADD FILE hiveprep")
	s.add("ADD FILE recipe.json")
	flags := ""
	if needsPassphrase {
		s.comment("Write the passphrase into this file yourself.")
		s.add("ADD FILE passphrase.txt")
		flags = " --passphrase-file passphrase.txt"
	}
	for _, t := range k.job.Tables {
		raw, rows := hive.Name(t.HiveName()+"_raw"), hive.Table{Name: rowsName(t), Columns: slices.Concat(placeColumns, clean.Plain(t.Program.Columns))}
		s.comment(t.HiveName() + ": row steps")
		s.add("DROP TABLE IF EXISTS %s", raw)
		s.add("CREATE EXTERNAL TABLE %s (line string)\n%s\nWITH SERDEPROPERTIES ('serialization.last.column.takes.rest'='true')\nSTORED AS TEXTFILE LOCATION '${hiveconf:raw}/%s'",
			raw, lazySerDe, t.HiveName())
		s.recreate(rows)
		s.fill(rows, fmt.Sprintf("SELECT TRANSFORM(f, b, n, line)\n  USING 'hiveprep map --recipe recipe.json --table %s --positions %d%s'\n  AS (%s)\n  %s\n"+
			`  WITH SERDEPROPERTIES ('field.delim'='\001', 'escape.delim'='\\', 'serialization.escape.crlf'='true')`+"\nFROM (SELECT %s, line FROM %s) r",
			t.Name(), len(placeColumns), flags, hive.Definitions(rows.Columns, ", ", false), lazySerDe, e.place, raw))
	}
	for _, t := range k.job.Tables {
		s.comment(t.HiveName() + ": table steps")
		from := hive.Name(rowsName(t))
		for _, step := range t.Recipe.TableSteps {
			if query := k.tableStep(t, step.Active(), from); query != "" {
				from = "(\n  " + strings.ReplaceAll(query, "\n", "\n  ") + "\n)"
			}
		}
		s.fill(target(t), "SELECT "+hive.Names(table.Names(t.Columns()))+" FROM "+from+" t")
		s.explode(t)
	}
	s.WriteString("\n")
	for _, t := range k.job.Tables {
		s.add("DROP TABLE %s", hive.Name(rowsName(t)))
		s.add("SELECT %s AS table_name, count(*) AS loaded FROM %s", hive.String(target(t).Name), hive.Name(target(t).Name))
	}
	return s.text()
}

func rowsName(t *job.Table) string { return t.HiveName() + "_rows" }

func columnOf(t *job.Table, name string) table.Column {
	return t.Program.Columns[t.Program.Find(name)].Column
}

// tableStep is a table step as a query over the rows before it; nothing if it has nothing to do.
func (k *kit) tableStep(t *job.Table, step recipe.Step, from string) string {
	all := hive.Names(table.Names(slices.Concat(placeColumns, clean.Plain(t.Program.Columns))))
	inOrder := hive.Names(table.Names(placeColumns))
	switch step.Op {
	case recipe.Dedupe:
		keep, keys := "`_nth` = 1", []string{}
		for _, name := range t.Program.DedupeKeys(step) {
			column := columnOf(t, name)
			key := hive.Name(column.Name)
			if len(step.Columns) > 0 {
				keep += " OR " + key + " IS NULL"
			}
			if column.Type.Kind == table.Array {
				key = fmt.Sprintf(`IF(%s IS NULL, NULL, concat_ws('\002', %[1]s))`, key)
			}
			keys = append(keys, key)
		}
		switch step.Method {
		case "last":
			inOrder = strings.ReplaceAll(inOrder, ",", " DESC,") + " DESC"
		case "highest":
			inOrder = hive.Name(columnOf(t, step.Column).Name) + " DESC NULLS LAST, " + inOrder
		}
		// Hive drops a window function's name if it begins with _c, as those of its own making do.
		return fmt.Sprintf("SELECT %s FROM (\n  SELECT %[1]s, row_number() OVER (PARTITION BY %s ORDER BY %s) AS `_nth` FROM %s t\n) t WHERE %s",
			all, strings.Join(keys, ", "), inOrder, from, keep)
	case recipe.Rekey:
		column := columnOf(t, step.Column)
		key := hive.Name(column.Name)
		rekeyed := fmt.Sprintf("CAST(%s + (row_number() OVER (PARTITION BY %[1]s ORDER BY %s) - 1) * `_stride` AS %s) AS %[1]s", key, inOrder, column.Type)
		stride := fmt.Sprintf("CAST(rpad('1', 1 + greatest(4, length(CAST(max(%s) - least(min(%[1]s), 0) AS string))), '0') AS bigint)", key)
		return fmt.Sprintf("SELECT %s\nFROM %s t CROSS JOIN (SELECT %s AS `_stride` FROM %[2]s t) s", strings.Replace(all, key, rekeyed, 1), from, stride)
	case recipe.Exists:
		other := k.job.Table(step.Table)
		if other == nil {
			return ""
		}
		var on []string
		for i, name := range step.Columns {
			on = append(on, "a."+hive.Name(columnOf(t, name).Name)+" = b."+hive.Name(columnOf(other, step.Keys[i]).Name))
		}
		return fmt.Sprintf("SELECT a.* FROM %s a LEFT SEMI JOIN %s b ON %s", from, hive.Name(rowsName(other)), strings.Join(on, " AND "))
	}
	return ""
}
