//go:build !js

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

// A lane is an engine that one test at a time may use.
type lane struct {
	sync.Mutex
	start func() *referee.Engine
}

func newLane(name, zone string) *lane {
	return &lane{start: sync.OnceValue(func() *referee.Engine { return startEngine(name, zone) })}
}

func startEngine(name, zone string) *referee.Engine {
	e := must.Get(referee.Start(name, os.Getenv("SPARK_HOME"), scratch, zone))
	onExit(e.Stop)
	return e
}

var lanes = map[string]*lane{"hive": newLane("hive", "UTC"), "spark": newLane("spark", "UTC")}

func needEngines(t *testing.T) {
	t.Helper()
	if os.Getenv("SPARK_HOME") == "" {
		lacking(t, "SPARK_HOME (./test.sh sets it)")
	}
}

// inBoth runs a test in Hive and in Spark, side by side.
func inBoth(t *testing.T, test func(t *testing.T, e *referee.Engine)) {
	t.Helper()
	needEngines(t)
	var group sync.WaitGroup
	for name, l := range lanes {
		group.Go(func() {
			t.Run(name, func(t *testing.T) {
				defer must.Contain(t)
				l.Lock()
				defer l.Unlock()
				test(t, l.start())
			})
		})
	}
	group.Wait()
}

func script(t *testing.T, e *referee.Engine, path string) []referee.Result {
	t.Helper()
	results, err := e.Script(path)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func query(t *testing.T, e *referee.Engine, format string, args ...any) [][]any {
	t.Helper()
	rows, err := e.Query(fmt.Sprintf(format, args...))
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

var databases atomic.Int64

func newDatabase() string { return fmt.Sprint("db", databases.Add(1)) }

// A madeKit is a kit with what the command line says of its input.
type madeKit struct {
	dir    string
	report report
	rows   map[string][][]any
}

func makeKit(t *testing.T, format, database string, args ...string) madeKit {
	t.Helper()
	k := madeKit{dir: filepath.Join(t.TempDir(), "kit"), report: reportOn(t, args...), rows: map[string][][]any{}}
	hiveprep(t, append([]string{"clean", "-o", k.dir, "--format", format, "--database", database, "--max-rejected", "100"}, args...)...)
	for name := range k.report.Tables {
		k.rows[name] = rowsOf(hiveprep(t, append([]string{"rows", "--table", name}, args...)...))
	}
	return k
}

// load runs a loading script, and checks the counts that it shows.
func (k madeKit) load(t *testing.T, e *referee.Engine, name string) {
	t.Helper()
	counted := 0
	for _, r := range script(t, e, filepath.Join(k.dir, name)) {
		if strings.Contains(r.SQL, "AS expected") {
			if counted++; r.Rows[0][1] != r.Rows[0][2] {
				t.Errorf("%s shows %v", name, r.Rows[0])
			}
		}
	}
	if counted != len(k.rows) {
		t.Errorf("%s shows %d counts for %d tables", name, counted, len(k.rows))
	}
}

func (k madeKit) checkTables(t *testing.T, e *referee.Engine) {
	t.Helper()
	for name, rows := range k.rows {
		wantSameRows(t, name, query(t, e, "SELECT * FROM `%s_orc`", name), rows)
	}
}

func (k madeKit) checkAnalyses(t *testing.T, e *referee.Engine) {
	t.Helper()
	results := script(t, e, filepath.Join(k.dir, "analyses.hql"))
	if len(results) != len(k.report.Analyses) || len(results) == 0 {
		t.Errorf("%d queries for %d analyses", len(results), len(k.report.Analyses))
	}
	for _, r := range results {
		wantRows(t, r.SQL, r.Rows, k.report.rows(r.Analysis), strings.Contains(r.SQL, "(`double`)"))
	}
}
