package lower

import (
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A relation is one SELECT with named columns. Operations add to it while SQL's order
// of clauses allows, and otherwise nest it in a new one. It is never changed once it is made.
type relation struct {
	columns []column
	clauses
	order []ordering // nil if it has none
	notes
}

type clauses struct {
	from     source
	join     *joined
	laterals []sql.Lateral
	where    []sql.Expr
	groupBy  []sql.Expr
	cutBy    []ordering // ORDER BY, for a LIMIT
	limit    int
	isClosed bool // it groups or ranks, so it takes no further WHERE or GROUP BY
}

// notes are what a result must tell besides its rows.
type notes struct {
	optional []string // columns of lookups whose tables are not there
	picks    []Pick
	zone     string // the offset to which times were moved, if they had several
}

type column struct {
	table.Column
	expr  sql.Expr
	clock string // the same for a column of timestamps and for that of their offsets
}

// A source is a Hive table, or a relation: a subquery, or with a name one of WITH.
type source struct {
	name string
	rows *relation
}

type joined struct {
	source
	isLeft, explains bool
	on               sql.Expr
}

// An ordering is one key of a relation's order. NULL is always last.
type ordering struct {
	name       string
	descending bool
	isImplied  bool // it only parts rows that look the same without it
}

func (o ordering) of(e sql.Expr) sql.Ordering {
	return sql.Ordering{Expr: e, Descending: o.descending, Nulls: sql.NullsLast}
}

func (r *relation) has(name string) bool {
	return slices.ContainsFunc(r.columns, func(c column) bool { return c.Name == name })
}

func (r *relation) column(name string) (column, error) {
	if at := slices.IndexFunc(r.columns, func(c column) bool { return c.Name == name }); at >= 0 {
		return r.columns[at], nil
	}
	return column{}, notice.New(notice.UnknownColumn, "column", name)
}

// keys returns columns that can be grouped, sorted and joined by.
func (r *relation) keys(names ...string) (columns []column, err error) {
	for _, name := range names {
		c, err := r.column(name)
		if err != nil {
			return nil, err
		}
		if c.Type.IsNested() {
			return nil, notice.New(notice.ArrayKey, "column", name)
		}
		columns = append(columns, c)
	}
	return columns, nil
}

func exprsOf(columns []column) (exprs []sql.Expr) {
	for _, c := range columns {
		exprs = append(exprs, c.expr)
	}
	return exprs
}

// with returns a copy that has a column more, or in place of the one of that name.
func (r *relation) with(c column) *relation {
	next := *r
	next.columns = append(slices.DeleteFunc(slices.Clone(r.columns), func(old column) bool { return old.Name == c.Name }),
		c)
	if slices.ContainsFunc(r.order, func(o ordering) bool { return o.name == c.Name }) {
		next.order = nil
	}
	return &next
}

// nested returns the same rows as a SELECT from this one, which WITH may name.
func (r *relation) nested(name string) *relation {
	next := *r
	next.clauses, next.columns = clauses{from: source{name, r}}, slices.Clone(r.columns)
	for i, c := range r.columns {
		next.columns[i].expr = Name(c.Name)
	}
	return &next
}

// open returns the same rows in a SELECT that can still be added to.
func (r *relation) open() *relation {
	if r.isClosed {
		return r.nested("")
	}
	return r
}

// passes reports whether the SELECT only passes on some columns of its source.
func (r *relation) passes(columns []column) bool {
	isOwn := func(c column) bool {
		name, isName := c.expr.(*sql.Name)
		return !isName || name.Name != c.Name
	}
	return len(r.laterals)+len(r.where)+len(r.groupBy)+r.limit == 0 && r.join == nil &&
		!slices.ContainsFunc(columns, isOwn)
}

func (r *relation) isGrouped() bool {
	return r.groupBy != nil || r.from.rows != nil && r.from.rows.isGrouped() || r.join != nil && r.join.rows.isGrouped()
}
