package expr

import (
	"bytes"
	"cmp"
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// The outcomes of a comparison. An operator is the set of those for which it holds.
const (
	less = 1 << iota
	equal
	greater
)

func comparisons() []function {
	return []function{
		{"=, ==", "1 = 1.0 → true", comparison(ordered(equal))},
		{"!=, <>", "'a' != 'A' → true", comparison(ordered(less | greater))},
		{"<", "'10' < '9' → true", comparison(ordered(less))},
		{"<=", "'10' <= 9 → false", comparison(ordered(less | equal))},
		{">", "DATE '2024-03-01' > '2024-2-1' → true", comparison(ordered(greater))},
		{">=", "1 >= NULL → NULL", comparison(ordered(greater | equal))},
		{"<=>", "NULL <=> NULL → true", comparison(everyRow(func(c *call) { c.putBool(c.areSame(0, 1)) }))},
		{"between", "3 BETWEEN 1 AND 3 → true", between},
		{"in", "2 IN (1, 2) → true", in},
	}
}

// compare orders two arguments that are held alike and are not NULL.
func (c *call) compare(a, b int) int {
	return compareRows(c.args[a].Vector, c.at(a), c.args[b].Vector, c.at(b))
}

// areSame is equality for which NULL is a value like any other.
func (c *call) areSame(a, b int) bool {
	if c.isNull(a) || c.isNull(b) {
		return c.isNull(a) == c.isNull(b)
	}
	return c.compare(a, b) == 0
}

func compareRows(a *table.Vector, rowA int, b *table.Vector, rowB int) int {
	switch {
	case a.Type.IsText():
		return bytes.Compare(a.Text(rowA), b.Text(rowB))
	case a.Wide != nil || b.Wide != nil:
		return a.Big(rowA).Cmp(b.Big(rowB))
	}
	return cmp.Compare(a.Int(rowA), b.Int(rowB))
}

//go:noinline
func comparison(k kernel) binder {
	return func(e *Expr) (*Expr, error) {
		if err := e.takes("_ _"); err != nil {
			return nil, err
		}
		e.Args[0], e.Args[1] = narrow(e.Args[0], e.Args[1]), narrow(e.Args[1], e.Args[0])
		a, b := e.Args[0].Type, e.Args[1].Type
		t := comparedAs(a, b)
		switch {
		case a.IsNested() || b.IsNested():
			return nil, e.wrongTypes()
		case e.Name == "=" && (isNoNumberFor(e.Args[0], e.Args[1]) || isNoNumberFor(e.Args[1], e.Args[0])):
			return number(table.Boolean, 0), nil
		case a.Kind == table.BigInt && b.Kind == table.String, a.Kind == table.String && b.Kind == table.BigInt:
			return nil, notice.New(notice.BigintWithString)
		case a.Matches(b) && t.Kind != table.Char:
			return e.gives(boolean, k)
		case t.Kind == table.Decimal && isExact(a) && isExact(b):
			t = exactDecimal(a, b)
		case t.IsFloating():
			e.Args[0], e.Args[1] = asHiveReads(e.Args[0]), asHiveReads(e.Args[1])
		}
		if e.castArgs(t, 0, 1) != nil {
			return nil, notice.New(notice.NoCommonType, "function", e.Name, "first", a, "second", b)
		}
		return e.gives(boolean, k)
	}
}

// narrow gives a constant the type of the column that it is compared with, where Hive does.
func narrow(constant, column *Expr) *Expr {
	from, to := constant.Type, column.Type
	if !constant.isKnown() || column.Column < 0 {
		return constant
	}
	switch {
	case from.Kind == table.String && to.IsWhole():
		if digits, _ := cutSign(constant.Value.Text(0)); !areDigits(digits) {
			return constant
		}
	case from.Kind == table.String && to.Kind == table.Char:
	case (from.Kind == table.String || from.IsFloating()) && to.Kind == table.Decimal:
		_, scale := parseDecimal([]byte(*constant.Value.Cell(0)))
		to = table.DecimalOf(table.MaxDigits, min(max(scale, to.Scale), table.MaxDigits))
	case (from.Kind == table.String || from.IsNumber()) && to.Kind == table.Float:
	default:
		return constant
	}
	if narrowed, err := Cast(constant, to); err == nil && narrowed.isKnown() {
		return narrowed
	}
	return constant
}

// isNoNumberFor reports whether a column of numbers is compared with other text. Hive makes that false, never NULL.
func isNoNumberFor(constant, column *Expr) bool {
	return column.Column >= 0 && (column.Type.IsWhole() || column.Type.IsFloating()) &&
		constant.isKnown() && !constant.isClock && constant.Type.Kind == table.String &&
		parseFloat(constant.Value.Text(0), table.Double) == table.Null
}

// ordered is the kernel of a comparison that holds for some outcomes.
//
//go:noinline
func ordered(outcomes uint64) kernel {
	return func(c *call) *table.Vector {
		a, b, holds := c.args[0], c.args[1], outcomes
		if a.mask == 0 {
			a, b, holds = b, a, holds&equal|holds&less<<2|holds&greater>>2
		}
		switch {
		case a.Wide != nil || b.Wide != nil || a.mask == 0:
			return eachRow(func(c *call) { c.put(int64(outcomes >> (c.compare(0, 1) + 1) & 1)) })(c)
		case b.mask == 0 && b.IsNull(0):
			return table.Nulls(boolean, c.rows)
		}
		out := c.numbers()
		switch {
		case a.Type.IsText():
			compareTexts(a, b, holds, out.Ints)
		case b.mask == 0:
			compareWithLimit(a.Ints, b.Ints[0], holds, out.Ints)
		default:
			for i, x := range a.Ints {
				y := b.Ints[i]
				out.Ints[i] = orNull(int64(holds>>((swar.Bit(x >= y)+swar.Bit(x > y))&3)&1), x, y)
			}
		}
		return out
	}
}

func compareWithLimit(values []int64, limit int64, holds uint64, out []int64) {
	for i, x := range values[:len(out)] {
		isNull := swar.Bit(x == table.Null)
		out[i] = int64(holds>>((swar.Bit(x >= limit)+swar.Bit(x > limit))&3)&1&^isNull | isNull<<63)
	}
}

func compareTexts(a, b argument, holds uint64, out []int64) {
	ignoresOrder := holds == equal || holds == less|greater
	for i, s := range a.Spans {
		other := b.Spans[i&b.mask]
		x, y := a.Buf[s.Start:s.End], b.Buf[other.Start:other.End]
		switch {
		case table.IsNullText(x) || table.IsNullText(y):
			out[i] = table.Null
		case ignoresOrder:
			out[i] = int64(holds >> swar.Bit(string(x) == string(y)) & 1)
		default:
			out[i] = int64(holds >> (bytes.Compare(x, y) + 1) & 1)
		}
	}
}

func between(e *Expr) (*Expr, error) {
	if err := e.takes("_ _ _"); err != nil {
		return nil, err
	}
	above, err := Call(">=", e.Args[0], e.Args[1])
	if err != nil {
		return nil, err
	}
	below, err := Call("<=", e.Args[0], e.Args[2])
	if err != nil {
		return nil, err
	}
	if !e.Args[1].isKnown() {
		return Call("if", above, below, above) // Hive gives NULL for a NULL start, even past the end
	}
	return Call("and", above, below)
}

func in(e *Expr) (*Expr, error) {
	if err := e.takes("_ _..."); err != nil {
		return nil, err
	}
	t := e.Args[0].Type
	for i, item := range e.Args {
		e.Args[i] = narrow(item, e.Args[0])
		if _, ok := Common(t, item.Type); !ok {
			return nil, notice.New(notice.NoCommonType, "function", e.Name, "first", t, "second", item.Type)
		}
		t = comparedAs(t, e.Args[i].Type)
	}
	if err := e.castArgs(t, e.every(0, 1)...); err != nil {
		return nil, err
	}
	list := e.Args[1:]
	isWide := slices.ContainsFunc(list, func(item *Expr) bool { return item.Value != nil && item.Value.Wide != nil })
	if !areConstant(list) || isWide {
		return e.gives(boolean, everyRow(inList))
	}
	numbers, texts, otherwise := map[int64]bool{}, map[string]bool{}, int64(0)
	for _, item := range list {
		switch {
		case !item.isKnown():
			otherwise = table.Null
		case item.Type.IsText():
			texts[string(item.Value.Text(0))] = true
		default:
			numbers[item.Value.Int(0)] = true
		}
	}
	inSet := func(c *call) {
		if isText := c.args[0].Spans != nil; isText && texts[string(c.text(0))] || !isText && numbers[c.int(0)] {
			c.put(1)
		} else {
			c.put(otherwise)
		}
	}
	return e.gives(boolean, func(c *call) *table.Vector {
		if c.args[0].Wide != nil {
			return c.loop(inList, nil)
		}
		return c.loop(inSet, c.args[:1])
	})
}

func inList(c *call) {
	if c.isNull(0) {
		return
	}
	result := int64(0)
	for i := 1; i < len(c.args) && result != 1; i++ {
		if c.isNull(i) {
			result = table.Null
		} else if c.compare(0, i) == 0 {
			result = 1
		}
	}
	c.put(result)
}
