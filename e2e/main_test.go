//go:build !js

// Package e2e tests the built product against the real thing: Chromium, Firefox, Hive, Spark and workerd.
//
// Helpers panic on a failure. Every test and subtest defers must.Contain, so that the others
// still run and the browsers and engines are stopped.
package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"hiveprep/internal/fixture"
	"hiveprep/internal/must"
)

var (
	scratch  string // for what all tests share
	atExitMu sync.Mutex
	atExit   []func()
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "hiveprep-e2e-"); err != nil {
		panic(err)
	}
	status := m.Run()
	for _, stop := range atExit {
		stop()
	}
	if err := os.RemoveAll(scratch); err != nil {
		fmt.Println(err)
	}
	os.Exit(status)
}

func onExit(stop func()) {
	atExitMu.Lock()
	defer atExitMu.Unlock()
	atExit = append(atExit, stop)
}

// inRoot runs a command in the checkout.
func inRoot(name string, args ...string) {
	cmd := exec.Command(name, args...)
	cmd.Dir = ".."
	if out, err := cmd.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%s %v: %v\n%s", name, args, err, out))
	}
}

var binary = sync.OnceValue(func() string {
	path := filepath.Join(scratch, "hiveprep")
	inRoot("go", "build", "-o", path, "./cmd/hiveprep")
	return path
})

// lacking skips a test that cannot run here, or fails it in CI.
func lacking(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is missing", what)
	}
	t.Skipf("%s is missing", what)
}

// shared is a path in the folder of public data and right answers beside the checkout.
func shared(t *testing.T, path string) string {
	t.Helper()
	root := must.Get(filepath.Abs("../../shared"))
	if _, err := os.Stat(filepath.Join(root, "expected")); err != nil {
		lacking(t, "../shared")
	}
	return filepath.Join(root, path)
}

type outcome struct {
	stdout, stderr string
	status         int
}

func execute(cmd *exec.Cmd) outcome {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.Env = &stdout, &stderr, append(cmd.Environ(), "LC_ALL=C")
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		must.Do(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func try(args ...string) outcome { return execute(exec.Command(binary(), args...)) }

// hiveprep runs the command line, which must succeed, and returns its stdout.
func hiveprep(t *testing.T, args ...string) string {
	t.Helper()
	result := try(args...)
	if result.status != 0 {
		t.Fatalf("hiveprep %v: status %d\n%s", args, result.status, result.stderr)
	}
	return result.stdout
}

func decode[T any](text string) (value T) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	must.Do(decoder.Decode(&value))
	return value
}

// values is a JSON object's values, in the order of its keys.
func values(object []byte) (row []any) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	decoder.UseNumber()
	for must.Get(decoder.Token()); decoder.More(); {
		var value any
		must.Get(decoder.Token())
		must.Do(decoder.Decode(&value))
		row = append(row, value)
	}
	return row
}

func rowsOf(lines string) (rows [][]any) {
	for line := range strings.Lines(lines) {
		rows = append(rows, values([]byte(line)))
	}
	return rows
}

type report struct {
	Tables map[string]struct {
		Read, Kept, Filtered, Rejected, Skipped int
		Columns                                 []struct{ Name, Type string }
		Notices                                 []struct{ ID string }
	}
	Analyses map[string][]json.RawMessage
}

func reportOn(t *testing.T, args ...string) report {
	t.Helper()
	return decode[report](hiveprep(t, append([]string{"report", "--json"}, args...)...))
}

func (r report) rows(analysis string) (rows [][]any) {
	for _, object := range r.Analyses[analysis] {
		rows = append(rows, values(object))
	}
	return rows
}

func write(path, content string) string {
	must.Do(os.MkdirAll(filepath.Dir(path), 0o777))
	must.Do(os.WriteFile(path, []byte(content), 0o666))
	return path
}

func read(path string) string { return string(must.Get(os.ReadFile(path))) }

// generate writes a sample into a new folder.
func generate(t *testing.T, kind string, rows int, seed uint64) string {
	return fixture.Sample(t.TempDir(), kind, rows, seed)
}

// contents reads every file of a folder or a zip.
func contents(folder fs.FS) map[string]string {
	files := map[string]string{}
	must.Do(fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(must.Get(fs.ReadFile(folder, path)))
		}
		return err
	}))
	return files
}

func wantContains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%.3000s", want, text)
		}
	}
}
