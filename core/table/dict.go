package table

import (
	"bytes"
	"cmp"
	"math/rand/v2"

	"hiveprep/core/swar"
)

// Absent is the code of a value that is not in a dictionary.
const Absent = 1<<32 - 1

// unsure is the code of a value that the quick look could not settle.
const unsure = Absent - 1

const hashFactor = 0x9e3779b97f4a7c15

// hashSeed keeps crafted input from colliding. Codes follow first appearance, so no result depends on it.
var hashSeed = rand.Uint64()

// A Dict numbers distinct values in the order of their first appearance. It is
// an open-addressed table over flat slices, in which the collector sees no pointers.
type Dict struct {
	values Vector
	// The low bits of a value's hash find its slot, and there give way to its code plus one. 0 is free.
	slots  []uint32
	hashes [chunkRows]uint32
	likely [chunkRows]Span
	sink   uint64 // keeps loads that only warm the cache from being compiled away
	digits *Dict  // takes over once a wide decimal has come
}

// NewDict makes an empty dictionary.
func NewDict(t Type) *Dict {
	return &Dict{values: Vector{Type: t, Distinct: true, Buf: swar.Pad(nil)}, slots: make([]uint32, 64)}
}

// Values is the dictionary's entries so far.
func (d *Dict) Values() *Vector {
	if d.digits == nil {
		return d.values.WithCodes(nil)
	}
	values := FromDigits(d.values.Type, &d.digits.values)
	values.Distinct = true
	return values
}

// Len is the number of entries so far.
func (d *Dict) Len() int { return cmp.Or(d.digits, d).values.Entries() }

// Add writes the code of each row of v to codes, adding the values that are new.
func (d *Dict) Add(v *Vector, codes []uint32) { d.encode(v, codes, true) }

// Find writes the code of each row of v to codes, or Absent.
func (d *Dict) Find(v *Vector, codes []uint32) { d.encode(v, codes, false) }

func (d *Dict) encode(v *Vector, codes []uint32, add bool) {
	if v.Codes != nil && v.Entries() < len(v.Codes) {
		byEntry := make([]uint32, v.Entries())
		d.encode(v.WithCodes(nil), byEntry, add)
		Pick(byEntry, v.Codes, codes)
		return
	}
	if v.Wide != nil && d.digits == nil {
		d.digits = NewDict(Type{})
		d.digits.Add(d.values.Digits(), make([]uint32, d.values.Entries()))
	}
	if d.digits != nil {
		d.digits.encode(v.Digits(), codes, add)
		return
	}
	for first, chunk := range v.Chunks {
		out := codes[first : first+chunk.Len()]
		hash(chunk, d.hashes[:])
		if chunk.Type.IsText() {
			d.checkTexts(chunk, d.likelyCodes(out))
		} else {
			d.checkInts(chunk, d.likelyCodes(out))
		}
		for row := unsettled(out, 0, add); row < len(out); row = unsettled(out, row+1, add) {
			out[row] = d.probe(chunk, uint32(row), add)
		}
	}
}

// unsettled finds the next code that is unsure or, when adding, Absent.
func unsettled(codes []uint32, from int, add bool) int {
	either := uint32(swar.Bit(add))
	for ; from+4 <= len(codes); from += 4 {
		four := (*[4]uint32)(codes[from:])
		if swar.Bit(four[0]&^either == unsure)|swar.Bit(four[1]&^either == unsure)|swar.Bit(four[2]&^either == unsure)|
			swar.Bit(four[3]&^either == unsure) != 0 {
			break
		}
	}
	for from < len(codes) && codes[from]&^either != unsure {
		from++
	}
	return from
}

func hash(flat *Vector, hashes []uint32) {
	if flat.Type.IsText() {
		hashTexts(flat, hashes)
	} else {
		hashInts(flat.Ints, hashes)
	}
}

func hashInts(values []int64, hashes []uint32) {
	hashes, seed := hashes[:len(values)], hashSeed
	for i, x := range values {
		h := (uint64(x) ^ seed) * hashFactor
		hashes[i] = uint32((h ^ h>>32) * hashFactor >> 32)
	}
}

func hashTexts(v *Vector, hashes []uint32) {
	text, out, seed := swar.Open(v.Buf), swar.OpenList(hashes), hashSeed
	for i, s := range v.Spans {
		at, left := uint64(s.Start), uint64(s.End-s.Start)
		h := seed + left
		for ; left > 32; at, left = at+16, left-16 {
			h = mix(h, text.Word(at), text.Word(at+8))
		}
		masks := swar.Masks(left)
		h = mix(h, text.Word(at)&masks[0], text.Word(at+8)&masks[1])
		h = mix(h, text.Word(at+16)&masks[2], text.Word(at+24)&masks[3])
		out.Set(uint64(i), (h^h>>32)*hashFactor>>32)
	}
}

func mix(h, a, b uint64) uint64 {
	h = (h ^ h>>32 ^ a) * hashFactor
	return (h ^ h>>29 ^ b) * hashFactor
}

// warm fetches the parts of a list that are about to be read, if the dictionary has outgrown the cache.
func (d *Dict) warm(list swar.Memory, indexes []uint32, mask uint32, length int, size uint64) {
	if d.values.Entries() > 4*chunkRows {
		d.sink += list.Warm(indexes, mask, uint32(length-1), size)
	}
}

// likelyCodes takes each row's code from its home slot or the next, unchecked.
func (d *Dict) likelyCodes(codes []uint32) []uint32 {
	slots, mask, hashes := swar.OpenList(d.slots), uint64(len(d.slots)-1), swar.OpenList(d.hashes[:])
	d.warm(swar.OpenExact(d.slots), d.hashes[:len(codes)], uint32(mask), len(d.slots), 4)
	for i := range codes {
		h := hashes.At(uint64(i))
		slot, next := slots.At(h&mask), slots.At((h+1)&mask)
		slot ^= (slot ^ next) & -(swar.Bit(slot^h > mask) & swar.Bit(slot != 0))
		other := -(swar.Bit(slot^h > mask) & swar.Bit(slot != 0))
		codes[i] = uint32((slot&mask-1)&^other | unsure&other) // a free slot gives Absent
	}
	return codes
}

func (d *Dict) checkInts(v *Vector, codes []uint32) {
	known := d.values.Ints
	for i, x := range v.Ints[:len(codes)] {
		if code := codes[i]; int(code) < len(known) && known[code] != x {
			codes[i] = unsure
		}
	}
}

func (d *Dict) checkTexts(v *Vector, codes []uint32) {
	text, knownText, known, likely := swar.Open(v.Buf), swar.Open(d.values.Buf), d.values.Spans, d.likely[:len(codes)]
	if len(known) == 0 {
		return
	}
	spans := swar.OpenExact(known)
	d.warm(spans, codes, Absent, len(known), 8)
	for i, code := range codes {
		span := spans.Word(8 * uint64(code) & -swar.Bit(code < unsure))
		likely[i] = Span{uint32(span), uint32(span >> 32)}
	}
	d.warm(knownText, swar.Recast[uint32](likely), Absent, len(d.values.Buf), 1)
	for i, s := range v.Spans[:len(codes)] {
		a, b, left := uint64(s.Start), uint64(likely[i].Start), uint64(s.End-s.Start)
		differ := left ^ uint64(likely[i].End-likely[i].Start)
		for left &= -swar.Bit(differ == 0); left > 32; a, b, left = a+8, b+8, left-8 {
			differ |= text.Word(a) ^ knownText.Word(b)
		}
		masks := swar.Masks(left)
		differ |= (text.Word(a)^knownText.Word(b))&masks[0] | (text.Word(a+8)^knownText.Word(b+8))&masks[1] |
			(text.Word(a+16)^knownText.Word(b+16))&masks[2] | (text.Word(a+24)^knownText.Word(b+24))&masks[3]
		wrong := uint32(-(swar.Bit(differ != 0) & swar.Bit(codes[i] != Absent)))
		codes[i] = codes[i]&^wrong | unsure&wrong
	}
}

// probe is the plain lookup, for a row whose likely code was wrong.
func (d *Dict) probe(v *Vector, row uint32, add bool) uint32 {
	h, mask, isText := d.hashes[row], uint32(len(d.slots)-1), v.Type.IsText()
	at := h & mask
	for ; d.slots[at] != 0; at = (at + 1) & mask {
		if d.slots[at]^h > mask {
			continue
		}
		code := d.slots[at]&mask - 1
		if isText && bytes.Equal(d.values.Text(int(code)), v.Text(int(row))) ||
			!isText && d.values.Ints[code] == v.Ints[row] {
			return code
		}
	}
	if !add {
		return Absent
	}
	if isText {
		text := v.Text(int(row))
		d.values.Buf, d.values.Spans = double(d.values.Buf, len(text)+swar.Slack), double(d.values.Spans, 1)
		d.values.AppendText(text)
	} else {
		d.values.Ints = append(double(d.values.Ints, 1), v.Ints[row])
	}
	count := d.values.Entries()
	d.slots[at] = h&^mask | uint32(count)
	// A table that fits the cache is kept sparse, so that nearly every value is in its home slot.
	if 2*count > len(d.slots) || 16*count > len(d.slots) && len(d.slots) < 1<<16 {
		d.grow()
	}
	return uint32(count - 1)
}

// double makes room for more elements. Append's own growth, a quarter at a time, copies five times as much.
func double[T any](list []T, more int) []T {
	if len(list)+more <= cap(list) {
		return list
	}
	return append(make([]T, 0, 2*len(list)+more), list...)
}

func (d *Dict) grow() {
	slots, hashes := make([]uint32, 4*len(d.slots)>>swar.Bit(len(d.slots) >= 1<<17)), make([]uint32,
		min(chunkRows, d.values.Entries()))
	mask := uint32(len(slots) - 1)
	for first, chunk := range d.Values().Chunks {
		hash(chunk, hashes)
		for i, h := range hashes[:chunk.Len()] {
			at := h & mask
			for slots[at] != 0 {
				at = (at + 1) & mask
			}
			slots[at] = h&^mask | uint32(first+i+1)
		}
	}
	d.slots = slots
}
