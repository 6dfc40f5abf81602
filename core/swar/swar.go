// Package swar works on eight bytes at a time inside one 64-bit word.
//
// A call in Go's WebAssembly passes its arguments through memory and checks the
// stack, so the hot loops of the core make none. All functions on single words inline.
package swar

import (
	"math/bits"
	"slices"
)

// Words that repeat one byte.
const (
	Ones  = 0x0101010101010101
	Highs = 0x80 * Ones
	Zeros = '0' * Ones
	lows  = 0x7f * Ones
)

// Pad returns buf with Slack bytes of spare capacity.
func Pad(buf []byte) []byte { return slices.Grow(buf, Slack) }

// Repeat fills a word with b.
func Repeat(b byte) uint64 { return uint64(b) * Ones }

// Equal sets the high bit of each byte in which the two words agree.
func Equal(a, b uint64) uint64 {
	x := a ^ b
	return ^((x&lows + lows) | x) & Highs
}

// Has sets some high bit if the words agree in a byte, and others that mean nothing. It is cheaper than Equal.
func Has(a, b uint64) uint64 { return ((a ^ b) - Ones) &^ (a ^ b) }

// Below sets the high bit of each byte that is less than limit (at most 128).
func Below(word uint64, limit byte) uint64 {
	return ^((word&lows + Repeat(0x80-limit)) | word) & Highs
}

// Gather packs the high bits that Equal sets into the low eight bits.
func Gather(highs uint64) uint64 { return highs * 0x0002040810204081 >> 56 }

var firsts = [16]uint64{0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, 1<<56 - 1, 1<<64 - 1}

// First is a mask of the first n bytes of a word, or of all eight.
func First(n uint64) uint64 {
	if n > 8 {
		n = 8
	}
	return firsts[n&15]
}

// Over9 sets the high bit of each byte that is no digit's value.
func Over9(values uint64) uint64 { return ((values&lows + 0x76*Ones) | values) & Highs }

// Number reads eight digit values, most significant first.
func Number(values uint64) uint64 {
	values = (values * (1 + 10<<8) >> 8) & 0x00ff00ff00ff00ff
	values = (values * (1 + 100<<16) >> 16) & 0x0000ffff0000ffff
	return values * (1 + 10000<<32) >> 32
}

// Digits is the inverse of Number, for n below 100,000,000.
func Digits(n uint64) uint64 {
	high := n * 109951163 >> 40
	fours := high | (n-high*10000)<<32
	hundreds := (fours * 10486 >> 20) & 0x0000007f0000007f
	twos := hundreds | (fours-hundreds*100)<<16
	tens := (twos * 103 >> 10) & 0x000f000f000f000f
	return tens | (twos-tens*10)<<8
}

// Find returns the first position from at up to end that holds byte a or byte b, or end.
func (m Memory) Find(at, end int, a, b byte) int {
	for as, bs := Repeat(a), Repeat(b); at < end; at += 8 {
		word := m.Word(uint64(at))
		if found := Equal(word, as) | Equal(word, bs); found != 0 {
			return min(end, at+bits.TrailingZeros64(found)>>3)
		}
	}
	return end
}

// IsASCII reports whether no byte of buf, which has Slack, is above 127.
func IsASCII(buf []byte) bool {
	m, all, at, end := Open(buf), uint64(0), uint64(0), uint64(len(buf))
	for ; at+64 <= end; at += 64 {
		all |= m.Word(at) | m.Word(at+8) | m.Word(at+16) | m.Word(at+24) | m.Word(at+32) | m.Word(at+40) | m.Word(at+
			48) | m.Word(at+56)
	}
	for ; at < end; at += 8 {
		all |= m.Word(at) & First(end-at)
	}
	return all&Highs == 0
}

// Reverse is bits.ReverseBytes64, in a form that inlines in WebAssembly.
func Reverse(word uint64) uint64 {
	word = word>>8&0x00ff00ff00ff00ff | word&0x00ff00ff00ff00ff<<8
	word = word>>16&0x0000ffff0000ffff | word&0x0000ffff0000ffff<<16
	return bits.RotateLeft64(word, 32)
}

var masks = func() (all [64][4]uint64) {
	for n := range uint64(33) {
		all[n] = [4]uint64{First(n), First(max(n, 8) - 8), First(max(n, 16) - 16), First(max(n, 24) - 24)}
	}
	return all
}()

// Masks covers the first n bytes of four words, for n up to 32. Taking short texts
// whole spares a loop whose length the processor cannot predict.
func Masks(n uint64) *[4]uint64 { return &masks[n&63] }

// Flagged turns flags, count of which are 1 and the rest 0, into the positions of
// those. A kernel that listed them as it went would make each turn wait for the last.
func Flagged(flags []uint32, count uint64) []uint32 {
	list := OpenList(flags)
	for i, n := uint64(0), uint64(0); n < count; i++ {
		flag := list.At(i)
		list.Set(n, i)
		n += flag
	}
	return flags[:count]
}
