//go:build !js

package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"hiveprep/e2e/browser"
	"hiveprep/internal/must"
	"hiveprep/site"
)

type settings struct {
	scale       float64
	runs        int
	cache, site string
}

// A bench has what the parts share. Each thing is built or started when it is first asked for.
type bench struct {
	settings
	scratch string

	hiveprep, duckdb          func() string
	siteDir, siteURL, peerURL func() string
	chromium                  func() *browser.Browser

	mu      sync.Mutex
	closers []func()
}

func newBench(s settings) *bench {
	s.cache = must.Get(filepath.Abs(s.cache))
	b := &bench{settings: s, scratch: must.Get(os.MkdirTemp("", "hiveprep-bench-"))}
	b.onClose(func() { _ = os.RemoveAll(b.scratch) })
	b.hiveprep = sync.OnceValue(func() string {
		path := filepath.Join(b.scratch, "hiveprep.exe") // a name that every system runs
		output(exec.Command("go", "build", "-o", path, "./cmd/hiveprep"))
		return path
	})
	b.duckdb = sync.OnceValue(func() string {
		path, err := exec.LookPath("duckdb")
		if err != nil {
			panic(
				"duckdb is not on the PATH. Install it with `micromamba create -p DIR -c conda-forge duckdb-cli` and " +
					"add DIR/bin, " +
					"or leave out the parts that need it with -only race,small,large,wide")
		}
		note("native DuckDB is %s", bytes.TrimSpace(output(exec.Command(path, "--version"))))
		return path
	})
	b.siteDir = sync.OnceValue(func() string {
		if b.site != "" {
			return b.site
		}
		dir := filepath.Join(b.scratch, "site")
		output(exec.Command("go", "run", "./cmd/build", "-o", dir))
		return dir
	})
	b.siteURL = sync.OnceValue(func() string { return b.serve(site.Handler(os.DirFS(b.siteDir()))) })
	b.peerURL = sync.OnceValue(func() string { return b.serve(peerSite()) })
	b.chromium = sync.OnceValue(func() *browser.Browser {
		chromium := browser.Launch(filepath.Join(b.scratch, "chromium"))
		b.onClose(chromium.Close)
		return chromium
	})
	return b
}

// serve gives a handler an origin of its own on loopback.
func (b *bench) serve(handler http.Handler) (url string) {
	server := httptest.NewServer(handler)
	b.onClose(server.CloseClientConnections)
	return server.URL + "/"
}

func (b *bench) onClose(closer func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closers = append(b.closers, closer)
}

func (b *bench) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for ; len(b.closers) > 0; b.closers = b.closers[:len(b.closers)-1] {
		b.closers[len(b.closers)-1]()
	}
}

// output runs a command that must succeed.
func output(cmd *exec.Cmd) []byte {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		panic(fmt.Sprintf("%.200s: %v\n%.2000s", cmd, err, &complaints))
	}
	return out
}
