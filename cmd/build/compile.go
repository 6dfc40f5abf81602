package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"

	"hiveprep/cmd/build/jumps"
	"hiveprep/cmd/build/tables"
)

// A target is a command to build.
type target struct {
	pkg, goos, goarch string
	linkFlags         string
	flags, env        []string
}

// compile builds it so that the same source and Go version give the same bytes anywhere.
func (t target) compile(out string) error {
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid= " + t.linkFlags, "-o", out}
	cmd := exec.Command("go", slices.Concat(args, t.flags, []string{t.pkg})...)
	cmd.Env = slices.Concat(os.Environ(), []string{"CGO_ENABLED=0", "GOOS=" + t.goos, "GOARCH=" + t.goarch}, t.env)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s for %s/%s: %w", t.pkg, t.goos, t.goarch, err)
	}
	if t.goarch != "wasm" {
		return nil
	}
	if !keepJumps {
		if err := jumps.Straighten.ApplyToFile(out); err != nil {
			return fmt.Errorf("%w; -keep-jumps skips this pass", err)
		}
	}
	if !keepLines {
		if err := tables.Trim.ApplyToFile(out); err != nil {
			return fmt.Errorf("%w; -keep-lines skips this pass", err)
		}
	}
	return nil
}
