package query

import (
	"maps"

	"hiveprep/core/recipe"
)

// Needs is the columns that analyses read in bulk, by table. A column is true if it is grouped by.
type Needs map[string]map[string]bool

// Add notes that a column is read whole.
func (n Needs) Add(table, column string, grouped bool) {
	if n[table] == nil {
		n[table] = map[string]bool{}
	}
	n[table][column] = n[table][column] || grouped
}

// FindNeeds works out what the first pass should hold for some analyses. It is only a forecast: a
// column that it misses is loaded when it is asked for. Once a plan has cut its
// rows to N, further columns are read back for just those rows.
func FindNeeds(all *recipe.Recipe, asked []recipe.Analysis, present func(table string) bool) Needs {
	f := forecast{all, present, Needs{}, 0}
	for _, a := range asked {
		if a.Chart.Kind == "" {
			continue
		}
		trial := forecast{all, present, Needs{}, 0}
		if _, answerable := trial.source(a.ID); answerable {
			rows, _ := f.source(a.ID)
			f.use(rows, false, a.Columns...)
		}
	}
	return f.needs
}

type forecast struct {
	recipe  *recipe.Recipe
	present func(string) bool
	needs   Needs
	depth   int
}

// origins says which table column each name stands for. The empty name gives the table of all others.
type origins map[string]struct{ table, column string }

func (o origins) of(name string) (origin struct{ table, column string }) {
	origin, known := o[name]
	if !known {
		origin.table, origin.column = o[""].table, name
	}
	return origin
}

func (f *forecast) use(rows origins, grouped bool, names ...string) {
	for _, name := range names {
		if origin := rows.of(name); origin.table != "" && name != "" {
			f.needs.Add(origin.table, origin.column, grouped)
		}
	}
}

func (f *forecast) source(name string) (origins, bool) {
	found := f.recipe.Analysis(name)
	if f.present(name) || found == nil || f.depth > len(f.recipe.Analyses) {
		return origins{"": {table: name}}, f.present(name)
	}
	f.depth++
	defer func() { f.depth-- }()
	a := found.Active()
	rows, ok := f.source(a.From)
	for _, step := range a.Plan {
		rows = maps.Clone(rows)
		switch op := step.Op.(type) {
		case *recipe.Explode:
			f.use(rows, true, op.Column)
		case *recipe.Group:
			f.use(rows, true, op.Columns...)
			for _, total := range op.Aggregates {
				f.use(rows, total.Function == "distinct", total.Column)
			}
			rows = origins{}
		case *recipe.Top:
			f.use(rows, false, recipe.ColumnsOf(op)...)
			f.use(rows, true, op.Within...)
			if op.N > 0 {
				rows = origins{}
			}
		case *recipe.Derive:
			f.use(rows, false, op.Column)
			rows[op.As] = rows.of(op.Column)
		case *recipe.Join, *recipe.Lookup:
			link := recipe.LinkOf(op)
			other, found := f.source(*link.Table)
			ok = ok && (found || recipe.Has[*recipe.Lookup](op))
			f.use(rows, false, recipe.ColumnsOf(op)...)
			f.use(other, false, link.Keys...)
			f.use(other, false, link.Bring...)
			if len(rows) == 0 { // what is brought to a few rows needs no dictionary of its whole column
				continue
			}
			for _, name := range link.Bring {
				rows[name] = other.of(name)
			}
		default:
			f.use(rows, false, recipe.ColumnsOf(op)...)
		}
	}
	return rows, ok
}
