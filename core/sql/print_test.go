package sql_test

import (
	"cmp"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
	"hiveprep/internal/must"
	"hiveprep/internal/recorded"
)

// In these tables, · stands for a back-quote.
var backQuotes = strings.NewReplacer("·", "`").Replace

var expressions = [][2]string{
	{"A + B * 2 - (c - d)", "·a· + ·b· * 2 - (·c· - ·d·)"},
	{"((1 + 2)) * 3 div 4 % 5", "(1 + 2) * 3 DIV 4 % 5"},
	{"- -1 - -2 + ~3", "-(-1) - -2 + ~3"},
	{"1 | 2 & 3 + 4", "1 | 2 & 3 + 4"},
	{"1 * 2 ^ 3", "1 * (2 ^ 3)"},
	{"1 || 2 + 3 || 4 = 5", "1 || (2 + 3) || 4 = 5"},
	{"1 or 2 and not 3 == 4", "1 OR 2 AND NOT (3 = 4)"},
	{"(1 or 2) and ! 3 and 4 is null", "(1 OR 2) AND NOT 3 AND 4 IS NULL"},
	{"1 = 2 < 3 <> 4", "(1 = (2 < 3)) != 4"},
	{"1 + 2 is null", "1 + (2 IS NULL)"},
	{"(1 + 2) is not null = -3 is true", "((1 + 2) IS NOT NULL) = (-3 IS TRUE)"},
	{"1 is distinct from 2 or 1 is not distinct from 2", "NOT (1 <=> 2) OR 1 <=> 2"},
	{"1 not between 2 and 3 + 4 and 5", "1 NOT BETWEEN 2 AND 3 + 4 AND 5"},
	{"not 1 in (2,3) or 1 not regexp 2 or 1 like 2", "1 NOT IN (2, 3) OR 1 NOT RLIKE 2 OR 1 LIKE 2"},
	{"(1,2) in ((3,4))", "struct(1, 2) IN (struct(3, 4))"},
	{"T1.a.b[0].c + emp.01_score", "t1.·a·.·b·[0].·c· + ·emp·.·01_score·"},
	{"·年 ··X·", "·年 ··x·"},
	{"If(true, NULL, ·NVL·(1,2))", "IF(TRUE, NULL, nvl(1, 2))"},
	{"COUNT(*) / count(distinct(a), b) -- c", "count(*) / count(DISTINCT ·a·, ·b·)"},
	{"case when 1 then 2 when 3 then 4 end /* c */", "CASE WHEN 1 THEN 2 WHEN 3 THEN 4 END"},
	{"case 0 when 1 then 2 else 3 end", "CASE 0 WHEN 1 THEN 2 ELSE 3 END"},
	{"cast(cast(1 as DECIMAL) as varchar(3))", "CAST(CAST(1 AS decimal(10,0)) AS varchar(3))"},
	{"cast(1 as integer) + cast(1 as numeric(5, 2))", "CAST(1 AS int) + CAST(1 AS decimal(5,2))"},
	{"extract(week from current_date()) + date(1)", "weekofyear(current_date) + date(1)"},
	{"interval '1' days + 2 hour + interval (-1) year", "INTERVAL '1' DAY + INTERVAL 2 HOUR + INTERVAL (-1) YEAR"},
	{"interval '1-2' year to month", "INTERVAL '1-2' YEAR TO MONTH"},
	{"rank() over (distribute by (1, 2) sort by 3 desc)", "rank() OVER (PARTITION BY 1, 2 ORDER BY 3 DESC)"},
	{"sum(1) over (w rows 2 preceding)", "sum(1) OVER (w ROWS BETWEEN 2 PRECEDING AND CURRENT ROW)"},
	{
		"sum(1) over (range between current row and unbounded following) + sum(1) over () + sum(1) over (w)",
		"sum(1) OVER (RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) + sum(1) OVER () + sum(1) OVER w",
	},
	{"((select 1) + 1)", "(\n  SELECT 1\n) + 1"},
	{"1 not in (select 2) and not exists (select 3)", "1 NOT IN (\n  SELECT 2\n) AND NOT EXISTS (\n  SELECT 3\n)"},
}

var queries = [][2]string{
	{"select distinct a as a, t.b B, c d, t.*, * from db.x as t;", `
SELECT DISTINCT ·a·, t.·b·, ·c· AS ·d·, t.*, *
FROM ·db·.·x· t`},
	{"from x select a where 1 group by (a, b) having 2 order by a asc nulls last, b desc limit 3 offset 4", `
SELECT ·a·
FROM ·x·
WHERE 1
GROUP BY ·a·, ·b·
HAVING 2
ORDER BY ·a· NULLS LAST, ·b· DESC
LIMIT 4, 3`},
	{"with a as (select 1), b as (select * from (select 2 limit 1) sub) select 3 from a cluster by c", `
WITH ·a· AS (
  SELECT 1
),
·b· AS (
  SELECT *
  FROM (
    SELECT 2
    LIMIT 1
  ) ·sub·
)
SELECT 3
FROM ·a·
DISTRIBUTE BY ·c·
SORT BY ·c·`},
	{"select 1 from (a, b) inner join c using (k) left outer join d on 1 full join e on 2 left semi join f on 3", `
SELECT 1
FROM ·a·
CROSS JOIN ·b·
JOIN ·c· USING (·k·)
LEFT JOIN ·d· ON 1
FULL JOIN ·e· ON 2
LEFT SEMI JOIN ·f· ON 3`},
	{"select explode(m) as (k, v) from a lateral view outer posexplode(b) t as i, c window w as (order by i)", `
SELECT explode(·m·) AS (·k·, ·v·)
FROM ·a·
LATERAL VIEW OUTER posexplode(·b·) t AS ·i·, ·c·
WINDOW w AS (ORDER BY ·i·)`},
	{"(select 1) union all select 2 intersect distinct (select 3 limit 1) minus select 4 limit 5", `
SELECT *
FROM (
  SELECT 1
  UNION ALL
  SELECT 2
) t
INTERSECT
(
  SELECT 3
  LIMIT 1
)
EXCEPT
SELECT 4
LIMIT 5`},
	{"select 1 group by rollup(a, b)", "\nSELECT 1\nGROUP BY ·a·, ·b· WITH ROLLUP"},
	{"select 1 group by a, b grouping sets ((a, b), a, b, ())", "\nSELECT 1\nGROUP BY ·a·, ·b· WITH CUBE"},
	{"select 1 group by a, f(b) grouping sets (F(B), ())", `
SELECT 1
GROUP BY ·a·, f(·b·) GROUPING SETS ((f(·b·)), ())`},
	{"select 1, '" + strings.Repeat("长", 78) + "'", "\nSELECT 1, '" + strings.Repeat("长", 78) + "'"},
	{"select 1, '" + strings.Repeat("长", 79) + "'", "\nSELECT 1,\n       '" + strings.Repeat("长", 79) + "'"},
}

func TestPrintExpr(t *testing.T) {
	for _, c := range expressions {
		e, err := sql.ParseExpr(backQuotes(c[0]))
		if err != nil {
			t.Errorf("%s: %v", c[0], err)
		} else if got := sql.PrintExpr(e); got != backQuotes(c[1]) {
			t.Errorf("%s prints as %s", c[0], got)
		}
	}
}

func TestPrintQuery(t *testing.T) {
	for _, c := range queries {
		q, err := sql.ParseQuery(c[0])
		if err != nil {
			t.Errorf("%s: %v", c[0], err)
		} else if got := "\n" + sql.PrintQuery(q); got != backQuotes(c[1]) {
			t.Errorf("%s prints as %s", c[0], got)
		}
	}
}

var literals = []struct{ typed, kind, text, printed string }{
	{"007", "int", "7", "7"},
	{"1Y", "tinyint", "1", "1Y"},
	{"1S", "smallint", "1", "1S"},
	{"1L", "bigint", "1", "1L"},
	{"2147483648", "bigint", "2147483648", "2147483648"},
	{"9223372036854775808", "decimal(19,0)", "9223372036854775808", "9223372036854775808BD"},
	{"1" + strings.Repeat("0", 38), "double", "1" + strings.Repeat("0", 38), "1" + strings.Repeat("0", 38) + "D"},
	{"1.50", "decimal(2,1)", "1.5", "1.5BD"},
	{"100.0", "decimal(3,0)", "100", "100BD"},
	{"0.05", "decimal(2,2)", "0.05", "0.05BD"},
	{"0.", "decimal(1,0)", "0", "0BD"},
	{"9." + strings.Repeat("9", 38), "decimal(2,0)", "10", "10BD"},
	{"1e2BD", "decimal(3,0)", "100", "100BD"},
	{"1e-3", "double", "1e-3", "1e-3"},
	{"1D", "double", "1", "1D"},
	{"False", "boolean", "false", "FALSE"},
	{"null", "void", "", "NULL"},
	{"date '2020-2-9'", "date", "2020-02-09", "DATE '2020-02-09'"},
	{"timestamp '2020-02-29'", "timestamp", "2020-02-29 00:00:00", "TIMESTAMP '2020-02-29 00:00:00'"},
	{
		"timestamp '2020-02-29 1:02:03.50'", "timestamp", "2020-02-29 01:02:03.5",
		"CAST('2020-02-29 01:02:03.5' AS timestamp)",
	},
	{`"it's" 'a''b;'`, "string", "it'sab;", `'it\'sab\073'`},
	{`'\t\001\0\d\\\%\_\u4e2d\ud83d\ude00\200'`, "string", "\t\x01\x00d\\\\%\\_中😀200", `'\t\001\000d\\\\%\\_中😀200'`},
}

func TestLiterals(t *testing.T) {
	for _, c := range literals {
		l := must.Get(sql.ParseExpr(c.typed)).(*sql.Literal)
		if got := sql.PrintExpr(l); l.Type.String() != c.kind || l.Text != c.text || got != c.printed {
			t.Errorf("%s is the %s %q, and prints as %s", c.typed, l.Type, l.Text, got)
		}
	}
}

func TestBuiltLiteralsKeepTheirTypes(t *testing.T) {
	for want, l := range map[string]*sql.Literal{
		"-(-5L)":                      {Type: table.BigInt.Type(), Text: "-5"},
		"-(CAST(-2147483648 AS int))": {Type: table.Int.Type(), Text: "-2147483648"},
		"-CAST('NaN' AS double)":      {Type: table.Double.Type(), Text: "NaN"},
		"-CAST('1.5' AS float)":       {Type: table.Float.Type(), Text: "1.5"},
	} {
		if got := sql.PrintExpr(&sql.Call{Name: "-", Args: []sql.Expr{l}}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// forget clears what printing does not keep: positions, and an alias that repeats a name.
func forget(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		forget(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			forget(v.Index(i))
		}
	case reflect.Struct:
		switch node := v.Addr().Interface().(type) {
		case *table.Type:
			return
		case *sql.Pos:
			*node = sql.Pos{}
		case *sql.Item:
			printed := sql.PrintExpr(node.Expr)
			if len(node.As) == 1 && strings.HasSuffix(printed, sql.PrintExpr(&sql.Name{Name: node.As[0]})) {
				node.As = nil
			}
		}
		for i := range v.NumField() {
			forget(v.Field(i))
		}
	}
}

// FuzzPrintThenParse checks that any text is refused at a place in it, or prints as text that gives the same tree.
func FuzzPrintThenParse(f *testing.F) {
	for _, c := range expressions {
		f.Add("select " + backQuotes(c[0]))
	}
	for _, c := range queries {
		f.Add(c[0])
	}
	for _, c := range literals {
		f.Add("select " + c.typed)
	}
	for _, c := range faults {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		q, err := sql.ParseQuery(text)
		if err != nil {
			_ = marked(text, err) // it panics if the place is outside the text
			return
		}
		printed := sql.PrintQuery(q)
		again, err := sql.ParseQuery(printed)
		if err != nil && notice.From(err, "").ID == notice.SQLTooDeep { // the printer's brackets are levels too
			return
		} else if err != nil {
			t.Fatalf("%s: %v", printed, err)
		}
		if twice := sql.PrintQuery(again); twice != printed {
			t.Fatalf("%s\ncomes back as\n%s", printed, twice)
		}
		forget(reflect.ValueOf(q))
		forget(reflect.ValueOf(again))
		// A timestamp with a fraction comes back as a cast, and a union before INTERSECT as a subquery.
		isReshaped := strings.Contains(printed, "' AS timestamp)") || strings.Contains(printed, "INTERSECT")
		if !reflect.DeepEqual(q, again) && !isReshaped {
			t.Errorf("%s\ncomes back as another tree", printed)
		}
	})
}

func TestWhatHiveRunsIsParsed(t *testing.T) {
	for _, path := range must.Get(filepath.Glob("../*/testdata/*.sql")) {
		for _, c := range must.Get(recorded.Read(path)) {
			if _, err := sql.ParseQuery(c.Query); err != nil && c.Hive != nil && cmp.Or(c.Ours, c.Hive).Types != nil {
				t.Errorf("%s: %v", c.Name, err)
			}
		}
	}
}
