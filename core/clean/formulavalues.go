package clean

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A formula is written out with the recipe, so a value of a hidden column that is typed into it must be left out.
// It cannot be masked as a filter's can, since nothing says what the formula does with it.

// What stands in a saved formula for a value that was left out.
const withheldText, withheldComment = "'<withheld>'", "/* withheld */"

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
	text, hidingOf := formula.String(), t.HidingsAt(at)
	tree, err := sql.ParseExpr(text)
	columnsIn := func(node sql.Expr, needsMask bool) (names []string) {
		for _, name := range recipe.NamesIn(node) {
			if hiding := hidingOf(name.Name); len(hiding.Masks) > 0 || hiding.Dropped && !needsMask {
				names = append(names, name.Name)
			}
		}
		return names
	}
	for _, token := range sql.Lex(text) {
		if !recipe.IsValue(token) {
			continue
		}
		v := typedValue{Token: token, text: strings.ReplaceAll(strings.Trim(token.Text, `'"`), `\`, "")}
		if err != nil && t.HidesText() { // nothing tells which columns it is about
			v.hidden = []string{""}
		} else if err == nil {
			clause := clauseAround(tree, token.Pos)
			v.hidden, v.masked = columnsIn(clause, false), columnsIn(clause, true)
			operator, operands := operatorAround(tree, token.Pos)
			for _, other := range operands {
				// A number that is compared with a function of the column, as with its length, is no value of it.
				if _, isBare := other.(*sql.Name); among(operator, "= != <=> in nullif case") && (isBare || token.Kind == sql.String) {
					v.equals = append(v.equals, columnsIn(other, true)...)
				}
			}
			v.isAmount = token.Kind == sql.Number && len(v.text) <= len("9999999.99") &&
				among(operator, "+ - * / % div < <= > >= between")
		}
		values = append(values, v)
	}
	return values
}

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

func covers(node sql.Expr, at sql.Pos) bool {
	return node.Where().Start <= at.Start && at.End <= node.Where().End
}

// clauseAround is the part between ANDs and ORs that has a place in it, if that names a column, or else the whole.
func clauseAround(tree sql.Expr, at sql.Pos) sql.Expr {
	if call, isCall := tree.(*sql.Call); isCall && among(call.Name, "and or not") {
		for _, arg := range call.Args {
			if covers(arg, at) && len(recipe.NamesIn(arg)) > 0 {
				return clauseAround(arg, at)
			}
		}
	}
	return tree
}

// operatorAround finds the innermost call around a place that also names a column, and its operands.
func operatorAround(tree sql.Expr, at sql.Pos) (name string, operands []sql.Expr) {
	sql.Walk(tree, func(node sql.Expr) bool {
		if !covers(node, at) || len(recipe.NamesIn(node)) == 0 {
			return false
		}
		switch node := node.(type) {
		case *sql.Call:
			name, operands = node.Name, node.Args
		case *sql.Case:
			name, operands = "", nil
			if node.Operand != nil && slices.ContainsFunc(node.Whens, func(w sql.When) bool { return covers(w.If, at) }) {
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
	return len(v.masked) > 0 && v.Kind != sql.Number && utf8.RuneCountInString(v.text) > 1 && parse.ClassOf([]byte(v.text)) != 0
}

// checkValues refuses a formula that lacks a value, or that compares a column which is masked already with a plain one.
func (c *compiler) checkValues(formula recipe.Formula) error {
	for _, v := range valuesIn(c.Table, c.step, formula) {
		if v.Text == withheldText {
			return sql.Fault(v.Pos, "value-withheld", "column", append(v.hidden, "…")[0])
		}
		for _, name := range v.equals {
			if cover := coverAt(c.Table, c.step, name); len(cover.Methods) > 0 && v.isSecret() && !v.looksMasked(cover) {
				return sql.Fault(v.Pos, "tests-masked", "column", name)
			}
		}
	}
	return nil
}

// coverAt has the methods of the masks that a column has been through before the row step at a position.
func coverAt(t *recipe.Table, at int, name string) (cover Cover) {
	earlier := recipe.Table{Columns: t.Columns, Lost: t.Lost, Steps: t.Steps[:at]}
	for _, mask := range earlier.Masks(earlier.Origin(name)) {
		cover.Methods = append(cover.Methods, t.Steps[mask].MaskMethod())
	}
	return cover
}

// looksMasked reports whether the value was copied from a column that has been through a cover.
func (v typedValue) looksMasked(cover Cover) bool {
	return len(cover.Methods) > 0 && cover.looksMasked(&recipe.Condition{Test: "=", Value: v.text})
}

// watchForFormulaValues looks for the cells that will be masked within the formula's strings and comments.
func (c *compiler) watchForFormulaValues(formula recipe.Formula) {
	for i, v := range valuesIn(c.Table, c.step, formula) {
		if v.isSecret() || !v.mayBeCell() {
			continue
		}
		text := bytes.ToLower([]byte(v.text))
		for _, name := range slices.Compact(slices.Sorted(slices.Values(v.masked))) {
			if len(coverAt(c.Table, c.step, name).Methods) > 0 {
				continue
			}
			c.watchRows(watch{step: c.step, value: i}, []int{c.named(name).slot}, func(in []*table.Vector, row int) bool {
				cell := bytes.TrimSpace(in[0].Text(row))
				isLong := len(cell) > 2 && len(cell) <= len(text) // a letter or two may be in any text
				return bytes.EqualFold(cell, text) || isLong && bytes.Contains(text, bytes.ToLower(cell))
			})
		}
	}
}

// sealFormula leaves the values of hidden columns out of a step's formula. A pass may have found some to be cells.
func sealFormula(t *recipe.Table, at int, op recipe.Operation, isCell func(value int) bool) {
	formula := *recipe.FormulaOf(op)
	for i, v := range valuesIn(t, at, formula) {
		isMasked := slices.ContainsFunc(v.masked, func(name string) bool { return v.looksMasked(coverAt(t, at, name)) })
		if !isCell(i) && (!v.isSecret() || isMasked) {
			continue
		}
		recipe.KeepTyped(op)
		if v.Kind == sql.Comment {
			*formula.Values()[i] = withheldComment
		} else {
			*formula.Values()[i], recipe.SealOf(op).Masked = withheldText, recipe.Withheld
		}
	}
}
