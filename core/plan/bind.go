package plan

import (
	"cmp"
	"slices"
	"time"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A Catalog finds a table by a name that a query uses. It gives the name that a Scan is to have, or nothing.
type Catalog func(name string) (scanned string, columns []table.Column)

// A Plan answers a query with some columns of its root.
type Plan struct {
	Root    *Node
	Output  []int
	Columns []table.Column
}

// Bind checks a query and plans it. Its errors are notices with a position.
func Bind(q *sql.Query, catalog Catalog) (*Plan, error) {
	rows, err := binder{catalog: catalog, now: time.Now()}.query(q)
	if err != nil {
		return nil, err
	}
	p := &Plan{Root: rewriter{}.rewrite(rows.node)}
	for _, c := range rows.names {
		column := rows.node.Columns[c.id]
		column.Name = c.name
		p.Output, p.Columns = append(p.Output, c.id), append(p.Columns, column)
	}
	return p, nil
}

// A binder is what a part of a query can see. It is passed by value, so what an inner part adds ends with it.
type binder struct {
	catalog Catalog
	now     time.Time // one for the whole query
	common  *commonTable
	outer   *correlation // of a subquery in an expression
	depth   int          // of such subqueries
}

// A commonTable is a name from WITH. It is bound once, however often it is used.
type commonTable struct {
	name    string
	rows    *rows
	earlier *commonTable
}

// rows is a node, with names for some of its columns.
type rows struct {
	node  *Node
	names []name
	// domain has, in a correlated subquery, the ids of the outer values that each row belongs to.
	domain []int
}

type name struct {
	table, name string
	id          int
	isMerged    bool // by USING into another, so only its qualified name finds it
}

func (r *rows) exprs() (columns []*expr.Expr) {
	for _, c := range r.names {
		columns = append(columns, r.node.column(c.id))
	}
	return columns
}

// find returns a named column, or nil. The table may be left out.
func (r *rows) find(at sql.Pos, table, column string) (*expr.Expr, error) {
	found := -1
	for _, c := range r.names {
		if c.name != column || table != "" && c.table != table || table == "" && c.isMerged {
			continue
		}
		if found >= 0 && found != c.id {
			return nil, sql.Fault(at, notice.AmbiguousColumn, "column", column)
		}
		found = c.id
	}
	if found < 0 {
		return nil, nil
	}
	return r.node.column(found), nil
}

func (r *rows) hasTable(table string) bool {
	return slices.ContainsFunc(r.names, func(c name) bool { return c.table == table })
}

// resolve is the column that a node names, or nil if it is no name of these rows.
func (r *rows) resolve(node sql.Expr) (*expr.Expr, error) {
	switch node := node.(type) {
	case *sql.Name:
		return r.find(node.Pos, "", node.Name)
	case *sql.Field:
		table, isName := node.Of.(*sql.Name)
		if !isName || !r.hasTable(table.Name) {
			return nil, nil
		}
		found, err := r.find(node.Pos, table.Name, node.Name)
		if found == nil && err == nil {
			err = sql.Fault(node.Pos, notice.UnknownColumn, "column", table.Name+"."+node.Name)
		}
		return found, err
	}
	return nil, nil
}

// maxUnnamed is how many columns a subquery carries on unseen. Without a bound,
// joins of joins would double them each time.
const maxUnnamed = 4096

// as gives all the columns one table's name.
func (r *rows) as(at sql.Pos, table string) (*rows, error) {
	renamed, seen, isNarrowed := &rows{node: r.node}, map[string]bool{}, len(r.node.Columns) > len(r.names)+maxUnnamed
	if isNarrowed {
		renamed.node = r.node.project(r.exprs())
	}
	for i, c := range r.names {
		if isNarrowed {
			c.id = i
		}
		if seen[c.name] {
			return nil, sql.Fault(at, notice.RepeatedName, "name", c.name)
		}
		seen[c.name], renamed.names = true, append(renamed.names, name{table: table, name: c.name, id: c.id})
	}
	return renamed, nil
}

func (b binder) query(q *sql.Query) (*rows, error) {
	for _, with := range q.With {
		bound, err := b.apart().query(with.Query)
		if err != nil {
			return nil, err
		}
		b.common = &commonTable{with.Name, bound, b.common}
	}
	order := q.OrderBy
	if order == nil { // one reducer gets all the rows, so DISTRIBUTE BY changes nothing
		order = q.SortBy
	}
	bound, err := b.body(q.Body, order)
	switch {
	case err != nil || q.Limit == nil:
		return bound, err
	case bound.domain != nil:
		return nil, sql.Fault(q.Pos, notice.Correlated, "clause", "LIMIT")
	}
	return &rows{node: bound.node.then(Limit{q.Limit.Offset, q.Limit.Count}), names: bound.names}, nil
}

// apart is the binder of a part that cannot see an outer query's columns.
func (b binder) apart() binder {
	b.outer = nil
	return b
}

func (b binder) body(body sql.Body, order []sql.Ordering) (bound *rows, err error) {
	switch body := body.(type) {
	case *sql.Select:
		return b.selection(body, order)
	case *sql.Query:
		bound, err = b.apart().query(body)
	case *sql.SetOperation:
		bound, err = b.apart().setOperation(body)
	}
	if err != nil || order == nil {
		return bound, err
	}
	k := &block{binder: b.apart(), from: bound, node: bound.node}
	var items []item
	for _, c := range bound.names {
		items = append(items, item{c.name, bound.node.column(c.id)})
	}
	return k.finish(items, order)
}

func (b binder) source(source sql.Source) (*rows, error) {
	switch source := source.(type) {
	case *sql.Table:
		return b.table(source)
	case *sql.Derived:
		bound, err := b.query(source.Query)
		if err != nil {
			return nil, err
		}
		return bound.as(source.Pos, source.Alias)
	case *sql.Join:
		return b.join(source)
	case *sql.Lateral:
		return b.lateral(source)
	}
	return &rows{node: newNode(Scan{}, nil)}, nil
}

func (b binder) table(t *sql.Table) (*rows, error) {
	alias := cmp.Or(t.Alias, t.Name)
	for common := b.common; common != nil && t.Database == ""; common = common.earlier {
		if common.name == t.Name {
			return common.rows.as(t.Pos, alias)
		}
	}
	scanned, columns := b.catalog(t.Name)
	if scanned == "" {
		return nil, sql.Fault(t.Pos, notice.MissingTable, "table", t.Name)
	}
	bound := &rows{node: newNode(Scan{scanned}, columns)}
	for id, c := range columns {
		bound.names = append(bound.names, name{table: alias, name: c.Name, id: id})
	}
	return bound, nil
}
