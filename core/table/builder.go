package table

import (
	"math"
	"math/big"
	"slices"

	"hiveprep/core/swar"
)

// A Builder joins the vectors of successive batches into one.
type Builder struct {
	column Vector
	dict   *Dict // for text that is grouped by
	// While every number is small and not negative, it is its own code: half the
	// memory of an int64, and ready for grouping.
	direct bool
	top    uint64     // the greatest such code
	bigs   []*big.Int // all the rows, once some are wide
}

// NewBuilder starts a column. One that will be grouped by gets a dictionary as it is built.
func NewBuilder(t Type, grouped bool) *Builder {
	b := &Builder{column: Vector{Type: t}, direct: grouped && !t.IsText()}
	switch {
	case grouped && t.IsText():
		b.dict = NewDict(t)
		fallthrough
	case b.direct:
		b.column.Codes = []uint32{}
	case t.IsText():
		b.column.Buf = swar.Pad(nil)
	}
	return b
}

// Size is the memory that the rows so far take, in bytes.
func (b *Builder) Size() int64 {
	c := &b.column
	return int64(4*len(c.Codes) + 8*c.Entries() + len(c.Buf) + bigSize*len(b.bigs))
}

// DictSize is the least memory that the dictionary will take once the rows have grown by a factor.
func (b *Builder) DictSize(factor float64) int64 {
	if b.dict == nil {
		return 0
	}
	values := &b.dict.values
	size := values.Size() + 4*int64(len(b.dict.slots))
	// Where nearly all of a million values differ, the rest will too.
	if entries := values.Entries(); entries > 1<<20 && entries > len(b.column.Codes)/20*19 {
		size = max(size, int64(float64(len(values.Buf)+16*entries)*factor))
	}
	return size
}

// Reserve sees that the column can grow by a factor without being copied. If it
// must make room, it makes it for the more generous one.
func (b *Builder) Reserve(factor, generous float64) {
	c := &b.column
	c.Codes, c.Ints, c.Spans = reserve(c.Codes, factor, generous), reserve(c.Ints, factor, generous), reserve(c.Spans,
		factor, generous)
	if c.Buf != nil {
		c.Buf = swar.Pad(reserve(c.Buf, factor, generous))
	}
}

func reserve[T any](list []T, factor, generous float64) []T {
	if float64(len(list))*factor > float64(cap(list)) {
		return append(make([]T, 0, int(float64(len(list))*generous)), list...)
	}
	return list
}

// Append adds rows. It reports false when the column's text would outgrow what a Span can address.
func (b *Builder) Append(v *Vector) bool {
	c := &b.column
	if v.Wide != nil && b.bigs == nil {
		b.bigs = b.Vector().AppendBigs([]*big.Int{})
	}
	if b.bigs != nil {
		b.bigs = v.AppendBigs(b.bigs)
		return true
	}
	if b.dict != nil {
		b.dict.Add(v, extend(&c.Codes, v.Len()))
		return len(b.dict.values.Buf) < math.MaxUint32-1<<28
	}
	for _, chunk := range v.Chunks {
		switch {
		case c.Type.IsText():
			if !b.appendTexts(chunk) {
				return false
			}
		case !b.direct || !b.appendDirect(chunk.Ints):
			c.Ints = append(c.Ints, chunk.Ints...)
		}
	}
	return true
}

// extend lengthens a list by n and returns the new part.
func extend[T any](list *[]T, n int) []T {
	old := len(*list)
	*list = slices.Grow(*list, n)[:old+n]
	return (*list)[old:]
}

// directLimit covers dates up to the year 2328 and the ids of a table's own rows.
func (b *Builder) directLimit() uint64 { return max(directWidth(cap(b.column.Codes)), 1<<17) }

func (b *Builder) appendDirect(values []int64) bool {
	c := &b.column
	old := len(c.Codes)
	top := offsets(values, 0, extend(&c.Codes, len(values)))
	if top <= b.directLimit() || top <= 1<<20 && len(values) == chunkRows {
		b.top = max(b.top, top)
		return true
	}
	c.Ints = Pick(ramp(0, int(b.top)), c.Codes[:old], make([]int64, old, cap(c.Codes)))
	c.Codes, b.direct = nil, false
	return false
}

func (b *Builder) appendTexts(v *Vector) bool {
	c := &b.column
	at, size := uint64(len(c.Buf)), TextSize(v.Spans)
	if at+uint64(size) > math.MaxUint32 {
		return false
	}
	c.Buf = slices.Grow(c.Buf, size+swar.Slack)[:len(c.Buf)+size]
	from, to, spans := swar.Open(v.Buf), swar.Open(c.Buf), extend(&c.Spans, len(v.Spans))
	for i, s := range v.Spans[:len(spans)] {
		start, n := uint64(s.Start), uint64(s.End-s.Start)
		to.SetWord(at, from.Word(start))
		to.SetWord(at+8, from.Word(start+8))
		for k := uint64(16); k < n; k += 8 {
			to.SetWord(at+k, from.Word(start+k))
		}
		spans[i] = Span{uint32(at), uint32(at + n)}
		at += n
	}
	return true
}

// TextSize is the total length of spans.
func TextSize(spans []Span) (size int) {
	for _, s := range spans {
		size += int(s.End - s.Start)
	}
	return size
}

// Vector returns the rows so far.
func (b *Builder) Vector() *Vector {
	switch {
	case b.bigs != nil:
		return FromBigs(b.column.Type, b.bigs)
	case b.dict != nil:
		return b.dict.Values().WithCodes(b.column.Codes)
	case b.direct:
		return &Vector{Type: b.column.Type, Codes: b.column.Codes, Ints: ramp(0, int(b.top)), Distinct: true}
	}
	return b.column.WithCodes(nil)
}

// Reset empties a builder that is not for grouping, and keeps its memory.
func (b *Builder) Reset() {
	c := &b.column
	c.Ints, c.Spans, c.Buf, b.bigs = c.Ints[:0], c.Spans[:0], c.Buf[:0], nil
}
