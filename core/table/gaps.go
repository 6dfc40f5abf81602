package table

import "slices"

// Present lists the rows that are not Absent.
func Present(rows []uint32) []uint32 {
	return slices.DeleteFunc(slices.Clone(rows), func(row uint32) bool { return row == Absent })
}

// TakeOrNull is Take of rows that may be Absent.
func (v *Vector) TakeOrNull(rows []uint32) *Vector { return v.Take(Present(rows), nil).Spread(rows) }

// Spread gives the vector's rows in turn to the rows that are not Absent, and NULL to the others.
func (v *Vector) Spread(rows []uint32) *Vector {
	if v.Len() == len(rows) {
		return v
	}
	codes, next := make([]uint32, len(rows)), uint32(0)
	for i, row := range rows {
		if row != Absent {
			next++
			codes[i] = next
		}
	}
	return Concat(v.Type, Nulls(v.Type, 1), v).WithCodes(codes)
}
