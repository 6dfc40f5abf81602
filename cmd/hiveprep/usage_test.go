//go:build unix

package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"hiveprep/internal/fixture"
)

const sales = "region,amount\nnorth,5\nsouth,7\n"

func TestHelpHasExamples(t *testing.T) {
	d := newDesk(t)
	wantContains(t, d.run().want(0), "Examples:", "hiveprep report crawl/", "serve")
	for _, command := range []string{"clean", "report", "rows", "map"} {
		_, examples, _ := strings.Cut(d.run(command, "--help").want(0), "Example")
		wantContains(t, examples, "hiveprep "+command+" ")
	}
	wantEqual(t, "hiveprep dev\n", d.run("--version").want(0))
}

func TestMistakesAreNamedAndWriteNothing(t *testing.T) {
	d := newDesk(t)
	d.generate("video", 200)
	d.generate("log", 200)
	d.write("empty.csv", "")
	d.write("broken.json", "{")
	before := d.snapshot(".")
	for _, c := range []struct {
		args   string
		status int
		said   string
	}{
		{"polish", 2, "polish"},
		{"clean video", 2, "--output"},
		{"clean video -o kit --format csv", 2, "--format"},
		{"report video --ties coin", 2, "dense_rank"},
		{"report video --top=-1", 1, "N cannot be"},
		{"report video --category Opera", 1, "Comedy"},
		{"clean video -o kit --max-rejected NaN", 1, "--max-rejected"},
		{"clean video -o kit --max-rejected 101", 1, "--max-rejected"},
		{"clean video -o kit --partition colour", 1, "no column colour"},
		{"clean video -o kit --type colour=int", 1, "no column colour"},
		{"clean video -o kit --type views=huge", 1, "huge"},
		{"clean log -o kit --type valid=string", 1, "valid is made by a step"},
		{"clean log -o kit --misfits valid=null", 1, "valid is made by a step"},
		{"clean video -o kit --mask uploader", 1, "HIVEPREP_PASSPHRASE"},
		{"clean video -o kit --recipe broken.json", 1, "recipe cannot be read"},
		{"clean video -o kit --encoding runes", 1, "no encoding called runes"},
		{"clean video absent.txt -o kit", 1, "absent.txt could not be read"},
		{"clean empty.csv -o kit", 1, "empty.csv is empty"},
		{"clean video -o video", 1, "--force"},
		{"clean video -o empty.csv --force", 1, "not a directory"},
		{"report video --html absent/report.html", 1, "absent/report.html"},
		{"rows video", 1, "--table"},
		{"map --recipe retail --table staff", 1, "store_review"},
		{"serve", 1, "no page inside"},
		{"rows empty.csv --lang zh", 1, "空文件"},
	} {
		t.Run(c.args, func(t *testing.T) {
			d := desk{t, d.dir, d.temp}
			wantEqual(t, "", d.run(strings.Fields(c.args)...).want(c.status, c.said))
			d.wantUntouched(before)
		})
	}
}

func TestManyRejectedRowsStillGiveAKit(t *testing.T) {
	d := newDesk(t)
	d.write("sales.csv", "region,amount\n"+strings.Repeat("north,5\n", 8)+"south,many\neast,few\n")
	typed := []string{"clean", "sales.csv", "--type", "amount=int", "--misfits", "amount=reject"}
	d.run(append(typed, "-o", "strict", "--not-kept", "rest")...).want(3, "20% of the rows of sales")
	wantContains(t, d.read("rest/sales-not-kept.csv"), "south,many", "east,few")
	d.run(append(typed, "-o", "lax", "--max-rejected", "20%")...).want(0)
	wantEqual(t, d.snapshot("lax"), d.snapshot("strict"))
}

func TestStdinEqualsAFile(t *testing.T) {
	d := newDesk(t)
	d.generate("access-log", 3000)
	log, want := d.read("access-log/access.log"), d.run("rows", "access-log").want(0)
	wantEqual(t, 3000, strings.Count(want, "\n"))
	wantEqual(t, want, d.pipe(log, "rows").want(0))
	wantEqual(t, want, d.pipe(log, "rows", "/dev/stdin").want(0))
	wantEqual(t, want, d.pipe(fixture.Gzip(log), "rows", "-").want(0))
	d.pipe("", "rows").want(1, "stdin is empty")
}

func TestReportDrawsRankedBars(t *testing.T) {
	d := newDesk(t)
	d.generate("video", 500)
	_, section, _ := strings.Cut(d.run("report", "video", "-n", "3").want(0), "[top-categories]\n")
	section, _, _ = strings.Cut(section, "\n\n")
	lines := regexp.MustCompile(`(?m)^ +(\d+)  (\S+) +(\d+)  (█*)`).FindAllStringSubmatch(section, -1)
	rows := d.report("video").Analyses["top-categories"]
	wantEqual(t, 3, len(lines))
	for i, line := range lines {
		wantEqual(t, fmt.Sprintf("%d %s %v", i+1, rows[i]["category"], rows[i]["videos"]), strings.Join(line[1:4], " "))
		exact := 28 * rows[i]["videos"].(float64) / rows[0]["videos"].(float64)
		if drawn := float64(strings.Count(line[4], "█")); drawn <= exact-1 || drawn >= exact+1 {
			t.Errorf("bar %d has %v blocks, want %.1f", i+1, drawn, exact)
		}
	}
}

func TestHTMLReportHasEveryAnalysis(t *testing.T) {
	d := newDesk(t)
	d.generate("video", 500)
	r := d.report("video", "--html", "report.html")
	wantContains(t, d.read("report.html"), "<!doctype html>", "default-src 'none'", "<svg",
		`data-analysis="top-categories"`,
		`data-analysis="top-videos"`, r.Analyses["top-videos"][0]["videoid"].(string), "</html>")
}

func TestRankingFlags(t *testing.T) {
	d := newDesk(t)
	var crawl strings.Builder
	for i, views := range []int{90, 80, 80, 70, 70, 60} {
		fmt.Fprintf(&crawl, "video%06d\tann\t500\t%s\t60\t%d\t4.5\t3\t2\tvideo000000\n", i,
			[]string{"Music", "Comedy"}[i%2], views)
	}
	d.write("video.txt", crawl.String())
	for _, c := range []struct{ flags, analysis, viewsAndRanks string }{
		{"-n 2", "top-videos", "90#1 80#2"},
		{"-n 2 --ties rank", "top-videos", "90#1 80#2 80#2"},
		{"-n 3 --ties rank", "top-videos", "90#1 80#2 80#2"},
		{"-n 3 --ties dense_rank", "top-videos", "90#1 80#2 80#2 70#3 70#3"},
		{"--category Comedy", "category-top-views", "80#1 70#2 60#3"},
		{"--category Music -n 2", "category-top-views", "90#1 80#2"},
	} {
		var got []string
		for _, row := range d.report(strings.Fields("video.txt --recipe video " + c.flags)...).Analyses[c.analysis] {
			got = append(got, fmt.Sprint(row["views"], "#", row["rank"]))
		}
		wantEqual(t, c.flags+": "+c.viewsAndRanks, c.flags+": "+strings.Join(got, " "))
	}
}

func TestMapEqualsTheKitAndCountsForHadoop(t *testing.T) {
	d := newDesk(t)
	d.generate("video", 3000)
	d.run("clean", "video", "-o", "kit").want(0)
	counts := d.report("video").Tables["video"]
	for _, recipe := range []string{"video", "kit/recipe.json"} {
		mapped := d.pipe(d.read("video/video.txt"), "map", "--recipe", recipe)
		wantEqual(t, d.read("kit/data/video/part-00000.txt"), mapped.want(0))
		want := fmt.Sprintf("@read,3000\n@kept,%d\n@filtered,0\n@rejected,%d\n@skipped,0\n@rejected short,%[2]d\n",
			counts.Kept, counts.Rejected)
		wantEqual(t, strings.ReplaceAll(want, "@", "reporter:counter:hiveprep,"), mapped.stderr)
	}
}

func TestSavedRecipeStopsAtAChangedHeader(t *testing.T) {
	d := newDesk(t)
	d.write("january.csv", sales)
	d.run("clean", "january.csv", "-o", "kit").want(0)
	d.write("february.csv", "amount,region\n9,west\n")
	wantEqual(t, `{"region":"west","amount":9}`+"\n",
		d.run("rows", "february.csv", "--recipe", "kit/recipe.json").want(0))
	for march, difference := range map[string]string{
		"region,total\nwest,9\n":        "Missing: amount. New: total.",
		"region,amount,tax\nwest,9,1\n": "New: tax.",
	} {
		d.write("march.csv", march)
		before := d.snapshot(".")
		d.run("clean", "february.csv", "march.csv", "--recipe", "kit/recipe.json", "-o", "kit", "--force").want(1,
			"march.csv", difference)
		d.wantUntouched(before)
	}
}

func TestTypeFlagFindsTheSpelling(t *testing.T) {
	d := newDesk(t)
	d.write("days.csv", "shop,date\nnorth,44941\nsouth,44949\n")
	wantContains(t, d.run("rows", "days.csv", "--type", "date=date").want(0), `"date":"2023-01-15"`)
}

func TestMasksOfWholeNumbersAgreeAsBigint(t *testing.T) {
	d := newDesk(t)
	d.write("secret", "open sesame")
	masked := func(cards string, flags ...string) string {
		return d.pipe(cards, append([]string{"rows", "--mask", "card", "--passphrase-file", "secret"}, flags...)...).want(0)
	}
	want := masked("n,card\n1,4111111111111111\n2,5555555555554444\n")
	wantEqual(t, 2, len(regexp.MustCompile(`"card":"[0-9a-f]{64}"`).FindAllString(want, -1)))
	wantEqual(t, want, masked("n,card\n1,4111111111111111\n2,5555555555554444.0\n", "--type", "card=bigint"))
}
