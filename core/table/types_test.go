package table_test

import (
	"cmp"
	"slices"
	"testing"

	"hiveprep/core/table"
	"hiveprep/internal/everytype"
)

func cellsOf(v *table.Vector) (cells []string) {
	for row := range v.Len() {
		cells = append(cells, *cmp.Or(v.Cell(row), new("∅")))
	}
	return cells
}

func TestKernelsKeepEveryType(t *testing.T) {
	columns, vectors := everytype.Table(false)
	for i, v := range vectors {
		grouped, dict, codes := table.NewBuilder(v.Type, true), table.NewDict(v.Type), make([]uint32, v.Len())
		for row := v.Len() - 1; row >= 0; row-- { // so a wide value comes after narrow ones, and in a vector of its own
			dict.Add(table.Concat(v.Type, v.Slice(row, row+1)), codes[row:])
		}
		grouped.Append(v)
		for kernel, got := range map[string]*table.Vector{
			"Format": table.Format(v, []byte("∅"), nil), "Dense": v.Dense(), "Builder": grouped.Vector(),
			"Dict": dict.Values().WithCodes(codes), "Flat": v.Take(table.Sequence(v.Len()), nil).Flat(nil),
		} {
			if !slices.Equal(cellsOf(got), cellsOf(v)) {
				t.Errorf("%s of %s gives %q, want %q", kernel, columns[i].Name, cellsOf(got), cellsOf(v))
			}
		}
	}
}

func TestWideDecimalsMatchByValue(t *testing.T) {
	const huge, larger = "100000000000000000000", "200000000000000000000"
	sides := []everytype.L{
		{"0", "1", nil}, {huge, "1", nil, "1"}, {larger, huge, "0", "2", nil}, {"1", "0", "1", "0", "3", "4"},
	}
	for _, left := range sides {
		for _, right := range sides {
			l := everytype.Vector(table.DecimalOf(38, 0), left...)
			r := everytype.Vector(table.DecimalOf(30, 0), right...)
			leftIDs, rightIDs, count := table.Match([]*table.Vector{l}, []*table.Vector{r})
			for i, a := range left {
				for k, b := range right {
					isMatched := leftIDs[i] == rightIDs[k] && leftIDs[i] < uint32(count)
					if isMatched != (a != nil && a == b) {
						t.Errorf("in %v and %v, %v matches %v: %v", left, right, a, b, isMatched)
					}
				}
			}
		}
	}
}

func BenchmarkFormat(b *testing.B) {
	everytype.Bench(b, func(v *table.Vector, arena *table.Arena) { table.Format(v, nil, arena) })
}

func BenchmarkDict(b *testing.B) {
	everytype.Bench(b, func(v *table.Vector, arena *table.Arena) { arena.Dict(v.Type).Add(v, arena.Codes(v.Len())) })
}

func BenchmarkMatch(b *testing.B) {
	everytype.Bench(b, func(v *table.Vector, _ *table.Arena) { table.Match([]*table.Vector{v}, []*table.Vector{v}) })
}

func BenchmarkBuilder(b *testing.B) {
	everytype.Bench(b, func(v *table.Vector, _ *table.Arena) { table.Concat(v.Type, v) })
}
