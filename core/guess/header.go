package guess

import (
	"bytes"
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hiveprep/core/parse"
	"hiveprep/core/table"
)

// isNames reports whether a row has two names or more, and no value.
func isNames(r row) bool { return r.fills(2) && !r.has(isValue) }

// readComments takes the comments out of the rows. The last above them that
// lists the fields, as a W3C log's does, is the header.
func (v *view) readComments() {
	var rows []row
	for _, r := range v.rows {
		isAbove := len(rows) == 0 || rows[len(rows)-1].joined != nil
		if listed := listedFields(r.raw()); listed != nil && isAbove {
			r.joined, rows = &joinedHeader{names: listed}, nil
		} else if bytes.HasPrefix(r.raw(), []byte(v.layout.Comment)) {
			continue
		}
		rows = append(rows, r)
	}
	v.rows = rows
}

// joinHeaders adds, after a header that is not one plain row, the row that it stands for.
func (v *view) joinHeaders() {
	top := v.top()
	for at := 0; at+1 < len(top) && v.layout.Comment == ""; at++ {
		if top[at].fills(2) && top[at].has(isValue) && !isLabelled(top[at]) && !isSeries(top[at], top[at+1]) && at > 3 {
			return
		}
		if header := withRowNames(top[at], v.rows[at+1:]); header.joined != nil {
			v.rows = slices.Insert(v.rows, at+1, header)
			return
		}
		if at+2 < len(top) {
			if header := ofTwoRows(top[at], top[at+1], top[at+2]); header.joined != nil {
				v.rows = slices.Insert(v.rows, at+2, header)
				return
			}
		}
	}
}

// withRowNames gives an unnamed first column to a header that is one short, as R writes it.
func withRowNames(header row, below []row) row {
	below = below[:min(len(below), judgedRows)]
	width, count := header.fields()+1, 0
	if below[0].fields() != width || len(below) < 2 || !isNames(header) || slices.Contains(header.cells(), "") ||
		header.reach() < header.fields() {
		return header
	}
	firsts := map[string]string{} // a row that is there twice does not count against them
	for _, r := range below {
		if seen, twice := firsts[r.text(0)]; r.fields() != width || twice && seen != string(r.raw()) {
			return header
		}
		firsts[r.text(0)] = string(r.raw())
		count += min(len(r.cell(width-1)), 1)
	}
	if count*2 > len(below) {
		header.joined = &joinedHeader{names: append([]string{""}, header.cells()...)}
	}
	return header
}

// ofTwoRows joins a row of groups, each over several columns, with the row of names below it.
func ofTwoRows(groups, names, data row) row {
	if names.afterBlank || groups.fields() < 3 || groups.reach() < 2 || names.reach() < groups.reach() ||
		!isNames(names) || !data.has(isValue) {
		return groups
	}
	if groups.has(func(cell []byte) bool { return isValue(cell) && !isPeriod(cell) }) || isLabelled(groups) {
		return groups
	}
	var joined []string
	group, spans, isNeeded := "", false, false
	cells := names.cells()
	for field, name := range cells {
		own := groups.text(field)
		spans = spans || group != "" && name != "" && (own == "" || own == group)
		isNeeded = isNeeded || own != "" && (name == "" || name == own) ||
			name != "" && slices.Contains(cells[:field], name)
		if own != "" {
			group = own
		}
		if name == "" || name == group { // its cell is merged down
			name, group = cmp.Or(name, own), ""
		}
		joined = append(joined, strings.TrimSpace(group+" "+name))
	}
	// A row of units has gaps too, but has no names under the gaps of the row above.
	if spans && (isNeeded || len(groups.cell(0)) == 0 && groups.fills(2) && names.reach() > 3) {
		groups.joined = &joinedHeader{append(joined, make([]string, names.fields()-len(joined))...),
			names.record - groups.record}
	}
	return groups
}

var monthPattern = regexp.MustCompile(`^(\d{4})[-/.年](0?[1-9]|1[0-2])月?$`)

// period is the place in time of a year, a month or a day, and which of them it is.
func period(cell []byte) (place int64, kind byte) {
	if year, err := strconv.ParseInt(string(cell), 10, 64); err == nil && year >= 1800 && year <= 2200 {
		return year, 'y'
	}
	if month := monthPattern.FindSubmatch(cell); month != nil {
		year, _ := strconv.ParseInt(string(month[1]), 10, 64) // the pattern has checked both
		number, _ := strconv.ParseInt(string(month[2]), 10, 64)
		return year*12 + number, 'm'
	}
	for _, spelling := range []parse.Spelling{parse.MonthFirst, parse.DayFirst} {
		if day, _ := (parse.Reader{Type: table.Date.Type(), Spelling: spelling}).Value(cell); day != table.Null {
			return day, 'd'
		}
	}
	return 0, 0
}

func isPeriod(cell []byte) bool {
	_, kind := period(cell)
	return kind != 0
}

// isSeries reports whether a row is labels and a run of years, months or days, and the next row is not.
func isSeries(r, next row) bool {
	var places []int64
	var kind byte
	alike := 0
	for field := range r.reach() {
		place, own := period(r.cell(field))
		if own == 0 && isValue(r.cell(field)) || own != 0 && kind != 0 && own != kind {
			return false
		} else if own == 0 {
			continue
		}
		places, kind = append(places, place), own
		if _, below := period(next.cell(field)); below == own || own != 'y' && parse.IsNullWord(next.cell(field)) {
			alike++
		}
	}
	if kind != 'y' {
		return len(places) >= 2 && alike*2 < len(places)
	}
	return len(places) < r.fields() && stepsEvenly(places) && (alike < len(places) || !stepsEvenly(yearsOf(next)))
}

func yearsOf(r row) (years []int64) {
	for field := range r.fields() {
		if year, kind := period(r.cell(field)); kind == 'y' {
			years = append(years, year)
		}
	}
	return years
}

func stepsEvenly(years []int64) bool {
	for i := 1; i < len(years); i++ {
		if step := years[i] - years[i-1]; step != years[1]-years[0] || step == 0 || step*step > 100 {
			return false
		}
	}
	return len(years) >= 2
}

// A likelihood is how sure it is that a first row of text is a header.
type likelihood int

const (
	isData likelihood = iota
	inDoubt
	isHeader
)

var usualName = regexp.MustCompile(
	`(?i)(^|[_ ])(id|name|title|type|code|key|value|city|country|category|status|text|description)s?$|^col|[名称号类型别注址题态]$`)

// judgeNames decides on a header where no types can tell, by what the cells of each column have in common.
func judgeNames(first row, below []row) likelihood {
	below = slices.DeleteFunc(slices.Clone(below[:min(len(below), 100)]), func(r row) bool {
		return bytes.Equal(r.raw(), first.raw())
	})
	alike, unlike := 0, 0
	for field := range first.fields() {
		name := first.cell(field)
		if len(name) == 0 {
			continue
		}
		if len(name) > 200 || isValue(name) ||
			slices.ContainsFunc(below, func(r row) bool { return bytes.Equal(r.cell(field), name) }) {
			return isData
		}
		shared, repeats := sharedShape(below, field)
		switch own := shapeOf(name); {
		case shared&^own != 0, usualName.Match(name):
			unlike++
		case shared&^(capital|small) != 0:
			alike++
		case repeats:
			unlike++
		}
	}
	switch {
	case unlike > 0 || len(below) < 2:
		return isHeader
	case alike > 0:
		return isData
	}
	return inDoubt
}

// A shape has a bit for each kind of character in a cell, and for how it starts.
type shape uint64

const capital, small, digit shape = 1, 2, 4

func shapeOf(cell []byte) (s shape) {
	for at, r := range string(cell) {
		switch {
		case unicode.IsDigit(r):
			s |= digit
		case at == 0 && unicode.IsUpper(r):
			s |= capital
		case at == 0 && unicode.IsLower(r):
			s |= small
		case r != '_' && (unicode.IsPunct(r) || unicode.IsSymbol(r)):
			s |= 8 << (r % 61)
		}
	}
	return s
}

// sharedShape is what at least two cells of a field have and nearly none lacks.
// It also reports whether its cells repeat.
func sharedShape(rows []row, field int) (shared shape, repeats bool) {
	var counts [64]int
	filled, distinct, lines := 0, map[string]bool{}, map[string]bool{}
	for _, r := range rows {
		if cell := r.cell(field); len(cell) > 0 && !lines[string(r.raw())] {
			filled, distinct[string(cell)], lines[string(r.raw())] = filled+1, true, true
			for s := shapeOf(cell); s != 0; s &= s - 1 {
				counts[bits.TrailingZeros64(uint64(s))]++
			}
		}
	}
	for bit, count := range counts {
		if count >= 2 && count*4 >= filled*3 {
			shared |= 1 << bit
		}
	}
	return shared, len(distinct)*4 <= filled
}
