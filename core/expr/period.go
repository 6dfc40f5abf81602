package expr

import "hiveprep/core/table"

// The periods other than table.Day, in microseconds.
const (
	minute = 60 * table.Second
	hour   = 60 * minute
)

// coarse marks a function as the same for all the times in a period, when one is its first argument.
//
//go:noinline
func coarse(period int64, bind binder) binder {
	return func(e *Expr) (*Expr, error) {
		e.reads = period
		return bind(e)
	}
}

// findMoment notes whether a call depends only on the day, hour or minute of one time.
func (e *Expr) findMoment() {
	var moment *Expr
	period := int64(table.Day)
	for i, arg := range e.Args {
		if arg.Value != nil {
			continue
		}
		of, length := arg.moment, arg.period
		if of == nil && i == 0 && e.reads != 0 {
			of, length = arg.asTime(), e.reads
		}
		if of == nil || moment != nil && moment.key != of.key {
			return
		}
		moment, period = of, min(period, length)
	}
	e.moment, e.period = moment, period
}

// asTime is e if it is a time, the time that it spells if it is a cast of one, and otherwise nil.
func (e *Expr) asTime() *Expr {
	switch {
	case e.Name == "cast" && e.Args[0].Type.IsTime() && (e.Type.Kind == table.String || e.Type.IsTime()):
		return e.Args[0]
	case e.Type.IsTime():
		return e
	}
	return nil
}

// byPeriod works out a call once for each period that its moment falls in.
func (f *frame) byPeriod(e *Expr) (*table.Vector, error) {
	times, err := f.eval(e.moment)
	if err != nil {
		return nil, err
	}
	length := e.period
	if times.Type.Kind == table.Date {
		length = 1
	}
	periods := periodsOf(times, length, f.Arena)
	inner := frame{Input: Input{Rows: periods.Entries(), Arena: f.Arena}, isPlain: true}
	inner.learn(e.moment, periods.WithCodes(nil))
	v, err := inner.eval(e)
	if err != nil {
		return nil, err
	}
	return v.Take(periods.Codes, f.Arena), nil
}

// periodsOf rounds times down to a multiple of length, and gives them as codes into the distinct results.
func periodsOf(times *table.Vector, length int64, arena *table.Arena) *table.Vector {
	if times.Entries() > times.Len() {
		times = times.Flat(arena)
	}
	least, greatest := times.Range()
	origin := table.FloorDiv(least, length) * length
	span := (max(least, greatest)-origin)/length + 1
	if span > int64(4*len(times.Ints)+1024) {
		return scatteredPeriods(times, length, arena)
	}
	starts := &table.Vector{Type: times.Type, Ints: []int64{table.Null}, Distinct: true}
	codes, seen := arena.Codes(len(times.Ints)), arena.Codes(int(span))
	clear(seen)
	for i, x := range times.Ints[:len(codes)] {
		if x == table.Null {
			codes[i] = 0
			continue
		}
		at := uint64(x - origin)
		if length > 1 {
			at /= uint64(length)
		}
		if seen[at] == 0 {
			seen[at] = uint32(len(starts.Ints))
			starts.Ints = append(starts.Ints, origin+int64(at)*length)
		}
		codes[i] = seen[at]
	}
	return starts.WithCodes(codes).Take(times.Codes, arena)
}

// scatteredPeriods is periodsOf for times that lie too far apart for a table of all the periods between.
func scatteredPeriods(times *table.Vector, length int64, arena *table.Arena) *table.Vector {
	dict, codes := arena.Dict(times.Type), arena.Codes(times.Len())
	starts := arena.Ints(min(times.Len(), chunkRows))
	for first, chunk := range times.Chunks {
		for i, x := range chunk.Ints {
			starts[i] = x
			if x != table.Null {
				starts[i] = table.FloorDiv(x, length) * length
			}
		}
		dict.Add(&table.Vector{Type: times.Type, Ints: starts[:len(chunk.Ints)]}, codes[first:])
	}
	return dict.Values().WithCodes(codes)
}
