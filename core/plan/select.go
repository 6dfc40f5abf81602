package plan

import (
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/aggregate"
	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A block is one SELECT as it is bound. Windows and subqueries add their columns to its node as they are met.
type block struct {
	binder
	from    *rows
	node    *Node
	domain  []int
	groups  *groups            // nil until the rows are grouped
	aliases []item             // what ORDER BY sees before the columns
	windows []*sql.NamedWindow // not nil where a window may stand
}

type item struct {
	name string
	expr *expr.Expr
}

func (b binder) selection(s *sql.Select, order []sql.Ordering) (*rows, error) {
	if s.Distinct && s.GroupBy != nil {
		return nil, sql.Fault(s.Pos, notice.HiveRefusesDistinctGroups)
	}
	from, err := b.apart().source(s.From)
	if err != nil {
		return nil, err
	}
	k := &block{binder: b, from: from, node: from.node}
	k.joinDomain()
	if err := k.filter(s.Filter); err != nil {
		return nil, err
	}
	if err := k.group(s, order); err != nil {
		return nil, err
	}
	k.windows = append([]*sql.NamedWindow{}, s.Windows...)
	items, err := k.items(s.Items)
	if err != nil {
		return nil, err
	}
	if s.Distinct {
		if items, err = k.distinct(s.Pos, items); err != nil {
			return nil, err
		}
	}
	return k.finish(items, order)
}

func (k *block) bind(node sql.Expr) (*expr.Expr, error) {
	return expr.Bind(node, expr.At(k.now, k.resolve))
}

func (k *block) bindAll(nodes []sql.Expr) (exprs []*expr.Expr, err error) {
	exprs = make([]*expr.Expr, len(nodes))
	for i := 0; i < len(nodes) && err == nil; i++ {
		exprs[i], err = k.bind(nodes[i])
	}
	return exprs, err
}

// resolve is the block's expr.Scope.
func (k *block) resolve(node sql.Expr) (*expr.Expr, error) {
	if named, isName := node.(*sql.Name); isName {
		if at := slices.IndexFunc(k.aliases, func(i item) bool { return i.name == named.Name }); at >= 0 {
			return k.aliases[at].expr, nil
		}
	}
	switch node := node.(type) {
	case *sql.Subquery:
		return k.subquery(node)
	case *sql.Call:
		switch _, isWindow := windowFunctions[node.Name]; {
		case node.Over != nil:
			return k.window(node)
		case isWindow:
			return nil, sql.Fault(node.Pos, notice.NeedsOver, "function", node.Name)
		case tableFunctions[node.Name] != nil, aggregate.Is(node.Name) && (k.groups == nil || k.groups.calls[node] == nil):
			return nil, sql.Fault(node.Pos, notice.Misplaced, "function", node.Name)
		}
	}
	if k.groups != nil {
		return k.groups.resolve(k, node)
	}
	return k.column(node)
}

// column is the one of FROM, or else of an outer query, that a node names. It is nil for any other node.
func (k *block) column(node sql.Expr) (*expr.Expr, error) {
	found, err := k.from.resolve(node)
	if found == nil && err == nil && k.outer != nil {
		found, err = k.outer.resolve(k, node)
	}
	if named, isName := node.(*sql.Name); isName && found == nil && err == nil {
		err = sql.Fault(named.Pos, notice.UnknownColumn, "column", named.Name)
	}
	return found, err
}

func (k *block) condition(node sql.Expr) (*expr.Expr, error) {
	condition, err := k.bind(node)
	if err == nil && condition.Type.Kind != table.Boolean && condition.Type.Kind != table.Void {
		err = sql.Fault(node.Where(), notice.NoCondition, "type", condition.Type)
	}
	if err != nil {
		return nil, err
	}
	return expr.Cast(condition, table.Boolean.Type())
}

// filter applies what has no subquery first, so that a subquery sees rows that are already joined and few.
func (k *block) filter(node sql.Expr) error {
	var plain, others []sql.Expr
	for pending := []sql.Expr{node}; len(pending) > 0; {
		next := pending[0]
		pending = pending[1:]
		switch and, isCall := next.(*sql.Call); {
		case next == nil:
		case isCall && and.Name == "and":
			pending = slices.Concat(and.Args, pending)
		case isPlain(next):
			plain = append(plain, next)
		default:
			others = append(others, next)
		}
	}
	for _, nodes := range [][]sql.Expr{plain, others} {
		var conditions []*expr.Expr
		for _, each := range nodes {
			condition, err := k.condition(each)
			if err != nil {
				return err
			}
			conditions = append(conditions, condition)
		}
		if conditions != nil {
			k.node = k.node.then(Filter{allOf(conditions...)})
		}
	}
	return nil
}

func (k *block) items(list []sql.Item) (items []item, err error) {
	if call, isCall := list[0].Expr.(*sql.Call); isCall && len(list) == 1 && tableFunctions[call.Name] != nil {
		return k.generate(call, list[0].As, false)
	}
	for _, entry := range list {
		if star, isStar := entry.Expr.(*sql.Star); isStar {
			all, err := k.star(star)
			if err != nil {
				return nil, err
			}
			items = append(items, all...)
			continue
		}
		bound, err := k.bind(entry.Expr)
		if err != nil {
			return nil, err
		}
		if len(entry.As) > 1 {
			return nil, sql.Fault(entry.Expr.Where(), notice.ColumnNames, "count", 1)
		}
		items = append(items, item{itemName(entry, len(items)), bound})
	}
	return items, nil
}

func itemName(entry sql.Item, position int) string {
	if len(entry.As) > 0 {
		return entry.As[0]
	}
	switch node := entry.Expr.(type) {
	case *sql.Name:
		return node.Name
	case *sql.Field:
		return node.Name
	}
	return "_c" + strconv.Itoa(position)
}

func (k *block) star(star *sql.Star) (items []item, err error) {
	for _, c := range k.from.names {
		if star.Table != c.table && (star.Table != "" || c.isMerged) {
			continue
		}
		column := k.from.node.column(c.id)
		if k.groups != nil {
			column = k.groups.keys[column.Key()]
		}
		if column == nil {
			return nil, sql.Fault(star.Pos, notice.NotGrouped, "column", c.name)
		}
		items = append(items, item{c.name, column})
	}
	if items == nil {
		return nil, sql.Fault(star.Pos, notice.UnknownColumn, "column", strings.TrimPrefix(star.Table+".*", "."))
	}
	return items, nil
}

// distinct leaves a row for each combination of the items. Only they can be sorted by after that.
func (k *block) distinct(at sql.Pos, items []item) ([]item, error) {
	before := *k
	keys := k.domainColumns()
	for _, entry := range items {
		keys = append(keys, entry.expr)
	}
	if err := checkKeys(at, keys...); err != nil {
		return nil, err
	}
	k.setGroups(&before, k.node.aggregate(keys), keys)
	k.groups.isDistinct = true
	for i := range items {
		items[i].expr = k.node.column(len(k.domain) + i)
	}
	return items, nil
}

// finish gives the items their columns, and sorts.
func (k *block) finish(items []item, order []sql.Ordering) (*rows, error) {
	exprs := make([]*expr.Expr, len(items))
	for i, entry := range items {
		exprs[i] = entry.expr
	}
	var ids []int
	k.node, ids = k.node.extend(exprs)
	bound := &rows{domain: k.domain}
	for i, entry := range items {
		bound.names = append(bound.names, name{name: entry.name, id: ids[i]})
		k.aliases = append(k.aliases, item{entry.name, k.node.column(ids[i])})
	}
	keys, err := k.order(order, func(node sql.Expr) (*expr.Expr, error) {
		position, isLiteral := node.(*sql.Literal)
		if !isLiteral || position.Type.Kind != table.Int {
			return k.bind(node)
		}
		if at, _ := strconv.Atoi(position.Text); at >= 1 && at <= len(items) { // it is an int
			return k.aliases[at-1].expr, nil
		}
		return nil, sql.Fault(position.Pos, notice.UnknownColumn, "column", position.Text)
	})
	if err != nil {
		return nil, err
	}
	bound.node = k.node
	if keys != nil {
		bound.node = k.node.then(Sort{keys})
	}
	return bound, nil
}

func (k *block) order(order []sql.Ordering, bind expr.Scope) (keys []SortKey, err error) {
	for _, o := range order {
		key, err := bind(o.Expr)
		if err == nil {
			err = checkKeys(o.Expr.Where(), key)
		}
		if err != nil {
			return nil, err
		}
		keys = append(keys,
			SortKey{key, o.Descending, o.Nulls == sql.NullsLast || o.Nulls == sql.NullsLeast && o.Descending})
	}
	return keys, nil
}

// checkKeys refuses values that cannot be sorted or grouped.
func checkKeys(at sql.Pos, keys ...*expr.Expr) error {
	for _, key := range keys {
		if !key.Type.HasOrder() {
			return sql.Fault(at, notice.NestedKey, "type", key.Type)
		}
	}
	return nil
}
