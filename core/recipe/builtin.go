package recipe

import (
	"embed"
	"strings"
	"sync"
)

//go:embed builtin/*.json
var builtinFiles embed.FS

// Jobs names the built-in recipes.
var Jobs = []string{"video", "log", "access-log", "retail"}

var builtins = sync.OnceValue(func() map[string]*Recipe {
	all := map[string]*Recipe{}
	for _, job := range Jobs {
		file, err := builtinFiles.ReadFile("builtin/" + job + ".json")
		if err == nil {
			all[job], err = Load(file)
		}
		if err != nil {
			panic(err)
		}
		for i := range all[job].Tables {
			all[job].Tables[i].Job = job
			all[job].Tables[i].NameSteps()
		}
	}
	return all
})

// Builtin returns a built-in recipe, which must not be changed, or nil.
func Builtin(job string) *Recipe { return builtins()[job] }

// Adopt adds a built-in job's tables and analyses, except those whose names are taken.
func (r *Recipe) Adopt(job string) {
	builtin := Clone(*Builtin(job))
	for _, t := range builtin.Tables {
		if r.Table(t.Name) == nil {
			t.Recognised = true
			r.Tables = append(r.Tables, t)
		}
	}
	for _, a := range builtin.Analyses {
		if taken := r.Analysis(a.ID); taken != nil && r.JobOf(*taken) != job { // the two log jobs ask the same questions
			a.ID = job + "-" + a.ID
		}
		if r.Analysis(a.ID) == nil {
			r.Analyses = append(r.Analyses, a)
		}
	}
}

// JobOf names the built-in job that an analysis came from, if any.
func (r *Recipe) JobOf(a Analysis) string {
	if t := r.Root(a); t != nil && t.Job != "" && Builtin(t.Job) != nil &&
		Builtin(t.Job).Analysis(strings.TrimPrefix(a.ID, t.Job+"-")) != nil {
		return t.Job
	}
	return ""
}

// Root is the table that an analysis starts from, through any others.
func (r *Recipe) Root(a Analysis) *Table {
	for range len(r.Analyses) {
		from := r.Analysis(a.Active().From)
		if from == nil {
			break
		}
		a = *from
	}
	return r.Table(a.Active().From)
}

// TablesOf names the tables that an analysis reads.
func (r *Recipe) TablesOf(a Analysis) (names []string) {
	sources := []string{a.Active().From}
	for _, step := range r.Steps(a.ID) {
		sources = append(sources, *LinkOf(step.Op).Table)
	}
	for _, from := range sources {
		if t := r.Root(Analysis{From: from}); t != nil {
			names = union(names, []string{t.Name})
		}
	}
	return names
}

// ForJob returns a recipe that insists on a built-in job.
func ForJob(job string) *Recipe {
	r := &Recipe{Version: Version, Saved: true}
	r.Adopt(job)
	for i := range r.Tables {
		r.Tables[i].Recognised = false
	}
	return r
}
