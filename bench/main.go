//go:build !js

// Command bench measures hiveprep against its floors and against DuckDB, and checks its answers.
// Run it from the root of the checkout, on a quiet machine:
//
//	go run ./bench
//	go run ./bench -only race,log -runs 3
//	go run ./bench -scale 0.02 -runs 1
//
// Markdown goes to stdout as each result is known, and single runs go to stderr. A missed floor
// is only reported. A wrong answer or a measure that could not be taken gives exit status 1.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A part is one table of the output.
type part struct {
	name, title string
	columns     []string
	cases       func() []benchCase
	needs       func(*bench)
}

// A benchCase prints some rows of a part. It panics if it cannot.
type benchCase struct {
	name    string
	inputs  []input
	measure func(*bench)
}

var parts = []part{
	{"race", "The page against DuckDB-Wasm", floorColumns, perWorkload(workloads, (*bench).race),
		func(b *bench) { b.peerURL(); b.siteURL() }},
	{"answers", "Answers against DuckDB's", []string{"Workload", "Results", "Rows", "Equal"},
		perWorkload(workloads, (*bench).checkAnswers), needBothCommands},
	{"native", "The command line against native DuckDB", floorColumns, perWorkload(workloads[:3], (*bench).native),
		needBothCommands},
	{"small", "A first visit and a small file", floorColumns, smallCases, func(b *bench) { b.siteURL() }},
	{"large", "A file larger than WebAssembly's memory", floorColumns, largeCases, func(b *bench) { b.siteURL() }},
	{"growth", "Awkward shapes on the command line, at two sizes", growthColumns, growthCases,
		func(b *bench) { b.hiveprep() }},
	{"wide", "Other inputs, one run each, in MB of plain text a second", wideColumns, wideCases,
		func(b *bench) { b.siteURL(); b.hiveprep() }},
}

func needBothCommands(b *bench) { b.duckdb(); b.hiveprep() }

func main() {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	var s settings
	flag.Float64Var(&s.scale, "scale", 1,
		"multiply the size of every input but the 1 MB ones by this; the floors are for 1")
	flag.IntVar(&s.runs, "runs", 5, "how many runs a median is taken of")
	flag.StringVar(&s.cache, "cache", filepath.Join(cache, "hiveprep-bench"), "the `folder` that keeps generated inputs")
	flag.StringVar(&s.site, "site", "", "measure the site in this `folder` instead of building it")
	only := flag.String("only", "", "parts and cases, with commas between these `names`:"+listNames())
	prepare := flag.Bool("prepare", false, "generate the inputs and measure nothing")
	flag.Parse()
	chosen, err := choose(*only)
	if err == nil && (s.scale <= 0 || s.runs < 1 || flag.NArg() > 0) {
		err = fmt.Errorf("-scale and -runs must be above 0, and there are no arguments but flags")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}

	b := newBench(s)
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-stop
		b.close()
		os.Exit(1)
	}()
	ok := b.run(chosen, *prepare)
	b.close()
	if !ok {
		os.Exit(1)
	}
}

func listNames() (list string) {
	for _, p := range parts {
		list += "\n  " + p.name + ":"
		for _, c := range p.cases() {
			list += " " + c.name
		}
	}
	return list
}

// choose keeps the named parts, or all if none is named. A part with a named case keeps only such cases.
func choose(only string) (chosen []part, err error) {
	names := strings.FieldsFunc(only, func(r rune) bool { return r == ',' })
	for _, name := range names {
		if !slices.Contains(strings.Fields(strings.ReplaceAll(listNames(), ":", "")), name) {
			return nil, fmt.Errorf("no part or case is named %q. There are:%s", name, listNames())
		}
	}
	anyPart := slices.ContainsFunc(parts, func(p part) bool { return slices.Contains(names, p.name) })
	for _, p := range parts {
		cases := slices.DeleteFunc(p.cases(), func(c benchCase) bool { return !slices.Contains(names, c.name) })
		if len(cases) > 0 {
			p.cases = func() []benchCase { return cases }
		}
		if len(names) == 0 || slices.Contains(names, p.name) || !anyPart && len(cases) > 0 {
			chosen = append(chosen, p)
		}
	}
	return chosen, nil
}

// run builds and generates everything first, so that none of that work overlaps a timing.
func (b *bench) run(chosen []part, prepareOnly bool) bool {
	ok := attempt("preparing", func() {
		for _, p := range chosen {
			if !prepareOnly {
				p.needs(b)
			}
			for _, c := range p.cases() {
				for _, in := range c.inputs {
					b.generated(in)
				}
			}
		}
	})
	if !ok || prepareOnly {
		return ok
	}
	fmt.Printf("Medians of %d, at scale %g, on %d cores (%s/%s, %s).\n", b.runs, b.scale, runtime.NumCPU(), runtime.GOOS,
		runtime.GOARCH, runtime.Version())
	for _, p := range chosen {
		start := time.Now()
		printHeading(p.title, p.columns)
		for _, c := range p.cases() {
			if !attempt(p.name+", "+c.name, func() { c.measure(b) }) {
				ok = false
				printRow(c.name, "**failed**")
			}
		}
		note("%s took %.0f s", p.name, time.Since(start).Seconds())
	}
	return ok
}

// attempt reports a panic, so that one failure does not cost the other results.
func attempt(what string, do func()) (ok bool) {
	defer func() {
		if failure := recover(); failure != nil {
			fmt.Fprintf(os.Stderr, "bench: %s: %v\n", what, failure)
		}
	}()
	do()
	return true
}
