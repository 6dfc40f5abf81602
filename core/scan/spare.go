package scan

import "slices"

// maxWays bounds the search for the empty fields that one row can spare.
const maxWays = 64

// dropSpares narrows the rows that are too wide only by delimiters that line their cells up.
func (b *Block) dropSpares() {
	for i, row := range b.Rows {
		if int(row.Fields) <= b.dialect.MaxFields || b.dialect.MaxFields == 0 {
			continue
		}
		ways := b.waysToNarrow(row)
		if len(ways) > 1 {
			ways = slices.DeleteFunc(ways, func(kept []int) bool { return !b.fitsNumbers(row, kept) })
		}
		if len(ways) == 1 {
			b.Rows[i] = b.copyFields(row, ways[0])
		}
	}
}

// waysToNarrow lists the different rows that dropping empty fields can give, each as the fields that stay.
func (b *Block) waysToNarrow(row Row) (ways [][]int) {
	fields, steps := int(row.Fields), 0
	var walk func(field, spare int, kept []int)
	walk = func(field, spare int, kept []int) {
		for field < fields && len(b.Cell(row, field, true)) > 0 {
			field, kept = field+1, append(kept, field)
		}
		run := 0
		for field+run < fields && len(b.Cell(row, field+run, true)) == 0 {
			run++
		}
		steps++
		if run == 0 && spare == 0 {
			ways = append(ways, slices.Clone(kept))
		}
		for dropped := 0; run > 0 && dropped <= min(run, spare) && steps <= maxWays*maxWays; dropped++ {
			walk(field+run, spare-dropped, append(slices.Clip(kept), slices.Repeat([]int{field}, run-dropped)...))
		}
	}
	walk(0, fields-b.dialect.MaxFields, nil)
	if steps > maxWays*maxWays {
		return nil
	}
	return ways
}

func (b *Block) fitsNumbers(row Row, kept []int) bool {
	for place, field := range kept[:min(len(kept), len(b.dialect.Numeric))] {
		if cell := b.Cell(row, field, false); len(cell) > 0 && StartsLikeNumber(cell) != b.dialect.Numeric[place] {
			return false
		}
	}
	return true
}

func (b *Block) copyFields(row Row, kept []int) Row {
	narrow := row
	narrow.first, narrow.Fields = uint32(len(b.marks)), int32(len(kept))
	b.marks = append(b.marks, uint32(len(b.Buf)-1))
	for _, field := range kept {
		start, end := b.bounds(row, field)
		b.Buf = append(b.Buf, b.Buf[start:end]...)
		b.marks, b.Buf = append(b.marks, uint32(len(b.Buf))), append(b.Buf, b.dialect.Delimiter[0])
	}
	return narrow
}
