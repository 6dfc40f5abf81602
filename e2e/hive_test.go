//go:build !js

package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"hiveprep/core/recipe"
	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

// wholeKit loads a kit in each format, and checks its tables and its analyses.
func wholeKit(t *testing.T, forText, forORC string, args ...string) {
	kits := map[string]madeKit{
		forText: makeKit(t, "text", newDatabase(), args...), forORC: makeKit(t, "orc", newDatabase(), args...),
	}
	in(t, usually(forText, forORC), func(t *testing.T, e *referee.Engine) {
		for _, k := range orAll([]madeKit{kits[e.Name]}, []madeKit{kits[forText], kits[forORC]}) {
			k.load(t, e)
			k.checkTables(t, e)
			if wholeMatrix || e.Name == forORC { // they take most of the time, and do not depend on the format
				k.checkAnalyses(t, e)
			}
		}
	})
}

func TestBuiltinKits(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	for i, job := range recipe.Jobs {
		t.Run(job, func(t *testing.T) {
			defer must.Contain(t)
			wholeKit(t, engines[(i+2)%4], engines[(i+3)%4], generate(t, job, 3000, 1))
		})
	}
}

// Many of its arrays are empty, which Hive 3 and 4 can misread in text.
// Their charts take fields apart, and move times to one offset.
func TestKitOfOtherLogs(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	dir := t.TempDir()
	write(dir+"/iis.log",
		"#Fields: date time c-ip cs-uri-stem sc-status\n2024-05-13 09:39:43 ::1 /x 500\n2024-05-14 00:01:00 ::1 /y "+
			"200\n2024-05-14 - ::2 /y 200\n")
	var balancer, access string
	for _, request := range [][2]string{{"192.0.2.9:2817", "GET http://a.example:80/x?y=1 HTTP/1.1"},
		{"[::1]:80", "GET /x HTTP/2.0"}, {"-", "- - - "}} {
		balancer += fmt.Sprintf("2024-05-13T23:39:43.945958Z lb %s 10.0.0.1:80 0.1 0.2 0.1 503 200 0 29 %q \"curl\" - -\n",
			request[0], request[1])
	}
	for _, time := range []string{"01:59:00 +0100", "03:00:00 +0200", "03:01:00 +0200", "23:45:00 -0330",
		"00:10:00 +0545"} {
		access += "192.0.2.1 - - [30/Mar/2024:" + time + `] "GET / HTTP/1.1" 200 5` + "\n"
	}
	write(dir+"/balancer.log", balancer)
	write(dir+"/access.log", access)
	k := makeKit(t, "orc", newDatabase(), dir)
	if len(k.report.Analyses) != 19 {
		t.Errorf("%d analyses", len(k.report.Analyses))
	}
	in(t, usually(engines[1]), func(t *testing.T, e *referee.Engine) {
		k.load(t, e)
		k.checkAnalyses(t, e)
	})
}

func TestRealCrawlKit(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	wholeKit(t, spark, hive3, shared(t, "data/video/080327"), shared(t, "data/user"))
}

func TestORCIsAsSmallAsHives(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	crawl, database := shared(t, "data/video/080615"), newDatabase()
	text, orc := makeKit(t, "text", database, crawl), makeKit(t, "orc", database, crawl)
	items := 0
	for _, row := range text.rows["video"] {
		items += len(row[3].([]any))
	}
	in(t, orAll([]string{hive3}, hives), func(t *testing.T, e *referee.Engine) {
		text.load(t, e)
		ours := len(read(orc.dir + "/data/video/part-00000.orc"))
		hives := must.Get(
			strconv.Atoi(
				regexp.MustCompile(`\d+`).FindString(fmt.Sprint(query(t, e, "SHOW TBLPROPERTIES video_orc('totalSize')")))))
		t.Logf("%d bytes; Hive writes %d", ours, hives)
		if ours*100 > hives*115 {
			t.Fail()
		}
		wantRows(t, "video_category", query(t, e, "SELECT count(cate) FROM video_category"),
			rowsOf(fmt.Sprintf(`{"n":%d}`, items)), false)
	})
}

func TestMaskEqualsHivesMD5(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	retail := generate(t, "retail", 100, 1)
	card := strings.Split(strings.Split(read(retail+"/customer_details.csv"), "\n")[1], ",")
	row := rowsOf(hiveprep(t, "rows", retail, "--table", "customer_details", "--switch", "card=md5"))[0]
	in(t, engines, func(t *testing.T, e *referee.Engine) {
		wantRows(t, "md5", query(t, e, "SELECT md5('%s')", card[len(card)-1]), [][]any{row[len(row)-1:]}, false)
	})
}

func TestOtherColumnsFailBeforeWriting(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	database := newDatabase()
	kit := func(format, content string, flags ...string) madeKit {
		return makeKit(t, format, database,
			append(flags, "--existing=replace", write(filepath.Join(t.TempDir(), "t.csv"), content))...)
	}
	first := kit("text", "a,b,c\n1.5,x,y\n2.5,z,w\n")
	others := map[string]madeKit{
		"scale": kit("text", "a,b,c\n1.25,p,q\n"), "type": kit("orc", "a,b,c\n1.5,7,q\n"),
		"name":  kit("orc", "a,b,d\n1.5,p,q\n"),
		"order": kit("text", "a,c,b\n1.5,p,q\n"), "fewer": kit("orc", "a,b\n1.5,p\n"),
		"more": kit("orc", "a,b,c,d\n1.5,p,q,r\n"),
		"key":  kit("text", "a,b,c\n1.5,p,q\n", "--partition", "c"),
	}
	in(t, usually(hive3, spark), func(t *testing.T, e *referee.Engine) {
		first.load(t, e)
		for difference, other := range others {
			if _, err := e.Script(other.dir + "/load.hql"); err == nil || !strings.Contains(err.Error(), "same_columns") {
				t.Errorf("another %s: %v", difference, err)
			}
		}
		first.checkTables(t, e)
	})
}

func TestHardCasesInHive(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	cases := hardCases(t, "cases")
	args := []string{"--split"}
	for _, c := range cases {
		args = append(args, shared(t, "data/cases/"+c.File))
	}
	text, orc := makeKit(t, "text", newDatabase(), args...), makeKit(t, "orc", newDatabase(), args...)
	in(t, usually(hive4, spark), func(t *testing.T, e *referee.Engine) {
		for _, k := range orAll([]madeKit{map[string]madeKit{hive4: orc, spark: text}[e.Name]}, []madeKit{text, orc}) {
			k.load(t, e)
			for _, c := range cases {
				name, _, _ := strings.Cut(c.File, ".")
				wantSameRows(t, c.File, query(t, e, "SELECT * FROM %s_orc", recipe.HiveName(name)), c.Rows)
			}
		}
	})
}

func TestWideTable(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	var header, row []string
	for i := range orAll(100, 1200) {
		header, row = append(header, fmt.Sprint("c", i)), append(row, []string{"1", "x", "2.5", "2024-01-31"}[i%4])
	}
	k := makeKit(t, "orc", newDatabase(),
		write(filepath.Join(t.TempDir(), "t.csv"), strings.Join(header, ",")+"\n"+strings.Join(row, ",")))
	in(t, usually(hive3), func(t *testing.T, e *referee.Engine) {
		k.load(t, e)
		k.checkTables(t, e)
	})
}
