package answer

import (
	"context"

	"hiveprep/core/lower"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A View is a way to look through a table's rows.
type View struct {
	Filters    []recipe.Filter `json:"filters,omitempty"`
	Sort       string          `json:"sort,omitempty"`
	Descending bool            `json:"descending,omitempty"`
	Offset     int             `json:"offset"`
	Limit      int             `json:"limit"`
}

// sortAhead is how many rows are put in order at a time, so that the next pages cost nothing.
const sortAhead = 2000

// Browse returns one page of a table's rows, or of some of them, and how many pass the filters.
func (k *Asker) Browse(ctx context.Context, t Table, among []uint32, view View) (page []uint32, total int, err error) {
	if among != nil {
		page, total, err = NewAsker(subset{t, among}).Browse(ctx, t, nil, view)
		return table.Pick(among, page, page), total, err
	}
	var filters []recipe.Step
	for _, filter := range view.Filters {
		filters = append(filters, recipe.Step{Op: &filter})
	}
	q, err := k.world(new(recipe.Recipe), func(q *sql.Query) ([]*table.Vector, error) {
		return k.values(ctx, q)
	}).Rows(t.Name(), filters)
	if err != nil {
		return nil, 0, err
	}
	rows, err := k.Query(ctx, q)
	if err != nil {
		return nil, 0, err
	}
	total = rows.Rows
	lo := min(max(view.Offset, 0), total)
	hi := min(lo+max(view.Limit, 0), total)
	if view.Sort != "" {
		q.OrderBy = []sql.Ordering{{Expr: lower.Name(view.Sort), Descending: view.Descending, Nulls: sql.NullsLast}}
		q.Limit = &sql.Limit{Count: (hi/sortAhead + 1) * sortAhead}
		if rows, err = k.Query(ctx, q); err != nil {
			return nil, 0, err
		}
	}
	page = table.Sequence(hi - lo)
	for i := range page {
		page[i] += uint32(lo)
	}
	_, page, err = rows.Lineage(ctx, page)
	return page, total, err
}

// A subset is some rows of a table, as a table.
type subset struct {
	Table
	rows []uint32
}

func (s subset) Rows() int { return len(s.rows) }

func (s subset) Hold(context.Context, map[string]bool) error { return nil } // a few rows need no pass

func (s subset) Column(ctx context.Context, name string, rows []uint32) (*table.Vector, error) {
	if rows == nil {
		return s.Table.Column(ctx, name, s.rows)
	}
	return s.Table.Column(ctx, name, table.Pick(s.rows, rows, make([]uint32, len(rows))))
}
