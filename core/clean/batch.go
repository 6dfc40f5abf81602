package clean

import (
	"cmp"
	"slices"

	"hiveprep/core/parse"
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
		pass.live[s.in] = pass.live[s.in] || pass.runs(s)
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

	arena   *table.Arena
	fates   []reasonID        // by record
	lost    []uint32          // the records that are not kept
	misfits map[uint32][]byte // by record, the cell that rejected it
	rows    []scan.Row        // the records of the right shape: the rows that steps see
	records []uint32          // their positions in the block
	widest  int               // no row has more fields
	absent  [2]table.Vector   // NULL numbers and NULL texts, for the fields beyond that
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
	slots := make([]*table.Vector, p.slots)
	for slot := range p.fields {
		slots[slot] = p.read(b, slot)
	}
	for _, s := range p.stages {
		if !p.runs(s) {
			continue
		}
		if out := s.run(b, slots[s.in]); s.out >= 0 {
			if slots[s.out] = out; p.audit && s.step >= 0 {
				b.countChanges(s.step, slots[s.in], out)
			}
		}
	}

	var kept []uint32
	if b.Kept = b.records; len(b.lost) > shapeless {
		kept = b.survivors()
		b.Kept = table.Pick(b.records, kept, b.arena.Codes(len(kept)))
	}
	for _, at := range p.Wanted {
		b.Columns = append(b.Columns, slots[p.Columns[at].slot].Take(kept, b.arena))
	}
	w.lost = b.lost
	return b, nil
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

// read returns one field of every row, or nil if the pass has no use for it.
func (p *Pass) read(b *Batch, slot int) *table.Vector {
	f, in := &p.fields[slot], b.Range.Input
	proof, guessed := p.settings.Proofs[f.Name]
	if !parse.Converts(f.Type) && !p.live[slot] && len(proof.Probes) == 0 && !f.Empty {
		return nil
	}
	position, has := in.Fields[f.from]
	if !has {
		position = 1 << 20
	}
	if position >= b.widest && f.rest == nil && !f.Empty {
		return b.nulls(f.Type)
	}
	if f.rest != nil && has && p.isLast(in, position) {
		return gatherRest(b, position, f.rest.Separator)
	}
	cells, trimmed := b.Block.Column(b.rows, position, p.settings.Raw, b.arena)
	b.Tally.Trimmed += int64(trimmed)
	for _, probe := range proof.Probes {
		b.probe(f.Name, probe, cells)
	}
	switch {
	case f.Empty:
		b.requireEmpty(cells)
		return nil
	case f.Zone:
		return cells.Rewrite(b.arena, true, func(dst, text []byte) []byte {
			if with := parse.AppendZone(dst, text); len(with) > len(dst) {
				return with
			}
			return append(dst, table.NullMark)
		})
	case f.rest != nil:
		return splitItems(cells, f.rest.Separator, b.arena)
	case !parse.Converts(f.Type):
		return cells
	}
	if !guessed {
		return b.convert(f.reader(in), cells, conversion{f.Name, f.Misfits, f.misfit, f.Cast})
	}
	values, misfits, nulled := in.spelling(proof.Reader).Read(cells, b.arena)
	b.settleMisfits(cells, misfits, len(nulled), conversion{policy: f.Misfits, reason: f.misfit})
	b.testify(f.Name, cells, misfits, f.Misfits != "")
	return values
}

// nulls is a column that no row has. All such columns share their memory, so short rows under a wide header cost little.
func (b *Batch) nulls(t table.Type) *table.Vector {
	if b.absent[0].Ints == nil {
		texts, _ := b.Block.Column(b.rows, 1<<20, false, b.arena)
		b.absent = [2]table.Vector{{Ints: b.arena.Ints(len(b.rows))}, *texts}
		for i := range b.absent[0].Ints {
			b.absent[0].Ints[i] = table.Null
		}
	}
	column := b.absent[swar.Bit(t.IsText())]
	column.Type = t
	return &column
}

// spelling gives the reader of a guessed column the text's own convention.
func (in *Input) spelling(reader parse.Reader) parse.Reader {
	reader.Spelling = in.Convention.For(reader.Type, reader.Spelling)
	return reader
}

// reader is that of a field whose type is fixed.
func (f *field) reader(in *Input) parse.Reader {
	reader := parse.Reader{Type: f.Type, Spelling: f.Spelling, Exact: true, Zone: f.Offset, Unit: f.Unit}
	if f.Unit == "" && in.Text.Sheet { // the recipe knows the column by the numbers that the sheet stores
		reader.Unit = parse.Fraction
	}
	if zone := cmp.Or(f.TimeZone, in.TimeZone); zone != "" {
		reader.Location, _ = parse.Location(zone) // the recipe has been checked
	}
	if own, differs := in.Spellings[f.Name]; differs {
		reader.Spelling = own
	}
	found, wasLookedFor := in.Offsets[f.Name]
	switch {
	case f.hasZoneColumn, f.Offset == "" && !wasLookedFor:
		reader.Zone = parse.AnyZone
	case f.Offset == "":
		reader.Zone = found
	}
	return reader
}

// isLast reports whether no column is read from a later field of the input.
func (p *Pass) isLast(in *Input, position int) bool {
	return !slices.ContainsFunc(p.fields, func(f field) bool { return in.Fields[f.from] > position })
}
