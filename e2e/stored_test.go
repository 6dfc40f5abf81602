//go:build !js

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hiveprep/e2e/browser"
	"hiveprep/internal/must"
)

// testdata/stored-1 has what the first release left in localStorage, the files that it was given, and its downloads.
// People's browsers hold values like these, so nothing there is ever edited or regenerated.
func TestStorageOfTheFirstRelease(t *testing.T) {
	defer must.Contain(t)
	dir, tab := must.Get(filepath.Abs("testdata/stored-1")), newPage(t)
	tab.Prefer("light")
	stored := decode[map[string]string](read(dir + "/local-storage.json"))
	browser.Eval[any](tab, "stored => { Object.assign(localStorage, stored) }", stored)
	tab.Go(browser.Eval[string](tab, "() => location.href"))
	tab.State("idle")
	look := browser.Eval[[]string](tab, `() => {
		const root = document.documentElement;
		return [root.lang, getComputedStyle(root).colorScheme];
	}`)
	if !slices.Equal(look, []string{"zh-CN", "dark"}) {
		t.Errorf("the language and the theme are %q", look)
	}
	wantContains(t, tab.Text("main"), "文件")

	downloads := contents(os.DirFS(dir + "/downloads"))
	for _, c := range []struct {
		input    string
		tables   []string
		analysis string
		bars     [][]any
	}{
		{ // A last-four mask, a filter and a new analysis.
			"payments.csv", []string{"payments"},
			"analysis", [][]any{{"North", "257.98", 1}, {"West", "207.97", 2}, {"South", "145.49", 3}},
		},
		{ // A built-in job, with a filter added and a list shortened.
			"retail", []string{"transaction_details", "customer_details", "store_details", "store_review"},
			"top-products", [][]any{{"Tea - Zuveda, Nazarive", "2298.89", 1}, {"Rice - Mudufude", "471.54", 2}},
		},
	} {
		drop(tab, filepath.Join(dir, c.input))
		do(tab, "offer/use-recipe")
		for _, table := range c.tables {
			if name, got := download(tab, "download/"+table); got != downloads[name] {
				t.Errorf("%s:\n got %q\nwant %q", name, got, downloads[name])
			}
		}
		wantBars(t, tab, c.analysis, c.bars)
		tab.Press("start-over")
		tab.State("idle")
	}
}
