package plan

import (
	"slices"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
)

func (b binder) join(j *sql.Join) (*rows, error) {
	for _, side := range []sql.Source{j.Left, j.Right} {
		if _, isLateral := side.(*sql.Lateral); isLateral {
			return nil, sql.Fault(side.Where(), notice.HiveRefusesJoinedView)
		}
	}
	left, err := b.source(j.Left)
	if err != nil {
		return nil, err
	}
	right, err := b.source(j.Right)
	if err != nil {
		return nil, err
	}
	both := &rows{node: left.node.join(Join{}, right.node), names: slices.Clone(left.names)}
	for _, c := range right.names {
		if c.table != "" && left.hasTable(c.table) {
			return nil, sql.Fault(j.Right.Where(), notice.RepeatedName, "name", c.table)
		}
		c.id += len(left.node.Columns)
		both.names = append(both.names, c)
	}
	op := Join{Kind: j.Kind, RightExplains: j.RightExplains}
	shared, err := sharedColumns(j, left, right)
	for i := 0; i < len(shared) && err == nil; i++ {
		var same *expr.Expr
		if same, err = expr.Call("=", shared[i][:]...); err == nil {
			op.Rest = allOf(append(conjuncts(op.Rest), same)...)
		}
	}
	if j.On != nil {
		k := &block{binder: b, from: both, node: both.node}
		op.Rest, err = k.condition(j.On)
		if err == nil && k.node != both.node {
			err = sql.Fault(j.On.Where(), notice.SubqueryInJoin)
		}
	}
	if err != nil {
		return nil, err
	}
	if j.Kind == sql.Semi {
		marked := left.node.join(Join{Rest: op.Rest, Marks: true}, right.node)
		return &rows{node: marked.then(Filter{marked.last()}), names: left.names}, nil
	}
	both.node = left.node.join(op, right.node)
	both.merge(j, shared)
	return both, nil
}

// sharedColumns finds those of USING on each side, with the ids that they have in the join.
func sharedColumns(j *sql.Join, left, right *rows) (shared [][2]*expr.Expr, err error) {
	for _, column := range j.Using {
		var pair [2]*expr.Expr
		for side, r := range []*rows{left, right} {
			if pair[side], err = r.find(j.Pos, "", column); err != nil {
				return nil, err
			}
			if pair[side] == nil {
				return nil, sql.Fault(j.Pos, notice.UnknownColumn, "column", column)
			}
		}
		shared = append(shared, [2]*expr.Expr{pair[0], shifted(pair[1], len(left.node.Columns))})
	}
	return shared, nil
}

// merge puts one column first for each pair of USING.
func (r *rows) merge(j *sql.Join, shared [][2]*expr.Expr) {
	var merged []*expr.Expr
	for _, pair := range shared {
		switch j.Kind {
		case sql.Right:
			merged = append(merged, pair[1])
		case sql.Full:
			merged = append(merged, call("coalesce", pair[:]...))
		default:
			merged = append(merged, pair[0])
		}
	}
	for i, c := range r.names {
		r.names[i].isMerged = c.isMerged || slices.Contains(j.Using, c.name)
	}
	var ids []int
	r.node, ids = r.node.extend(merged)
	for i, id := range ids {
		r.names = slices.Insert(r.names, i, name{name: j.Using[i], id: id})
	}
}
