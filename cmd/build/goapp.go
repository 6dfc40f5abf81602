package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const goAppModule = "github.com/maxence-charriere/go-app/v10"

// serverParts are the places where go-app's resource.go uses net/http.
var serverParts = []string{`"net/http"`, "Handler:   http.FileServer(http.Dir(directory)),", "http.Handler"}

// writeWorkspace puts in dir a copy of go-app without its server, and returns a go.work that uses it.
// The page never runs that server, but importing net/http alone links in 0.3 MB of gzip, most of it for TLS.
// An overlay cannot do this, because Go refuses one for the module cache.
func writeWorkspace(dir string) (string, error) {
	checkout, err := findModule("hiveprep")
	if err != nil {
		return "", err
	}
	goApp, err := findModule(goAppModule)
	if err != nil {
		return "", err
	}
	for _, pkg := range []string{"pkg/app", "pkg/errors"} {
		if err := os.CopyFS(filepath.Join(dir, "go-app", pkg), os.DirFS(filepath.Join(goApp.Dir, pkg))); err != nil {
			return "", err
		}
	}
	resource, err := os.ReadFile(filepath.Join(goApp.Dir, "pkg/app/resource.go"))
	if err != nil {
		return "", err
	}
	for _, part := range serverParts {
		if !bytes.Contains(resource, []byte(part)) {
			return "", fmt.Errorf("go-app's resource.go no longer has %q", part)
		}
		resource = bytes.Replace(resource, []byte(part), nil, 1)
	}
	return filepath.Join(dir, "go.work"), writeAll(dir, map[string][]byte{
		"go.work":                    fmt.Appendf(nil, "go %s\nuse %q\nuse ./go-app\n", checkout.GoVersion, checkout.Dir),
		"go-app/go.mod":              fmt.Appendf(nil, "module %s\ngo %s\n", goAppModule, goApp.GoVersion),
		"go-app/pkg/app/resource.go": resource,
		"go-app/pkg/app/http.go":     []byte("package app\n\ntype Handler struct{}\n"),
	})
}

type goModule struct{ Dir, GoVersion string }

func findModule(path string) (found goModule, err error) {
	cmd := exec.Command("go", "list", "-m", "-json", path)
	cmd.Stderr = os.Stderr
	listed, err := cmd.Output()
	if err != nil {
		return found, fmt.Errorf("finding %s: %w", path, err)
	}
	err = json.Unmarshal(listed, &found)
	return found, err
}
