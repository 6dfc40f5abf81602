package plan

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/aggregate"
	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A tableFunction puts its columns on a node, and names them. It gives nil for arguments that it does not take.
type tableFunction func(n *Node, args []*expr.Expr, outer bool) (*Node, []item)

var tableFunctions = map[string]tableFunction{
	"explode":         exploding(Generate{}),
	"posexplode":      exploding(Generate{Position: true}),
	"inline":          exploding(Generate{Inline: true}),
	"stack":           stack,
	"json_tuple":      tuple("get_json_object", func(key string) []string { return []string{"$." + key} }),
	"parse_url_tuple": tuple("parse_url", func(part string) []string { return strings.SplitN(part, ":", 2) }),
}

// TableFunctions names those that give rows.
func TableFunctions() []string { return slices.Sorted(maps.Keys(tableFunctions)) }

func exploding(op Generate) tableFunction {
	return func(n *Node, args []*expr.Expr, outer bool) (*Node, []item) {
		if len(args) != 1 || args[0].Type.Kind != table.Array && args[0].Type.Kind != table.Map {
			return nil, nil
		}
		op, members := op, args[0].Type.Members()
		op.Collection, op.Outer = args[0], outer
		columns := []table.Column{{Name: "col", Type: members[0].Type}}
		switch {
		case op.Inline && members[0].Type.Kind != table.Struct:
			return nil, nil
		case op.Inline:
			columns = members[0].Type.Members()
		case len(members) == 2:
			columns = []table.Column{{Name: "key", Type: members[0].Type}, {Name: "value", Type: members[1].Type}}
		case op.Position:
			columns[0].Name = "val"
		}
		if op.Position {
			columns = slices.Insert(columns, 0, table.Column{Name: "pos", Type: table.Int.Type()})
		}
		generated := newNode(op, slices.Concat(n.Columns, columns), n)
		var items []item
		for i, c := range columns {
			items = append(items, item{c.Name, generated.column(len(n.Columns) + i)})
		}
		return generated, items
	}
}

// stack deals its values out to so many rows, which is inline of an array of structs.
func stack(n *Node, args []*expr.Expr, outer bool) (*Node, []item) {
	if len(args) < 2 || !isCount(args[0], 1) || args[0].Value.Int(0) > 1<<16 {
		return nil, nil
	}
	count, values := int(args[0].Value.Int(0)), args[1:]
	width := (len(values) + count - 1) / count
	types := slices.Repeat([]table.Type{table.Void.Type()}, width)
	for i, value := range values {
		switch {
		case types[i%width].Kind == table.Void:
			types[i%width] = value.Type
		case value.Type != types[i%width] && value.Type.Kind != table.Void:
			return nil, nil
		}
	}
	var structs []*expr.Expr
	for row := range count {
		var fields []*expr.Expr
		for i, t := range types {
			value := null(t)
			if at := row*width + i; at < len(values) && values[at].Type == t {
				value = values[at]
			}
			fields = append(fields, expr.Constant(table.Texts("col"+strconv.Itoa(i))), value)
		}
		one, err := expr.Call("named_struct", fields...)
		if err != nil {
			return nil, nil
		}
		structs = append(structs, one)
	}
	all, err := expr.Call("array", structs...)
	if err != nil {
		return nil, nil
	}
	return exploding(Generate{Inline: true})(n, []*expr.Expr{all}, outer)
}

// tuple gives one row, in which each column is a function of the first argument and of what another names.
func tuple(function string, argsFor func(part string) []string) tableFunction {
	return func(n *Node, args []*expr.Expr, _ bool) (*Node, []item) {
		var items []item
		for i := 1; i < len(args); i++ {
			if args[i].Value == nil || !args[i].Type.IsString() {
				return nil, nil
			}
			own := args[:1:1]
			for _, text := range argsFor(string(args[i].Value.Text(0))) {
				own = append(own, expr.Constant(table.Texts(text)))
			}
			column, err := expr.Call(function, own...)
			if err != nil {
				return nil, nil
			}
			items = append(items, item{"c" + strconv.Itoa(i-1), column})
		}
		return n, items
	}
}

func (k *block) generate(node *sql.Call, names []string, outer bool) ([]item, error) {
	function := tableFunctions[node.Name]
	if function == nil {
		return nil, sql.Fault(node.Pos, notice.NoTableFunction, "function", node.Name)
	}
	args, err := k.bindAll(node.Args)
	if err != nil {
		return nil, err
	}
	generated, items := function(k.node, args, outer)
	switch {
	case items == nil:
		return nil, aggregate.BadArguments(node.Pos, node.Name, args)
	case names != nil && len(names) != len(items):
		return nil, sql.Fault(node.Pos, notice.ColumnNames, "count", len(items))
	}
	for i, name := range names {
		items[i].name = name
	}
	k.node = generated
	return items, nil
}

func (b binder) lateral(l *sql.Lateral) (*rows, error) {
	from, err := b.source(l.Source)
	if err != nil {
		return nil, err
	}
	k := &block{binder: b, from: from, node: from.node}
	items, err := k.generate(l.Call, l.Columns, l.Outer)
	if err != nil {
		return nil, err
	}
	added, err := k.finish(items, nil)
	if err == nil {
		added, err = added.as(l.Pos, l.Alias)
	}
	if err != nil {
		return nil, err
	}
	return &rows{node: added.node, names: slices.Concat(from.names, added.names)}, nil
}
