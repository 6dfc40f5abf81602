package lower

import (
	"fmt"
	"math"
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// top ranks rows by a window. Where ORDER BY and LIMIT keep the same rows, the window numbers only those.
func top(in *relation, op *recipe.Top) (*relation, error) {
	if err := recipe.CheckSetting("ties", op.Ties, recipe.TieRules...); err != nil {
		return nil, err
	}
	if op.N < 0 {
		return nil, notice.New(notice.BadSetting, "setting", "n", "value", op.N, "allowed", "0, 1, 2 …")
	}
	names := slices.Concat(op.Within, []string{op.Column}, op.Columns)
	if _, err := in.keys(names...); err != nil {
		return nil, err
	}
	rank, w := recipe.RankColumn(names), len(op.Within)
	var order []ordering
	for i, name := range append(names, rank) {
		if !slices.ContainsFunc(order, func(o ordering) bool { return o.name == name }) {
			order = append(order, ordering{name: name, descending: i == w && !op.Lowest, isImplied: name == rank})
		}
	}
	isCut := op.Ties == recipe.RowNumber && w == 0 && op.N > 0
	if isCut {
		cut := *in
		cut.cutBy, cut.limit, cut.isClosed = order[:len(order)-1], op.N, true
		in = &cut
	}
	in = in.open()

	columns, _ := in.keys(names...) // they were there before
	over := &sql.Window{PartitionBy: exprsOf(columns[:w])}
	for i, c := range columns[w:] {
		if i == 0 || op.Ties == recipe.RowNumber {
			over.OrderBy = append(over.OrderBy, ordering{descending: i == 0 && !op.Lowest}.of(c.expr))
		}
	}
	out := in.with(column{
		Column: table.Column{Name: rank, Type: table.Int.Type()}, expr: &sql.Call{Name: op.Ties, Over: over},
	})
	out.isClosed = true
	if op.N > 0 && !isCut {
		out = out.open()
		out.where = []sql.Expr{fill(fmt.Sprint("x <= ", min(op.N, math.MaxInt32)), Name(rank))}
	}
	out.order = order
	return out, nil
}

func sortBy(in *relation, op *recipe.Sort) (*relation, error) {
	_, err := in.keys(op.Columns...)
	out := *in
	out.order = nil
	for _, name := range op.Columns {
		out.order = append(out.order, ordering{name: name})
	}
	return &out, err
}
