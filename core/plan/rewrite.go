package plan

import (
	"slices"

	"hiveprep/core/expr"
	"hiveprep/core/sql"
)

// A rewriter gives plans that have the same columns and rows and cost less. It does each shared node once.
type rewriter map[*Node]*Node

func (r rewriter) rewrite(n *Node) *Node {
	if r[n] != nil {
		return r[n]
	}
	inputs := make([]*Node, len(n.Inputs))
	for i, input := range n.Inputs {
		inputs[i] = r.rewrite(input)
	}
	switch op := n.Op.(type) {
	case Filter:
		r[n] = filtered(inputs[0], conjuncts(op.Condition))
	case Join:
		r[n] = joined(op, inputs[0], inputs[1])
	case Limit:
		r[n] = limited(inputs[0], op)
	default:
		r[n] = n
		if !slices.Equal(inputs, n.Inputs) {
			r[n] = newNode(op, n.Columns, inputs...)
		}
	}
	return r[n]
}

// part takes from conditions those that depend only on some columns.
func part(conditions []*expr.Expr, from, to int) (within, rest []*expr.Expr) {
	for _, condition := range conditions {
		if isWithin(condition, from, to) {
			within = append(within, shifted(condition, -from))
		} else {
			rest = append(rest, condition)
		}
	}
	return within, rest
}

// filtered applies each condition as far down as it means the same.
func filtered(n *Node, conditions []*expr.Expr) *Node {
	if len(conditions) == 0 {
		return n
	}
	var early []*expr.Expr
	switch op := n.Op.(type) {
	case Extend, Generate, Sort:
		early, conditions = part(conditions, 0, len(n.Inputs[0].Columns))
		n = newNode(op, n.Columns, filtered(n.Inputs[0], early))
	case Join:
		left, right := n.Inputs[0], n.Inputs[1]
		if op.Kind == sql.Inner && !op.Marks {
			op.Rest = allOf(append(conjuncts(op.Rest), conditions...)...)
			return joined(op, left, right)
		}
		if op.Kind == sql.Left || op.Marks {
			early, conditions = part(conditions, 0, len(left.Columns))
			n = filtered(left, early).join(op, right)
		}
	case Window:
		n = fused(n, op, conditions)
	}
	if len(conditions) == 0 {
		return n
	}
	return n.then(Filter{allOf(conditions...)})
}

// joined finds the keys in a join's condition, and lets a side whose lone rows are not kept apply its own part.
func joined(op Join, left, right *Node) *Node {
	width, conditions := len(left.Columns), conjuncts(op.Rest)
	all := width + len(right.Columns)
	var early []*expr.Expr
	if (op.Kind == sql.Inner || op.Kind == sql.Right) && !op.Marks {
		early, conditions = part(conditions, 0, width)
		left = filtered(left, early)
	}
	if op.Kind == sql.Inner || op.Kind == sql.Left {
		early, conditions = part(conditions, width, all)
		right = filtered(right, early)
	}
	op.Keys = slices.Clone(op.Keys)
	op.Rest = allOf(slices.DeleteFunc(conditions, func(e *expr.Expr) bool {
		for side := 0; side < 2 && (e.Name == "=" || e.Name == "<=>"); side++ {
			if own, other := e.Args[side], e.Args[1-side]; isWithin(own, 0, width) && isWithin(other, width, all) {
				op.Keys = append(op.Keys, JoinKey{own, shifted(other, -width), e.Name == "<=>"})
				return true
			}
		}
		return false
	})...)
	return left.join(op, right)
}

// fused turns a rank that conditions bound into a TopN, which sorts only the rows that can stay.
func fused(n *Node, op Window, conditions []*expr.Expr) *Node {
	if op.Function != RowNumber && op.Function != Rank && op.Function != DenseRank || op.Order == nil {
		return n
	}
	for _, e := range conditions {
		isBound := e.Name == "<=" || e.Name == "<" || e.Name == "="
		if isBound && e.Args[0].Column == len(n.Columns)-1 && isCount(e.Args[1], 1) {
			return newNode(TopN{op.Partition, op.Order, op.Function, int(e.Args[1].Value.Int(0))}, n.Columns, n.Inputs...)
		}
	}
	return n
}

func limited(n *Node, op Limit) *Node {
	if sort, isSort := n.Op.(Sort); isSort && op.Count > 0 {
		n = newNode(TopN{Order: sort.Keys, N: op.Offset + op.Count}, n.Columns, n.Inputs...)
	}
	return n.then(op)
}
