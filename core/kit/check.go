package kit

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A load counts and sums the rows of each partition that it carries, and compares those with
// what was written. The findings stay in a table, which also tells a later load what came before.

var loadsTable = hive.Table{
	Name: recipe.LoadsTable,
	Columns: []table.Column{
		{Name: "table_name"}, {Name: "content"}, {Name: "part"},
		{Name: "found", Type: table.BigInt.Type()}, {Name: "agrees", Type: table.Boolean.Type()},
	},
	Partitions: []table.Column{{Name: "kit"}, {Name: "step"}},
}

// The steps at which a load checks.
const (
	before = "before"
	staged = "staged"
	after  = "after"
)

// partOf is the HiveQL that names a row's partition.
func partOf(t hive.Table) string {
	if len(t.Partitions) == 0 {
		return "''"
	}
	var keys []string
	for _, key := range t.Partitions {
		keys = append(keys, "coalesce(CAST("+hive.Name(key.Name)+" AS string), '')")
	}
	return "concat_ws('/', " + strings.Join(keys, ", ") + ")"
}

type total struct{ rows, checksum int64 }

// totals is what each partition with rows must come to, under the name that partOf gives it.
func (t *Table) totals() map[string]total {
	totals := map[string]total{}
	for _, file := range t.Files {
		var values []string
		for _, key := range file.keys {
			values = append(values, *cmp.Or(key, new("")))
		}
		if part := strings.Join(values, "/"); file.Rows > 0 {
			totals[part] = total{totals[part].rows + file.Rows, totals[part].checksum + file.checksum}
		}
	}
	return totals
}

// expected lists the findings that agree.
func (t *Table) expected() (findings []string) {
	for part, sum := range t.totals() {
		findings = append(findings,
			hive.String(fmt.Sprintf("%s %s %d %d", t.source.TargetName(), part, sum.rows, sum.checksum)))
	}
	slices.Sort(findings)
	return findings
}

// contentID is the same for the same rows in the same tables, whatever the format.
func contentID(tables ...*Table) string {
	hash := sha256.New()
	for _, t := range tables {
		_, _ = fmt.Fprintln(hash, t.source.TargetName(), t.expected()) // a hash takes everything
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

// carried is the WHERE that picks the kit's own partitions from among those of other kits.
func (t *Table) carried() string {
	if len(target(t.source).Partitions) == 0 {
		return ""
	}
	wanted := []string{}
	for _, part := range slices.Sorted(maps.Keys(t.totals())) {
		wanted = append(wanted, hive.String(part))
	}
	if len(wanted) == 0 {
		return " WHERE false"
	}
	return "\nWHERE " + partOf(target(t.source)) + " IN (" + strings.Join(wanted, ", ") + ")"
}

// rowSums is a query for the partition of each row, and for its part in the checksum.
func rowSums(t hive.Table, where string) string {
	rows := fmt.Sprintf("SELECT %s AS part, %s AS h\nFROM %s%s", partOf(t), hive.RowSum(t.Columns),
		hive.Name(t.Name), where)
	return fmt.Sprintf("SELECT part, CAST(1 AS bigint) AS n, %s AS s FROM %s r", hive.Squared("h"), nested(rows))
}

func (t *Table) loadedSums() []string { return []string{rowSums(target(t.source), t.carried())} }

// check records how the rows that some queries give for each table compare with
// the kit's. It returns where they are recorded.
func (k *kit) check(s *script, step string, sums func(*Table) []string) (findings string) {
	var branches []string
	expected := []string{"''"}
	for _, t := range k.tables {
		for _, query := range sums(t) {
			branches = append(branches, fmt.Sprintf("SELECT %s AS table_name, '%s' AS content, part, n, s FROM %s t",
				hive.String(t.source.TargetName()), contentID(t), nested(query)))
		}
		expected = append(expected, t.expected()...)
	}
	id := contentID(k.tables...)
	s.add(`INSERT OVERWRITE TABLE %s PARTITION (kit='%s', step='%s')
SELECT table_name, content, part, sum(n),
  concat_ws(' ', table_name, part, CAST(sum(n) AS string), CAST(sum(s) AS string)) IN (%s)
FROM %s u
GROUP BY table_name, content, part`,
		loadsTable.Name, id, step, strings.Join(expected[min(1, len(expected)-1):], ",\n    "),
		nested(strings.Join(branches, "\nUNION ALL\n")))
	return fmt.Sprintf("%s WHERE kit = '%s' AND step = '%s'", loadsTable.Name, id, step)
}

// requireAll ends the script unless every partition of the kit was found, and agrees.
func (k *kit) requireAll(s *script, findings string) {
	count := 0
	for _, t := range k.tables {
		count += len(t.totals())
	}
	s.add("SELECT concat(table_name, ' ', part, ' does not hold the rows of this kit.') AS differs FROM %s AND "+
		"NOT agrees", findings)
	s.add("SELECT assert_true(count(*) = %d AND count(CASE WHEN agrees THEN 1 END) = %[1]d) AS same_content FROM %s",
		count, findings)
}

// closingCheck shows each table's count, and fails if any content differs.
func (k *kit) closingCheck(s *script, sums func(*Table) []string) {
	s.comment("Each count should equal the expected one. The last query fails if a count or a cell differs.")
	findings := k.check(s, after, sums)
	for _, t := range k.tables {
		name := hive.String(t.source.TargetName())
		s.add("SELECT %s AS table_name, coalesce(sum(found), 0) AS loaded, %d AS expected FROM %s AND table_name = %[1]s",
			name, t.Kept, findings)
	}
	k.requireAll(s, findings)
}
