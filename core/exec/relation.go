package exec

import (
	"context"
	"math"
	"slices"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/plan"
	"hiveprep/core/table"
)

// A relation is what a node gives. It is never changed once that has run. A nil list of rows means all of them.
type relation struct {
	count   int
	get     func(ctx context.Context, id int, rows []uint32) (*table.Vector, error)
	lineage func(ctx context.Context, rows []uint32) (scanned string, tableRows []uint32, err error)
	cutTie  bool

	key   plan.Key
	width int
	size  int64 // the bytes that it holds beyond its inputs
}

// maxRows bounds what an operator that multiplies rows may give.
const maxRows = 100_000_000

func checkRows(count, before int) error {
	if count > max(maxRows, before) {
		return notice.New(notice.JoinLimit, "limit", maxRows)
	}
	return nil
}

func (r *relation) eval(ctx context.Context, e *expr.Expr, rows []uint32) (*table.Vector, error) {
	if e.Column >= 0 {
		return r.get(ctx, e.Column, rows)
	}
	columns := map[int]*table.Vector{}
	for _, id := range e.Columns() {
		v, err := r.get(ctx, id, rows)
		if err != nil {
			return nil, err
		}
		columns[id] = v
	}
	count := r.count
	if rows != nil {
		count = len(rows)
	}
	return e.Eval(expr.Input{Rows: count, Column: func(id int) *table.Vector { return columns[id] }})
}

// take keeps some rows. One may be table.Absent, which is all NULL.
func (r *relation) take(rows []uint32) *relation {
	out, hasGaps := *r, slices.Contains(rows, table.Absent)
	out.count, out.size = len(rows), 4*int64(len(rows))
	out.get = func(ctx context.Context, id int, some []uint32) (*table.Vector, error) {
		some = compose(rows, some)
		if !hasGaps {
			return r.get(ctx, id, some)
		}
		found, err := r.get(ctx, id, table.Present(some))
		if err != nil {
			return nil, err
		}
		return found.Spread(some), nil
	}
	out.lineage = func(ctx context.Context, some []uint32) (string, []uint32, error) {
		return r.lineage(ctx, table.Present(compose(rows, some)))
	}
	return &out
}

func compose(rows, some []uint32) []uint32 {
	if some == nil {
		return rows
	}
	return table.Pick(rows, some, make([]uint32, len(some)))
}

// beside adds the columns of another relation that has as many rows.
func (r *relation) beside(other *relation) *relation {
	out := *r
	out.width, out.size = r.width+other.width, r.size+other.size
	out.get = func(ctx context.Context, id int, rows []uint32) (*table.Vector, error) {
		if id < r.width {
			return r.get(ctx, id, rows)
		}
		return other.get(ctx, id-r.width, rows)
	}
	return &out
}

// held makes a relation of values that are at hand.
func held(count int, columns ...*table.Vector) *relation {
	out := &relation{count: count, width: len(columns), lineage: noLineage}
	out.get = func(_ context.Context, id int, rows []uint32) (*table.Vector, error) {
		return columns[id].Take(rows, nil), nil
	}
	for _, v := range columns {
		out.size += v.Size()
	}
	return out
}

func noLineage(context.Context, []uint32) (string, []uint32, error) { return "", nil, nil }

// same is the relation again, holding nothing of its own.
func (r *relation) same() *relation {
	out := *r
	out.size = 0
	return &out
}

func scan(name string, t Table, columns []table.Column) *relation {
	if name == "" {
		return held(1)
	}
	return &relation{
		count: t.Rows(),
		get: func(ctx context.Context, id int, rows []uint32) (*table.Vector, error) {
			return t.Column(ctx, columns[id].Name, rows)
		},
		lineage: func(_ context.Context, rows []uint32) (string, []uint32, error) { return name, rows, nil },
	}
}

func (r *run) extend(in *relation, op plan.Extend) (*relation, error) {
	if slices.ContainsFunc(op.Exprs, (*expr.Expr).IsVolatile) { // each row must keep the lot that it drew
		drawn, err := r.values(in, op.Exprs...)
		if err != nil {
			return nil, err
		}
		return in.same().beside(held(in.count, drawn...)), nil
	}
	return in.same().beside(&relation{get: func(ctx context.Context, id int, rows []uint32) (*table.Vector, error) {
		return in.eval(ctx, op.Exprs[id], rows)
	}}), nil
}

func project(in *relation, op plan.Project) *relation {
	out := in.same()
	out.get = func(ctx context.Context, id int, rows []uint32) (*table.Vector, error) {
		return in.get(ctx, op.Columns[id], rows)
	}
	return out
}

func (r *run) filter(in *relation, op plan.Filter) (*relation, error) {
	passes, err := in.eval(r.ctx, op.Condition, nil)
	if err != nil {
		return nil, err
	}
	return in.take(expr.True(passes, nil)), nil
}

func limit(in *relation, op plan.Limit) *relation {
	first := min(op.Offset, in.count)
	rows := table.Sequence(min(op.Count, in.count-first))
	for i := range rows {
		rows[i] += uint32(first)
	}
	return in.take(rows)
}

func union(inputs []*relation, columns []table.Column) (*relation, error) {
	out, largest := &relation{lineage: noLineage}, 0
	for _, in := range inputs {
		out.count, largest = out.count+in.count, max(largest, in.count)
	}
	out.get = func(ctx context.Context, id int, rows []uint32) (*table.Vector, error) {
		all := table.NewBuilder(columns[id].Type, false)
		for _, in := range inputs {
			v, err := in.get(ctx, id, nil)
			if err != nil {
				return nil, err
			}
			if !all.Append(v) {
				return nil, notice.New(notice.CollectLimit, "limit", int64(math.MaxUint32))
			}
		}
		return all.Vector().Take(rows, nil), nil
	}
	return out, checkRows(out.count, 2*largest)
}
