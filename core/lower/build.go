package lower

import (
	"cmp"
	"maps"
	"slices"

	"hiveprep/core/sql"
)

// A builder makes a tree of a relation, in which each subquery has only the columns that are used of it.
type builder struct {
	used map[string]names // of each relation of WITH
}

type names map[string]bool

// query is the whole of one, with WITH for the analyses that it builds on.
func (l *lowering) query(r *relation, columns []column, order []ordering) *sql.Query {
	b := builder{map[string]names{}}
	q := b.selection(r, columns)
	q.OrderBy = orderOf(order)
	for _, common := range slices.Backward(l.common) { // each uses only earlier ones
		if used := b.used[common.name]; used != nil {
			q.With = slices.Insert(q.With, 0, &sql.CommonTable{Name: common.name, Query: b.subquery(common.rows, used)})
		}
	}
	return q
}

func orderOf(order []ordering) (keys []sql.Ordering) {
	for _, o := range order {
		keys = append(keys, o.of(Name(o.name)))
	}
	return keys
}

// usedOf lists the columns of a relation that a query takes. Hive sorts only by what it selects.
func usedOf(r *relation, used names) []column {
	columns := slices.DeleteFunc(slices.Clone(r.columns), func(c column) bool {
		return !used[c.Name] && !slices.ContainsFunc(r.cutBy, func(o ordering) bool { return o.name == c.Name })
	})
	if len(columns) == 0 {
		return r.columns[:1]
	}
	return columns
}

func (b builder) subquery(r *relation, used names) *sql.Query {
	columns := usedOf(r, used)
	if r.passes(columns) && r.from.name == "" {
		return b.subquery(r.from.rows, used)
	}
	return b.selection(r, columns)
}

func (b builder) source(s source, used names, alias string) sql.Source {
	switch {
	case s.name == "" && s.rows.passes(usedOf(s.rows, used)):
		return b.source(s.rows.from, used, alias)
	case s.name == "":
		return &sql.Derived{Query: b.subquery(s.rows, used), Alias: cmp.Or(alias, "t")}
	case s.rows != nil:
		if b.used[s.name] == nil {
			b.used[s.name] = names{}
		}
		maps.Copy(b.used[s.name], used)
	}
	return &sql.Table{Name: s.name, Alias: alias}
}

// mentioned finds the columns in some trees, by the alias before them.
func mentioned(trees ...sql.Expr) map[string]names {
	used := map[string]names{"": {}, "a": {}, "b": {}}
	for _, tree := range trees {
		sql.Walk(tree, func(node sql.Expr) bool {
			switch node := node.(type) {
			case *sql.Name:
				used[""][node.Name] = true
			case *sql.Field:
				used[node.Of.(*sql.Name).Name][node.Name] = true
			}
			return true
		})
	}
	return used
}

func (b builder) selection(r *relation, columns []column) *sql.Query {
	s := &sql.Select{GroupBy: r.groupBy}
	for _, c := range columns {
		s.Items = append(s.Items, sql.Item{Expr: c.expr, As: []string{c.Name}})
	}
	s.Filter = allOf(r.where)
	trees := slices.Concat(exprsOf(columns), r.where, r.groupBy)
	for _, lateral := range r.laterals {
		trees = append(trees, lateral.Call)
	}
	if r.join == nil {
		s.From = b.source(r.from, mentioned(trees...)[""], "")
	} else {
		s.From = b.join(r, trees)
	}
	for _, lateral := range r.laterals {
		lateral.Source = s.From
		s.From = &lateral
	}
	q := &sql.Query{Body: s, OrderBy: orderOf(r.cutBy)}
	if r.limit > 0 {
		q.Limit = &sql.Limit{Count: r.limit}
	}
	return q
}

func (b builder) join(r *relation, trees []sql.Expr) sql.Source {
	used := mentioned(append(trees, r.join.on)...)
	j := &sql.Join{On: r.join.on, RightExplains: r.join.explains}
	j.Left, j.Right = b.source(r.from, used["a"], "a"), b.source(r.join.source, used["b"], "b")
	if !r.join.isLeft {
		return j
	}
	// Hive 4.0 forgets the left side of a left join if that is grouped and gives no column.
	j.Kind = sql.Left
	if r.from.rows.isGrouped() && len(mentioned(trees...)["a"]) == 0 {
		j.Kind, j.Left, j.Right, j.RightExplains = sql.Right, j.Right, j.Left, !j.RightExplains
	}
	return j
}

func allOf(conditions []sql.Expr) (all sql.Expr) {
	for _, condition := range conditions {
		if all != nil {
			condition = fill("x AND y", all, condition)
		}
		all = condition
	}
	return all
}
