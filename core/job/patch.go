package job

import (
	"context"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/store"
	"hiveprep/core/table"
)

// keyColumns gives table steps their columns.
type keyColumns struct {
	ctx   context.Context
	table *Table
}

func (k keyColumns) Own(columns ...int) ([]*table.Vector, error) {
	return k.table.Whole(k.ctx, nil, columns...)
}

func (k keyColumns) Other(name string, names []string) ([]clean.Column, []*table.Vector, error) {
	other := k.table.job.Table(name)
	if other == nil {
		return nil, nil, nil
	}
	positions, columns := make([]int, len(names)), make([]clean.Column, len(names))
	for i, column := range names {
		positions[i] = other.Program.Find(column)
		if positions[i] < 0 {
			return nil, nil, notice.New(notice.UnknownColumn, "column", column)
		}
		columns[i] = other.Program.Columns[positions[i]]
	}
	vectors, err := other.Whole(k.ctx, nil, positions...)
	return columns, vectors, err
}

// patch runs the table steps, and completes the ledger and the notices.
func (t *Table) patch(ctx context.Context) (err error) {
	if t.Patch, err = t.Program.Patch(keyColumns{ctx, t}); err != nil {
		return err
	}
	t.Ledger, t.Broken = t.Contents.Ledger, slices.Concat(t.Program.Broken(&t.Tally), t.Patch.Broken)
	notices := t.readingNotices()
	for _, outcome := range t.Patch.Outcomes {
		_, examples, err := t.Fetch(ctx, outcome.Dropped[:min(len(outcome.Dropped), clean.MaxExamples)], nil)
		if err != nil {
			return err
		}
		t.Ledger = t.Ledger.With(clean.Entry{
			Reason: outcome.Reason, Count: int64(len(outcome.Dropped)), Examples: examples,
		})
		equal, err := t.hasEqualRows(ctx, outcome.Alike)
		if err != nil {
			return err
		}
		notices = append(notices, outcome.Notices...)
		if equal {
			notices = append(notices, notice.New(notice.EqualRows))
		}
	}
	for _, n := range notices {
		t.Notices = append(t.Notices, n.With("table", t.Name()))
	}
	return nil
}

// hasEqualRows reports whether two of some rows agree in every column. The held
// columns rule out nearly all, and a few of the rest are read back.
func (t *Table) hasEqualRows(ctx context.Context, rows []uint32) (bool, error) {
	pairs := func(columns []*table.Vector) (alike []uint32) {
		ids, count := table.Groups(len(rows), columns...)
		previous := make([]uint32, count)
		for i, id := range ids {
			if previous[id] > 0 && len(alike) < 200 {
				alike = append(alike, previous[id]-1, rows[i])
			}
			previous[id] = rows[i] + 1
		}
		return slices.Compact(slices.Sorted(slices.Values(alike)))
	}
	if len(rows) == 0 {
		return false, nil
	}
	var held []*table.Vector
	for v := range t.Held.All {
		held = append(held, v.(*table.Vector).Take(rows, nil).Flat(nil))
	}
	rows = pairs(held)
	if len(rows) == 0 {
		return false, nil
	}
	all, _, err := t.Fetch(ctx, rows, store.Positions(len(t.Program.Columns)))
	return err == nil && len(pairs(all)) > 0, err
}
