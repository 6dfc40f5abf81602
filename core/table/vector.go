package table

import (
	"bytes"
	"cmp"
	"math/big"
	"sync"

	"hiveprep/core/swar"
)

// A Span is a range of a vector's Buf.
type Span struct{ Start, End uint32 }

// A Vector is the values of one column. It has entries, in Ints or in Spans.
// Without Codes, row i is entry i; with them, it is entry Codes[i]. Codes serve
// both as dictionary codes and as a selection of rows that copies nothing.
//
// A vector is not changed once it is shared.
type Vector struct {
	Type  Type
	Codes []uint32
	Ints  []int64
	Spans []Span
	Buf   []byte // has swar.Slack
	// Distinct says that no two entries are equal, so that codes can stand for values.
	Distinct bool
	// Wide holds the decimals in order, if some are too large for an int64. Ints then index it,
	// so they sort and group as usual, but cannot be compared with those of another vector.
	Wide []*big.Int

	dense *Vector
}

// Texts makes a string vector.
func Texts(values ...string) *Vector {
	v := &Vector{}
	for _, value := range values {
		v.AppendText([]byte(value))
	}
	v.Buf = swar.Pad(v.Buf)
	return v
}

// AppendText adds an entry to a text vector that is being built.
func (v *Vector) AppendText(text []byte) {
	start := len(v.Buf)
	v.Buf = swar.Pad(append(v.Buf, text...))
	v.Spans = append(v.Spans, Span{uint32(start), uint32(len(v.Buf))})
}

// NullText is how a NULL text is held.
var NullText = []byte{NullMark}

// IsNullText reports whether text stands for NULL.
func IsNullText(text []byte) bool { return len(text) == 1 && text[0] == NullMark }

// Entries is the number of entries.
func (v *Vector) Entries() int { return len(v.Ints) + len(v.Spans) }

// Len is the number of rows.
func (v *Vector) Len() int {
	if v.Codes != nil {
		return len(v.Codes)
	}
	return v.Entries()
}

// Size is the memory that the vector holds, in bytes.
func (v *Vector) Size() int64 {
	return int64(4*cap(v.Codes) + 8*cap(v.Ints) + 8*cap(v.Spans) + cap(v.Buf) + bigSize*len(v.Wide))
}

func (v *Vector) entry(row int) int {
	if v.Codes != nil {
		return int(v.Codes[row])
	}
	return row
}

// Int is a row of a vector that is not text.
func (v *Vector) Int(row int) int64 { return v.Ints[v.entry(row)] }

// Text is a row of a text vector.
func (v *Vector) Text(row int) []byte {
	s := v.Spans[v.entry(row)]
	return v.Buf[s.Start:s.End]
}

// IsNull reports whether a row is NULL.
func (v *Vector) IsNull(row int) bool {
	if v.Type.IsText() {
		return IsNullText(v.Text(row))
	}
	return v.Int(row) == Null
}

// Items lists the items of an array's text.
func Items(array []byte) func(yield func([]byte) bool) {
	if len(array) == 0 || IsNullText(array) {
		return func(func([]byte) bool) {}
	}
	return bytes.SplitSeq(array, []byte{ItemMark})
}

// Compare orders two rows ascending, with NULL last.
func (v *Vector) Compare(a, b int) int {
	if v.Type.IsText() {
		return bytes.Compare(v.Text(a), v.Text(b))
	}
	// Subtracting one wraps Null round to the top.
	return cmp.Compare(v.Int(a)-1, v.Int(b)-1)
}

// WithCodes returns the same entries under other codes; nil gives one row an entry.
func (v *Vector) WithCodes(codes []uint32) *Vector {
	w := *v
	w.Codes, w.dense = codes, nil
	return &w
}

// Take selects rows. A nil selection means all of them.
func (v *Vector) Take(rows []uint32, arena *Arena) *Vector {
	switch {
	case rows == nil:
		return v
	case v.Codes == nil:
		return v.WithCodes(rows)
	}
	return v.WithCodes(Pick(v.Codes, rows, arena.Codes(len(rows))))
}

// Pick fills out with the values at the given positions.
func Pick[T any](values []T, positions []uint32, out []T) []T {
	out = out[:len(positions)]
	i := 0
	for ; i+8 <= len(positions); i += 8 { // in WebAssembly a turn of a loop costs more than its body
		at, to := (*[8]uint32)(positions[i:]), (*[8]T)(out[i:])
		to[0], to[1], to[2], to[3] = values[at[0]], values[at[1]], values[at[2]], values[at[3]]
		to[4], to[5], to[6], to[7] = values[at[4]], values[at[5]], values[at[6]], values[at[7]]
	}
	for ; i < len(positions); i++ {
		out[i] = values[positions[i]]
	}
	return out
}

// Flat returns the same rows without codes.
func (v *Vector) Flat(arena *Arena) *Vector {
	if v.Codes == nil {
		return v
	}
	flat := &Vector{Type: v.Type, Buf: v.Buf, Wide: v.Wide}
	if v.Type.IsText() {
		flat.Spans = Pick(v.Spans, v.Codes, arena.Spans(len(v.Codes)))
	} else {
		flat.Ints = Pick(v.Ints, v.Codes, arena.Ints(len(v.Codes)))
	}
	return flat
}

// Slice returns the rows from lo up to hi.
func (v *Vector) Slice(lo, hi int) *Vector {
	if v.Codes != nil {
		return v.WithCodes(v.Codes[lo:hi])
	}
	part := v.WithCodes(nil)
	if v.Type.IsText() {
		part.Spans = v.Spans[lo:hi]
	} else {
		part.Ints = v.Ints[lo:hi]
	}
	return part
}

// Map applies f, which turns a flat vector into one of the same length, to the
// entries or to the rows, whichever are fewer.
func (v *Vector) Map(arena *Arena, f func(flat *Vector) *Vector) *Vector {
	if v.Codes == nil || v.Entries() > len(v.Codes) {
		return f(v.Flat(arena))
	}
	return f(v.WithCodes(nil)).Take(v.Codes, arena)
}

// chunkRows keeps a chunk's scratch space in the processor's first cache.
const chunkRows = 2048

var chunkArenas = sync.Pool{New: func() any { return new(Arena) }}

// Chunks yields the vector as short flat pieces with their first rows. A piece
// is valid until the next one is yielded.
func (v *Vector) Chunks(yield func(first int, flat *Vector) bool) {
	if n := v.Len(); v.Codes == nil && n > 0 && n <= chunkRows {
		yield(0, v)
		return
	}
	arena := chunkArenas.Get().(*Arena)
	defer chunkArenas.Put(arena)
	for lo, n := 0, v.Len(); lo < n; lo += chunkRows {
		arena.Reset()
		if !yield(lo, v.Slice(lo, min(lo+chunkRows, n)).Flat(arena)) {
			return
		}
	}
}

// Range returns the least and the greatest entry that is not NULL; least exceeds greatest if there is none.
func (v *Vector) Range() (least, greatest int64) {
	least, greatest = 1<<63-1, Null
	for _, x := range v.Ints {
		if x-1 < least {
			least = x - 1
		}
		if x > greatest {
			greatest = x
		}
	}
	if greatest == Null {
		return 1, 0
	}
	return least + 1, greatest
}

// Magnitude is the greatest absolute value among the entries.
func (v *Vector) Magnitude() int64 {
	least, greatest := v.Range()
	return max(greatest, -least, 0)
}

// Sequence returns 0, 1, ... n-1.
func Sequence(n int) []uint32 {
	rows := make([]uint32, n)
	for i := range rows {
		rows[i] = uint32(i)
	}
	return rows
}
