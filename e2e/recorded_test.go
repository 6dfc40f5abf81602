//go:build !js

package e2e

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hiveprep/core/hive"
	"hiveprep/core/sql"
	"hiveprep/core/table"
	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
	"hiveprep/internal/recorded"
)

var recordGlob = flag.String("record", "", "a glob of files in which to fill in Hive's results")

// TestRecordedCases keeps the recordings true to Hive 3.1. See package recorded.
func TestRecordedCases(t *testing.T) {
	withRecordedTables(t, func(t *testing.T, ask func(string) *recorded.Result) {
		if *recordGlob == "" {
			checkRecordings(t, ask)
			return
		}
		paths := must.Get(filepath.Glob(filepath.Join("..", *recordGlob)))
		if len(paths) == 0 {
			t.Fatalf("no file in the checkout matches %s", *recordGlob)
		}
		for _, path := range paths {
			record(t, path, ask)
		}
	})
}

func record(t *testing.T, path string, ask func(string) *recorded.Result) {
	results := map[string]*recorded.Result{}
	for _, c := range must.Get(recorded.Read(path)) {
		if c.Hive == nil {
			results[c.Query] = ask(c.Query)
		}
	}
	cases := must.Get(recorded.Read(path)) // again, since it may have been edited while Hive ran
	for i, c := range cases {
		if c.Hive == nil {
			cases[i].Hive = results[c.Query]
		}
	}
	must.Do(recorded.Write(path, cases))
	t.Logf("%s: %d new results", path, len(results))
}

// checkRecordings asks each query as it was typed and as it prints, so that the printer is tested too.
func checkRecordings(t *testing.T, ask func(string) *recorded.Result) {
	var cases []recorded.Case
	for _, path := range must.Get(filepath.Glob("../core/*/testdata/*.sql")) {
		cases = append(cases, must.Get(recorded.Read(path))...)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	for _, c := range orAll(cases[:min(len(cases), 6)], cases) {
		if c.Hive == nil {
			t.Errorf("%s has not been recorded", c.Name)
			continue
		}
		texts := []string{c.Query}
		if q, err := sql.ParseQuery(c.Query); err == nil && c.Hive.Types != nil {
			texts = append(texts, sql.PrintQuery(q))
		}
		for _, text := range texts {
			if err := ask(text).Diff(c.Hive, recorded.IsOrdered(text)); err != nil {
				t.Errorf("%s\n%s\n%v", c.Name, text, err)
			}
		}
	}
}

// withRecordedTables runs a test that can ask Hive 3.1 any query over the tables of package recorded.
func withRecordedTables(t *testing.T, test func(t *testing.T, ask func(query string) *recorded.Result)) {
	t.Helper()
	in(t, []string{hive3}, func(t *testing.T, e *referee.Engine) {
		database := newDatabase()
		query(t, e, "CD %s", scratch)
		defer query(t, e, "CD %s", scratch) // the next test gets a session without these settings
		query(t, e, "CREATE DATABASE %s", database)
		query(t, e, "USE %s", database)
		// The vectorised reader takes an empty array for [""].
		query(t, e, "SET hive.vectorized.execution.enabled=false")
		ask := func(text string) *recorded.Result { return askHive(t, e, text) }
		for _, source := range recorded.Tables() {
			loadRecorded(t, e, source)
			want := recorded.ResultOf(source.Columns, source.Vectors)
			if err := ask("SELECT * FROM "+source.Name).Diff(want, false); err != nil {
				t.Fatalf("Hive holds another %s: %v", source.Name, err)
			}
		}
		test(t, ask)
	})
}

// hiveRefusal matches what stands before the reason when Hive refuses a query, or fails while it runs one.
var hiveRefusal = regexp.MustCompile(`^[\w.]+SQLException: (Error while \w+ statement: FAILED: |[\w.]+: )*`)

func askHive(t *testing.T, e *referee.Engine, text string) *recorded.Result {
	types, rows, err := e.Typed(text)
	if failure, _ := errors.AsType[referee.Failure](err); hiveRefusal.MatchString(string(failure)) {
		return recorded.Refusal(hiveRefusal.ReplaceAllString(string(failure), ""))
	} else if err != nil {
		t.Fatal(err)
	}
	return recorded.FromHive(text, types, rows)
}

func loadRecorded(t *testing.T, e *referee.Engine, source recorded.Table) {
	var columns []string
	for _, column := range source.Columns {
		columns = append(columns, hive.Name(column.Name)+" "+column.Type.String())
	}
	var file strings.Builder
	for row := range source.Vectors[0].Len() {
		file.WriteString(delimited(source.Vectors, row, "\x01") + "\n")
	}
	path := filepath.Join(t.TempDir(), source.Name)
	must.Do(os.WriteFile(path, []byte(file.String()), 0o666))
	query(t, e, `CREATE TABLE %s (%s) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\001' ESCAPED BY '\\'
		STORED AS TEXTFILE TBLPROPERTIES ('serialization.escape.crlf'='true')`,
		source.Name, strings.Join(columns, ", "))
	query(t, e, "LOAD DATA LOCAL INPATH %s INTO TABLE %s", hive.String(path), source.Name)
}

// delimited spells a row of some vectors in Hive's text format. Their members must not be nested themselves.
func delimited(vectors []*table.Vector, row int, separator string) string {
	var fields []string
	for _, v := range vectors {
		switch {
		case v.IsNull(row):
			fields = append(fields, `\N`)
		case v.Type.IsNested():
			children, starts := v.Children(nil)
			between := map[table.Kind]string{table.Map: "\x03", table.Struct: "\x02"}[v.Type.Kind]
			var members []string
			for i := starts[row]; i < starts[row+1]; i++ {
				members = append(members, delimited(children, int(i), between))
			}
			fields = append(fields, strings.Join(members, "\x02"))
		default:
			fields = append(fields, strings.NewReplacer(`\`, `\\`, "\n", `\n`).Replace(*v.Cell(row)))
		}
	}
	return strings.Join(fields, separator)
}
