package guess

import (
	"bytes"
	"regexp"
	"slices"

	"hiveprep/core/parse"
)

// A fit is how well a view explains its sample. The table reaches from the first row of the usual width to the last.
type fit struct {
	width, rows int
	even        float64 // the share of the table's lines that are in rows of that width
	split       float64 // and of those that have the delimiter at all
	extent      float64 // the table's share of the sample
	typed       int     // fields that hold values
	hasHeader   bool    // over some of those
	looksNamed  bool    // it has none, but its first row is unlike the others
	torn        float64 // the share of cells that have a quote or a bracket left on them
	strays      bool
	isOneValue  bool // each line is a value as it stands
	isLone      bool // only a few lines have the delimiter, as some names in a list have a comma
}

// score is the one measure by which readings compete.
func (r reading) score(v *view) float64 {
	f := v.fit()
	if f.width < 2 || f.isLone || r.needs != nil && !r.needs(f) {
		return 0
	}
	score := r.weight*(f.even+f.split)/2*(1+f.extent)/2 + 0.3*float64(f.typed)/float64(f.typed+2) - 0.5*f.torn
	if f.hasHeader || f.looksNamed {
		score += 0.15
	}
	if f.strays {
		score -= 0.01
	}
	return max(score, 0.01)
}

func (f fit) isRegular() bool {
	return f.even >= 0.9 && f.rows > 1 && !f.isOneValue && (f.extent > 0.5 || f.hasHeader)
}

func (v *view) fit() (f fit) {
	f.width, f.rows = usualWidth(v.rows)
	if f.width < 2 {
		return f
	}
	usual := v.withWidth(f.width)
	start, end := usual[0].offset(), usual[len(usual)-1].end()
	var lines, even, split, splitRows int
	for _, r := range v.rows {
		if r.fields() > 1 {
			splitRows++
		}
		if r.offset() < start || r.offset() >= end ||
			usual[0].joined != nil && r.joined == nil && r.offset() < usual[0].end() {
			continue
		}
		lines += r.lines()
		if r.fields() > 1 {
			split += r.lines()
		}
		if r.fields() == f.width {
			even += r.lines()
		}
	}
	last := v.rows[len(v.rows)-1]
	f.even, f.split = float64(even)/float64(lines), float64(split)/float64(lines)
	f.extent = float64(end-start) / float64(last.end()-v.rows[0].offset())
	f.strays = last.block.Strays > 0

	judged := usual[min(len(usual)/2, 8):]
	judged = judged[:min(len(judged), 8)]
	f.judgeCells(usual[0], judged)
	isTogether := f.even > 0.8 && (f.typed > 0 || last.fields() > 1 && splitRows*3 >= len(v.rows))
	f.isLone = v.rows[0].fields() < 2 && (f.rows < 2 || splitRows*2 <= len(v.rows) && !isTogether)
	return f
}

func (f *fit) judgeCells(first row, rows []row) {
	width := min(f.width, 50)
	for field := range width {
		if shareOf(rows, field, isValue) > 0.6 {
			f.typed++
			f.hasHeader = f.hasHeader || len(first.cell(field)) > 0
		}
		f.torn += shareOf(rows, field, isTorn) / float64(width)
	}
	f.hasHeader = f.hasHeader && isNames(first)
	f.looksNamed = f.typed == 0 && f.torn == 0 && len(rows) > 1 && isNames(first) && judgeNames(first, rows) == isHeader
	f.isOneValue = !slices.ContainsFunc(rows, func(r row) bool {
		return r.fills(2) && !isWholeValue(bytes.TrimSpace(r.raw()))
	})
}

// isTorn reports whether a cell starts or ends as if a quoted or bracketed one
// had been cut or not been opened, or holds a tab.
func isTorn(cell []byte) bool {
	first, last := cell[0], cell[len(cell)-1]
	return bytes.Count(cell, []byte(`"`))%2 == 1 || len(cell) > 1 && first == last && (first == '"' || first == '\'') ||
		bytes.IndexByte(cell, '\t') > 0 && bytes.IndexByte(cell, '\n') < 0 || first == '[' && bytes.IndexByte(cell, ']') < 0
}

var addressPattern = regexp.MustCompile(
	`^([\w.+-]+@[\w-]+(\.[\w-]+)+|[a-z]+://\S+|\d{1,3}(\.\d{1,3}){3}(:\d+)?|[0-9a-fA-F]{2}(:[0-9a-fA-F]{2}){5}|` +
		`([0-9a-f]{1,4}:){2,}(:[0-9a-f]{1,4})+)$`)

// isWholeValue reports whether a text is one number, time or address, whatever marks it has inside.
func isWholeValue(text []byte) bool {
	var e parse.Evidence
	e.Add(text)
	_, isClock := parse.Clock(text)
	return e.Forms[e.Best()].Fits > 0 || isClock || addressPattern.Match(text)
}
