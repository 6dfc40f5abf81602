package oldexpr

import (
	"fmt"
	"slices"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// A timePart is a function of a day and of the microseconds into it.
type timePart struct {
	kind table.Kind
	sql  string
	unit int64 // times in the same unit have the same part
	of   func(days, micros int64) int64
}

var timeParts = map[string]timePart{
	"year":  {table.Int, "year(%s)", table.Day, func(days, _ int64) int64 { year, _, _ := table.Civil(days); return year }},
	"month": {table.Int, "month(%s)", table.Day, func(days, _ int64) int64 { _, month, _ := table.Civil(days); return month }},
	"day":   {table.Int, "day(%s)", table.Day, func(days, _ int64) int64 { _, _, day := table.Civil(days); return day }},
	"hour":  {table.Int, "hour(%s)", 3600 * table.Second, func(_, micros int64) int64 { return micros / (3600 * table.Second) }},
	"date":  {table.Date, "CAST(%s AS date)", table.Day, func(days, _ int64) int64 { return days }},
	"year-month": {table.String, "substr(CAST(%s AS string), 1, 7)", table.Day,
		func(days, _ int64) int64 { year, month, _ := table.Civil(days); return year*100 + month }},
	"month-start": {table.Date, "CAST(concat(substr(CAST(%s AS string), 1, 7), '-01') AS date)", table.Day,
		func(days, _ int64) int64 { _, _, day := table.Civil(days); return days - day + 1 }},
	"hour-start":   {table.Timestamp, "CAST(concat(substr(CAST(%s AS string), 1, 13), ':00:00') AS timestamp)", 3600 * table.Second, startOfUnit},
	"minute-start": {table.Timestamp, "CAST(concat(substr(CAST(%s AS string), 1, 16), ':00') AS timestamp)", 60 * table.Second, startOfUnit},
}

func startOfUnit(days, micros int64) int64 { return days*table.Day + micros }

// Parts lists the parts that a type has.
func Parts(t table.Type) []string {
	switch t.Kind {
	case table.String:
		return recipe.TextParts
	case table.Date, table.Timestamp:
		return slices.DeleteFunc(slices.Clone(recipe.TimeParts), func(name string) bool {
			return t.Kind == table.Date && timeParts[name].unit != table.Day
		})
	}
	return nil
}

func part(step *recipe.Derive, in table.Type) (Expr, error) {
	if err := recipe.CheckSetting("part", step.Part, slices.Concat(recipe.TimeParts, recipe.TextParts)...); err != nil {
		return Expr{}, err
	}
	switch {
	case !slices.Contains(Parts(in), step.Part):
		return Expr{}, WrongType(step.Part, step.Column, in)
	case step.Part == "path":
		return Expr{SQL: func(c string) string { return "substring_index(" + c + ", '?', 1)" }, flat: paths}, nil
	case step.Part == "clock":
		return Expr{flat: clocks}, nil
	case step.Part == "clock-hour":
		return clockHour, nil
	case in.IsText():
		return logParts[step.Part].expr(), nil
	}
	p := timeParts[step.Part]
	e := Expr{Type: p.kind.Type(), SQL: func(c string) string { return fmt.Sprintf(p.sql, c) }, flat: p.eval}
	if p.kind == table.String {
		e.flat = func(v *table.Vector, arena *table.Arena) *table.Vector {
			return yearMonths(p.eval(v, arena).Ints, arena)
		}
	}
	return e, nil
}

// yearMonths spells numbers like 202401 as 2024-01.
func yearMonths(months []int64, arena *table.Arena) *table.Vector {
	out, spans := new(table.Vector), map[int64]table.Span{}
	rows := arena.Spans(len(months))
	for i, x := range months {
		if _, isSpelled := spans[x]; !isSpelled {
			text := table.NullText
			if x != table.Null {
				text = fmt.Appendf(nil, "%04d-%02d", x/100, x%100)
			}
			out.AppendText(text)
			spans[x] = out.Spans[len(out.Spans)-1]
		}
		rows[i] = spans[x]
	}
	return &table.Vector{Buf: swar.Pad(out.Buf), Spans: rows}
}

// eval works each unit out once where it can: a table has few days, and a log is in order.
func (p timePart) eval(v *table.Vector, arena *table.Arena) *table.Vector {
	const memoSize = 1024
	out := &table.Vector{Type: p.kind.Type(), Ints: arena.Ints(len(v.Ints))}
	var starts, parts [memoSize]int64
	unit, toMicros := p.unit, int64(1)
	if v.Type.Kind == table.Date {
		unit, toMicros = 1, table.Day
	}
	for i := range starts {
		starts[i], parts[i] = table.Null, table.Null
	}
	slot := int64(0)
	for i, x := range v.Ints[:len(out.Ints)] {
		if unit == 1 {
			slot = x
		}
		if uint64(x-starts[slot&(memoSize-1)]) >= uint64(unit) {
			if x == table.Null {
				out.Ints[i] = x
				continue
			}
			slot = table.FloorDiv(x, unit)
			if start := slot * unit; starts[slot&(memoSize-1)] != start {
				days := table.FloorDiv(start*toMicros, table.Day)
				starts[slot&(memoSize-1)], parts[slot&(memoSize-1)] = start, p.of(days, start*toMicros-days*table.Day)
			}
		}
		out.Ints[i] = parts[slot&(memoSize-1)]
	}
	return out
}

// paths cuts the query string off each URL.
func paths(v *table.Vector, arena *table.Arena) *table.Vector {
	out, text := &table.Vector{Buf: v.Buf, Spans: arena.Spans(len(v.Spans))}, swar.Open(v.Buf)
	for i, s := range v.Spans {
		out.Spans[i] = table.Span{Start: s.Start, End: uint32(text.Find(int(s.Start), int(s.End), '?', '?'))}
	}
	return out
}

// clocks respells each time of day as HH:mm, with the seconds if it has any. Other text stays.
func clocks(v *table.Vector, arena *table.Arena) *table.Vector {
	const pattern, colon = swar.Zeros&(1<<40-1) ^ ('0'^':')<<16, 0xff << 16
	out := &table.Vector{Buf: arena.Bytes(7 * len(v.Spans))[:5*len(v.Spans)], Spans: arena.Spans(len(v.Spans))}
	from, to, others, n := swar.Open(v.Buf), swar.Open(out.Buf), arena.Codes(len(v.Spans)), 0
	// H:mm and HH:mm need at most a zero in front.
	for i, s := range v.Spans {
		word, length := from.Word(uint64(s.Start)), uint64(s.End-s.Start)
		if length == 4 {
			word = word<<8 | '0'
		}
		digits := word&(1<<40-1) ^ pattern
		to.SetWord(5*uint64(i), word)
		out.Spans[i], others[n] = table.Span{Start: 5 * uint32(i), End: 5*uint32(i) + 5}, uint32(i)
		n += int(swar.Bit((length-4)>>1|swar.Over9(digits)|digits&colon|((23-digits&0xff*10-digits>>8&0xff)|(5-digits>>24&0xff))>>63 != 0))
	}
	for _, row := range others[:n] {
		text, start := v.Text(int(row)), len(out.Buf)
		if micros, ok := parse.Clock(text); ok {
			text = table.AppendClock(make([]byte, 0, 16), micros)
			if micros%(60*table.Second) == 0 {
				text = text[:len("00:00")]
			}
		}
		out.Buf = append(out.Buf, text...)
		out.Spans[row] = table.Span{Start: uint32(start), End: uint32(len(out.Buf))}
	}
	out.Buf = swar.Pad(out.Buf)
	return out
}
