package expr

import (
	"bytes"
	"strings"
	"time"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// compileTimeReader refuses the weeks of a month, which nothing is read by.
func compileTimeReader(source string) (any, error) {
	format, err := compileTimeFormat(source)
	if err == nil && format.(timeFormat).has("WF") {
		return nil, notice.New(notice.BadFormat, "pattern", source)
	}
	return format, err
}

// A timeReader gathers the fields of a time by their letters.
type timeReader struct {
	scanner
	values ['z' - 'A' + 1]int64
	seen   uint64
}

func (r *timeReader) set(letter byte, x int64) {
	r.values[letter-'A'] = x
	r.seen |= 1 << (letter - 'A')
}

func (r *timeReader) has(letter byte) bool { return r.seen>>(letter-'A')&1 == 1 }

func (r *timeReader) get(letter byte, otherwise int64) int64 {
	if !r.has(letter) {
		return otherwise
	}
	return r.values[letter-'A']
}

// read gives seconds since 1970, or table.Null. As in Java, fields may run over, and text after the last is ignored.
func (format timeFormat) read(text []byte) int64 {
	r := timeReader{scanner: scanner{rest: text}}
	for i, field := range format {
		if field.letter == 0 {
			r.isBroken = !r.skip(field.text[0]) || r.isBroken
			continue
		}
		r.rest = bytes.TrimLeft(r.rest, " \t")
		if field.isNumber() {
			r.readNumber(field, i+1 < len(format) && format[i+1].isNumber())
		} else {
			r.readName(field.letter)
		}
	}
	if r.isBroken {
		return table.Null
	}
	hours := r.get('H', r.get('h', r.get('K', 0))+12*r.get('a', 0))
	millis := ((r.days()*24+hours)*60+r.get('m', 0)-r.get('Z', 0))*60_000 + r.get('s', 0)*1000 + r.get('S', 0)
	return millis / 1000
}

func (r *timeReader) days() int64 {
	year := r.get('y', 1970)
	switch {
	case r.has('Y') || r.has('w') && !r.has('d'):
		first := daysOf(r.get('Y', year), 1, 1)
		return first - weekday(first) + 7*(r.get('w', 1)-1) + r.get('E', 0)
	case r.has('D'):
		return daysOf(year, 1, r.get('D', 1))
	case r.has('E') && !r.has('d'):
		first := daysOf(year, r.get('M', 1), 1)
		return first + floorMod(r.get('E', 0)-weekday(first), 7)
	}
	return daysOf(year, r.get('M', 1), r.get('d', 1))
}

// readNumber takes only the field's own count of digits if another number follows at once.
func (r *timeReader) readNumber(field timeField, abuts bool) {
	most, before := 9, len(r.rest)
	if abuts {
		most = min(field.count, most)
	}
	isNegative := r.skip('-')
	var x int64
	if isNegative {
		x = -r.number(most - 1)
	} else {
		x = r.number(most)
	}
	r.isBroken = r.isBroken || !abuts && len(r.rest) > 0 && isDigit(r.rest[0]) || abs(x) > 99_999_999
	switch letter := field.letter; {
	case letter|0x20 == 'y' && field.count <= 2 && before-len(r.rest) == 2 && x >= 0:
		earliest := int64(time.Now().Year() - 80)
		r.set(letter, earliest+floorMod(x-earliest, 100))
	case letter == 'h' && x == 12:
		r.set('h', 0)
	case letter == 'k' && x == 24:
		r.set('H', 0)
	case letter == 'k':
		r.set('H', x)
	case letter == 'L':
		r.set('M', x)
	case letter == 'u':
		r.set('E', floorMod(x, 7))
	default:
		r.set(letter, x)
	}
}

func (r *timeReader) readName(letter byte) {
	switch letter {
	case 'G':
		r.oneOf([]string{"AD"})
	case 'a':
		r.set('a', r.oneOf([]string{"AM", "PM"}))
	case 'E':
		r.set('E', r.oneOf(weekdayNames))
	case 'M', 'L':
		r.set('M', r.oneOf(monthNames)+1)
	default:
		r.set('Z', r.readOffset(letter == 'X'))
	}
}

// oneOf reads a name, or its first three letters, in either case.
func (r *timeReader) oneOf(names []string) int64 {
	for i, name := range names {
		if r.word(name) || r.word(name[:min(len(name), 3)]) {
			return int64(i)
		}
	}
	r.isBroken = true
	return 0
}

func (r *timeReader) word(word string) bool {
	isNext := len(r.rest) >= len(word) && strings.EqualFold(string(r.rest[:len(word)]), word)
	if isNext {
		r.rest = r.rest[len(word):]
	}
	return isNext
}

// readOffset gives minutes east of Greenwich.
func (r *timeReader) readOffset(isISO bool) int64 {
	if isISO && r.skip('Z') {
		return 0
	}
	isNamed := !isISO && r.word("GMT")
	sign := int64(1)
	switch {
	case r.skip('+'):
	case r.skip('-'):
		sign = -1
	case isNamed:
		return 0
	default:
		at := r.oneOf([]string{"UTC", "EDT", "EST", "CDT", "CST", "MDT", "MST", "PDT", "PST"})
		return []int64{0, -4, -5, -5, -6, -6, -7, -7, -8}[at] * 60
	}
	minutes := r.number(2) * 60
	hasColon := r.skip(':')
	r.isBroken = r.isBroken || !isISO && hasColon != isNamed
	if !isISO || len(r.rest) > 0 && isDigit(r.rest[0]) {
		minutes += r.number(2)
	}
	return sign * minutes
}
