package xlsx

import (
	"bytes"
	"math"
	"strconv"
	"time"
)

// precision is how many digits a spreadsheet shows. Those beyond are the noise of binary fractions.
const precision = 15

// appendNumber adds a number as its format means it. It reports whether the value is one.
func (b *Book) appendNumber(line, value []byte, f format) (_ []byte, isNumber bool) {
	start := len(line)
	if isShortest(value) || isLongWhole(value) {
		line = append(line, value...)
	} else if x, err := strconv.ParseFloat(string(value), 64); err == nil {
		line = appendSignificant(line, x)
	} else {
		return line, false
	}
	if f.kind == plain {
		return line, true
	}
	x, err := strconv.ParseFloat(string(line[start:]), 64)
	if f.kind == dateOrClock {
		f.kind = clock
		if x >= 1 {
			f.kind = date
		}
	}
	switch {
	case err != nil || math.IsInf(x, 0) || math.IsNaN(x):
	case f.kind == percent:
		line = append(appendSignificant(line[:start], 100*x), '%')
	case f.kind == padded:
		line = appendPadded(line[:start], x, value, f.digits)
	case x >= 0 && (f.kind != date || b.epoch()+x*day < year10000) && x < 1e9:
		line = b.appendTime(line[:start], x, f)
	}
	return line, true
}

// isShortest reports whether reading a value as a number and writing it again would change nothing.
func isShortest(value []byte) bool {
	if len(value) == 0 || len(value) > precision {
		return false
	}
	if value[0] == '-' {
		value = value[1:]
	}
	point := len(value)
	for i, b := range value {
		if b == '.' && point > i {
			point = i
		} else if b-'0' > 9 {
			return false
		}
	}
	return point > 0 && (point == 1 || value[0] != '0') && (point == len(value) || value[len(value)-1] > '0')
}

// isLongWhole finds an id, such as a card's number, that a program wrote with more digits than a spreadsheet shows.
func isLongWhole(value []byte) bool {
	digits := bytes.TrimPrefix(value, []byte("-"))
	return len(digits) > precision && digits[0] != '0' && len(bytes.TrimLeft(digits, "0123456789")) == 0
}

// appendSignificant leaves off the noise. A whole number that a double holds exactly has none.
func appendSignificant(line []byte, x float64) []byte {
	start := len(line)
	line = strconv.AppendFloat(line, x, 'f', -1, 64)
	if len(line)-start-bytes.Count(line[start:], []byte(".")) <= precision || x == math.Trunc(x) && math.Abs(x) <= 1<<53 {
		return line
	}
	return strconv.AppendFloat(line[:start], x, 'G', precision, 64)
}

func appendPadded(line []byte, x float64, written []byte, width int) []byte {
	if x < 0 {
		line = append(line, '-')
	}
	digits := strconv.AppendFloat(make([]byte, 0, 32), math.Round(math.Abs(x)), 'f', -1, 64)
	if isLongWhole(written) {
		digits = bytes.TrimPrefix(written, []byte("-"))
	}
	for range width - len(digits) {
		line = append(line, '0')
	}
	return append(line, digits...)
}

// In seconds, from 1970.
const (
	day       = 24 * 60 * 60
	epoch1900 = -25569 * day
	epoch1904 = epoch1900 + 1462*day
	year10000 = epoch1900 + 2958466*day
)

// leapDay is 29 February 1900, which spreadsheets count though it never was.
const leapDay = 60

func (b *Book) epoch() float64 {
	if b.from1904 {
		return epoch1904
	}
	return epoch1900
}

// appendTime adds a count of days, to the nearest second or, if the format shows them, millisecond.
func (b *Book) appendTime(line []byte, serial float64, f format) []byte {
	days, fraction := math.Modf(serial)
	// Half a second, which is seldom exact in binary, rounds up.
	seconds, millis := int64(days)*day+int64(fraction*day+0.50001), int64(0)
	if f.millis {
		millis = int64(math.Round(fraction * day * 1000))
		seconds, millis = int64(days)*day+millis/1000, millis%1000
	}
	hours := seconds / 3600
	if f.kind == date {
		line = b.appendDate(line, seconds/day)
		if seconds%day == 0 && millis == 0 {
			return line
		}
		line = append(line, ' ')
	}
	if f.kind == elapsed {
		line = strconv.AppendInt(line, hours, 10)
	} else {
		line = appendPair(line, hours%24)
	}
	line = appendPair(append(appendPair(append(line, ':'), seconds/60%60), ':'), seconds%60)
	if millis > 0 {
		line = appendPair(append(line, '.', byte('0'+millis/100)), millis%100)
	}
	return line
}

func (b *Book) appendDate(line []byte, days int64) []byte {
	switch {
	case b.from1904 || days > leapDay:
	case days == 0:
		return append(line, "1900-01-00"...)
	case days == leapDay:
		return append(line, "1900-02-29"...)
	default:
		days++
	}
	return time.Unix(int64(b.epoch())+days*day, 0).UTC().AppendFormat(line, time.DateOnly)
}

func appendPair(line []byte, n int64) []byte { return append(line, byte('0'+n/10), byte('0'+n%10)) }

// serialOf turns a date that is stored as text into the count of days that other cells hold.
func (b *Book) serialOf(value []byte) (serial []byte, ok bool) {
	for _, layout := range []string{"2006-01-02T15:04:05Z", "20060102T150405Z", "20060102T150405"} {
		t, err := time.Parse(layout, string(value))
		if days := (float64(t.UnixMicro())/1e6 - b.epoch()) / day; err == nil && days >= leapDay+1 {
			return strconv.AppendFloat(nil, days, 'G', precision, 64), true
		}
	}
	return nil, false
}

// whole reads an index or a count. It is -1 for anything else.
func whole(digits []byte) (n int) {
	if len(digits) == 0 || len(digits) > 9 {
		return -1
	}
	for _, b := range digits {
		if b-'0' > 9 {
			return -1
		}
		n = n*10 + int(b-'0')
	}
	return n
}
