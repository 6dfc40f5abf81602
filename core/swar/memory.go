package swar

import "unsafe"

// Slack is the capacity that a buffer must have past its length, because
// kernels load and store whole words at its end.
const Slack = 64

// Bit is 1 for true and 0 for false, without a branch.
func Bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Plain is a type whose slices hold no pointers.
type Plain interface {
	~byte | ~uint32 | ~int64 | ~struct{ Start, End uint32 }
}

// Recast sees the same memory as another type. The slice must be aligned for it.
func Recast[To, From Plain](list []From) []To {
	var from From
	var to To
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(list))),
		uintptr(len(list))*unsafe.Sizeof(from)/unsafe.Sizeof(to))
}

// Warm loads the element of size bytes that each index names, cut to a mask and to
// the last one, and returns their meaningless sum. So short a loop has dozens of
// cache misses under way at once, where one that did the work would have two or three.
func (m Memory) Warm(indexes []uint32, mask, last uint32, size uint64) (sum uint64) {
	for ; len(indexes) >= 8; indexes = indexes[8:] {
		x := (*[8]uint32)(indexes)
		sum += m.Byte(cut(x[0]&mask, last)*size) + m.Byte(cut(x[1]&mask, last)*size) + m.Byte(cut(x[2]&mask, last)*size) +
			m.Byte(cut(x[3]&mask, last)*size) +
			m.Byte(cut(x[4]&mask, last)*size) + m.Byte(cut(x[5]&mask, last)*size) + m.Byte(cut(x[6]&mask, last)*size) +
			m.Byte(cut(x[7]&mask, last)*size)
	}
	return sum
}

func cut(index, last uint32) uint64 { return uint64(index) & -Bit(index <= last) }
