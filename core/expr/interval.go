package expr

import (
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// An interval is no value of its own here. It is a count of months or of microseconds, by which a time is shifted.

func isInterval(node sql.Expr) bool {
	_, is := node.(*sql.Interval)
	return is
}

// bindShift binds time + INTERVAL, INTERVAL + time or time - INTERVAL.
func bindShift(n *sql.Call, scope Scope) (*Expr, error) {
	moment, other := n.Args[0], n.Args[1]
	if isInterval(moment) && n.Name == "+" {
		moment, other = other, moment
	}
	interval, isShift := other.(*sql.Interval)
	if !isShift {
		return nil, place(notice.New(notice.IntervalAlone), moment)
	}
	args, err := bindAll([]sql.Expr{moment, interval.Value}, scope)
	if err != nil {
		return nil, err
	}
	e := newCall(n.Name+" interval "+interval.Unit, args...)
	count := args[1].Type
	isText, hasFraction := count.IsString(), count.Kind == table.Decimal && interval.Unit == "second"
	switch {
	case !args[0].Type.IsTime() || !isText && !count.IsWhole() && !hasFraction:
		return nil, e.wrongTypes()
	case isText && args[1].isKnown() && intervalSize(args[1].Value.Text(0), interval.Unit) == table.Null:
		return nil, notice.New(notice.BadLiteral, "value", string(args[1].Value.Text(0)), "type", "INTERVAL "+interval.Unit)
	}
	parameters, inMonths := "timestamp string", strings.Contains("year to month", interval.Unit)
	if inMonths {
		parameters = "_ string"
	}
	if err := e.takes(parameters); err != nil {
		return nil, err
	}
	sign := map[string]int64{"+": 1, "-": -1}[n.Name]
	return e.gives(e.Args[0].Type, eachRow(func(c *call) {
		switch size := intervalSize(c.text(1), interval.Unit); {
		case size == table.Null:
		case !inMonths:
			c.putTime(c.int(0) + sign*size)
		case c.Type.Kind == table.Date:
			c.putDate(addMonths(c.int(0), sign*size))
		default:
			days, clock := splitTime(c.int(0))
			c.putDayAndClock(addMonths(days, sign*size), clock)
		}
	}))
}

func (c *call) putDayAndClock(days, clock int64) {
	if days >= firstDay && days <= lastDay {
		c.put(days*table.Day + clock)
	}
}

// intervalSize reads an interval as months or as microseconds, or gives table.Null.
func intervalSize(text []byte, unit string) int64 {
	unsigned, isNegative := cutSign(trimControls(text))
	s := scanner{rest: unsigned}
	size := s.number(12)
	switch unit {
	case "year":
		size *= 12
	case "year to month":
		size = size*12 + s.after('-')
	case "day":
		size = min(size, 1e7) * table.Day
	case "hour":
		size = min(size, 1e9) * hour
	case "minute":
		size = min(size, 1e11) * minute
	case "second":
		size = size*table.Second + s.fraction()
	case "day to second":
		s.isBroken = !s.skip(' ') || s.isBroken
		size = min(size, 1e7)*table.Day + s.clock()
	}
	switch {
	case s.isBroken || len(s.rest) > 0:
		return table.Null
	case isNegative:
		return -size
	}
	return size
}
