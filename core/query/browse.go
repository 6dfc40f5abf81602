package query

import (
	"context"

	"hiveprep/core/recipe"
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
func (e *Engine) Browse(ctx context.Context, t Table, among []uint32, view View) (page []uint32, total int, err error) {
	r, rows, key := &run{Engine: e, ctx: ctx, recipe: new(recipe.Recipe), active: []string{t.Name()}}, scanTable(t), tableKey(t)
	if among != nil {
		r.Engine, rows = NewEngine(), rows.take(among) // results for some rows are not remembered
	}
	for _, filter := range view.Filters {
		if rows, key, err = r.step(rows, key, recipe.Step{Op: &filter}); err != nil {
			return nil, 0, err
		}
	}
	total = rows.rows
	lo, hi := min(max(view.Offset, 0), total), min(max(view.Offset, 0)+view.Limit, total)
	if view.Sort != "" {
		order := &recipe.Top{Column: view.Sort, Lowest: !view.Descending, Ties: recipe.RowNumber, N: (hi/sortAhead + 1) * sortAhead}
		if rows, _, err = r.step(rows, key, recipe.Step{Op: order}); err != nil {
			return nil, 0, err
		}
	}
	page = table.Sequence(hi - lo)
	for i := range page {
		page[i] += uint32(lo)
	}
	_, page, err = rows.behind(ctx, page)
	return page, total, err
}
