package hive

import (
	"fmt"
	"slices"
	"strings"

	"hiveprep/core/table"
)

// Guard gives statements that fail unless the table has exactly these columns and keys. They ask an
// empty copy of it, to which they add a column: that goes between the columns and the keys.
//
// The copy is united with a row of samples. The engines refuse that if the number of columns or
// a type in the struct differs. A union goes by position, so the hashes differ if the order does.
func (t Table) Guard(copyName string) []string {
	marker := table.Column{Name: "hiveprep_marker", Type: table.Int.Type()}
	columns := slices.Concat(t.Columns, []table.Column{marker}, t.Partitions)
	samples, aliases := make([]string, len(columns)), make([]string, len(columns))
	for i, c := range columns {
		aliases[i] = fmt.Sprint("hiveprep_", i) // Spark converts between structs whose names agree
		samples[i] = sample(c.Type, i+1) + " AS " + aliases[i]
	}
	copied, names := Name(copyName), Names(table.Names(columns))
	return []string{
		"DROP TABLE IF EXISTS " + copied,
		fmt.Sprintf("CREATE TABLE %s LIKE %s", copied, Name(t.Name)),
		fmt.Sprintf("ALTER TABLE %s ADD COLUMNS (%s int)", copied, marker.Name),
		fmt.Sprintf(`SELECT assert_true(hash(%s) = hiveprep_hash) AS same_columns FROM (
  SELECT *, struct(%[1]s) AS hiveprep_types, 0 AS hiveprep_hash FROM %[2]s
  UNION ALL
  SELECT *, struct(%s) AS hiveprep_types, hash(%[3]s) AS hiveprep_hash
  FROM (SELECT %s) v
) u`, names, copied, strings.Join(aliases, ", "), strings.Join(samples, ", ")),
		"DROP TABLE " + copied,
	}
}

// sample is a constant of a type, which differs from number to number as far as the type allows.
func sample(t table.Type, n int) string {
	switch t.Kind {
	case table.String:
		return fmt.Sprintf("'%d'", n)
	case table.Array:
		return fmt.Sprintf("array('%d')", n)
	case table.Boolean:
		return fmt.Sprint(n%2 == 0)
	case table.Date, table.Timestamp:
		return fmt.Sprintf("CAST('%d-01-01 00:00:00' AS %s)", 2000+n, t)
	case table.Decimal:
		return fmt.Sprintf("CAST('%s' AS %s)", table.AppendValue(nil, t, int64(n)%table.Pow10[t.Precision]), t)
	}
	return fmt.Sprintf("CAST(%d AS %s)", n, t)
}
