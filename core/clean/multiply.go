package clean

import (
	"slices"

	"hiveprep/core/table"
)

// A row that a step adds has a fate of its own, so later steps can drop it and the ledger can count it.
// It is numbered after the block's records, and traced to the record that it came from.

// Multiplies reports whether a record may give several rows.
func (p *Program) Multiplies() bool { return p.copies > 1 }

// multiply repeats the rows that matter so many times in all, and leaves the others behind.
func (b *Batch) multiply(times int) {
	live := b.rowsThatMatter()
	rows, records := b.arena.Codes(len(live)*times), b.arena.Codes(len(live)*times)
	for i, row := range live {
		rows[i*times], records[i*times] = row, b.records[row]
		for at := i*times + 1; at < (i+1)*times; at++ {
			rows[at], records[at] = row, b.records[row]
			if b.isLive(int(row)) { // else it shares the fate that has been counted
				records[at] = uint32(len(b.fates))
				b.fates, b.parents = append(b.fates, keptRow), append(b.parents, b.parentOf(b.records[row]))
			}
		}
	}
	b.records = records
	for slot, v := range b.slots {
		switch {
		case v == nil:
		case len(rows) == 0:
			b.slots[slot] = table.Concat(v.Type)
		default:
			b.slots[slot] = v.Take(rows, b.arena)
		}
	}
}

// parentOf is the block's record behind one that may have been added.
func (b *Batch) parentOf(record uint32) uint32 {
	if added := int(record) - len(b.Block.Rows); added >= 0 {
		return b.parents[added]
	}
	return record
}

// inBlock is parentOf for a list.
func (b *Batch) inBlock(records []uint32) []uint32 {
	if len(b.parents) == 0 {
		return records
	}
	parents := b.arena.Codes(len(records))
	for i, record := range records {
		parents[i] = b.parentOf(record)
	}
	return parents
}

// Fates yields the record of each of a batch's rows in file order, with why that row was not kept, or nil if it was.
func (p *Program) Fates(b *Batch) func(yield func(record uint32, why *Reason) bool) {
	lost := slices.Clone(b.lost)
	slices.SortFunc(lost, func(x, y uint32) int {
		if b.parentOf(x) != b.parentOf(y) {
			x, y = b.parentOf(x), b.parentOf(y)
		}
		return int(x) - int(y)
	})
	return func(yield func(uint32, *Reason) bool) {
		for kept, more := b.Kept, true; more && len(kept)+len(lost) > 0; {
			if len(lost) == 0 || len(kept) > 0 && kept[0] <= b.parentOf(lost[0]) {
				more, kept = yield(kept[0], nil), kept[1:]
			} else {
				more, lost = yield(b.parentOf(lost[0]), &p.Reasons[b.fates[lost[0]]]), lost[1:]
			}
		}
	}
}
