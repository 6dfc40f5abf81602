package guess

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
)

// Found is the texts of one table, with what their samples showed.
type Found struct {
	Inputs   []*clean.Input
	Evidence map[string]*parse.Evidence // by guessed column
	Options  recipe.Options             // of the first text
	Notices  []*notice.Notice
	Hints    []Hint
	shown    map[string][][]byte    // the first two cells of each column
	like     *recipe.Table          // the built-in table that its header nearly names
	sampled  map[*clean.Input]int64 // where the first rows of each text end

	// What the fields of the first text looked like.
	series   string
	typed    typing
	isRagged bool     // its short rows do not just lack their last cells
	firstRow []string // if it has no header
	filled   map[int]bool
}

// Files names the texts.
func (f *Found) Files() (names []string) {
	for _, in := range f.Inputs {
		names = append(names, in.Text.Name)
	}
	return names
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
	typed := sync.OnceValue(func() typing { // few texts but a table's first need it
		if t.Guessed {
			return m.typedFields()
		}
		return typesOf(t, m.fields)
	})
	in, last, err := s.input(m.frame, typed)
	if err != nil {
		return err
	}
	in.Fields, in.Padding = m.fields, m.padding()
	if t.Job == "" && !recipe.Is(s.options.KeepTotals) {
		told, err := a.findTotals(m, in, last)
		if err != nil {
			return err
		}
		s.notices = append(s.notices, told...)
	}
	found, limit := a.found[t.Name], sampleRows
	if found != nil {
		limit = 2 * judgedRows
	}
	rows := m.sampledRows(in, limit)
	if found == nil {
		found = &Found{
			Options: s.options, Evidence: evidence(t, in, rows), typed: typed(), series: s.series,
			filled: map[int]bool{}, shown: map[string][][]byte{}, sampled: map[*clean.Input]int64{},
		}
		if !t.Guessed && t.Job == "" && len(found.typed) == 0 { // its numbers were saved as text, and still tell its parts
			found.typed = typedFields(m.rows)
		}
		a.found[t.Name] = found
		found.isRagged = t.Guessed && m.hasOddShortRows(in, found.typed)
		if m.inDoubt {
			found.Notices = append(found.Notices, notice.New(notice.HeaderInDoubt, "file", s.text.Name))
		}
		m.describe(t)
		for _, c := range t.Columns {
			field, has := m.fields[c.Name]
			found.filled[field] = found.filled[field] || has && m.hasValues(field)
		}
	}
	a.index(s, t, m)
	found.look(t, m.fields, rows)
	found.Inputs = append(found.Inputs, in)
	found.Notices = slices.Concat(found.Notices, s.text.Notices, s.notices)
	if first := m.bodyRows()[:min(len(m.bodyRows()), inspectedRows)]; len(first) > 0 {
		found.sampled[in] = min(first[len(first)-1].end(), in.FootAt)
	}
	t.See(s.text.Name, cmp.Or(strings.TrimRight(m.layout.Delimiter, " "), m.layout.Delimiter)+m.layout.LogFormat,
		m.fieldNames())
	if m.damaged() && !m.byName && t.Job == "" {
		in.Header = nil
		found.Notices = append(found.Notices, notice.New(notice.DamagedHeader, "file", s.text.Name))
	}
	if t.Job == "" && m.endsInTotal(last) && !slices.Contains(in.Totals, last[len(last)-1].offset()) &&
		!recipe.Is(s.options.KeepTotals) {
		total := last[len(last)-1]
		lines := 0
		for i := total.record; i < len(total.block.Rows); i++ { // down to the last that is not empty
			if len(total.block.Raw(i)) > 0 {
				lines = int(total.block.Rows[i].Line-total.block.Rows[total.record].Line) + 1 +
					bytes.Count(total.block.Raw(i), []byte{s.newline})
			}
		}
		found.Notices = append(found.Notices,
			notice.New(notice.TotalRow, "file", s.text.Name, "lines", lines, "text", clean.Shorten(string(total.raw()), 60)))
	}
	return nil
}

// makes reports whether one of a table's steps makes a column of this name.
func makes(t *recipe.Table, name string) bool {
	return slices.ContainsFunc(t.Steps, func(step recipe.Step) bool { return recipe.Gives(step.Op, name) })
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
func (m *match) describe(t *recipe.Table) {
	if m.dialect.Log != nil {
		t.Layout = logLayout(m.view)
	} else {
		layout := m.layout
		layout.Header, layout.MinFields = t.Layout.Header, t.Layout.MinFields
		t.Layout = layout
		t.Fields = m.fieldNames()
		if gathered(t) != "" {
			t.Fields = t.Fields[:slices.Max(slices.Collect(maps.Values(m.fields)))+1]
		}
		if slices.EqualFunc(t.Fields, ownFields(t), func(name string, c recipe.Column) bool { return name == c.Name }) {
			t.Fields = nil
		}
	}
}

// fieldNames lists the column in each field.
func (m *match) fieldNames() []string {
	names := make([]string, m.width)
	for name, field := range m.fields {
		names[field] = name
	}
	return names
}
