package table

import (
	"bytes"
	"math/rand/v2"

	"hiveprep/core/swar"
)

// Absent is the code of a value that is not in a dictionary.
const Absent = 1<<32 - 1

const hashFactor = 0x9e3779b97f4a7c15

// hashSeed keeps crafted input from colliding. Codes follow first appearance, so no result depends on it.
var hashSeed = rand.Uint64()

// A Dict numbers distinct values in the order of their first appearance. It is
// an open-addressed table over flat slices, in which the collector sees no pointers.
type Dict struct {
	values Vector
	slots  []uint64 // a value's hash in the high half and its code plus one in the low; 0 is free
	hashes [chunkRows]uint32
	misses [chunkRows]uint32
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
		// Short loops without branches let the processor wait for many cache misses at once.
		var misses []uint32
		if chunk.Type.IsText() {
			hashTexts(chunk, d.hashes[:])
			misses = d.wrongTexts(chunk, d.likelyCodes(out))
		} else {
			hashInts(chunk.Ints, d.hashes[:])
			misses = d.wrongInts(chunk, d.likelyCodes(out))
		}
		for _, row := range misses {
			out[row] = d.probe(chunk, row, add)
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
		for ; left > 16; at, left = at+16, left-16 {
			h = mix(h, text.Word(at), text.Word(at+8))
		}
		first, second := halves(left)
		out.Set(uint64(i), mix(h, text.Word(at)&first, text.Word(at+8)&second)>>32)
	}
}

func mix(h, a, b uint64) uint64 {
	h = (h ^ a) * hashFactor
	h = (h ^ h>>29 ^ b) * hashFactor
	return (h ^ h>>32) * hashFactor
}

var halfMasks = func() (masks [32][2]uint64) {
	for n := range uint64(17) {
		masks[n] = [2]uint64{swar.First(n), swar.First(max(n, 8) - 8)}
	}
	return masks
}()

// halves masks the first n bytes of two words, for n up to 16.
func halves(n uint64) (first, second uint64) {
	return halfMasks[n&31][0], halfMasks[n&31][1]
}

// likelyCodes takes each row's code from its home slot or the next, unchecked.
func (d *Dict) likelyCodes(codes []uint32) []uint32 {
	slots, mask, hashes := d.slots, uint64(len(d.slots)-1), swar.OpenList(d.hashes[:])
	for i := range codes {
		h := hashes.At(uint64(i))
		slot, next := slots[h&mask], slots[(h+1)&mask]
		slot ^= (slot ^ next) & -swar.Bit(slot>>32 != h)
		codes[i] = uint32(slot-1) | uint32(-swar.Bit(slot>>32 != h))
	}
	return codes
}

func (d *Dict) wrongInts(v *Vector, codes []uint32) []uint32 {
	known, misses, n := d.values.Ints, swar.OpenList(d.misses[:]), uint64(0)
	for i, x := range v.Ints[:len(codes)] {
		misses.Set(n, uint64(i))
		if code := codes[i]; int(code) >= len(known) || known[code] != x {
			n++
		}
	}
	return d.misses[:n]
}

func (d *Dict) wrongTexts(v *Vector, codes []uint32) []uint32 {
	text, knownText, known := swar.Open(v.Buf), swar.Open(d.values.Buf), d.values.Spans
	misses, n := swar.OpenList(d.misses[:]), uint64(0)
	for i, s := range v.Spans[:len(codes)] {
		misses.Set(n, uint64(i))
		code := codes[i]
		if int(code) >= len(known) || known[code].End-known[code].Start != s.End-s.Start {
			n++
			continue
		}
		a, b, left, differ := uint64(s.Start), uint64(known[code].Start), uint64(s.End-s.Start), uint64(0)
		for ; left > 16; a, b, left = a+16, b+16, left-16 {
			differ |= (text.Word(a) ^ knownText.Word(b)) | (text.Word(a+8) ^ knownText.Word(b+8))
		}
		first, second := halves(left)
		differ |= (text.Word(a)^knownText.Word(b))&first | (text.Word(a+8)^knownText.Word(b+8))&second
		n += swar.Bit(differ != 0)
	}
	return d.misses[:n]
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
	if 2*count > len(d.slots) {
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
