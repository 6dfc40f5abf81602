package expr

import (
	"sync"

	"hiveprep/core/table"
)

// chunkRows keeps the values between one call and the next in the processor's cache.
const chunkRows = 4096

// An Input is the rows that an expression is worked out for.
type Input struct {
	Rows   int
	Column func(id int) *table.Vector
	Arena  *table.Arena // may be nil
}

// Eval gives e's value for each row. The result may have Codes, and may share memory with a column.
//
// It first works out every branch for every row, and every dictionary entry whether used or not, since
// that is quickest. Only if that fails does it find out whether a row really meets the error.
func (e *Expr) Eval(in Input) (*table.Vector, error) {
	if in.Rows == 0 {
		return table.Concat(e.Type), nil
	}
	v, err := (&frame{Input: in}).eval(e)
	if err != nil {
		v, err = (&frame{Input: in, isPlain: true, isCareful: true}).eval(e)
	}
	if err == nil && e.Value != nil {
		v = v.WithCodes(make([]uint32, in.Rows))
		v.Distinct = true
	}
	return v, err
}

// True lists the rows of a boolean vector that are true. It is never nil.
func True(v *table.Vector, arena *table.Arena) []uint32 {
	count := int64(0)
	for _, chunk := range v.Chunks {
		for _, x := range chunk.Ints {
			count += x & 1
		}
	}
	rows, n := arena.Codes(int(count)+1), int64(0)
	for first, chunk := range v.Chunks {
		for i, x := range chunk.Ints {
			rows[n] = uint32(first + i)
			n += x & 1
		}
	}
	return rows[:n]
}

// A frame is some rows, with the expressions whose values are known for them.
type frame struct {
	Input
	known     map[string]*table.Vector // by key
	first     int                      // where the rows start in the known vectors
	waiting   int                      // the bytes of the computed arguments whose calls have not yet run
	isPlain   bool                     // every row is worked out by itself
	isCareful bool                     // and only in the branches that it takes
}

// eval gives a constant's one row, and every row of anything else.
func (f *frame) eval(e *Expr) (*table.Vector, error) {
	if e.Value != nil {
		return e.Value, nil
	}
	if v := f.known[e.key]; v != nil {
		return f.part(v), nil
	}
	switch {
	case e.Column >= 0:
		v := f.Column(e.Column)
		f.learn(e, v)
		return v, nil
	case e.relabels && e.Args[0].Value == nil:
		return f.relabel(e)
	case f.hasFewEntries(e):
		return f.byEntry(e)
	case !f.isPlain && e.moment != nil:
		return f.byPeriod(e)
	case f.Rows > chunkRows:
		return f.byChunk(e)
	}
	return f.apply(e)
}

func (f *frame) part(v *table.Vector) *table.Vector {
	if v.Len() == f.Rows {
		return v
	}
	return v.Slice(f.first, f.first+f.Rows)
}

func (f *frame) learn(e *Expr, v *table.Vector) {
	if f.known == nil {
		f.known = map[string]*table.Vector{}
	}
	f.known[e.key] = v
}

func (f *frame) relabel(e *Expr) (*table.Vector, error) {
	v, err := f.eval(e.Args[0])
	if err != nil {
		return nil, err
	}
	v = v.WithCodes(v.Codes)
	v.Type = e.Type
	return v, nil
}

// onlyColumn is the values of the first column in e.
func (f *frame) onlyColumn(e *Expr) *table.Vector {
	for _, arg := range e.Args {
		if len(arg.columns) > 0 {
			return f.onlyColumn(arg)
		}
	}
	v, _ := f.eval(e) // a column cannot fail
	return v
}

func (f *frame) hasFewEntries(e *Expr) bool {
	return !f.isPlain && len(e.columns) == 1 && !e.isVolatile && f.onlyColumn(e).Entries() < f.Rows
}

// byEntry works out a function of one column once for each of the column's entries.
func (f *frame) byEntry(e *Expr) (*table.Vector, error) {
	column := f.onlyColumn(e)
	entries := column.WithCodes(nil)
	inner := frame{Input: Input{entries.Len(), func(int) *table.Vector { return entries }, f.Arena}}
	v, err := inner.eval(e)
	if err != nil {
		return nil, err
	}
	return v.Take(column.Codes, f.Arena), nil
}

// apply works out a call's arguments, and runs its kernel.
func (f *frame) apply(e *Expr) (*table.Vector, error) {
	c := &call{Expr: e, rows: f.Rows, first: f.first, arena: f.Arena, args: make([]argument, len(e.Args))}
	before := f.waiting
	for i, arg := range e.Args {
		var v *table.Vector
		var err error
		if f.isCareful && e.needs != nil && arg.Name != "" {
			v, err = f.evalSome(arg, e.needs(c, i))
		} else {
			v, err = f.eval(arg)
		}
		if err != nil {
			return nil, err
		}
		c.args[i].Vector = v.Flat(f.Arena)
		if arg.Value == nil {
			c.args[i].mask = -1
		}
		if arg.Name != "" {
			f.waiting += table.TextSize(c.args[i].Spans)
		}
		if f.waiting > maxChunkBytes {
			return nil, tooLong(e, maxChunkBytes)
		}
	}
	f.waiting = before
	v := c.run()
	return v, c.err
}

// evalSome works out a call for some rows, and gives NULL for the rest.
func (f *frame) evalSome(e *Expr, rows []uint32) (*table.Vector, error) {
	if len(rows) == 0 {
		return table.Nulls(e.Type, f.Rows), nil
	}
	columns := map[int]*table.Vector{}
	e.eachColumn(func(column *Expr) {
		v, _ := f.eval(column) // a column cannot fail
		columns[column.Column] = v.Take(rows, f.Arena)
	})
	some := Input{len(rows), func(id int) *table.Vector { return columns[id] }, f.Arena}
	v, err := (&frame{Input: some, waiting: f.waiting, isPlain: true, isCareful: true}).eval(e)
	if err != nil {
		return nil, err
	}
	codes := make([]uint32, f.Rows)
	for i, row := range rows {
		codes[row] = uint32(i + 1)
	}
	return table.Concat(e.Type, table.Nulls(e.Type, 1), v).WithCodes(codes), nil
}

func (e *Expr) eachColumn(visit func(column *Expr)) {
	if e.Column >= 0 {
		visit(e)
	}
	for _, arg := range e.Args {
		arg.eachColumn(visit)
	}
}

var chunkArenas = sync.Pool{New: func() any { return new(table.Arena) }}

// byChunk works out a call a few thousand rows at a time, so that only its result is ever held whole.
func (f *frame) byChunk(e *Expr) (*table.Vector, error) {
	if err := f.prepare(e); err != nil {
		return nil, err
	}
	arena := chunkArenas.Get().(*table.Arena)
	defer chunkArenas.Put(arena)
	result := f.newCollector(e)
	chunk := frame{known: f.known, isPlain: true, isCareful: f.isCareful}
	for ; chunk.first < f.Rows; chunk.first += chunkRows {
		arena.Reset()
		chunk.Input = Input{Rows: min(chunkRows, f.Rows-chunk.first), Arena: arena}
		v, err := chunk.apply(e)
		if err == nil {
			err = result.add(v, chunk.first)
		}
		if err != nil {
			return nil, err
		}
	}
	return result.vector(), nil
}

// prepare learns the parts of a call that are better worked out for all rows at once.
func (f *frame) prepare(e *Expr) error {
	for i, arg := range e.Args {
		var err error
		switch {
		case arg.Value != nil || f.known[arg.key] != nil:
		case arg.Column >= 0 || f.hasFewEntries(arg) || !f.isPlain && arg.moment != nil || i == 0 && f.keepsSpans(e):
			var v *table.Vector
			v, err = f.eval(arg)
			f.learn(arg, v)
		default:
			err = f.prepare(arg)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// keepsSpans reports whether e's results are left in the buffer of a column, or of pieces of one.
func (f *frame) keepsSpans(e *Expr) bool {
	return e.cuts && !f.isCareful && (e.Args[0].Column >= 0 || f.keepsSpans(e.Args[0]))
}
