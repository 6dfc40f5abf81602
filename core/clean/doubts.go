package clean

import "maps"

// rowDoubts is what fill-down must know of a block's rows, beyond the first reason for which each was dropped.
// It is nil in a program that carries no values down, and its methods then do nothing.
type rowDoubts struct {
	misshapen map[uint32]bool         // the records whose fields may be out of place
	unwanted  map[uint32]bool         // the records that fail a filter, even if they were rejected first
	unread    map[int]map[uint32]bool // by slot, the records whose value could not be read, or comes of such a one
	failing   []uint32                // those of the slot that is being filled
	unfilled  map[[2]int]bool         // the steps and rows that have been counted
}

func newRowDoubts() *rowDoubts {
	return &rowDoubts{misshapen: map[uint32]bool{}, unwanted: map[uint32]bool{}, unread: map[int]map[uint32]bool{},
		unfilled: map[[2]int]bool{}}
}

// dropMisshapen rejects a row of which no field can be trusted.
func (b *Batch) dropMisshapen(row uint32, reason reasonID) {
	b.drop(row, reason)
	if b.doubts != nil {
		b.doubts.misshapen[b.records[row]] = true
	}
}

// noteUnread notes that the slot which is being filled has no value for a row.
func (b *Batch) noteUnread(row uint32) {
	if b.doubts != nil {
		b.doubts.failing = append(b.doubts.failing, b.parentOf(b.records[row]))
	}
}

// settle gives a slot that has been filled, if there is one, its own failures and those of the slots that it reads.
func (d *rowDoubts) settle(slot int, in []int) {
	if d == nil {
		return
	}
	unread := map[uint32]bool{}
	for _, record := range d.failing {
		unread[record] = true
	}
	for _, source := range in {
		maps.Copy(unread, d.unread[source])
	}
	d.unread[slot], d.failing = unread, d.failing[:0]
}

// rowsThatMatter lists the live rows, and the dropped ones too if a value may be carried down from them.
func (b *Batch) rowsThatMatter() []uint32 {
	if b.doubts == nil {
		return b.survivors()
	}
	rows := b.arena.Codes(len(b.records))
	for row := range rows {
		rows[row] = uint32(row)
	}
	return rows
}
