//go:build !checked

package swar

import "unsafe"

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
