// Package oldexpr holds the functions of one column that cleaning and analyses
// share: tests and parts. Each runs in memory and prints as HiveQL.
package oldexpr

import (
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// An Expr is a function of one column.
type Expr struct {
	Type table.Type
	SQL  func(column string) string // nil if only cleaning can use it
	// Misjudges, if set, finds a text that the test judges otherwise than the number or date that it spells.
	Misjudges func(text []byte) bool
	flat      func(*table.Vector, *table.Arena) *table.Vector
}

// Eval applies the function to every row.
func (e Expr) Eval(v *table.Vector, arena *table.Arena) *table.Vector {
	return v.Map(arena, func(flat *table.Vector) *table.Vector { return e.flat(flat, arena) })
}

// Compile makes the function that a filter or a derive step names, for a column of the given type.
func Compile(op recipe.Operation, in table.Type) (Expr, error) {
	derive, isDerive := op.(*recipe.Derive)
	switch {
	case !isDerive:
		return test(op.(*recipe.Filter), in)
	case derive.Test == "":
		return part(derive, in)
	}
	return test(&recipe.Filter{Column: derive.Column, Condition: derive.Condition}, in)
}

// WrongType is the refusal of a step for its column's type.
func WrongType(what, column string, t table.Type) error {
	return notice.New("wrong-type", "what", what, "column", column, "type", t)
}

// ComparesText is the refusal of a test that Misjudges some text.
func ComparesText(column string) *notice.Notice { return notice.New("compares-text", "column", column) }

// True lists the rows of a boolean vector that are true.
func True(v *table.Vector, arena *table.Arena) []uint32 {
	count := int64(0)
	for _, chunk := range v.Chunks {
		for _, x := range chunk.Ints {
			count += x & 1
		}
	}
	rows, n := arena.Codes(int(count)+1), int64(0)
	for first, chunk := range v.Chunks {
		for i, x := range chunk.Ints {
			rows[n] = uint32(first + i)
			n += x & 1
		}
	}
	return rows[:n]
}
