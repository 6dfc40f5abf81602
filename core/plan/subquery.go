package plan

import (
	"slices"

	"hiveprep/core/aggregate"
	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A correlated subquery is answered once for each distinct combination of the outer values that it
// uses, its domain. That joins its FROM, stays in its keys, and joins the answer back to the outer rows.

// maxSubqueryDepth bounds subqueries in expressions inside each other. Each correlated one is bound twice.
const maxSubqueryDepth = 8

// A correlation is what a subquery uses of the block round it.
type correlation struct {
	block  *block
	values []*expr.Expr
	domain *Node // nil while the values are still being found
}

func (c *correlation) resolve(inner *block, node sql.Expr) (*expr.Expr, error) {
	if own, err := c.block.from.resolve(node); own == nil || err != nil {
		return nil, err
	}
	value, err := c.block.resolve(node)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(c.values, func(other *expr.Expr) bool { return other.Key() == value.Key() })
	if at < 0 {
		c.values = append(c.values, value)
	}
	if c.domain == nil { // this plan will be thrown away, so any value of the type will do
		return null(value.Type), nil
	}
	return expr.Column(inner.domain[at], value.Type), nil
}

func (k *block) joinDomain() {
	if k.outer == nil || k.outer.domain == nil {
		return
	}
	for i := range k.outer.values {
		k.domain = append(k.domain, len(k.node.Columns)+i)
	}
	k.node = k.node.join(Join{}, k.outer.domain)
}

func (k *block) domainColumns() []*expr.Expr { return columnsOf(k.node, k.domain) }

func columnsOf(n *Node, ids []int) (columns []*expr.Expr) {
	for _, id := range ids {
		columns = append(columns, n.column(id))
	}
	return columns
}

// withEmptyGroups gives the outer values that no row belongs to the aggregates of no rows.
func (c *correlation) withEmptyGroups(grouped *Node, calls []*aggregate.Call) *Node {
	width := len(c.values)
	joined := c.domain.join(Join{Kind: sql.Left, Keys: sameValues(c.domain.span(0, width), grouped.span(0, width))},
		grouped)
	columns := joined.span(0, width)
	for i, each := range calls {
		columns = append(columns, call("coalesce", joined.column(2*width+i), expr.Constant(each.OfNoRows())))
	}
	return joined.project(columns)
}

func (k *block) subquery(s *sql.Subquery) (*expr.Expr, error) {
	if k.depth == maxSubqueryDepth {
		return nil, sql.Fault(s.Pos, notice.SubqueryDepth, "limit", maxSubqueryDepth)
	}
	inner, c := k.binder, &correlation{block: k}
	inner.outer, inner.depth = c, k.depth+1
	bound, err := inner.query(s.Query)
	if c.values != nil {
		c.domain = k.node.aggregate(c.values)
		bound, err = inner.query(s.Query)
	}
	switch {
	case err != nil:
		return nil, err
	case !s.Exists && len(bound.names) != 1:
		return nil, sql.Fault(s.Pos, notice.SubqueryColumns, "count", len(bound.names))
	}
	keys := sameValues(c.values, columnsOf(bound.node, bound.domain))
	switch {
	case s.Exists:
		return k.mark(keys, bound.node), nil
	case s.In != nil:
		return k.in(s, keys, bound)
	}
	id := len(k.node.Columns) + bound.names[0].id
	k.node = k.node.join(Join{Kind: sql.Left, Keys: keys, Single: true}, bound.node)
	return k.node.column(id), nil
}

// mark is whether a row has a partner.
func (k *block) mark(keys []JoinKey, right *Node) *expr.Expr {
	k.node = k.node.join(Join{Keys: keys, Marks: true}, right)
	return k.node.last()
}

// in is true if the value is found. If not, it is NULL where either side has a NULL that might have been it.
func (k *block) in(s *sql.Subquery, keys []JoinKey, bound *rows) (*expr.Expr, error) {
	value, err := k.bind(s.In)
	if err != nil {
		return nil, err
	}
	var ids []int
	k.node, ids = k.node.extend([]*expr.Expr{value})
	value, width, listed := k.node.column(ids[0]), len(k.node.Columns), bound.exprs()[0]
	same, err := expr.Call("=", value, shifted(listed, width))
	if err != nil {
		return nil, sql.Fault(s.Pos, notice.UnlikeTypes, "type", value.Type, "other", listed.Type)
	}
	k.node = k.node.join(Join{Keys: keys, Rest: same, Marks: true}, bound.node)
	isFound := k.node.last()
	hasNull := k.mark(keys, bound.node.then(Filter{call("is null", listed)}))
	isOpen := call("or", hasNull, call("and", call("is null", value), k.mark(keys, bound.node)))
	return call("or", isFound, call("and", isOpen, null(table.Boolean.Type()))), nil
}
