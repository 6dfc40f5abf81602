package plan

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"hiveprep/core/aggregate"
	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A windowFunction checks a call's arguments, and gives them as the operator takes them.
type windowFunction func(args []*expr.Expr) (checked []*expr.Expr, result table.Type, ok bool)

var windowFunctions = map[string]windowFunction{
	RowNumber: placing(table.Int), Rank: placing(table.Int), DenseRank: placing(table.Int),
	"percent_rank": placing(table.Double), "cume_dist": placing(table.Double), "ntile": tile,
	"lag": neighbour, "lead": neighbour, "first_value": endOfFrame, "last_value": endOfFrame,
}

// WindowFunctions names those that are no aggregates.
func WindowFunctions() []string { return slices.Sorted(maps.Keys(windowFunctions)) }

func placing(kind table.Kind) windowFunction {
	return func(args []*expr.Expr) ([]*expr.Expr, table.Type, bool) { return nil, kind.Type(), len(args) == 0 }
}

func isCount(e *expr.Expr, least int64) bool {
	return e.Value != nil && e.Type.IsWhole() && e.Value.Int(0) >= least && e.Value.Int(0) <= math.MaxInt32
}

func tile(args []*expr.Expr) ([]*expr.Expr, table.Type, bool) {
	return args, table.Int.Type(), len(args) == 1 && isCount(args[0], 1)
}

// neighbour takes a value, how many rows away, and what to give where there is no such row.
func neighbour(args []*expr.Expr) ([]*expr.Expr, table.Type, bool) {
	if len(args) < 1 || len(args) > 3 {
		return nil, table.Type{}, false
	}
	t := args[0].Type
	args = append(args, []*expr.Expr{whole(table.Int, 1), null(t)}[len(args)-1:]...)
	otherwise, err := expr.Cast(args[2], t)
	return []*expr.Expr{args[0], args[1], otherwise}, t, err == nil && isCount(args[1], 0)
}

// endOfFrame takes a value, and whether to pass over NULLs.
func endOfFrame(args []*expr.Expr) ([]*expr.Expr, table.Type, bool) {
	if len(args) == 1 {
		args = append(args, whole(table.Boolean, 0))
	}
	if len(args) != 2 {
		return nil, table.Type{}, false
	}
	return args, args[0].Type, args[1].Value != nil && args[1].Type.Kind == table.Boolean
}

func (k *block) window(node *sql.Call) (*expr.Expr, error) {
	named := k.windows
	switch {
	case named == nil:
		return nil, sql.Fault(node.Pos, notice.Misplaced, "function", node.Name)
	case k.domain != nil:
		return nil, sql.Fault(node.Pos, notice.Correlated, "clause", "OVER")
	}
	k.windows = nil // none may stand inside another
	defer func() { k.windows = named }()
	op, err := k.over(node.Over, named)
	if err != nil {
		return nil, err
	}
	var result table.Type
	switch check := windowFunctions[node.Name]; {
	case check != nil:
		args, err := k.bindAll(node.Args)
		if err != nil {
			return nil, err
		}
		var ok bool
		if op.Args, result, ok = check(args); !ok || node.Distinct {
			return nil, aggregate.BadArguments(node.Pos, node.Name, args)
		}
		op.Function = node.Name
	case aggregate.Is(node.Name):
		if op.Aggregate, err = k.aggregateCall(node); err != nil {
			return nil, err
		}
		result = op.Aggregate.Type
	default:
		return nil, sql.Fault(node.Pos, notice.NoWindowFunction, "function", node.Name)
	}
	k.node = k.node.then(op, result)
	return k.node.last(), nil
}

// inherited fills in what a window takes from the named one that it builds on.
func inherited(w sql.Window, named []*sql.NamedWindow) (sql.Window, error) {
	for steps := 0; w.Base != ""; steps++ {
		at := slices.IndexFunc(named, func(n *sql.NamedWindow) bool { return n.Name == w.Base })
		if at < 0 || steps > len(named) {
			return w, sql.Fault(w.Pos, notice.UnknownWindow, "name", w.Base)
		}
		base := named[at].Window
		if w.PartitionBy == nil {
			w.PartitionBy = base.PartitionBy
		}
		if w.OrderBy == nil {
			w.OrderBy = base.OrderBy
		}
		w.Base, w.Frame = base.Base, cmp.Or(w.Frame, base.Frame)
	}
	return w, nil
}

func (k *block) over(given *sql.Window, named []*sql.NamedWindow) (op Window, err error) {
	w, err := inherited(*given, named)
	if err == nil {
		op.Partition, err = k.bindAll(w.PartitionBy)
	}
	if err == nil {
		op.Order, err = k.order(w.OrderBy, k.bind)
	}
	if err != nil {
		return op, err
	}
	// Without an order all rows are peers, so this frame is then the whole partition.
	op.Frame = *cmp.Or(w.Frame, &sql.Frame{Range: true, Start: -sql.Unbounded})
	hasDistance := op.Frame.Start%sql.Unbounded != 0 || op.Frame.End%sql.Unbounded != 0
	isMeasured := len(op.Order) == 1 && (op.Order[0].Expr.Type.IsNumber() || op.Order[0].Expr.Type.IsTime())
	if op.Frame.Start > op.Frame.End || op.Frame.Range && hasDistance && !isMeasured {
		return op, sql.Fault(w.Pos, notice.BadFrame)
	}
	return op, checkKeys(w.Pos, op.Partition...)
}
