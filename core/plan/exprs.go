package plan

import (
	"slices"

	"hiveprep/core/expr"
	"hiveprep/core/table"
)

func null(t table.Type) *expr.Expr { return expr.Constant(table.Nulls(t, 1).Flat(nil)) }

func whole(kind table.Kind, value int64) *expr.Expr {
	return expr.Constant(&table.Vector{Type: kind.Type(), Ints: []int64{value}})
}

// call is for the planner's own calls, whose types are known to fit.
func call(name string, args ...*expr.Expr) *expr.Expr {
	e, err := expr.Call(name, args...)
	if err != nil {
		panic(err)
	}
	return e
}

// conjuncts lists the conditions that must all be true. Nil has none.
func conjuncts(condition *expr.Expr) (list []*expr.Expr) {
	switch {
	case condition == nil:
		return nil
	case condition.Name != "and":
		return []*expr.Expr{condition}
	}
	for _, arg := range condition.Args {
		list = append(list, conjuncts(arg)...)
	}
	return list
}

// allOf is the inverse of conjuncts.
func allOf(conditions ...*expr.Expr) (all *expr.Expr) {
	for _, condition := range conditions {
		if all != nil {
			condition = call("and", all, condition)
		}
		all = condition
	}
	return all
}

// isWithin reports whether an expression depends only on the columns from one id up to another.
func isWithin(e *expr.Expr, from, to int) bool {
	return !e.IsVolatile() && !slices.ContainsFunc(e.Columns(), func(id int) bool { return id < from || id >= to })
}

// shifted moves an expression's ids, as between a join and its right side.
func shifted(e *expr.Expr, by int) *expr.Expr {
	return e.Replace(func(column *expr.Expr) *expr.Expr { return expr.Column(column.Column+by, column.Type) })
}

// sameValues are the keys of a join that takes NULL for a value.
func sameValues(left, right []*expr.Expr) (keys []JoinKey) {
	for i := range left {
		keys = append(keys, JoinKey{left[i], right[i], true})
	}
	return keys
}

func isAmong(e *expr.Expr, list []*expr.Expr) bool {
	return slices.ContainsFunc(list, func(other *expr.Expr) bool { return other.Key() == e.Key() })
}
