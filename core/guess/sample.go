// Package guess works out, from samples, which table each text belongs to and how
// it is read. Its guesses about types stay open until a whole pass has proved them.
package guess

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/scan"
	"hiveprep/core/source"
)

const (
	sampleLines = 40   // a sample grows until it has this many
	sampleRows  = 1000 // and no more than these are looked at
	maxTitles   = 50
	bom         = "\ufeff"
)

// A sample is the start of a text, in whole lines.
type sample struct {
	text    *source.Text
	options recipe.Options
	head    []byte
	top     int64 // after the byte-order mark
	newline byte
	views   map[recipe.Layout]*view
	sniffed *recipe.Layout
	notices []*notice.Notice
}

func newSample(text *source.Text, head []byte, options recipe.Options) (*sample, error) {
	s := &sample{text: text, options: options, head: head, newline: '\n', views: map[recipe.Layout]*view{}}
	for {
		feeds, returns := bytes.Count(s.head, []byte("\n")), bytes.Count(s.head, []byte("\r"))
		if s.newline = '\n'; returns > 2*feeds {
			s.newline = '\r'
		}
		lines, size := max(feeds, returns), int64(len(s.head))
		if s.isWhole() || lines >= sampleLines+*cmp.Or(options.Titles, new(0)) || lines > 2 && size >= 4<<20 {
			break
		}
		if size > scan.MaxRecord {
			if lines > 0 {
				break
			}
			return nil, notice.New("record-limit", "file", text.Name, "limit", scan.MaxRecord)
		}
		s.head = make([]byte, min(8*size, text.Size))
		if err := text.ReadAt(s.head, 0); err != nil {
			return nil, err
		}
	}
	if !s.isWhole() {
		s.head = s.head[:bytes.LastIndexByte(s.head, s.newline)+1]
	}
	for bytes.HasPrefix(s.head[s.top:], []byte(bom)) {
		s.top += int64(len(bom))
	}
	return s, nil
}

func (s *sample) isWhole() bool { return int64(len(s.head)) == s.text.Size }

// A view is a sample cut into rows by one layout. Blank rows are left out.
type view struct {
	layout   recipe.Layout
	dialect  scan.Dialect
	rows     []row
	keys     map[int]map[string][]int // see names
	outlines [][]outline              // see mayName
}

type row struct {
	block      *scan.Block
	record     int
	afterBlank bool
}

// Dialect is how a layout is scanned.
func Dialect(layout recipe.Layout, newline byte) (d scan.Dialect, err error) {
	if d.Newline = newline; layout.LogFormat != "" {
		d.Log, err = scan.ParseLogFormat(layout.LogFormat)
		return d, err
	}
	// A single column is read with a delimiter that text does not have.
	d.Delimiter, d.Quote, d.Backslash = cmp.Or(layout.Delimiter, "\x1f"), (layout.Quote + "\x00")[0], layout.Escape != ""
	return d, nil
}

func (s *sample) view(layout recipe.Layout) (*view, error) {
	layout.Header, layout.MinFields = false, 0
	if v, ok := s.views[layout]; ok {
		return v, nil
	}
	dialect, err := Dialect(layout, s.newline)
	if err != nil {
		return nil, err
	}
	v, start := &view{layout: layout, dialect: dialect}, s.titlesEnd()
	if v.rows, err = scanRows(source.FromBytes(s.text.Name, s.head), &v.dialect, start, int64(len(s.head)), true); err != nil {
		return nil, err
	}
	v.rows, s.views[layout] = v.rows[:min(len(v.rows), sampleRows)], v
	return v, nil
}

// titlesEnd is where the lines end that the options say to skip.
func (s *sample) titlesEnd() int64 {
	end := s.top
	for range *cmp.Or(s.options.Titles, new(0)) {
		next := bytes.IndexByte(s.head[end:], s.newline)
		if next < 0 {
			break
		}
		end += int64(next + 1)
	}
	return end
}

func scanRows(file source.File, dialect *scan.Dialect, lo, hi int64, known bool) (rows []row, err error) {
	if lo >= hi {
		return nil, nil
	}
	block, err := new(scan.Scanner).Scan(file, dialect, lo, hi, known)
	if err != nil {
		return nil, err
	}
	afterBlank := false
	for i := range block.Rows {
		if !block.IsBlank(i) {
			rows = append(rows, row{block, i, afterBlank})
		}
		afterBlank = len(rows) == 0 || rows[len(rows)-1].record != i
	}
	return rows, nil
}

func (r row) fields() int   { return max(int(r.block.Rows[r.record].Fields), 0) }
func (r row) offset() int64 { return r.block.Offset(r.record) }
func (r row) end() int64    { return r.block.Offset(r.record + 1) }
func (r row) raw() []byte   { return r.block.Raw(r.record) }

// cell is a field's text, or nothing where the row has none.
func (r row) cell(field int) []byte {
	if field >= r.fields() {
		return nil
	}
	return r.block.Cell(r.block.Rows[r.record], field, false)
}

// cells is the row up to its last field that is not empty.
func (r row) cells() []string {
	cells := make([]string, max(r.block.Filled(r.block.Rows[r.record]), 0))
	for i := range cells {
		cells[i] = r.text(i)
	}
	return cells
}

func (r row) text(field int) string { return strings.ToValidUTF8(string(r.cell(field)), `\N`) }

// fills reports whether at least so many cells are not empty.
func (r row) fills(least int) bool {
	for field := 0; field < r.fields() && least > 0; field++ {
		if len(r.cell(field)) > 0 {
			least--
		}
	}
	return least <= 0
}

// usualWidth is the commonest field count, and how many rows have it. Of two that
// are about as common, the one that comes first wins: it is the header's.
func usualWidth(rows []row) (width, count int) {
	if len(rows) > 0 && rows[0].fields() > 1 && !slices.ContainsFunc(rows, func(r row) bool { return r.fields() != rows[0].fields() }) {
		return rows[0].fields(), len(rows)
	}
	counts := map[int]int{}
	for _, r := range rows {
		counts[r.fields()]++
	}
	for _, r := range rows {
		if n := r.fields(); n > 1 && counts[n]*10 > count*11 {
			width, count = n, counts[n]
		}
	}
	if width == 0 {
		return 1, counts[1]
	}
	return width, count
}
