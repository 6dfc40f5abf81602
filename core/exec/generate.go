package exec

import (
	"math"
	"slices"

	"hiveprep/core/plan"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

func (r *run) generate(in *relation, op plan.Generate) (*relation, error) {
	collections, err := in.eval(r.ctx, op.Collection, nil)
	if err != nil {
		return nil, err
	}
	if collections.Codes == nil || collections.Entries() > collections.Len() {
		collections = collections.Flat(nil).WithCodes(table.Sequence(in.count))
	}
	// Each distinct collection is opened once.
	members, starts := collections.WithCodes(nil).Children(nil)
	if op.Inline {
		members = fieldsOf(members[0])
	}
	if op.Position {
		members = slices.Insert(members, 0, positions(starts))
	}
	rows, items, err := itemsOf(collections.Codes, starts)
	if err != nil {
		return nil, err
	}
	if op.Outer {
		rows, items = withLoneLefts(rows, items, in.count)
	}
	for i, member := range members {
		if member.Len() < len(items) { // they repeat, and are likely to be grouped by
			member = member.Dense()
		}
		if op.Outer {
			members[i] = member.TakeOrNull(items)
		} else {
			members[i] = member.Take(items, nil)
		}
	}
	return in.take(rows).beside(held(len(rows), members...)), nil
}

// fieldsOf gives a vector for each field of some structs. Those of a NULL are NULL.
func fieldsOf(structs *table.Vector) []*table.Vector {
	fields, starts := structs.Children(nil)
	rows := make([]uint32, structs.Len())
	for row := range rows {
		if starts[row] == starts[row+1] {
			rows[row] = table.Absent
		}
	}
	for i := range fields {
		fields[i] = fields[i].Spread(rows)
	}
	return fields
}

// positions numbers the items of each collection from 0.
func positions(starts []uint32) *table.Vector {
	v := &table.Vector{Type: table.Int.Type(), Ints: []int64{}}
	for i := range len(starts) - 1 {
		for position := range starts[i+1] - starts[i] {
			v.Ints = append(v.Ints, int64(position))
		}
	}
	return v
}

// itemsOf lists every item of every row's collection, with that row.
func itemsOf(codes, starts []uint32) (rows, items []uint32, err error) {
	total := int64(0)
	for _, code := range codes {
		total += int64(starts[code+1] - starts[code])
	}
	if err := checkRows(int(min(total, math.MaxInt32)), 3*len(codes)); err != nil {
		return nil, nil, err
	}
	rows, items = make([]uint32, total+2), make([]uint32, total+2)
	toRows, toItems, n := swar.OpenList(rows), swar.OpenList(items), uint64(0)
	for row, code := range codes {
		// Two items at a time spares short arrays a branch that cannot be predicted.
		start, count := uint64(starts[code]), uint64(starts[code+1]-starts[code])
		for k := uint64(0); k < count; k += 2 {
			toRows.Set(n+k, uint64(row))
			toRows.Set(n+k+1, uint64(row))
			toItems.Set(n+k, start+k)
			toItems.Set(n+k+1, start+k+1)
		}
		n += count
	}
	return rows[:total], items[:total], nil
}
