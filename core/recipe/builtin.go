package recipe

import (
	"embed"
	"slices"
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

// Forget removes the tables that match, and the analyses that start from them.
func (r *Recipe) Forget(match func(Table) bool) {
	r.Tables = slices.DeleteFunc(r.Tables, match)
	for count := -1; count != len(r.Analyses); {
		count = len(r.Analyses)
		r.Analyses = slices.DeleteFunc(slices.Clone(r.Analyses), func(a Analysis) bool {
			return r.Table(a.From) == nil && r.Analysis(a.From) == nil
		})
	}
}

// JobOf names the built-in job that an analysis came from, if any.
func (r *Recipe) JobOf(a Analysis) string {
	if t := r.Root(a); t != nil && t.Job != "" && Builtin(t.Job) != nil && Builtin(t.Job).Analysis(strings.TrimPrefix(a.ID, t.Job+"-")) != nil {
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

// ForJob returns a recipe that insists on a built-in job.
func ForJob(job string) *Recipe {
	r := &Recipe{Version: Version, Saved: true}
	r.Adopt(job)
	return r
}
