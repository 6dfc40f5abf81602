//go:build !js

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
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

func newLane(name string) *lane {
	return &lane{start: sync.OnceValue(func() *referee.Engine { return startEngine(name, "UTC") })}
}

func startEngine(name, zone string) *referee.Engine {
	e := must.Get(referee.Start(name, scratch, zone))
	onExit(e.Stop)
	return e
}

const hive2, hive3, hive4, spark = referee.Hive2, referee.Hive3, referee.Hive4, referee.Spark

var (
	hives   = []string{hive2, hive3, hive4}
	engines = []string{hive2, hive3, hive4, spark}
	lanes   = map[string]*lane{hive2: newLane(hive2), hive3: newLane(hive3), hive4: newLane(hive4), spark: newLane(spark)}
	cores   = make(chan struct{}, runtime.NumCPU())

	// wholeMatrix is set by ./test.sh --all.
	wholeMatrix = os.Getenv("HIVEPREP_ALL") == "true"
)

// usually is the few engines that a test has time for, or all of them in a run of the whole matrix.
func usually(few ...string) []string { return orAll(few, engines) }

func orAll[T any](few, all T) T {
	if wholeMatrix {
		return all
	}
	return few
}

func needEngines(t *testing.T) {
	t.Helper()
	if os.Getenv("SPARK_HOME") == "" || os.Getenv("HIVEPREP_TOOLS") == "" {
		lacking(t, "Hive or Spark (./test.sh installs them)")
	}
}

// takeCore waits until fewer engines are at work than there are cores.
func takeCore() (release func()) {
	cores <- struct{}{}
	return func() { <-cores }
}

// sideBySide runs a subtest for each engine.
func sideBySide(t *testing.T, names []string, test func(t *testing.T, name string)) {
	t.Helper()
	needEngines(t)
	var group sync.WaitGroup
	for _, name := range names {
		group.Go(func() {
			t.Run(name, func(t *testing.T) {
				defer must.Contain(t)
				test(t, name)
			})
		})
	}
	group.Wait()
}

// in runs a test in the engines that all tests share.
func in(t *testing.T, names []string, test func(t *testing.T, e *referee.Engine)) {
	t.Helper()
	sideBySide(t, names, func(t *testing.T, name string) {
		lanes[name].Lock()
		defer lanes[name].Unlock()
		defer takeCore()()
		test(t, lanes[name].start())
	})
}

// shell runs commands in a folder as a user types them, and returns what they print.
func shell(t *testing.T, e *referee.Engine, dir, lines string) string {
	t.Helper()
	out, err := e.Shell(dir, lines)
	if err != nil {
		t.Fatalf("%s\n%v\n%s", lines, err, out[max(0, len(out)-3000):])
	}
	return out
}

func script(t *testing.T, e *referee.Engine, path string, variables ...string) []referee.Result {
	t.Helper()
	results, err := e.Script(path, variables...)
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
	dir, database string
	report        report
	rows          map[string][][]any
}

// makeKit gives flags that only clean has, such as --existing=add, to it alone.
func makeKit(t *testing.T, format, database string, args ...string) madeKit {
	t.Helper()
	input := slices.DeleteFunc(slices.Clone(args), outputFlag.MatchString)
	k := madeKit{dir: filepath.Join(t.TempDir(), "kit"), database: database, report: reportOn(t, input...),
		rows: map[string][][]any{}}
	hiveprep(t,
		append([]string{"clean", "-o", k.dir, "--format", format, "--database", database, "--max-rejected", "100"},
			args...)...)
	for name := range k.report.Tables {
		k.rows[name] = rowsOf(hiveprep(t, append([]string{"rows", "--table", name}, input...)...))
	}
	return k
}

var outputFlag = regexp.MustCompile(`^--(existing|exact-names|location)\b`)

// load runs load.hql, and checks the counts that it shows.
func (k madeKit) load(t *testing.T, e *referee.Engine) {
	t.Helper()
	k.checkCounts(t, script(t, e, k.dir+"/load.hql"))
}

// loadFromHDFS copies the kit to where the engine's tables are, and runs load-hdfs.hql.
func (k madeKit) loadFromHDFS(t *testing.T, e *referee.Engine) {
	t.Helper()
	k.checkCounts(t, script(t, e, k.dir+"/load-hdfs.hql", "kit="+put(t, e, k.dir)))
}

// put returns the path of a new copy of a folder on a Hive's HDFS. Spark reads the local disk.
func put(t *testing.T, e *referee.Engine, dir string) string {
	t.Helper()
	if e.Name == spark {
		return dir
	}
	path := "/tmp/" + newDatabase()
	shell(t, e, dir, "hdfs dfs -put . "+path)
	return path
}

func (k madeKit) checkCounts(t *testing.T, results []referee.Result) {
	t.Helper()
	counted := 0
	for _, r := range results {
		if !strings.Contains(r.SQL, "AS expected") {
			continue
		}
		counted++
		if r.Rows[0][1] != r.Rows[0][2] {
			t.Errorf("the load shows %v", r.Rows[0])
		}
	}
	if counted != len(k.rows) {
		t.Errorf("the load shows %d counts for %d tables", counted, len(k.rows))
	}
}

func (k madeKit) checkTables(t *testing.T, e *referee.Engine) {
	t.Helper()
	for name, rows := range k.rows {
		wantSameRows(t, name, query(t, e, "SELECT * FROM %s.`%s_orc`", k.database, name), rows)
	}
}

func (k madeKit) checkAnalyses(t *testing.T, e *referee.Engine) {
	t.Helper()
	results := script(t, e, filepath.Join(k.dir, "analyses.hql"))
	if len(results) != len(k.report.Analyses) || len(results) == 0 {
		t.Errorf("%d queries for %d analyses", len(results), len(k.report.Analyses))
	}
	for _, r := range results {
		wantRows(t, e.Name+": "+r.SQL, r.Rows, k.report.rows(r.Analysis), strings.Contains(r.SQL, "(`double`)"))
	}
}
