package expr

import (
	"bytes"
	"strings"
	"time"

	"hiveprep/core/table"
)

// The days of 0001-01-01 and 9999-12-31. A time outside them is NULL.
const (
	firstDay = -719162
	lastDay  = 2932896
)

func (c *call) putDate(days int64) {
	if days >= firstDay && days <= lastDay {
		c.put(days)
	}
}

func (c *call) putTime(micros int64) {
	if isOnCalendar(micros) {
		c.put(micros)
	}
}

func isOnCalendar(micros int64) bool {
	return micros >= firstDay*table.Day && micros < (lastDay+1)*table.Day
}

func floorMod(a, b int64) int64 { return a - table.FloorDiv(a, b)*b }

// splitTime gives a timestamp's day, and the microseconds into it.
func splitTime(micros int64) (days, clock int64) {
	days = table.FloorDiv(micros, table.Day)
	return days, micros - days*table.Day
}

// daysOf counts the days to a date whose month and day may run over into the next, or back into the last.
func daysOf(year, month, day int64) int64 {
	const daysIn400Years = 146097
	months := year*12 + month - 1
	cycles := table.FloorDiv(months, 400*12) - 1
	months -= cycles * 400 * 12
	return table.Days(months/12, months%12+1, 1) + cycles*daysIn400Years + day - 1
}

func daysInMonth(year, month int64) int64 { return daysOf(year, month+1, 1) - daysOf(year, month, 1) }

// addMonths keeps the day of the month, or takes the last if there is no such day.
func addMonths(days, months int64) int64 {
	year, month, day := table.Civil(days)
	return daysOf(year, month+months, min(day, daysInMonth(year, month+months)))
}

// A scanner reads the fields of a time. After a fault it stays broken.
type scanner struct {
	rest     []byte
	isBroken bool
}

// number reads from one digit up to most.
func (s *scanner) number(most int) (x int64) {
	n := 0
	for ; n < most && n < len(s.rest) && isDigit(s.rest[n]); n++ {
		x = x*10 + int64(s.rest[n]-'0')
	}
	s.rest, s.isBroken = s.rest[n:], s.isBroken || n == 0
	return x
}

// skip passes a character if it comes next.
func (s *scanner) skip(mark byte) bool {
	isNext := len(s.rest) > 0 && s.rest[0] == mark
	if isNext {
		s.rest = s.rest[1:]
	}
	return isNext
}

// after reads a mark and then one or two digits.
func (s *scanner) after(mark byte) int64 {
	s.isBroken = !s.skip(mark) || s.isBroken
	return s.number(2)
}

func (s *scanner) date() int64 {
	year := s.number(5)
	month := s.after('-')
	return daysOf(year, month, s.after('-'))
}

// fraction reads any point and the digits after it, as microseconds.
func (s *scanner) fraction() int64 {
	if !s.skip('.') {
		return 0
	}
	before := len(s.rest)
	x := s.number(6)
	x *= table.Pow10[6-before+len(s.rest)]
	s.rest = bytes.TrimLeft(s.rest, digitCharacters)
	return x
}

func (s *scanner) clock() int64 {
	micros := s.number(2) * hour
	micros += s.after(':') * minute
	micros += s.after(':') * table.Second
	return micros + s.fraction()
}

// parseDay reads yyyy-M-d, and ignores what follows a space. It gives table.Null for what is no date.
func parseDay(text []byte) int64 {
	s := scanner{rest: trimControls(text)}
	days := s.date()
	if s.isBroken || len(s.rest) > 0 && s.rest[0] != ' ' {
		return table.Null
	}
	return days
}

// parseDate takes all that parseTimestamp does.
func parseDate(text []byte) int64 {
	if days := parseDay(text); days != table.Null {
		return days
	}
	return table.FloorDiv(parseTimestamp(text), table.Day)
}

// parseTimestamp reads a date and any H:m:s. As in Hive 3.1, a zone is ignored, and so is a time that cannot be read.
func parseTimestamp(text []byte) int64 {
	s := scanner{rest: trimControls(text)}
	days := s.date()
	switch {
	case s.isBroken || days > lastDay:
		return table.Null
	case len(s.rest) == 0:
		return days * table.Day
	case !s.skip(' '):
		return parseISO(string(trimControls(text)))
	}
	clock := s.clock()
	if s.isBroken || len(s.rest) > 0 && !isZone(strings.TrimPrefix(string(s.rest), " ")) {
		clock = 0
	}
	return days*table.Day + clock
}

func parseISO(text string) int64 {
	if len(text) == len("2006-01-02T15:04") {
		text += ":00"
	}
	t, err := time.Parse("2006-01-02T15:04:05", text)
	if err != nil || text[len("2006-01-02T15")] != ':' || strings.Contains(text, ",") {
		return table.Null
	}
	return t.UnixMicro()
}
