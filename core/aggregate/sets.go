package aggregate

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"hiveprep/core/table"
)

// Sets are numbered sets of rows. What is asked of them most has a method of its own, to be quick.
type Sets interface {
	count() int
	each(yield func(id int, rows []uint32) bool)
	sizes() []int64
	filled(v *table.Vector) []int64 // the rows that are not NULL
	// sums adds up whole numbers or decimals, which must have been found not to overflow.
	sums(v *table.Vector) []int64
	floatSums(v *table.Vector) []float64
	// extremes gives the row with the least value, or for sign 1 the greatest. It is Absent where all are NULL.
	extremes(v *table.Vector, sign int) []uint32
}

// wideSums is sums for values that could overflow.
func wideSums(sets Sets, v *table.Vector) []*big.Int {
	sums := make([]*big.Int, sets.count())
	var narrow big.Int
	for id, rows := range sets.each {
		sums[id] = new(big.Int)
		for _, row := range rows {
			switch x := v.Int(int(row)); {
			case x == table.Null:
			case v.Wide != nil:
				sums[id].Add(sums[id], v.Wide[x])
			default:
				sums[id].Add(sums[id], narrow.SetInt64(x))
			}
		}
	}
	return sums
}

// isNarrow reports whether any sum of a vector's rows fits an int64, even times headroom.
func isNarrow(v *table.Vector, headroom int64) bool {
	return v.Wide == nil && bits.Len64(uint64(v.Magnitude()))+bits.Len(uint(v.Len()))+bits.Len64(uint64(headroom)) < 63
}

// listed is sets whose rows are found one set at a time.
type listed struct {
	total int
	list  func(yield func(id int, rows []uint32) bool)
}

func (l listed) count() int                                  { return l.total }
func (l listed) each(yield func(id int, rows []uint32) bool) { l.list(yield) }

func (l listed) sizes() []int64 {
	sizes := make([]int64, l.total)
	for id, rows := range l.list {
		sizes[id] = int64(len(rows))
	}
	return sizes
}

// fold visits the rows of each set that are not NULL.
func (l listed) fold(v *table.Vector, visit func(id, row int)) {
	for id, rows := range l.list {
		for _, row := range rows {
			if !v.IsNull(int(row)) {
				visit(id, int(row))
			}
		}
	}
}

func (l listed) filled(v *table.Vector) []int64 {
	counts := make([]int64, l.total)
	l.fold(v, func(id, _ int) { counts[id]++ })
	return counts
}

func (l listed) sums(v *table.Vector) []int64 {
	sums := make([]int64, l.total)
	l.fold(v, func(id, row int) { sums[id] += v.Int(row) })
	return sums
}

func (l listed) floatSums(v *table.Vector) []float64 {
	sums := make([]float64, l.total)
	l.fold(v, func(id, row int) { sums[id] += table.ToFloat(v.Int(row)) })
	return sums
}

func (l listed) extremes(v *table.Vector, sign int) []uint32 {
	best := slices.Repeat([]uint32{table.Absent}, l.total)
	l.fold(v, func(id, row int) {
		if best[id] == table.Absent || v.Compare(row, int(best[id]))*sign > 0 {
			best[id] = uint32(row)
		}
	})
	return best
}

// distinctRows leaves each set the first row of each combination of values that has no NULL.
func distinctRows(ctx context.Context, sets Sets, args []*table.Vector) Sets {
	codes, count := table.Groups(args[0].Len(), args...)
	return listed{sets.count(), func(yield func(int, []uint32) bool) {
		lastSeenIn, kept := make([]uint32, count), []uint32{}
		for id, rows := range sets.each {
			kept = kept[:0]
			for _, row := range rows {
				if lastSeenIn[codes[row]] != uint32(id+1) && !hasNull(args, int(row)) {
					lastSeenIn[codes[row]], kept = uint32(id+1), append(kept, row)
				}
			}
			if !yield(id, kept) || ctx.Err() != nil {
				return
			}
		}
	}}
}

func hasNull(args []*table.Vector, row int) bool {
	for _, arg := range args {
		if arg.IsNull(row) {
			return true
		}
	}
	return false
}
