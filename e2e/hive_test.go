//go:build !js

package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"hiveprep/core/recipe"
	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

// wholeKit loads a kit twice in each format, and checks its tables and its analyses.
func wholeKit(t *testing.T, args ...string) {
	text, orc := makeKit(t, "text", newDatabase(), args...), makeKit(t, "orc", newDatabase(), args...)
	inBoth(t, func(t *testing.T, e *referee.Engine) {
		for _, k := range []madeKit{text, orc} {
			k.load(t, e, "load.hql")
			k.load(t, e, "load.hql")
			k.checkTables(t, e)
			k.checkAnalyses(t, e)
		}
	})
}

func TestBuiltinKits(t *testing.T) {
	defer must.Contain(t)
	for _, job := range recipe.Jobs {
		t.Run(job, func(t *testing.T) {
			defer must.Contain(t)
			wholeKit(t, generate(t, job, 3000, 1))
		})
	}
}

func TestRealCrawlKit(t *testing.T) {
	defer must.Contain(t)
	wholeKit(t, shared(t, "data/video/080327"), shared(t, "data/user"))
}

func TestORCIsAsSmallAsHives(t *testing.T) {
	defer must.Contain(t)
	needEngines(t)
	crawl, database := shared(t, "data/video/080615"), newDatabase()
	text, orc := makeKit(t, "text", database, crawl), makeKit(t, "orc", database, crawl)
	lanes["hive"].Lock()
	defer lanes["hive"].Unlock()
	e := lanes["hive"].start()
	text.load(t, e, "load.hql")
	ours, hives := len(read(orc.dir+"/data/video/part-00000.orc")), len(read(filepath.Join(e.Warehouse, database+".db/video_orc/000000_0")))
	if t.Logf("%d bytes; Hive writes %d", ours, hives); ours*100 > hives*115 {
		t.Fail()
	}
	items := 0
	for _, row := range text.rows["video"] {
		items += len(row[3].([]any))
	}
	wantRows(t, "video_category", query(t, e, "SELECT count(cate) FROM video_category"), rowsOf(fmt.Sprintf(`{"n":%d}`, items)), false)
}

func TestMaskEqualsHivesMD5(t *testing.T) {
	defer must.Contain(t)
	retail := generate(t, "retail", 100, 1)
	card := strings.Split(strings.Split(read(retail+"/customer_details.csv"), "\n")[1], ",")
	row := rowsOf(hiveprep(t, "rows", retail, "--table", "customer_details", "--switch", "card=md5"))[0]
	inBoth(t, func(t *testing.T, e *referee.Engine) {
		wantRows(t, "md5", query(t, e, "SELECT md5('%s')", card[len(card)-1]), [][]any{row[len(row)-1:]}, false)
	})
}

func TestLaterKitAdds(t *testing.T) {
	defer must.Contain(t)
	for _, format := range []string{"text", "orc"} {
		database := newDatabase()
		first, second := makeKit(t, format, database, generate(t, "retail", 400, 1)), makeKit(t, format, database, generate(t, "retail", 300, 2))
		inBoth(t, func(t *testing.T, e *referee.Engine) {
			first.load(t, e, "load.hql")
			second.load(t, e, "load.hql")
			const sales = "transaction_details"
			wantSameRows(t, sales, query(t, e, "SELECT * FROM %s_orc", sales), slices.Concat(first.rows[sales], second.rows[sales]))
			wantSameRows(t, "stores", query(t, e, "SELECT * FROM store_details_orc"), second.rows["store_details"])
		})
	}
}

func TestOtherColumnsFailBeforeWriting(t *testing.T) {
	defer must.Contain(t)
	database := newDatabase()
	kit := func(format, content string) madeKit {
		return makeKit(t, format, database, write(filepath.Join(t.TempDir(), "t.csv"), content))
	}
	first := kit("text", "a,b,c\n1.5,x,y\n2.5,z,w\n")
	others := map[string]madeKit{
		"scale": kit("text", "a,b,c\n1.25,p,q\n"), "type": kit("orc", "a,b,c\n1.5,7,q\n"), "name": kit("orc", "a,b,d\n1.5,p,q\n"),
		"order": kit("text", "a,c,b\n1.5,p,q\n"), "fewer": kit("orc", "a,b\n1.5,p\n"), "more": kit("orc", "a,b,c,d\n1.5,p,q,r\n"),
	}
	inBoth(t, func(t *testing.T, e *referee.Engine) {
		first.load(t, e, "load.hql")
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
	cases := hardCases(t)
	args := []string{"--split"}
	for _, c := range cases {
		args = append(args, shared(t, "data/cases/"+c.File))
	}
	text, orc := makeKit(t, "text", newDatabase(), args...), makeKit(t, "orc", newDatabase(), args...)
	inBoth(t, func(t *testing.T, e *referee.Engine) {
		for _, k := range []madeKit{text, orc} {
			k.load(t, e, "load.hql")
			for _, c := range cases {
				name, _, _ := strings.Cut(c.File, ".")
				wantSameRows(t, c.File, query(t, e, "SELECT * FROM %s_orc", recipe.HiveName(name)), c.Rows)
			}
		}
	})
}

// onCluster runs a kit's cluster script over raw files, each table's in a folder of its own.
func onCluster(t *testing.T, raw map[string][]string, passphrase string, args ...string) {
	t.Setenv("HIVEPREP_PASSPHRASE", passphrase)
	k, root := makeKit(t, "orc", newDatabase(), args...), t.TempDir()
	t.Setenv("HIVEPREP_PASSPHRASE", "")
	for table, files := range raw {
		for _, file := range files {
			write(filepath.Join(root, table, filepath.Base(file)), read(file))
		}
	}
	for name, content := range contents(os.DirFS(k.dir)) {
		if passphrase != "" && strings.Contains(content, passphrase) {
			t.Errorf("%s holds the passphrase", name)
		}
	}
	write(k.dir+"/passphrase.txt", passphrase+"\n")
	if text := read(k.dir + "/cluster.hql"); !strings.Contains(text, "TRANSFORM") {
		t.Fatal(text)
	}
	must.Do(os.WriteFile(k.dir+"/hiveprep", []byte(read(binary())), 0o777))
	var group sync.WaitGroup
	for name, file := range map[string]string{"hive": "cluster.hql", "spark": "cluster-spark.hql"} {
		group.Go(func() {
			t.Run(name, func(t *testing.T) {
				defer must.Contain(t)
				e := startEngine(name, "UTC") // a session keeps the files that were added to it
				defer e.Stop()
				query(t, e, "SET raw=%s", root)
				script(t, e, filepath.Join(k.dir, file))
				k.checkTables(t, e)
			})
		})
	}
	group.Wait()
}

func TestCluster(t *testing.T) {
	defer must.Contain(t)
	needEngines(t)
	raw, args := map[string][]string{}, []string{"--mask", "email"}
	tables := map[string]string{"nginx_log": "log", "access": "access_log"}
	for _, job := range recipe.Jobs {
		dir := generate(t, job, 1500, 1)
		if job == "retail" { // a second file repeats every id, so file order matters
			write(dir+"/transaction_details.2.csv", read(generate(t, job, 500, 2)+"/transaction_details.csv"))
		}
		for _, file := range must.Get(filepath.Glob(dir + "/*")) {
			stem, _, _ := strings.Cut(filepath.Base(file), ".")
			raw[cmp.Or(tables[stem], stem)] = append(raw[cmp.Or(tables[stem], stem)], file)
		}
		args = append(args, dir)
	}
	notes := write(filepath.Join(t.TempDir(), "notes.csv"), "key,n,text\r\na,1,tab\there\r\nb,2,\"back\\slash, \x01\"\r\na,5,x\r\n\\N,1,y\r\n\\N,1,z\r\na,5,later\r\n")
	raw["notes"], args = []string{notes}, append(args, notes)
	t.Setenv("HIVEPREP_PASSPHRASE", "open sesame")
	edited := editRecipe(t, args, func(r *recipe.Recipe) {
		r.Table("notes").TableSteps = []recipe.Step{{Op: recipe.Dedupe, Columns: []string{"key"}, Method: "highest", Column: "n"}}
		r.Table("video").TableSteps = []recipe.Step{{Op: recipe.Dedupe, Columns: []string{"uploader", "category"}, Method: "last"}}
	})
	onCluster(t, raw, "open sesame", append(args, "--recipe", edited)...)
}

func TestRealFilesOnCluster(t *testing.T) {
	defer must.Contain(t)
	needEngines(t)
	glob := func(pattern string) []string { return must.Get(filepath.Glob(shared(t, "data/"+pattern))) }
	raw := map[string][]string{"video": glob("video/080327/[0-9].txt"), "user": glob("user/*"), "log": glob("weblog/nine-field/*"), "access_log": glob("weblog/access.log")}
	for _, file := range glob("retail/*") {
		raw[strings.TrimSuffix(filepath.Base(file), ".csv")] = []string{file}
	}
	onCluster(t, raw, "", slices.Concat(slices.Collect(maps.Values(raw))...)...)
}

// editRecipe returns the path of the recipe that a job saves, changed.
func editRecipe(t *testing.T, args []string, change func(*recipe.Recipe)) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "kit")
	hiveprep(t, append([]string{"clean", "-o", dir, "--max-rejected", "100"}, args...)...)
	r := must.Get(recipe.Load([]byte(read(dir + "/recipe.json"))))
	change(r)
	return write(dir+"/recipe.json", string(r.Save()))
}
