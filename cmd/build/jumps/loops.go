package jumps

import "slices"

// A region is a run of pieces: the whole function, a loop, or a lone piece.
type region struct {
	first, last int
	parts       []*region // none for a lone piece
	// tabled says that the region is also entered past its first piece. It then starts
	// with a table, which it consults unless pc is 0.
	tabled bool
}

func (r *region) has(piece int) bool { return r.first <= piece && piece <= r.last }

// regions nests the pieces in loops, each from the target of backward jumps to the last of those.
func (f *function) regions() *region {
	reach := slices.Repeat([]int{-1}, len(f.pieces))
	for from, p := range f.pieces {
		for _, e := range p.exits {
			if e.pc != unwind && f.table[e.pc] <= from {
				reach[f.table[e.pc]] = from
			}
		}
	}
	var loop func(first, last int) *region
	part := func(first int) *region {
		if last := reach[first]; last >= 0 {
			reach[first] = -1
			return loop(first, last)
		}
		return &region{first: first, last: first}
	}
	loop = func(first, last int) *region {
		r := &region{first: first, last: first - 1}
		for r.last < last { // a loop that starts inside this one and ends after it makes this one longer
			r.parts = append(r.parts, part(r.last+1))
			r.last = r.parts[len(r.parts)-1].last
		}
		return r
	}
	return loop(0, len(f.pieces)-1)
}

// entries finds the pieces that are reached through tables, and marks the regions that need one.
func (f *function) entries(whole *region) (entered []bool) {
	entered = make([]bool, len(f.pieces)+1)
	enter := func(from, to int) {
		for r := whole; r.parts != nil; r = r.parts[r.partWith(to)] {
			if !r.has(from) {
				entered[to], r.tabled = true, r.tabled || to != r.first
			}
		}
	}
	const outside = -1
	for from, p := range f.pieces {
		for _, e := range p.exits {
			if e.pc != unwind {
				enter(from, f.table[e.pc])
				continue
			}
			// A goroutine resumes after a call, or before it if that grew the stack or runs deferred calls.
			enter(outside, from)
			enter(outside, min(from+1, whole.last))
		}
	}
	return entered
}

// partWith returns the position of the part that has a piece.
func (r *region) partWith(piece int) int {
	at, _ := slices.BinarySearchFunc(r.parts, piece, func(part *region, piece int) int { return part.last - piece })
	return at
}
