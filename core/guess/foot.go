package guess

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"hiveprep/core/clean"
)

// input describes a frame for cleaning. It reads the end of the text, for footnotes.
func (s *sample) input(f frame, typed func() typing) (in *clean.Input, last []row, err error) {
	size := s.table.end
	in = &clean.Input{Text: s.text, Layout: f.layout, Dialect: f.dialect, Top: s.top, BodyAt: size, FootAt: size,
		Width: f.width, Fields: map[string]int{}, TimeZone: s.options.TimeZone}
	switch {
	case f.header >= 0:
		in.Layout.Header, in.Header, in.BodyAt = true, f.rows[f.header].cells(), f.rows[f.body-1].end()
	case f.body < len(f.rows):
		in.BodyAt = f.rows[f.body].offset()
	}
	in.HeaderAt = in.BodyAt
	if f.header >= 0 {
		in.HeaderAt = f.rows[f.header].offset()
	}
	if s.options.Titles != nil {
		in.TitleCheck = cmp.Or(s.options.TitleCheck, s.titleHash())
	}
	if s.options.Footnotes != nil {
		err = s.skipFootnotes(f, in, typed)
	}
	if err != nil || f.dialect.Log != nil {
		return in, nil, err
	}
	if last, err = s.tail(f.view); err != nil {
		return nil, nil, err
	}
	for len(last) > 0 && last[0].offset() < in.BodyAt {
		last = last[1:]
	}
	if s.options.Footnotes != nil {
		return in, slices.DeleteFunc(slices.Clone(last), func(r row) bool { return r.offset() >= in.FootAt }), nil
	}
	if notes := footnotes(last, f.filledWidth(), typed); notes > 0 {
		last, in.FootAt = last[:len(last)-notes], last[len(last)-notes].offset()
	}
	return in, last, nil
}

// tail is the last rows of the table.
func (s *sample) tail(v *view) (rows []row, err error) {
	if rows, isKnown := s.tails[v]; isKnown {
		return rows, nil
	}
	if v.isWhole || len(v.rows) == 0 {
		return v.rows, nil
	}
	file, first := s.text.File, v.rows[0].offset()
	from := max(first, s.table.end-16<<10)
	file.Size = s.table.end
	if s.isWhole() {
		file.Data, from = s.headFile().Data, first
	}
	s.tails[v], err = scanRows(file, &v.dialect, from, file.Size, from == first)
	return s.tails[v], err
}

var rowCount = regexp.MustCompile(`^\(?\d+ rows? (affected|selected|in set)[^,;|\t]*$`)

// footnotes counts the rows at the end that are notes or a summary. A row that has
// every field and fits its types is one only if it has a single cell and stands apart.
func footnotes(rows []row, width int, typed func() typing) int {
	isOdd := func(r row) bool { return r.fields() < width || !r.fills(2) || rowCount.Match(r.raw()) }
	start := len(rows)
	for start > 0 && width > 1 && isOdd(rows[start-1]) {
		start--
	}
	if start == len(rows) {
		return 0
	}
	// Where rows of one cell are a habit, so may blank lines between them be.
	habit := slices.ContainsFunc(rows[:start], func(r row) bool {
		return r.fields() == width && !r.fills(2) && r.afterBlank
	})
	for ; start > 0 && start < len(rows); start++ {
		r := rows[start]
		fits, misfits := typed().judge(r)
		isApart := (r.afterBlank || r.afterRule) && !habit
		isWords := isNote(r) ||
			r.fields() > 0 && fits == 0 &&
				(isApart && !isValue(r.cell(0)) || start+1 < len(rows) && isSummary(r, rows[start+1]))
		if rowCount.Match(r.raw()) || r.fields() < width && isWords || fits == 0 && isWords && (isApart || misfits > 0) {
			return len(rows) - start
		}
	}
	return 0
}

// isSummary reports whether two rows are names and the figures that they name.
func isSummary(names, figures row) bool {
	return isNames(names) && figures.reach() == names.reach() &&
		!figures.has(func(cell []byte) bool { return !isValue(cell) })
}

// linesFromEnd returns where the last lines of the text start, not counting blank ones at its very end.
func (s *sample) linesFromEnd(lines int, least int64) (int64, error) {
	from := max(least, s.text.Size-1<<20)
	tail := make([]byte, s.text.Size-from)
	if err := s.text.ReadAt(tail, from); err != nil || lines <= 0 {
		return s.text.Size, err
	}
	end := len(bytes.TrimRight(tail, "\r\n"))
	for ; lines > 0 && end >= 0; lines-- {
		end = bytes.LastIndexByte(tail[:end], s.newline)
	}
	return from + int64(end+1), nil
}

// filledWidth is the width without a last field that only a delimiter at the end of each line makes.
func (f frame) filledWidth() int {
	if f.width > 2 && (f.header < 0 || f.rows[f.header].reach() < f.width) && !f.hasValues(f.width-1) {
		return f.width - 1
	}
	return f.width
}
