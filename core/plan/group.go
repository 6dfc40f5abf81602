package plan

import (
	"slices"

	"hiveprep/core/aggregate"
	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// groups is what a block can see once its rows are grouped: the keys and the aggregates.
type groups struct {
	before     *block
	keys       map[string]*expr.Expr // by the key of what they were before
	width      int                   // how many keys there are
	calls      map[*sql.Call]*expr.Expr
	setID      *expr.Expr // grouping__id
	having     []sql.Item // whose aliases HAVING may use
	isDistinct bool
}

// setGroups continues from a node whose first columns are the keys.
func (k *block) setGroups(before *block, node *Node, keys []*expr.Expr) {
	k.node, k.groups = node, &groups{before: before, width: len(keys), keys: map[string]*expr.Expr{},
		calls: map[*sql.Call]*expr.Expr{}}
	for id, key := range slices.Backward(keys) {
		k.groups.keys[key.Key()] = node.column(id)
	}
	k.domain = slices.Clone(k.domain)
	for i := range k.domain {
		k.domain[i] = i
	}
}

func (g *groups) resolve(k *block, node sql.Expr) (*expr.Expr, error) {
	if call, isCall := node.(*sql.Call); isCall && g.calls[call] != nil {
		return g.calls[call], nil
	}
	named, isName := node.(*sql.Name)
	if isName && named.Name == "grouping__id" && g.setID != nil {
		return g.setID, nil
	}
	if asked, isCall := node.(*sql.Call); isCall && asked.Name == "grouping" && g.setID != nil {
		return g.grouping(k, asked)
	}
	if !isPlain(node) {
		return nil, nil
	}
	ungrouped, err := g.before.bind(node)
	if err == nil && g.keys[ungrouped.Key()] != nil {
		return g.keys[ungrouped.Key()], nil
	}
	if isName {
		if at := slices.IndexFunc(g.having, func(i sql.Item) bool {
			return slices.Equal(i.As, []string{named.Name})
		}); at >= 0 {
			aliased := g.having
			defer func() { g.having = aliased }()
			g.having = nil // an item cannot use another's alias
			return k.bind(aliased[at].Expr)
		}
	}
	column, err := g.before.column(node)
	if column == nil || err != nil {
		return nil, err
	}
	id := notice.NotGrouped
	if g.isDistinct {
		id = notice.NotSelected
	}
	return nil, sql.Fault(node.Where(), id, "column", itemName(sql.Item{Expr: node}, 0))
}

// grouping has a bit for each of its arguments, which is set where the row's grouping set lacks that key.
func (g *groups) grouping(k *block, node *sql.Call) (*expr.Expr, error) {
	keys, err := k.bindAll(node.Args)
	if err != nil {
		return nil, err
	}
	bits, two := whole(table.BigInt, 0), whole(table.BigInt, 2)
	for _, key := range keys {
		if key.Column < 0 || key.Column >= g.width {
			return nil, aggregate.BadArguments(node.Pos, node.Name, keys)
		}
		own := call("%", call("div", g.setID, whole(table.BigInt, 1<<(g.width-1-key.Column))), two)
		bits = call("+", call("*", bits, two), own)
	}
	return bits, nil
}

// isPlain reports whether an expression has no aggregate, window or subquery.
func isPlain(node sql.Expr) bool {
	plain := true
	sql.Walk(node, func(part sql.Expr) bool {
		call, isCall := part.(*sql.Call)
		_, isSubquery := part.(*sql.Subquery)
		plain = plain && !isSubquery && (!isCall || call.Over == nil && !aggregate.Is(call.Name))
		return plain
	})
	return plain
}

// aggregatesIn lists the outermost aggregates that are no windows.
func aggregatesIn(s *sql.Select, order []sql.Ordering) (calls []*sql.Call) {
	nodes := []sql.Expr{s.Having}
	for _, entry := range s.Items {
		nodes = append(nodes, entry.Expr)
	}
	for _, o := range order {
		nodes = append(nodes, o.Expr)
	}
	for _, named := range s.Windows {
		nodes = append(nodes, &sql.Call{Over: named.Window})
	}
	for _, node := range slices.DeleteFunc(nodes, func(node sql.Expr) bool { return node == nil }) {
		sql.Walk(node, func(part sql.Expr) bool {
			call, isCall := part.(*sql.Call)
			isAggregate := isCall && call.Over == nil && aggregate.Is(call.Name)
			if isAggregate {
				calls = append(calls, call)
			}
			return !isAggregate
		})
	}
	return calls
}

func (k *block) aggregateCall(node *sql.Call) (*aggregate.Call, error) {
	args := node.Args
	if len(args) == 1 && node.Name == "count" && !node.Distinct {
		if _, isStar := args[0].(*sql.Star); isStar {
			args = nil
		}
	}
	bound, err := k.bindAll(args)
	if err != nil {
		return nil, err
	}
	return aggregate.Bind(node.Pos, node.Name, bound, node.Distinct)
}

// group binds GROUP BY, the aggregates and HAVING.
func (k *block) group(s *sql.Select, order []sql.Ordering) error {
	nodes := aggregatesIn(s, order)
	if nodes == nil && s.GroupBy == nil && s.Having == nil {
		return nil
	}
	keys, err := k.bindAll(s.GroupBy)
	if err == nil {
		err = checkKeys(s.Pos, keys...)
	}
	if err != nil {
		return err
	}
	keys = append(k.domainColumns(), keys...)
	var calls []*aggregate.Call
	ids := map[*sql.Call]int{}
	for _, node := range nodes {
		call, err := k.aggregateCall(node)
		if err != nil {
			return err
		}
		if s.Sets != nil && slices.ContainsFunc(call.Args, func(arg *expr.Expr) bool { return isAmong(arg, keys) }) {
			return sql.Fault(node.Pos, notice.HiveRefusesRolledKey)
		}
		at := slices.IndexFunc(calls, func(other *aggregate.Call) bool { return other.Key() == call.Key() })
		if at < 0 {
			at, calls = len(calls), append(calls, call)
		}
		ids[node] = len(keys) + at
	}

	before, grouped := *k, k.node.aggregate(keys, calls...)
	switch {
	case s.Sets != nil && k.domain != nil:
		return sql.Fault(s.Pos, notice.Correlated, "clause", "GROUPING SETS")
	case s.Sets != nil:
		grouped = groupingSets(k.node, keys, calls, s.Sets)
	case s.GroupBy == nil && k.domain != nil:
		grouped = k.outer.withEmptyGroups(grouped, calls)
	}
	k.setGroups(&before, grouped, keys)
	for node, id := range ids {
		k.groups.calls[node] = grouped.column(id)
	}
	if s.Sets != nil {
		k.groups.setID = grouped.last()
	}
	k.groups.having = s.Items
	err = k.filter(s.Having)
	k.groups.having = nil
	return err
}

// groupingSets groups by each set in turn. A last column has a bit for each key that the row's set lacks.
func groupingSets(input *Node, keys []*expr.Expr, calls []*aggregate.Call, sets [][]int) *Node {
	var parts []*Node
	for _, set := range sets {
		var some []*expr.Expr
		for _, at := range set {
			some = append(some, keys[at])
		}
		grouped := input.aggregate(some, calls...)
		var columns []*expr.Expr
		lacking := int64(0)
		for at, key := range keys {
			lacking <<= 1
			if id := slices.Index(set, at); id >= 0 {
				columns = append(columns, grouped.column(id))
			} else {
				columns, lacking = append(columns, null(key.Type)), lacking|1
			}
		}
		columns = append(columns, grouped.span(len(some), len(grouped.Columns))...)
		parts = append(parts, grouped.project(append(columns, whole(table.BigInt, lacking))))
	}
	return newNode(Union{}, parts[0].Columns, parts...)
}
