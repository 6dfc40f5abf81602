package hive

import (
	"fmt"
	"math"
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
	var ownScalars, sampleScalars []string
	for i, c := range columns {
		aliases[i] = fmt.Sprint("hiveprep_", i) // Spark converts between structs whose names agree
		samples[i] = sample(c.Type, i+1) + " AS " + aliases[i]
		ownScalars = append(ownScalars, firstScalar(Name(c.Name), c.Type))
		sampleScalars = append(sampleScalars, firstScalar(aliases[i], c.Type))
	}
	copied, names := Name(copyName), Names(table.Names(columns))
	return []string{
		"DROP TABLE IF EXISTS " + copied,
		fmt.Sprintf("CREATE TABLE %s LIKE %s", copied, Name(t.Name)),
		fmt.Sprintf("ALTER TABLE %s ADD COLUMNS (%s int)", copied, marker.Name),
		fmt.Sprintf(`SELECT assert_true(hash(%s) = hiveprep_hash) AS same_columns FROM (
  SELECT *, struct(%s) AS hiveprep_types, 0 AS hiveprep_hash FROM %s
  UNION ALL
  SELECT *, struct(%s) AS hiveprep_types, hash(%s) AS hiveprep_hash
  FROM (SELECT %s) v
) u`, strings.Join(ownScalars, ", "), names, copied,
			strings.Join(aliases, ", "), strings.Join(sampleScalars, ", "), strings.Join(samples, ", ")),
		"DROP TABLE " + copied,
	}
}

// firstScalar is what is hashed of a sample. It reaches into a nested one, since
// Spark hashes nothing that has a map in it.
func firstScalar(value string, t table.Type) string {
	switch t.Kind {
	case table.Char, table.Varchar: // Hive 3 hashes a constant one as another type
		return "rtrim(CAST(" + value + " AS string))"
	case table.Array:
		return firstScalar(value+"[0]", t.Members()[0].Type)
	case table.Map:
		return "map_keys(" + value + ")[0]"
	case table.Struct:
		return firstScalar(value+"."+Name(t.Members()[0].Name), t.Members()[0].Type)
	}
	return value
}

// sample is a constant of a type, which differs from number to number as far as the type allows.
func sample(t table.Type, n int) string {
	var members []string
	for _, member := range t.Members() {
		if t.Kind == table.Struct {
			members = append(members, String(member.Name))
		}
		members = append(members, sample(member.Type, n))
	}
	switch t.Kind {
	case table.Array:
		return "array(" + members[0] + ")"
	case table.Map:
		return "map(" + strings.Join(members, ", ") + ")"
	case table.Struct:
		return "named_struct(" + strings.Join(members, ", ") + ")"
	case table.String, table.Void:
		return fmt.Sprintf("'%d'", n)
	case table.Char, table.Varchar, table.Binary: // the digit that changes most comes first, and no cast cuts it off
		return fmt.Sprintf("CAST('%d%d' AS %s)", n%10, n/10, t)
	case table.Boolean:
		return fmt.Sprint(n%2 == 0)
	case table.TinyInt:
		n %= math.MaxInt8
	case table.Date, table.Timestamp:
		return fmt.Sprintf("CAST('%d-01-01 00:00:00' AS %s)", 2000+n, t)
	case table.Decimal:
		digits := int64(n) % table.Pow10[min(t.Precision, table.MaxPrecision)]
		return fmt.Sprintf("CAST('%s' AS %s)", table.AppendValue(nil, t, digits), t)
	}
	return fmt.Sprintf("CAST(%d AS %s)", n, t)
}
