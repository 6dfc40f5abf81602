package lower

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

func (l *lowering) group(in *relation, op *recipe.Group) (*relation, error) {
	if len(op.Columns)+len(op.Aggregates) == 0 {
		return nil, notice.New(notice.MissingSetting, "setting", "columns")
	}
	in, err := numberForPercentiles(in, op)
	if err != nil {
		return nil, err
	}
	keys, err := in.keys(op.Columns...)
	if err != nil {
		return nil, err
	}
	out := &relation{columns: keys, clauses: in.clauses, notes: in.notes}
	out.groupBy, out.isClosed = exprsOf(keys), true
	if keys == nil { // it is one row
		out.order = []ordering{}
	}
	for _, a := range op.Aggregates {
		c, err := l.aggregate(in, a)
		if err != nil {
			return nil, err
		}
		if out.has(c.Name) {
			return nil, notice.New(notice.RepeatedName, "name", c.Name)
		}
		out.columns = append(out.columns, c)
	}
	return out, nil
}

func (l *lowering) aggregate(in *relation, a recipe.Aggregate) (result column, err error) {
	if err := cmp.Or(recipe.CheckSetting("function", a.Function, recipe.Functions...),
		recipe.CheckName(a.As)); err != nil {
		return result, err
	}
	if a.Function == "count" && a.Column == "" {
		return column{Column: table.Column{Name: a.As, Type: table.BigInt.Type()}, expr: fill("count(*)")}, nil
	}
	columns, err := in.keys(a.Column)
	if err != nil {
		return result, err
	}
	c := columns[0]
	if a.Function == "percentile" && !c.Type.IsText() {
		return percentile(a, c), nil
	}
	template, err := l.template(in, a.Function, c)
	if err != nil {
		return result, err
	}
	bound, err := bind(fill(template), c.Type)
	if err != nil {
		return result, err
	}
	return column{Column: table.Column{Name: a.As, Type: bound.Type}, expr: fill(template, c.expr)}, nil
}

// template is an aggregate of x. An average is exact, with four more places.
// It is rounded to them because Hive 3.1 works it out to more, even under a cast.
func (l *lowering) template(in *relation, function string, c column) (string, error) {
	switch t := c.Type; {
	case function == "distinct":
		return "count(DISTINCT x)", nil
	case function == "sum" && t.IsWhole():
		return l.wholeSum(in, c)
	case function == "avg" && t.IsWhole(): // Hive would average these as doubles
		return "round(avg(CAST(x AS decimal(19,0))), 4)", nil
	case function == "avg" && t.Kind == table.Decimal && t.Precision <= table.MaxDigits-4:
		return fmt.Sprintf("round(avg(x), %d)", t.Scale+4), nil
	case function == "share" && t.Kind == table.Boolean:
		return "round(avg(CAST(100 * CAST(x AS int) AS decimal(3,0))), 4)", nil
	case function == "count", function == "min", function == "max",
		function == "sum" && t.IsNumber(), function == "avg" && t.IsFloating():
		return function + "(x)", nil
	}
	return "", WrongType(function, c.Name, c.Type)
}

// laterKits is how many times the rows may grow before Hive's sum(bigint), which wraps in silence, would.
const laterKits = 256

func (l *lowering) wholeSum(in *relation, c column) (string, error) {
	found, err := l.ask(in, nil, fill("count(*)"), fill("min(x)", c.expr), fill("max(x)", c.expr))
	if found == nil || found[1].IsNull(0) {
		return "sum(x)", err
	}
	magnitude := max(^found[1].Int(0), found[2].Int(0))
	if bits.Len64(uint64(magnitude))+bits.Len64(uint64(found[0].Int(0)))+bits.Len(laterKits) < 63 {
		return "sum(x)", nil
	}
	return "sum(CAST(x AS decimal(38,0)))", nil
}

// percentile is the least value that at least that share of the values are not
// above. Unlike Hive's own percentile functions, that is exact for every type.
func percentile(a recipe.Aggregate, c column) column {
	template := fmt.Sprintf("min(IF(100 * y >= %d * z, x, NULL))", a.Percent)
	tree := fill(template, c.expr, Name(a.As+"_position"), Name(a.As+"_count"))
	return column{Column: table.Column{Name: a.As, Type: c.Type}, expr: tree}
}

// numberForPercentiles adds the position of each value in its group, and the group's size.
func numberForPercentiles(in *relation, op *recipe.Group) (*relation, error) {
	for _, a := range op.Aggregates {
		if a.Function != "percentile" {
			continue
		}
		if a.Percent < 1 || a.Percent > 100 {
			return nil, notice.New(notice.BadSetting, "setting", "percent", "value", a.Percent, "allowed", "1-100")
		}
		columns, err := in.keys(slices.Concat([]string{a.Column}, op.Columns)...)
		if err != nil {
			return nil, err
		}
		value, within := columns[0].expr, exprsOf(columns[1:])
		byValue := &sql.Window{PartitionBy: within, OrderBy: []sql.Ordering{ordering{}.of(value)}}
		position := fill("CAST(x AS bigint)", &sql.Call{Name: recipe.RowNumber, Over: byValue})
		count := &sql.Call{Name: "count", Args: []sql.Expr{value}, Over: &sql.Window{PartitionBy: within}}
		in = in.with(column{Column: table.Column{Name: a.As + "_position"}, expr: position})
		in = in.with(column{Column: table.Column{Name: a.As + "_count"}, expr: count}).nested("")
	}
	return in, nil
}
