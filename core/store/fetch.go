package store

import (
	"context"
	"slices"
	"sort"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/scan"
	"hiveprep/core/table"
	"hiveprep/core/work"
)

// A Prefetcher is a file for which it pays to ask for several ranges before reading any.
type Prefetcher interface{ Prefetch(lo, hi int64) }

// Fetch reads some rows back from the files: their columns as row steps left them, and where each was.
func (t *Table) Fetch(ctx context.Context, rows []uint32, columns []int) ([]*table.Vector, []clean.Problem, error) {
	type part struct {
		firstRow uint32
		line     int64
		rows     []uint32
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(rows)))
	var ranges []clean.Range
	var parts []part
	for _, row := range sorted {
		b := &t.blocks[sort.Search(len(t.blocks), func(i int) bool { return t.blocks[i].FirstRow+t.blocks[i].Rows > row })]
		r, first, line := t.stretchOf(b, row)
		if len(parts) == 0 || parts[len(parts)-1].firstRow != first {
			if file, ok := r.Input.Text.Data.(Prefetcher); ok {
				file.Prefetch(r.Lo, r.Hi+scan.Lookahead)
			}
			ranges, parts = append(ranges, r), append(parts, part{firstRow: first, line: line})
		}
		s := &parts[len(parts)-1]
		s.rows = append(s.rows, row-s.firstRow)
	}

	found, origins := NewBuilders(table.Pick(clean.Plain(t.Program.Columns), asRows(columns),
		make([]table.Column, len(columns)))), []clean.Problem{}
	err := work.Run(ctx, t.Pool, t.Program.NewPass(columns, false), ranges, nil, work.AsIs,
		func(i int, _ *clean.Worker, b *clean.Batch) error {
			s := parts[i]
			if int(s.rows[len(s.rows)-1]) >= len(b.Kept) {
				return notice.New(notice.FileChanged, "file", b.Range.Input.Text.Name)
			}
			for c, column := range b.Columns {
				found[c].Append(column.Take(s.rows, nil))
			}
			for _, row := range s.rows {
				origins = append(origins, b.Problem(b.Kept[row], s.line).Short())
			}
			return nil
		})
	if err != nil {
		return nil, nil, err
	}
	order := make([]uint32, len(rows))
	for i, row := range rows {
		at, _ := slices.BinarySearch(sorted, row)
		order[i] = uint32(at)
	}
	vectors := found.Vectors()
	for i, v := range vectors {
		vectors[i] = v.Take(order, nil)
	}
	return vectors, table.Pick(origins, order, make([]clean.Problem, len(order))), nil
}

// stretchOf is the least part of a block that gives one of its rows, with that part's first row and line.
func (t *Table) stretchOf(b *Block, row uint32) (r clean.Range, firstRow uint32, line int64) {
	r = t.rangeOf(b)
	if t.Program.Carries() || t.Program.Multiplies() { // a marked row cannot be made from its own line on
		return r, b.FirstRow, b.FirstLine
	}
	m := int(row-b.FirstRow) / markEvery
	r.Lo = b.Lo + int64(b.marks[2*m])
	if 2*m+2 < len(b.marks) {
		r.Hi = b.Lo + int64(b.marks[2*m+2])
	}
	return r, b.FirstRow + uint32(m*markEvery), b.FirstLine + int64(b.marks[2*m+1])
}

func asRows(positions []int) []uint32 {
	rows := make([]uint32, len(positions))
	for i, at := range positions {
		rows[i] = uint32(at)
	}
	return rows
}
