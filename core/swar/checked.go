//go:build checked

package swar

import "encoding/binary"

// Under the build tag "checked", for tests and fuzzing, an access out of bounds panics. See unchecked.go.

// Memory is a byte buffer.
type Memory struct{ bytes []byte }

// Open gives access to buf, and to the Slack bytes after it.
func Open(buf []byte) Memory { return Memory{buf[: len(buf)+Slack : len(buf)+Slack]} }

// OpenExact gives access to a list, and to nothing after it.
func OpenExact[T Plain](list []T) Memory { return Memory{Recast[byte](list)} }

// Word loads the eight bytes at an offset; the first is the lowest.
func (m Memory) Word(at uint64) uint64 { return binary.LittleEndian.Uint64(m.bytes[at:]) }

// Byte loads one byte.
func (m Memory) Byte(at uint64) uint64 { return uint64(m.bytes[at]) }

// SetWord stores eight bytes.
func (m Memory) SetWord(at, word uint64) { binary.LittleEndian.PutUint64(m.bytes[at:], word) }

// SetByte stores one byte.
func (m Memory) SetByte(at uint64, b byte) { m.bytes[at] = b }

// List is a []uint32.
type List struct{ elements []uint32 }

// OpenList gives access to the whole capacity of list.
func OpenList(list []uint32) List { return List{list[:cap(list)]} }

// At loads element i.
func (l List) At(i uint64) uint64 { return uint64(l.elements[i]) }

// Set stores element i.
func (l List) Set(i, value uint64) { l.elements[i] = uint32(value) }
