//go:build !js

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"

	"hiveprep/internal/must"
	"hiveprep/site"
)

func smallCases() []benchCase {
	cases := []benchCase{{"visit", nil, (*bench).firstVisit}}
	for _, in := range []input{sampled("small-video", 3500, mainFile("video")),
		sampled("small-orders", 4000, mainFile("orders"))} {
		in.fixed = true
		cases = append(cases, benchCase{in.name, []input{in}, func(b *bench) { b.smallFile(in) }})
	}
	return cases
}

func (b *bench) smallFile(in input) {
	data, t := b.generated(in), timings{}
	for range b.runs {
		func() {
			p := b.openPage()
			defer p.close()
			t.add("charts", p.load(data))
		}()
	}
	note("%s: %.0f ms", in.name, t["charts"])
	printLimit(fmt.Sprintf("%s (%s): drop to all charts", in.name, megabytes(data.bytes)), t.median("charts"), 150)
}

// A visitLog is a site that notes which files are opened, and holds back its WebAssembly until told.
type visitLog struct {
	fs.FS
	release chan struct{}
	opened  sync.Map
}

func (v *visitLog) Open(name string) (fs.File, error) {
	if name == "app-worker.js" { // it fills the offline cache, and starts only once files can be taken
		return nil, fs.ErrNotExist
	}
	if strings.HasSuffix(name, ".wasm") {
		<-v.release
	}
	file, err := v.FS.Open(name)
	if err == nil {
		v.opened.Store(name, true)
	}
	return file, err
}

// firstVisit opens the page at an origin that the browser has nothing of.
func (b *bench) firstVisit() {
	visit, tab := &visitLog{FS: os.DirFS(b.siteDir()), release: make(chan struct{})}, b.newTab()
	defer tab.Close()
	tab.Patience = 30 * time.Second
	tab.Go(b.serve(site.Handler(visit)))
	painted := await[bool](tab, `(() => new Promise((done) => {
		new PerformanceObserver((list) => list.getEntriesByName("first-contentful-paint").length && done(true))
			.observe({type: "paint", buffered: true});
		setTimeout(done, 5000, false);
	}))`)
	close(visit.release)
	tab.Await("[data-state=idle]")

	var size int64
	for name := range visit.opened.Range {
		size += int64(len(gzipped(must.Get(fs.ReadFile(visit.FS, name.(string))))))
	}
	printRow("First visit: gzip until files can be taken", fmt.Sprintf("%.2f MB", float64(size)/1e6), "", "",
		"at most 4 MB", verdict(size <= 4e6))
	printRow("First visit: the empty page", map[bool]string{true: "painted", false: "blank"}[painted], "", "",
		"painted before any wasm", verdict(painted))
}

func gzipped(content []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must.Get(w.Write(content))
	must.Do(w.Close())
	return packed.Bytes()
}
