package orc

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"hiveprep/core/swar"
)

// appendBits appends booleans, eight to a byte, in ORC's run-length encoding of bytes.
func appendBits(dst []byte, n int, bit func(i int) bool) []byte {
	packed := make([]byte, (n+7)/8)
	for i := range n {
		packed[i>>3] |= byte(swar.Bit(bit(i)) << (7 - i&7))
	}
	return appendBytes(dst, packed)
}

// appendBytes appends bytes as runs of a repeated one, and stretches without such runs.
func appendBytes(dst, packed []byte) []byte {
	for len(packed) > 0 {
		run := 1
		for run < min(len(packed), 130) && packed[run] == packed[0] {
			run++
		}
		if run >= 3 {
			dst, packed = append(dst, byte(run-3), packed[0]), packed[run:]
			continue
		}
		for run = 1; run < min(len(packed), 128) &&
			(run+2 >= len(packed) || packed[run] != packed[run+1] || packed[run] != packed[run+2]); {
			run++
		}
		dst, packed = append(append(dst, byte(-run)), packed[:run]...), packed[run:]
	}
	return dst
}

// The run-length encoding of integers, version 2, has runs of up to maxRun. A
// repeat shorter than worthRepeat costs more in headers than it saves.
const (
	maxRun      = 512
	worthRepeat = 8
	directRun   = 0x40
	deltaRun    = 0xc0
)

// appendInts appends integers in that encoding, as repeats, deltas or packed values.
func appendInts(dst []byte, values []int64, signed bool) []byte {
	var space [maxRun]uint64
	sign := swar.Bit(signed)
	for len(values) > 0 {
		window := values[:min(len(values), maxRun)]
		n := repeatLength(window)
		if n >= worthRepeat {
			dst = append(binary.AppendUvarint(runHeader(dst, deltaRun, n), stored(window[0], sign)), 0)
		} else {
			n = untilRepeat(window)
			dst = appendVaried(dst, window[:n], sign, space[:n])
		}
		values = values[n:]
	}
	return dst
}

// stored is a value, zigzagged if sign is 1.
func stored(x int64, sign uint64) uint64 { return uint64(x<<(sign&1) ^ x>>63&-int64(sign)) }

func runHeader(dst []byte, kind byte, n int) []byte {
	return append(dst, kind|byte((n-1)>>8), byte(n-1))
}

func repeatLength(values []int64) int {
	for i, x := range values {
		if x != values[0] {
			return i
		}
	}
	return len(values)
}

// untilRepeat looks only at every few values, and so finds each repeat that is twice worth it.
func untilRepeat(values []int64) int {
	for i := 1; i+worthRepeat <= len(values); i += worthRepeat {
		if x := values[i]; x == values[i+worthRepeat-1] && repeatLength(values[i:i+worthRepeat]) == worthRepeat {
			for i > 1 && values[i-1] == x {
				i--
			}
			return i
		}
	}
	return len(values)
}

func appendVaried(dst []byte, values []int64, sign uint64, space []uint64) []byte {
	all, steps, previous := uint64(0), uint64(0), values[0]
	for i, x := range values[:len(space)] {
		space[i] = stored(x, sign)
		all, steps, previous = all|space[i], steps|uint64(x-previous), x
	}
	width, code := packedWidth(all)
	// Values that only rise, as ids and times do, are stored as their steps. A reader takes a first step of 0 for a rise.
	if stepWidth, stepCode := packedWidth(steps | 2); len(values) > 2 && stepWidth < width && width < 64 {
		for i := 2; i < len(values); i++ {
			space[i] = uint64(values[i] - values[i-1])
		}
		dst = binary.AppendVarint(binary.AppendUvarint(runHeader(dst, deltaRun|stepCode<<1, len(values)), space[0]),
			values[1]-values[0])
		return pack(dst, space[2:], stepWidth)
	}
	return pack(runHeader(dst, directRun|code<<1, len(values)), space, width)
}

// wideWidths are the widths above 24 that can be encoded.
var wideWidths = []uint64{26, 28, 30, 32, 40, 48, 56, 64}

func packedWidth(all uint64) (width uint64, code byte) {
	width = uint64(bits.Len64(all | 1))
	if width <= 24 {
		return width, byte(width - 1)
	}
	at, _ := slices.BinarySearch(wideWidths, width)
	return wideWidths[at], byte(24 + at)
}

// pack appends values of width bits each, most significant bit first.
func pack(dst []byte, values []uint64, width uint64) []byte {
	at, size := uint64(len(dst)), (len(values)*int(width)+7)/8
	dst = slices.Grow(dst, size+swar.Slack)[:len(dst)+size]
	to, waiting, count := swar.Open(dst), uint64(0), uint64(0)
	for _, x := range values {
		// Fewer than eight bits wait, and none when the width is whole bytes, so a word holds them all.
		waiting, count = waiting<<(width&63)&-swar.Bit(width < 64)|x, count+width
		to.SetWord(at, swar.Reverse(waiting<<((64-count)&63)))
		at, count = at+count>>3, count&7
	}
	return dst
}
