package query

import (
	"context"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// A grouping is rows numbered by their keys.
type grouping struct {
	ids    []uint32
	counts []int64  // rows, by id
	used   []uint32 // the ids that have rows: the result's rows
}

// group gives a row for each distinct key, with totals. Without keys it gives one row.
func group(r *run, in *relation, step *recipe.Group) (*relation, error) {
	if len(step.Columns)+len(step.Aggregates) == 0 {
		return nil, notice.New("missing-setting", "setting", "columns")
	}
	in, err := numberForPercentiles(in.open(), step)
	if err != nil {
		return nil, err
	}
	keyColumns, err := in.keys(step.Columns)
	if err != nil {
		return nil, err
	}
	keys, err := values(r.ctx, keyColumns, nil)
	if err != nil {
		return nil, err
	}
	g, members := newGrouping(in.rows, keys)

	out := &relation{rows: len(g.used), sql: in.sql, optional: in.optional, picks: in.picks, zone: in.zone}
	out.sql.groupBy, out.sql.closed = expressions(keyColumns), true
	for i, c := range keyColumns {
		c.get = held(keys[i].Take(members, nil))
		out.columns = append(out.columns, c)
	}
	for _, total := range step.Aggregates {
		c, err := g.total(r.ctx, in, total)
		if err != nil {
			return nil, err
		}
		if _, err := out.column(c.Name); err == nil {
			return nil, notice.New("repeated-name", "name", c.Name)
		}
		out.columns = append(out.columns, c)
	}
	used, count := g.used, len(g.counts)
	out.behind = func(ctx context.Context, rows []uint32) (Table, []uint32, error) {
		// The ids are worked out again, since holding them costs four bytes a row.
		ids, _ := table.Groups(in.rows, keys...)
		chosen, members := make([]bool, count), []uint32{}
		for _, id := range compose(used, rows) {
			chosen[id] = true
		}
		for row, id := range ids {
			if chosen[id] {
				members = append(members, uint32(row))
			}
		}
		return in.behind(ctx, members)
	}
	return out, nil
}

// newGrouping also returns one row of each group.
func newGrouping(rows int, keys []*table.Vector) (g *grouping, members []uint32) {
	ids, count := table.Groups(rows, keys...)
	// One word for both spares the loop a second cache miss: the count is the low half, and the last row the high.
	counts, groups := make([]int64, count), 0
	for row, id := range ids {
		counts[id] = int64(uint32(counts[id])+1) | int64(row)<<32
	}
	for _, n := range counts {
		groups += int(swar.Bit(n != 0))
	}
	g, members = &grouping{ids: ids, counts: counts, used: make([]uint32, 0, groups)}, make([]uint32, 0, groups)
	for id, both := range counts {
		if both != 0 || len(keys) == 0 {
			counts[id], g.used, members = int64(uint32(both)), append(g.used, uint32(id)), append(members, uint32(both>>32))
		}
	}
	return g, members
}
