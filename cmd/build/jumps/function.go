package jumps

import (
	"errors"

	"hiveprep/cmd/build/module"
)

// A function is one that Go wrapped in a loop and a table:
//
//	prologue loop block… (local.get pc) br_table end piece end piece … end epilogue
type function struct {
	prologue, epilogue []byte
	table              []int // for each pc, its piece
	pieces             []piece
}

// A piece is the code from one label to the next. It falls into the following one.
type piece struct {
	exits []exit
	tail  []byte // the code after the last exit
}

// An exit is a branch out of a piece, with the code before it.
type exit struct {
	before []byte
	op     byte
	depth  int // the blocks of the piece that are open here
	pc     int // where it goes, or unwind
}

// unwind is the pc of a branch out of the function, for a goroutine that pauses or panics.
const unwind = -1

var errLayout = errors.New("not laid out as Go 1.26 does")

// parse returns nil for a function that has no jumps.
func parse(body []byte) (*function, error) {
	r := &module.Reader{Rest: body}
	for range r.Number() { // the locals
		r.Number()
		r.Byte()
	}
	if !r.Accept(opGlobalGet, 0, opLocalSet, 1) { // only a function that copies the stack pointer has a pc
		return nil, r.Err
	}
	r.Accept(opBlock, noResult)
	f, labels := &function{prologue: body[:len(body)-len(r.Rest)]}, 0
	if !r.Accept(opLoop, noResult) {
		return nil, nil
	}
	for r.Accept(opBlock, noResult) {
		labels++
	}
	if !r.Accept(opLocalGet, 0, opBrTable) {
		return nil, nil // a loop of one piece, or one written in assembly
	}
	for range r.Number() + 1 {
		f.table = append(f.table, r.Number())
	}
	if !r.Accept(opEnd) {
		return nil, errLayout
	}
	for open := labels - 1; open >= 0; open-- {
		f.pieces = append(f.pieces, parsePiece(r, open, len(f.table)))
	}
	f.epilogue = r.Rest
	return f, r.Err
}

// parsePiece reads up to the end of a piece that has so many labels open between it and the loop.
func parsePiece(r *module.Reader, labels, pcs int) (p piece) {
	start := r.Rest
	upTo := func(at []byte) []byte { return start[:len(start)-len(at)] }
	for depth := 0; r.Err == nil; {
		at := r.Rest
		op, immediate := readInstruction(r)
		switch {
		case op == opBlock || op == opLoop || op == opIf:
			depth++
		case op == opEnd && depth == 0:
			p.tail = upTo(at)
			return p
		case op == opEnd:
			depth--
		case op == opI32Const && r.Accept(module.AppendNumber([]byte{opLocalSet, 0, opBr}, depth+labels)...) &&
			immediate < pcs:
			p.exits, start = append(p.exits, exit{upTo(at), opBr, depth, immediate}), r.Rest
		case op == opBrIf && immediate == depth+labels+1:
			p.exits, start = append(p.exits, exit{upTo(at), opBrIf, depth, unwind}), r.Rest
		case (op == opBr || op == opBrIf) && immediate >= depth:
			r.Fail(errLayout)
		}
	}
	return p
}
