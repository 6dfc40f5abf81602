package orc

import (
	"encoding/binary"
	"math"
)

// A message is an encoded protocol buffer.
type message []byte

func (m message) uint(field, value uint64) message {
	return binary.AppendUvarint(binary.AppendUvarint(m, field<<3), value)
}

func (m message) signed(field uint64, value int64) message { return m.uint(field, zigzag(value)) }

func (m message) double(field uint64, value float64) message {
	return binary.LittleEndian.AppendUint64(binary.AppendUvarint(m, field<<3|1), math.Float64bits(value))
}

// message adds a nested message, a string or a packed list.
func (m message) message(field uint64, content []byte) message {
	return append(binary.AppendUvarint(binary.AppendUvarint(m, field<<3|2), uint64(len(content))), content...)
}

func zigzag(x int64) uint64 { return uint64(x<<1 ^ x>>63) }
