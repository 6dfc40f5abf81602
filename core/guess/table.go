package guess

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
)

// A doubt is how little a text looks like a table.
type doubt int

const (
	plainlyTable doubt = iota
	byProduct          // alone it is a table, but beside a built-in job it is the crawler's log or a list of notes
	prose
)

// asNewTable reads a sample as a table that no recipe knows.
func (s *sample) asNewTable() (t *recipe.Table, m *match, d doubt, err error) {
	v, err := s.sniff()
	if err != nil {
		return nil, nil, d, err
	}
	width, _ := usualWidth(v.rows)
	typed := typedFields(v.rows)
	m = &match{frame: s.findFrame(v, width, typed), fields: map[string]int{}}
	t = &recipe.Table{Guessed: true, Layout: v.layout}
	var names []string
	bodyWidth, usual := usualWidth(m.bodyRows())
	if m.width = bodyWidth; m.header >= 0 && !m.damaged() {
		names, t.Layout.Header = v.rows[m.header].cells(), true
		m.width = v.rows[m.header].fields()
		if bodyWidth == m.width+1 { // only the rows end with a delimiter
			m.width = bodyWidth
		}
	}
	if m.width > recipe.MaxColumns {
		return nil, nil, d, notice.New("column-count", "file", s.text.Name, "count", m.width, "limit", recipe.MaxColumns)
	}
	names = append(names, make([]string, m.width-len(names))...)
	taken := map[string]bool{}
	for field, header := range names {
		c := newColumn(header, field, func(name string) bool { return taken[name] })
		t.Columns, m.fields[c.Name], taken[c.Name] = append(t.Columns, c), field, true
	}
	switch body := len(m.bodyRows()); {
	case s.options.Delimiter != "" || s.text.Sheet:
	case m.width == 1 && len(typed) == 0 && m.readsAsSentences(), m.width > 1 && usual*3 < 2*body && (len(typed) == 0 || m.header < 0):
		d = prose // a table has a header over typed columns, or mostly rows of one width
	case m.width == 1 && len(typed) == 0, m.body > 3 && body <= 2*m.body:
		d = byProduct
	}
	return t, m, d, nil
}

func newColumn(header string, field int, taken func(string) bool) recipe.Column {
	name := recipe.Unique(cmp.Or(recipe.HiveName(header), positionalName(field)), "_", taken)
	return recipe.Column{Name: name, Header: header, Guessed: true}
}

var markupPattern = regexp.MustCompile(`^\s*(?:(\{\s*"|\[\s*[{\["]|\[\s*\n)|(?i:(<(?:!doctype|\?xml|html|table)\b))|<[A-Za-z][^\n]*>[^\n]*)`)

// otherFormat names a text format that is not delimited.
func (s *sample) otherFormat() string {
	found := markupPattern.FindSubmatch(s.head[s.top:min(int64(len(s.head)), s.top+2000)])
	switch {
	case found == nil || s.options.Delimiter != "" || s.text.Sheet:
		return ""
	case found[1] != nil:
		return "JSON"
	// A header may begin with a tag too, but then its line has a delimiter.
	case found[2] != nil || bytes.Contains(s.head, []byte("</")) && !bytes.ContainsAny(found[0], ",;|\t"):
		return "HTML/XML"
	}
	return ""
}

func (m *match) readsAsSentences() bool {
	words, parted := 0, 0
	for _, r := range m.rows {
		if words += len(bytes.Fields(r.raw())); r.afterBlank {
			parted++
		}
	}
	return words > 6*len(m.rows) || parted > 1
}

var extensionPattern = regexp.MustCompile(`(?i)(\.(csv|tsv|txt|tab|dat|log|gz|xlsx|xlsm|\d+))+$`)

// commonStem is what the names of files start with, as a Hive name.
func commonStem(files ...string) (common string) {
	for i, file := range files {
		stem := recipe.HiveName(extensionPattern.ReplaceAllString(path.Base(file), ""))
		if i == 0 {
			common = stem
		}
		for !strings.HasPrefix(stem, common) {
			if common = strings.TrimRight(common[:len(common)-1], "_0123456789"); len(common) < 3 {
				return ""
			}
		}
	}
	return common
}

// tableName makes a name from what the names of a table's files have in common, or from their folder.
func tableName(files []string) string {
	name := commonStem(files...)
	if strings.Trim(name, "0123456789_") == "" || name == "part" || strings.HasPrefix(name, "sheet") {
		name = cmp.Or(commonStem(path.Dir(files[0])), name)
	}
	// A name in another script has no spelling in Hive, and must still differ from the next one.
	stem := extensionPattern.ReplaceAllString(path.Base(files[0]), "")
	letters := strings.Join(strings.FieldsFunc(stem, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	if strings.Trim(name, "0123456789_") == "" && letters != "" && recipe.HiveName(letters) == "" {
		return "data_" + lineHash([]byte(letters))
	}
	if name != "" && name[0] <= '9' {
		name = "data_" + name
	}
	return cmp.Or(name, "data")
}

// evidence is what the sampled rows say about each guessed column.
func (m *match) evidence(t *recipe.Table, rows []row) map[string]*parse.Evidence {
	all := map[string]*parse.Evidence{}
	rows = rows[:min(len(rows), max(50, 40_000/len(t.Columns)))]
	for _, c := range t.Columns {
		if field, has := m.fields[c.Name]; has && c.Guessed {
			all[c.Name] = new(parse.Evidence)
			for _, r := range rows {
				all[c.Name].Add(r.cell(field))
			}
		}
	}
	return all
}

// sampledRows lists rows that are sure to be read as whole rows of the table.
func (m *match) sampledRows(footAt int64) []row {
	var header []string
	if m.header >= 0 {
		header = m.rows[m.header].cells()
	}
	return slices.DeleteFunc(slices.Clone(m.bodyRows()), func(r row) bool {
		repeats := len(header) > 1 && strings.EqualFold(strings.Trim(string(r.cell(0)), `"`), header[0]) && strings.EqualFold(string(r.cell(1)), header[1])
		return r.fields() != m.width && (m.dialect.Log == nil || r.fields() == 0) || r.offset() >= footAt || repeats || bytes.HasPrefix(r.raw(), []byte(bom))
	})
}

var totalPattern = regexp.MustCompile(`(?i)^((grand )?totals?|sum|合\s*计|总\s*计|總計|总和):?$`)

// endsInTotal reports whether the last row is labelled a total, or sums the sampled rows.
func (f frame) endsInTotal(last []row) bool {
	if len(last) < 3 {
		return false
	}
	final, body := last[len(last)-1], f.bodyRows()
	isSampled := len(body) > 0 && body[len(body)-1].offset() >= final.offset()
	return slices.ContainsFunc(final.cells(), totalPattern.MatchString) || isSampled && f.isSum(final)
}
