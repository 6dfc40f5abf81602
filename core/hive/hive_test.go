package hive_test

import (
	"errors"
	"strings"
	"testing"

	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/table"
	"hiveprep/internal/everytype"
	"hiveprep/internal/must"
)

type list = everytype.L

func vector(spelled string, values ...any) *table.Vector {
	return everytype.Vector(everytype.Type(spelled), values...)
}

var format = hive.TextFormat{Field: '|', Item: ','}

// line is a column's text, or else the id of its refusal with the column that that names.
func line(v *table.Vector) string {
	lines, _, err := format.Encode([]string{"c"}, []*table.Vector{v}, nil)
	if refusal, ok := errors.AsType[*notice.Notice](err); ok {
		return refusal.ID + " in " + refusal.Args["column"]
	}
	return strings.TrimSuffix(string(lines.Buf), "\n")
}

func TestText(t *testing.T) {
	for _, c := range []struct {
		of    string
		value any
		want  string
	}{
		{"void", nil, `\N`},
		{"float", "0.1", "0.1"},
		{"double", "-Infinity", "-Infinity"},
		{"binary", "AP8=", "AP8="},
		{"char(3)", "a|", `a\|`},
		{"decimal(38,38)", "-0." + strings.Repeat("0", 37) + "1", "-0." + strings.Repeat("0", 37) + "1"},
		{"array<string>", list{"a,\x03", "b\n"}, "a\\,\x03,b\\n"},
		{"array<string>", list{"", nil, `\N`}, `,\N,\\N`},
		{"array<int>", list{}, ""},
		{"map<string,array<int>>", list{"\x03\x04\x05", list{"1", nil}, "", list{}},
			"\\\x03\\\x04\x05\x031\x04\\N,\x03"},
		{"struct<a:string>", list{""}, ""},
		{"struct<a:int,b:date>", list{nil, nil}, `\N,\N`},

		{"array<string>", list{""}, "text-lone-empty in c"},
		{"array<binary>", list{""}, "text-lone-empty in c"},
		{"array<array<int>>", list{list{}}, "text-lone-empty in c"},
		{"array<struct<a:string>>", list{list{""}}, "text-lone-empty in c"},
		{"map<int,array<string>>", list{"1", list{""}}, "text-lone-empty in c"},
		{"array<string>", list{nil}, "text-lone-null in c"},
		{"struct<a:int>", list{nil}, "text-lone-null in c"},
		{"map<int,int>", list{nil, "1"}, "text-null-key in c"},
		{"map<int,map<int,map<int,map<int,int>>>>", nil, "text-too-deep in c"},
	} {
		if got := line(vector(c.of, c.value)); got != c.want {
			t.Errorf("%q as %s is %q, want %q", c.value, c.of, got, c.want)
		}
	}
}

func TestRowsLeftOutAreNotRefused(t *testing.T) {
	kept := vector("array<string>", list{""}, list{"a"}).Take([]uint32{1, 1, 1}, nil)
	if got := line(kept); got != "a\na\na" {
		t.Errorf("got %q", got)
	}
}

func TestDefinition(t *testing.T) {
	columns := []table.Column{{Name: "m", Type: everytype.Type("map<string,struct<date:void>>")}}
	got := hive.Table{Name: "t", Columns: columns, Text: &hive.TextFormat{Field: 3, Item: 2}}.Create()
	for _, want := range []string{"`m` map<string,struct<`date`:string>>", `MAP KEYS TERMINATED BY '\001'`} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in %s", want, got)
		}
	}
}

func TestChecksumTellsValuesApart(t *testing.T) {
	columns, vectors := everytype.Table(false)
	for i, v := range vectors {
		sums, seen := hive.RowSums(vectors[i:i+1], nil), map[int64]string{}
		for row, sum := range sums {
			value := string(v.AppendJSON(nil, row))
			isLikeNull := v.Type.Kind == table.Struct && v.IsNull(row) // as one whose fields are NULL
			if other, isSeen := seen[sum]; isSeen && other != value && !isLikeNull {
				t.Errorf("%s: %s and %s count alike", columns[i].Name, other, value)
			}
			seen[sum] = value
		}
	}
}

func TestChecksumIgnoresTheOrderOfAMap(t *testing.T) {
	maps := vector("map<int,string>", list{"1", "a", "2", "b"}, list{"2", "b", "1", "a"}, list{"1", "b", "2", "a"})
	if sums := hive.RowSums([]*table.Vector{maps}, nil); sums[0] != sums[1] || sums[0] == sums[2] {
		t.Errorf("got %v", sums)
	}
}

func BenchmarkEncode(b *testing.B) {
	everytype.Bench(b, func(v *table.Vector, arena *table.Arena) {
		_, _, err := format.Encode([]string{"c"}, []*table.Vector{v}, arena)
		must.Do(err)
	})
}

func BenchmarkRowSums(b *testing.B) {
	everytype.Bench(b, func(v *table.Vector, arena *table.Arena) { hive.RowSums([]*table.Vector{v}, arena) })
}
