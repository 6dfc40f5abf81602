package expr

import (
	"time"

	"hiveprep/core/sql"
	"hiveprep/core/table"
)

func clocks() []function {
	return []function{
		{"current_date", "current_date > DATE '2020-01-01' → true", readClock},
		{"current_timestamp", "year(current_timestamp) > 2020 → true", readClock},
	}
}

func readClock(e *Expr) (*Expr, error) {
	if err := e.takes(""); err != nil {
		return nil, err
	}
	return clockValue(e.Name, time.Now()), nil
}

// clockValue is the constant that a function of no arguments has at a moment, or nil if it does not read the clock.
func clockValue(name string, now time.Time) (e *Expr) {
	_, offset := now.Zone()
	local := now.UnixMilli()*1000 + int64(offset)*table.Second
	switch name {
	case "current_date":
		e = number(table.Date, table.FloorDiv(local, table.Day))
	case "current_timestamp":
		e = number(table.Timestamp, local)
	case "unix_timestamp":
		e = number(table.BigInt, now.Unix())
	default:
		return nil
	}
	e.isClock = true
	return e
}

// At wraps a scope so that the clock stands at one moment, as it does for all of a query in Hive.
func At(now time.Time, scope Scope) Scope {
	return func(node sql.Expr) (*Expr, error) {
		if call, isCall := node.(*sql.Call); isCall && len(call.Args) == 0 && call.Over == nil {
			if e := clockValue(call.Name, now); e != nil {
				return e, nil
			}
		}
		return scope(node)
	}
}
