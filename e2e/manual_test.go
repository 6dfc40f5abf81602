//go:build !js

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hiveprep/core/kit"
	"hiveprep/core/recipe"
	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

// A snippet is a fenced block of the manual.
type snippet struct{ heading, language, text string }

var headingOrFence = regexp.MustCompile("(?ms)^#+ ([^\n]*)$|^```(\\w*)\n(.*?)^```$")

func snippets(page string) (list []snippet) {
	heading := ""
	for _, found := range headingOrFence.FindAllStringSubmatch(read(filepath.Join("../docs", page)), -1) {
		if found[1] != "" {
			heading = found[1]
		} else {
			list = append(list, snippet{heading, found[2], found[3]})
		}
	}
	return list
}

// A desk is the folder in which a page's examples run, with the files that they name.
type desk struct {
	dir string
	env []string
}

func newDesk(t *testing.T, env ...string) desk {
	d := desk{dir: t.TempDir()}
	path := []string{d.path("bin"), filepath.Dir(binary()), os.Getenv("PATH")}
	d.env = append(env, "PATH="+strings.Join(path, string(os.PathListSeparator)))
	for name, sample := range map[string]string{
		"crawl": generate(t, "video", 1000, 1), "part": generate(t, "video", 100, 2),
		"retail":         generate(t, "retail", 1000, 1),
		"access.log":     generate(t, "access-log", 1000, 1) + "/access.log",
		"orders.csv":     generate(t, "orders", 1000, 1) + "/orders.csv",
		"next-month.csv": generate(t, "orders", 300, 2) + "/orders.csv",
	} {
		must.Do(os.Rename(sample, d.path(name)))
	}
	return d
}

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }
func (d desk) read(name string) string { return read(d.path(name)) }

// follow runs a page's shell blocks in order. A text block is how the output of the one before it
// begins. The checks go by heading, and every section with an example needs a check or an output.
func (d desk) follow(t *testing.T, page string, checks map[string]func(stdout string), runElsewhere ...string) {
	t.Helper()
	outputs, shown := map[string]string{}, map[string]bool{}
	for _, s := range snippets(page) {
		if slices.Contains(runElsewhere, s.heading) {
			continue
		}
		switch s.language {
		case "sh":
			cmd := exec.Command("bash", "-euo", "pipefail", "-c", s.text)
			cmd.Dir, cmd.Env = d.dir, append(os.Environ(), d.env...)
			result := execute(cmd)
			if result.status != 0 {
				t.Fatalf("%sstatus %d\n%s", s.text, result.status, result.stderr)
			}
			outputs[s.heading] += result.stdout
		case "text":
			shown[s.heading] = true
			if !strings.HasPrefix(outputs[s.heading], s.text) {
				t.Errorf("%q shows:\n%sbut gives:\n%.2000s", s.heading, s.text, outputs[s.heading])
			}
		default:
			t.Errorf("%q has a block that is neither sh nor text", s.heading)
		}
	}
	for heading := range outputs {
		if checks[heading] == nil && !shown[heading] {
			t.Errorf("nothing checks the example under %q", heading)
		}
	}
	for heading, verify := range checks {
		stdout, ran := outputs[heading]
		if !ran {
			t.Fatalf("there is no example under %q", heading)
		}
		verify(stdout)
	}
}

func TestManualCommandLine(t *testing.T) {
	defer must.Contain(t)
	d := newDesk(t)
	d.follow(t, "command-line.md", map[string]func(string){
		"Look at the data": func(stdout string) { wantContains(t, stdout, "Which 3 videos in Comedy are most viewed?") },
		"Save a report": func(string) {
			wantContains(t, d.read("report.html"), "<svg", "Which 10 URLs are most requested?")
			piped := decode[report](d.read("report.json"))
			wantRows(t, "top-urls", piped.rows("top-urls"), reportOn(t, d.path("access.log")).rows("top-urls"), false)
			if read := piped.Tables["access_log"].Read; read != 1000 {
				t.Errorf("%d lines were read", read)
			}
		},
		"Make a kit": func(string) {
			wantContains(t, d.read("kit/load.hql"), "USE `shop`", "data/transaction_details/year=2018/month=1/part-00000.orc")
			wantContains(t, d.read("kit/recipe.json"), `"choice": "id-only"`)
			wantContains(t, d.read("dropped/store_review-not-kept.csv"),
				"filtered,transaction_id not found in transaction_details")
		},
		"Change the cleaning": func(string) {
			wantContains(t, d.read("orders-kit/load.hql"), "`order_id` string", "PARTITIONED BY (`region` string")
			d.wantHashes(t, "orders-kit/data/orders/region=North/part-00000.txt")
		},
		"Repeat it": func(string) {
			wantContains(t, d.read("next-kit/load.hql"), "`order_id` string", "300 AS expected")
			d.wantHashes(t, "next-kit/data/orders/region=North/part-00000.txt")
		},
	})
}

// wantHashes checks that every line of a text file has a keyed hash for a field.
func (d desk) wantHashes(t *testing.T, name string) {
	t.Helper()
	text := d.read(name)
	hashes, lines := len(regexp.MustCompile("\x01[0-9a-f]{64}\x01").FindAllString(text, -1)), strings.Count(text, "\n")
	if hashes != lines || lines == 0 {
		t.Errorf("%s has %d hashes in %d lines", name, hashes, lines)
	}
}

func TestManualClusters(t *testing.T) {
	defer must.Contain(t)
	blocks := map[string][]string{}
	for _, s := range snippets("clusters.md") {
		blocks[s.heading] = append(blocks[s.heading], s.text)
	}
	d := newDesk(t)
	whole := makeKit(t, "text", recipe.DefaultDatabase, d.path("crawl"))
	d.follow(t, "clusters.md", map[string]func(string){
		"Prepare the kit": func(string) {
			wantContains(t, execute(exec.Command(d.path("kit/hiveprep"), "--version")).stdout, "hiveprep dev")
		},
		"The mapper": func(string) {
			if d.read("video.txt") != read(whole.dir+"/data/video/part-00000.txt") {
				t.Error("the mapper's text is not the kit's")
			}
		},
	}, "Lay out the raw files", "Run it")
	in(t, orAll([]string{hive2}, hives), func(t *testing.T, e *referee.Engine) {
		query(t, e, "DROP DATABASE IF EXISTS %s CASCADE", whole.database)
		shell(t, e, d.dir, blocks["Lay out the raw files"][0]+blocks["Run it"][0])
		whole.checkTables(t, e)
	})
	// Those are the README's commands, which other tests run in Spark too.
	wantContains(t, strings.Join(blocks["Run it"], ""),
		strings.Split(readmeCommands(whole, "Raw files on a cluster"), "\n")...)
}

func TestManualHiveHasTheKitsCommands(t *testing.T) {
	defer must.Contain(t)
	var shown, wanted []string
	for _, s := range snippets("hive.md") {
		shown = append(shown, strings.TrimSpace(s.text))
	}
	for _, setup := range kit.Setups {
		wanted = append(wanted, setup.Commands)
	}
	if !slices.Equal(shown, wanted) {
		t.Errorf("the manual has %q, and the kit %q", shown, wanted)
	}
}

func TestManualEndpoint(t *testing.T) {
	defer must.Contain(t)
	if _, err := exec.LookPath("curl"); err != nil {
		lacking(t, "curl")
	}
	url, _ := startEdge(t, "sesame")
	d := newDesk(t, "URL="+url, "TOKEN=sesame", "no_proxy=127.0.0.1")
	masked := commandLineKit(t, d.path("orders.csv"), "--mask", "card", "--passphrase-file",
		write(d.path("passphrase.txt"), "open up\n"))
	write(d.path("recipe.json"), masked["recipe.json"])
	wantFile := func(name, want string) {
		if got := d.read(name); got != want || got == "" {
			t.Errorf("%s is not what the command line gives: %.300s", name, got)
		}
	}
	d.follow(t, "endpoint.md", map[string]func(string){
		"Clean one file": func(string) {
			wantFile("access_log.txt",
				commandLineKit(t, d.path("access.log"), "--partition", "none")["data/access_log/part-00000.txt"])
			wantContains(t, strings.ToLower(d.read("headers.txt")), `hiveprep-counts: {"access_log":{"read":1000,`)
		},
		"Get a kit": func(string) {
			wantSameFiles(t, unzip(d.read("kit.zip")), commandLineKit(t, d.path("crawl/video.txt"), d.path("crawl/user.txt")))
		},
		"Use a recipe": func(string) { wantFile("orders.txt", masked["data/orders/part-00000.txt"]) },
		"Get a report": func(string) {
			if kept := decode[report](d.read("report.json")).Tables["orders"].Kept; kept != 1000 {
				t.Errorf("%d orders were kept", kept)
			}
		},
	})
}

func TestManualRecipes(t *testing.T) {
	defer must.Contain(t)
	dir := t.TempDir()
	var data string
	var reports []report
	for _, s := range snippets("recipes.md") {
		switch s.language {
		case "csv":
			data = write(filepath.Join(dir, "sales.csv"), s.text)
		case "json":
			if _, err := recipe.Load([]byte(s.text)); err != nil {
				t.Fatalf("%v\n%s", err, s.text)
			}
			reports = append(reports, reportOn(t, data, "--recipe", write(filepath.Join(dir, "recipe.json"), s.text)))
		}
	}
	if len(reports) == 0 {
		t.Fatal("no recipe is shown")
	}
	example := reports[0]
	wantRows(t, "top-shops", example.rows("top-shops"),
		rowsOf(`{"shop":"North","revenue":1250,"rank":1}`+"\n"+`{"shop":"South","revenue":80.5,"rank":2}`), false)
	if filtered := example.Tables["sales"].Filtered; filtered != 2 {
		t.Errorf("%d rows were filtered, not the refund and the repeat", filtered)
	}
}
