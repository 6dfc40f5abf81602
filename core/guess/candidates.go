package guess

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// candidates lists the tables that a text might belong to: the recipe's, then the built-in ones.
func (a *assigner) candidates(s *sample) (tables []*recipe.Table) {
	plain, apart := recipe.Is(s.options.Plain), recipe.Is(s.options.Apart)
	wasJoined := apart && a.earlier.Saw(s.text.Name)
	akin := a.akin(s)
	for i := range a.recipe.Tables {
		t := &a.recipe.Tables[i]
		if t.Guessed && strings.HasPrefix(t.Name, provisional) && !slices.Contains(akin, t.Name) {
			continue
		}
		if t.Only == s.text.Name && apart {
			return []*recipe.Table{&a.recipe.Tables[i]}
		}
		// A file that is set apart from a saved table is guessed, and inherits that table's decisions.
		isModel := apart && t.Only != "" && !t.IsOpen() && !wasJoined // saved for one file, it serves the next one too
		if (t.Only == "" || isModel) && (t.Job == "" && (t.Guessed || !wasJoined) || t.Job != "" && !plain) {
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
	slices.SortStableFunc(tables, func(x, y *recipe.Table) int { return cmp.Compare(rank(x.Guessed), rank(y.Guessed)) })
	if s.precedent != nil {
		tables = slices.Insert(tables, 0, a.recipe.Table(s.precedent.table))
	}
	return tables
}

// isBuiltin reports whether a text has all the columns of a built-in table. Placing it meets any fault again.
func (a *assigner) isBuiltin(s *sample) bool {
	return slices.ContainsFunc(a.candidates(s), func(t *recipe.Table) bool {
		if t.Job == "" {
			return false
		}
		m, _ := a.match(s, t)
		return m != nil && !m.misfits && len(m.missing) == 0
	})
}

func rank(isLater bool) int {
	if isLater {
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
				return nil, notice.From(err, notice.BadRecipe)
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
		if m := s.byHeader(t, v); m != nil && len(m.missing) == 0 &&
			(t.Job == "" || a.recipe.Saved || m.fits(t, a.patterns)) {
			return m, nil
		} else if m != nil {
			m.misfits, near = len(m.missing) == 0, cmp.Or(near, m)
		}
		if m := s.byPosition(t, v, a.patterns); m != nil && m.headerAgrees(t) && a.knownByContent(s, t, m) &&
			(t.Only == s.text.Name || m.fits(t, a.patterns)) {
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
	own, theirs := typesOf(t, m.fields), m.typedFields()
	if found := a.found[t.Name]; found != nil {
		if (t.Layout.Header || t.Guessed) && found.series != s.series {
			return false
		}
		for _, field := range m.fields {
			if t.Guessed && m.hasValues(field) && found.filled[field] &&
				(found.typed[field] == nil) != (theirs[field] == nil) {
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
	return notice.New(notice.HeaderChanged, "file", s.text.Name, "table", t.Name,
		"missing", cmp.Or(strings.Join(m.missing, ", "), "—"), "added", cmp.Or(strings.Join(added, ", "), "—"))
}
