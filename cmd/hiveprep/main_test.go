//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"hiveprep/internal/fixture"
	"hiveprep/internal/must"
)

var binary string

func TestMain(m *testing.M) {
	dir := must.Get(os.MkdirTemp("", "hiveprep-test-"))
	must.Do(os.Chmod(dir, 0o755)) // one test runs the binary as another user
	binary = filepath.Join(dir, "hiveprep")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	status := m.Run()
	must.Do(os.RemoveAll(dir))
	os.Exit(status)
}

// A desk is the folder in which one test runs the binary, with a temporary folder of its own.
type desk struct {
	*testing.T
	dir, temp string
}

func newDesk(t *testing.T) desk { return desk{t, t.TempDir(), t.TempDir()} }

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d desk) write(name, content string) {
	must.Do(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	must.Do(os.WriteFile(d.path(name), []byte(content), 0o666))
}

func (d desk) read(name string) string { return string(must.Get(os.ReadFile(d.path(name)))) }

// generate writes a sample into a folder named after its kind.
func (d desk) generate(kind string, rows int) { fixture.Sample(d.dir, kind, rows, 1) }

// snapshot has the content of every file under a folder, and an entry for every folder and link.
func (d desk) snapshot(folder string) map[string]string {
	found, files := map[string]string{}, os.DirFS(d.path(folder))
	must.Do(fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			found[name] = string(must.Get(fs.ReadFile(files, name)))
		} else if err == nil {
			found[name] = entry.Type().String()
		}
		return err
	}))
	return found
}

// wantUntouched checks that the desk is as it was, and that no temporary file is left.
func (d desk) wantUntouched(before map[string]string) {
	d.Helper()
	wantEqual(d.T, before, d.snapshot("."))
	wantEqual(d.T, 0, len(must.Get(os.ReadDir(d.temp))))
}

// command runs the binary under limits, each of which is the arguments of the shell's ulimit.
func (d desk) command(limits []string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute) // only so that a hang ends
	d.Cleanup(cancel)
	script := ""
	for _, limit := range limits {
		script += "ulimit " + limit + " && "
	}
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", script + `exec "$0" "$@"`, binary}, args...)...)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), "LC_ALL=C", "TMPDIR="+d.temp, "GOMAXPROCS=2", "HIVEPREP_PASSPHRASE=")
	cmd.Stdout, cmd.Stderr = new(bytes.Buffer), new(bytes.Buffer)
	return cmd
}

type outcome struct {
	t              *testing.T
	stdout, stderr string
	status         int
}

// finish starts a command if that is still to do, and waits for it.
func (d desk) finish(cmd *exec.Cmd) outcome {
	if cmd.Process == nil {
		must.Do(cmd.Start())
	}
	if err := cmd.Wait(); !errors.As(err, new(*exec.ExitError)) {
		must.Do(err)
	}
	return outcome{d.T, fmt.Sprint(cmd.Stdout), fmt.Sprint(cmd.Stderr), cmd.ProcessState.ExitCode()}
}

func (d desk) run(args ...string) outcome { return d.finish(d.command(nil, args...)) }

func (d desk) pipe(stdin string, args ...string) outcome {
	cmd := d.command(nil, args...)
	cmd.Stdin = strings.NewReader(stdin)
	return d.finish(cmd)
}

// want checks the exit status and what stderr says, and returns stdout.
func (o outcome) want(status int, said ...string) string {
	o.t.Helper()
	if o.status != status {
		o.t.Fatalf("status %d, want %d\n%.2000s", o.status, status, o.stderr)
	}
	wantContains(o.t, o.stderr, said...)
	return o.stdout
}

type report struct {
	Tables   map[string]struct{ Read, Kept, Filtered, Rejected, Skipped int }
	Analyses map[string][]map[string]any
}

func (d desk) report(args ...string) report {
	d.Helper()
	return decode[report](d.run(append([]string{"report", "--json"}, args...)...).want(0))
}

func decode[T any](text string) (value T) {
	must.Do(json.Unmarshal([]byte(text), &value))
	return value
}

func wantContains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%.2000s", want, text)
		}
	}
}

func wantEqual[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%.2000s", diff)
	}
}
