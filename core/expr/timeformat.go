package expr

import (
	"strconv"
	"strings"
	"time"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

const standardTimeFormat = "yyyy-MM-dd HH:mm:ss"

var (
	weekdayNames = []string{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"}
	monthNames   = []string{
		"January", "February", "March", "April", "May", "June",
		"July", "August", "September", "October", "November", "December",
	}
)

func timeFormats() []function {
	return []function{
		{"date_format", "date_format('2024-03-15', 'd MMM yyyy') → 15 Mar 2024",
			compiling(1, compileTimeFormat, dateFormat)},
		{"from_unixtime", "from_unixtime(86400) → 1970-01-02 00:00:00",
			withFormat(compileTimeFormat, simple("bigint string → string", func(c *call) {
				if seconds := c.int(0); abs(seconds) < 1e12 && isOnCalendar(seconds*table.Second) {
					c.putFormattedTime(seconds*table.Second, 1)
				}
			}))},
		{"unix_timestamp, to_unix_timestamp", "unix_timestamp('02/01/1970', 'dd/MM/yyyy') → 86400", unixTimestamp},
	}
}

// withFormat gives a function of one argument the standard format as its second.
//
//go:noinline
func withFormat(compile compiler, bind binder) binder {
	return func(e *Expr) (*Expr, error) {
		if len(e.Args) == 1 {
			e.Args = append(e.Args, text(standardTimeFormat))
		}
		return compiling(1, compile, bind)(e)
	}
}

func dateFormat(e *Expr) (*Expr, error) {
	if format, isConstant := e.ready.(timeFormat); isConstant {
		e.reads = format.period()
	}
	return simple("timestamp text → string", func(c *call) { c.putFormattedTime(c.int(0), 1) })(e)
}

func unixTimestamp(e *Expr) (*Expr, error) {
	switch {
	case len(e.Args) == 0:
		return clockValue(e.Name, time.Now()), nil
	case e.Args[0].Type.IsTime():
		e.Args = e.Args[:1] // Hive ignores a format here
		return simple("timestamp → bigint", func(c *call) { c.put(table.FloorDiv(c.int(0), table.Second)) })(e)
	}
	return withFormat(compileTimeReader, simple("text text → bigint", func(c *call) {
		if format, ok := c.prepared(1).(timeFormat); ok {
			c.put(format.read(c.text(0)))
		}
	}))(e)
}

// A timeFormat is a pattern of Java's SimpleDateFormat, in UTC and in American English.
type timeFormat []timeField

// A timeField is a run of one letter, or else text to copy.
type timeField struct {
	letter byte
	count  int
	text   string
}

func compileTimeFormat(source string) (any, error) {
	format, isQuoted := timeFormat{}, false
	for rest := source; rest != ""; {
		size := 1
		switch letter := rest[0]; {
		case strings.HasPrefix(rest, "''"):
			format, size = append(format, timeField{text: "'"}), 2
		case letter == '\'':
			isQuoted = !isQuoted
		case isQuoted || (letter|0x20)-'a' >= 26:
			format = append(format, timeField{text: rest[:1]})
		default:
			size = len(rest) - len(strings.TrimLeft(rest, rest[:1]))
			if !strings.Contains("GyYMLwWDdFEuaHkKhmsSzZX", rest[:1]) || letter == 'X' && size > 3 {
				return nil, notice.New(notice.BadFormat, "pattern", source)
			}
			format = append(format, timeField{letter: letter, count: size})
		}
		rest = rest[size:]
	}
	if isQuoted {
		return nil, notice.New(notice.BadFormat, "pattern", source)
	}
	return format, nil
}

func (format timeFormat) has(letters string) bool {
	for _, field := range format {
		if strings.IndexByte(letters, field.letter) >= 0 {
			return true
		}
	}
	return false
}

// period is the one that settles all that the format writes, or 0 if none does.
func (format timeFormat) period() int64 {
	switch {
	case format.has("sS"):
		return 0
	case format.has("m"):
		return minute
	case format.has("aHkKh"):
		return hour
	}
	return table.Day
}

// putFormattedTime spells a time in the format that an argument has.
func (c *call) putFormattedTime(micros int64, arg int) {
	format, _ := c.prepared(arg).(timeFormat)
	buf := c.buf()
	days, clock := splitTime(micros)
	for _, field := range format {
		buf = field.appendTo(buf, days, clock)
	}
	c.putAppended(buf)
}

func (f timeField) isNumber() bool {
	return strings.IndexByte("yYwWDdFuHkKhmsS", f.letter) >= 0 || (f.letter == 'M' || f.letter == 'L') && f.count < 3
}

func (f timeField) appendTo(dst []byte, days, clock int64) []byte {
	if f.letter == 0 {
		return append(dst, f.text...)
	}
	if !f.isNumber() {
		return append(dst, f.name(days, clock)...)
	}
	x := f.number(days, clock)
	if f.count == 2 && f.letter|0x20 == 'y' {
		x %= 100
	}
	for width := f.count - 1; width > 0 && (width > 4 || x < table.Pow10[width]); width-- {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, x, 10)
}

func (f timeField) name(days, clock int64) string {
	var name string
	switch f.letter {
	case 'G':
		return "AD"
	case 'a':
		return []string{"AM", "PM"}[clock/(12*hour)]
	case 'Z':
		return "+0000"
	case 'X':
		return "Z"
	case 'z':
		return []string{"UTC", "Coordinated Universal Time"}[min(f.count/4, 1)]
	case 'E':
		name = weekdayNames[weekday(days)]
	default:
		_, month, _ := table.Civil(days)
		name = monthNames[month-1]
	}
	if f.count < 4 {
		return name[:3]
	}
	return name
}

// number counts weeks as America does: they start on Sunday, and belong to the year of their Saturday.
func (f timeField) number(days, clock int64) int64 {
	year, month, day := table.Civil(days)
	saturday := days - weekday(days) + 6
	switch f.letter {
	case 'y':
		return year
	case 'Y':
		year, _, _ = table.Civil(saturday)
		return year
	case 'w':
		return (dayOfYear(saturday) + 6) / 7
	case 'W':
		return (day + saturday - days + 6) / 7
	case 'D':
		return dayOfYear(days)
	case 'd':
		return day
	case 'F':
		return (day + 6) / 7
	case 'u':
		return (weekday(days)+6)%7 + 1
	case 'H':
		return clock / hour
	case 'k':
		return (clock/hour+23)%24 + 1
	case 'K':
		return clock / hour % 12
	case 'h':
		return (clock/hour+11)%12 + 1
	case 'm':
		return clock / minute % 60
	case 's':
		return clock / table.Second % 60
	case 'S':
		return clock / 1000 % 1000
	}
	return month
}
