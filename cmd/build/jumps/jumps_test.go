//go:build !js

package jumps

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hiveprep/cmd/build/module"
	"hiveprep/internal/must"
)

// The core's own tests also run straightened, from test.sh.
func TestProgramComputesTheSame(t *testing.T) {
	run := func(env []string, args ...string) string {
		cmd := exec.Command("go", args...)
		cmd.Env = append(os.Environ(), env...)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	const tangle = "./testdata/tangle"
	program := filepath.Join(t.TempDir(), "tangle.wasm")
	run([]string{"GOOS=js", "GOARCH=wasm"}, "build", "-o", program, tangle)
	before := must.Get(os.ReadFile(program))
	if got, want := run(nil, "run", "hiveprep/internal/runwasm", program), run(nil, "run", tangle); got != want ||
		want == "" {
		t.Errorf("got %q, and natively %q", got, want)
	}

	// A Go that lays functions out in another way would otherwise only make the page slower.
	tabledJump := []byte{opLocalSet, 0, opBr}
	if was, is := bytes.Count(before, tabledJump), bytes.Count(must.Get(os.ReadFile(program)), tabledJump); is > was/3 {
		t.Errorf("%d of %d jumps still set pc", is, was)
	}
}

func TestUnknownCodeIsRefused(t *testing.T) {
	programOf := func(code ...byte) []byte {
		start := []byte{0, opGlobalGet, 0, opLocalSet, 1, opLoop, noResult, opBlock, noResult, opLocalGet, 0,
			opBrTable, 0, 0, opEnd}
		return module.AppendSized([]byte(module.Header+"\x0a"), module.AppendSized([]byte{1}, append(start, code...)))
	}
	whole := programOf(opEnd, opUnreachable, opEnd)
	if _, err := Straighten.Apply(whole); err != nil {
		t.Fatal(err)
	}
	for want, program := range map[string][]byte{
		"not a WebAssembly":        []byte("#!/bin/sh"),
		"unexpected EOF":           whole[:len(whole)-1],
		"unknown instruction 0xfd": programOf(0xfd, 0, opEnd, opUnreachable, opEnd),
		"not laid out":             programOf(opBr, 0, opEnd, opUnreachable, opEnd),
	} {
		if _, err := Straighten.Apply(program); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
