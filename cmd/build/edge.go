package main

import (
	"cmp"
	"os"
	"path/filepath"
)

const compatibilityDate = "2025-09-01"

const wranglerConfig = `name = "hiveprep"
main = "worker.mjs"
compatibility_date = "` + compatibilityDate + `"
`

const workerdConfig = `using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(name = "hiveprep", worker = (
    modules = [
      (name = "worker.mjs", esModule = embed "worker.mjs"),
      (name = "wasm_exec.js", esModule = embed "wasm_exec.js"),
      (name = "edge.wasm", wasm = embed "edge.wasm"),
    ],
    bindings = [(name = "HIVEPREP_TOKEN", fromEnvironment = "HIVEPREP_TOKEN")],
    compatibilityDate = "` + compatibilityDate + `",
  ))],
  sockets = [(name = "http", address = "127.0.0.1:8787", http = (), service = "hiveprep")],
);
`

// buildEdge makes the folder that wrangler deploys and workerd serves.
func buildEdge(dir string) error {
	runtime, runtimeErr := goRuntime()
	worker, workerErr := os.ReadFile(filepath.Join("static", "edge.mjs"))
	edge := target{pkg: "./wasm/edge", goos: "js", goarch: "wasm"}
	if err := cmp.Or(runtimeErr, workerErr, edge.compile(filepath.Join(dir, "edge.wasm"))); err != nil {
		return err
	}
	return writeAll(dir, map[string][]byte{
		"worker.mjs": worker, "wasm_exec.js": runtime, "wrangler.toml": []byte(wranglerConfig),
		"workerd.capnp": []byte(workerdConfig),
	})
}
