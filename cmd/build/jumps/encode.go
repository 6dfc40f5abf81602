package jumps

import (
	"slices"

	"hiveprep/cmd/build/module"
)

// An encoder writes a function with its regions.
type encoder struct {
	*function
	out     []byte
	entered []bool
	labels  []*region // those that a branch can name here, the innermost last
}

func (f *function) encode() []byte {
	whole := f.regions()
	e := &encoder{function: f, out: slices.Clone(f.prologue), entered: f.entries(whole)}
	e.parts(whole)
	return append(e.out, f.epilogue...)
}

// parts writes a region. Each part but the first follows the end of a block, which is its label.
func (e *encoder) parts(r *region) {
	for _, part := range slices.Backward(r.parts[1:]) {
		e.out, e.labels = append(e.out, opBlock, noResult), append(e.labels, part)
	}
	if r.tabled {
		e.branchTable(r)
	}
	for i, part := range r.parts {
		if i > 0 {
			e.aim(part, part.first, 0)
			e.out, e.labels = append(e.out, opEnd), e.labels[:len(e.labels)-1]
		}
		if part.parts == nil {
			e.piece(part.first)
			continue
		}
		e.out, e.labels = append(e.out, opLoop, noResult), append(e.labels, part)
		e.parts(part)
		e.out, e.labels = append(e.out, opEnd), e.labels[:len(e.labels)-1]
	}
}

// branchTable goes from the start of a region to the part that has the piece at pc.
func (e *encoder) branchTable(r *region) {
	lo, _ := slices.BinarySearch(e.table, r.first)
	hi, _ := slices.BinarySearch(e.table, r.last+1)
	e.out = append(e.out, opLocalGet, 0, opIf, noResult, opLocalGet, 0)
	e.out = module.AppendNumber(append(module.AppendConstant(e.out, lo), opI32Sub, opBrTable), hi-lo-1)
	for _, piece := range e.table[lo:hi] {
		// Each edge left out frees the registers of the values that its target needs.
		if !e.entered[piece] {
			piece = r.first
		}
		e.out = module.AppendNumber(e.out, r.partWith(piece))
	}
	e.out = append(e.out, opEnd)
}

func (e *encoder) piece(at int) {
	for _, exit := range e.pieces[at].exits {
		e.out = append(e.out, exit.before...)
		label := -1 // the block around them all
		if exit.pc != unwind {
			label = e.labelFor(at, e.table[exit.pc])
			e.aim(e.labels[label], e.table[exit.pc], exit.pc)
		}
		e.out = module.AppendNumber(append(e.out, exit.op), exit.depth+len(e.labels)-1-label)
	}
	e.out = append(e.out, e.pieces[at].tail...)
}

// labelFor finds the innermost label that leads to a piece: the loop that it starts, or a later part that has it.
func (e *encoder) labelFor(from, to int) int {
	at := len(e.labels) - 1
	for r := e.labels[at]; r.first != to && (r.has(from) || !r.has(to)); r = e.labels[at] {
		at--
	}
	return at
}

// aim sets pc for a region's table.
func (e *encoder) aim(r *region, piece, pc int) {
	if piece == r.first {
		pc = 0
	}
	if r.tabled {
		e.out = append(module.AppendConstant(e.out, pc), opLocalSet, 0)
	}
}
