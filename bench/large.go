//go:build !js

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"hiveprep/e2e/browser"
	"hiveprep/internal/must"
)

var (
	halfGigabyte  = sampled("videos", 1_750_000, mainFile("video"))
	fiveGigabytes = sampled("videos", 17_500_000, mainFile("video"))
)

func largeCases() []benchCase {
	return []benchCase{{"videos", []input{halfGigabyte, fiveGigabytes}, (*bench).large}}
}

func (b *bench) large() {
	base, big := b.generated(halfGigabyte), b.generated(fiveGigabytes)
	baseTimes, bigTimes, name := timings{}, timings{}, megabytes(big.bytes)
	var memory int64
	whole := true
	for range b.runs {
		_, baseWhole := b.largeLap(base, baseTimes)
		used, bigWhole := b.largeLap(big, bigTimes)
		memory, whole = max(memory, used), whole && baseWhole && bigWhole
	}
	for _, measure := range []string{"drop to all charts", "download"} {
		ms, baseMs := bigTimes.median(measure), baseTimes.median(measure)
		ratio := ms / float64(big.bytes) / (baseMs / float64(base.bytes))
		printRow(name+": "+measure, millis(ms), megabytes(base.bytes)+" in "+millis(baseMs), times(ratio),
			"at most 1.3x for each byte", verdict(ratio <= 1.3))
	}
	printRow(name+": wasm memory in all, at most", megabytes(memory), "", "", "under 2 GB", verdict(memory < 2e9))
	printRow(name+": rows", fmt.Sprint(big.rows), "", "", "all read, and all that were kept downloaded", verdict(whole))
	if !whole {
		panic("rows were lost")
	}
}

func (b *bench) largeLap(data dataset, t timings) (memory int64, whole bool) {
	p := b.openPage()
	defer p.close()
	charts, lines := p.load(data), lineCounter(0)
	download, _ := p.download(downloadFile, func(path string) {
		file := must.Get(os.Open(path))
		must.Get(io.Copy(&lines, file))
		must.Do(file.Close())
	})
	t.add("drop to all charts", charts)
	t.add("download", download)
	kept, rejected, memory := p.count("video", "kept"), p.count("video", "rejected"), p.memory()
	note("%s: charts %s, download %s of %d lines, %d kept, %d rejected, memory %s", megabytes(data.bytes), millis(charts),
		millis(download), lines, kept, rejected, megabytes(memory))
	return memory, int(lines) == kept && kept+rejected == data.rows
}

// count is how many rows of a table the page says have met a fate.
func (p page) count(table, fate string) int {
	digits := strings.FieldsFunc(p.Text(browser.Key("count/"+table+"/"+fate)), func(r rune) bool {
		return r < '0' || r > '9'
	})
	return must.Get(strconv.Atoi("0" + strings.Join(digits, "")))
}

type lineCounter int

func (c *lineCounter) Write(text []byte) (int, error) {
	*c += lineCounter(bytes.Count(text, []byte{'\n'}))
	return len(text), nil
}
