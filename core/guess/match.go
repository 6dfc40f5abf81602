package guess

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
)

// A match is a sample read as one of a recipe's tables.
type match struct {
	frame
	fields  map[string]int
	extra   []int    // fields with a name or values that the table has no column for
	missing []string // columns that the file lacks
	byName  bool
	misfits bool // the names agree, but not the values
}

func positionalName(field int) string { return fmt.Sprintf("col_%d", field+1) }

// columnKey is the header that a column looks for; nothing if it goes by its position.
func columnKey(t *recipe.Table, c recipe.Column) string {
	if c.Header == "" && (t.Job == "" || c.Optional) && strings.HasPrefix(c.Name, "col_") {
		return ""
	}
	return nameKey(cmp.Or(c.Header, c.Name))
}

func ownFields(t *recipe.Table) []recipe.Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c recipe.Column) bool { return c.Zone })
}

// gathered is the column that takes the rest of a row, if any.
func gathered(t *recipe.Table) string {
	for _, step := range t.Steps {
		if gather, gathers := step.Active().Op.(*recipe.Gather); gathers {
			return gather.Column
		}
	}
	return ""
}

// byHeader finds the row that names most of a table's columns. The match may be partial.
func (s *sample) byHeader(t *recipe.Table, v *view) (best *match) {
	if s.options.Header != nil && !*s.options.Header {
		return nil
	}
	columns, mostNamed := ownFields(t), 0
	keys, keyed := make([]string, len(columns)), 0
	var outlines outlineCount
	for i, c := range columns {
		keys[i] = columnKey(t, c)
		if keys[i] != "" {
			keyed++
			outlines[keyOutline(keys[i])]++
		}
	}
	top := len(v.top())
	isBetter := func(named int) bool { return named > mostNamed && named*2 >= keyed }
	for at := 0; at < top && isBetter(keyed) && (best == nil || len(best.missing) > 0); at++ {
		// See withRowNames.
		isShifted := at+1 < len(v.rows) && v.rows[at+1].joined != nil && v.rows[at+1].offset() == v.rows[at].offset()
		if isShifted || !isBetter(v.mayName(at, &outlines)) {
			continue
		}
		places, named := v.names(at), 0
		for _, key := range keys {
			if key != "" && len(places[key]) > 0 {
				named++
			}
		}
		if isBetter(named) {
			best, mostNamed = v.underHeader(at, t, columns, keys), named
		}
	}
	return best
}

func (v *view) underHeader(at int, t *recipe.Table, columns []recipe.Column, keys []string) *match {
	width, _ := usualWidth(v.rows[at:])
	header := v.rows[at]
	m := &match{frame: frame{view: v, width: max(width, header.fields())}, fields: map[string]int{}, byName: true}
	taken, seen := make([]bool, m.width), map[string]int{}
	for i, c := range columns {
		field, places := -1, v.names(at)[keys[i]]
		if keys[i] == "" {
			if _, err := fmt.Sscanf(c.Name, "col_%d", &field); err != nil || field < 1 || field > m.width ||
				len(header.cell(field-1)) > 0 {
				continue
			}
			field--
		} else if seen[keys[i]]++; seen[keys[i]] <= len(places) {
			field = places[seen[keys[i]]-1]
		}
		if field >= 0 {
			m.fields[c.Name], taken[field] = field, true
		} else if !c.Optional {
			m.missing = append(m.missing, cmp.Or(c.Header, c.Name))
		}
	}
	m.frame = m.under(at, typesOf(t, m.fields))
	rest, gathers := m.fields[gathered(t)]
	for field, isTaken := range taken {
		named := len(header.cell(field)) > 0
		if !isTaken && (named || (!gathers || field < rest) && m.hasValues(field)) {
			m.extra = append(m.extra, field)
		}
	}
	return m
}

func (f frame) hasValues(field int) bool {
	return slices.ContainsFunc(f.bodyRows(), func(r row) bool { return r.fields() <= f.width && len(r.cell(field)) > 0 })
}

// typesOf tests the cells of a table's typed columns, in any spelling.
func typesOf(t *recipe.Table, fields map[string]int) typing {
	typed, rest := typing{}, gathered(t)
	for _, c := range t.Columns {
		if c.Name == rest && t.Job == "" { // it and those after it are items, whatever their types
			break
		}
		if t.Job == "" && c.Misfits == recipe.MisfitsNull { // the user expects other values there
			continue
		}
		// A last guess has no say.
		if field, has := fields[c.Name]; has && parse.Converts(c.Type) && !c.Type.IsString() && (t.Guessed || !c.Guessed) {
			guessed, of, spellings := c.Guessed, c.Type, parse.Rivals(c.Type)
			typed[field] = func(cell []byte) bool {
				return guessed && isValue(cell) || slices.ContainsFunc(spellings, func(spelling parse.Spelling) bool {
					return parse.Reader{Type: of, Spelling: spelling, Unit: parse.AnyUnit}.Fits(cell)
				})
			}
		}
	}
	return typed
}

// byPosition reads a sample's fields as a table's columns, in order, unless they cannot fit.
func (s *sample) byPosition(t *recipe.Table, v *view, patterns map[string]*regexp.Regexp) *match {
	width, _ := usualWidth(v.rows)
	filled, rest := 0, gathered(t)
	for _, r := range v.rows[:min(len(v.rows), 200)] {
		if r.fields() > filled && (r.fields() == width || rest != "") {
			filled = max(filled, r.reach())
		}
	}
	all := slices.DeleteFunc(ownFields(t), func(c recipe.Column) bool {
		return c.Optional && c.Name != rest && (c.Header != "" || columnKey(t, c) == "")
	})
	required := slices.DeleteFunc(slices.Clone(all), func(c recipe.Column) bool { return c.Optional || c.Empty })
	for _, columns := range [][]recipe.Column{all, required} {
		if at := slices.IndexFunc(columns, func(c recipe.Column) bool { return c.Name == rest }); at >= 0 && filled >= at {
			width = max(width, len(columns))
		} else if filled > len(columns) || width < len(columns) {
			continue
		}
		m := &match{fields: map[string]int{}}
		for field, c := range columns {
			m.fields[c.Name] = field
		}
		// The frame is dear to find, and wherever it lies, one of these rows must have the patterns.
		if !slices.ContainsFunc(v.rows[:min(len(v.rows), maxTitles+1+judgedRows)], func(r row) bool {
			return m.hasPatterns(r, t, patterns)
		}) {
			return nil
		}
		m.frame = s.findFrame(v, len(required), typesOf(t, m.fields))
		m.width = width
		return m
	}
	return nil
}

func (m *match) hasPatterns(r row, t *recipe.Table, patterns map[string]*regexp.Regexp) bool {
	for i := range t.Columns {
		if c := &t.Columns[i]; c.Pattern != "" {
			if field, has := m.fields[c.Name]; has && !patterns[c.Pattern].Match(r.cell(field)) {
				return false
			}
		}
	}
	return true
}

const judgedRows = 60

// fits reports whether most of the sampled rows fit a table's types and patterns.
func (m *match) fits(t *recipe.Table, patterns map[string]*regexp.Regexp) bool {
	typed, rows := typesOf(t, m.fields), m.bodyRows()
	rows = rows[:min(len(rows), judgedRows)]
	fitting, judged := 0, 0
	for _, r := range rows {
		if max(fitting, judged-fitting)*2 > len(rows) { // the others cannot outvote these
			break
		}
		if !r.fills(2) && len(m.fields) > 1 { // a crawl lists ids that it could not fetch
			continue
		}
		fits, misfits := typed.judge(r)
		judged++
		if misfits == 0 && (fits > 0 || len(typed) == 0) && (m.byName || m.hasPatterns(r, t, patterns)) {
			fitting++
		}
	}
	for _, c := range t.Columns {
		if field, has := m.fields[c.Name]; has && c.Holds != "" && !m.byName &&
			usualClass(rows, field)&^c.Holds.Class() != 0 {
			return false
		}
	}
	return fitting*2 > judged || m.byName && fitting*2 == judged
}

// headerAgrees reports whether a header that does not name the table's columns could still be about them.
func (m *match) headerAgrees(t *recipe.Table) bool {
	if m.header < 0 {
		return true
	}
	patterns := 0
	for _, c := range ownFields(t) {
		if places := m.names(m.header)[columnKey(t, c)]; len(places) > 0 && places[0] != m.fields[c.Name] &&
			columnKey(t, c) != "" {
			return false
		}
		if c.Pattern != "" {
			patterns++
		}
	}
	return patterns >= 2 || m.damaged() && t.Job == "" && !t.Layout.Header
}

// damaged reports whether the header's names cannot be lined up with the fields.
func (f frame) damaged() bool {
	if f.header < 0 || f.body == len(f.rows) {
		return false
	}
	header := f.rows[f.header]
	width, _ := usualWidth(f.bodyRows())
	if header.fields() < width {
		return frame{view: f.view, header: f.header, body: f.body, width: width}.hasValues(width - 1)
	}
	names := header.cells()
	reached := slices.ContainsFunc(f.bodyRows(), func(r row) bool { return r.fields() >= len(names) })
	return !reached && slices.Contains(names, "")
}
