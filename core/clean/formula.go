package clean

import (
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A formula is a step's expression, bound to the columns that the step sees.
type formula struct {
	*expr.Expr
	read   []Column // by their ids in the expression
	shown  string   // its text for the ledger, with nothing that may be hidden
	failed reasonID // of a row for which it has no value
}

// bindFormula compiles the current step's formula. A fault has its place in the text.
func (c *compiler) bindFormula(written recipe.Formula) (*formula, error) {
	if err := c.checkValues(written); err != nil {
		return nil, err
	}
	tree, err := sql.ParseExpr(written.String())
	if err != nil {
		return nil, err
	}
	f := &formula{shown: c.shownFormula(written)}
	f.Expr, err = expr.Bind(tree, func(node sql.Expr) (*expr.Expr, error) {
		name, isName := node.(*sql.Name)
		if !isName {
			return nil, checkRowByRow(node)
		}
		column, err := c.column(name.Name)
		if err != nil {
			return nil, err
		}
		id := slices.IndexFunc(f.read, func(other Column) bool { return other.Name == column.Name })
		if id < 0 {
			id, f.read = len(f.read), append(f.read, *column)
		}
		return expr.Column(id, column.Type), nil
	})
	if err != nil {
		return nil, asFormulaFault(err)
	}
	if f.IsVolatile() || f.IsClock() {
		return nil, unsteadyCall(tree, c.column)
	}
	c.watchForFormulaValues(written)
	f.failed = c.reason(Reason{Fate: Rejected, ID: "formula", Detail: f.shown})
	return f, nil
}

// withPlace gives a fault in a formula the text from its place on, for a host that cannot mark it.
// That ends before the next value, which could be a hidden one.
func withPlace(err error, written *recipe.Formula) error {
	if err == nil || written == nil {
		return err
	}
	n, text := notice.From(err, notice.Failed), written.String()
	start, unplaced := strconv.Atoi(n.Args["start"])
	if unplaced != nil {
		return n
	}
	tokens := sql.Lex(text)
	end := slices.IndexFunc(tokens, func(t sql.Token) bool {
		return t.Start >= start && (recipe.IsValue(t) || t.Kind == sql.End)
	})
	return n.With("near", Shorten(strings.TrimSpace(text[start:tokens[end].Start]), 40))
}

// checkRowByRow refuses the forms that look at other rows.
func checkRowByRow(node sql.Expr) error {
	switch node := node.(type) {
	case *sql.Subquery:
		return notice.New(notice.FormulaOtherRows, "what", "SELECT")
	case *sql.Call:
		if node.Over != nil {
			return notice.New(notice.FormulaOtherRows, "what", "OVER")
		}
	}
	return nil
}

// asFormulaFault rewords the refusal of an aggregate, which a query could have and a step cannot.
func asFormulaFault(err error) error {
	n := notice.From(err, notice.Failed)
	if n.ID == notice.NotAScalarFunction {
		return notice.New(notice.FormulaOtherRows, "what", n.Args["function"], "start", n.Args["start"], "end",
			n.Args["end"])
	}
	return n
}

// unsteadyCall is the refusal of the innermost call whose value changes from one pass to the next.
func unsteadyCall(tree sql.Expr, find func(string) (*Column, error)) (fault error) {
	columns := func(node sql.Expr) (*expr.Expr, error) {
		if name, isName := node.(*sql.Name); isName {
			column, _ := find(name.Name) // the whole formula has been bound
			return expr.Column(0, column.Type), nil
		}
		return nil, nil
	}
	sql.Walk(tree, func(node sql.Expr) bool {
		if call, isCall := node.(*sql.Call); isCall {
			if e, err := expr.Bind(call, columns); err == nil && (e.IsVolatile() || e.IsClock()) {
				fault = sql.Fault(call.Pos, notice.FormulaUnsteady, "function", call.Name)
			}
		}
		return true
	})
	return fault
}

// eval gives the formula's value in each row, and rejects the live rows for which it fails.
func (f *formula) eval(b *Batch, in []*table.Vector) *table.Vector {
	if all, err := f.evalRows(b, in, nil); err == nil {
		return all
	}
	// Some row fails, though perhaps only one that is dropped already. Halving finds which.
	parts, codes, filled := []*table.Vector{table.Nulls(f.Type, 1)}, b.arena.Codes(len(b.records)), uint32(1)
	clear(codes)
	var try func(rows []uint32)
	try = func(rows []uint32) {
		v, err := f.evalRows(b, in, rows)
		switch {
		case err == nil:
			parts = append(parts, v)
			for _, row := range rows {
				codes[row] = filled
				filled++
			}
		case len(rows) == 1:
			b.noteUnread(rows[0])
			if b.isLive(int(rows[0])) {
				b.drop(rows[0], f.failed)
				b.misfits[b.records[rows[0]]] = []byte(spellRow(in, int(rows[0])))
			}
		default:
			try(rows[:len(rows)/2])
			try(rows[len(rows)/2:])
		}
	}
	if rows := b.rowsThatMatter(); len(rows) > 0 {
		try(rows)
	}
	return table.Concat(f.Type, parts...).WithCodes(codes)
}

// evalRows works the formula out for some rows, or with none given for all.
func (f *formula) evalRows(b *Batch, in []*table.Vector, rows []uint32) (*table.Vector, error) {
	input := expr.Input{Rows: len(b.records), Column: func(id int) *table.Vector { return in[id].Take(rows, nil) }}
	if rows == nil {
		input.Arena = b.arena
	} else {
		input.Rows = len(rows)
	}
	return f.Eval(input)
}

// shownFormula is a formula on one line. Whether a text is a hidden value may show only later, so all that could be go.
func (c *compiler) shownFormula(written recipe.Formula) string {
	shown := recipe.NewFormula(written.String())
	for i, v := range valuesIn(c.Table, c.step, written) {
		if v.isSecret() || v.mayBeCell() {
			*shown.Values()[i] = "…"
		}
	}
	return Shorten(strings.Join(strings.Fields(shown.String()), " "), 200)
}
