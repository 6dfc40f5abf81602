//go:build unix

package main

import (
	"os"
	"testing"

	"hiveprep/internal/must"
)

func TestOutputFolderThatHoldsTheInput(t *testing.T) {
	for _, c := range []struct{ input, output string }{{"in", "in"}, {"in", "in/raw"}, {"in/raw", "in"},
		{"in/raw/sales.csv", "in/raw"}} {
		t.Run(c.input+" into "+c.output, func(t *testing.T) {
			d := newDesk(t)
			d.write("in/raw/sales.csv", sales)
			before := d.snapshot(".")
			d.run("clean", c.input, "-o", c.output).want(1, "not empty")
			d.wantUntouched(before)

			forced := []string{"clean", c.input, "-o", c.output, "--force", "--not-kept", "in/rest"}
			first := d.run(forced...)
			first.want(0, "2 kept")
			wantEqual(t, sales, d.read("in/raw/sales.csv"))
			before = d.snapshot(".")
			again := d.run(forced...) // it must not read its own output
			again.want(0)
			wantEqual(t, first.stderr, again.stderr)
			d.wantUntouched(before)
		})
	}
}

func TestForceReplacesTheEarlierKitAndNothingElse(t *testing.T) {
	d := newDesk(t)
	d.write("sales.csv", sales)
	d.run("clean", "sales.csv", "-o", "kit", "--partition", "region").want(0)
	d.run("clean", "sales.csv", "-o", "fresh", "--format", "orc").want(0)
	for _, name := range []string{"notes.txt", "mine.hql", "data/hadoop/part-00000.txt",
		"data/sales/region=north/part-00000.txt.bak"} {
		d.write("kit/"+name, "mine")
		d.write("fresh/"+name, "mine")
	}
	d.run("clean", "sales.csv", "-o", "kit", "--format", "orc", "--force").want(0)
	wantEqual(t, d.snapshot("fresh"), d.snapshot("kit"))
}

func TestForceHarmsNoOtherFile(t *testing.T) {
	for name, prepare := range map[string]func(desk) (input string){
		"a README of the user's": func(d desk) string { d.write("kit/README.md", "mine"); return "sales.csv" },
		"a script of the user's": func(d desk) string { d.write("kit/load.hql", "mine"); return "sales.csv" },
		"a file named data":      func(d desk) string { d.write("kit/data", "mine"); return "sales.csv" },
		"a link out of the folder": func(d desk) string {
			d.write("kit/notes.txt", "mine")
			d.write("elsewhere/notes.txt", "mine")
			must.Do(os.Symlink("../elsewhere", d.path("kit/data")))
			return "sales.csv"
		},
		"the earlier kit's data as input": func(d desk) string {
			d.run("clean", "sales.csv", "-o", "kit").want(0)
			return "kit/data/sales/part-00000.txt"
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.write("sales.csv", sales)
			input := prepare(d)
			before := d.snapshot(".")
			d.run("clean", input, "-o", "kit", "--force").want(1, "would overwrite")
			d.wantUntouched(before)
		})
	}
}

func TestReportReplacesNoInput(t *testing.T) {
	d := newDesk(t)
	d.write("sales.csv", sales)
	d.write("secret", "open sesame")
	d.run("clean", "sales.csv", "-o", "kit").want(0)
	must.Do(os.Symlink("sales.csv", d.path("link")))
	before := d.snapshot(".")
	for _, input := range []string{"sales.csv", "link", "secret", "kit/recipe.json"} {
		d.run("report", "sales.csv", "--recipe", "kit/recipe.json", "--passphrase-file", "secret", "--html", input).want(1,
			"would overwrite "+input)
	}
	cmd, stdin := d.command(nil, "report", "--html", "sales.csv"), must.Get(os.Open(d.path("sales.csv")))
	cmd.Stdin = stdin
	d.finish(cmd).want(1, "would overwrite")
	must.Do(stdin.Close())
	d.wantUntouched(before)
}
