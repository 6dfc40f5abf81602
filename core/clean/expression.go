package clean

import (
	"unicode/utf8"

	"hiveprep/core/expr"
	"hiveprep/core/lower"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// An evaluator gives an expression's value in each row of a batch.
type evaluator func(b *Batch, in *table.Vector) *table.Vector

// A function is a test or a part of one column.
type function struct {
	result    table.Type
	eval      func(in *table.Vector, arena *table.Arena) *table.Vector
	misjudges func(text []byte) bool
}

func compileFunction(op recipe.Operation, in table.Type) (function, error) {
	if derive, derives := op.(*recipe.Derive); derives && derive.Test == "" && derive.Part == "clock" && in.IsString() {
		return function{eval: clocks}, nil
	}
	e, err := lower.Compile(op, in)
	if err != nil {
		return function{}, err
	}
	return function{e.Bound.Type, func(v *table.Vector, arena *table.Arena) *table.Vector {
		out, err := e.Bound.Eval(expr.Input{Rows: v.Len(), Column: func(int) *table.Vector { return v }, Arena: arena})
		if err != nil {
			panic(err) // no test or part can fail on a value
		}
		return out
	}, e.Misjudges}, nil
}

// expression compiles the test or the part of a filter or a derive step.
func (c *compiler) expression(op recipe.Operation, column *Column) (function, evaluator, error) {
	op = recipe.CloneOp(op) // its value may be masked here
	cover, in := c.CoverOf(column.origin, c.step), column.Type
	prepare := func(_ *Batch, v *table.Vector) *table.Vector { return v }
	if method := recipe.SealOf(op).MaskedBy(); method != "" && len(cover.Methods) == 0 {
		// Only the masked form of the value was saved, so each cell is masked to be compared with it.
		cover.Methods, cover.Type, in = []string{method}, in, table.Type{}
		if err := c.checkMask(method, column); err != nil {
			return function{}, nil, err
		}
		prepare = func(b *Batch, v *table.Vector) *table.Vector {
			return asText(v, b.arena).Rewrite(b.arena, true, masker(method, []byte(cover.Passphrase)))
		}
	}
	if why := cover.Adapt(op); why != nil {
		return function{}, nil, why
	}
	e, err := compileFunction(op, in)
	if err == nil && e.misjudges != nil {
		c.watch(column, lower.ComparesText(column.Name), e.misjudges)
	}
	return e, func(b *Batch, v *table.Vector) *table.Vector { return e.eval(prepare(b, v), b.arena) }, err
}

// isMaskedLater reports whether the current step sees values that a later one masks.
func (c *compiler) isMaskedLater(column *Column) bool {
	masks := c.hidden[column.origin].Masks
	return len(masks) > 0 && masks[0] > c.step
}

// watchForValues looks for a step's first text among the values that will be masked.
func (c *compiler) watchForValues(op recipe.Operation) {
	values, test := recipe.ValuesOf(op), recipe.ConditionOf(op)
	if len(values) == 0 || recipe.FormulaOf(op) != nil || test.IsEquality() || test.IsOrdering() {
		return
	}
	text, column := *values[0], c.named(recipe.ColumnOf(op))
	if c.isMaskedLater(column) && utf8.RuneCountInString(text) > 1 && parse.ClassOf([]byte(text)) != 0 {
		c.watch(column, nil, func(cell []byte) bool { return string(cell) == text })
	}
}

// watchForCopy breaks a step that gives a new column some value that is hidden in the old one.
func (c *compiler) watchForCopy(op *recipe.Derive, column *Column, f function) {
	_, isHidden := c.hidden[c.madeOrigin()]
	isDropped := c.hidden[column.origin].Dropped && len(c.hidden[column.origin].Masks) == 0 && column.Type.IsText()
	if !c.isMaskedLater(column) && !isDropped || isHidden || op.Test != "" || f.result != column.Type ||
		column.Type.IsTime() && op.Part != "date" {
		return
	}
	isText := column.Type.IsText()
	c.watch(column, notice.New(notice.CopiesMasked, "column", column.Name, "copy", op.As), func(cell []byte) bool {
		if isDropped && !isPersonal(cell) { // to keep a part and drop the whole is usual
			return false
		}
		return !isText || len(cell) > 0 && string(f.eval(table.Texts(string(cell)), nil).Text(0)) == string(cell)
	})
}
