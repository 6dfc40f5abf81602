// Package query runs analyses in memory and prints them as HiveQL.
//
// Each operation is one function that does both, so the two back ends cannot
// drift apart unseen. Real Hive running the HiveQL is the test of the answer.
package query

import (
	"context"
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// A Table is cleaned rows that can be asked for by column.
type Table interface {
	Name() string
	TargetName() string
	Rows() int
	Columns() []table.Column
	// Formerly maps the names that columns had to those that they have.
	Formerly() map[string]string
	// OffsetsOf names the column that has the offsets of a column's timestamps, if there is one.
	OffsetsOf(name string) string
	// Column returns a column's values in the given rows, or in all for nil.
	Column(ctx context.Context, name string, rows []uint32) (*table.Vector, error)
}

// getter returns a column's values in the given rows, or in all for nil.
type getter func(ctx context.Context, rows []uint32) (*table.Vector, error)

// A column of a relation is fetched only when an operation needs it, and only for the rows that it needs.
type column struct {
	table.Column
	get   getter
	sql   string // its expression in the relation's select
	clock string // the same for a column of timestamps and for that of their offsets
}

// A relation is rows with named columns. It is never changed once it is made.
type relation struct {
	rows    int
	columns []column
	sql     selection
	order   []ordering
	// behind finds the table rows that gave some of these.
	behind func(ctx context.Context, rows []uint32) (Table, []uint32, error)

	optional []string // columns of lookups whose tables are not there
	cutTie   bool     // the last top left out a row equal to one that it kept
	picks    []Pick
	zone     string // the offset to which times were moved, if they had several
}

// An ordering is one key of a relation's order. NULL is always last.
type ordering struct {
	name       string
	descending bool
	implied    bool // it only parts rows that look the same without it
}

func (r *relation) column(name string) (column, error) {
	if at := slices.IndexFunc(r.columns, func(c column) bool { return c.Name == name }); at >= 0 {
		return r.columns[at], nil
	}
	return column{}, notice.New("unknown-column", "column", name)
}

// keys returns columns that can be grouped, sorted and joined by.
func (r *relation) keys(names []string) ([]column, error) {
	columns := make([]column, len(names))
	for i, name := range names {
		c, err := r.column(name)
		if err != nil {
			return nil, err
		}
		columns[i] = c
		if c.Type.Kind == table.Array {
			return nil, notice.New("array-key", "column", name)
		}
	}
	return columns, nil
}

func values(ctx context.Context, columns []column, rows []uint32) (vectors []*table.Vector, err error) {
	vectors = make([]*table.Vector, len(columns))
	for i, c := range columns {
		if vectors[i], err = c.get(ctx, rows); err != nil {
			return nil, err
		}
	}
	return vectors, nil
}

// with returns a copy that has a column more, or in place of the one of that name.
func (r *relation) with(c column) *relation {
	next := *r
	next.columns = append(slices.DeleteFunc(slices.Clone(r.columns), func(old column) bool { return old.Name == c.Name }), c)
	if slices.ContainsFunc(r.order, func(o ordering) bool { return o.name == c.Name }) {
		next.order = nil
	}
	return &next
}

// take returns a copy with the given rows. A row may be table.Absent, which is all NULL.
func (r *relation) take(rows []uint32) *relation {
	next, gaps := *r, slices.Contains(rows, table.Absent)
	next.rows, next.columns = len(rows), slices.Clone(r.columns)
	for i, c := range r.columns {
		next.columns[i].get = func(ctx context.Context, some []uint32) (*table.Vector, error) {
			some = compose(rows, some)
			if !gaps {
				return c.get(ctx, some)
			}
			found, err := c.get(ctx, present(some))
			if err != nil {
				return nil, err
			}
			return withGaps(found, some), nil
		}
	}
	next.behind = func(ctx context.Context, some []uint32) (Table, []uint32, error) {
		return r.behind(ctx, present(compose(rows, some)))
	}
	return &next
}

func compose(rows, some []uint32) []uint32 {
	if some == nil {
		return rows
	}
	return table.Pick(rows, some, make([]uint32, len(some)))
}

func present(rows []uint32) []uint32 {
	return slices.DeleteFunc(slices.Clone(rows), func(row uint32) bool { return row == table.Absent })
}

// withGaps spreads values over rows, with NULL where a row is Absent.
func withGaps(found *table.Vector, rows []uint32) *table.Vector {
	builder, null := table.NewBuilder(found.Type, false), &table.Vector{Type: found.Type, Ints: []int64{table.Null}}
	if found.Type.IsText() {
		null = table.Texts(string(table.NullText))
	}
	builder.Append(null)
	builder.Append(found)
	codes, next := make([]uint32, len(rows)), uint32(0)
	for i, row := range rows {
		if row != table.Absent {
			next++
			codes[i] = next
		}
	}
	v := builder.Vector().WithCodes(codes)
	v.Wide = found.Wide
	return v
}

// held makes a getter of values that are at hand.
func held(v *table.Vector) getter {
	return func(_ context.Context, rows []uint32) (*table.Vector, error) { return v.Take(rows, nil), nil }
}
