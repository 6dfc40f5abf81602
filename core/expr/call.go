package expr

import (
	"math/big"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// A kernel works out a call for some thousands of rows at most. If it fails, it sets the call's err.
type kernel func(c *call) *table.Vector

// An argument is a vector without codes. A constant has one row, and a mask of 0 that leads every row to it.
type argument struct {
	*table.Vector
	mask int
}

// A call is an expression with the values of its arguments.
type call struct {
	*Expr
	args  []argument
	rows  int
	first int // the number of the first row in the whole input
	arena *table.Arena
	err   error

	// These serve functions that are written a row at a time.
	row      int
	out      *table.Vector
	wide     map[int]*big.Int // the results that are too large for out
	compiled map[string]any
}

func (c *call) run() *table.Vector {
	if !c.isDear || c.rows < 64 || c.args[0].mask == 0 || c.args[0].Wide != nil || !areConstant(c.Args[1:]) {
		return c.kernel(c)
	}
	dict, codes := c.arena.Dict(c.args[0].Type), c.arena.Codes(c.rows)
	dict.Add(c.args[0].Vector, codes)
	c.args[0].Vector = dict.Values()
	c.rows = c.args[0].Len()
	return c.kernel(c).Take(codes, c.arena)
}

// numbers makes room for a result that is not text.
func (c *call) numbers() *table.Vector {
	return &table.Vector{Type: c.Type, Ints: c.arena.Ints(c.rows)}
}

// eachRow makes a kernel of a function of one row. The function reads its arguments with the methods below
// and gives its result with a put, or else gives NULL. It is not called for a row that has a NULL argument.
//
//go:noinline
func eachRow(f func(c *call)) kernel {
	return func(c *call) *table.Vector { return c.loop(f, c.args) }
}

// everyRow is eachRow for a function that deals with NULL itself.
//
//go:noinline
func everyRow(f func(c *call)) kernel {
	return func(c *call) *table.Vector { return c.loop(f, nil) }
}

func (c *call) loop(f func(c *call), required []argument) *table.Vector {
	c.startResult()
	skip := c.arena.Bytes(c.rows)
	clear(skip)
	for _, arg := range required {
		arg.markNulls(skip)
	}
	for row := 0; row < len(skip) && c.err == nil; row++ {
		if skip[row] == 0 {
			c.row = row
			f(c)
		}
	}
	return c.endResult()
}

// markNulls sets the flag of each row that is NULL.
func (a argument) markNulls(flags []byte) {
	switch {
	case a.mask == 0 && !a.IsNull(0):
	case a.Type.IsText():
		buf := swar.Open(a.Buf)
		for row := range flags {
			s := a.Spans[row&a.mask]
			flags[row] |= byte(swar.Bit(s.End-s.Start == 1) & swar.Bit(buf.Byte(uint64(s.Start)) == table.NullMark))
		}
	default:
		for row := range flags {
			flags[row] |= byte(swar.Bit(a.Ints[row&a.mask] == table.Null))
		}
	}
}

// startResult makes a result that is all NULL.
func (c *call) startResult() {
	if !c.Type.IsText() {
		c.out = c.numbers()
		for row := range c.out.Ints {
			c.out.Ints[row] = table.Null
		}
		return
	}
	size := 1 + 16*c.rows
	if len(c.args) > 0 {
		size += min(table.TextSize(c.args[0].Spans), maxChunkBytes/16)
	}
	c.out = &table.Vector{Type: c.Type, Buf: append(c.arena.Bytes(size)[:0], table.NullMark)}
	c.out.Spans = c.arena.Spans(c.rows)
	for row := range c.out.Spans {
		c.out.Spans[row] = table.Span{End: 1}
	}
}

func (c *call) endResult() *table.Vector {
	if c.Type.IsText() {
		c.out.Buf = swar.Pad(c.out.Buf)
	}
	if c.wide == nil {
		return c.out
	}
	values := c.out.AppendBigs(nil)
	for row, x := range c.wide {
		values[row] = x
	}
	return table.FromBigs(c.Type, values)
}

// at is the place of the current row in an argument.
func (c *call) at(arg int) int { return c.row & c.args[arg].mask }

func (c *call) isNull(arg int) bool { return c.args[arg].IsNull(c.at(arg)) }

// int is an argument that is not text, as it is held.
func (c *call) int(arg int) int64 { return c.args[arg].Ints[c.at(arg)] }

// intOr is int for an argument that may have been left out.
func (c *call) intOr(arg int, otherwise int64) int64 {
	if arg >= len(c.args) {
		return otherwise
	}
	return c.int(arg)
}

func (c *call) float(arg int) float64 { return table.ToFloat(c.int(arg)) }

// big is a whole or decimal argument, times 10^scale. It must not be changed.
func (c *call) big(arg int) *big.Int { return c.args[arg].Big(c.at(arg)) }

// text must not be changed.
func (c *call) text(arg int) []byte {
	a := c.args[arg]
	s := a.Spans[c.row&a.mask]
	return a.Buf[s.Start:s.End]
}

func (c *call) string(arg int) string { return string(c.text(arg)) }

// put gives a result that is not text, as it is held.
func (c *call) put(held int64) { c.out.Ints[c.row] = held }

func (c *call) putBool(b bool) { c.put(int64(swar.Bit(b))) }

func (c *call) putFloat(f float64) {
	if c.Type.Kind == table.Float {
		f = float64(float32(f))
	}
	c.put(table.FromFloat(f))
}

func (c *call) putText(text []byte) { c.putAppended(append(c.buf(), text...)) }

func (c *call) putString(text string) { c.putAppended(append(c.buf(), text...)) }

// buf is for a function to append its text to, and then to hand to putAppended.
func (c *call) buf() []byte { return c.out.Buf }

func (c *call) putAppended(buf []byte) {
	start := len(c.out.Buf)
	c.out.Buf, c.out.Spans[c.row] = buf, table.Span{Start: uint32(start), End: uint32(len(buf))}
	if len(buf) > maxChunkBytes {
		c.err = tooLong(c.Expr, maxChunkBytes)
	}
}

// allows reports whether a value of so many bytes may be made. If not, the call fails.
// It is for functions whose result can be many times the size of their arguments.
func (c *call) allows(size int64) bool {
	if size > maxValueBytes {
		c.err = tooLong(c.Expr, maxValueBytes)
	}
	return size <= maxValueBytes
}

// putFrom gives a row of a vector that has the result's type.
func (c *call) putFrom(v *table.Vector, row int) {
	switch {
	case v.Type.IsText():
		c.putText(v.Text(row))
	case v.Wide != nil && !v.IsNull(row):
		c.putBig(v.Big(row), v.Type.Scale)
	default:
		c.put(v.Int(row))
	}
}

func (c *call) putArg(arg int) { c.putFrom(c.args[arg].Vector, c.at(arg)) }

// A compiler turns a pattern, or the name of a time zone, into what a function needs of it.
type compiler func(text string) (any, error)

// compiling has a binder's function compile an argument: once if it is a constant, so that its faults show at once.
//
//go:noinline
func compiling(arg int, compile compiler, bind binder) binder {
	return func(e *Expr) (_ *Expr, err error) {
		e.compile = compile
		if arg < len(e.Args) && e.Args[arg].isKnown() && e.Args[arg].Type.IsString() {
			e.ready, err = compile(string(e.Args[arg].Value.Text(0)))
		}
		if err != nil {
			return nil, err
		}
		return bind(e)
	}
}

// prepared is the compiled form of an argument. It is nil if the call has failed.
func (c *call) prepared(arg int) any {
	if c.ready != nil {
		return c.ready
	}
	made, isMade := c.compiled[string(c.text(arg))]
	if isMade {
		return made
	}
	made, c.err = c.compile(c.string(arg))
	if c.err != nil {
		return nil
	}
	if c.compiled == nil || len(c.compiled) > 256 {
		c.compiled = map[string]any{}
	}
	c.compiled[c.string(arg)] = made
	return made
}
