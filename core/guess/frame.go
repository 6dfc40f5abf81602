package guess

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
)

// A frame is where a view's table lies: after titles, perhaps under a header.
type frame struct {
	*view
	header  int // among the view's rows; -1 for none
	body    int
	width   int
	inDoubt bool // whether the header is one
}

func (f frame) bodyRows() []row { return f.rows[f.body:] }

// A typing says which fields hold numbers, dates or booleans, and tests a cell of each.
type typing map[int]func(cell []byte) bool

// typedFields finds the fields that are typed in most rows. The first rows may be no data, so it skips some.
func typedFields(rows []row) typing {
	width, _ := usualWidth(rows)
	rows = slices.DeleteFunc(slices.Clone(rows[:min(len(rows), 120)]), func(r row) bool {
		return r.fields()*2 <= width || !r.fills(min(2, width))
	})
	rows = rows[min(len(rows)/2, 8):]
	typed := typing{}
	for field := range min(width, recipe.MaxColumns) {
		fits, values := 0, 0
		for _, r := range rows[:min(len(rows), 30)] {
			if cell := r.cell(field); !parse.IsNullWord(cell) {
				values++
				if isValue(cell) {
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
	if len(cell) > 0 && len(bytes.TrimLeft(cell, "0123456789")) == 0 {
		return true
	}
	if len(cell) > len("false") && !bytes.ContainsAny(cell, "0123456789@:$€£¥￥%") {
		return false
	}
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
	f, top := frame{view: v, header: -1, width: width}, v.top()
	isFull := func(r row) bool {
		return r.fields()*2 > width && r.fills(max(min(2, width), min((width+2)/3, 3)))
	}
	data := slices.IndexFunc(top, func(r row) bool {
		fits, misfits := typed.judge(r)
		return fits > 0 && fits >= misfits && r.joined == nil && (isFull(r) || r.fields() == width && !isNote(r))
	})
	if data >= 0 && data+1 < len(top) && isSeries(top[data], top[data+1]) {
		data++
	}
	joined := slices.IndexFunc(top, func(r row) bool { return r.joined != nil })
	first := slices.IndexFunc(top, func(r row) bool { return isFull(r) && !isLabelled(r) })
	switch {
	case joined >= 0 && top[joined].fields() == width && (data < 0 || joined <= data+2):
		f.header = joined
	case data >= 0:
		f.header = bestHeader(top[:data], isFull, typed)
	case first >= 0:
		if verdict := judgeNames(top[first], v.rows[first+1:]); verdict != isData {
			f.header, f.inDoubt = first, verdict == inDoubt && s.options.Header == nil
		}
	}
	// Above a table without a header, only what reads as a note is a title. Other odd rows are rejected as rows.
	for f.body < len(top)-1 && f.body != data && width > 1 && !isFull(top[f.body]) &&
		(isNote(top[f.body]) || top[f.body+1].afterBlank) {
		f.body++
	}
	if f.header >= 0 && hasIdentifier(v.rows[f.header:]) {
		f.header = -1
	}
	if s.options.Titles != nil {
		f.body = 0
		if f.header > 0 && v.rows[f.header].offset() > v.rows[0].offset() {
			f.header = 0
		}
	}
	if s.options.Header != nil && !*s.options.Header {
		if f.header >= 0 {
			f.body = slices.IndexFunc(v.rows, func(r row) bool { return r.offset() >= v.rows[f.header].offset() })
		}
		f.header = -1
	} else if recipe.Is(s.options.Header) && f.header < 0 && len(top) > 0 {
		f.header = f.body
	}
	return f.under(f.header, typed)
}

// under puts the body below a header, and below a row of units.
func (f frame) under(header int, typed typing) frame {
	f.header = header
	if header >= 0 {
		f.body = header + 1
		if f.body+1 < len(f.rows) && (f.rows[f.body].joined != nil || isUnits(f.rows[f.body], typed)) {
			f.body++
		}
	}
	return f
}

// bestHeader picks, of the rows above the data, the first with the most different
// names. Rows that a blank line parts from later ones are details of the export.
func bestHeader(rows []row, isFull func(row) bool, typed typing) int {
	best, most := -1, 0
	for i, r := range rows {
		if !isFull(r) || isLabelled(r) {
			continue
		}
		// A row with only null words in its typed fields is data, unless it could be a header that does not name them.
		isMarked := func(field int) bool { return len(r.cell(field)) > 0 }
		if fits, misfits := typed.judge(r); fits+misfits == 0 &&
			(best >= 0 && !r.afterBlank || slices.ContainsFunc(slices.Collect(maps.Keys(typed)), isMarked)) {
			continue
		}
		if best >= 0 && !r.afterBlank && isNames(rows[best]) && rows[best].reach() >= r.reach() && most+1 >= r.reach() {
			continue // the header is whole already, but for its corner
		}
		names := slices.DeleteFunc(r.cells(), func(cell string) bool { return cell == "" })
		slices.Sort(names)
		if count := len(slices.Compact(names)); count > most || count == most && r.afterBlank {
			best, most = i, count
		}
	}
	return best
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

var (
	unitPattern = regexp.MustCompile(`^([(\[（].*[)\]）]|%|[$€£¥]|[A-Z]{3}|[kcm]?[gms]|°[CF]|万?元|pcs)$`)
	notePattern = regexp.MustCompile(
		"(?i)^(#|\\*|```|sep=|©|\\(?\\d+ rows?\\b|time taken|共\\d|notes?\\b|sources?\\b|注|备注|说明)|: |:$|：")
)

// isUnits reports whether a row has only units. Over text, a unit is in brackets: USA there is a value.
func isUnits(r row, typed typing) bool {
	for field, cell := range r.cells() {
		isUnit := unitPattern.MatchString(cell) && (typed[field] != nil || strings.ContainsAny(cell, "([（"))
		if !isUnit && !parse.IsNullWord([]byte(cell)) {
			return false
		}
	}
	fits, misfits := typed.judge(r)
	return fits == 0 && misfits > 0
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
	return notePattern.Match(first) ||
		r.fields() == 1 && !isValue(first) && (bytes.Contains(first, []byte(" ")) || first[0] >= 0x80)
}
