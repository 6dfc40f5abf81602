package jumps

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
)

// Opcodes, from the WebAssembly core specification, 5.4.
const (
	opUnreachable = 0x00
	opBlock       = 0x02
	opLoop        = 0x03
	opIf          = 0x04
	opEnd         = 0x0b
	opBr          = 0x0c
	opBrIf        = 0x0d
	opBrTable     = 0x0e
	opLocalGet    = 0x20
	opLocalSet    = 0x21
	opGlobalGet   = 0x23
	opI32Const    = 0x41
	opI32Sub      = 0x6b
	noResult      = 0x40 // the type of a block
)

// A reader takes bytes from the front. After a failure it has none left, and gives zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail(err error) { r.rest, r.err = nil, cmp.Or(r.err, err) }

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail(io.ErrUnexpectedEOF)
		return []byte{0}
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// accept takes the given bytes if they come next.
func (r *reader) accept(next ...byte) (found bool) {
	r.rest, found = bytes.CutPrefix(r.rest, next)
	return found
}

func (r *reader) byte() byte { return r.take(1)[0] }

func (r *reader) sized() []byte { return r.take(r.number()) }

// number reads LEB128. Of a negative one, it only gets the length right.
func (r *reader) number() int {
	size := 1
	for size <= len(r.rest) && r.rest[size-1] >= 0x80 {
		size++
	}
	n, _ := binary.Uvarint(r.take(size))
	return int(n)
}

// instruction reads one that is not a br_table, and returns its first immediate.
func (r *reader) instruction() (op byte, immediate int) {
	switch op = r.byte(); {
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0f, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4:
	case op <= opIf, op == opBr, op == opBrIf, op == 0x10, op >= opLocalGet && op <= 0x24, op >= 0x3f && op <= 0x42:
		immediate = r.number()
	case op == 0x11, op >= 0x28 && op <= 0x3e: // call_indirect, loads and stores
		immediate, _ = r.number(), r.number()
	case op == 0x43:
		r.take(4)
	case op == 0x44:
		r.take(8)
	case op == 0xfc && (r.accept(10, 0, 0) || r.accept(11, 0) || r.number() < 8): // memory.copy, memory.fill, trunc_sat
	default:
		r.fail(fmt.Errorf("unknown instruction %#x", op))
	}
	return op, immediate
}
