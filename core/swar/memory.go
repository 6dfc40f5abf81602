package swar

import "unsafe"

// Slack is the capacity that a buffer must have past its length, because
// kernels load and store whole words at its end.
const Slack = 64

// Memory is a byte buffer that is addressed without bounds checks, which
// cost a third of a kernel's time in WebAssembly.
type Memory struct{ base unsafe.Pointer }

// Open gives access to buf, and to the Slack bytes after it.
func Open(buf []byte) Memory {
	if cap(buf)-len(buf) < Slack {
		panic("swar: buffer has no slack")
	}
	return Memory{unsafe.Pointer(unsafe.SliceData(buf))}
}

// OpenExact gives access to a list, and to nothing after it.
func OpenExact[T Plain](list []T) Memory { return Memory{unsafe.Pointer(unsafe.SliceData(list))} }

// Word loads the eight bytes at an offset; the first is the lowest. Every
// platform that hiveprep is built for is little-endian.
func (m Memory) Word(at uint64) uint64 { return *(*uint64)(unsafe.Add(m.base, at)) }

// Byte loads one byte.
func (m Memory) Byte(at uint64) uint64 { return uint64(*(*byte)(unsafe.Add(m.base, at))) }

// SetWord stores eight bytes.
func (m Memory) SetWord(at, word uint64) { *(*uint64)(unsafe.Add(m.base, at)) = word }

// SetByte stores one byte.
func (m Memory) SetByte(at uint64, b byte) { *(*byte)(unsafe.Add(m.base, at)) = b }

// List is a []uint32 that is addressed without bounds checks.
type List struct{ base unsafe.Pointer }

// OpenList gives access to the whole capacity of list.
func OpenList(list []uint32) List { return List{unsafe.Pointer(unsafe.SliceData(list))} }

// At loads element i.
func (l List) At(i uint64) uint64 { return uint64(*(*uint32)(unsafe.Add(l.base, i*4))) }

// Set stores element i.
func (l List) Set(i, value uint64) { *(*uint32)(unsafe.Add(l.base, i*4)) = uint32(value) }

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
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(list))), uintptr(len(list))*unsafe.Sizeof(from)/unsafe.Sizeof(to))
}

// Warm loads the element of size bytes that each index names, cut to a mask and to
// the last one, and returns their meaningless sum. So short a loop has dozens of
// cache misses under way at once, where one that did the work would have two or three.
func (m Memory) Warm(indexes []uint32, mask, last uint32, size uint64) (sum uint64) {
	for ; len(indexes) >= 8; indexes = indexes[8:] {
		x := (*[8]uint32)(indexes)
		sum += m.Byte(cut(x[0]&mask, last)*size) + m.Byte(cut(x[1]&mask, last)*size) + m.Byte(cut(x[2]&mask, last)*size) + m.Byte(cut(x[3]&mask, last)*size) +
			m.Byte(cut(x[4]&mask, last)*size) + m.Byte(cut(x[5]&mask, last)*size) + m.Byte(cut(x[6]&mask, last)*size) + m.Byte(cut(x[7]&mask, last)*size)
	}
	return sum
}

func cut(index, last uint32) uint64 { return uint64(index) & -Bit(index <= last) }
