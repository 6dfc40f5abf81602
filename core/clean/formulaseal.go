package clean

import (
	"bytes"
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// What stands in a saved formula for a value that was left out.
const withheldText, withheldComment = "'<withheld>'", "/* withheld */"

// checkValues refuses a formula that lacks a value, or that compares a column which is masked already with a plain one.
func (c *compiler) checkValues(formula recipe.Formula) error {
	for _, v := range valuesIn(c.Table, c.step, formula) {
		if v.Text == withheldText {
			return sql.Fault(v.Pos, notice.ValueWithheld, "column", append(v.hidden, "…")[0])
		}
		for _, name := range v.equals {
			cover := coverAt(c.Table, c.step, name)
			if len(cover.Methods) > 0 && v.isSecret() && !v.looksMasked(cover) {
				return sql.Fault(v.Pos, notice.TestsMasked, "column", name)
			}
		}
	}
	return nil
}

// coverAt has the methods of the masks that a column has been through before the row step at a position.
func coverAt(t *recipe.Table, at int, name string) Cover {
	earlier := recipe.Table{Columns: t.Columns, Lost: t.Lost, Steps: t.Steps[:at]}
	return Cover{Methods: t.MethodsAt(earlier.Origin(name), at)}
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
			slots := []int{c.named(name).slot}
			c.watchRows(watch{step: c.step, value: i}, slots, func(in []*table.Vector, row int) bool {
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
