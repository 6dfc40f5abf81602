//go:build !js

package e2e

import (
	"fmt"
	"testing"

	"hiveprep/core/sql"
	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

// The engines disagree on these queries as they are typed. As they print, each must give what Hive 3.1 means by them.
func TestPrintedQueriesMeanTheSameEverywhere(t *testing.T) {
	in(t, usually(hive2), func(t *testing.T, e *referee.Engine) {
		// Hive plans INTERSECT only over tables.
		database := newDatabase()
		query(t, e, "CREATE DATABASE %s", database)
		query(t, e, "CREATE TABLE %s.one AS SELECT 1 AS n", database)
		from := " FROM " + database + ".one "
		two := "SELECT n + 1 AS n" + from
		for _, c := range [][2]string{
			{"SELECT 0.1 + 0.2 = 0.3, 0.1D + 0.2D = 0.3D, 1Y + 1S + 1L", "[[true false 3]]"},
			{"SELECT CAST(TIMESTAMP '2024-02-29 01:02:03.5' AS string), 'a;${b}--'", "[[2024-02-29 01:02:03.5 a;${b}--]]"},
			{"SELECT 2 * 3 ^ 1, 1 | 2 & 3 + 4, TRUE = 1 IS NULL, TRUE = 1 < 2, - -1", "[[4 3 false true 1]]"},
			{"SELECT CAST(DATE '2024-02-28' + 1 DAY AS date), extract(week FROM DATE '2024-02-28')", "[[2024-02-29 9]]"},
			{"SELECT n FROM (SELECT n" + from + "UNION ALL " + two + "INTERSECT " + two + ") t", "[[2]]"},
		} {
			printed := sql.PrintQuery(must.Get(sql.ParseQuery(c[0])))
			if rows, err := e.Query(printed); err != nil || fmt.Sprint(rows) != c[1] {
				t.Errorf("%s\ngives %v, %v", printed, rows, err)
			}
		}
	})
}
