package tables

import "slices"

// A pool holds tables end to end. Functions refer to them by offset, and may share one.
type pool struct {
	content memory
	first   int      // the offset of the first table
	none    int      // the offset that stands for no table
	starts  []int    // of all tables, so that each one's end is known
	kept    []memory // each starts with the offset of a table that stays
}

// add notes a reference to a table, or removes it.
func (p *pool) add(reference memory, keep bool) {
	start := reference.uint32(0)
	if start == p.none {
		return
	}
	p.starts = append(p.starts, start)
	if keep {
		p.kept = append(p.kept, reference)
	} else {
		reference.setUint32(0, p.none)
	}
}

// compact moves the tables that stay to the front, in their order, and clears the rest.
func (p *pool) compact() {
	isKept := map[int]bool{}
	for _, reference := range p.kept {
		isKept[reference.uint32(0)] = true
	}
	slices.Sort(p.starts)
	bounds := append(slices.Compact(p.starts), len(p.content))
	movedTo, end := map[int]int{}, p.first
	for i, start := range bounds[:len(bounds)-1] {
		if isKept[start] {
			movedTo[start] = end
			end += copy(p.content[end:], p.content[start:bounds[i+1]])
		}
	}
	clear(p.content[end:])
	for _, reference := range p.kept {
		reference.setUint32(0, movedTo[reference.uint32(0)])
	}
}
