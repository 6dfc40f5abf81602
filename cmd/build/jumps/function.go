package jumps

import "errors"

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
	r := &reader{rest: body}
	for range r.number() { // the locals
		r.number()
		r.byte()
	}
	if !r.accept(opGlobalGet, 0, opLocalSet, 1) { // only a function that copies the stack pointer has a pc
		return nil, r.err
	}
	r.accept(opBlock, noResult)
	f, labels := &function{prologue: body[:len(body)-len(r.rest)]}, 0
	if !r.accept(opLoop, noResult) {
		return nil, nil
	}
	for r.accept(opBlock, noResult) {
		labels++
	}
	if !r.accept(opLocalGet, 0, opBrTable) {
		return nil, nil // a loop of one piece, or one written in assembly
	}
	for range r.number() + 1 {
		f.table = append(f.table, r.number())
	}
	if !r.accept(opEnd) {
		return nil, errLayout
	}
	for open := labels - 1; open >= 0; open-- {
		f.pieces = append(f.pieces, parsePiece(r, open, len(f.table)))
	}
	f.epilogue = r.rest
	return f, r.err
}

// parsePiece reads up to the end of a piece that has so many labels open between it and the loop.
func parsePiece(r *reader, labels, pcs int) (p piece) {
	start := r.rest
	upTo := func(at []byte) []byte { return start[:len(start)-len(at)] }
	for depth := 0; r.err == nil; {
		at := r.rest
		op, immediate := r.instruction()
		switch {
		case op == opBlock || op == opLoop || op == opIf:
			depth++
		case op == opEnd && depth == 0:
			p.tail = upTo(at)
			return p
		case op == opEnd:
			depth--
		case op == opI32Const && r.accept(appendNumber([]byte{opLocalSet, 0, opBr}, depth+labels)...) && immediate < pcs:
			p.exits, start = append(p.exits, exit{upTo(at), opBr, depth, immediate}), r.rest
		case op == opBrIf && immediate == depth+labels+1:
			p.exits, start = append(p.exits, exit{upTo(at), opBrIf, depth, unwind}), r.rest
		case (op == opBr || op == opBrIf) && immediate >= depth:
			r.fail(errLayout)
		}
	}
	return p
}
