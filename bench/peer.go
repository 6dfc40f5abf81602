//go:build !js

package main

import (
	_ "embed"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"

	"hiveprep/e2e/browser"
)

//go:embed peer.js
var peerScript string

// peerSite serves DuckDB-Wasm, with the isolation that its threaded bundle needs.
func peerSite() http.Handler {
	modules := filepath.Join("tools", "node_modules")
	dist := filepath.Join(modules, "@duckdb", "duckdb-wasm", "dist")
	if _, err := os.Stat(dist); err != nil {
		panic("DuckDB-Wasm is not installed. From the root of the checkout, run `npm ci --prefix tools`")
	}
	client := output(exec.Command(filepath.Join(modules, ".bin", "esbuild"), "--bundle", "--format=esm",
		filepath.Join(dist, "duckdb-browser.mjs")))

	mux := http.NewServeMux()
	mux.Handle("/dist/", http.StripPrefix("/dist", http.FileServer(http.Dir(dist))))
	text := func(pattern, kind, content string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind)
			_, _ = w.Write([]byte(content)) // the page reports what it does not get
		})
	}
	text("/{$}", "text/html", `<!doctype html><script src="peer.js"></script><input type="file" multiple>`)
	text("/peer.js", "text/javascript", peerScript)
	text("/client.js", "text/javascript", string(client))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		mux.ServeHTTP(w, r)
	})
}

// A lap is one side's run of a workload.
type lap struct {
	Charts, Download float64 // milliseconds
	Bytes            int64
}

func (b *bench) peerLap(bundle string, w workload, data dataset) lap {
	tab := b.newTab()
	defer tab.Close()
	tab.Go(b.peerURL())
	tab.Choose("input", data.files...)
	var tables []string
	for _, t := range w.tables {
		tables = append(tables, t.name)
	}
	return await[lap](tab, "racePeer", bundle, append(w.loading(), w.questions...), tables)
}

// await calls a function of the page, and gives up on one that hangs.
func await[T any](tab *browser.Tab, function string, args ...any) T {
	return browser.Eval[T](tab,
		`(ms, ...args) => Promise.race([`+function+
			`(...args), new Promise((_, fail) => setTimeout(fail, ms, new Error("timed out")))])`,
		append([]any{tab.Patience.Milliseconds()}, args...)...)
}
