package guess

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
)

type assigner struct {
	ctx                context.Context
	recipe             *recipe.Recipe
	earlier            *recipe.Decisions
	found              map[string]*Found
	leftOut            []*notice.Notice
	patterns           map[string]*regexp.Regexp
	fresh              []string              // the tables guessed here, which are named last
	byHeader, bySeries map[string][]string   // the tables guessed here
	precedents         map[string]*precedent // by opening
	strict             bool                  // tables that need another beside them, and doubtful ones, wait
}

// Assign gives each text to a table of the recipe. It adds the built-in jobs that it recognises, and
// guessed tables for the other texts. Those that it added before make way, and pass on their decisions.
func Assign(ctx context.Context, r *recipe.Recipe,
	texts []*source.Text) (found map[string]*Found, leftOut []*notice.Notice, err error) {
	a := &assigner{ctx: ctx, recipe: r, earlier: r.SetAside(), found: map[string]*Found{},
		patterns: map[string]*regexp.Regexp{}, strict: true}
	a.byHeader, a.bySeries = map[string][]string{}, map[string][]string{}
	a.precedents = map[string]*precedent{}
	var twins source.Twins
	var waiting []*sample
	for _, text := range texts {
		samples, err := a.samples(text, &twins)
		if err = a.leaveOut(err); err != nil {
			return nil, nil, err
		}
		for _, s := range samples {
			s = a.spareTitles(s)
			placed, err := a.place(s)
			if !placed {
				s.forget()
				waiting = append(waiting, s)
			}
			if err = a.leaveOut(err); err != nil {
				return nil, nil, err
			}
		}
	}
	a.strict = false
	for _, s := range waiting {
		_, err := a.place(s)
		if err = a.leaveOut(err); err != nil {
			return nil, nil, err
		}
	}
	if file := a.stranger(); file != "" {
		return nil, nil, notice.New(notice.RecipeFitsNothing, "file", file)
	}
	a.earlier.MakeWay(r)
	a.nameTables()
	for name, notices := range a.earlier.Restore(r) {
		if found := a.found[name]; found != nil {
			found.Notices = append(found.Notices, notices...)
		}
	}
	// The next load has the saved tables first, so a copy of one goes there now.
	slices.SortStableFunc(r.Tables, func(x, y recipe.Table) int {
		return cmp.Compare(rank(x.IsOpen()), rank(y.IsOpen()))
	})
	if err := a.inspect(); err != nil {
		return nil, nil, err
	}
	a.lend()
	return a.found, a.leftOut, nil
}

// stranger names a file if there is a saved recipe, and all files are new and fit none of its tables.
func (a *assigner) stranger() (file string) {
	if !a.recipe.Saved || len(a.fresh) == 0 || len(a.fresh) < len(a.found) {
		return ""
	}
	for _, name := range a.fresh {
		first := a.found[name].Inputs[0].Text.Name
		if !a.recipe.Table(name).Guessed || a.earlier.Saw(first) {
			return ""
		}
		file = cmp.Or(file, first)
	}
	return file
}

// LeavesOut returns err as a notice if it concerns one file alone, so that the others can still load.
func LeavesOut(err error) *notice.Notice {
	if n := notice.From(err, notice.Unreadable); n.Severity() != notice.Fatal {
		return n
	}
	return nil
}

func (a *assigner) leaveOut(err error) error {
	if err == nil || LeavesOut(err) == nil {
		return cmp.Or(err, a.ctx.Err())
	}
	a.leftOut = append(a.leftOut, LeavesOut(err))
	return nil
}

// IsSystemFile reports whether a name is one that systems leave beside data.
func IsSystemFile(name string) bool {
	base := path.Base(name)
	return base[0] == '.' || strings.HasPrefix(base, "~$") || strings.Contains(name, "__MACOSX/") ||
		strings.Contains(name, "/.git/") ||
		slices.Contains([]string{"_SUCCESS", "Thumbs.db", "desktop.ini"}, base)
}

// samples returns one for each table in a text.
func (a *assigner) samples(text *source.Text, twins *source.Twins) ([]*sample, error) {
	if IsSystemFile(text.Name) {
		return nil, notice.New(notice.SystemFile, "file", text.Name)
	}
	head, err := text.Head()
	if err != nil {
		return nil, err
	}
	if text.Size <= source.HeadSize && len(bytes.Trim(head, bom+" \t\r\n,;")) == 0 {
		return nil, notice.New(notice.EmptyFile, "file", text.Name)
	}
	if twin, err := twins.Add(text, head); err != nil || twin != "" {
		return nil, cmp.Or(err, error(notice.New(notice.SameFile, "file", text.Name, "twin", twin)))
	}
	s, err := newSample(text, head, a.recipe.OptionsFor(text.Name))
	if err != nil {
		return nil, err
	}
	s.precedent = a.precedents[s.opening()]
	return a.sections(s)
}

// place finds a sample its table, or reports that it must wait for the other texts.
func (a *assigner) place(s *sample) (placed bool, err error) {
	var nearest *notice.Notice
	var like likeness
	var joinNearly func() error
	for _, t := range a.candidates(s) {
		m, err := a.match(s, t)
		switch {
		case err != nil:
			return true, err
		case m == nil:
		case m.misfits || len(m.missing) > 0 || len(m.extra) > 0 && !a.takesExtra(t, m):
			like.consider(t, m)
			if joinNearly == nil && a.continuesSeries(s, t, m) {
				joinNearly = func() error { return a.widen(s, t, m) }
			}
			if nearest == nil && a.recipe.Saved && !t.Guessed && a.recipe.Table(t.Name) == t {
				nearest = m.difference(s, t)
			}
		case !m.byName && t.Beside != "" && a.found[t.Beside] == nil:
			if a.strict {
				return false, nil
			}
		case !m.byName && t.Job == "" && t.Layout.Header && a.found[t.Name] == nil && a.strict:
			return false, nil // a file with that header may yet come, and show this one to be a stranger
		default:
			t = a.own(s, t)
			defer a.tell(like, s, t)
			return true, a.add(s, t, m)
		}
	}
	if nearest != nil {
		return true, nearest
	}
	if joinNearly != nil {
		return true, joinNearly()
	}
	if format := s.otherFormat(); format != "" {
		return true, notice.New(notice.OtherFormat, "file", s.text.Name, "format", format)
	}
	if s.isSQL() {
		return true, notice.New(notice.SQLText, "file", s.text.Name)
	}
	t, m, d, err := s.asNewTable()
	if err != nil {
		return true, err
	}
	if (d == byProduct || d == companion) && a.strict {
		return false, nil
	}
	besideJob := slices.ContainsFunc(a.recipe.Tables, func(t recipe.Table) bool {
		return t.Job != "" && a.found[t.Name] != nil
	})
	isAsked := recipe.Is(s.options.Plain) && s.options.File != "" // someone has said that this file is a table
	if (d == prose || d == companion && len(a.found) > 0) && !isAsked ||
		d == byProduct && (besideJob || a.recipe.Saved && len(a.found) > 0) || len(m.rows) == 0 {
		return true, notice.New(notice.NoTable, "file", s.text.Name)
	}
	t = a.newTable(s, *t)
	defer a.tell(like, s, t)
	return true, a.add(s, t, m)
}

// own returns the recipe's own copy of a table that a sample matched.
func (a *assigner) own(s *sample, t *recipe.Table) *recipe.Table {
	if recipe.Is(s.options.Apart) && t.Only != s.text.Name {
		apart := recipe.Clone(*t)
		apart.Output.Name, apart.Seen, apart.Recognised = "", nil, !t.Guessed && t.Only == ""
		apart.Output.Location = ""
		return a.newTable(s, apart)
	}
	if a.recipe.Table(t.Name) == nil {
		a.recipe.Adopt(t.Job)
	}
	return a.recipe.Table(t.Name)
}

func (a *assigner) newTable(s *sample, t recipe.Table) *recipe.Table {
	t.Name = provisional + s.text.Name
	if recipe.Is(s.options.Apart) {
		t.Only = s.text.Name
	}
	t.Name = recipe.Unique(t.Name, "_", func(name string) bool { return a.found[name] != nil })
	a.recipe.Tables, a.fresh = append(a.recipe.Tables, t), append(a.fresh, t.Name)
	return &a.recipe.Tables[len(a.recipe.Tables)-1]
}

// nameTables names the new tables after their files.
func (a *assigner) nameTables() {
	r := a.recipe
	for _, old := range a.fresh {
		found := a.found[old]
		name := recipe.Unique(tableName(found.Files()), "_", func(name string) bool {
			return r.Table(name) != nil || r.Analysis(name) != nil ||
				slices.ContainsFunc(recipe.Jobs, func(job string) bool { return recipe.Builtin(job).Analysis(name) != nil })
		})
		delete(a.found, old)
		r.Table(old).Name, a.found[name] = name, found
	}
	for _, found := range a.found {
		slices.SortStableFunc(found.Inputs, func(x, y *clean.Input) int { return cmp.Compare(x.Text.Name, y.Text.Name) })
	}
}
