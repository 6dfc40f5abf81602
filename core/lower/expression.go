package lower

import (
	"hiveprep/core/aggregate"
	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// An Expression is a function of one column.
type Expression struct {
	Bound *expr.Expr // over the column with the id 0
	// Misjudges, if set, finds a text that the test judges otherwise than the number or date that it spells.
	Misjudges func(text []byte) bool
	tree      sql.Expr // of x
}

// Of is the expression over a column.
func (e Expression) Of(column sql.Expr) sql.Expr { return substitute(e.tree, column) }

// Compile makes the function that a filter or a derive step names, for a column of the given type.
func Compile(op recipe.Operation, in table.Type) (e Expression, err error) {
	column, condition := recipe.ColumnOf(op), recipe.ConditionOf(op)
	if derive, derives := op.(*recipe.Derive); derives && condition.Test == "" {
		e.tree, err = part(derive.Part, column, in)
	} else {
		e, err = test(condition, column, in)
	}
	if err == nil {
		e.Bound, err = bind(e.tree, in)
	}
	return e, err
}

// bind takes x for a column of a type. An aggregate in the tree stands for a column of its result.
func bind(tree sql.Expr, in table.Type) (*expr.Expr, error) {
	return expr.Bind(tree, func(node sql.Expr) (*expr.Expr, error) {
		if _, isName := node.(*sql.Name); isName {
			return expr.Column(0, in), nil
		}
		call, isCall := node.(*sql.Call)
		if !isCall || !aggregate.Is(call.Name) {
			return nil, nil
		}
		arg, err := bind(call.Args[0], in)
		if err != nil {
			return nil, err
		}
		bound, err := aggregate.Bind(call.Pos, call.Name, []*expr.Expr{arg}, call.Distinct)
		if err != nil {
			return nil, err
		}
		return expr.Column(0, bound.Type), nil
	})
}

// WrongType is the refusal of a step for its column's type.
func WrongType(what, column string, t table.Type) error {
	return notice.New(notice.WrongType, "what", what, "column", column, "type", t)
}

// ComparesText is the refusal of a test that Misjudges some text.
func ComparesText(column string) *notice.Notice {
	return notice.New(notice.ComparesText, "column", column)
}
