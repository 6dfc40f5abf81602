package aggregate

import (
	"context"
	"slices"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// Groups are the sets of rows that agree in some keys. Not every id need have rows.
type Groups struct {
	listed
	Used   []uint32 // the ids that have rows
	ids    []uint32 // by row
	counts []int64
}

// NewGroups also returns one row of each used group. Without keys there is one group, even of no rows.
func NewGroups(ctx context.Context, rows int, keys []*table.Vector) (g *Groups, members []uint32) {
	ids, count := table.Groups(rows, keys...)
	// One word for both spares the loop a second cache miss: the count is the low half, and the last row the high.
	counts, used := make([]int64, count), 0
	for row, id := range ids {
		counts[id] = int64(uint32(counts[id])+1) | int64(row)<<32
	}
	for _, n := range counts {
		used += int(swar.Bit(n != 0))
	}
	g, members = &Groups{ids: ids, counts: counts, Used: make([]uint32, 0, used)}, make([]uint32, 0, used)
	for id, both := range counts {
		if both != 0 || len(keys) == 0 {
			counts[id], g.Used, members = int64(uint32(both)), append(g.Used, uint32(id)), append(members, uint32(both>>32))
		}
	}
	g.listed = listed{count, func(yield func(int, []uint32) bool) {
		sorted, starts := table.Buckets(ids, count)
		for _, id := range g.Used {
			if !yield(int(id), sorted[starts[id]:starts[id+1]]) || ctx.Err() != nil {
				return
			}
		}
	}}
	return g, members
}

func (g *Groups) sizes() []int64 { return g.counts }

func (g *Groups) filled(v *table.Vector) []int64 {
	if !v.Type.IsText() && !slices.Contains(v.Ints, table.Null) {
		return g.counts
	}
	counts := slices.Clone(g.counts)
	for first, chunk := range v.Chunks {
		for i, x := range chunk.Ints {
			if x == table.Null {
				counts[g.ids[first+i]]--
			}
		}
		for i, s := range chunk.Spans {
			if table.IsNullText(chunk.Buf[s.Start:s.End]) {
				counts[g.ids[first+i]]--
			}
		}
	}
	return counts
}

func (g *Groups) sums(v *table.Vector) []int64 {
	sums := make([]int64, g.total)
	for first, chunk := range v.Chunks {
		ids := g.ids[first:][:len(chunk.Ints)]
		for i, x := range chunk.Ints {
			if x != table.Null {
				sums[ids[i]] += x
			}
		}
	}
	return sums
}

func (g *Groups) floatSums(v *table.Vector) []float64 {
	sums := make([]float64, g.total)
	for first, chunk := range v.Chunks {
		for i, x := range chunk.Ints {
			if x != table.Null {
				sums[g.ids[first+i]] += table.ToFloat(x)
			}
		}
	}
	return sums
}

func (g *Groups) extremes(v *table.Vector, sign int) []uint32 {
	best := slices.Repeat([]uint32{table.Absent}, g.total)
	if v.Type.IsText() {
		for row, id := range g.ids {
			if !v.IsNull(row) && (best[id] == table.Absent || v.Compare(row, int(best[id]))*sign > 0) {
				best[id] = uint32(row)
			}
		}
		return best
	}
	scores := slices.Repeat([]int64{table.Null}, g.total)
	for first, chunk := range v.Chunks {
		for i, x := range chunk.Ints {
			if id, score := g.ids[first+i], x*int64(sign); score > scores[id] { // Null stays the least
				scores[id], best[id] = score, uint32(first+i)
			}
		}
	}
	return best
}
