package exec

import (
	"context"

	"hiveprep/core/aggregate"
	"hiveprep/core/plan"
	"hiveprep/core/table"
)

func (r *run) aggregate(in *relation, op plan.Aggregate) (*relation, error) {
	keys, err := r.keys(in, op.Keys)
	if err != nil {
		return nil, err
	}
	groups, members := aggregate.NewGroups(r.ctx, in.count, keys)
	var columns []*table.Vector
	for _, key := range keys {
		columns = append(columns, key.Take(members, nil))
	}
	for _, call := range op.Calls {
		v, err := r.call(in, call, groups)
		if err != nil {
			return nil, err
		}
		columns = append(columns, v.Take(groups.Used, nil))
	}
	out := held(len(members), columns...)
	out.size = 12 * int64(len(members)*len(columns)) // the entries are mostly the input's own
	out.lineage = func(ctx context.Context, rows []uint32) (string, []uint32, error) {
		// The groups are worked out again, since holding them costs four bytes a row.
		keys, err := (&run{r.Engine, ctx}).keys(in, op.Keys)
		if err != nil {
			return "", nil, err
		}
		ids, count := table.Groups(in.count, keys...)
		isChosen, chosen := make([]bool, count), []uint32{}
		for i := 0; i < len(rows) && in.count > 0; i++ {
			isChosen[ids[members[rows[i]]]] = true
		}
		for row, id := range ids {
			if isChosen[id] {
				chosen = append(chosen, uint32(row))
			}
		}
		return in.lineage(ctx, chosen)
	}
	return out, nil
}

func (r *run) call(in *relation, call *aggregate.Call, sets aggregate.Sets) (*table.Vector, error) {
	args, err := r.values(in, call.Args...)
	if err != nil {
		return nil, err
	}
	for i := range args {
		args[i] = compact(args[i])
	}
	return call.Run(r.ctx, sets, args)
}
