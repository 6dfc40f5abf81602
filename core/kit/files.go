package kit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

const (
	readmeName   = "README.md"
	manifestName = "manifest.json"
	recipeName   = "recipe.json"

	// PartName is the name of a data file, before its format's extension.
	PartName = "part-00000"
)

// documents is a kit's files besides its data, in the order in which they are written.
var documents = []struct {
	name string
	text func(*kit) string
}{
	{"load.hql", func(k *kit) string { return k.load(false) }},
	{"load-hdfs.hql", func(k *kit) string { return k.load(true) }},
	{"analyses.hql", (*kit).analyses},
	{"cluster.hql", func(k *kit) string { return k.cluster(hiveEngine) }},
	{"cluster-spark.hql", func(k *kit) string { return k.cluster(sparkEngine) }},
	{recipeName, func(k *kit) string { return string(k.job.SaveRecipe()) }},
	{manifestName, (*kit).manifest},
	{readmeName, func(*kit) string { return readme() }},
}

// Index is the files by which List knows a kit and its data.
var Index = []string{readmeName, manifestName}

type manifest struct {
	Format  string            `json:"format"`
	Tables  map[string]*Table `json:"tables"`
	LeftOut []leftOut         `json:"leftOut"`
}

// A leftOut is a file that is not in the kit, or not all of it.
type leftOut struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
	Unread bool   `json:"unread"` // it seems to hold data
}

func (k *kit) manifest() string {
	m := manifest{cmp.Or(k.job.Recipe.Format, recipe.Text), map[string]*Table{}, []leftOut{}}
	unread := k.job.Unread()
	for _, n := range unread {
		m.LeftOut = append(m.LeftOut, leftOut{n.Args["file"], n.ID, true})
	}
	for _, n := range k.job.LeftOut {
		if !slices.Contains(unread, n) && n.ID != notice.SystemFile && !strings.HasPrefix(n.ID, "earlier-") {
			m.LeftOut = append(m.LeftOut, leftOut{n.Args["file"], n.ID, false})
		}
	}
	for _, t := range k.tables {
		m.Tables[t.source.Name()] = t
	}
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		panic(err) // it holds only strings, whole numbers and lists
	}
	return string(text) + "\n"
}

func (k *kit) analyses() string {
	s := new(script)
	s.comment("Run load.hql first. Each query gives the rows that hiveprep showed.")
	for _, r := range k.results {
		if r.Problem != nil && r.Problem.ID != notice.MissingTable {
			s.comment(r.Analysis.ID + " is left out. " + k.word(r.Problem))
		}
	}
	s.add("USE %s", k.database())
	s.add(nonstrict)
	for _, r := range k.results {
		if r.Problem == nil {
			s.add("\n-- analysis: %s\n%s", r.Analysis.ID, r.SQL())
		}
	}
	return s.text()
}

// List names the files of a kit that is in a folder, its data last. It goes by
// the manifest, because Hadoop gives the user's own files the same names as a kit's.
func List(folder fs.FS) (names []string) {
	if found, err := fs.ReadFile(folder, readmeName); err != nil || !bytes.HasPrefix(found, []byte(job.KitTitle)) {
		return nil
	}
	for _, d := range documents {
		names = append(names, d.name)
	}
	var listed struct {
		Tables map[string]struct{ Files []File }
	}
	content, _ := fs.ReadFile(folder, manifestName)
	_ = json.Unmarshal(content, &listed) // data that a damaged manifest does not list counts as the user's
	for _, table := range listed.Tables {
		for _, file := range table.Files {
			if strings.HasPrefix(file.Path, "data/") && strings.HasPrefix(path.Base(file.Path), PartName+".") {
				names = append(names, file.Path)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		info, err := fs.Lstat(folder, name)
		return err != nil || info.IsDir()
	})
}

// FileName is the name of a table downloaded as one text file.
func FileName(t *job.Table) string { return t.HiveName() + ".txt" }

// NotKeptName is the name of the download of a table's rows that were not kept.
func NotKeptName(t *job.Table) string { return t.HiveName() + job.NotKeptSuffix }
