//go:build !js

package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hiveprep/core/hive"
	"hiveprep/core/orc"
	"hiveprep/core/table"
	"hiveprep/e2e/referee"
	"hiveprep/internal/everytype"
	"hiveprep/internal/must"
)

// A typedFile is the table of every type in one format.
type typedFile struct {
	hive.Table
	vectors []*table.Vector
	path    string
}

func everyTypeAsText(t *testing.T) (f typedFile) {
	f.Name, f.Text = "as_text", &hive.TextFormat{Field: '\t', Item: ','}
	f.Columns, f.vectors = everytype.Table(true)
	lines, escaped, err := f.Text.Encode(table.Names(f.Columns), f.vectors, nil)
	must.Do(err)
	f.Escaped, f.path = escaped, write(filepath.Join(t.TempDir(), "part.txt"), string(lines.Buf))
	return f
}

// everyTypeAsORC has two stripes.
func everyTypeAsORC(t *testing.T) (f typedFile) {
	f.Name = "as_orc"
	f.Columns, f.vectors = everytype.Table(false)
	var file bytes.Buffer
	w := orc.NewWriter(&file, f.Columns)
	for _, rows := range [][]uint32{{0}, table.Sequence(everytype.Rows)[1:]} {
		var some []*table.Vector
		for _, v := range f.vectors {
			some = append(some, v.Take(rows, nil))
		}
		must.Do(cmp.Or(w.Write(some), w.EndStripe()))
	}
	must.Do(w.Close())
	f.path = write(filepath.Join(t.TempDir(), "part.orc"), file.String())
	return f
}

// A probe asks an engine for one scalar or size inside a value, as text.
type probe struct {
	sql  string
	of   table.Type
	want *string
}

// probes covers all of one row's value.
func probes(value string, v *table.Vector, row int) []probe {
	if !v.Type.IsNested() {
		sql := "CAST(" + value + " AS string)"
		switch v.Type.Kind {
		case table.Binary:
			sql = "base64(" + value + ")"
		case table.Decimal:
			sql = "CAST(" + value + " AS varchar(50))"
		case table.Char:
			sql = "rtrim(" + sql + ")"
		}
		return []probe{{sql, v.Type, v.Cell(row)}}
	}
	isNull := "IF(" + hive.IsNull(value, v.Type) + ", 'true', 'false')"
	list := []probe{{isNull, table.Type{}, new(fmt.Sprint(v.IsNull(row)))}}
	if v.IsNull(row) {
		return list
	}
	children, _ := v.Slice(row, row+1).Children(nil)
	if v.Type.Kind == table.Struct {
		for i, field := range v.Type.Members() {
			list = append(list, probes(value+"."+hive.Name(field.Name), children[i], 0)...)
		}
		return list
	}
	first := children[0]
	list = append(list, probe{"CAST(size(" + value + ") AS string)", table.Type{}, new(fmt.Sprint(first.Len()))})
	if v.Type.Kind == table.Map && first.Len() == 1 { // Spark finds nothing by a char
		list = append(list, probes("map_keys("+value+")[0]", first, 0)...)
		return append(list, probes("map_values("+value+")[0]", children[1], 0)...)
	}
	for i := range first.Len() {
		index := fmt.Sprint(i)
		if v.Type.Kind == table.Map {
			index = hive.Literal(first.Type, first.Cell(i))
		}
		list = append(list, probes(value+"["+index+"]", children[len(children)-1], i)...)
	}
	return list
}

// spelledOnce gives a number one spelling.
func spelledOnce(t table.Type, text string) string {
	switch t.Kind {
	case table.Float:
		return fmt.Sprint(must.Get(strconv.ParseFloat(text, 32)))
	case table.Double:
		return fmt.Sprint(must.Get(strconv.ParseFloat(text, 64)))
	case table.Boolean:
		return strings.ToLower(text)
	case table.Decimal:
		exact, _ := new(big.Rat).SetString(text)
		return exact.RatString()
	}
	return text
}

func (f typedFile) checkCells(t *testing.T, e *referee.Engine) {
	query(t, e, "SET hive.cbo.enable=false") // for the tests of NULL structs
	defer query(t, e, "SET hive.cbo.enable=true")
	for row := range everytype.Rows {
		var list []probe
		var selected []string
		for i, c := range f.Columns {
			list = append(list, probes(hive.Name(c.Name), f.vectors[i], row)...)
		}
		for i, p := range list {
			selected = append(selected, fmt.Sprint(p.sql, " AS p", i))
		}
		found := query(t, e, "SELECT %s FROM %s WHERE id = %d", strings.Join(selected, ", "), f.Name, row)
		for i, cell := range found[0] {
			got, isThere := cell.(string)
			p := list[i]
			if isThere != (p.want != nil) || isThere && spelledOnce(p.of, got) != spelledOnce(p.of, *p.want) {
				t.Errorf("%s, row %d: %s is %#v, want %q", f.Name, row, p.sql, cell, *cmp.Or(p.want, new("NULL")))
			}
		}
	}
}

// checkSums compares the checksum of each cell alone, so that a difference names its column.
func (f typedFile) checkSums(t *testing.T, e *referee.Engine) {
	var sums []string
	for i := range f.Columns {
		sums = append(sums, fmt.Sprint(hive.RowSum(f.Columns[i:i+1]), " AS h", i))
	}
	for _, row := range query(t, e, "SELECT id, %s FROM %s", strings.Join(sums, ", "), f.Name) {
		id := must.Get(strconv.Atoi(fmt.Sprint(row[0])))
		for i, c := range f.Columns {
			const prime = 1<<31 - 1
			sum, _ := strconv.ParseInt(fmt.Sprint(row[1+i]), 10, 64)
			if sum*sum%prime != hive.RowSums(f.vectors[i:i+1], nil)[id] {
				t.Errorf("%s, row %d: the checksum of %s differs (%v)", f.Name, id, c.Name, row[1+i])
			}
		}
	}
}

func TestEveryType(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	in(t, usually(hive3), func(t *testing.T, e *referee.Engine) {
		text, stripes := everyTypeAsText(t), everyTypeAsORC(t)
		database := newDatabase()
		for _, statement := range []string{"CD /", "CREATE DATABASE " + database, "USE " + database,
			"SET hive.vectorized.execution.enabled=false", "SET hive.stats.column.autogather=false"} {
			query(t, e, "%s", statement)
		}
		for _, f := range []typedFile{text, stripes} {
			query(t, e, "%s", f.Create())
			query(t, e, "LOAD DATA LOCAL INPATH '%s' INTO TABLE %s", f.path, f.Name)
			for _, statement := range f.Guard("copied") {
				query(t, e, "%s", statement)
			}
		}
		if e.Name == hive2 { // as a load does
			names := hive.Names(table.Names(stripes.Columns))
			query(t, e, "CREATE VIEW respelled (%s) AS SELECT %s FROM as_orc", names, hive.Respelled(stripes.Columns))
			stripes.Name = "respelled"
		}
		stripes.checkCells(t, e)
		stripes.checkSums(t, e)

		text.checkCells(t, e)
		query(t, e, "%s", hive.Table{Name: "final", Columns: text.Columns}.Create())
		query(t, e, "INSERT OVERWRITE TABLE final SELECT * FROM as_text")
		text.Name = "final"
		text.checkCells(t, e)
		text.checkSums(t, e)
	})
}

// pyarrow's times lie between 1678 and 2261, so the column that goes beyond is left out.
func TestPyArrowReadsEveryType(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	needEngines(t)
	f := everyTypeAsORC(t)
	const program = `import base64, json, sys, pyarrow as pa, pyarrow.orc
def spell(v):
    t = v.type
    if not v.is_valid: return None
    if pa.types.is_map(t): return [spell(part) for entry in v.values for part in entry.values()]
    if pa.types.is_list(t): return [spell(item) for item in v.values]
    if pa.types.is_struct(t): return [spell(field) for field in v.values()]
    if pa.types.is_binary(t): return base64.b64encode(v.as_py()).decode()
    if pa.types.is_decimal(t): return format(v.as_py(), 'f')
    if pa.types.is_string(t) and is_padded: return v.as_py().rstrip(' ')
    return str(v.as_py()).lower() if pa.types.is_boolean(t) else str(v.as_py())
for name in sys.argv[2:]:
    is_padded = name in ('fixed', 'by_char', 'record')
    print(json.dumps([spell(v) for v in pyarrow.orc.read_table(sys.argv[1], [name])[name]]))`
	names := slices.DeleteFunc(table.Names(f.Columns), func(name string) bool { return name == "time" })
	python := os.Getenv("HIVEPREP_TOOLS") + "/readers/bin/python"
	result := execute(exec.Command(python, append([]string{"-c", program, f.path}, names...)...))
	lines := slices.Collect(strings.Lines(result.stdout))
	if len(lines) != len(names) {
		t.Fatal(result.stderr)
	}
	for i, name := range names {
		want := f.vectors[table.Find(f.Columns, name)]
		got := everytype.Vector(want.Type, decode[[]any](lines[i])...)
		for row := range everytype.Rows {
			if a, b := got.AppendJSON(nil, row), want.AppendJSON(nil, row); !bytes.Equal(a, b) {
				t.Errorf("%s, row %d: got %s, want %s", name, row, a, b)
			}
		}
	}
}

// The load's own checks compare every cell.
func TestKitOfChosenTypes(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	args := []string{write(filepath.Join(t.TempDir(), "t.csv"), "a,b,c,d,e,f\n"+
		"-1,名,12345678901234567890123.5,AP8=,0.1,ab\n2,\\,-3,,,c\n"), "--partition", "a"}
	for i, spelled := range []string{"tinyint", "varchar(20)", "decimal(38,10)", "binary", "float", "char(3)"} {
		args = append(args, "--type", fmt.Sprintf("%c=%s", 'a'+i, spelled))
	}
	k := makeKit(t, "text", newDatabase(), args...)
	in(t, usually(hive3), func(t *testing.T, e *referee.Engine) { k.load(t, e) })
}
