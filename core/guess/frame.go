package guess

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
)

// A frame is where a view's table lies: after titles, perhaps under a header.
type frame struct {
	*view
	header int // among the view's rows; -1 for none
	body   int
	width  int
}

func (f frame) bodyRows() []row { return f.rows[f.body:] }

// A typing says which fields hold numbers, dates or booleans, and tests a cell of each.
type typing map[int]func(cell []byte) bool

// typedFields finds the fields that are typed in most rows. The first rows may be no data, so it skips some.
func typedFields(rows []row) typing {
	width, _ := usualWidth(rows)
	rows = slices.DeleteFunc(slices.Clone(rows[:min(len(rows), 120)]), func(r row) bool { return r.fields()*2 <= width || !r.fills(min(2, width)) })
	rows = rows[min(len(rows)/2, 8):]
	typed := typing{}
	for field := range min(width, recipe.MaxColumns) {
		fits, values := 0, 0
		for _, r := range rows[:min(len(rows), 30)] {
			if cell := r.cell(field); !parse.IsNullWord(cell) {
				if values++; isValue(cell) {
					fits++
				}
			}
		}
		if fits > 0 && fits*3 >= values*2 {
			typed[field] = isValue
		}
	}
	return typed
}

// valuePattern is data that stays text and still is no name: amounts, times, addresses.
var valuePattern = regexp.MustCompile(`^([$€£¥￥] ?-?[\d.,]+|-?[\d.,]+ ?%|[\d:.,/ -]*\d|\S+@\S+\.\w+|https?://\S+)$`)

// isValue reports whether a cell is plainly data, and not the name of a column.
func isValue(cell []byte) bool {
	var e parse.Evidence
	e.Add(cell)
	return e.Forms[e.Best()].Fits > 0 || e.Codes > 0 || len(cell) < 200 && valuePattern.Match(cell)
}

// judge counts a row's typed cells that fit, and those that do not.
func (t typing) judge(r row) (fits, misfits int) {
	for field, test := range t {
		if cell := r.cell(field); parse.IsNullWord(cell) {
			continue
		} else if test(cell) {
			fits++
		} else {
			misfits++
		}
	}
	return fits, misfits
}

// findFrame looks for the header above the first row whose typed cells fit.
func (s *sample) findFrame(v *view, width int, typed typing) frame {
	f, top := frame{view: v, header: -1, width: width}, v.rows[:min(len(v.rows), maxTitles)]
	isFull := func(r row) bool {
		return r.fields()*2 > width && r.fills(max(min(2, width), min((width+2)/3, 3)))
	}
	data := slices.IndexFunc(top, func(r row) bool {
		fits, misfits := typed.judge(r)
		return fits > 0 && fits >= misfits && (isFull(r) || r.fields() == width && !isNote(r))
	})
	if data >= 0 && data+1 < len(top) && isYears(top[data]) && !isYears(top[data+1]) {
		data++
	}
	if data >= 0 {
		f.header = bestHeader(top[:data], isFull)
	} else if first := slices.IndexFunc(top, func(r row) bool { return isFull(r) && !isLabelled(r) }); first >= 0 && looksLikeNames(v.rows, first) {
		f.header = first
	}
	// Above a table without a header, only what reads as a note is a title. Other odd rows are rejected as rows.
	for f.body < len(top)-1 && f.body != data && width > 1 && !isFull(top[f.body]) && (isNote(top[f.body]) || top[f.body+1].afterBlank) {
		f.body++
	}
	if f.header >= 0 && hasIdentifier(v.rows[f.header:]) {
		f.header = -1
	}
	if s.options.Titles != nil {
		f.header, f.body = min(f.header, 0), 0
	}
	if s.options.Header != nil && !*s.options.Header {
		f.header, f.body = -1, max(f.header, f.body)
	} else if recipe.Is(s.options.Header) && f.header < 0 && len(top) > 0 {
		f.header = f.body
	}
	return f.under(f.header, typed)
}

// under puts the body below a header, and below a row of units.
func (f frame) under(header int, typed typing) frame {
	if f.header = header; header >= 0 {
		if f.body = header + 1; f.body+1 < len(f.rows) && isUnits(f.rows[f.body], typed) {
			f.body++
		}
	}
	return f
}

// bestHeader picks, of the rows above the data, the first with the most different
// names. Rows that a blank line parts from later ones are details of the export.
func bestHeader(rows []row, isFull func(row) bool) int {
	best, most := -1, 0
	for i, r := range rows {
		if !isFull(r) || isLabelled(r) {
			continue
		}
		names := slices.DeleteFunc(r.cells(), func(cell string) bool { return cell == "" })
		slices.Sort(names)
		if count := len(slices.Compact(names)); count > most || count == most && r.afterBlank {
			best, most = i, count
		}
	}
	return best
}

// looksLikeNames decides on a header where no types can tell: its cells are no values, and do not recur below.
func looksLikeNames(rows []row, at int) bool {
	for field := range rows[at].fields() {
		name := rows[at].cell(field)
		recurs := func(r row) bool {
			return bytes.Equal(r.cell(field), name) && !slices.Equal(r.cells(), rows[at].cells())
		}
		if len(name) > 0 && (len(name) > 200 || isValue(name) || slices.ContainsFunc(rows[at+1:min(len(rows), at+100)], recurs)) {
			return false
		}
	}
	return true
}

// hasIdentifier reports whether the first row has an account number or an address, above more of the same.
// Taken for a header, it would be in every script, whatever is masked.
func hasIdentifier(rows []row) bool {
	for field := range min(rows[0].fields(), recipe.MaxColumns) {
		cell := rows[0].cell(field)
		if parse.ClassOf(cell)&parse.Identifying != 0 && parse.IsIdentifierAmong(cell, classesOf(rows[1:], field)) {
			return true
		}
	}
	return false
}

// isYears reports whether a row is a label and consecutive years, as statistical tables have for a header.
func isYears(r row) bool {
	var years []int
	for _, cell := range r.cells() {
		if year, err := strconv.Atoi(cell); err == nil && year >= 1800 && year <= 2200 {
			years = append(years, year)
		} else if isValue([]byte(cell)) {
			return false
		}
	}
	for i := 1; i < len(years); i++ {
		if step := years[i] - years[i-1]; step != years[1]-years[0] || step == 0 || step*step > 100 {
			return false
		}
	}
	return len(years) >= 2 && len(years) < r.fields()
}

var (
	unitPattern = regexp.MustCompile(`^([(\[（].*[)\]）]|%|[$€£¥]|[A-Z]{3}|[kcm]?[gms]|°[CF]|万?元|pcs)$`)
	notePattern = regexp.MustCompile("(?i)^(#|\\*|```|sep=|©|\\(\\d+ rows?|notes?\\b|sources?\\b|注|备注|说明)|: |:$|：")
)

func isUnits(r row, typed typing) bool {
	fits, misfits := typed.judge(r)
	return fits == 0 && misfits > 0 && !slices.ContainsFunc(r.cells(), func(cell string) bool { return cell != "" && !unitPattern.MatchString(cell) })
}

// isLabelled reports whether a row is one detail of an export, such as "Created:,2024-01-31".
func isLabelled(r row) bool {
	first := string(r.cell(0))
	return !r.fills(3) && (strings.HasSuffix(first, ":") || strings.HasSuffix(first, "："))
}

// isNote reports whether a row reads as words about the table.
func isNote(r row) bool {
	if r.fields() == 0 {
		return false
	}
	first := r.cell(0)
	return notePattern.Match(first) || r.fields() == 1 && !isValue(first) && (bytes.Contains(first, []byte(" ")) || first[0] >= 0x80)
}

// input describes a frame for cleaning. It reads the end of the text, for footnotes.
func (s *sample) input(f frame, typed func() typing) (in *clean.Input, last []row, err error) {
	size := s.text.Size
	in = &clean.Input{Text: s.text, Layout: f.layout, Dialect: f.dialect, Top: s.top, BodyAt: size, FootAt: size, Width: f.width, Fields: map[string]int{}}
	switch {
	case f.header >= 0:
		in.Layout.Header, in.Header, in.BodyAt = true, f.rows[f.header].cells(), f.rows[f.body-1].end()
	case f.body < len(f.rows):
		in.BodyAt = f.rows[f.body].offset()
	}
	if in.HeaderAt = in.BodyAt; f.header >= 0 {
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
	if last, err = s.lastRows(f, in); err != nil {
		return nil, nil, err
	}
	if s.options.Footnotes != nil {
		return in, slices.DeleteFunc(slices.Clone(last), func(r row) bool { return r.offset() >= in.FootAt }), nil
	}
	if notes := footnotes(last, f.width, typed); notes > 0 {
		last, in.FootAt = last[:len(last)-notes], last[len(last)-notes].offset()
	}
	return in, last, nil
}

// lastRows is the end of a text's body, or all of it if the sample is the whole text.
func (s *sample) lastRows(f frame, in *clean.Input) ([]row, error) {
	if !s.isWhole() {
		from := max(in.BodyAt, s.text.Size-16<<10)
		return scanRows(s.text.File, &in.Dialect, from, s.text.Size, from == in.BodyAt)
	}
	if len(f.rows) < sampleRows {
		return f.bodyRows(), nil
	}
	return scanRows(source.FromBytes(s.text.Name, s.head), &in.Dialect, in.BodyAt, s.text.Size, true)
}

// footnotes counts the rows at the end that are notes. A full row that fits its types never is one.
func footnotes(rows []row, width int, typed func() typing) int {
	isSparse := func(r row) bool {
		if r.fields() > 0 && (r.fills(1) && !r.fills(2) || r.fields() < width && notePattern.Match(r.cell(0))) {
			fits, _ := typed().judge(r)
			return fits == 0
		}
		return false
	}
	start := len(rows)
	for start > 0 && isSparse(rows[start-1]) {
		start--
	}
	if start == len(rows) {
		return 0
	}
	// Where rows of one cell are a habit, those at the end are rows too, unless they lack their delimiters.
	habit := slices.ContainsFunc(rows[:start], func(r row) bool { return r.fields() == width && isSparse(r) })
	for ; width > 1 && start > 0 && start < len(rows); start++ {
		if r := rows[start]; isNote(r) && (r.fields() < width || !habit) || r.afterBlank && !habit && bytes.Contains(r.cell(0), []byte(" ")) {
			return len(rows) - start
		}
	}
	return 0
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
