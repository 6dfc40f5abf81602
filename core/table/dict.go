package table

import (
	"bytes"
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
	slots  []uint64 // a value's hash in the high half and its code plus one in the low; 0 is free
	hashes [chunkRows]uint32
	likely [chunkRows]Span
	sink   uint64 // keeps loads that only warm the cache from being compiled away
}

// NewDict makes an empty dictionary.
func NewDict(t Type) *Dict {
	return &Dict{values: Vector{Type: t, Distinct: true, Buf: swar.Pad(nil)}, slots: make([]uint64, 64)}
}

// Values is the dictionary's entries so far.
func (d *Dict) Values() *Vector { return d.values.WithCodes(nil) }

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
	for first, chunk := range v.Chunks {
		out := codes[first : first+chunk.Len()]
		if chunk.Type.IsText() {
			hashTexts(chunk, d.hashes[:])
			d.checkTexts(chunk, d.likelyCodes(out))
		} else {
			hashInts(chunk.Ints, d.hashes[:])
			d.checkInts(chunk, d.likelyCodes(out))
		}
		for row, code := range out {
			if code == unsure || code == Absent && add {
				out[row] = d.probe(chunk, uint32(row), add)
			}
		}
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

// likelyCodes takes each row's code from its home slot or the next, unchecked.
// Short loops without branches let the processor wait for many cache misses at once.
func (d *Dict) likelyCodes(codes []uint32) []uint32 {
	slots, mask, hashes := swar.OpenWords(d.slots), uint64(len(d.slots)-1), swar.OpenList(d.hashes[:])
	for i := range codes {
		h := hashes.At(uint64(i))
		slot, next := slots.Word(h&mask*8), slots.Word((h+1)&mask*8)
		slot ^= (slot ^ next) & -(swar.Bit(slot>>32 != h) & swar.Bit(slot != 0))
		other := -(swar.Bit(slot>>32 != h) & swar.Bit(slot != 0))
		codes[i] = uint32((slot-1)&^other | unsure&other) // a free slot gives Absent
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
	for i, code := range codes {
		likely[i] = known[uint64(code)&-swar.Bit(code < unsure)]
	}
	if sink := uint64(0); len(known) > chunkRows {
		for _, s := range likely {
			sink += knownText.Byte(uint64(s.Start)) + knownText.Byte(uint64(s.End))
		}
		d.sink = sink
	}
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
	h, mask, isText := uint64(d.hashes[row]), uint64(len(d.slots)-1), v.Type.IsText()
	at := h & mask
	for ; d.slots[at] != 0; at = (at + 1) & mask {
		if d.slots[at]>>32 != h {
			continue
		}
		code := uint32(d.slots[at] - 1)
		if isText && bytes.Equal(d.values.Text(int(code)), v.Text(int(row))) || !isText && d.values.Ints[code] == v.Ints[row] {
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
	d.slots[at] = h<<32 | uint64(count)
	// A table that fits the cache is kept sparse, so that nearly every value is in its home slot.
	if 2*count > len(d.slots) || 16*count > len(d.slots) && len(d.slots) < 1<<15 {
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
	slots := make([]uint64, 2*len(d.slots))
	mask := uint64(len(slots) - 1)
	for _, slot := range d.slots {
		if slot == 0 {
			continue
		}
		at := slot >> 32 & mask
		for slots[at] != 0 {
			at = (at + 1) & mask
		}
		slots[at] = slot
	}
	d.slots = slots
}
