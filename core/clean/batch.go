package clean

import (
	"slices"

	"hiveprep/core/scan"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// A Pass is one run of a Program over blocks, for some of its columns.
type Pass struct {
	*Program
	Wanted []int // positions in Columns
	audit  bool
	live   []bool // by slot
}

// NewPass plans a pass. An audit runs every step, to count the cells that each changes.
func (p *Program) NewPass(wanted []int, audit bool) *Pass {
	pass := &Pass{Program: p, Wanted: wanted, audit: audit, live: make([]bool, p.slots)}
	for _, at := range wanted {
		pass.live[p.Columns[at].slot] = true
	}
	for slot := range pass.live {
		pass.live[slot] = pass.live[slot] || audit
	}
	for _, s := range slices.Backward(p.stages) {
		for _, slot := range s.in {
			pass.live[slot] = pass.live[slot] || pass.runs(s)
		}
	}
	return pass
}

func (p *Pass) runs(s stage) bool { return s.judges || p.live[s.out] }

// A Batch is one cleaned block. It is valid until its Worker's next one.
type Batch struct {
	Range   Range
	Block   *scan.Block
	Columns []*table.Vector // the wanted ones
	Kept    []uint32        // for each row, its record in the block
	Tally   Tally
	Below   Carried // for the block that follows

	arena   *table.Arena
	fates   []reasonID        // by record
	lost    []uint32          // the records that are not kept
	misfits map[uint32][]byte // by record, the cell that rejected it
	rows    []scan.Row        // the records of the right shape: the rows that steps see
	records []uint32          // their positions in the block
	slots   []*table.Vector
	parents []uint32 // for each row that a step has added, its record; its fate follows those of the records
	doubts  *rowDoubts
	widest  int             // no row has more fields
	absent  [2]table.Vector // NULL numbers and NULL texts, for the fields beyond that
}

// A Worker holds the memory in which blocks are cleaned, one at a time.
type Worker struct {
	Arena   table.Arena
	scanner scan.Scanner
	fates   []reasonID
	rows    []scan.Row
	lost    []uint32
}

// Clean scans and cleans a range. The result depends on nothing else.
func (w *Worker) Clean(p *Pass, r Range) (*Batch, error) {
	block, err := p.scan(&w.scanner, r)
	if err != nil {
		return nil, err
	}
	w.Arena.Reset()
	n := len(block.Rows)
	w.fates, w.rows = slices.Grow(w.fates[:0], n)[:n], slices.Grow(w.rows[:0], n)[:n]
	clear(w.fates)
	b := &Batch{Range: r, Block: block, arena: &w.Arena, fates: w.fates, lost: w.lost[:0], misfits: map[uint32][]byte{}}
	if p.Carries() {
		b.doubts = newRowDoubts()
	}
	p.judgeShapes(b, w.rows)
	shapeless := len(b.lost)
	b.Tally.Spanning = int64(block.Lines - n)
	p.dropStrays(b)

	for _, position := range r.Input.Padding {
		if !p.gathered {
			padding, _ := block.Column(b.rows, position, false, b.arena)
			b.requireEmpty(padding)
		}
	}
	b.widest = 1 << 20
	if p.shapes[r.Input].least < p.shapes[r.Input].full && !p.gathered {
		b.widest = 0
		for _, row := range b.rows {
			b.widest = max(b.widest, int(row.Fields))
		}
	}
	b.slots, b.Below = make([]*table.Vector, p.slots), make(Carried, p.carries)
	for slot := range p.fields {
		b.slots[slot] = p.read(b, slot)
		b.doubts.settle(slot, nil)
	}
	for _, s := range p.stages {
		if p.runs(s) {
			p.runStage(b, s)
		}
	}

	var kept []uint32
	b.Kept = b.records
	if len(b.lost) > shapeless {
		kept = b.survivors()
		b.Kept = table.Pick(b.records, kept, b.arena.Codes(len(kept)))
	}
	b.Kept = b.inBlock(b.Kept)
	for _, at := range p.Wanted {
		b.Columns = append(b.Columns, b.slots[p.Columns[at].slot].Take(kept, b.arena))
	}
	w.lost = b.lost
	return b, nil
}

func (p *Pass) runStage(b *Batch, s stage) {
	in := make([]*table.Vector, len(s.in))
	for i, slot := range s.in {
		in[i] = b.slots[slot]
	}
	out := s.run(b, in)
	b.doubts.settle(s.out, s.in)
	if s.out < 0 {
		return
	}
	b.slots[s.out] = out
	if p.audit && s.step >= 0 && !s.aside {
		b.countChanges(s, append(in, table.Nulls(out.Type, out.Len()))[0], out)
	}
}

func (b *Batch) survivors() []uint32 {
	kept, fates, n := b.arena.Codes(len(b.records)), b.fates, uint64(0)
	for row, record := range b.records {
		kept[n] = uint32(row)
		n += swar.Bit(fates[record] == keptRow)
	}
	return kept[:n]
}

// drop takes a row out, unless an earlier reason has.
func (b *Batch) drop(row uint32, reason reasonID) bool {
	record := b.records[row]
	if b.fates[record] != keptRow {
		return false
	}
	b.fates[record], b.lost = reason, append(b.lost, record)
	return true
}
