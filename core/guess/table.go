package guess

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
)

// A doubt is how little a text looks like a table.
type doubt int

const (
	plainlyTable doubt = iota
	byProduct          // alone it is a table, but beside a built-in job it is the crawler's log or a list of notes
	companion          // its name is that of code or a document, so it is a table only where there is no other
	prose
)

var companionName = regexp.MustCompile(
	`(?i)(\.(md|rst|py|r|sh|bat|js|java|go|ya?ml|toml|ini|cfg|conf|properties|md5|sha\d+)|(^|/)(readme|licen[cs]e|` +
		`(md5|sha\d+)sums?)(\.txt)?)$`)

// asNewTable reads a sample as a table that no recipe knows.
func (s *sample) asNewTable() (t *recipe.Table, m *match, d doubt, err error) {
	v, err := s.sniff()
	if err != nil {
		return nil, nil, d, err
	}
	width, _ := usualWidth(v.rows)
	typed := v.typedFields()
	m = &match{frame: s.findFrame(v, width, typed), fields: map[string]int{}}
	t = &recipe.Table{Guessed: true, Layout: v.layout}
	var names []string
	bodyWidth, usual := usualWidth(m.bodyRows())
	m.width = bodyWidth
	if m.header >= 0 && !m.damaged() {
		names, t.Layout.Header = v.rows[m.header].cells(), true
		m.width = v.rows[m.header].fields()
		if bodyWidth == m.width+1 { // only the rows end with a delimiter
			m.width = bodyWidth
		}
	}
	if m.width > recipe.MaxColumns {
		return nil, nil, d, notice.New(notice.ColumnCount, "file", s.text.Name, "count", m.width, "limit",
			recipe.MaxColumns)
	}
	names = append(names, make([]string, m.width-len(names))...)
	taken, last, logNames := map[string]bool{}, map[string]int{}, m.logNames(s.cloudLog)
	for field, header := range names {
		c := newColumn(header, field, func(string) bool { return false })
		stem := cmp.Or(logNames[field], c.Name)
		for c.Name = stem; taken[c.Name]; c.Name = fmt.Sprint(stem, "_", last[stem]) {
			last[stem] = max(last[stem], 1) + 1
		}
		t.Columns, m.fields[c.Name], taken[c.Name] = append(t.Columns, c), field, true
	}
	switch body := len(m.bodyRows()); {
	case s.options.Delimiter != "" || s.text.Sheet || s.cloudLog != nil:
	case m.isProgramLog(typed):
		return nil, nil, d, notice.New(notice.ProgramLog, "file", s.text.Name)
	case m.width == 1 && len(typed) == 0 && m.readsAsSentences(), m.width > 1 && usual*3 < 2*body &&
		(len(typed) == 0 || m.header < 0):
		d = prose // a table has a header over typed columns, or mostly rows of one width
	case companionName.MatchString(s.text.Name) && (m.header < 0 || m.width == 1 || len(typed) == 0):
		d = companion
	case m.width == 1 && len(typed) == 0, m.body > 3 && body <= 2*m.body:
		d = byProduct
	}
	return t, m, d, nil
}

func newColumn(header string, field int, taken func(string) bool) recipe.Column {
	name := recipe.Unique(cmp.Or(recipe.HiveName(header), positionalName(field)), "_", taken)
	return recipe.Column{Name: name, Header: header, Guessed: true}
}

// evidence is what the sampled rows say about each guessed column.
func evidence(t *recipe.Table, in *clean.Input, rows []row) map[string]*parse.Evidence {
	all := map[string]*parse.Evidence{}
	rows = rows[:min(len(rows), max(50, 40_000/len(t.Columns)))]
	for _, c := range t.Columns {
		if field, has := in.Fields[c.Name]; has && c.Guessed {
			all[c.Name] = new(parse.Evidence)
			for _, r := range rows {
				all[c.Name].AddSpelled(r.cell(field), in.Convention)
			}
			if e := all[c.Name]; e.Allows(parse.AsNumber) && e.Forms[parse.AsNumber].Places > 1 &&
				holdsDottedCodes(c.Header, rows, field) {
				e.AddCodes()
			}
		}
	}
	return all
}

// sampledRows lists those of the first rows that are sure to be read as whole rows of the table.
func (m *match) sampledRows(in *clean.Input, limit int) []row {
	var header []string
	if m.header >= 0 {
		header = m.rows[m.header].cells()
	}
	rows := m.bodyRows()
	return slices.DeleteFunc(slices.Clone(rows[:min(len(rows), limit)]), func(r row) bool {
		repeats := len(header) > 1 && strings.EqualFold(strings.Trim(string(r.cell(0)), `"`), header[0]) &&
			strings.EqualFold(string(r.cell(1)), header[1])
		_, isTotal := slices.BinarySearch(in.Totals, r.offset())
		return r.fields() != m.width && (m.dialect.Log == nil || r.fields() == 0) || r.offset() >= in.FootAt || isTotal ||
			r.joined != nil || repeats || bytes.HasPrefix(r.raw(), []byte(bom))
	})
}

var totalPattern = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|sum|[合总小]\s*计|總計|总和)[:：]?$`)

// endsInTotal reports whether the last row is labelled a total, or sums the sampled rows.
func (f frame) endsInTotal(last []row) bool {
	if len(last) < 3 {
		return false
	}
	final, body := last[len(last)-1], f.bodyRows()
	isSampled := len(body) > 0 && body[len(body)-1].offset() >= final.offset()
	return slices.ContainsFunc(final.cells(), totalPattern.MatchString) || isSampled && f.isSum(final)
}

// hasOddShortRows reports whether most short rows have cells unlike those of
// the first columns, as when one in the middle is missing.
func (m *match) hasOddShortRows(in *clean.Input, typed typing) bool {
	short, odd := 0, 0
	for _, r := range m.bodyRows() {
		if r.fields() == 0 || r.fields() >= m.width || r.offset() >= in.FootAt {
			continue
		}
		short++
		_, misfits := typed.judge(r)
		if last := r.fields() - 1; misfits > 0 || typed[last] == nil && typed[last+1] != nil && isValue(r.cell(last)) {
			odd++
		}
	}
	return odd*2 > short
}
