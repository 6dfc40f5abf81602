//go:build !js

package main

import (
	"fmt"
	"time"

	"hiveprep/e2e/browser"
)

var bundles = []string{"eh", "coi"}

// race runs the sides in turn, each in a fresh tab of one browser, so that a slow spell falls on all of them.
func (b *bench) race(w workload) {
	data, t := b.generated(w.input), timings{}
	record := func(side string, l lap) {
		t.add(side+" charts", l.Charts)
		t.add(side+" download", l.Download)
		note("%s, %s: charts %s, download %s of %s", w.name, side, millis(l.Charts), millis(l.Download), megabytes(l.Bytes))
	}
	for range b.runs {
		for _, bundle := range bundles {
			record(bundle, b.peerLap(bundle, w, data))
		}
		record("hiveprep", b.ourLap(w, data, t))
	}

	lead := func(measure, figure string, floor float64) {
		eh, coi := t.median("eh "+figure), t.median("coi "+figure)
		printLead(measure, t.median("hiveprep "+figure), min(eh, coi),
			fmt.Sprintf("eh %s, coi %s", millis(eh), millis(coi)), floor)
	}
	lead(fmt.Sprintf("%s (%s): drop to all charts", w.name, megabytes(data.bytes)), "charts", w.chartsFloor)
	lead(w.name+": download of the cleaned text", "download", 1.5)
	orc, text := t.median("orc"), t.median("hiveprep download")
	printRow(w.name+": download of the kit as ORC", millis(orc), "our text, "+millis(text), times(orc/text), "at most 2x",
		verdict(orc <= 2*text))
	for _, during := range []string{"loading", "exporting"} {
		ms, shown := t.median(during), "under 50 ms"
		if ms >= 50 {
			shown = millis(ms)
		}
		printRow(w.name+": longest task while "+during, shown, "", "", "at most 100 ms", verdict(ms <= 100))
	}
	for _, change := range []string{"N", "tie rule", "category"} {
		if t[change] != nil {
			printLimit(w.name+": another "+change, t.median(change), 100)
		}
	}
	printLimit(w.name+": new analysis of a held column", t.median("held"), 500)
	other, load := t.median("other"), t.median("hiveprep charts")
	printRow(w.name+": new analysis of another column", millis(other), "our load, "+millis(load),
		times(other/load), "", "")
}

// ourLap goes on, after the lap, to take the timings that the peer has no part in.
func (b *bench) ourLap(w workload, data dataset, t timings) (l lap) {
	p := b.openPage()
	defer p.close()
	l.Charts = p.load(data)
	t.add("loading", p.longestTask())
	l.Download, l.Bytes = p.download(downloadFile, nil)
	longest := p.longestTask()

	p.Patience = time.Minute // a control that is not there should not hold up the rest
	t.add("N", p.redraw("n/"+w.card, "7", browser.Key("n/"+w.card)))
	t.add("tie rule", p.redraw("ties/"+w.card, "dense_rank", browser.Key("ties/"+w.card)))
	if w.category != "" {
		t.add("category", p.redraw("pick/"+w.category, "", ".pick-group [data-analysis]"))
	}

	p.Press("view/export")
	p.Set("format", "ORC")
	p.State("ready")
	orc, _ := p.download(downloadKit, nil)
	t.add("orc", orc)
	t.add("exporting", max(longest, p.longestTask()))

	p.Press("view/charts")
	t.add("held", p.newAnalysis(w.heldColumn))
	t.add("other", p.newAnalysis(w.otherColumn))
	return l
}

// newAnalysis asks for the commonest values of a column, whose card comes first.
func (p page) newAnalysis(column string) float64 {
	p.Press("new-analysis")
	p.Set("question/label", column)
	return p.redraw("dialog/apply", "", "[data-analysis]")
}
