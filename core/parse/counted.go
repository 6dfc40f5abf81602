package parse

import (
	"math"
	"sync"
	"time"
	_ "time/tzdata" // a browser has none to lend

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// IsUnix reports whether a spelling counts from 1970 in UTC, so that a time zone bears on it.
func (s Spelling) IsUnix() bool { return s == UnixSeconds || s == UnixMillis || s == UnixMicros }

// CountOf is the spelling in which a number is a date of our own age, or Standard if there is none.
func CountOf(text []byte) Spelling {
	n, ok := readNumber(trim(text), Standard)
	if !ok || n.negative || n.scientific {
		return Standard
	}
	if m, ok := readDigits(n); ok && m.year >= 1900 && m.year < 2200 {
		if _, isReal := m.days(Standard); isReal {
			return Digits
		}
	}
	switch n.whole {
	case 5:
		return DayCount
	case 9, 10:
		return UnixSeconds
	case 12, 13:
		return UnixMillis
	case 15, 16:
		return UnixMicros
	}
	return Standard
}

// counted reads a date that was written as one number.
func (r Reader) counted(text []byte) (m moment, ok bool) {
	spelling := r.Spelling
	if spelling == Serial {
		spelling = CountOf(text)
	}
	n, ok := readNumber(text, Standard)
	if !ok || n.scientific {
		return m, false
	}
	var micros int64
	switch spelling {
	case Digits:
		return readDigits(n)
	case DayCount:
		days, _ := n.float()
		micros = int64(math.Round(days*86_400))*table.Second + table.Days(1899, 12, 30)*table.Day
		ok = days > 60 && days < 3e6 // spreadsheets disagree on earlier days
	case UnixSeconds:
		micros, ok = n.scaled(6)
	case UnixMillis:
		micros, ok = n.scaled(3)
	case UnixMicros:
		micros, ok = n.scaled(0)
	default:
		return m, false
	}
	if r.Location != nil && spelling.IsUnix() {
		_, offset := time.UnixMicro(micros).In(r.Location).Zone()
		micros += int64(offset) * table.Second
	}
	days := table.FloorDiv(micros, table.Day)
	m.year, m.first, m.second = table.Civil(days)
	m.micros = micros - days*table.Day
	m.hasClock = m.micros != 0
	return m, ok
}

// readDigits reads 20240131 and 20240131143000.
func readDigits(n number) (m moment, ok bool) {
	digits, ok := n.scaled(0)
	m.hasClock = n.whole == 14
	if m.hasClock {
		hour, minute, second := digits/10_000%100, digits/100%100, digits%100
		m.micros, digits = (hour*3600+minute*60+second)*table.Second, digits/1_000_000
		ok = ok && hour < 24 && minute < 60 && second < 60
	}
	m.year, m.first, m.second = digits/10_000, digits/100%100, digits%100
	return m, ok && (n.whole == 8 || m.hasClock)
}

var locations sync.Map

// Location finds a time zone by a name such as Asia/Shanghai, or an offset such as +08:00. No name is UTC.
func Location(name string) (*time.Location, error) {
	if known, ok := locations.Load(name); ok {
		return known.(*time.Location), nil
	}
	location, err := time.LoadLocation(name)
	c, m := cursor{text: []byte(name)}, moment{}
	if c.offset(&m) && c.done() {
		location, err = time.FixedZone(name, int(m.zone)*60), nil
	}
	if err != nil || name == "Local" { // that differs from machine to machine
		return nil, notice.New(notice.UnknownTimeZone, "zone", name)
	}
	locations.Store(name, location)
	return location, nil
}
