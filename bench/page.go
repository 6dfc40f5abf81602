//go:build !js

package main

import (
	_ "embed"
	"os"
	"time"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"hiveprep/e2e/browser"
	"hiveprep/internal/must"
)

//go:embed probe.js
var probeScript string

const (
	downloadFile = "[data-action=download-file]"
	downloadKit  = "[data-action=download-kit]"

	// reachForFile is how long after opening the page a person drops a file. Neither side's start is timed.
	reachForFile = 1500 * time.Millisecond
)

// A page is hiveprep in a tab, with probe.js in it.
type page struct{ *browser.Tab }

func (b *bench) newTab() *browser.Tab {
	tab := b.chromium().NewTab()
	tab.Patience = 5 * time.Minute
	return tab
}

func (b *bench) openPage() page {
	p := page{b.newTab()}
	must.Get(chromedp.Call(p.Ctx, cdppage.AddScriptToEvaluateOnNewDocument,
		cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: probeScript}))
	p.Go(b.siteURL())
	time.Sleep(reachForFile)
	p.Await("[data-state=idle]")
	return p
}

// close also forgets the recipe, which the next run would be offered.
func (p page) close() {
	defer p.Close()
	browser.Eval[any](p.Tab, "() => localStorage.clear()")
}

// load returns the milliseconds from the choice of the files until every chart is in the page.
func (p page) load(data dataset) float64 {
	browser.Eval[any](p.Tab, "() => probe.expectFiles()")
	p.Choose("input[data-action=open-files]", data.files...)
	ms := await[float64](p.Tab, "(() => probe.loaded)")
	if len(p.Texts("[data-analysis] svg")) == 0 {
		panic("the page drew no chart: " + p.Text("main"))
	}
	return ms
}

// download presses each button that matches, and sums the milliseconds until the browser has each file
// whole, which is when it begins to save it. It shows inspect each saved file, and then removes it.
func (p page) download(buttons string, inspect func(path string)) (ms float64, bytes int64) {
	count := len(p.Texts(buttons))
	if count == 0 {
		panic("the page has no " + buttons)
	}
	browser.Eval[any](p.Tab, "() => { probe.longestTask = 0 }")
	for i := range count {
		start := time.Now()
		browser.Eval[any](p.Tab, "(s, i) => document.querySelectorAll(s)[i].click()", buttons, i)
		file := p.saved()
		ms, bytes = ms+inMillis(file.Began.Sub(start)), bytes+must.Get(os.Stat(file.Path)).Size()
		if inspect != nil {
			inspect(file.Path)
		}
		must.Do(os.Remove(file.Path))
	}
	return ms, bytes
}

// saved waits for a download, and stops waiting if the page says that it failed.
func (p page) saved() browser.Download {
	for start, looked := time.Now(), time.Now(); p.Unclaimed() == 0; time.Sleep(20 * time.Millisecond) {
		if time.Since(looked) < time.Second {
			continue
		}
		looked = time.Now()
		if len(p.Texts("[data-state=error]")) > 0 || time.Since(start) > p.Patience {
			panic("nothing was downloaded: " + p.Text(".messages"))
		}
	}
	return p.Downloaded()
}

// longestTask is that of the last load or download, in milliseconds, or 0 if all were under 50.
func (p page) longestTask() float64 {
	p.Frames() // a task is reported after it ends
	return browser.Eval[float64](p.Tab, "() => probe.longestTask")
}

// memory is the WebAssembly memory of the page and of all its workers, at its largest.
func (p page) memory() int64 {
	return browser.Eval[int64](p.Tab, "() => probe.pageMemory.buffer.byteLength + probe.workerMemory")
}

// redraw sets the control with a key, or clicks it if there is no value, and
// returns the milliseconds until an element shows that.
func (p page) redraw(key, value, changing string) float64 {
	return await[float64](p.Tab, "probe.redraw", browser.Key(key), value, changing)
}
