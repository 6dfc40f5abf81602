package table

import (
	"strconv"

	"hiveprep/core/swar"
)

// An array, a map or a struct is held as one run of bytes, so that it is grouped, joined, cached and sent
// as text is. Its members have ItemMark between them; a map's are its keys and values by turns.
//
//	NULL                       nullMember
//	text                       itself, or openMember if it is empty
//	a number, a time           the digits of what is held
//	an array, map or struct    openMember, and then its bytes with each separator raised by one
const (
	lastSeparator = ItemMark + MaxDepth
	nullMember    = 0xfd
	openMember    = 0xfe
)

// AppendMember adds a row's value to the array, map or struct that starts at start in dst.
func AppendMember(dst []byte, start int, v *Vector, row int) []byte {
	if len(dst) > start {
		dst = append(dst, ItemMark)
	}
	switch {
	case v.IsNull(row):
		return append(dst, nullMember)
	case v.Wide != nil:
		return v.Big(row).Append(dst, 10)
	case !v.Type.IsText():
		return strconv.AppendInt(dst, v.Int(row), 10)
	case v.Type.IsNested():
		return appendShifted(append(dst, openMember), v.Text(row), 1)
	case len(v.Text(row)) == 0:
		return append(dst, openMember)
	}
	return append(dst, v.Text(row)...)
}

// MarkedMembers sets the high bit of each byte, in a word of an array of strings, that stands for a NULL or an
// empty item, or is NullMark. An array without any is plain texts with ItemMark between them.
func MarkedMembers(word uint64) uint64 {
	return (word&^swar.Highs + (0x100-nullMember)*swar.Ones) & word & swar.Highs
}

func appendShifted(dst, value []byte, levels int) []byte {
	for _, b := range value {
		if b >= ItemMark && b <= lastSeparator {
			b += byte(levels)
		}
		dst = append(dst, b)
	}
	return dst
}

// Children opens an array, map or struct vector: it gives a vector for each of its type's members.
// Those of row i are from starts[i] up to starts[i+1] in each. A NULL has none.
func (v *Vector) Children(arena *Arena) (children []*Vector, starts []uint32) {
	members := v.Type.Members()
	all, starts := v.Flat(arena).SplitItems(arena)
	for row := range starts {
		starts[row] /= uint32(len(members))
	}
	for i, member := range members {
		spans := all.Spans
		if len(members) > 1 {
			spans = arena.Spans(len(all.Spans) / len(members))
			for k := range spans {
				spans[k] = all.Spans[k*len(members)+i]
			}
		}
		children = append(children, decodeMembers(member.Type, &Vector{Buf: all.Buf, Spans: spans}))
	}
	return children, starts
}

func decodeMembers(t Type, held *Vector) *Vector {
	if !t.IsText() {
		return decodeNumbers(t, held)
	}
	isPlain := true
	for _, s := range held.Spans {
		isPlain = isPlain && held.Buf[s.Start] < nullMember
	}
	if isPlain {
		return &Vector{Type: t, Buf: held.Buf, Spans: held.Spans}
	}
	out := &Vector{Type: t, Spans: make([]Span, len(held.Spans))}
	for row := range out.Spans {
		start := len(out.Buf)
		switch member := held.Text(row); member[0] {
		case nullMember:
			out.Buf = append(out.Buf, NullMark)
		case openMember:
			out.Buf = appendShifted(out.Buf, member[1:], -1)
		default:
			out.Buf = append(out.Buf, member...)
		}
		out.Spans[row] = Span{uint32(start), uint32(len(out.Buf))}
	}
	out.Buf = swar.Pad(out.Buf)
	return out
}

// decodeNumbers gives NULL for a nullMember, since that is no number.
func decodeNumbers(t Type, held *Vector) *Vector {
	if t.Precision > MaxPrecision {
		return FromDigits(t, held)
	}
	out := &Vector{Type: t, Ints: make([]int64, held.Len())}
	for row := range out.Ints {
		x, err := strconv.ParseInt(string(held.Text(row)), 10, 64)
		if err != nil {
			x = Null
		}
		out.Ints[row] = x
	}
	return out
}
