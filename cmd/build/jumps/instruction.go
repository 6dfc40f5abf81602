package jumps

import (
	"fmt"

	"hiveprep/cmd/build/module"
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
	opI32Const    = module.OpI32Const
	opI32Sub      = 0x6b
	noResult      = 0x40 // the type of a block
)

// readInstruction reads one that is not a br_table, and returns its first immediate.
func readInstruction(r *module.Reader) (op byte, immediate int) {
	switch op = r.Byte(); {
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0f, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4:
	case op <= opIf, op == opBr, op == opBrIf, op == 0x10, op >= opLocalGet && op <= 0x24, op >= 0x3f && op <= 0x42:
		immediate = r.Number()
	case op == 0x11, op >= 0x28 && op <= 0x3e: // call_indirect, loads and stores
		immediate, _ = r.Number(), r.Number()
	case op == 0x43:
		r.Take(4)
	case op == 0x44:
		r.Take(8)
	case op == 0xfc && (r.Accept(10, 0, 0) || r.Accept(11, 0) || r.Number() < 8): // memory.copy, memory.fill, trunc_sat
	default:
		r.Fail(fmt.Errorf("unknown instruction %#x", op))
	}
	return op, immediate
}
