package expr

import (
	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// The limits on the text that functions make, in bytes.
const (
	maxFoldedBytes = 64 << 10  // for a constant that is kept in place of its call
	maxValueBytes  = 1 << 20   // for one value, of a function that multiplies its text
	maxChunkBytes  = 256 << 20 // for a call in one chunk, and for all the arguments that wait for theirs
	maxColumnBytes = 1 << 30   // for all the rows, on top of the text that they are made from
)

func tooLong(e *Expr, limit int64) error {
	return notice.New(notice.TextTooLong, "function", e.Name, "limit", limit)
}

// A collector joins the results of a call's chunks.
type collector struct {
	of      *Expr
	rows    int
	whole   *table.Vector  // filled in place, if the chunks all point into the same entries or buffer
	builder *table.Builder // if not
	limit   int64
}

func (f *frame) newCollector(e *Expr) *collector {
	c := &collector{of: e, rows: f.Rows, limit: maxColumnBytes + 72*int64(f.Rows)}
	switch {
	case e.entries != nil:
		c.whole = e.entries.WithCodes(f.Arena.Codes(f.Rows))
	case f.keepsSpans(e):
		c.whole = &table.Vector{Type: e.Type, Buf: f.known[e.Args[0].key].Buf, Spans: f.Arena.Spans(f.Rows)}
	case !e.Type.IsText() && e.Type.Precision <= table.MaxPrecision:
		c.whole = &table.Vector{Type: e.Type, Ints: f.Arena.Ints(f.Rows)}
	default:
		c.builder = table.NewBuilder(e.Type, false)
		for _, v := range f.known {
			c.limit += int64(len(v.Buf))
		}
	}
	return c
}

func (c *collector) add(chunk *table.Vector, first int) error {
	switch {
	case c.builder != nil:
		fits := c.builder.Append(chunk)
		if !fits || c.builder.Size() > c.limit {
			return tooLong(c.of, maxColumnBytes)
		}
		// Room for the rest is made at once, unless that would pass the limit.
		growth := min(float64(c.rows)/float64(first+chunk.Len()), float64(c.limit)/float64(c.builder.Size()))
		if first == 0 {
			c.builder.Reserve(growth, growth*1.02)
		}
	case c.whole.Codes != nil:
		copy(c.whole.Codes[first:], chunk.Codes)
	case c.whole.Spans != nil:
		copy(c.whole.Spans[first:], chunk.Spans)
	case chunk.Codes != nil:
		table.Pick(chunk.Ints, chunk.Codes, c.whole.Ints[first:])
	default:
		copy(c.whole.Ints[first:], chunk.Ints)
	}
	return nil
}

func (c *collector) vector() *table.Vector {
	if c.builder != nil {
		return c.builder.Vector()
	}
	return c.whole
}
