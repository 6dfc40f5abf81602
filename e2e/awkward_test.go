//go:build !js

package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hiveprep/core/clean"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

// Values that have tripped a writer or a reader somewhere, in Hive's spelling.
var awkward = map[string][]string{
	"string": {
		"", " ", " a ", `\N`, `\\N`, `\`, `a\`, `\n`, "\n", "\r", "a\r\nb", "\t", "\x01", "\x02", "\x03", "a&b", `"`, "'",
		"a;b", "--", "${env:HOME}", "../../x", "NULL", "null",
		"=1+1", "<b>", "北京", "😀", "é", "\u2028", "\ufeffx", "%41", "a=b", strings.Repeat("long ", 400),
	},
	"key": {
		"a", "A", "", "a b", " a", "a.", ".", "..", "../x", "a/b", `a\b`, "a=b", "100%", "%2F", "a:b", "#", "*", "?", "[a]",
		"{a}", "it's", `"q"`, "a;b", "a--b", "${x}", "北京", "😀",
		"a\tb", "<|>", "__HIVE_DEFAULT_PARTITION__", "_x", "a,b", "a+b",
	},
	"int":           {"0", "1", "-1", "2147483647", "-2147483648", "99999999", "100000000"},
	"bigint":        {"0", "-1", "9223372036854775807", "-9223372036854775807", "4294967296", "12345678901234567"},
	"decimal(18,4)": {"0", "0.0001", "-0.0001", "99999999999999.9999", "-99999999999999.9999", "1.5", "100"},
	"double": {"0", "0.1", "-2.5", "1E-300", "1.7976931348623157E308", "123456789.125", "1E21",
		"0.30000000000000004"},
	"boolean": {"true", "false"},
	"date": {"1970-01-01", "1969-12-31", "2000-02-29", "1582-10-15", "1582-10-04", "1000-03-01", "0001-01-01",
		"9999-12-31"},
	"timestamp": {
		"1970-01-01 00:00:00", "1969-12-31 23:59:58.5", "1969-12-31 23:59:58.001001", "1970-01-01 00:00:00.000001",
		"1969-07-20 20:17:40.123456", "1901-06-01 12:00:00", "2014-12-31 23:59:59.999",
		"2015-01-01 00:00:00", "2020-07-01 12:00:00.12", "2038-01-19 03:14:08", "9999-12-31 23:59:59.999999",
	},
}

// A randomTable is a CSV file, its recipe, and the rows that it must give.
type randomTable struct {
	file  string
	spec  recipe.Table
	cells [][]any
}

// newRandomTable has a column for each name, whose values come from pick. The
// type is the name up to any underscore, or as types says.
func newRandomTable(t *testing.T, random *rand.Rand, name string, rows int, columns []string, types map[string]string,
	pick func(column string) string) randomTable {
	r := randomTable{spec: recipe.Table{Name: name, Layout: recipe.Layout{Delimiter: ",", Quote: `"`, Header: true}}}
	for _, column := range columns {
		c := recipe.Column{Name: column}
		must.Do(c.Type.UnmarshalText([]byte(types[column])))
		if c.Type.Kind == table.Array {
			c.Type, r.spec.Steps = table.Type{}, append(r.spec.Steps,
				recipe.Step{Op: &clean.Split{Column: column, Separator: "~"}})
		}
		r.spec.Columns = append(r.spec.Columns, c)
	}
	text := []string{strings.Join(columns, ",")}
	for range rows {
		var line []string
		var cells []any
		for i, column := range columns {
			spelled := pick(column)
			var cell any = spelled
			switch kind := r.spec.Columns[i].Type; {
			case i > 0 && random.IntN(8) == 0:
				line, cells = append(line, `\N`), append(cells, nil)
				continue
			case types[column] == "array<string>":
				items := []any{}
				for item := range strings.SplitSeq(spelled, "~") {
					item = strings.Trim(item, " \t\r\ufeff")
					if item != "" {
						items = append(items, item)
					}
				}
				cell = items
			case kind.IsNumber():
				cell = json.Number(spelled)
			case kind.Kind == table.Boolean:
				cell = spelled == "true"
			}
			line, cells = append(line, `"`+strings.ReplaceAll(spelled, `"`, `""`)+`"`), append(cells, cell)
		}
		text, r.cells = append(text, strings.Join(line, ",")), append(r.cells, cells)
	}
	r.file = write(filepath.Join(t.TempDir(), name+".csv"), strings.Join(text, "\n")+"\n")
	return r
}

func saveRecipe(t *testing.T, r recipe.Recipe) string {
	return write(filepath.Join(t.TempDir(), "recipe.json"), string(r.Save()))
}

func awkwardTable(t *testing.T, rows int, partition ...string) (args []string, want [][]any) {
	random := rand.New(rand.NewPCG(1, uint64(rows)))
	types := map[string]string{
		"id": "int", "select": "string", "2024": "array<string>", "i": "int", "big": "bigint", "money": "decimal(18,4)",
		"real": "double",
		"flag": "boolean", "date": "date", "time": "timestamp", "key": "string", "n": "int", "day": "date",
	}
	columns := append([]string{"id", "select", "2024", "i", "big", "money", "real", "flag", "date", "time"}, partition...)
	one := func(kind string) string { return awkward[kind][random.IntN(len(awkward[kind]))] }
	id := 0
	table := newRandomTable(t, random, "awkward", rows, columns, types, func(column string) string {
		switch column {
		case "id":
			id++
			return fmt.Sprint(id)
		case "2024":
			return one("string") + "~" + one("string") + "~" + one("string")
		case "select":
			return one("string") + []string{"", one("string")}[random.IntN(2)]
		case "key":
			return one("key")
		case "n":
			return []string{"-1", "7"}[random.IntN(2)]
		case "day":
			return []string{"1969-12-31", "2024-02-29"}[random.IntN(2)]
		}
		return one(types[column])
	})
	table.spec.Output.Partition = partition
	table.spec.Columns[1].Header = "select'; DROP TABLE x; -- ${env:HOME} \"\\"
	write(table.file,
		strings.Replace(read(table.file), "select", `"`+strings.ReplaceAll(table.spec.Columns[1].Header, `"`, `""`)+`"`, 1))
	for _, row := range table.cells {
		if at := slices.Index(columns, "key"); at >= 0 &&
			(row[at] == nil || row[at] == "" || row[at] == "__HIVE_DEFAULT_PARTITION__") {
			row[at] = "unknown"
		}
	}
	return []string{table.file, "--recipe", saveRecipe(t, recipe.Recipe{Tables: []recipe.Table{table.spec}})}, table.cells
}

func TestAwkwardValues(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	turn := 0
	for _, partition := range [][]string{{"key"}, {"n", "day"}} {
		args, want := awkwardTable(t, orAll(2000, 10_000), partition...)
		for _, format := range []string{"text", "orc"} {
			t.Run(format+" by "+partition[0], func(t *testing.T) {
				defer must.Contain(t)
				local, external := makeKit(t, format, newDatabase(), args...), makeKit(t, format, newDatabase(), args...)
				wantRows(t, "rows", local.rows["awkward"], want, false)
				forLocal, forHDFS := engines[(turn+1)%4], engines[(turn+2)%4]
				turn++
				in(t, usually(forLocal, forHDFS), func(t *testing.T, e *referee.Engine) {
					if wholeMatrix || e.Name == forLocal {
						local.load(t, e)
						local.checkTables(t, e)
					}
					if wholeMatrix || e.Name == forHDFS {
						external.loadFromHDFS(t, e)
						external.checkTables(t, e)
					}
				})
			})
		}
	}
}

func TestORCInAnotherTimeZone(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	args, _ := awkwardTable(t, 500)
	k := makeKit(t, "orc", newDatabase(), args...)
	zones := map[string]string{hive2: "America/New_York", hive3: "Asia/Shanghai", hive4: "America/New_York",
		spark: "Asia/Shanghai"}
	sideBySide(t, usually(hive3, spark), func(t *testing.T, name string) {
		defer takeCore()()
		e := startEngine(name, zones[name])
		defer e.Stop()
		k.load(t, e)
		k.checkTables(t, e)
	})
}

// Readers skip stripes by their statistics, so a wrong bound would lose rows. The staging table has our own files.
func TestORCStatistics(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	args, want := awkwardTable(t, 300)
	k := makeKit(t, "orc", newDatabase(), append(args, "--block-size", "256")...) // many blocks make several stripes
	in(t, engines, func(t *testing.T, e *referee.Engine) {
		k.load(t, e)
		query(t, e, "SET hive.optimize.index.filter=true")
		for _, c := range []struct {
			at         int
			value, sql string
		}{
			{1, "", "`select` = ''"}, {3, "-2147483648", "i = -2147483648"},
			{4, "9223372036854775807", "big = 9223372036854775807"},
			{5, "-99999999999999.9999", "money = -99999999999999.9999BD"}, {7, "true", "flag"},
			{8, "1582-10-15", "`date` = DATE '1582-10-15'"},
			{9, "9999-12-31 23:59:59.999999", "`time` = TIMESTAMP '9999-12-31 23:59:59.999999'"},
			{6, "<nil>", "`real` IS NULL"},
		} {
			matching := slices.DeleteFunc(slices.Clone(want), func(row []any) bool {
				return fmt.Sprint(row[c.at]) != c.value
			})
			for i, row := range matching {
				matching[i] = row[:1]
			}
			wantSameRows(t, c.sql, query(t, e, "SELECT id FROM awkward_ori WHERE %s", c.sql), matching)
			if len(matching) == 0 {
				t.Errorf("%s picks nothing", c.sql)
			}
		}
	})
}

// The first day of year 1 stands for "no date" in many exports.
func TestOldTimes(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	file := write(filepath.Join(t.TempDir(), "t.csv"), `day,at,n
0001-01-01,0001-01-01 00:00:00,1
1582-10-04,1582-10-04 23:59:59.5,
1582-10-15,1500-03-01 12:00:00,1
1000-02-28,2024-02-29 01:02:03,2
,,2
`)
	args := []string{file, "--type", "day=date", "--type", "at=timestamp", "--partition", "n"}
	kits := []madeKit{makeKit(t, "orc", newDatabase(), args...), makeKit(t, "text", newDatabase(), args...)}
	if len(kits[0].rows["t"]) != 5 {
		t.Fatal(kits[0].rows)
	}
	in(t, engines, func(t *testing.T, e *referee.Engine) {
		for _, k := range orAll(kits[:1], kits) {
			k.load(t, e)
			k.checkTables(t, e)
		}
	})
}
