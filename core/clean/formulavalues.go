package clean

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
)

// A formula is written out with the recipe, so a value of a hidden column that is typed into it must be left out.
// It cannot be masked as a filter's can, since nothing says what the formula does with it.

// A typedValue is a string, a number or a comment in a formula, with how the formula uses it.
type typedValue struct {
	sql.Token
	text     string   // without quotes and escapes
	hidden   []string // the hidden columns in the same condition
	masked   []string // those of them that have a mask
	equals   []string // the masked ones with which it is compared for equality
	isAmount bool     // a number of ordinary size in a sum or a bound
}

// valuesIn describes a formula's Values, for the row step at a position.
func valuesIn(t *recipe.Table, at int, formula recipe.Formula) (values []typedValue) {
	tree, err := sql.ParseExpr(formula.String())
	uses := columnUses{all: recipe.NamesIn(tree)}
	seesHidden := t.SeesHidden()
	if seesHidden {
		uses.findHidden(t.HidingsAt(at))
	}
	for _, token := range sql.Lex(formula.String()) {
		if !recipe.IsValue(token) {
			continue
		}
		v := typedValue{Token: token, text: strings.ReplaceAll(strings.Trim(token.Text, `'"`), `\`, "")}
		switch {
		case err != nil && seesHidden: // nothing tells which columns it is about
			v.hidden = []string{"…"}
		case len(uses.hidden) > 0:
			uses.describe(&v, tree)
		}
		values = append(values, v)
	}
	return values
}

// columnUses are the places where a formula names columns.
type columnUses struct{ all, hidden, masked []*sql.Name }

func (u *columnUses) findHidden(hidingOf func(name string) recipe.Hiding) {
	for _, name := range u.all {
		hiding := hidingOf(name.Name)
		if !hiding.IsNone() {
			u.hidden = append(u.hidden, name)
		}
		if hiding.IsMasked() {
			u.masked = append(u.masked, name)
		}
	}
}

// describe finds how a value is used with the hidden columns.
func (u *columnUses) describe(v *typedValue, tree sql.Expr) {
	clause := u.clauseAround(tree, v.Pos)
	v.hidden, v.masked = within(clause, u.hidden), within(clause, u.masked)
	operator, operands := u.operatorAround(tree, v.Pos)
	isShort := len(v.text) <= len("9999999.99")
	v.isAmount = v.Kind == sql.Number && isShort && among(operator, "+ - * / % div < <= > >= between")
	if !among(operator, "= != <=> in nullif case") {
		return
	}
	for _, other := range operands {
		// A number that is compared with a function of the column, as with its length, is no value of it.
		if _, isBare := other.(*sql.Name); isBare || v.Kind == sql.String {
			v.equals = append(v.equals, within(other, u.masked)...)
		}
	}
}

// within lists those of some names that are inside a node.
func within(node sql.Expr, names []*sql.Name) (inside []string) {
	for _, name := range names {
		if covers(node, name.Pos) {
			inside = append(inside, name.Name)
		}
	}
	return inside
}

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

func covers(node sql.Expr, at sql.Pos) bool {
	return node.Where().Start <= at.Start && at.End <= node.Where().End
}

// clauseAround is the part between ANDs and ORs that has a place in it, if that names a column, or else the whole.
func (u *columnUses) clauseAround(tree sql.Expr, at sql.Pos) sql.Expr {
	if call, isCall := tree.(*sql.Call); isCall && among(call.Name, "and or not") {
		for _, arg := range call.Args {
			if covers(arg, at) && len(within(arg, u.all)) > 0 {
				return u.clauseAround(arg, at)
			}
		}
	}
	return tree
}

// operatorAround finds the innermost call around a place that also names a column, and its operands.
func (u *columnUses) operatorAround(tree sql.Expr, at sql.Pos) (name string, operands []sql.Expr) {
	sql.Walk(tree, func(node sql.Expr) bool {
		if !covers(node, at) || len(within(node, u.all)) == 0 {
			return false
		}
		switch node := node.(type) {
		case *sql.Call:
			name, operands = node.Name, node.Args
		case *sql.Case:
			name, operands = "", nil
			isKey := slices.ContainsFunc(node.Whens, func(w sql.When) bool { return covers(w.If, at) })
			if node.Operand != nil && isKey {
				name, operands = "case", []sql.Expr{node.Operand}
			}
		}
		return true
	})
	return name, operands
}

// isSecret reports whether the value is plainly one of a hidden column.
func (v typedValue) isSecret() bool {
	if len(v.equals) > 0 && parse.ClassOf([]byte(v.text)) != 0 {
		return true
	}
	// A pattern has many digits that are no number, so its pieces are judged one by one.
	pieces := strings.FieldsFunc(v.text, func(r rune) bool { return strings.ContainsRune("[]{}|^$*?%", r) })
	return len(v.hidden) > 0 && !v.isAmount && slices.ContainsFunc(pieces, func(piece string) bool {
		return parse.ClassOf([]byte(piece))&parse.Identifying != 0
	})
}

// mayBeCell reports whether only the rows can show if the value is one of a masked column.
func (v typedValue) mayBeCell() bool {
	return len(v.masked) > 0 && v.Kind != sql.Number && utf8.RuneCountInString(v.text) > 1 &&
		parse.ClassOf([]byte(v.text)) != 0
}
