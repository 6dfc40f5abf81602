package query

import (
	"cmp"
	"slices"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// sortBy orders the rows by keys, ascending.
func sortBy(r *run, in *relation, step *recipe.Sort) (*relation, error) {
	columns, err := in.keys(step.Columns)
	if err != nil {
		return nil, err
	}
	keys, err := values(r.ctx, columns, nil)
	if err != nil {
		return nil, err
	}
	rows := table.Sequence(in.rows)
	sortRows(rows, keys)
	out := in.take(rows)
	out.order = nil
	if in.rows <= 1 && len(in.sql.groupBy) == 0 && in.sql.closed {
		out.order = []ordering{} // a grand total is one row
		return out, nil
	}
	for _, name := range step.Columns {
		out.order = append(out.order, ordering{name: name})
	}
	return out, nil
}

func sortRows(rows []uint32, keys []*table.Vector) {
	slices.SortFunc(rows, func(a, b uint32) int { return compareRows(keys, a, b) })
}

// compareRows orders by keys, and then by position.
func compareRows(keys []*table.Vector, a, b uint32) int {
	for _, key := range keys {
		if order := key.Compare(int(a), int(b)); order != 0 {
			return order
		}
	}
	return cmp.Compare(a, b)
}
