// Package exec runs plans in memory.
//
// A relation is row numbers with lazy columns: a filter, a join or a sort copies no values, and a
// column is fetched only for the rows that something asks for.
package exec

import (
	"cmp"
	"context"

	"hiveprep/core/expr"
	"hiveprep/core/plan"
	"hiveprep/core/store"
	"hiveprep/core/table"
)

// A Table is rows that can be asked for by column.
type Table interface {
	Rows() int
	// Column returns a column's values in the given rows, or in all for nil.
	Column(ctx context.Context, name string, rows []uint32) (*table.Vector, error)
}

// An Engine runs plans over some tables. It remembers what each node gave, so plans
// share their common beginnings, and changing the end of one runs only that.
type Engine struct {
	Tables     map[string]Table // by the name in a Scan
	Remembered store.Cache
}

// A Result is the rows of a plan.
type Result struct {
	Columns []table.Column
	Rows    int
	CutTie  bool // the last cut to N left out a row equal to one that it kept

	relation *relation
	output   []int
}

// Run answers a plan.
func (e *Engine) Run(ctx context.Context, p *plan.Plan) (*Result, error) {
	r := &run{e, ctx}
	rows, err := r.node(p.Root)
	if err != nil {
		return nil, err
	}
	return &Result{p.Columns, rows.count, rows.cutTie, rows, p.Output}, nil
}

// Knows reports whether a node's rows are remembered.
func (e *Engine) Knows(n *plan.Node) bool { return e.Remembered.Get(n.Key) != nil }

// Values returns the result's columns, cut to at most limit rows.
func (r *Result) Values(ctx context.Context, limit int) (vectors []*table.Vector, err error) {
	var rows []uint32
	if r.Rows > limit {
		rows = table.Sequence(limit)
	}
	vectors = make([]*table.Vector, len(r.output))
	for i := 0; i < len(vectors) && err == nil; i++ {
		vectors[i], err = r.relation.get(ctx, r.output[i], rows)
	}
	return vectors, err
}

// Lineage returns the table rows that gave some of the result's, in the same order where each gave one.
// It names no table for the rows of a union.
func (r *Result) Lineage(ctx context.Context, rows []uint32) (scanned string, tableRows []uint32, err error) {
	return r.relation.lineage(ctx, rows)
}

// A run is the answering of one plan.
type run struct {
	*Engine
	ctx context.Context
}

func (r *run) node(n *plan.Node) (*relation, error) {
	if known, isKnown := r.Remembered.Get(n.Key).(*relation); isKnown {
		r.touch(n, map[*plan.Node]bool{})
		return known, nil
	}
	inputs := make([]*relation, len(n.Inputs))
	for i, input := range n.Inputs {
		var err error
		if inputs[i], err = r.node(input); err != nil {
			return nil, err
		}
	}
	out, err := r.operate(n, inputs)
	if err = cmp.Or(err, r.ctx.Err()); err != nil {
		return nil, err
	}
	out.key, out.width = n.Key, len(n.Columns)
	r.Remembered.Put(n.Key, out, out.size)
	return out, nil
}

// touch keeps a node's inputs at least as long as it, since its lazy columns hold on to them.
func (r *run) touch(n *plan.Node, seen map[*plan.Node]bool) {
	for _, input := range n.Inputs {
		if !seen[input] {
			seen[input] = true
			r.Remembered.Get(input.Key)
			r.touch(input, seen)
		}
	}
}

func (r *run) operate(n *plan.Node, in []*relation) (*relation, error) {
	switch op := n.Op.(type) {
	case plan.Scan:
		return scan(op.Table, r.Tables[op.Table], n.Columns), nil
	case plan.Extend:
		return r.extend(in[0], op)
	case plan.Project:
		return project(in[0], op), nil
	case plan.Filter:
		return r.filter(in[0], op)
	case plan.Aggregate:
		return r.aggregate(in[0], op)
	case plan.Sort:
		return r.sort(in[0], op)
	case plan.Limit:
		return limit(in[0], op), nil
	case plan.Window:
		return r.window(in[0], op, n.Columns[len(n.Columns)-1].Type)
	case plan.TopN:
		return r.topN(in[0], op)
	case plan.Join:
		return r.join(in[0], in[1], op)
	case plan.Generate:
		return r.generate(in[0], op)
	default:
		return union(in, n.Columns)
	}
}

// values works out expressions for every row.
func (r *run) values(in *relation, exprs ...*expr.Expr) (vectors []*table.Vector, err error) {
	vectors = make([]*table.Vector, len(exprs))
	for i := 0; i < len(exprs) && err == nil; i++ {
		vectors[i], err = in.eval(r.ctx, exprs[i], nil)
	}
	return vectors, err
}

type keyColumn struct {
	node plan.Key
	expr string
}

// keys is values for what is grouped by. One that is computed is remembered, as codes.
func (r *run) keys(in *relation, exprs []*expr.Expr) (vectors []*table.Vector, err error) {
	for _, e := range exprs {
		id := keyColumn{in.key, e.Key()}
		v, isKnown := r.Remembered.Get(id).(*table.Vector)
		if !isKnown {
			if v, err = in.eval(r.ctx, e, nil); err != nil {
				return nil, err
			}
			v = compact(v)
		}
		if !isKnown && e.Column < 0 && !e.IsVolatile() && !e.IsClock() {
			v = v.Dense()
			r.Remembered.Put(id, v, v.Size())
		}
		vectors = append(vectors, v)
	}
	return vectors, nil
}

// compact frees a few rows from a large dictionary, since what groups them costs as much as it has entries.
func compact(v *table.Vector) *table.Vector {
	if v.Entries() > 8*v.Len() {
		return v.Flat(nil)
	}
	return v
}
