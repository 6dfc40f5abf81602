// Command runwasm is for go test -exec. It runs a WebAssembly test in Node.js, built as the page's programs are.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"hiveprep/cmd/build/jumps"
	"hiveprep/cmd/build/tables"
	"hiveprep/internal/must"
)

func main() {
	must.Do(jumps.Straighten.ApplyToFile(os.Args[1]))
	must.Do(tables.Trim.ApplyToFile(os.Args[1]))
	root := strings.TrimSpace(string(must.Get(exec.Command("go", "env", "GOROOT").Output())))
	node := exec.Command("node",
		append([]string{"--stack-size=8192", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js")}, os.Args[1:]...)...)
	// Go's runner passes on the environment, and has room for little of it.
	node.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return !strings.HasPrefix(pair, "RAPID_") && !strings.HasPrefix(pair, "CI=")
	})
	node.Stdout, node.Stderr = os.Stdout, os.Stderr
	if err := node.Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
