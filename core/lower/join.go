package lower

import (
	"slices"
	"strconv"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

func explode(in *relation, op *recipe.Explode) (*relation, error) {
	if in.join != nil { // a lateral view belongs to one side of a join
		in = in.nested("")
	}
	c, err := in.column(op.Column)
	if err != nil {
		return nil, err
	}
	if c.Type.Kind != table.Array {
		return nil, WrongType(op.Name(), c.Name, c.Type)
	}
	item := recipe.Unique(c.Name+"_item", "_", func(name string) bool {
		return in.has(name) || slices.ContainsFunc(in.laterals, func(l sql.Lateral) bool { return l.Columns[0] == name })
	})
	out := in.with(column{Column: table.Column{Name: c.Name, Type: c.Type.Members()[0].Type}, expr: Name(item)})
	out.order, out.laterals = nil, append(slices.Clip(in.laterals), sql.Lateral{
		Call:  &sql.Call{Name: "explode", Args: []sql.Expr{c.expr}},
		Alias: "e" + strconv.Itoa(len(in.laterals)+1), Columns: []string{item},
	})
	return out, nil
}

func (l *lowering) join(in *relation, op *recipe.Join) (*relation, error) {
	if op.Table == "" {
		return nil, notice.New(notice.MissingSetting, "setting", "keys")
	}
	other, err := l.source(op.Table)
	if err != nil {
		return nil, err
	}
	return paired(in, other, op, true)
}

// lookup does nothing without its table.
func (l *lowering) lookup(in *relation, op *recipe.Lookup) (*relation, error) {
	other, err := l.source(op.Table)
	if err != nil && notice.From(err, "").ID == notice.MissingTable {
		out := *in
		out.optional = slices.Concat(in.optional, op.Bring)
		return &out, nil
	}
	if err != nil {
		return nil, err
	}
	oneEach := &recipe.Group{Columns: op.Keys}
	for _, name := range op.Bring {
		oneEach.Aggregates = append(oneEach.Aggregates, recipe.Aggregate{Function: "min", Column: name, As: name})
	}
	if other, err = l.group(other.open(), oneEach); err != nil {
		return nil, err
	}
	return paired(in, other, &recipe.Join{Columns: op.Columns, Keys: op.Keys, Bring: op.Bring, Left: true}, false)
}

func qualified(alias, name string) sql.Expr { return &sql.Field{Of: Name(alias), Name: name} }

// paired joins two relations. If the other explains, its rows are those behind a result.
func paired(in, other *relation, op *recipe.Join, explains bool) (*relation, error) {
	if len(op.Columns) == 0 || len(op.Columns) != len(op.Keys) {
		return nil, notice.New(notice.MissingSetting, "setting", "keys")
	}
	leftKeys, err := in.keys(op.Columns...)
	if err != nil {
		return nil, err
	}
	rightKeys, err := other.keys(op.Keys...)
	if err != nil {
		return nil, err
	}
	var on []sql.Expr
	for i, left := range leftKeys {
		right := rightKeys[i]
		if !left.Type.Matches(right.Type) {
			return nil, notice.New(notice.KeyTypes, "column", left.Name, "type", left.Type, "key", right.Name,
				"other", right.Type)
		}
		on = append(on, fill("x = y", qualified("a", left.Name), qualified("b", right.Name)))
	}
	out := in.nested("")
	for i, c := range out.columns {
		out.columns[i].expr = qualified("a", c.Name)
	}
	for _, name := range op.Bring {
		c, err := other.column(name)
		if err != nil {
			return nil, err
		}
		c.expr, c.clock = qualified("b", name), ""
		out = out.with(c)
	}
	out.order, out.join = nil, &joined{source{rows: other}, op.Left, explains, allOf(on)}
	return out, nil
}
