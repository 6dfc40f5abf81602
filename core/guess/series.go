package guess

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// provisional starts the name of a table that is guessed in this load, until all its files are known.
const provisional = "\x00"

// signature is the same for headers with the same names, in any order.
func signature(header row) string {
	var keys []string
	for _, cell := range header.cells() {
		if cell != "" {
			keys = append(keys, nameKey(cell))
		}
	}
	slices.Sort(keys)
	return strings.Join(keys, "\x00")
}

// index lets later texts find a guessed table without trying every one.
func (a *assigner) index(s *sample, t *recipe.Table, m *match) {
	note := func(index map[string][]string, key string) {
		if !slices.Contains(index[key], t.Name) {
			index[key] = append(index[key][max(0, len(index[key])-maxAkin):], t.Name)
		}
	}
	note(a.bySeries, s.series)
	if m.header >= 0 {
		note(a.byHeader, signature(m.rows[m.header]))
	}
	if t.Guessed && t.Only == "" && m.header == 0 && m.rows[0].joined == nil &&
		m.rows[0].offset() == s.top && m.width > 1 {
		a.precedents[s.opening()] = &precedent{t.Name, recipe.Layout{Delimiter: m.layout.Delimiter, Quote: `"`}}
	}
}

// A precedent is what became of an earlier text with the same header on its
// first line. It spares the next one a search.
type precedent struct {
	table  string
	layout recipe.Layout
}

// opening is a text's first line, with the options under which it is read.
func (s *sample) opening() string {
	line, _, _ := bytes.Cut(s.from(s.top), []byte{s.newline})
	options := s.options
	options.File = ""
	return string(line) + string(recipe.Key(options))
}

// followsPrecedent reports whether the precedent's layout has no rival, and gives every row the header's width.
func (s *sample) followsPrecedent() bool {
	if s.precedent == nil || len(variants(s.from(s.top), reading{layout: s.precedent.layout})) > 1 {
		return false
	}
	v, err := s.view(s.override(s.precedent.layout))
	return err == nil && len(v.rows) > 0 && v.rows[0].fields() > 1 && len(v.withWidth(v.rows[0].fields())) == len(v.rows)
}

// maxAkin bounds the tables that are tried for the sake of a file's name alone.
const maxAkin = 3

// akin names the tables guessed so far that have one of a text's first rows for a header, or that are of its series.
func (a *assigner) akin(s *sample) []string {
	if len(a.fresh) == 0 {
		return nil
	}
	names := slices.Clone(a.bySeries[s.series])
	if v, err := s.sniff(); err == nil { // placing the sample meets any fault again
		for _, r := range v.top() {
			if known := a.byHeader[signature(r)]; known != nil {
				return append(names, known...)
			}
		}
	}
	return names
}

// continuesSeries reports whether a text is the next of a guessed table's files, with a column or two more or fewer.
func (a *assigner) continuesSeries(s *sample, t *recipe.Table, m *match) bool {
	found := a.found[t.Name]
	return t.Guessed && found != nil && t.Only == "" && !recipe.Is(s.options.Apart) && m.byName && len(m.fields) >= 2 &&
		min(len(m.missing), len(m.extra)) == 0 && len(m.missing)+len(m.extra) <= 2 &&
		found.series == s.series
}

// widen adds such a text. A column is NULL in the files that lack it.
func (a *assigner) widen(s *sample, t *recipe.Table, m *match) error {
	differing := m.missing
	for i, c := range t.Columns {
		if _, has := m.fields[c.Name]; !has && !c.Zone {
			t.Columns[i].Optional = true
		}
	}
	for _, field := range m.extra {
		differing = append(differing, cmp.Or(m.rows[m.header].text(field), positionalName(field)))
	}
	s.notices = append(s.notices,
		notice.New(notice.ColumnsDiffer, "file", s.text.Name, "columns", strings.Join(differing, ", ")))
	return a.add(s, t, m)
}
