//go:build !js

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"hiveprep/internal/must"
)

// native times whole processes, which both may use every core and both find the files in the system's cache.
func (b *bench) native(w workload) {
	data, out := b.generated(w.input), filepath.Join(b.scratch, "cleaned")
	for _, task := range []struct{ ours, theirs []string }{
		{[]string{"report", data.dir}, append(w.loading(), w.questions...)},
		{[]string{"clean", data.dir, "-o", out}, w.copying(out)},
	} {
		t, name := timings{}, w.name+": "+task.ours[0]
		timeInto := func(side string, cmd *exec.Cmd) {
			must.Do(os.Mkdir(out, 0o777))
			defer func() { must.Do(os.RemoveAll(out)) }()
			t.add(side, timed(cmd))
		}
		for range b.runs {
			timeInto("theirs", b.duckdbScript(data, strings.Join(task.theirs, ";\n")+";\n"))
			timeInto("ours", exec.Command(b.hiveprep(), task.ours...))
		}
		note("%s: hiveprep %.0f ms, DuckDB %.0f ms", name, t["ours"], t["theirs"])
		printLead(name, t.median("ours"), t.median("theirs"), millis(t.median("theirs")), 1)
	}
}

// copying is the SQL that writes the cleaned tables into a folder. A table that needs no repair streams through.
func (w workload) copying(dir string) (statements []string) {
	for _, t := range w.tables {
		query, options := t.query, ""
		if w.repairs != nil { // the purchases, which the kit also splits by month
			statements = w.loading()
			query, options = "SELECT *, year(date) AS year, month(date) AS month FROM "+t.name, ", PARTITION_BY (year, month)"
		}
		path := strings.ReplaceAll(filepath.Join(dir, t.name), "'", "''")
		statements = append(statements,
			fmt.Sprintf(`COPY (%s) TO '%s' (FORMAT csv, HEADER false, SEP '\t', QUOTE ''%s)`, query, path, options))
	}
	return statements
}

// duckdbScript runs in memory, in the data's folder, and stops at the first error.
func (b *bench) duckdbScript(data dataset, script string, flags ...string) *exec.Cmd {
	cmd := exec.Command(b.duckdb(), append(flags, "-bail", "-init", os.DevNull)...)
	cmd.Dir, cmd.Stdin = data.dir, strings.NewReader(script)
	return cmd
}

func timed(cmd *exec.Cmd) (ms float64) {
	start := time.Now()
	output(cmd)
	return inMillis(time.Since(start))
}
