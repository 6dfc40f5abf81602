package expr

import (
	"math"
	"math/big"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

func arithmetic() []function {
	return []function{
		{"+", "1 + 2.5 → 3.5", signOr(numeric(addExact))},
		{"-", "1 - 3 → -2", signOr(numeric(addExact))},
		{"*", "1.5 * 3 → 4.5", numeric(multiplyExact)},
		{"/", "7 / 2 → 3.5", numeric(eachRow(divideExact))},
		{"%, mod", "-7 % 3 → -1", numeric(eachRow(remainderExact))},
		{"div", "7 DIV 2 → 3", simple("bigint bigint → bigint", func(c *call) {
			if c.int(1) != 0 {
				c.put(c.int(0) / c.int(1))
			}
		})},
		{"&", "6 & 3 → 2", bitwise("_ _", func(c *call) { c.putBits(c.int(0) & c.int(1)) })},
		{"|", "6 | 3 → 7", bitwise("_ _", func(c *call) { c.putBits(c.int(0) | c.int(1)) })},
		{"^", "6 ^ 3 → 5", bitwise("_ _", func(c *call) { c.putBits(c.int(0) ^ c.int(1)) })},
		{"~", "~6 → -7", bitwise("_", func(c *call) { c.putBits(^c.int(0)) })},
	}
}

func (c *call) overflow() {
	c.err = notice.New(notice.IntegerOverflow, "function", c.Name, "type", c.Type)
}

// putBits fails for the least bigint, which is how NULL is held.
func (c *call) putBits(x int64) {
	if x == table.Null {
		c.overflow()
	}
	c.put(x)
}

//go:noinline
func bitwise(parameters string, f func(c *call)) binder {
	return func(e *Expr) (*Expr, error) {
		if err := e.takes(parameters); err != nil {
			return nil, err
		}
		t, err := e.unify(e.every(0, 1)...)
		if err != nil || !t.IsWhole() {
			return nil, e.wrongTypes()
		}
		return e.gives(t, eachRow(f))
	}
}

// asNumber is the type in which a value takes part in arithmetic.
func asNumber(t table.Type) (_ table.Type, ok bool) {
	if t.IsString() || t.Kind == table.Void {
		return double, true
	}
	return t, t.IsNumber()
}

// signOr binds a sign before one operand, and leaves two to another binder.
//
//go:noinline
func signOr(binary binder) binder {
	return func(e *Expr) (*Expr, error) {
		if len(e.Args) != 1 {
			return binary(e)
		}
		t, ok := asNumber(e.Args[0].Type)
		switch {
		case !ok:
			return nil, e.wrongTypes()
		case e.Name == "+":
			return e.Args[0], nil
		}
		if err := e.castArgs(t, 0); err != nil {
			return nil, err
		}
		return e.gives(t, eachRow(negate))
	}
}

// negate also serves doubles, whose sign is that of what is held.
func negate(c *call) {
	switch x := c.int(0); {
	case c.args[0].Wide != nil:
		c.putBig(new(big.Int).Neg(c.big(0)), c.Type.Scale)
	case c.Type.IsFloating():
		c.putFloat(-c.float(0))
	case c.Type.IsWhole() && wrap(-x, c.Type) != -x:
		c.overflow()
	default:
		c.put(-x)
	}
}

// numeric binds an operator of two numbers, given its kernel for whole numbers and decimals.
//
//go:noinline
func numeric(exact kernel) binder {
	return func(e *Expr) (*Expr, error) {
		if err := e.takes("_ _"); err != nil {
			return nil, err
		}
		a, b := e.Args[0].Type, e.Args[1].Type
		if a.IsTime() && b.IsTime() && e.Name == "-" {
			return nil, notice.New(notice.TimeDifference)
		}
		if a.Kind == table.Void && b.Kind == table.Void && e.Name != "/" {
			return e.Args[0], nil
		}
		t, ok := arithmeticType(e.Name, a, b)
		switch {
		case !ok:
			return nil, e.wrongTypes()
		case t.Kind == table.Decimal:
			return e.gives(decimalResult(e.Name, operandType(e.Args[0]), operandType(e.Args[1])), exact)
		}
		e.Args[0], e.Args[1] = asHiveReads(e.Args[0]), asHiveReads(e.Args[1])
		if err := e.castArgs(t, 0, 1); err != nil {
			return nil, err
		}
		if t.IsFloating() {
			return e.gives(t, floating)
		}
		return e.gives(t, exact)
	}
}

func arithmeticType(operator string, a, b table.Type) (table.Type, bool) {
	switch {
	case a.Kind == table.Void && b.IsNumber() && b.Kind != table.Decimal:
		a = b
	case b.Kind == table.Void && a.IsNumber() && a.Kind != table.Decimal:
		b = a
	}
	a, isNumberA := asNumber(a)
	b, isNumberB := asNumber(b)
	kind := max(a.Kind, b.Kind)
	if operator == "/" && kind != table.Decimal {
		kind = table.Double
	}
	return kind.Type(), isNumberA && isNumberB
}

// floating is the kernel of every operator on floats and doubles.
func floating(c *call) *table.Vector {
	out, a, b, operator := c.numbers(), c.args[0], c.args[1], c.Name[0]
	divides, isFloat := operator == '/' || operator == '%' || c.Name == "pmod", c.Type.Kind == table.Float
	for i := range out.Ints {
		heldX, heldY := a.Ints[i&a.mask], b.Ints[i&b.mask]
		if heldX == table.Null || heldY == table.Null || divides && heldY == 0 {
			out.Ints[i] = table.Null
			continue
		}
		x, y := table.ToFloat(heldX), table.ToFloat(heldY)
		switch operator {
		case '+':
			x += y
		case '-':
			x -= y
		case '*':
			x *= y
		case '/':
			x /= y
		case '%':
			x = math.Mod(x, y)
		default:
			x = math.Mod(roundIf(isFloat, math.Mod(x, y)+y), y)
		}
		out.Ints[i] = table.FromFloat(roundIf(isFloat, x))
	}
	return out
}

func roundIf(isFloat bool, f float64) float64 {
	if isFloat {
		return float64(float32(f))
	}
	return f
}
