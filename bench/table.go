//go:build !js

package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

var floorColumns = []string{"Measure", "hiveprep", "Against", "Ratio", "Floor", "Met"}

func printHeading(title string, columns []string) {
	fmt.Printf("\n## %s\n\n", title)
	printRow(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// note tells of progress, apart from the tables.
func note(format string, args ...any) { fmt.Fprintf(os.Stderr, "  "+format+"\n", args...) }

func verdict(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

// printLimit prints a time that has a limit of its own.
func printLimit(measure string, ms, limit float64) {
	printRow(measure, millis(ms), "", "", "at most "+millis(limit), verdict(ms <= limit))
}

// printLead prints how many times faster than a peer we are.
func printLead(measure string, ours, theirs float64, against string, floor float64) {
	printRow(measure, millis(ours), against, times(theirs/ours), fmt.Sprintf("at least %gx", floor),
		verdict(theirs/ours >= floor))
}

func millis(ms float64) string         { return fmt.Sprintf("%.0f ms", ms) }
func times(ratio float64) string       { return fmt.Sprintf("%.2fx", ratio) }
func megabytes(bytes int64) string     { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }
func inMillis(d time.Duration) float64 { return d.Seconds() * 1000 }

// timings has the milliseconds of every run, by what was measured.
type timings map[string][]float64

func (t timings) add(measure string, ms float64) { t[measure] = append(t[measure], ms) }

func (t timings) median(measure string) float64 {
	sorted := slices.Sorted(slices.Values(t[measure]))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
