package expr

import (
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A Scope is asked about every node before Bind looks into it. It gives nil, nil for one that it leaves to Bind.
// Names, stars, subqueries and windows have no meaning but what a scope gives them.
type Scope func(node sql.Expr) (*Expr, error)

// Bind gives a syntax tree its types and its implicit casts. The scope may be nil.
// An error is a notice with the position of the node at fault.
func Bind(node sql.Expr, scope Scope) (e *Expr, err error) {
	if scope == nil {
		scope = func(sql.Expr) (*Expr, error) { return nil, nil }
	}
	e, err = scope(node)
	if e == nil && err == nil {
		e, err = bindNode(node, scope)
	}
	if err != nil {
		return nil, place(err, node)
	}
	return e, nil
}

// place gives a notice a node's position, unless it has one.
func place(err error, node sql.Expr) error {
	n := notice.From(err, "")
	if n.ID == "" || n.Args["start"] != "" {
		return err
	}
	return n.With("start", node.Where().Start, "end", node.Where().End)
}

func bindNode(node sql.Expr, scope Scope) (*Expr, error) {
	switch n := node.(type) {
	case *sql.Literal:
		return literal(n)
	case *sql.Call:
		return bindCall(n, scope)
	case *sql.Case:
		return bindWhens(n, scope)
	case *sql.Cast:
		e, err := Bind(n.Expr, scope)
		if err != nil {
			return nil, err
		}
		if n.Type.IsNested() {
			return nil, notice.New(notice.CannotCast, "from", e.Type, "to", n.Type)
		}
		if n.Type.Kind == table.String || n.Type.IsFloating() || n.Type.Kind == table.Boolean {
			e = asHiveReads(e)
		}
		return Cast(e, n.Type)
	case *sql.Field:
		of, err := Bind(n.Of, scope)
		if err != nil {
			return nil, err
		}
		return Field(of, n.Name)
	case *sql.Name:
		return nil, notice.New(notice.UnknownName, "name", n.Name)
	case *sql.Interval:
		return nil, notice.New(notice.IntervalAlone)
	case *sql.Star:
		return nil, notice.New(notice.NotAllowedHere, "what", "*")
	}
	return nil, notice.New(notice.NotAllowedHere, "what", "SELECT")
}

func literal(n *sql.Literal) (*Expr, error) {
	if n.Type.Kind == table.Void {
		return null(n.Type), nil
	}
	e, err := Cast(text(string(appendValid(nil, []byte(n.Text)))), n.Type)
	if err == nil && !e.isKnown() {
		return nil, notice.New(notice.BadLiteral, "value", n.Text, "type", n.Type)
	}
	return e, err
}

func bindAll(nodes []sql.Expr, scope Scope) (list []*Expr, err error) {
	list = make([]*Expr, len(nodes))
	for i, node := range nodes {
		list[i], err = Bind(node, scope)
		if err != nil {
			return nil, err
		}
	}
	return list, nil
}

func bindCall(n *sql.Call, scope Scope) (*Expr, error) {
	Functions()
	_, isKnown := registry.byName[n.Name]
	switch {
	case !isKnown:
		return nil, unknownFunction(n.Name)
	case n.Over != nil:
		return nil, notice.New(notice.NotAllowedHere, "what", "OVER")
	case n.Distinct:
		return nil, notice.New(notice.NotAllowedHere, "what", "DISTINCT")
	case len(n.Args) == 2 && (n.Name == "+" || n.Name == "-") && slices.ContainsFunc(n.Args, isInterval):
		return bindShift(n, scope)
	}
	args, err := bindAll(n.Args, scope)
	if err != nil {
		return nil, err
	}
	return Call(n.Name, args...)
}

func bindWhens(n *sql.Case, scope Scope) (*Expr, error) {
	var nodes []sql.Expr
	if n.Operand != nil {
		nodes = append(nodes, n.Operand)
	}
	for _, when := range n.Whens {
		nodes = append(nodes, when.If, when.Then)
	}
	if n.Else != nil {
		nodes = append(nodes, n.Else)
	}
	args, err := bindAll(nodes, scope)
	if err == nil && n.Operand != nil {
		args, err = compareOperand(args, len(n.Whens))
	}
	if err != nil {
		return nil, err
	}
	return Call("case", args...)
}

// compareOperand turns the arguments of CASE x WHEN a into those of CASE WHEN x = a.
func compareOperand(args []*Expr, whens int) ([]*Expr, error) {
	operand, rest := args[0], args[1:]
	for i := 0; i < 2*whens; i += 2 {
		if _, ok := Common(operand.Type, rest[i].Type); !ok {
			return nil, notice.New(notice.NoCommonType, "function", "case", "first", operand.Type, "second", rest[i].Type)
		}
		test, err := Call("=", operand, rest[i])
		if err != nil {
			return nil, err
		}
		rest[i] = test
	}
	return rest, nil
}
