package expr

import (
	"slices"
	"strings"

	"hiveprep/core/table"
)

func timeParts() []function {
	return []function{
		{"year", "year('2024-03-15') → 2024", ofCivil(func(year, _, _ int64) int64 { return year })},
		{"quarter", "quarter('2024-05-15') → 2", ofCivil(func(_, month, _ int64) int64 { return (month + 2) / 3 })},
		{"month", "month('2024-03-15') → 3", ofCivil(func(_, month, _ int64) int64 { return month })},
		{"day, dayofmonth", "day('2024-03-15') → 15", ofCivil(func(_, _, day int64) int64 { return day })},
		{"hour", "hour('2024-03-15 09:30:05') → 9", coarse(hour, ofClock(hour, 24))},
		{"minute", "minute('2024-03-15 09:30:05') → 30", coarse(minute, ofClock(minute, 60))},
		{"second", "second('2024-03-15 09:30:05') → 5", ofClock(table.Second, 60)},
		{"weekofyear", "weekofyear('2021-01-03') → 53", daily("date → int", func(c *call) {
			thursday := c.int(0) - floorMod(c.int(0)+3, 7) + 3 // a week belongs to the year of its Thursday
			c.put((dayOfYear(thursday) + 6) / 7)
		})},
		{"dayofweek", "dayofweek('2024-03-17') → 1",
			daily("day → int", func(c *call) { c.put(weekday(c.int(0)) + 1) })},
		{"to_date", "to_date('2024-03-15 09:30:05') → 2024-03-15", toDay},
		{"date", "date('2024-3-5') → 2024-03-05", castsTo("date")},
	}
}

// daily is simple for a function of the day that its first argument falls in.
//
//go:noinline
func daily(signature string, f func(c *call)) binder { return coarse(table.Day, simple(signature, f)) }

//go:noinline
func ofCivil(part func(year, month, day int64) int64) binder {
	return daily("date → int", func(c *call) { c.put(part(table.Civil(c.int(0)))) })
}

//go:noinline
func ofClock(unit, count int64) binder {
	return simple("timestamp → int", func(c *call) { c.put(floorMod(c.int(0), unit*count) / unit) })
}

// weekday counts from 0 for Sunday.
func weekday(days int64) int64 { return floorMod(days+4, 7) }

func dayOfYear(days int64) int64 {
	year, _, _ := table.Civil(days)
	return days - daysOf(year, 1, 0)
}

func toDay(e *Expr) (*Expr, error) {
	if len(e.Args) == 1 && e.Args[0].Type.IsString() {
		return daily("text → date", func(c *call) { c.putDate(parseDay(c.text(0))) })(e)
	}
	return castsTo("date")(e)
}

// castsTo binds a function that is no more than the implicit cast of its one argument.
//
//go:noinline
func castsTo(parameter string) binder {
	return func(e *Expr) (*Expr, error) {
		if err := e.takes(parameter); err != nil {
			return nil, err
		}
		return e.Args[0], nil
	}
}

func dateArithmetic() []function {
	return []function{
		{"date_add", "date_add('2024-02-28', 2) → 2024-03-01",
			daily("day int → date", func(c *call) { c.putDate(c.int(0) + c.int(1)) })},
		{"date_sub", "date_sub('2024-03-01', 1) → 2024-02-29",
			daily("day int → date", func(c *call) { c.putDate(c.int(0) - c.int(1)) })},
		{"datediff", "datediff('2024-03-01', '2024-02-01') → 29",
			simple("date date → int", func(c *call) { c.put(c.int(0) - c.int(1)) })},
		{"add_months", "add_months('2024-01-31', 1) → 2024-02-29",
			compiling(2, compileTimeFormat, simple("timestamp whole text? → string", shiftMonths))},
		{"months_between", "months_between('2024-03-15', '2024-01-15') → 2",
			simple("timestamp timestamp boolean? → double", monthsBetween)},
		{"last_day", "last_day('2024-02-10') → 2024-02-29",
			daily("day → string", func(c *call) { c.putSpelledDate(lastOfMonth(c.int(0))) })},
		{"next_day", "next_day('2024-03-15', 'MO') → 2024-03-18", daily("day text → string", nextDay)},
		{"trunc", "trunc('2024-03-15', 'MM') → 2024-03-01", daily("day text → string", truncateDate)},
	}
}

func (c *call) putSpelledDate(days int64) {
	if days >= firstDay && days <= lastDay {
		c.putAppended(table.AppendValue(c.buf(), table.Date.Type(), days))
	}
}

func lastOfMonth(days int64) int64 {
	year, month, _ := table.Civil(days)
	return daysOf(year, month+1, 0)
}

// shiftMonths takes the last day of a month to the last of another.
func shiftMonths(c *call) {
	days, clock := splitTime(c.int(0))
	shifted := addMonths(days, c.int(1))
	if shifted < firstDay || shifted > lastDay {
		return
	}
	if days == lastOfMonth(days) {
		shifted = lastOfMonth(shifted)
	}
	if len(c.args) > 2 {
		c.putFormattedTime(shifted*table.Day+clock, 2)
	} else {
		c.putSpelledDate(shifted)
	}
}

// monthsBetween counts what is left over in months of 31 days.
func monthsBetween(c *call) {
	var months, days, seconds [2]int64
	areLast := true
	for i := range 2 {
		date, clock := splitTime(c.int(i))
		year, month, day := table.Civil(date)
		months[i], days[i], seconds[i] = year*12+month, day, day*86400+clock/table.Second
		areLast = areLast && date == lastOfMonth(date)
	}
	between := float64(months[0] - months[1])
	if days[0] != days[1] && !areLast {
		between += float64(seconds[0]-seconds[1]) / (31 * 86400)
	}
	if c.intOr(2, 1) == 1 {
		between = roundFloat(between, 8, false)
	}
	c.putFloat(between)
}

func nextDay(c *call) {
	wanted := slices.IndexFunc(weekdayNames, func(name string) bool {
		size := len(c.text(1))
		return (size == 2 || size == 3 || size == len(name)) && strings.EqualFold(name[:size], c.string(1))
	})
	if wanted >= 0 {
		c.putSpelledDate(c.int(0) + 7 - floorMod(weekday(c.int(0))-int64(wanted), 7))
	}
}

func truncateDate(c *call) {
	year, month, _ := table.Civil(c.int(0))
	switch c.string(1) {
	case "MONTH", "MON", "MM":
		c.putSpelledDate(daysOf(year, month, 1))
	case "QUARTER", "Q":
		c.putSpelledDate(daysOf(year, month-(month-1)%3, 1))
	case "YEAR", "YYYY", "YY":
		c.putSpelledDate(daysOf(year, 1, 1))
	}
}
