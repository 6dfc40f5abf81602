//go:build !js

package e2e

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hiveprep/core/recipe"
	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

// onCluster runs a kit's cluster script over raw files, each table's in a folder of its own.
func onCluster(t *testing.T, names []string, raw map[string][]string, passphrase string, args ...string) {
	k, root := makeKit(t, "orc", newDatabase(), args...), t.TempDir()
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
	commands := readmeCommands(k, "Raw files on a cluster")
	in(t, names, func(t *testing.T, e *referee.Engine) {
		shell(t, e, k.dir, strings.Replace(commandFor(e, commands), "/data/raw", put(t, e, root), 1))
		k.checkTables(t, e)
	})
}

// commandFor picks the engine's own from a line for Hive and one for Spark.
func commandFor(e *referee.Engine, commands string) string {
	forHive, forSpark, _ := strings.Cut(commands, "\n")
	if e.Name == spark {
		return forSpark
	}
	return forHive
}

func TestCluster(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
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
	notes := write(filepath.Join(t.TempDir(), "notes.csv"),
		"key,n,text\r\na,1,tab\there\r\nb,2,\"back\\slash, \x01\"\r\na,5,x\r\n\\N,1,y\r\n\\N,1,z\r\na,5,later\r\n")
	raw["notes"], args = []string{notes}, append(args, notes)
	args = append(args, "--passphrase-file", write(filepath.Join(t.TempDir(), "passphrase"), "open sesame"))
	edited := editRecipe(t, args, func(r *recipe.Recipe) {
		r.Table("notes").TableSteps = []recipe.Step{{Op: &recipe.Dedupe{
			Columns: []string{"key"}, Method: "highest", Column: "n",
		}}}
		r.Table("video").TableSteps = []recipe.Step{{Op: &recipe.Dedupe{
			Columns: []string{"uploader", "category"}, Method: "last",
		}}}
	})
	onCluster(t, usually(hive4, spark), raw, "open sesame", append(args, "--recipe", edited)...)
}

func TestRealFilesOnCluster(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	needEngines(t)
	glob := func(pattern string) []string { return must.Get(filepath.Glob(shared(t, "data/"+pattern))) }
	raw := map[string][]string{"video": glob("video/080327/[0-9].txt"), "user": glob("user/*"),
		"log": glob("weblog/nine-field/*"), "access_log": glob("weblog/access.log")}
	for _, file := range glob("retail/*") {
		raw[strings.TrimSuffix(filepath.Base(file), ".csv")] = []string{file}
	}
	onCluster(t, usually(hive3), raw, "", slices.Concat(slices.Collect(maps.Values(raw))...)...)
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
