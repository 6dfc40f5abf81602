//go:build !js

package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"hiveprep/internal/must"
)

// Each script has a query after each line "-- analysis: ID", and one after "-- analysis: kept" for
// the rows of each table. They start from the raw files, and share nothing with hiveprep's own SQL.
//
//go:embed answers/*.sql
var answerScripts embed.FS

var (
	analysisLine = regexp.MustCompile(`(?m)^-- analysis: (\S+)$`)
	numberText   = regexp.MustCompile(`^-?\d+(\.\d+)?([eE][-+]?\d+)?$`)
)

type row map[string]any

// checkAnswers compares every row of every analysis, in order.
func (b *bench) checkAnswers(w workload) {
	data := b.generated(w.input)
	got, want := b.ourAnswers(data), b.exactAnswers(w, data)
	var faults []string
	rows, all := 0, maps.Clone(want)
	maps.Copy(all, got)
	for _, id := range slices.Sorted(maps.Keys(all)) {
		if fault := difference(got[id], want[id]); fault != "" {
			faults = append(faults, id+": "+fault)
		}
		rows += len(want[id])
	}
	printRow(w.name, fmt.Sprint(len(all)), fmt.Sprint(rows), verdict(len(faults) == 0))
	if len(faults) > 0 {
		panic("the answers differ\n" + strings.Join(faults, "\n"))
	}
}

func (b *bench) ourAnswers(data dataset) map[string][]row {
	var report struct {
		Tables   map[string]struct{ Kept json.Number }
		Analyses map[string][]row
	}
	must.Do(exactDecoder(output(exec.Command(b.hiveprep(), "report", "--json", data.dir))).Decode(&report))
	for _, name := range slices.Sorted(maps.Keys(report.Tables)) {
		report.Analyses["kept"] = append(report.Analyses["kept"], row{"name": name, "kept": report.Tables[name].Kept})
	}
	return report.Analyses
}

func (b *bench) exactAnswers(w workload, data dataset) map[string][]row {
	script := string(must.Get(answerScripts.ReadFile("answers/" + w.name + ".sql")))
	script = analysisLine.ReplaceAllString(script, `SELECT '$1' AS "-- analysis";`)
	answers, id := map[string][]row{}, ""
	for lines := exactDecoder(output(b.duckdbScript(data, script, "-cmd", ".mode jsonlines"))); lines.More(); {
		var r row
		must.Do(lines.Decode(&r))
		if next, ok := r["-- analysis"].(string); ok {
			id = next
		} else {
			answers[id] = append(answers[id], r)
		}
	}
	return answers
}

func exactDecoder(text []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder
}

// difference describes the first row that is not the same, if there is one.
func difference(got, want []row) string {
	for i := range min(len(got), len(want)) {
		if !maps.EqualFunc(got[i], want[i], sameCell) {
			return fmt.Sprintf("row %d is %v, and DuckDB has %v", i+1, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		return fmt.Sprintf("%d rows, and DuckDB has %d", len(got), len(want))
	}
	return ""
}

// sameCell compares numbers by their exact value, because DuckDB prints a decimal as a string with all its places.
func sameCell(got, want any) bool {
	number, isNumber := got.(json.Number)
	if !isNumber || !numberText.MatchString(fmt.Sprint(want)) {
		return got == want
	}
	x, _ := new(big.Rat).SetString(number.String())
	y, _ := new(big.Rat).SetString(fmt.Sprint(want))
	return x.Cmp(y) == 0
}
