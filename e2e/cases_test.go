//go:build !js

package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hiveprep/internal/must"
)

func (c hardCase) check(t *testing.T, path string) {
	t.Helper()
	if c.Tables != nil {
		kept := map[string]int{}
		for name, table := range decode[report](hiveprep(t, "report", "--json", "--block-size", "64", path)).Tables {
			kept[name] = table.Kept
			steadyRows(t, path, name)
		}
		if !maps.Equal(kept, c.Tables) {
			t.Errorf("got %v, want %v", kept, c.Tables)
		}
		return
	}
	text, r := steady(t, path)
	rows := rowsOf(text)
	if c.Tail && len(rows) == c.Kept {
		rows = rows[len(rows)-len(c.Rows):]
	}
	wantRows(t, "rows", rows, c.Rows, false)
	for _, table := range r.Tables {
		for i, column := range table.Columns {
			if c.Columns != nil && column.Name != c.Columns[i] || c.Types != nil && column.Type != c.Types[i] {
				t.Errorf("column %d is %v", i, column)
			}
		}
		if table.Rejected != c.Rejected {
			t.Errorf("%d rejected, want %d", table.Rejected, c.Rejected)
		}
	}
}

func steadyRows(t *testing.T, path, table string) {
	t.Helper()
	if hiveprep(t, "rows", path, "--table", table) != hiveprep(t, "rows", path, "--table", table, "--block-size", "64") {
		t.Errorf("small blocks give other rows of %s", table)
	}
}

func TestHardCases(t *testing.T) {
	defer must.Contain(t)
	for _, folder := range []string{"cases", "ordinary"} {
		for _, c := range hardCases(t, folder) {
			t.Run(c.File, func(t *testing.T) {
				defer must.Contain(t)
				c.check(t, shared(t, "data/"+folder+"/"+c.File))
			})
		}
	}
}

// bodyLines gives the lines of a case that hold its data, from 0, where those are not all after the first.
var bodyLines = map[string][2]int{
	"aws-log.log": {0, 4}, "aws-log-2.log": {0, 5}, "backtick-bill.csv": {1, 9}, "boxed-table.txt": {3, 11},
	"cloudfront-log.log": {2, 6},
	"dash-rule.csv":      {2, 5}, "forwarded-first.log": {0, 4}, "gbk-few-words.csv": {3, 203}, "iis-log.log": {4, -1},
	"long-preamble.csv":     {12, 15},
	"multi-delimiter-3.csv": {2, 5}, "mysql-outfile.txt": {0, -1}, "mysql-outfile-2.csv": {0, -1},
	"stat-missing.csv":  {1, 6},
	"summary-above.csv": {7, 10}, "summary-below.csv": {5, 8}, "summary-below-2.csv": {7, 11},
	"tabs-lined-up.txt":  {0, 5},
	"text-no-header.txt": {0, 3}, "tomcat-time.txt": {0, 4}, "total-on-top.csv": {2, 6}, "no-header.tsv": {0, 3},
	"title-rows.csv": {4, 7},
	"people.csv":     {0, 3}, "products.csv": {0, 3},
}

// lengthened is a text with its data rows repeated.
func lengthened(name, text string, times int) string {
	lines := slices.Collect(strings.Lines(text))
	body := cmp.Or(bodyLines[name], [2]int{1, -1})
	if body[1] < 0 {
		body[1] = len(lines)
	}
	top := strings.Join(lines[:body[0]], "")
	if name == "total-on-top.csv" {
		top = strings.Replace(top, "65", fmt.Sprint(65*times), 1)
	}
	return top + strings.Repeat(strings.Join(lines[body[0]:body[1]], ""), times) + strings.Join(lines[body[1]:], "")
}

func TestCasesAtOtherLengths(t *testing.T) {
	defer must.Contain(t)
	for _, folder := range []string{"cases", "ordinary"} {
		for _, c := range hardCases(t, folder) {
			// These are no text, or have a total of many columns; generated files cover their kinds.
			if strings.HasSuffix(c.File, ".xlsx") || strings.HasSuffix(c.File, ".gz") || strings.Contains(c.File, "/") {
				continue
			}
			t.Run(c.File, func(t *testing.T) {
				defer must.Contain(t)
				for _, times := range []int{10, 1000} {
					if c.File != "long-first-cell.csv" || times == 10 {
						c.checkLengthened(t, shared(t, "data/"+folder+"/"+c.File), times)
					}
				}
			})
		}
	}
}

func (c hardCase) checkLengthened(t *testing.T, original string, times int) {
	path, paths := filepath.Join(t.TempDir(), c.File), must.Get(filepath.Glob(original+"/*"))
	for _, file := range paths {
		write(filepath.Join(path, filepath.Base(file)), lengthened(filepath.Base(file), read(file), times))
	}
	if paths == nil {
		write(path, lengthened(c.File, read(original), times))
	}
	c.Tables, c.Kept, c.Rejected = maps.Clone(c.Tables), c.Kept*times, c.Rejected*times
	for name := range c.Tables {
		c.Tables[name] *= times
	}
	if !c.Tail {
		var rows [][]any
		for part := range slices.Chunk(c.Rows, max(len(c.Rows)/max(len(paths), 1), 1)) {
			rows = append(rows, slices.Repeat(part, times)...)
		}
		c.Rows = rows
	}
	c.check(t, path)
}
