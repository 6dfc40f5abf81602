package plan

import (
	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

func (b binder) setOperation(s *sql.SetOperation) (*rows, error) {
	left, err := b.body(s.Left, nil)
	if err != nil {
		return nil, err
	}
	right, err := b.body(s.Right, nil)
	if err != nil {
		return nil, err
	}
	first, second, err := alike(s.Pos, left, right)
	if err != nil {
		return nil, err
	}
	width := len(left.names)
	bound := &rows{node: newNode(Union{}, first.Columns, first, second)}
	for id, c := range left.names {
		bound.names = append(bound.names, name{name: c.name, id: id})
	}
	if s.Operator == "union" && s.All {
		return bound, nil
	}
	if s.Operator == "union" {
		bound.node = bound.node.aggregate(bound.exprs())
		return bound, checkKeys(s.Pos, bound.exprs()...)
	}
	if s.All { // the nth copy of a row then meets only the nth
		first, second, width = numbered(first), numbered(second), width+1
	}
	first = first.aggregate(first.span(0, width))
	marked := first.join(Join{Keys: sameValues(first.span(0, width), second.span(0, width)), Marks: true}, second)
	isKept := marked.last()
	if s.Operator == "except" {
		isKept = call("not", isKept)
	}
	bound.node = marked.then(Filter{isKept})
	return bound, checkKeys(s.Pos, bound.exprs()...)
}

func numbered(n *Node) *Node {
	return n.then(Window{Partition: n.span(0, len(n.Columns)), Function: RowNumber}, table.Int.Type())
}

// alike gives both sides the same types.
func alike(at sql.Pos, left, right *rows) (first, second *Node, err error) {
	lefts, rights := left.exprs(), right.exprs()
	if len(lefts) != len(rights) {
		return nil, nil, sql.Fault(at, notice.UnlikeWidths, "count", len(lefts), "other", len(rights))
	}
	for i := range lefts {
		own, other := lefts[i].Type, rights[i].Type
		common, hasCommon := expr.Common(own, other)
		hasCommon = hasCommon && (own.IsString() == other.IsString() || own.Kind == table.Void || other.Kind == table.Void)
		if hasCommon {
			lefts[i], err = expr.Cast(lefts[i], common)
		}
		if hasCommon && err == nil {
			rights[i], err = expr.Cast(rights[i], common)
		}
		if !hasCommon || err != nil {
			return nil, nil, sql.Fault(at, notice.UnlikeTypes, "type", own, "other", other)
		}
	}
	return left.node.project(lefts), right.node.project(rights), nil
}
