package kit

import (
	"cmp"
	"fmt"

	"hiveprep/core/hive"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

var existingEffects = map[string]string{
	recipe.ExistingStop:    "If a table or partition that it fills has other rows, it stops before it writes any.",
	recipe.ExistingAdd:     "Rows that are already there stay, and these join them. Running it again adds nothing.",
	recipe.ExistingReplace: "It REPLACES all rows of a table without partitions, and the partitions that it carries.",
}

func (k *kit) existing() string { return cmp.Or(k.job.Recipe.Existing, recipe.ExistingStop) }

// stopIfAny ends the script if a FROM and WHERE give a partition, which then has other rows.
func (s *script) stopIfAny(rows, tableName string) {
	const advice = " already has other rows, so nothing was loaded. Make the kit again with --existing add to keep " +
		"them, or --existing replace to remove them."
	s.failIfAny(rows, fmt.Sprintf("concat(%s, ' ', part, %s)", tableName, hive.String(advice)),
		"no_other_rows__else_use_existing_add_or_replace")
}

// To add rows, a load puts them in a table of their own, and plans which partitions still lack them.

func incoming(t *job.Table) hive.Table {
	rows := target(t)
	rows.Name, rows.Location = t.HiveName()+recipe.NewSuffix, ""
	return rows
}

func planTable(t *job.Table) hive.Table {
	number, flag := table.BigInt.Type(), table.Boolean.Type()
	return hive.Table{Name: t.HiveName() + recipe.PlanSuffix, Columns: []table.Column{
		{Name: "part"}, {Name: "adds", Type: flag}, {Name: "has_others", Type: flag},
		{Name: "other_rows", Type: number}, {Name: "other_sum", Type: number},
	}}
}

// plan compares the incoming rows with those that are there. A partition gets them unless it has them
// all. With a content id, it also gets them unless they were loaded before: two kits may have equal rows.
func (s *script) plan(t *job.Table, carried, content string) {
	rows := fmt.Sprintf("SELECT part, s, 1 AS was, 0 AS comes, 0 AS known FROM %s a\nUNION ALL\nSELECT part, s, 0 AS "+
		"was, 1 AS comes, 0 AS known FROM %s b",
		nested(rowSums(target(t), carried)), nested(rowSums(incoming(t), "")))
	adds := "max(comes - was) > 0"
	if content != "" {
		rows += fmt.Sprintf("\nUNION ALL\nSELECT part, CAST(0 AS bigint) AS s, 0 AS was, 0 AS comes, 1 AS known FROM "+
			"%s WHERE content = '%s' AND step != '%s' AND agrees",
			loadsTable.Name, content, before)
		adds += " OR max(known) = 0"
	}
	bySum := fmt.Sprintf("SELECT part, s, sum(was) AS was, sum(comes) AS comes, max(known) AS known FROM %s u GROUP "+
		"BY part, s", nested(rows))
	byPart := fmt.Sprintf(`SELECT part, %s AS adds, max(abs(was - comes)) > 0 AS differs,
  sum(was) AS old_rows, sum(was * s) AS old_sum, sum(comes) AS new_rows, sum(comes * s) AS new_sum
FROM %s g GROUP BY part`, adds, nested(bySum))
	s.recreate(planTable(t))
	s.fill(planTable(t), fmt.Sprintf(`SELECT part, adds, differs AND old_rows > 0,
  old_rows - if(adds, 0, new_rows), old_sum - if(adds, 0, new_sum)
FROM %s p WHERE new_rows > 0`, nested(byPart)))
}

// addPlanned adds the incoming rows to the partitions that lack them.
func (s *script) addPlanned(t *job.Table) {
	rows := fmt.Sprintf("SELECT %s, %s AS `_part` FROM %s", nameList(t.Columns()), partOf(target(t)),
		hive.Name(incoming(t).Name))
	s.insert("INTO", target(t),
		fmt.Sprintf("SELECT %s FROM %s n\nLEFT SEMI JOIN (SELECT part AS `_lacking` FROM %s WHERE adds) p ON n.`_part` "+
			"= p.`_lacking`",
			nameList(t.Columns()), nested(rows), hive.Name(planTable(t).Name)))
}

func (s *script) dropPlan(t *job.Table) {
	s.add("DROP TABLE %s", hive.Name(incoming(t).Name))
	s.add("DROP TABLE IF EXISTS %s", hive.Name(planTable(t).Name))
}

// addedSums is loadedSums without the rows that were there before.
func (t *Table) addedSums() []string {
	if t.Kept == 0 {
		return []string{rowSums(incoming(t.source), "")}
	}
	return append(t.loadedSums(),
		"SELECT part, -other_rows AS n, -other_sum AS s FROM "+hive.Name(planTable(t.source).Name))
}
