//go:build unix

package main

import (
	"fmt"
	"strings"
	"testing"

	"hiveprep/internal/fixture"
)

func TestMaskOutlivesATypeThatFitsNoRow(t *testing.T) {
	d := newDesk(t)
	d.write("t.csv", "13800000001,7\n13800000002,8\n")
	d.write("key", "a passphrase")
	d.run("clean", "t.csv", "-o", "kit", "--mask", "col_1", "--type", "col_2=timestamp", "--passphrase-file",
		"key").want(3, "2 rejected")
	for name, content := range d.snapshot("kit") {
		wantEqual(t, name+" false", name+" "+fmt.Sprint(strings.Contains(content, "1380000000")))
	}
	wantContains(t, d.read("kit/recipe.json"), `"hmac"`)
}

func TestMistypedPassphrase(t *testing.T) {
	d := newDesk(t)
	d.write("t.csv", "who,n\nAnn,1\n")
	d.write("right", "correct horse")
	d.write("wrong", "corect horse")
	d.run("clean", "t.csv", "-o", "kit", "--mask", "who", "--passphrase-file", "right").want(0)
	rows := func(more ...string) outcome {
		return d.run(append([]string{"rows", "t.csv", "--recipe", "kit/recipe.json", "--passphrase-file"}, more...)...)
	}
	first := rows("right").want(0)
	wantEqual(t, "", rows("wrong").want(1, "not the passphrase", "--new-passphrase"))
	wantEqual(t, false, first == rows("wrong", "--new-passphrase").want(0))
	wantEqual(t, "",
		d.pipe("Ann,1\n", "map", "--recipe", "kit/recipe.json", "--passphrase-file", "wrong").want(1, "not the passphrase"))
}

func TestSpellingFlagWinsOverTheRecipe(t *testing.T) {
	d := newDesk(t)
	d.write("jan.csv", "day,n\n31/01/2024,1\n")
	d.write("feb.csv", "day,n\n01/02/2024,1\n02/13/2024,2\n")
	d.run("clean", "jan.csv", "-o", "kit").want(0)
	rows := func(spelling string) outcome {
		return d.run("rows", "feb.csv", "--recipe", "kit/recipe.json", "--spelling", spelling)
	}
	wantEqual(t, `{"day":"2024-02-01","n":1}`+"\n", rows("day-first").want(0, "1 rejected"))
	wantContains(t, rows("month-first").want(0, "0 rejected"), "2024-01-02", "2024-02-13")
}

func TestBrokenStepStopsTheRun(t *testing.T) {
	d := newDesk(t)
	d.write("t.csv", "id,v\n1,a\n1,b\n")
	d.write("r.json", `{"hiveprep": 1, "tables": [{"name": "t", "layout": {"delimiter": ",", "header": true},
		"columns": [{"name": "id", "type": "bigint"}, {"name": "v", "type": "string"}],
			"tableSteps": [{"op": "dedupe", "column": "id"}]}]}`)
	before := d.snapshot(".")
	d.run("clean", "t.csv", "--recipe", "r.json", "-o", "kit").want(1, "The step “dedupe” of t cannot run",
		"the key “column”")
	d.wantUntouched(before)
}

func TestUnreadDataFiles(t *testing.T) {
	d := newDesk(t)
	d.write("in/a.csv", "k,v\nx,1\n")
	d.write("in/notes.pdf", "%PDF-1.7\x00\x01")
	d.run("clean", "in", "-o", "whole").want(0, "notes.pdf")
	d.write("in/b.xlsx", "PK\x03\x04 broken")
	d.write("in/c.csv.gz", fixture.Gzip("k,v\ny,2\n")[:12])
	d.run("clean", "in", "-o", "kit").want(3, "2 data files")
	manifest := strings.Join(strings.Fields(d.read("kit/manifest.json")), "")
	wantEqual(t, 2, strings.Count(manifest, `"unread":true`))
	wantContains(t, manifest, "in/b.xlsx", "in/c.csv.gz", `"in/notes.pdf","reason":"other-format","unread":false`)
}

func TestEarlierKitAmongTheInput(t *testing.T) {
	d := newDesk(t)
	d.write("in/a.csv", "k,v\nx,1\ny,2,3\nz,4\n")
	d.run("clean", "in", "-o", "first", "--max-rejected", "50").want(0)
	d.run("clean", "in", "-o", "in/kit", "--format", "orc", "--not-kept", "in/lost", "--max-rejected", "50").want(0)
	d.run("clean", "in", "-o", "in/again", "--max-rejected", "50").want(0, "in/kit holds an earlier kit")
	wantEqual(t, d.snapshot("first"), d.snapshot("in/again"))
	wantEqual(t, "{\"k\":\"x\",\"v\":1}\n{\"k\":\"z\",\"v\":4}\n", d.run("rows", "in").want(0))
}

func TestReplayKnowsAFileWhoseMisfitsAreExpected(t *testing.T) {
	d := newDesk(t)
	d.write("t.csv", "1,unknown,a\n2,unknown,b\n3,7,c\n")
	first := d.run("rows", "t.csv", "--type", "col_2=int", "--misfits", "col_2=null").want(0)
	d.run("clean", "t.csv", "-o", "kit", "--type", "col_2=int", "--misfits", "col_2=null").want(0)
	wantEqual(t, first, d.run("rows", "t.csv", "--recipe", "kit/recipe.json").want(0))
}

func TestJoinedFilesAreNamed(t *testing.T) {
	d := newDesk(t)
	for i := range 8 {
		d.write(fmt.Sprint("in/", i, ".csv"), fmt.Sprint("a,n\nx,", i))
	}
	d.run("rows", "in").want(0, "Joined from 8 files: in/0.csv, in/1.csv, in/2.csv, in/3.csv, …, in/7.csv")
}
