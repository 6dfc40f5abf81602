//go:build !js

package e2e

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"hiveprep/core/recipe"
	"hiveprep/e2e/browser"
	"hiveprep/internal/fixture"
	"hiveprep/internal/must"
	"hiveprep/site"
)

func TestDropOfARealCrawl(t *testing.T) {
	defer must.Contain(t)
	crawl, tab := shared(t, "data/video/0222"), newPage(t)
	drop(tab, crawl)
	wantContains(t, tab.Text("[data-table=video]"), "3,331 kept", "27 rejected")
	if first := bars(tab, "top-videos")[0]; !slices.Equal(first, []string{"1", "dMH0bHeiRNg", "42513417"}) ||
		len(tab.Texts("[data-analysis]")) != 8 {
		t.Errorf("first is %v, of %d cards", first, len(tab.Texts("[data-analysis]")))
	}
	if name, content := download(tab, "download/video"); name != "video.txt" ||
		content != commandLineKit(t, crawl)["data/video/part-00000.txt"] {
		t.Errorf("%s differs from the command line's", name)
	}
	do(tab, "problem/top-uploaders/from-videos")
	wantBars(t, tab, "top-uploaders", reportOn(t, crawl, "--switch", "top-uploaders=from-videos").rows("top-uploaders"))
}

func TestPageKitEqualsCommandLines(t *testing.T) {
	defer must.Contain(t)
	for kind, rows := range map[string]int{"video": 60_000, "log": 3000, "access-log": 3000, "retail": 300_000,
		"orders": 60_000} {
		t.Run(kind, func(t *testing.T) {
			defer must.Contain(t)
			files := must.Get(filepath.Glob(generate(t, kind, rows, 1) + "/*"))
			tab := pageWithHelpers(t, `const send = reply;
				reply = (id, parts) => { tell(!parts ? 'failed' : parts[0].length ? 'wrote' : 'read'); send(id, parts) }`)
			drop(tab, files...)
			wantSameFiles(t, pageKit(tab), commandLineKit(t, files...))
			if kind == "retail" { // large enough to be shared
				wantTold(t, tab, "read", "wrote")
			}
			for name, content := range commandLineKit(t, append(files, "--partition", "none")...) {
				if table, isData := strings.CutPrefix(path.Dir(name), "data/"); isData {
					if _, got := download(tab, "download/"+table); got != content {
						t.Errorf("%s differs from the command line's", table)
					}
				}
			}
			tab.Press("view/export")
			set(tab, "format", "ORC")
			wantSameFiles(t, pageKit(tab), commandLineKit(t, append(files, "--format", "orc")...))
		})
	}
}

func TestRealFilesGiveCharts(t *testing.T) {
	defer must.Contain(t)
	for name, says := range map[string]string{
		"video/0302.zip": "10,296 kept", "csv/real-world/nebraska-equipment.xlsx": "VEHICLES",
		"csv/real-world/gbk-chinese-header.csv": "R通道一阶矩", "weblog/access.log": "14,619 kept",
	} {
		t.Run(name, func(t *testing.T) {
			defer must.Contain(t)
			file, tab := shared(t, "data/"+name), newPage(t)
			drop(tab, file)
			wantContains(t, tab.Text("main"), says)
			if len(tab.Texts("[data-analysis]:has(.chart g)")) < 3 {
				t.Error("fewer than three charts")
			}
			wantSameFiles(t, pageKit(tab), commandLineKit(t, file))
		})
	}
	t.Run("retail, reviews first", func(t *testing.T) {
		defer must.Contain(t)
		files, tab := must.Get(filepath.Glob(shared(t, "data/retail/*"))), newPage(t)
		drop(tab, files[2])
		wantContains(t, tab.Text("[data-table=store_review]"), "937 kept", "not checked against transaction_details")
		drop(tab, files[0], files[1], files[3])
		wantContains(t, tab.Text("[data-table=store_review]"), "153 kept")
		wantSameFiles(t, pageKit(tab), commandLineKit(t, files...))
	})
}

func TestSamples(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	for _, job := range recipe.Jobs {
		do(tab, "sample/"+job)
		if charts := len(tab.Texts("[data-analysis]:has(.chart g)")); charts < 6 {
			t.Errorf("%s: %d charts", job, charts)
		}
		tab.Press("start-over")
		tab.State("idle")
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	defer must.Contain(t)
	dir, tab := t.TempDir(), newPage(t)
	tab.Choose("input[data-action=open-files]", write(dir+"/empty.txt", ""),
		write(dir+"/photo.bin", strings.Repeat("\x00\x05\xfe\x10\x07", 99)))
	tab.State("error")
	wantContains(t, tab.Text("main"), "empty.txt is empty", "photo.bin is binary")
	drop(tab, write(dir+"/api.json", `{"a": 1}`), write(dir+"/good.csv", "a,b\nx,1\n"))
	wantContains(t, tab.Text("main"), "api.json is JSON", "1 kept")
}

func TestRemediesAndUndo(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	drop(tab, write(t.TempDir()+"/t.csv", "day,n\n01/02/2020,1\n03/04/2020,2\n05/06/2020,oops\n07/08/2020,4\n"))
	do(tab, "notice/t/0/day-first")
	do(tab, "notice/t/0/misfits-null")
	file := func() string {
		_, content := download(tab, "download/t")
		return strings.ReplaceAll(content, "\x01", ",")
	}
	wantContains(t, file(), "2020-02-01,1\n2020-04-03,2\n2020-06-05,\\N\n")
	do(tab, "undo")
	wantContains(t, file(), "2020-06-05,oops\n")
	do(tab, "redo")
	wantContains(t, file(), "2020-06-05,\\N\n")
}

// addStep fills in the form for a step: pairs of a field and what to give it.
func addStep(tab *browser.Tab, op string, fields ...string) {
	tab.Press("add-step")
	tab.Set("step/op", op)
	for i := 0; i < len(fields); i += 2 {
		if fields[i+1] == "✓" {
			tab.Press(fields[i])
		} else {
			tab.Set(fields[i], fields[i+1])
		}
	}
	do(tab, "dialog/apply")
}

func TestEveryStepByPointing(t *testing.T) {
	defer must.Contain(t)
	dir, tab := t.TempDir(), newPage(t)
	drop(tab,
		write(dir+"/t.csv",
			"id,shop,weight,tags,day,note,a,b\n1,\" x \",2 kg,p;q,2020-01-31,n,u,v\n1,y,3 kg,r,2020-02-01,n,w,\n2,z,4 "+
				"kg,,2020-02-02,n,,\n3,x,0 kg,,2020-02-03,n,,\n"),
		write(dir+"/shops.csv", "shop,size\nx,1\ny,2\n"))
	do(tab, "view/cleaning")
	do(tab, "table/t")
	addStep(tab, "Gather", "step/column", "a")
	addStep(tab, "Trim", "step/column", "shop")
	addStep(tab, "Replace", "step/column", "weight", "step/find", " kg")
	addStep(tab, "Change a type", "step/column", "weight", "step/type", "int")
	addStep(tab, "Rename", "step/column", "weight", "step/as", "kg")
	addStep(tab, "Split into an array", "step/column", "tags", "step/separator", ";")
	addStep(tab, "Filter", "step/column", "kg", "step/test", ">", "step/value", "0")
	addStep(tab, "Derive", "step/column", "day", "step/part", "the month", "step/as", "m")
	addStep(tab, "Re-key", "step/column", "id")
	addStep(tab, "Must exist", "step/key/shop", "✓")
	addStep(tab, "Drop", "step/column", "note")
	addStep(tab, "Partition", "step/partition", "shop")
	wantContains(t, tab.Text("[data-step=replace]"), "4 rows touched", "2 kg → 2")
	const want = "1\x012\x01p\x02q\x012020-01-31\x01u\x02v\x011\x01x\n10001\x013\x01r\x012020-02-01\x01w\x012\x01y\n"
	if _, got := download(tab, "download/t"); got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
	do(tab, "move-up/split")
	wantContains(t, tab.Text("[data-step=split] + li"), "Rename")
	do(tab, "move-up/retype")
	wantContains(t, tab.Text("main"), "Downloads are stopped", "“replace” does not work on weight, which is int")
}

func TestDataView(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	drop(tab, generate(t, "retail", 20_000, 1)+"/transaction_details.csv")
	do(tab, "view/data")
	wantContains(t, tab.Text("thead"), "20,000 distinct · 0 NULL", "2018-01-01 – 2018-12-28")
	tab.Set("data/filter/column", "store_id")
	tab.Type("data/filter/value", "2")
	do(tab, "data/filter")
	do(tab, "data/sort/price")
	do(tab, "data/sort/price")
	do(tab, "data/rows/next")
	prices := tab.Texts("tbody td:nth-child(4)")
	if stores := slices.Compact(tab.Texts("tbody td:nth-child(3)")); len(prices) != 50 ||
		!slices.Equal(stores, []string{"2"}) || prices[0] < prices[49] || prices[49] < "90" {
		t.Errorf("stores %v, prices %v", stores, prices)
	}
	wantContains(t, tab.Text(".pager"), "Rows 51–100 of")
}

const hostile = `<img src=x onerror=alert(1)><script>alert(2)</script>`

func TestMarkupAndFormulasStayText(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	browser.Eval[any](tab, "() => { window.alert = () => console.error('a script ran') }")
	rows := strings.Repeat(hostile+",5\n=cmd|' /C calc'!A0,4\n北京,3\n", 3)
	drop(tab, write(t.TempDir()+"/<b onclick=x>.csv", "<i>kind</i>,=1+1\n"+rows+hostile+",1,2\n"))
	id := browser.Eval[string](tab, "() => document.querySelector('[data-analysis]').dataset.analysis")
	_, picture := download(tab, "svg/"+id)
	_, report := download(tab, "save-report")
	_, sheet := download(tab, "csv/"+id)
	wantContains(t, sheet, "\ufeff<i>kind</i>,", "\n'=cmd|", "\n北京,")
	for kind, markup := range map[string]string{"image/svg+xml": picture, "text/html": report} {
		if !browser.Eval[bool](tab, `(text, type) => {
			const saved = new DOMParser().parseFromString(text.replace(/<style>.*<\/style>/s, ""), type);
			return !saved.querySelector("parsererror, script, img, i, b") &&
			saved.documentElement.textContent.includes("<img src=x");
		}`, markup, kind) {
			t.Errorf("%s: %s", kind, markup)
		}
	}
	for _, view := range []string{"charts", "data", "cleaning", "export"} {
		do(tab, "view/"+view)
		wantContains(t, tab.Text("main"), "<i>kind</i>")
		if len(tab.Texts("main :is(script, img, i, b)")) > 0 {
			t.Errorf("%s has the file's markup", view)
		}
	}
}

func TestKeyboard(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	tabTo := func(selector string) {
		for range 60 {
			tab.Keys(kb.Tab)
			if browser.Eval[bool](tab, "s => document.activeElement.matches(s)", selector) {
				return
			}
		}
		t.Fatalf("Tab never reaches %s", selector)
	}
	tabTo(browser.Key("sample/video"))
	tab.Keys(kb.Enter)
	tab.State("ready")
	tabTo(".bars g")
	tab.Keys(kb.ArrowDown + kb.Enter)
	tab.AwaitText("dialog[open] tbody", bars(tab, "top-videos")[1][1])
	tab.Keys(kb.Escape)
	tab.Until("() => !document.querySelector('dialog[open]') && document.activeElement.dataset.row == 1")
}

func TestAccessible(t *testing.T) {
	defer must.Contain(t)
	tab, axe := newPage(t), read(tool(t, "node_modules/axe-core/axe.min.js"))
	must.Get(chromedp.Run(tab.Ctx, chromedp.Evaluate[bool](axe+";true")))
	audit := func(what string) {
		for _, look := range []struct {
			scheme string
			width  int64
		}{{"light", 1366}, {"dark", 360}} {
			tab.Prefer(look.scheme)
			tab.Resize(look.width, 800)
			tab.Frames()
			for _, violation := range browser.Eval[[]string](tab,
				`async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations.map(v => v.id + ": `+
					`" + v.nodes[0].html + v.nodes[0].failureSummary)`) {
				t.Errorf("%s, %s: %.400s", what, look.scheme, violation)
			}
			if browser.Eval[bool](tab, "() => document.documentElement.scrollWidth > innerWidth") {
				t.Errorf("%s is wider than %d px", what, look.width)
			}
		}
	}
	audit("the empty page")
	do(tab, "sample/retail")
	tab.Press("mode/top-products/table")
	tab.Press("mode/top-stores/hiveql")
	for _, view := range []string{"data", "cleaning", "export", "charts"} {
		do(tab, "view/"+view)
		audit(view)
	}
	tab.Press("language")
	for _, opener := range []string{browser.Key("new-analysis"), card("top-customers") + " g",
		browser.Key("ddl/store_review")} {
		tab.Click(opener)
		tab.State("ready")
		audit(opener)
		tab.Press("dialog/close")
	}
	tab.Press("view/cleaning")
	tab.Press("add-step")
	audit("the step form")
}

func TestOfflineAndUpdates(t *testing.T) {
	defer must.Contain(t)
	dir := filepath.Join(t.TempDir(), "site")
	must.Do(os.CopyFS(dir, os.DirFS(builtSite())))
	server, url := serveSite(t, os.DirFS(dir))
	tab := openTab(t, chromium(), url)
	tab.Until("() => navigator.serviceWorker.controller")
	if faults := must.Get(chromedp.Call(tab.Ctx, page.GetInstallabilityErrors,
		cdp.Empty{})).InstallabilityErrors; len(faults) > 0 {
		t.Errorf("not installable: %v", faults[0])
	}
	browser.Eval[any](tab, "async () => { await caches.open('another app') }")

	write(dir+"/index.html", strings.Replace(read(dir+"/index.html"), "<title>hiveprep", "<title>newer", 1))
	write(dir+"/app-worker.js", strings.Replace(read(dir+"/app-worker.js"), `VERSION = "`, `VERSION = "newer`, 1))
	do(tab, "sample/log")
	browser.Eval[any](tab, "async () => { await (await navigator.serviceWorker.ready).update() }")
	tab.Press("upgrade/reload")
	time.Sleep(time.Second) // the page is being replaced
	tab.Until("() => document.title == 'newer'")
	if names := browser.Eval[[]string](tab, "() => caches.keys()"); len(names) != 2 || names[0] != "another app" {
		t.Errorf("caches: %q", names)
	}

	server.Close()
	tab.Go(url + "?from=a-bookmark")
	tab.State("idle")
	drop(tab, write(t.TempDir()+"/t.csv.gz", fixture.Gzip("a,b\nx,1\n")))
	if _, content := download(tab, "download/t"); content != "x\x011\n" {
		t.Errorf("offline: %q", content)
	}
}

func TestFirstVisit(t *testing.T) {
	defer must.Contain(t)
	release := make(chan struct{})
	var sent atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			<-release
		}
		if r.Header.Get("Service-Worker") != "" { // it is asked for once files can be taken
			http.NotFound(w, r)
			return
		}
		sent.Add(int64(len(fixture.Gzip(read(filepath.Join(builtSite(), cmp.Or(r.URL.Path[1:], "index.html")))))))
		site.Handler(os.DirFS(builtSite())).ServeHTTP(w, r)
	}))
	defer server.Close()
	tab := chromium().NewTab()
	defer tab.Close()
	tab.Go(server.URL)
	tab.Until("() => performance.getEntriesByName('first-contentful-paint').length && " +
		"document.querySelector('.drop-zone h2').checkVisibility()")
	tab.Drop(write(t.TempDir()+"/early.csv", "a,b\nx,1\n"))
	close(release)
	tab.State("ready")
	t.Logf("%d bytes of gzip", sent.Load())
	if sent.Load() > 4e6 {
		t.Fail()
	}
	// The event, unlike the console's message, can be waited for.
	blockedBy := browser.Eval[string](tab, `() => new Promise(resolve => {
		addEventListener("securitypolicyviolation", event => resolve(event.effectiveDirective));
		fetch(location.href.replace("127.0.0.1", "localhost"), {mode: "no-cors"})
			.then(() => resolve("nothing"), () => setTimeout(resolve, 30000, "no policy"));
	})`)
	if blockedBy != "connect-src" {
		t.Errorf("a request to another origin was blocked by %s", blockedBy)
	}
}
