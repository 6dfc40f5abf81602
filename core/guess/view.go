package guess

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/scan"
)

// A view is a sample cut into rows by one layout. Blank rows, rules and comments are left out.
type view struct {
	layout   recipe.Layout
	dialect  scan.Dialect
	rows     []row
	isWhole  bool                     // it has the table's last row
	keys     map[int]map[string][]int // see names
	typed    typing
	outlines [][]outline // see mayName
}

// Dialect is how a layout is scanned.
func Dialect(l recipe.Layout, newline byte) (d scan.Dialect, err error) {
	if l.LogFormat != "" {
		d.Newline = newline
		d.Log, err = scan.ParseLogFormat(l.LogFormat)
		return d, err
	}
	var gaps []int
	place := -1
	for word := range strings.FieldsSeq(l.Ruler) {
		width, err := strconv.Atoi(word)
		if err != nil || width < 1 {
			return d, notice.New(notice.BadRecipe, "cause", "ruler "+l.Ruler)
		}
		place += width + 1
		gaps = append(gaps, place)
	}
	return scan.Dialect{
		Gaps:      gaps[:max(len(gaps)-1, 0)],
		Delimiter: cmp.Or(l.Delimiter, "\x1f"), // a single column is read with a delimiter that text does not have
		Quote:     (l.Quote + "\x00")[0], Backslash: l.Escape == `\` || l.Escape == recipe.MySQL, Doubles: l.Escape == `"`,
		Escapes: l.Escape == recipe.MySQL, Newline: newline,
		Runs: l.Runs, Spare: l.Spare, Wrapped: l.Wrapped, Bare: l.Bare, Guards: l.Guards,
	}, nil
}

// view finds for itself the habits that may differ between files of one layout.
func (s *sample) view(layout recipe.Layout) (v *view, err error) {
	layout.Header, layout.MinFields, layout.Guards, layout.Bare = false, 0, "", layout.Quote != "" && !s.text.Sheet
	if v, ok := s.views[layout]; ok {
		return v, nil
	}
	v = &view{layout: layout}
	if v.dialect, err = Dialect(layout, s.newline); err != nil {
		return nil, err
	}
	if err := s.cut(v); err != nil {
		return nil, err
	}
	if layout.LogFormat == "" && len(v.rows) > 0 {
		if v.noticeQuoting() || v.noticeSpares() {
			err = s.cut(v)
		}
		v.noticeGuards(s.head)
		v.joinHeaders()
	}
	s.views[layout] = v
	return v, err
}

func (s *sample) cut(v *view) error {
	start, file := s.titlesEnd(), s.headFile()
	file.Size = min(file.Size, s.table.end)
	if start >= file.Size {
		v.isWhole = file.Size == s.table.end
		return nil
	}
	block, err := new(scan.Scanner).Scan(file, &v.dialect, start, file.Size, true)
	if err != nil {
		return err
	}
	v.rows = rowsOf(block, new(row), sampleRows)
	v.isWhole = file.Size == s.table.end && len(v.rows) < sampleRows
	if v.layout.Comment != "" {
		v.readComments()
	}
	return nil
}

// noticeQuoting looks for a cell that needed its quotes. It reports whether the rows may then be others.
func (v *view) noticeQuoting() (changes bool) {
	block := v.rows[0].block
	if !v.layout.Bare || bytes.IndexByte(block.Buf, v.dialect.Quote) < 0 {
		return false
	}
	delimiter, doubled := []byte(v.dialect.Delimiter[:1]), []byte(v.layout.Quote+v.layout.Quote)
	needsQuotes := func(r row) bool {
		return bytes.IndexByte(r.raw(), v.dialect.Quote) >= 0 && r.has(func(cell []byte) bool {
			return bytes.Contains(cell, delimiter) || bytes.IndexByte(cell, v.dialect.Newline) >= 0 ||
				bytes.IndexByte(cell, v.dialect.Quote) >= 0 && bytes.Contains(r.raw(), doubled)
		})
	}
	if !slices.ContainsFunc(v.rows, needsQuotes) {
		return false
	}
	v.layout.Bare, v.dialect.Bare = false, false
	return block.Strays > 0
}

// noticeSpares narrows the rows to the least width that some have and that holds the cells of all.
func (v *view) noticeSpares() (changes bool) {
	if !v.layout.Spare {
		return false
	}
	least := 2
	for _, r := range v.rows {
		for r.fills(least + 1) {
			least++
		}
	}
	width := 1 << 30
	for _, r := range v.rows {
		if r.fields() >= least {
			width = min(width, r.fields())
		}
	}
	if narrow := v.withWidth(width); len(narrow) > 0 {
		v.dialect.MaxFields, v.dialect.Numeric = width, make([]bool, width)
		for field := range width {
			v.dialect.Numeric[field] = shareOf(narrow, field, scan.StartsLikeNumber) >= 0.5
		}
	}
	return true
}

// typedFields is worked out once for a view's rows. The result must not be changed.
func (v *view) typedFields() typing {
	if v.typed == nil {
		v.typed = typedFields(v.rows)
	}
	return v.typed
}

func (v *view) withWidth(width int) []row {
	if !slices.ContainsFunc(v.rows, func(r row) bool { return r.fields() != width }) {
		return v.rows
	}
	return slices.DeleteFunc(slices.Clone(v.rows), func(r row) bool { return r.fields() != width })
}

// shareOf is the share of a field's cells that pass a test, among those that are not empty.
func shareOf(rows []row, field int, test func(cell []byte) bool) float64 {
	passed, filled := 0, 0
	for _, r := range rows[:min(len(rows), judgedRows)] {
		if cell := r.cell(field); len(cell) > 0 {
			filled++
			if test(cell) {
				passed++
			}
		}
	}
	return float64(passed) / float64(max(filled, 1))
}

// guards are what exporters add to cells so that a spreadsheet keeps them as
// text, each with the share of a column that shows the habit.
var guards = []struct {
	mark  string
	share float64
	is    func(cell []byte) bool
}{
	{"`", 0.9, func(cell []byte) bool { return bytes.LastIndexByte(cell, '`') == 0 }},
	{"\t", 0.5, func(cell []byte) bool {
		rest := bytes.Trim(cell, "\t")
		return len(rest) == len(cell)-1 && len(rest) > 0 && !bytes.ContainsAny(rest, "\t\n")
	}},
	{"'", 0.001, func(cell []byte) bool {
		return len(cell) > 2 && bytes.LastIndexByte(cell, '\'') == 0 && strings.IndexByte("-+=@", cell[1]) >= 0
	}},
}

func (v *view) noticeGuards(head []byte) {
	var body []row
	for _, guard := range guards {
		if guard.mark == v.layout.Delimiter && v.layout.Quote == "" || !bytes.Contains(head, []byte(guard.mark)) {
			continue
		}
		if body == nil {
			width, _ := usualWidth(v.rows)
			body = v.withWidth(width)
			body = body[min(len(body), 1):]
		}
		for field := 0; len(body) > 0 && field < body[0].fields(); field++ {
			if shareOf(body, field, guard.is) >= guard.share {
				v.layout.Guards += guard.mark
				break
			}
		}
	}
	v.dialect.Guards = v.layout.Guards
}

// top is the rows among which the header must be: any number of single lines, and then some more.
func (v *view) top() []row {
	lines := max(slices.IndexFunc(v.rows, func(r row) bool { return r.fills(2) }), 0)
	return v.rows[:min(len(v.rows), lines+maxTitles)]
}
