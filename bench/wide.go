//go:build !js

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"hiveprep/internal/must"
)

var wideColumns = []string{"Input", "Size", "`report`", "`clean`", "Page: charts", "Page: download", "Page: kit",
	"Page: profile"}

func wideCases() (cases []benchCase) {
	for _, in := range slices.Concat(wideInputs, stepInputs) {
		cases = append(cases, benchCase{in.name, []input{in}, func(b *bench) { b.wide(in) }})
	}
	return cases
}

// wide has no floors. It shows which input or task is out of line with the rest.
func (b *bench) wide(in input) {
	data, kit := b.generated(in), filepath.Join(b.scratch, "kit")
	defer func() { must.Do(os.RemoveAll(kit)) }()
	report := timed(exec.Command(b.hiveprep(), "report", data.dir))
	clean := timed(exec.Command(b.hiveprep(), "clean", data.dir, "-o", kit))

	p := b.openPage()
	defer p.close()
	charts := p.load(data)
	download, _ := p.download(downloadFile, nil)
	zipped, _ := p.download(downloadKit, nil)
	start := time.Now()
	p.Press("view/data")
	p.Await("th .profile p:not(.waiting)")
	profile := inMillis(time.Since(start))

	cells := []string{in.name, megabytes(data.bytes)}
	for _, ms := range []float64{report, clean, charts, download, zipped, profile} {
		cells = append(cells, fmt.Sprintf("%.1f", float64(data.bytes)/1e3/ms))
	}
	printRow(cells...)
}
