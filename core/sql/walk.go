package sql

import "slices"

// Walk visits an expression and then, if visit says so, those in it, from left to right.
// It enters a window's keys and the left side of IN, but no subquery's query. Nil is not visited.
func Walk(e Expr, visit func(Expr) (descend bool)) {
	if e == nil || !visit(e) {
		return
	}
	for _, child := range children(e) {
		Walk(*child, visit)
	}
}

// Rewrite copies an expression from the bottom up, and puts what f returns in place of each copy, which f may change.
// It goes where Walk does, so a subquery's query is shared.
func Rewrite(e Expr, f func(Expr) Expr) Expr {
	if e == nil {
		return nil
	}
	e = clone(e)
	for _, child := range children(e) {
		*child = Rewrite(*child, f)
	}
	return f(e)
}

// children points to each place in a node that holds an expression, or nil.
func children(e Expr) (places []*Expr) {
	switch e := e.(type) {
	case *Field:
		return []*Expr{&e.Of}
	case *Interval:
		return []*Expr{&e.Value}
	case *Cast:
		return []*Expr{&e.Expr}
	case *Subquery:
		return []*Expr{&e.In}
	case *Case:
		places = []*Expr{&e.Operand}
		for i := range e.Whens {
			places = append(places, &e.Whens[i].If, &e.Whens[i].Then)
		}
		return append(places, &e.Else)
	case *Call:
		for i := range e.Args {
			places = append(places, &e.Args[i])
		}
		if e.Over == nil {
			return places
		}
		for i := range e.Over.PartitionBy {
			places = append(places, &e.Over.PartitionBy[i])
		}
		for i := range e.Over.OrderBy {
			places = append(places, &e.Over.OrderBy[i].Expr)
		}
	}
	return places
}

// clone copies a node with the places that hold its children.
func clone(e Expr) Expr {
	switch e := e.(type) {
	case *Name:
		return new(*e)
	case *Field:
		return new(*e)
	case *Star:
		return new(*e)
	case *Literal:
		return new(*e)
	case *Interval:
		return new(*e)
	case *Cast:
		return new(*e)
	case *Subquery:
		return new(*e)
	case *Case:
		return &Case{e.Pos, e.Operand, slices.Clone(e.Whens), e.Else}
	case *Call:
		c := *e
		c.Args = slices.Clone(c.Args)
		if w := c.Over; w != nil {
			c.Over = &Window{w.Pos, w.Base, slices.Clone(w.PartitionBy), slices.Clone(w.OrderBy), w.Frame}
		}
		return &c
	}
	return e
}
