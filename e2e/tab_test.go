//go:build !js

package e2e

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"hiveprep/e2e/browser"
	"hiveprep/internal/must"
	"hiveprep/site"
)

var builtSite = sync.OnceValue(func() string {
	dir := filepath.Join(scratch, "site")
	inRoot("go", "run", "./cmd/build", "-o", dir)
	return dir
})

var chromium = sync.OnceValue(func() *browser.Browser {
	b := browser.Launch(filepath.Join(scratch, "chromium"))
	onExit(b.Close)
	return b
})

var usedOrigins sync.Map

// serveSite serves a site under a sub-path, as a project page is. Each server
// is an origin of its own, with empty storage.
func serveSite(t *testing.T, files fs.FS) (server *httptest.Server, url string) {
	for isUsed := true; isUsed; { // a port that comes round again brings back an earlier test's offline cache
		server = httptest.NewServer(http.StripPrefix("/some/where", site.Handler(files)))
		t.Cleanup(server.Close)
		_, isUsed = usedOrigins.LoadOrStore(server.URL, true)
	}
	return server, server.URL + "/some/where/"
}

func openTab(t *testing.T, b *browser.Browser, url string) *browser.Tab {
	tab := b.NewTab()
	tab.GiveUp = func(why ...any) { t.Fatalf("%s\n%s", why, debug.Stack()) }
	t.Cleanup(func() {
		if errors := tab.Errors(); len(errors) > 0 && !t.Failed() {
			t.Errorf("the page logged: %q", errors)
		}
		if extra := b.Unclaimed(); extra > 0 {
			t.Errorf("an unasked download: %s", b.Downloaded().Name)
		}
		tab.Close()
	})
	tab.Go(url)
	tab.State("idle")
	return tab
}

func newPage(t *testing.T) *browser.Tab {
	_, url := serveSite(t, os.DirFS(builtSite()))
	return openTab(t, chromium(), url)
}

func drop(tab *browser.Tab, paths ...string) {
	tab.Drop(paths...)
	tab.State("ready")
}

// do presses a control that changes the recipe, and waits for the result.
func do(tab *browser.Tab, key string) {
	tab.Press(key)
	tab.State("ready")
}

func set(tab *browser.Tab, key, value string) {
	tab.Set(key, value)
	tab.State("ready")
}

func download(tab *browser.Tab, key string) (name, content string) {
	tab.Press(key)
	d := tab.Downloaded()
	defer func() { must.Do(os.Remove(d.Path)) }()
	return d.Name, read(d.Path)
}

func pageKit(tab *browser.Tab) map[string]string {
	_, content := download(tab, "kit")
	return unzip(content)
}

func card(id string) string { return "[data-analysis=" + id + "]" }

// bars is the rank, label and value of each bar of a card, without thousands marks.
func bars(tab *browser.Tab, id string) [][]string {
	return browser.Eval[[][]string](tab,
		`s => [...document.querySelectorAll(s + " .bars g")].map(g => [...g.querySelectorAll("text")].map((e, i) => i `+
			`== 2 ? e.textContent.replaceAll(",", "") : e.textContent))`, card(id))
}

// wantBars checks a card against rows that end in a label, a value and a rank.
func wantBars(t *testing.T, tab *browser.Tab, id string, rows [][]any) {
	t.Helper()
	var want [][]string
	for _, row := range rows {
		n := len(row)
		want = append(want, []string{fmt.Sprint(row[n-1]), fmt.Sprint(row[n-3]), fmt.Sprint(row[n-2])})
	}
	if got := bars(tab, id); len(want) == 0 || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("%s shows\n%v\nwant\n%v", id, got, want)
	}
}

// storedData is all that the page's origin holds, but for the site's own files.
func storedData(tab *browser.Tab) string {
	return browser.Eval[string](tab, `async () => {
		const files = [];
		for await (const name of (await navigator.storage.getDirectory()).keys()) files.push(name);
		const cached = await Promise.all((await caches.keys())
			.map(async name => (await (await caches.open(name)).keys()).map(r => r.url)));
		const foreign = cached.flat().filter(url => !/(\/|\.(wasm|js|css|svg|png|webmanifest))$/.test(url));
		return [...files, ...foreign, ...(await indexedDB.databases()).map(d => d.name),
			...Object.values(localStorage), ...Object.values(sessionStorage), document.cookie].join("");
	}`)
}
