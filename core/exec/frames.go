package exec

import (
	"cmp"
	"math"
	"math/big"
	"sort"

	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// frames lists the distinct stretches of the sorted rows that a frame covers, and gives each row the id of its own.
func (w *window) frames(frame sql.Frame) (spans []table.Span, ids []uint32) {
	ids = make([]uint32, len(w.rows))
	for p := range w.places {
		s := table.Span{Start: w.edge(p, frame.Start, frame.Range, 0), End: w.edge(p, frame.End, frame.Range, 1)}
		if len(spans) == 0 || spans[len(spans)-1] != s {
			spans = append(spans, s)
		}
		ids[w.rows[p.at]] = uint32(len(spans) - 1)
	}
	return spans, ids
}

// edge is the position of the first row at an offset from a place or, with past 1, of the first beyond it.
func (w *window) edge(p place, offset int64, isRange bool, past int) uint32 {
	lo, hi := int64(p.partition.Start), int64(p.partition.End)
	if !isRange || offset == sql.Unbounded || offset == -sql.Unbounded {
		return uint32(min(max(int64(p.at+past)+offset, lo), hi))
	}
	row := w.rows[p.at]
	if offset == 0 || w.order[0].IsNull(int(row)) {
		return [2]uint32{p.peers.Start, p.peers.End}[past]
	}
	return uint32(lo) + uint32(sort.Search(p.size(), func(i int) bool {
		return w.order[0].compareAt(w.rows[lo+int64(i)], row, offset) >= past
	}))
}

// compareAt orders a row against the value that lies at an offset from another's. A timestamp's offset is in seconds.
func (k sortKey) compareAt(row, from uint32, offset int64) int {
	if k.IsNull(int(row)) {
		return k.compare(row, from)
	}
	sign := 1
	if k.descending {
		sign, offset = -1, -offset
	}
	a, b, places := k.Int(int(row)), k.Int(int(from)), k.Type.Scale
	if k.Type.Kind == table.Timestamp {
		places = 6
	}
	switch {
	case k.Type.IsFloating():
		return sign * cmp.Compare(table.ToFloat(a), table.ToFloat(b)+float64(offset))
	case k.Wide == nil && places <= 9 && max(a, -a, b, -b) < 1<<61 && max(offset, -offset) <= math.MaxInt32:
		return sign * cmp.Compare(a, b+offset*table.Pow10[places])
	}
	limit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil)
	limit.Mul(limit, big.NewInt(offset))
	return sign * k.Big(int(row)).Cmp(limit.Add(limit, k.Big(int(from))))
}
