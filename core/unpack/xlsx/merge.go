package xlsx

import (
	"bytes"
	"regexp"
	"slices"
)

// A merge is the first column of a merged range, with its rows. Both count from 1.
type merge struct {
	column, first, last int
	field               []byte
}

func mergeOf(ref []byte) merge {
	from, to, _ := bytes.Cut(ref, []byte(":"))
	row := func(cell []byte) int {
		return whole(cell[bytes.LastIndexFunc(cell, func(r rune) bool { return r < '0' || r > '9' })+1:])
	}
	if columnOf(from) == 0 || row(from) < 1 {
		return merge{}
	}
	return merge{column: columnOf(from), first: row(from), last: row(to)}
}

var (
	numberField = regexp.MustCompile(`^"?[-(]?[$€£¥￥]? ?-?(0|[1-9][\d,]*)(\.\d+)?(E[-+]\d+)? ?[%€元)]?"?$`)
	idHeader    = regexp.MustCompile(
		`(?i)(^|[^a-z])(id|no|nr|number|code|year|month|week|day|class|grade|order|invoice)[^a-z]*$|(?-i:[a-z]I[Dd])$|` +
			`[号码年月班级]"?$|年份|月份|年度`)
	measureHeader = regexp.MustCompile(
		`(?i)amount|total|budget|revenue|sales|cost|price|paid|balance|qty|quantity|[额款费量价]|预算|收入|支出`)
)

// isMeasure reports whether repeating a field would add to a sum. A whole number is an id if its
// header says so, or if nothing says otherwise and it is first in its row, or long and not round.
func isMeasure(field, header []byte, column int) bool {
	isWhole := len(bytes.Trim(field, "0123456789")) == 0
	looksLikeID := column == 1 || len(field) >= 9 && !bytes.HasSuffix(field, []byte("0000"))
	return numberField.Match(field) &&
		(!isWhole || !idHeader.Match(header) && (!looksLikeID || measureHeader.Match(header)))
}

// fillDown gives the text, dates and ids that are merged down to each of their rows.
func (l *Lines) fillDown(merges []merge, limit int64) (*Lines, error) {
	slices.SortStableFunc(merges, func(a, b merge) int { return a.first - b.first })
	filled := &Lines{Uncomputed: l.Uncomputed}
	open, headers := make([]merge, max(l.widest, 1)), make([][]byte, max(l.widest, 1)) // by column
	for _, page := range append(l.full, l.page) {
		for text := page.text; len(text) > 0; {
			var fields [][]byte
			fields, text = cutLine(text)
			row := filled.count + 1
			for ; len(merges) > 0 && merges[0].first <= row; merges = merges[1:] {
				m := merges[0]
				if m.column > len(fields) {
					continue
				}
				m.field = fields[m.column-1]
				if isMeasure(m.field, headers[m.column-1], m.column) {
					filled.MergedMeasures++
				} else {
					open[m.column-1] = m
				}
			}
			filled.addLine(fields, open, headers)
			if filled.held() > limit {
				return filled, ErrTooLarge
			}
		}
	}
	return filled, nil
}

// addLine leaves a row blank that has nothing but what is merged into it.
func (l *Lines) addLine(fields [][]byte, open []merge, headers [][]byte) {
	isBlank := !slices.ContainsFunc(fields, func(field []byte) bool { return len(field) > 0 })
	for i := 0; i < len(open) && !isBlank; i++ {
		var field []byte
		if i < len(fields) {
			field = fields[i]
		}
		if len(field) > 0 && field[0] > '9' {
			headers[i] = field
		}
		if len(field) == 0 && open[i].last > l.count {
			field = open[i].field
		}
		if len(field) > 0 {
			l.text = append(l.startField(i+1), field...)
		}
	}
	l.endLine()
}

// cutLine gives the fields of the first line as they are written, with their quotes.
func cutLine(text []byte) (fields [][]byte, rest []byte) {
	start, isQuoted := 0, false
	for at, b := range text {
		isQuoted = isQuoted != (b == '"')
		if isQuoted || b != ',' && b != '\n' {
			continue
		}
		fields, start = append(fields, text[start:at]), at+1
		if b == '\n' {
			break
		}
	}
	return fields, text[start:]
}
