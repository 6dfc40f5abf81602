package parse

import (
	"bytes"
	"strings"

	"hiveprep/core/table"
)

// A moment is a cell read as a date, with perhaps a time of day and an offset.
type moment struct {
	year, first, second int64 // first and second are month and day, unless unordered
	unordered           bool  // as in 1/2/2024
	shortYear           bool
	hasClock, hasZone   bool
	micros              int64 // since midnight
	zone                int64 // minutes east of UTC
}

// days is the date under a spelling, if the calendar has it.
func (m moment) days(spelling Spelling) (int64, bool) {
	month, day := m.first, m.second
	if m.unordered && spelling == DayFirst {
		month, day = day, month
	} else if m.unordered && spelling != MonthFirst {
		return 0, false
	}
	if m.year < 1 || m.year > 9999 || month < 1 || month > 12 || day < 1 {
		return 0, false
	}
	days := table.Days(m.year, month, day)
	// Hive's calendar goes from 4 to 15 October 1582.
	skipped := m.year == 1582 && month == 10 && day > 4 && day < 15
	return days, !skipped && days < table.Days(m.year+month/12, month%12+1, 1)
}

func (m moment) appendZone(dst []byte) []byte {
	if !m.hasZone {
		return dst
	}
	sign, zone := byte('+'), m.zone
	if zone < 0 {
		sign, zone = '-', -zone
	}
	return append(dst, sign, byte('0'+zone/600), byte('0'+zone/60%10), ':', byte('0'+zone/10%6), byte('0'+zone%10))
}

// AppendZone appends the offset of a timestamp's text as +HH:mm, if it has one.
func AppendZone(dst, text []byte) []byte {
	if m, ok := readMoment(trim(text)); ok {
		return m.appendZone(dst)
	}
	return dst
}

// Offset reads what AppendZone wrote, as microseconds east of UTC.
func Offset(text []byte) (micros int64, ok bool) {
	c, m := cursor{text: text}, moment{}
	ok = c.offset(&m) && bytes.Equal(m.appendZone(nil), text)
	return m.zone * 60 * table.Second, ok
}

// IsDate reports whether text is a day with no time of day.
func IsDate(text []byte) bool {
	m, ok := readMoment(trim(text))
	return ok && !m.hasClock
}

// Clock reads a time of day, such as 8:18 or 2:42 PM, as microseconds since midnight.
func Clock(text []byte) (int64, bool) {
	c := cursor{text: narrow(trim(text))}
	micros, ok := c.clock()
	return micros, ok && c.done()
}

func readMoment(text []byte) (m moment, ok bool) {
	if len(text) < 6 || len(text) > 64 {
		return m, false
	}
	c := cursor{text: narrow(text)}
	if c.name(weekdays) > 0 {
		c.skip(", ")
	}
	if start := c.at; !c.date(&m) || m.shortYear && c.peek() == ':' && c.text[start] > '9' {
		c.at = start
		return c.clockBeforeYear()
	}
	c.take(".") // as in 2019.04.19.
	if c.done() {
		return m, true
	}
	c.skip("T:,-_ ")
	c.take("at ")
	m.micros, m.hasClock = c.clock()
	if !m.hasClock {
		return m, false
	}
	c.skip(" ")
	return m, c.done() || c.offset(&m) && c.done()
}

// clockBeforeYear reads what Unix's date prints after the weekday: Jan  5 14:30:00 UTC 2024.
func (c *cursor) clockBeforeYear() (m moment, ok bool) {
	m.first = c.name(months)
	if m.first == 0 || !c.skip(" ") {
		return m, false
	}
	m.second, _ = c.digits()
	m.micros, m.hasClock = c.clock()
	c.skip(" ")
	if c.peek()-'0' > 9 && !c.offset(&m) {
		return m, false
	}
	c.skip(" ")
	return m, m.hasClock && c.year(&m) && !m.shortYear && c.done()
}

var (
	months   = strings.Fields("january february march april may june july august september october november december")
	weekdays = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
)

type cursor struct {
	text []byte
	at   int
}

func (c *cursor) done() bool { return c.at == len(c.text) }

func (c *cursor) peek() byte {
	if c.at < len(c.text) {
		return c.text[c.at]
	}
	return 0
}

func (c *cursor) take(word string) bool {
	if c.peek() != word[0] || len(c.text)-c.at < len(word) || string(c.text[c.at:c.at+len(word)]) != word {
		return false
	}
	c.at += len(word)
	return true
}

// skip passes any of the bytes in set, and reports whether there was one.
func (c *cursor) skip(set string) bool {
	start := c.at
	for i := 0; i < len(set); i++ {
		if c.peek() == set[i] {
			c.at, i = c.at+1, -1
		}
	}
	return c.at > start
}

func (c *cursor) digits() (value int64, count int) {
	for ; c.peek()-'0' <= 9 && count < 12; c.at, count = c.at+1, count+1 {
		value = value*10 + int64(c.text[c.at]-'0')
	}
	return value, count
}

// name takes one of names, or its first three letters or more, and returns its number from 1.
func (c *cursor) name(names []string) int64 {
	end := c.at
	for end < len(c.text) && c.text[end]|0x20-'a' < 26 {
		end++
	}
	if end-c.at < 3 {
		return 0
	}
	var space [9]byte
	word := lower(space[:], c.text[c.at:end])
	for i, name := range names {
		if len(word) > 0 && word[0] == name[0] && len(word) <= len(name) && name[:len(word)] == string(word) {
			c.at = end
			return int64(i + 1)
		}
	}
	return 0
}

func (c *cursor) date(m *moment) bool {
	m.first = c.name(months)
	if m.first > 0 { // Jan 31, 2024
		c.skip(". -/")
		m.second, _ = c.digits()
		c.ordinal()
		return c.skip(", -/") && c.year(m)
	}
	lead, leadDigits := c.digits()
	if leadDigits == 4 && c.take("年") {
		m.year = lead
		m.first, _ = c.digits()
		hasMonth := c.take("月")
		m.second, _ = c.digits()
		return hasMonth && (c.take("日") || c.take("号"))
	}
	c.ordinal()
	mark := c.peek()
	if leadDigits == 0 || leadDigits == 3 || leadDigits > 4 || mark != '-' && mark != '/' && mark != '.' && mark != ' ' {
		return false
	}
	c.pass(mark)
	middle := c.name(months)
	named := middle > 0
	if !named {
		middle, _ = c.digits()
	}
	if c.peek() != mark || mark == ' ' && !named {
		return false
	}
	c.pass(mark)
	if leadDigits == 4 {
		day, dayDigits := c.digits()
		m.year, m.first, m.second = lead, middle, day
		return dayDigits <= 2
	}
	m.first, m.second, m.unordered = lead, middle, !named
	if named {
		m.first, m.second = middle, lead
	}
	return c.year(m)
}

func (c *cursor) ordinal() { _ = c.take("st") || c.take("nd") || c.take("rd") || c.take("th") }

// pass moves past the mark between two parts of a date. A space may follow a dot.
func (c *cursor) pass(mark byte) {
	c.at++
	if mark == '.' {
		c.take(" ")
	}
}

func (c *cursor) year(m *moment) bool {
	year, count := c.digits()
	m.year, m.shortYear = year, count == 2
	if m.shortYear {
		m.year = 1969 + (year+31)%100 // as POSIX has it
	}
	return count == 2 || count == 4
}

func (c *cursor) clock() (micros int64, ok bool) {
	morning, afternoon := c.take("上午"), c.take("下午")
	c.skip(" ")
	hour, hourDigits := c.digits()
	// Oracle and DB2 write 14.30.00. Without a date before it, that would be a number or a date.
	dotted := c.at > hourDigits && c.take(".")
	if hourDigits < 1 || hourDigits > 2 || !dotted && !c.take(":") && !c.take("时") && !c.take("点") {
		return 0, false
	}
	minute, count := c.digits()
	ok = c.take("分") && count == 1 || count == 2
	var second int64
	if c.take(":") || dotted && c.take(".") || c.peek()-'0' <= 9 {
		second, count = c.digits()
		ok = ok && (c.take("秒") && count == 1 || count == 2)
		if c.take(".") || c.take(",") {
			fraction, places := c.digits()
			micros = fraction * table.Second / table.Pow10[places]
			ok = ok && places > 0 && fraction*table.Second%table.Pow10[places] == 0
		}
	}
	if !c.done() {
		c.skip(" '") // narrow turns the no-break space before AM into an apostrophe
		morning = morning || c.take("AM") || c.take("am")
		afternoon = afternoon || c.take("PM") || c.take("pm")
	}
	if morning || afternoon {
		ok = ok && hour <= 12 && morning != afternoon
		hour %= 12
		if afternoon {
			hour += 12
		}
	}
	return micros + (hour*3600+minute*60+second)*table.Second, ok && hour < 24 && minute < 60 && second < 60
}

func (c *cursor) offset(m *moment) bool {
	m.hasZone = c.take("Z") || c.take("UTC") || c.take("GMT")
	if c.done() || m.hasZone && c.peek() == ' ' {
		return m.hasZone
	}
	west := c.take("-")
	if !west && !c.take("+") {
		return false
	}
	hours, count := c.digits()
	var minutes int64
	if count == 4 {
		hours, minutes = hours/100, hours%100
	} else if c.take(":") {
		minutes, _ = c.digits()
	}
	m.hasZone, m.zone = true, hours*60+minutes
	if west {
		m.zone = -m.zone
	}
	return count > 0 && hours <= 18 && minutes < 60
}
