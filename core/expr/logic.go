package expr

import "hiveprep/core/table"

// A boolean is held as 0, 1 or table.Null, so its lowest bit says that it is true and its highest that it is NULL.

func logic() []function {
	return []function{
		{"and", "NULL AND false → false", connective(0)},
		{"or", "NULL OR true → true", connective(1)},
		{"not, !", "NOT 1 = 2 → true", truthTable(1, 0, table.Null)},
		{"is null, isnull", "'' IS NULL → false", nullTest(0)},
		{"is not null, isnotnull", "'' IS NOT NULL → true", nullTest(1)},
		{"is true", "(1 = NULL) IS TRUE → false", truthTable(0, 1, 0)},
		{"is not true", "(1 = NULL) IS NOT TRUE → true", truthTable(1, 0, 1)},
		{"is false", "(1 = 2) IS FALSE → true", truthTable(1, 0, 0)},
		{"is not false", "(1 = NULL) IS NOT FALSE → true", truthTable(0, 1, 1)},
	}
}

// connective binds AND, which any false operand settles, or OR, which any true one does.
//
//go:noinline
func connective(settling int64) binder {
	bind := typed("boolean boolean... → boolean", func(c *call) *table.Vector { return c.connect(c.args, settling) })
	return func(e *Expr) (*Expr, error) {
		e.needs = func(c *call, arg int) []uint32 {
			soFar := c.connect(c.args[:arg], settling)
			return c.rowsWhere(func() bool { return soFar.Ints[c.row] != settling })
		}
		return bind(e)
	}
}

func (c *call) connect(operands []argument, settling int64) *table.Vector {
	out := c.numbers()
	results := out.Ints
	clear(results)
	// Each result gathers a low bit if an operand settles it, and a high bit if one is NULL.
	flip := 1 - settling
	for _, a := range operands {
		values, mask := a.Ints, a.mask
		for i := range results {
			x := values[i&mask]
			results[i] |= x ^ flip&^(x>>63)
		}
	}
	for i, x := range results {
		x &^= x << 63
		results[i] = x ^ flip&^(x>>63)
	}
	return out
}

// rowsWhere lists the rows for which a test of the current row holds.
func (c *call) rowsWhere(holds func() bool) (rows []uint32) {
	for c.row = 0; c.row < c.rows; c.row++ {
		if holds() {
			rows = append(rows, uint32(c.row))
		}
	}
	return rows
}

//go:noinline
func truthTable(ifFalse, ifTrue, ifNull int64) binder {
	results := [4]int64{ifFalse, ifTrue, ifNull}
	return typed("boolean → boolean", func(c *call) *table.Vector {
		out := c.numbers()
		for i, x := range c.args[0].Ints {
			out.Ints[i] = results[(uint64(x)|uint64(x)>>62)&3]
		}
		return out
	})
}

//go:noinline
func nullTest(ifPresent int64) binder {
	return typed("_ → boolean", func(c *call) *table.Vector {
		out, flags := c.numbers(), c.arena.Bytes(c.rows)
		clear(flags)
		c.args[0].markNulls(flags)
		for i, isNull := range flags {
			out.Ints[i] = int64(isNull) ^ ifPresent
		}
		return out
	})
}
