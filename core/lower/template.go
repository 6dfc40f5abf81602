// Package lower turns a recipe's analyses, tests and parts into HiveQL trees. Those are
// what the engine runs and what the cards and the kit print, so the two cannot drift apart.
package lower

import (
	"hiveprep/core/sql"
)

// fill parses HiveQL of the package's own, and puts trees in the places of x, y and z.
func fill(template string, args ...sql.Expr) sql.Expr {
	tree, err := sql.ParseExpr(template)
	if err != nil {
		panic(err)
	}
	return substitute(tree, args...)
}

func substitute(tree sql.Expr, args ...sql.Expr) sql.Expr {
	return sql.Rewrite(tree, func(node sql.Expr) sql.Expr {
		if place, isName := node.(*sql.Name); isName && int(place.Name[0]-'x') < len(args) {
			return args[place.Name[0]-'x']
		}
		return node
	})
}

// Name is the column of that name.
func Name(name string) sql.Expr { return &sql.Name{Name: name} }

func text(value string) sql.Expr { return &sql.Literal{Text: value} }
