// Command build makes the static site in dist/, serves it, or packs a release. Run it from the root of the checkout.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"hiveprep/site"
)

// Flags set these.
var keepJumps, keepLines bool

func main() {
	out := flag.String("o", "dist", "the folder for the site")
	serve := flag.Bool("serve", false, "serve the site on loopback after building it")
	port := flag.Int("port", 8765, "the port to serve on, if it is free")
	release := flag.String("release", "", "pack this `version` into the folder given by -to")
	platforms := flag.String("platforms", allPlatforms, "the `list` for which a release has the command line")
	edge := flag.Bool("edge", false, "build only the endpoint, into edge/ in the folder given by -to")
	to := flag.String("to", "release", "the `folder` for a release")
	flag.BoolVar(&keepJumps, "keep-jumps", false, "leave jumps as Go compiled them, which runs a little slower")
	flag.BoolVar(&keepLines, "keep-lines", false, "keep files and lines for tracebacks, in a larger page")
	flag.Parse()

	var err error
	switch {
	case flag.NArg() > 0:
		err = fmt.Errorf("%s is not a flag; see -help", flag.Arg(0))
	case *serve && (*edge || *release != ""):
		err = errors.New("-serve goes with neither -edge nor -release")
	case *edge:
		err = buildEdge(filepath.Join(*to, "edge"))
	case *release != "":
		err = pack(*to, *release, strings.Split(*platforms, ","))
	default:
		err = buildSite(*out, "dev")
	}
	if err == nil && *serve {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		err = site.Serve(ctx, os.DirFS(*out), *port, func(address string) { fmt.Println(address) })
		stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

// goRuntime is the script that Go's WebAssembly needs, from the Go that builds it.
func goRuntime() ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
}

// writeAll writes files under a folder.
func writeAll(dir string, files map[string][]byte) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
			return err
		}
	}
	return nil
}
