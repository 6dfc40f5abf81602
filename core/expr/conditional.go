package expr

import (
	"slices"

	"hiveprep/core/table"
)

func conditionals() []function {
	return []function{
		{"case", "CASE WHEN 1 > 2 THEN 'a' WHEN 2 > 1 THEN 'b' END → b", bindCase},
		{"if", "if(1 > 2, 'yes', 'no') → no", func(e *Expr) (*Expr, error) {
			if err := e.takes("boolean _ _"); err != nil {
				return nil, err
			}
			return bindCase(e)
		}},
		{"coalesce", "coalesce(NULL, 2, 3) → 2", coalesce("_...")},
		{"nvl", "nvl(NULL, 0) → 0", coalesce("_ _")},
		{"nullif", "nullif('-', '-') → NULL", nullIf},
		{"greatest", "greatest(1, 5, 3) → 5", extreme(1)},
		{"least", "least('b', 'a') → a", extreme(-1)},
		{"cast", "CAST('12.7' AS int) → 12", func(e *Expr) (*Expr, error) { return nil, e.wrongCount() }},
	}
}

// bindCase leaves the arguments as conditions and results by turns, and then the result for the other rows.
func bindCase(e *Expr) (*Expr, error) {
	if len(e.Args) < 2 {
		return nil, e.wrongCount()
	}
	if len(e.Args)%2 == 0 {
		e.Args = append(e.Args, null(table.Void.Type()))
	}
	last := len(e.Args) - 1
	for i := 0; i < last; i += 2 {
		condition := newCall(e.Name, e.Args[i])
		if err := condition.takes("boolean"); err != nil {
			return nil, err
		}
		e.Args[i] = condition.Args[0]
	}
	results := append(e.every(1, 2), last)
	t, err := e.unify(results...)
	if err != nil {
		return nil, err
	}
	e.needs = func(c *call, arg int) []uint32 {
		branches := c.branches(arg)
		return c.rowsWhere(func() bool { return int(branches[c.row]) == arg/2 })
	}
	if slices.ContainsFunc(results, func(i int) bool { return e.Args[i].Value == nil }) {
		return e.gives(t, func(c *call) *table.Vector { return c.choose(results, c.branches(last)) })
	}
	constants := make([]*table.Vector, len(results))
	for i, arg := range results {
		constants[i] = e.Args[arg].Value
	}
	e.entries = table.Concat(t, constants...)
	return e.gives(t, func(c *call) *table.Vector { return c.entries.WithCodes(c.branches(last)) })
}

// branches numbers the first condition that holds in each row, among the arguments before end.
// Where none does, it gives the number of the next.
func (c *call) branches(end int) []uint32 {
	chosen, count := c.arena.Codes(c.rows), (end+1)/2
	for i := range chosen {
		chosen[i] = uint32(count)
	}
	for branch := count - 1; branch >= 0; branch-- {
		values, mask := c.args[2*branch].Ints, c.args[2*branch].mask
		for i, old := range chosen {
			chosen[i] = old ^ (old^uint32(branch))&-uint32(values[i&mask]&1)
		}
	}
	return chosen
}

// choose takes each row from the argument at positions[chosen[row]].
func (c *call) choose(positions []int, chosen []uint32) *table.Vector {
	sources := make([]argument, len(positions))
	for i, position := range positions {
		sources[i] = c.args[position]
	}
	if c.Type.IsText() || slices.ContainsFunc(sources, func(a argument) bool { return a.Wide != nil }) {
		return c.loop(func(c *call) { c.putArg(positions[chosen[c.row]]) }, nil)
	}
	out := c.numbers()
	for i, k := range chosen {
		out.Ints[i] = sources[k].Ints[i&sources[k].mask]
	}
	return out
}

//go:noinline
func coalesce(parameters string) binder {
	return func(e *Expr) (*Expr, error) {
		if err := e.takes(parameters); err != nil {
			return nil, err
		}
		all := e.every(0, 1)
		t, err := e.unify(all...)
		if err != nil {
			return nil, err
		}
		e.needs = func(c *call, arg int) []uint32 {
			nulls := c.leadingNulls(arg)
			return c.rowsWhere(func() bool { return int(nulls[c.row]) == arg })
		}
		return e.gives(t, func(c *call) *table.Vector { return c.choose(all, c.leadingNulls(len(all)-1)) })
	}
}

// leadingNulls counts, for each row, the arguments that are NULL before the first that is not, up to end.
func (c *call) leadingNulls(end int) []uint32 {
	counts, flags := c.arena.Codes(c.rows), c.arena.Bytes(c.rows)
	clear(counts)
	for arg := end - 1; arg >= 0; arg-- {
		clear(flags)
		c.args[arg].markNulls(flags)
		for i, isNull := range flags {
			counts[i] = (counts[i] + 1) * uint32(isNull)
		}
	}
	return counts
}

// nullIf casts its second argument to the type of its first, as Hive does.
func nullIf(e *Expr) (*Expr, error) {
	if err := e.takes("_ _"); err != nil {
		return nil, err
	}
	a, b := e.Args[0].Type, e.Args[1].Type
	areAlike := a == b || a.IsNumber() && b.IsNumber() || a.IsString() && b.IsString() || a.IsTime() && b.IsTime()
	if a.IsNested() || !areAlike && b.Kind != table.Void {
		return nil, e.wrongTypes()
	}
	if err := e.castArgs(a, 1); err != nil {
		return nil, err
	}
	return e.gives(a, everyRow(func(c *call) {
		if !c.areSame(0, 1) {
			c.putArg(0)
		}
	}))
}

//go:noinline
func extreme(direction int) binder {
	return func(e *Expr) (*Expr, error) {
		if err := e.takes("_ _..."); err != nil {
			return nil, err
		}
		t := e.Args[0].Type
		for _, arg := range e.Args {
			if arg.Type.IsNested() {
				return nil, e.wrongTypes()
			}
			t = comparedAs(t, arg.Type)
		}
		if err := e.castArgs(t, e.every(0, 1)...); err != nil {
			return nil, err
		}
		return e.gives(t, eachRow(func(c *call) {
			best := 0
			for i := range c.args {
				if c.compare(i, best)*direction > 0 {
					best = i
				}
			}
			c.putArg(best)
		}))
	}
}
