package guess

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
)

// Found is the texts of one table, with what their samples showed.
type Found struct {
	Inputs   []*clean.Input
	Evidence map[string]*parse.Evidence // by guessed column
	Options  recipe.Options             // of the first text
	Notices  []*notice.Notice
	Looks    []Look

	// What the fields of the first text looked like.
	typed  typing
	filled map[int]bool
}

type assigner struct {
	ctx      context.Context
	recipe   *recipe.Recipe
	found    map[string]*Found
	leftOut  []*notice.Notice
	patterns map[string]*regexp.Regexp
	fresh    []string // the tables guessed here, which are named last
	strict   bool     // tables that need another beside them, and doubtful ones, wait
}

// Assign gives each text to a table of the recipe. It adds the built-in jobs that
// it recognises and guessed tables for the other texts, and removes the tables
// that it once added and that no text needs now.
func Assign(ctx context.Context, r *recipe.Recipe, texts []*source.Text) (found map[string]*Found, leftOut []*notice.Notice, err error) {
	a := &assigner{ctx: ctx, recipe: r, found: map[string]*Found{}, patterns: map[string]*regexp.Regexp{}, strict: true}
	var twins source.Twins
	var waiting []*sample
	for _, text := range texts {
		s, err := a.sample(text, &twins)
		placed := true
		if err == nil {
			placed, err = a.place(s)
		}
		if !placed {
			s.views = map[recipe.Layout]*view{}
			waiting = append(waiting, s)
		}
		if err = a.leaveOut(err); err != nil {
			return nil, nil, err
		}
	}
	a.strict = false
	for _, s := range waiting {
		_, err := a.place(s)
		if err = a.leaveOut(err); err != nil {
			return nil, nil, err
		}
	}
	if r.Saved && len(a.fresh) > 0 && len(a.fresh) == len(a.found) {
		return nil, nil, notice.New("recipe-fits-nothing", "file", a.found[a.fresh[0]].Inputs[0].Text.Name)
	}
	a.tidy()
	return a.found, a.leftOut, nil
}

// fatal lists the faults that must stop a job, because going on would give part of the data for the whole.
var fatal = []string{"header-changed", "file-changed", "unreadable", "bad-recipe", "bad-log-format", "log-format-touching",
	"ambiguous-date-file", "ambiguous-number-file", "unknown-encoding", "storage-full", "scratch-limit", "no-decoder"}

// LeavesOut returns err as a notice if it concerns one file alone, so that the others can still load.
func LeavesOut(err error) *notice.Notice {
	if n := notice.From(err, "unreadable"); !slices.Contains(fatal, n.ID) {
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
	return base[0] == '.' || strings.HasPrefix(base, "~$") || strings.Contains(name, "__MACOSX/") || strings.Contains(name, "/.git/") ||
		slices.Contains([]string{"_SUCCESS", "Thumbs.db", "desktop.ini"}, base)
}

func (a *assigner) sample(text *source.Text, twins *source.Twins) (*sample, error) {
	if IsSystemFile(text.Name) {
		return nil, notice.New("system-file", "file", text.Name)
	}
	head, err := text.Head()
	if err != nil {
		return nil, err
	}
	if text.Size <= source.HeadSize && len(bytes.Trim(head, bom+" \t\r\n,;")) == 0 {
		return nil, notice.New("empty-file", "file", text.Name)
	}
	if twin, err := twins.Add(text.File, head); err != nil || twin != "" {
		return nil, cmp.Or(err, error(notice.New("same-file", "file", text.Name, "twin", twin)))
	}
	return newSample(text, head, a.recipe.OptionsFor(text.Name))
}

// place finds a sample its table, or reports that it must wait for the other texts.
func (a *assigner) place(s *sample) (placed bool, err error) {
	var nearest *notice.Notice
	var like likeness
	for _, t := range a.candidates(s) {
		m, err := a.match(s, t)
		switch {
		case err != nil:
			return true, err
		case m == nil:
		case m.misfits || len(m.missing) > 0 || len(m.extra) > 0 && !a.takesExtra(t, m):
			like.consider(t, m)
			if nearest == nil && a.recipe.Saved && !t.Guessed && a.recipe.Table(t.Name) == t {
				nearest = m.difference(s, t)
			}
		case !m.byName && t.Beside != "" && a.found[t.Beside] == nil:
			if a.strict {
				return false, nil
			}
		default:
			t = a.own(s, t)
			defer a.tell(like, s, t)
			return true, a.add(s, t, m)
		}
	}
	if nearest != nil {
		return true, nearest
	}
	if format := s.otherFormat(); format != "" {
		return true, notice.New("other-format", "file", s.text.Name, "format", format)
	}
	t, m, d, err := s.asNewTable()
	if err != nil {
		return true, err
	}
	if d == byProduct && a.strict {
		return false, nil
	}
	besideJob := slices.ContainsFunc(a.recipe.Tables, func(t recipe.Table) bool { return t.Job != "" && a.found[t.Name] != nil })
	if d == prose || d == byProduct && (besideJob || a.recipe.Saved && len(a.found) > 0) || len(m.rows) == 0 {
		return true, notice.New("no-table", "file", s.text.Name)
	}
	t = a.newTable(s, *t)
	like.lendMasks(t)
	defer a.tell(like, s, t)
	return true, a.add(s, t, m)
}

// candidates lists the tables that a text might belong to: the recipe's, then the built-in ones.
func (a *assigner) candidates(s *sample) (tables []*recipe.Table) {
	plain, apart := recipe.Is(s.options.Plain), recipe.Is(s.options.Apart)
	for i, t := range a.recipe.Tables {
		if t.Only == s.text.Name && apart {
			return []*recipe.Table{&a.recipe.Tables[i]}
		}
		if t.Only == "" && (t.Job == "" || !plain) {
			tables = append(tables, &a.recipe.Tables[i])
		}
	}
	for _, job := range recipe.Jobs {
		for i, t := range recipe.Builtin(job).Tables {
			if !plain && a.recipe.Table(t.Name) == nil {
				tables = append(tables, &recipe.Builtin(job).Tables[i])
			}
		}
	}
	// A built-in job wins over a table that was guessed for want of it, as a user file is without its videos.
	slices.SortStableFunc(tables, func(x, y *recipe.Table) int { return cmp.Compare(loose(x), loose(y)) })
	return tables
}

func loose(t *recipe.Table) int {
	if t.Guessed {
		return 1
	}
	return 0
}

func (a *assigner) match(s *sample, t *recipe.Table) (near *match, err error) {
	if t.Layout.LogFormat != "" {
		return s.asLog(t)
	}
	for _, c := range t.Columns {
		if c.Pattern != "" && a.patterns[c.Pattern] == nil {
			if a.patterns[c.Pattern], err = regexp.Compile("^(?:" + c.Pattern + ")$"); err != nil {
				return nil, notice.From(err, "bad-recipe")
			}
		}
	}
	views := []func() (*view, error){func() (*view, error) { return s.view(s.override(t.Layout)) }, s.sniff}
	if t.Guessed || t.Layout.Delimiter == "" || !bytes.Contains(s.head, []byte(t.Layout.Delimiter[:1])) {
		views = slices.Delete(views, 0, min(1, len(t.Columns)-1))
	}
	for _, open := range views {
		v, err := open()
		if err != nil {
			return nil, err
		}
		if m := s.byHeader(t, v); m != nil && len(m.missing) == 0 && (t.Job == "" || a.recipe.Saved || m.fits(t, a.patterns)) {
			return m, nil
		} else if m != nil {
			m.misfits, near = len(m.missing) == 0, cmp.Or(near, m)
		}
		if m := s.byPosition(t, v); m != nil && m.headerAgrees(t) && a.knownByContent(s, t, m) && m.fits(t, a.patterns) {
			return m, nil
		}
	}
	return near, nil
}

// knownByContent reports whether values can tell a table: a field count alone never does.
func (a *assigner) knownByContent(s *sample, t *recipe.Table, m *match) bool {
	if t.Job != "" {
		return true
	}
	// Parts of one export may share the first part's header, or all have none.
	own, theirs := typesOf(t, m.fields), typedFields(m.rows)
	if found := a.found[t.Name]; found != nil {
		if t.Guessed && t.Layout.Header && commonStem(found.Inputs[0].Text.Name, s.text.Name) == "" {
			return false
		}
		for _, field := range m.fields {
			if t.Guessed && m.hasValues(field) && found.filled[field] && (found.typed[field] == nil) != (theirs[field] == nil) {
				return false
			}
		}
		maps.Copy(own, found.typed)
	}
	if len(own) == 0 && (t.Layout.Header || len(theirs) > 0 && a.found[t.Name] != nil) {
		return false
	}
	return m.header < 0 || m.damaged()
}

// takesExtra reports whether a table keeps fields that it does not know as further columns.
func (a *assigner) takesExtra(t *recipe.Table, m *match) bool {
	return t.Job != "" && (m.dialect.Log != nil || !a.recipe.Saved && len(m.extra) <= max(2, len(t.Columns)/3))
}

func (m *match) difference(s *sample, t *recipe.Table) *notice.Notice {
	var added []string
	for _, field := range m.extra {
		added = append(added, cmp.Or(string(m.rows[m.header].cell(field)), positionalName(field)))
	}
	return notice.New("header-changed", "file", s.text.Name, "table", t.Name,
		"missing", cmp.Or(strings.Join(m.missing, ", "), "—"), "added", cmp.Or(strings.Join(added, ", "), "—"))
}

// own returns the recipe's own copy of a table that a sample matched.
func (a *assigner) own(s *sample, t *recipe.Table) *recipe.Table {
	if recipe.Is(s.options.Apart) && t.Only == "" {
		apart := recipe.Clone(*t)
		apart.Output.Name = ""
		return a.newTable(s, apart)
	}
	if a.recipe.Table(t.Name) == nil {
		a.recipe.Adopt(t.Job)
	}
	return a.recipe.Table(t.Name)
}

func (a *assigner) newTable(s *sample, t recipe.Table) *recipe.Table {
	if t.Name = "\x00" + s.text.Name; recipe.Is(s.options.Apart) {
		t.Only = s.text.Name
	}
	t.Name = recipe.Unique(t.Name, "_", func(name string) bool { return a.found[name] != nil })
	a.recipe.Tables, a.fresh = append(a.recipe.Tables, t), append(a.fresh, t.Name)
	return a.recipe.Table(t.Name)
}

// add records a sample as an input of a table.
func (a *assigner) add(s *sample, t *recipe.Table, m *match) error {
	for _, field := range m.extra {
		var header string
		if m.dialect.Log != nil {
			header = m.dialect.Log.Fields[field]
		} else {
			header = string(m.rows[m.header].cell(field))
		}
		c := newColumn(header, field, func(name string) bool { return t.Column(name) != nil || makes(t, name) })
		c.Optional = true
		t.Columns, m.fields[c.Name] = append(t.Columns, c), field
	}
	typed := typesOf(t, m.fields)
	if t.Guessed {
		typed = typedFields(m.rows)
	}
	in, last, err := s.input(m.frame, typed)
	if err != nil {
		return err
	}
	in.Fields, in.Padding = m.fields, m.padding()
	if err := s.findSpellings(a.ctx, t, in, m.bodyRows()[:min(len(m.bodyRows()), 200)]); err != nil {
		return err
	}
	rows, found := m.sampledRows(in.FootAt), a.found[t.Name]
	if found == nil {
		found = &Found{Options: s.options, Evidence: m.evidence(t, rows), typed: typed, filled: map[int]bool{}}
		a.found[t.Name] = found
		m.describe(t, in)
		for _, c := range t.Columns {
			field, has := m.fields[c.Name]
			if found.filled[field] = found.filled[field] || has && m.hasValues(field); has && c.Guessed {
				if look, ok := lookOf(c, rows, field); ok {
					found.Looks = append(found.Looks, look)
				}
			}
		}
	}
	found.Inputs = append(found.Inputs, in)
	found.Notices = append(found.Notices, s.text.Notices...)
	if m.damaged() && !m.byName && t.Job == "" {
		in.Header = nil
		found.Notices = append(found.Notices, notice.New("damaged-header", "file", s.text.Name))
	}
	if t.Job == "" && endsInTotal(rows, last) {
		total := last[len(last)-1]
		lines := 0
		for i := total.record; i < len(total.block.Rows); i++ { // down to the last that is not empty
			if len(total.block.Raw(i)) > 0 {
				lines = int(total.block.Rows[i].Line-total.block.Rows[total.record].Line) + 1 + bytes.Count(total.block.Raw(i), []byte{s.newline})
			}
		}
		found.Notices = append(found.Notices, notice.New("total-row", "file", s.text.Name, "lines", lines, "text", clean.Shorten(string(total.raw()), 60)))
	}
	return nil
}

// makes reports whether one of a table's steps makes a column of this name.
func makes(t *recipe.Table, name string) bool {
	return slices.ContainsFunc(t.Steps, func(step recipe.Step) bool { return step.As == name })
}

func (m *match) padding() (fields []int) {
	taken := make([]bool, m.width)
	for _, field := range m.fields {
		taken[field] = true
	}
	for field := range taken {
		if !taken[field] && m.dialect.Log == nil {
			fields = append(fields, field)
		}
	}
	return fields
}

// describe writes how a table's first text is laid out into the recipe, for the mapper, which guesses nothing.
func (m *match) describe(t *recipe.Table, in *clean.Input) {
	if m.dialect.Log != nil {
		t.Layout = logLayout(m.view)
	} else {
		t.Layout.Delimiter, t.Layout.Quote, t.Layout.Escape = m.layout.Delimiter, m.layout.Quote, m.layout.Escape
		if t.Fields = make([]string, m.width); gathered(t) != "" {
			t.Fields = t.Fields[:slices.Max(slices.Collect(maps.Values(m.fields)))+1]
		}
		for name, field := range m.fields {
			t.Fields[field] = name
		}
		if slices.EqualFunc(t.Fields, ownFields(t), func(name string, c recipe.Column) bool { return name == c.Name }) {
			t.Fields = nil
		}
	}
	for name, spelling := range in.Spellings {
		t.Column(name).Spelling = spelling
	}
	in.Spellings = nil
}

// tidy names the new tables, and removes those that are no longer needed.
func (a *assigner) tidy() {
	r, jobs := a.recipe, map[string]bool{}
	for _, t := range r.Tables {
		jobs[t.Job] = jobs[t.Job] || a.found[t.Name] != nil && t.Only == ""
	}
	r.Forget(func(t recipe.Table) bool {
		return a.found[t.Name] == nil && (t.Guessed || t.Only != "" || !r.Saved && t.Job != "" && !jobs[t.Job])
	})
	for _, provisional := range a.fresh {
		found := a.found[provisional]
		var files []string
		for _, in := range found.Inputs {
			files = append(files, in.Text.Name)
		}
		name := recipe.Unique(tableName(files), "_", func(name string) bool {
			return r.Table(name) != nil || r.Analysis(name) != nil || slices.ContainsFunc(recipe.Jobs, func(job string) bool { return recipe.Builtin(job).Analysis(name) != nil })
		})
		delete(a.found, provisional)
		r.Table(provisional).Name, a.found[name] = name, found
	}
	for _, found := range a.found {
		slices.SortStableFunc(found.Inputs, func(x, y *clean.Input) int { return cmp.Compare(x.Text.Name, y.Text.Name) })
	}
}
