//go:build !js

package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/chromedp"

	"hiveprep/core/sample"
	"hiveprep/e2e/browser"
	"hiveprep/internal/fixture"
	"hiveprep/internal/must"
	"hiveprep/words"
)

// largeLog takes long enough to be interrupted.
var largeLog = sync.OnceValue(func() string {
	var week bytes.Buffer
	must.Do(sample.Kinds["log"][0].Write(&week, 100_000, 1))
	return write(filepath.Join(scratch, "large.log"), strings.Repeat(week.String(), 30))
})

const small = "a,b\nx,1\ny,2\n"

// interrupt runs a script in the page the moment that work shows.
func interrupt(tab *browser.Tab, stage, script string) {
	browser.Eval[any](tab, `stage => new MutationObserver((_, observer) => {
		if (!document.querySelector(".progress .stage")?.textContent.includes(stage)) return;
		observer.disconnect();
		`+script+`
	}).observe(document.body, {subtree: true, childList: true, characterData: true})`, stage)
}

const pressCancel = `document.querySelector("[data-key=cancel]").click()`

// stillWorks checks that the page shows the small table and nothing else, and can save it.
func stillWorks(t *testing.T, tab *browser.Tab) {
	t.Helper()
	if _, content := download(tab, "download/small"); content != "x\x011\ny\x012\n" ||
		len(tab.Texts("[data-table]")) != 1 {
		t.Errorf("saved %q from %q", content, tab.Texts("[data-table]"))
	}
}

func TestCancelAtEachStage(t *testing.T) {
	defer must.Contain(t)
	dir, tab := t.TempDir(), newPage(t)
	cancelled := func(state string) {
		tab.AwaitText("main", "Cancelled")
		tab.State(state)
		tab.Press("told/dismiss")
	}
	interrupt(tab, "Reading", pressCancel)
	tab.Drop(largeLog())
	cancelled("idle")

	drop(tab, write(dir+"/small.csv", small))
	interrupt(tab, "Opening", pressCancel)
	tab.Drop(write(dir+"/old.log.gz", strings.Repeat(fixture.Gzip(read(largeLog())[:4<<20]), 40)))
	cancelled("ready")
	stillWorks(t, tab)

	drop(tab, largeLog())
	for _, key := range []string{"download/log", "kit"} {
		interrupt(tab, "Writing", pressCancel)
		tab.Press(key)
		cancelled("ready")
	}
	do(tab, "undo")
	stillWorks(t, tab)
}

func TestSecondDropDuringALoad(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	tab.Drop(largeLog())
	tab.Await("[data-state=working]")
	drop(tab, write(t.TempDir()+"/small.csv", small))
	wantContains(t, tab.Text(".strip"), words.Number(reportOn(t, largeLog()).Tables["log"].Kept)+" kept", "2 kept")
}

// inEngine runs a script inside each of the page's workers.
func inEngine(tab *browser.Tab, script string) {
	origin, reached := browser.Eval[string](tab, "() => location.origin"), false
	for _, info := range must.Get(chromedp.Targets(tab.Ctx)) {
		if info.Type == "worker" && strings.HasPrefix(info.URL, "blob:"+origin) {
			reached = true
			ctx, _ := chromedp.NewContext(tab.Ctx, chromedp.WithTargetID(info.TargetID))
			must.Get(chromedp.Run(ctx, chromedp.Evaluate[bool](script+";true")))
		}
	}
	if !reached {
		panic("the page has no worker")
	}
}

// pageWithHelpers opens the page with a script added to each helper worker. It may call tell with a word.
// The engine starts those workers, so they are out of inEngine's reach.
func pageWithHelpers(t *testing.T, script string) *browser.Tab {
	dir := t.TempDir()
	must.Do(os.CopyFS(dir, os.DirFS(builtSite())))
	write(dir+"/web/worker.js", read(dir+"/web/worker.js")+`
		if (name == 'helper') {
			const channel = new BroadcastChannel('helpers'), tell = word => channel.postMessage(word);
			`+script+`
		}`)
	_, url := serveSite(t, os.DirFS(dir))
	tab := openTab(t, chromium(), url)
	browser.Eval[bool](tab, `() => {
		window.told = [];
		window.fromHelpers = new BroadcastChannel('helpers');
		fromHelpers.onmessage = event => told.push(event.data);
		return true
	}`)
	return tab
}

func wantTold(t *testing.T, tab *browser.Tab, words ...string) {
	t.Helper()
	wantContains(t, browser.Eval[string](tab, "() => told.join(' ')"), words...)
}

func TestEngineDies(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	drop(tab, write(t.TempDir()+"/small.csv", small))
	// From here on the browser fails under the engine, which Go cannot survive.
	inEngine(tab, "Blob.prototype.stream = () => { throw new RangeError('out of memory') }")
	tab.Drop(largeLog())
	tab.AwaitText("main", "stopped unexpectedly")
	tab.State("ready")
	stillWorks(t, tab)
	tab.ForgetErrors()
}

func TestHelperDies(t *testing.T) {
	defer must.Contain(t)
	tab := pageWithHelpers(t, "Blob.prototype.stream = () => { tell('died'); throw new RangeError('out of memory') }")
	drop(tab, largeLog())
	wantTold(t, tab, "died")
	wantBars(t, tab, "top-urls", reportOn(t, largeLog()).rows("top-urls"))
	tab.ForgetErrors()
}

func TestStorageFills(t *testing.T) {
	defer must.Contain(t)
	// Chromium keeps Blobs in memory up to a limit, and then on disk. Here the disk has no room.
	dir := t.TempDir()
	b := browser.Launch(dir)
	t.Cleanup(b.Close)
	_, url := serveSite(t, os.DirFS(builtSite()))
	tab := openTab(t, b, url)
	drop(tab, write(dir+"/small.csv", small), largeLog())
	must.Do(os.RemoveAll(dir + "/profile/Default/blob_storage"))
	write(dir+"/profile/Default/blob_storage", "no folder")
	browser.Eval[any](tab, `async () => {
		window.ballast = [];
		for (const part = new Uint8Array(64 << 20); ballast.length < 64; ) {
			const blob = new Blob([part]);
			if (!await blob.slice(-1).arrayBuffer().catch(() => false)) return ballast.shift();
			ballast.push(blob);
		}
	}`)
	tab.Press("download/log")
	tab.AwaitText("[role=alert]", "no room left")
	browser.Eval[any](tab, "() => { ballast = null }")
	must.Get(chromedp.Call(tab.Ctx, heapprofiler.CollectGarbage, cdp.Empty{}))
	if _, content := download(tab, "download/small"); content != "x\x011\ny\x012\n" {
		t.Errorf("then saved %q", content)
	}
}

func TestSourceChangesAfterItsLoad(t *testing.T) {
	defer must.Contain(t)
	for what, harm := range map[string]func(string){
		"changed": func(path string) {
			must.Do(os.Chtimes(write(path, "a,b\nz,9\n"), time.Time{}, time.Now().Add(time.Minute)))
		},
		"deleted": func(path string) { must.Do(os.Remove(path)) },
	} {
		t.Run(what, func(t *testing.T) {
			defer must.Contain(t)
			file, tab := write(t.TempDir()+"/small.csv", "a,b\nold,5\n"), newPage(t)
			drop(tab, file)
			harm(file)
			tab.Press("kit")
			tab.State("error")
			wantContains(t, tab.Text("[role=alert]"), "small.csv was changed, moved or deleted")
			drop(tab, write(file, small))
			stillWorks(t, tab)
		})
	}
}

func TestTwoTabsAndNothingStored(t *testing.T) {
	defer must.Contain(t)
	_, url := serveSite(t, os.DirFS(builtSite()))
	crawl := generate(t, "video", 2000, 1)
	first, second := openTab(t, chromium(), url), openTab(t, chromium(), url)
	first.Drop(crawl)
	drop(second, write(t.TempDir()+"/small.csv.gz", fixture.Gzip(small)))
	stillWorks(t, second)
	first.ToFront()
	first.State("ready")
	wantSameFiles(t, pageKit(first), commandLineKit(t, crawl))
	afterDownload := storedData(first)
	first.Go(url)
	first.State("idle")
	if afterDownload+storedData(first) != "" {
		t.Errorf("stored: %q", afterDownload+storedData(first))
	}
}
