package session

import (
	"slices"
	"strings"

	"hiveprep/core/lower"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A form is filled from the recipe each time it opens, and tidied after each change of a
// field. Tidying fills what is empty and what another field has made unfit. It never
// swaps a column that has gone for another: that stays, for the person to see.

// Only lists the columns whose types pass a test.
func Only(columns []table.Column, takes func(table.Type) bool) []table.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c table.Column) bool { return !takes(c.Type) })
}

// TypeOf is the type of a column, or string for one that has gone.
func TypeOf(columns []table.Column, name string) table.Type {
	if at := table.Find(columns, name); at >= 0 {
		return columns[at].Type
	}
	return table.Type{}
}

// choose makes a value one of those allowed.
func choose(value *string, allowed ...string) {
	if len(allowed) > 0 && !slices.Contains(allowed, *value) {
		*value = allowed[0]
	}
}

// chooseColumn makes a name that of a fit column, unless it names one that has gone.
func chooseColumn(name *string, all, fit []table.Column) {
	if *name == "" || table.Find(all, *name) >= 0 {
		choose(name, table.Names(fit)...)
	}
}

// Tests lists those that work on a type.
func Tests(t table.Type) []string {
	return slices.DeleteFunc(slices.Clone(recipe.Tests), func(test string) bool { return !lower.Applies(test, t) })
}

// TidyCondition tidies the column and the test of a filter.
func TidyCondition(column *string, test *recipe.Condition, columns []table.Column) {
	chooseColumn(column, columns, columns)
	if table.Find(columns, *column) >= 0 || test.Test == "" {
		choose(&test.Test, Tests(TypeOf(columns, *column))...)
	}
}

// MayCompareAsText reports whether it matters how a test compares: as text, or as what the text spells.
func MayCompareAsText(test *recipe.Condition, t table.Type) bool {
	startsWithDigit := strings.IndexAny(strings.TrimPrefix(test.Value, "-"), "0123456789") == 0
	return t.Kind == table.String && strings.ContainsAny(test.Test, "=<>") && (startsWithDigit || test.AsText)
}

// opened is an operation as its form shows it, with its texts as they were typed.
func opened(op recipe.Operation) recipe.Operation {
	op = recipe.CloneOp(op)
	recipe.Reveal(op)
	if seal := recipe.SealOf(op); seal.IsWithheld() {
		seal.Masked = ""
	}
	return op
}
