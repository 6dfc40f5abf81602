package hive

import (
	"fmt"
	"strings"

	"hiveprep/core/table"
)

// Respelled selects columns, and gives old dates the spelling that their day numbers have in the Gregorian
// calendar. That repeats every 400 years, so it is the spelling of the day 2,000 years on, where engines agree.
func Respelled(columns []table.Column) string {
	list := make([]string, len(columns))
	for i, c := range columns {
		list[i] = Name(c.Name)
		if !c.Type.IsTime() {
			continue
		}
		text := "CAST(" + list[i] + " AS string)"
		later := "CAST(date_add(" + list[i] + ", 730485) AS string)"
		spelled := fmt.Sprintf("concat(lpad(CAST(year(%s) - 2000 AS string), 4, '0'), substr(%[1]s, 5), substr(%s, 11))",
			later, text)
		list[i] = fmt.Sprintf("CASE WHEN %s < '1582-10-15' THEN CAST(%s AS %s) ELSE %s END", text, spelled, c.Type, list[i])
	}
	return strings.Join(list, ",\n  ")
}
