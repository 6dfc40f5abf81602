//go:build !js

package tables

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hiveprep/cmd/build/module"
	"hiveprep/internal/fixture"
	"hiveprep/internal/must"
)

// The core's own tests also run trimmed, from test.sh.
func TestTrimmedProgramStillUnwinds(t *testing.T) {
	program := filepath.Join(t.TempDir(), "unwind.wasm")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", program, "./testdata/unwind")
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	must.Do(build.Run())

	before := must.Get(os.ReadFile(program))
	was, is := len(fixture.Gzip(string(before))), len(fixture.Gzip(string(must.Get(Trim.Apply(before)))))
	if is > was*9/10 {
		t.Errorf("%d bytes of gzip became %d", was, is)
	}

	printed, _ := exec.Command("go", "run", "hiveprep/internal/runwasm", program).CombinedOutput() // it panics
	for _, want := range []string{
		"1001000 true false\n",
		"panic: runtime error: index out of range [7] with length 3\n",
		"main.pick()\n\t?:0",
		"main.main()\n\t?:0",
	} {
		if !strings.Contains(string(printed), want) {
			t.Errorf("no %q in:\n%s", want, printed)
		}
	}
}

func TestSegmentsHoldTheSameMemory(t *testing.T) {
	gap := strings.Repeat("\x00", shortestGap)
	for _, content := range []string{"a", "\x00a\x00\x00b", gap + "a" + gap + "\x00b" + gap[1:] + "c"} {
		if got := must.Get(readSegments(memory(content).segments())); !bytes.Equal(got, []byte(content)) {
			t.Errorf("%q became %q", content, got)
		}
	}
}

func TestUnknownDataIsRefused(t *testing.T) {
	for what, section := range map[string][]byte{
		"a passive segment": {1, 1, 0},
		"no header":         memory("text").segments(),
		"no moduledata":     memory(headerStart + strings.Repeat("\x01", 64)).segments(),
	} {
		program := module.AppendSized(append([]byte(module.Header), module.Data), section)
		if _, err := Trim.Apply(program); !errors.Is(err, errLayout) {
			t.Errorf("%s: %v", what, err)
		}
	}
}
