//go:build unix

package main

import (
	"encoding/csv"
	"path"
	"regexp"
	"strings"
	"testing"

	"hiveprep/internal/must"
)

// Each of these holds the word "canary", by which it is traced.
var awkwardTexts = []string{
	`x'); DROP TABLE canary; --`,
	"x`; canary \" \\'",
	"${env:canary} $(touch canary)",
	"../../../canary",
	`..\..\canary`,
	"<script>canary()</script><img src=x onerror=canary()>",
	"=canary(A1)",
	"x\n!touch canary;\r\x1b[2J",
}

func csvOf(rows ...[]string) string {
	var out strings.Builder
	must.Do(csv.NewWriter(&out).WriteAll(rows))
	return out.String()
}

var (
	hiveComment = regexp.MustCompile(`(?m)^--.*$`)
	hiveQuoted  = regexp.MustCompile(`'(?:[^'\\\n;]|\\.)*'|` + "`\\w+`")
	plainName   = regexp.MustCompile(`--table \w+|\$\{hivevar:(kit|raw)\}`)
)

// skeletons is a kit's scripts without their comments, names and literals.
func (d desk) skeletons(kit string) map[string]string {
	scripts := map[string]string{}
	for name, script := range d.snapshot(kit) {
		if path.Ext(name) != ".hql" {
			continue
		}
		if strings.Contains(plainName.ReplaceAllString(script, ""), "${") {
			d.Errorf("Hive would substitute a variable in %s:\n%s", name, script)
		}
		scripts[name] = hiveQuoted.ReplaceAllString(hiveComment.ReplaceAllString(script, ""), "?")
	}
	return scripts
}

func TestUsersTextStaysText(t *testing.T) {
	// The text is an entry's name, a header, a partition's value and a row that is rejected.
	drop := func(d desk, text string) {
		table := csvOf([]string{"key", text, "amount"}, []string{text, "a", "1"}, []string{text, "b", "2"},
			[]string{"z", "a", "3"}, []string{"z", "b", "4"})
		name := strings.NewReplacer("/", "", "..", "").Replace(text)
		d.write("in/"+name+".zip", zipped(map[string]string{text + ".csv": table + csvOf([]string{text, "b", "5", "6"})}))
	}
	clean := strings.Fields(
		"clean in -o out/deep/kit --partition key --max-rejected 100 --not-kept out/deep/rest --header")
	plain := newDesk(t)
	drop(plain, "Plain text")
	plain.run(clean...).want(0)
	want := plain.skeletons("out/deep/kit")

	for _, text := range awkwardTexts {
		t.Run(text, func(t *testing.T) {
			d := newDesk(t)
			drop(d, text)
			before := d.snapshot(".")
			cleaned := d.run(clean...)
			cleaned.want(0, "4 kept", "1 rejected")
			got := d.skeletons("out/deep/kit")
			for _, script := range []string{"load.hql", "load-hdfs.hql"} {
				wantEqual(t, want[script], got[script])
			}
			for name, script := range got {
				if strings.Contains(script, "canary") {
					t.Errorf("the text is outside quotes in %s:\n%s", name, script)
				}
			}
			inPlace := regexp.MustCompile(
				`^out(/deep(/rest(/\w+-not-kept\.csv)?|/kit(/[\w.-]+|/data/\w+(/key=[^/\\]+(/part-00000\.txt)?)?)?)?)?$`)
			for name, content := range d.snapshot(".") {
				if _, wasThere := before[name]; !wasThere && !inPlace.MatchString(name) {
					t.Errorf("%q was written", name)
				} else if strings.HasSuffix(name, "-not-kept.csv") {
					wantNoFormula(t, content)
				}
			}

			first, _, _ := strings.Cut(d.run("rows", "in", "--header").want(0), "\n")
			wantEqual(t, any(text), decode[map[string]any](first)["key"])
			if shown := cleaned.stderr + d.run("report", "in", "--header").want(0); strings.ContainsAny(shown, "\x1b\r") {
				t.Errorf("a terminal would obey %q", shown)
			}
			d.run("report", "in", "--header", "--html", "report.html").want(0)
			if page := d.read("report.html"); !strings.Contains(page, "canary") || strings.Contains(page, "<script") ||
				strings.Contains(page, "<img") {
				t.Errorf("the report lacks the text, or has it as markup:\n%s", page)
			}
		})
	}
}

func wantNoFormula(t *testing.T, sheet string) {
	t.Helper()
	wantContains(t, sheet, "canary")
	for _, row := range must.Get(csv.NewReader(strings.NewReader(sheet)).ReadAll()) {
		for _, cell := range row {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("a spreadsheet would run %q", cell)
			}
		}
	}
}

func TestNamesFromFlagsCannotChangeHiveQL(t *testing.T) {
	d := newDesk(t)
	d.write("sales.csv", sales)
	before := d.snapshot(".")
	for _, name := range []string{"a`b", "a'b", "../up", "${x}"} {
		d.run("clean", "sales.csv", "-o", "kit", "--database", name).want(1, "cannot be a name")
		d.run("clean", "sales.csv", "-o", "kit", "--table-name", "sales="+name).want(1, "cannot be a name")
	}
	d.wantUntouched(before)
}
