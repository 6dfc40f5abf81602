package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/core/recipe"
	"hiveprep/web"
	"hiveprep/words"
)

// policy lets the page run its own scripts and WebAssembly, and reach no other origin.
const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; img-src 'self' " +
	"blob:; object-src 'none'; base-uri 'none'; form-action 'none'"

// relative resolves every path against the page, so that the site works under any sub-path.
type relative struct{}

func (relative) Resolve(path string) string {
	path = strings.TrimPrefix(strings.TrimPrefix(path, "./"), "/")
	if strings.Contains(path, ":") {
		return path
	}
	return "./" + path
}

var socialTags = regexp.MustCompile(`\s*<meta [^>]*(property="og:|name="author")[^>]*>|\s*<link [^>]*app\.css[^>]*>`)

func buildSite(dir, version string) (err error) {
	files := map[string][]byte{"web/icon.png": drawIcon(), ".nojekyll": nil}
	for _, name := range []string{"style.css", "icon.svg", "host.js", "worker.js", "start-worker.js"} {
		if files["web/"+name], err = os.ReadFile(filepath.Join("static", name)); err != nil {
			return err
		}
	}
	if err := addPrograms(files, version); err != nil {
		return err
	}
	if files["wasm_exec.js"], err = goRuntime(); err != nil {
		return err
	}
	if files["index.html"], files["app.js"], err = prerender(version); err != nil {
		return err
	}
	files["manifest.webmanifest"] = recipe.Key(map[string]any{
		"name": "hiveprep", "description": words.English.Say("tagline"), "start_url": ".", "scope": ".",
		"display":          "standalone",
		"background_color": "#faf9f6", "theme_color": "#faf9f6",
		"icons": []map[string]string{{"src": "web/icon.png", "sizes": "512x512", "type": "image/png",
			"purpose": "any maskable"}},
	})
	worker, err := os.ReadFile(filepath.Join("static", "app-worker.js"))
	if err != nil {
		return err
	}
	hash, cached := sha256.New(), []string{"./"}
	hash.Write(worker)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		hash.Write(files[name])
		if name != "index.html" && name[0] != '.' {
			cached = append(cached, name)
		}
	}
	files["app-worker.js"] = fmt.Appendf(nil, "const VERSION = \"%x\";\nconst FILES = %s;\n%s", hash.Sum(nil)[:8],
		recipe.Key(cached), worker)
	return writeAll(dir, files)
}

// addPrograms compiles the page's WebAssembly.
func addPrograms(files map[string][]byte, version string) error {
	work, err := os.MkdirTemp("", "hiveprep-site-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	workspace, err := writeWorkspace(work)
	if err != nil {
		return err
	}
	for _, name := range []string{"app", "unpack"} {
		program := target{
			pkg: "./wasm/" + name, goos: "js", goarch: "wasm",
			linkFlags: "-X hiveprep/web.version=" + version,
			flags:     []string{"-mod=readonly"}, // a workspace refuses the -mod=mod that GOFLAGS may have
			env:       []string{"GOWORK=" + workspace},
		}
		path := filepath.Join(work, name+".wasm")
		if err := program.compile(path); err != nil {
			return err
		}
		if files["web/"+name+".wasm"], err = os.ReadFile(path); err != nil {
			return err
		}
	}
	return nil
}

// prerender returns the empty page as HTML, which shows before any wasm arrives, and go-app's loader.
func prerender(version string) (page, loader []byte, err error) {
	web.Route()
	handler := &app.Handler{
		Title: "hiveprep", Description: words.English.Say("tagline"), Lang: "en", ThemeColor: "#faf9f6", Version: "-",
		Resources: relative{},
		Icon: app.Icon{Default: "/web/icon.svg", SVG: "/web/icon.svg", Large: "/web/icon.png",
			Maskable: "/web/icon.png"},
		Styles: []string{"/web/style.css"}, Scripts: []string{"/web/start-worker.js defer", "/web/host.js defer"},
	}
	get := func(path string) []byte {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		return response.Body.Bytes()
	}
	replace := func(content []byte, old, with string) []byte {
		if !bytes.Contains(content, []byte(old)) {
			err = fmt.Errorf("go-app's output no longer has %q", old)
		}
		return bytes.Replace(content, []byte(old), []byte(with), 1)
	}
	page = replace(sortAttributes(socialTags.ReplaceAll(get("/"), nil)), `<meta charset="UTF-8">`,
		`<meta charset="UTF-8"><meta http-equiv="Content-Security-Policy" content="`+policy+`">`)
	page = replace(page, "hiveprep dev", "hiveprep "+version) // the linker sets it in the wasm only
	// host.js does both: it shares the compiled program with the engine, and fills the offline cache later.
	loader = replace(replace(get("/app.js"), "goappInitServiceWorker();\n", ""), "goappInitWebAssembly();\n", "")
	return page, loader, err
}

var (
	tagPattern       = regexp.MustCompile(`<[a-z0-9]+( [\w-]+(="[^"]*")?)+`)
	attributePattern = regexp.MustCompile(` [\w-]+(="[^"]*")?`)
)

// sortAttributes undoes the random order in which go-app writes them, so that builds are reproducible.
func sortAttributes(page []byte) []byte {
	return tagPattern.ReplaceAllFunc(page, func(tag []byte) []byte {
		name, _, _ := bytes.Cut(tag, []byte(" "))
		attributes := attributePattern.FindAll(tag, -1)
		slices.SortFunc(attributes, bytes.Compare)
		return slices.Concat(name, bytes.Join(attributes, nil))
	})
}
