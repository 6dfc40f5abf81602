package recorded_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hiveprep/core/notice"
	"hiveprep/core/table"
	"hiveprep/internal/must"
	"hiveprep/internal/recorded"
)

func TestDiff(t *testing.T) {
	for _, c := range []struct {
		kind, got, want string
		isSame          bool
	}{
		{"bigint", "9007199254740993", "9007199254740992", false},
		{"double", "1000.0000000001", "1E3", true},
		{"double", "1000.00000001", "1E3", false},
		{"double", `"NaN"`, "0", false},
		{"double", `"Infinity"`, `"-Infinity"`, false},
		{"double", `"Infinity"`, "1E308", false},
		{"float", "0.10000000149", "0.1", true},
		{"decimal(38,20)", "1.50", "1.5", true},
		{"decimal(38,20)", "1.50000000000000000001", "1.5", false},
		{"string", `"null"`, "null", false},
		{"string", `"a\u000a"`, `"a\n"`, true},
		{"string", `"a "`, `"a"`, false},
		{"array<char(2)>", `["a "]`, `["a"]`, true},
		{"array<int>", "[1,2]", "[2,1]", false},
		{"array<int>", "[]", "[null]", false},
		{"map<string,double>", `{"a":1,"],":2}`, `{"],":2.0,"a":1.0}`, true},
		{"map<string,double>", `{"a":1,"b":2}`, `{"b":1,"a":2}`, false},
		{"struct<a:string,b:array<double>>", `{"a":"1","b":[1]}`, `{"a":"1","b":[1.0]}`, true},
		{"struct<a:string,b:array<double>>", `{"a":"1","b":[1]}`, `{"a":"1.0","b":[1]}`, false},
	} {
		got := &recorded.Result{Types: []string{c.kind}, Rows: []string{"[" + c.got + "]"}}
		want := &recorded.Result{Types: got.Types, Rows: []string{"[" + c.want + "]"}}
		if err := got.Diff(want, true); (err == nil) != c.isSame {
			t.Errorf("%s %s and %s: %v", c.kind, c.got, c.want, err)
		}
	}
}

const file = `-- In any order.
SELECT 1
----
string
["a"]
["b"]

SELECT 1 ORDER BY 1
----
string
["a"]
["b"]

SELECT 1
----
varchar(1)
["a"]
["b"]

SELECT 1
----
string
["a"]
["a"]

-- differs: why
SELECT 1
----
string
["a"]
["b"]
---- ours
refused

SELECT 1
----
refused
-- why

SELECT 1
`

func save(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "a.sql")
	must.Do(os.WriteFile(path, []byte(text), 0o666))
	return path
}

func TestWhichCasesPass(t *testing.T) {
	cases := must.Get(recorded.Read(save(t, file)))
	for _, c := range []struct {
		rows   []string
		err    error
		passed string
	}{
		{[]string{"a", "b"}, nil, "a.sql:1 a.sql:8"},
		{[]string{"b", "a"}, nil, "a.sql:1"},
		{[]string{"a", "b", "b"}, nil, ""},
		{nil, notice.New(notice.SQLNeedsAlias), "a.sql:26 a.sql:35"},
		{nil, errors.New("not a refusal"), ""},
	} {
		run := func(string) ([]table.Column, []*table.Vector, error) {
			return []table.Column{{}}, []*table.Vector{table.Texts(c.rows...)}, c.err
		}
		var passed []string
		for _, one := range cases {
			if one.Check(run) == nil {
				passed = append(passed, one.Name)
			}
		}
		if strings.Join(passed, " ") != c.passed {
			t.Errorf("%v, %v passes %v", c.rows, c.err, passed)
		}
	}
}

func TestWriteKeepsAFile(t *testing.T) {
	path := save(t, file)
	must.Do(recorded.Write(path, must.Get(recorded.Read(path))))
	if got := string(must.Get(os.ReadFile(path))); got != file {
		t.Errorf("got\n%s", got)
	}
}

func TestBrokenFiles(t *testing.T) {
	for _, text := range []string{
		"-- only a comment", "-- differs: why\nSELECT 1", "SELECT 1\n---- ours\nrefused", "SELECT 1\n----\nint\n[1,2]",
	} {
		if _, err := recorded.Read(save(t, text)); err == nil {
			t.Errorf("%q is read", text)
		}
	}
}

func TestTablesAreThoseThatHiveHeld(t *testing.T) {
	recorded.Replay(t, "testdata/tables.sql", func(query string) ([]table.Column, []*table.Vector, error) {
		for _, source := range recorded.Tables() {
			if query == "SELECT * FROM "+source.Name {
				return source.Columns, source.Vectors, nil
			}
		}
		return nil, nil, errors.New("no such table")
	})
}
