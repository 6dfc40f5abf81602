package aggregate

import (
	"context"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// frames are stretches of a list of rows. From one to the next, neither end goes back.
type frames struct {
	listed
	rows  []uint32
	spans []table.Span
}

// NewFrames makes a set of each span of rows.
func NewFrames(ctx context.Context, rows []uint32, spans []table.Span) Sets {
	return &frames{listed{len(spans), func(yield func(int, []uint32) bool) {
		for id, s := range spans {
			if !yield(id, rows[s.Start:s.End]) || id%256 == 0 && ctx.Err() != nil {
				return
			}
		}
	}}, rows, spans}
}

// running adds up a number of each row, as the difference of two running totals.
func (f *frames) running(of func(row int) int64) []int64 {
	before := make([]int64, len(f.rows)+1)
	for i, row := range f.rows {
		before[i+1] = before[i] + of(int(row))
	}
	sums := make([]int64, len(f.spans))
	for id, s := range f.spans {
		sums[id] = before[s.End] - before[s.Start]
	}
	return sums
}

func (f *frames) filled(v *table.Vector) []int64 {
	return f.running(func(row int) int64 { return int64(swar.Bit(!v.IsNull(row))) })
}

func (f *frames) sums(v *table.Vector) []int64 {
	return f.running(func(row int) int64 { return v.Int(row) * int64(swar.Bit(!v.IsNull(row))) })
}

// floatSums goes on from the last sum only while the start stays, since subtracting would not undo rounding.
func (f *frames) floatSums(v *table.Vector) []float64 {
	sums, sum, done := make([]float64, len(f.spans)), 0.0, table.Span{}
	for id, s := range f.spans {
		if s.Start != done.Start {
			sum, done.End = 0, s.Start
		}
		for _, row := range f.rows[done.End:s.End] {
			if x := v.Int(int(row)); x != table.Null {
				sum += table.ToFloat(x)
			}
		}
		sums[id], done = sum, s
	}
	return sums
}

func (f *frames) extremes(v *table.Vector, sign int) []uint32 {
	best, next := make([]uint32, len(f.spans)), uint32(0)
	var queue []uint32 // the places of the rows that no later one beats
	for id, s := range f.spans {
		for ; next < s.End; next++ {
			row := int(f.rows[next])
			if v.IsNull(row) {
				continue
			}
			for len(queue) > 0 && v.Compare(row, int(f.rows[queue[len(queue)-1]]))*sign >= 0 {
				queue = queue[:len(queue)-1]
			}
			queue = append(queue, next)
		}
		for len(queue) > 0 && queue[0] < s.Start {
			queue = queue[1:]
		}
		best[id] = table.Absent
		if len(queue) > 0 {
			best[id] = f.rows[queue[0]]
		}
	}
	return best
}
