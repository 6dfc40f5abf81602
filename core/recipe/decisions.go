package recipe

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"hiveprep/core/notice"
)

// Decisions is what a person set on tables that were guessed or recognised. Those
// tables are worked out afresh for every load, from the files alone, so no earlier
// guess and no order of drops has a say. The decisions wait here meanwhile.
type Decisions struct {
	old  Recipe
	seen map[string]bool
}

// IsOpen reports whether the table is worked out from the files, and not given by a saved recipe.
func (t *Table) IsOpen() bool { return t.Recognised || t.Guessed && t.Seen != nil }

func (r *Recipe) isTaken(name string) bool { return r.Table(name) != nil || r.Analysis(name) != nil }

func (t *Table) forgetLoans() {
	t.Steps = slices.DeleteFunc(t.Steps, func(s Step) bool { return s.Lent != "" })
	t.Output.Drop = slices.DeleteFunc(t.Output.Drop, func(name string) bool {
		return slices.Contains(t.Output.Lent, name)
	})
	t.Output.Lent = nil
}

// KeepLoans makes the masks and drops that were lent to the table its own.
func (t *Table) KeepLoans() {
	for i := range t.Steps {
		t.Steps[i].Lent = ""
	}
	t.Output.Lent = nil
}

// SetAside takes every guess out of the recipe, with the decisions that were made on top of them.
func (r *Recipe) SetAside() *Decisions {
	r.Analyses = slices.DeleteFunc(r.Analyses, func(a Analysis) bool {
		return a.Suggested && r.Root(a) != nil && r.Root(a).IsOpen()
	})
	for i := range r.Tables {
		r.Tables[i].NameSteps()
		r.Tables[i].forgetLoans()
	}
	for step := range r.EveryStep {
		Reveal(step.Op)
	}
	d := &Decisions{old: Clone(*r), seen: map[string]bool{}}
	for _, t := range r.Tables {
		if onlyHides := t.Recognised && t.Job == "" && t.Only == ""; !onlyHides { // see KeepHiding
			maps.Copy(d.seen, t.files())
		}
	}
	r.Analyses = slices.DeleteFunc(r.Analyses, d.cameWithJob)
	r.Tables = slices.DeleteFunc(r.Tables, func(t Table) bool { return t.IsOpen() })
	for i := range r.Tables {
		r.Tables[i].Seen = nil
	}
	return d
}

// cameWithJob reports whether an analysis is one of a built-in job that was recognised.
func (d *Decisions) cameWithJob(a Analysis) bool {
	return d.old.JobOf(a) != "" && d.old.Root(a).IsOpen()
}

// Saw reports whether a file was in a table before, which shows that the person has seen what it is.
func (d *Decisions) Saw(file string) bool { return d.seen[file] }

// MakeWay removes the saved tables whose files have all gone to others, as they may when they are read another way.
func (d *Decisions) MakeWay(r *Recipe) {
	heirs := d.findHeirs(r)
	r.Tables = slices.DeleteFunc(r.Tables, func(t Table) bool {
		return !t.IsOpen() && t.Seen == nil && len(heirs[t.Name]) > 0
	})
}

// Restore puts the decisions on the tables that the recipe has now. Those of files that
// have gone stay on a table without files. It returns what to tell, by table.
func (d *Decisions) Restore(r *Recipe) map[string][]*notice.Notice {
	type gift struct {
		from *Table
		to   string
	}
	var gifts []gift
	var waiting []*Table
	renamed, decided, heirs := map[string]string{}, d.decidedTables(), d.findHeirs(r)
	for i := range d.old.Tables {
		t := &d.old.Tables[i]
		stays := !t.IsOpen() && r.Table(t.Name) != nil && !r.Table(t.Name).IsOpen()
		for n, heir := range slices.Backward(heirs[t.Name]) {
			owner, from := &d.old, t
			if n > 0 || stays { // the analyses go with one table only
				owner = &Recipe{Tables: []Table{Clone(*t)}}
				from = &owner.Tables[0]
				from.Output.Name, from.Output.Location = "", "" // and so do the name and the folder in Hive
			} else {
				renamed[t.Name] = heir.Name
				if !t.IsOpen() && heir.Name != t.Name {
					t.Output.Name = t.HiveName()
				}
			}
			if decided[t.Name] {
				owner.translate(from, heir)
				gifts = append(gifts, gift{from, heir.Name})
			}
		}
		if len(heirs[t.Name]) > 0 || !t.IsOpen() || !decided[t.Name] {
			continue
		}
		if alone := (Recipe{Tables: []Table{*t}}); alone.HidesAHeader() { // its very names would give a value away
			d.forgetAnalysesOf(t.Name, r)
		} else {
			waiting = append(waiting, t)
		}
	}
	// A job whose files are now read as plain tables leaves nothing behind.
	waiting = slices.DeleteFunc(waiting, func(t *Table) bool {
		return t.Job != "" && !t.hasDecisions() &&
			slices.ContainsFunc(gifts, func(g gift) bool { return g.from.Job == t.Job })
	})
	for _, t := range waiting {
		waits := Clone(*t)
		waits.Name = Unique(t.Name, "_", r.isTaken)
		renamed[t.Name], r.Tables = waits.Name, append(r.Tables, waits)
	}
	for i, t := range r.Tables {
		if !t.IsOpen() || i >= len(r.Tables)-len(waiting) {
			renameTables(t.Steps, renamed)
			renameTables(t.TableSteps, renamed)
		}
	}
	d.restoreAnalyses(r, renamed, waiting)

	told, given := map[string][]*notice.Notice{}, map[string]bool{}
	// The earlier table of the same kind with the most steps comes first, and the others add to it.
	slices.SortStableFunc(gifts, func(a, b gift) int {
		return cmp.Or(distance(a.from, r.Table(a.to))-distance(b.from, r.Table(b.to)), len(b.from.Steps)-len(a.from.Steps))
	})
	for _, g := range gifts {
		renameTables(g.from.Steps, renamed)
		renameTables(g.from.TableSteps, renamed)
		for _, setting := range r.Table(g.to).inherit(g.from, !given[g.to]) {
			news := notice.New(notice.SettingsDiffer, "setting", setting, "other", g.from.Name)
			if setting == MaskSetting {
				news = notice.New(notice.MasksDiffer)
			}
			told[g.to] = append(told[g.to], news)
		}
		given[g.to] = true
	}
	return told
}

func (d *Decisions) forgetAnalysesOf(name string, r *Recipe) {
	reads := map[string]bool{}
	for _, a := range d.old.Analyses {
		reads[a.ID] = slices.Contains(d.old.TablesOf(a), name)
	}
	for _, owner := range []*Recipe{&d.old, r} {
		owner.Analyses = slices.DeleteFunc(owner.Analyses, func(a Analysis) bool { return reads[a.ID] })
	}
}

func distance(from, heir *Table) int {
	if from.Job == heir.Job {
		return 0
	}
	return 1
}

// findHeirs lists, for each earlier table, those that have its files now. With none of
// its files there, a table is its built-in job's again, or one with the same header.
func (d *Decisions) findHeirs(r *Recipe) map[string][]*Table {
	owners := map[string]*Table{}
	for i := range r.Tables {
		for file := range r.Tables[i].files() {
			owners[file] = &r.Tables[i]
		}
	}
	heirs := map[string][]*Table{}
	for _, t := range d.old.Tables {
		var found []*Table
		for _, seen := range t.Seen {
			for _, file := range seen.Files {
				if heir := owners[file]; heir != nil && !slices.Contains(found, heir) &&
					(t.IsOpen() || heir.IsOpen() || heir.Name != t.Name) {
					found = append(found, heir)
				}
			}
		}
		if len(found) == 0 && t.IsOpen() {
			if same := find(r.Tables, func(now Table) bool {
				return t.Job != "" && now.Job == t.Job && now.Name == t.Name || now.Seen != nil && now.hasSameColumns(&t)
			}); same != nil {
				found = append(found, same)
			}
		}
		heirs[t.Name] = found
	}
	return heirs
}

// decidedTables is the names of the earlier tables that have a decision, or whose built-in job has.
func (d *Decisions) decidedTables() map[string]bool {
	decided, jobs := map[string]bool{}, map[string]bool{}
	mark := func(t *Table) {
		if t != nil {
			decided[t.Name], jobs[t.Job] = true, true
		}
	}
	for i := range d.old.Tables {
		if d.old.Tables[i].hasDecisions() {
			mark(&d.old.Tables[i])
		}
	}
	for _, a := range d.old.Analyses {
		if d.old.isAsBuilt(a) {
			continue
		}
		mark(d.old.Root(a))
		for _, step := range a.Plan {
			mark(d.old.Table(*LinkOf(step.Op).Table))
		}
	}
	for i := range d.old.Tables {
		for _, step := range d.old.Tables[i].AllSteps() {
			for _, version := range step.Versions() {
				if other := d.old.Table(*LinkOf(version.Op).Table); other != nil && other.Job == "" {
					mark(other)
				}
			}
		}
	}
	for _, t := range d.old.Tables {
		// A built-in mask is no decision, but it stays with files that are read another way.
		decided[t.Name] = decided[t.Name] || t.Job != "" && (jobs[t.Job] || t.Seen != nil && t.HidesText())
	}
	return decided
}

// isAsBuilt reports whether an analysis is a built-in one that nobody has changed.
func (r *Recipe) isAsBuilt(a Analysis) bool {
	job := r.JobOf(a)
	if job == "" {
		return false
	}
	a.ID = strings.TrimPrefix(a.ID, job+"-")
	return bytes.Equal(Key(a), Key(Builtin(job).Analysis(a.ID)))
}

// restoreAnalyses puts a person's own analyses first, and changed built-in ones in their places.
func (d *Decisions) restoreAnalyses(r *Recipe, renamed map[string]string, waiting []*Table) {
	var own []Analysis
	for _, a := range d.old.Analyses {
		job, root := d.old.JobOf(a), d.old.Root(a)
		isOwn := !d.cameWithJob(a)
		if isOwn || slices.Contains(waiting, root) && r.Analysis(a.ID) == nil {
			own = append(own, Clone(a))
			continue
		}
		id := strings.TrimPrefix(a.ID, job+"-")
		same := find(r.Analyses, func(now Analysis) bool {
			return (now.ID == id || now.ID == job+"-"+id) && r.JobOf(now) == job
		})
		if same != nil {
			a.ID = same.ID
			*same = Clone(a)
		}
	}
	for i := range own {
		for _, a := range own[i].versions() {
			a.From = cmp.Or(renamed[a.From], a.From)
			renameTables(a.Plan, renamed)
		}
	}
	r.Analyses = append(own, slices.DeleteFunc(r.Analyses, func(a Analysis) bool {
		return slices.ContainsFunc(own, func(other Analysis) bool { return other.ID == a.ID })
	})...)
}

func renameTables(steps []Step, renamed map[string]string) {
	for i := range steps {
		for _, step := range steps[i].Versions() {
			other := LinkOf(step.Op).Table
			*other = cmp.Or(renamed[*other], *other)
		}
	}
}
