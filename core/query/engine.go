package query

import (
	"context"
	"slices"
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// An Engine answers analyses over a set of tables. It remembers the result of
// every step of every plan, so analyses share their common beginnings, and
// changing one step runs only that and the later ones.
type Engine struct {
	tables          map[string]Table
	recent, earlier map[string]*relation
}

// NewEngine starts an engine with nothing remembered.
func NewEngine(tables ...Table) *Engine {
	e := &Engine{tables: map[string]Table{}, recent: map[string]*relation{}}
	for _, t := range tables {
		e.tables[t.Name()] = t
	}
	return e
}

// Sweep forgets the results that have not been used since the last sweep.
func (e *Engine) Sweep() { e.recent, e.earlier = map[string]*relation{}, e.recent }

// A run is the answering of one analysis.
type run struct {
	*Engine
	ctx    context.Context
	recipe *recipe.Recipe
	active []string // the analyses under way, to catch one that needs itself
}

func (r *run) operate(in *relation, op recipe.Operation, other *relation) (*relation, error) {
	switch op := op.(type) {
	case *recipe.Filter:
		return filter(r, in, *op, other)
	case *recipe.Derive:
		return derive(r, in, op)
	case *recipe.Explode:
		return explode(r, in, op)
	case *recipe.Join:
		return join(r, in, op, other, true)
	case *recipe.Lookup:
		return lookup(r, in, op, other)
	case *recipe.Group:
		return group(r, in, op)
	case *recipe.Top:
		return top(r, in, op)
	case *recipe.Sort:
		return sortBy(r, in, op)
	}
	return nil, notice.New("unknown-step", "op", op.Name(), "table", r.active[0])
}

// source returns the rows of a table or an analysis, and the key under which they are remembered.
func (r *run) source(name string) (*relation, string, error) {
	if t, ok := r.tables[name]; ok {
		return scanTable(t), tableKey(t), nil
	}
	a := r.recipe.Analysis(name)
	if a == nil {
		return nil, "", notice.New("missing-table", "table", name)
	}
	return r.plan(*a)
}

func (r *run) plan(a recipe.Analysis) (*relation, string, error) {
	if slices.Contains(r.active, a.ID) {
		return nil, "", notice.New("circular-analysis", "analysis", a.ID)
	}
	r.active = append(r.active, a.ID)
	defer func() { r.active = r.active[:len(r.active)-1] }()

	a = a.Active()
	rows, key, err := r.source(a.From)
	for i := 0; err == nil && i < len(a.Plan); i++ {
		rows, key, err = r.step(rows, key, a.Plan[i])
	}
	return rows, key, err
}

func (r *run) step(in *relation, key string, step recipe.Step) (*relation, string, error) {
	key += "\n" + string(recipe.Key(step))
	var other *relation
	name := *recipe.LinkOf(step.Op).Table
	if filter, isFilter := step.Op.(*recipe.Filter); isFilter {
		name = filter.Pick
	}
	if name != "" {
		var otherKey string
		var err error
		if other, otherKey, err = r.source(name); err != nil && (!recipe.Has[*recipe.Lookup](step.Op) || notice.From(err, "").ID != "missing-table") {
			return nil, "", err
		}
		key += "(" + otherKey + ")"
	}
	out := r.recent[key]
	if out == nil {
		out = r.earlier[key]
	}
	if out == nil {
		var err error
		if out, err = r.operate(in, step.Op, other); err != nil {
			return nil, "", err
		}
	}
	r.recent[key] = out
	return out, key, r.ctx.Err()
}

func tableKey(t Table) string { return t.Name() + "=" + t.TargetName() }

func scanTable(t Table) *relation {
	r := &relation{rows: t.Rows(), sql: selection{from: source{table: t.TargetName()}}}
	r.behind = func(_ context.Context, rows []uint32) (Table, []uint32, error) { return t, rows, nil }
	for _, c := range t.Columns() {
		r.columns = append(r.columns, column{Column: c, sql: hive.Name(c.Name), get: func(ctx context.Context, rows []uint32) (*table.Vector, error) {
			return t.Column(ctx, c.Name, rows)
		}})
	}
	for i, c := range r.columns {
		if offsets := t.OffsetsOf(c.Name); offsets != "" {
			clock := t.Name() + "." + c.Name
			r.columns[i].clock, r.columns[table.Find(t.Columns(), offsets)].clock = clock, clock
		}
	}
	for was, is := range t.Formerly() {
		if c, err := r.column(is); err == nil && table.Find(t.Columns(), was) < 0 {
			c.Name = was
			r.columns = append(r.columns, c)
		}
	}
	return r
}

// A Result is the answer to an analysis.
type Result struct {
	Columns []table.Column
	Rows    int
	SQL     string
	CutTie  bool // N left out a row equal to the last one
	Picks   []Pick
	Zone    string // the offset at which times are given, if they had several

	relation *relation
	output   []column
}

// Run answers an analysis. The recipe holds the others that it may refer to.
func (e *Engine) Run(ctx context.Context, all *recipe.Recipe, a recipe.Analysis) (*Result, error) {
	r := &run{Engine: e, ctx: ctx, recipe: all}
	rows, _, err := r.plan(a)
	if err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(slices.Clone(a.Columns), func(name string) bool { return slices.Contains(rows.optional, name) })
	if len(names) == 0 {
		for _, c := range rows.columns {
			names = append(names, c.Name)
		}
	}
	if rows.order == nil { // Hive promises no order unless it is asked for one
		keys := slices.DeleteFunc(slices.Clone(names), func(name string) bool { _, err := rows.keys([]string{name}); return err != nil })
		if rows, err = sortBy(r, rows, &recipe.Sort{Columns: keys}); err != nil {
			return nil, err
		}
	}
	var order []string
	for _, o := range rows.order {
		// Hive sorts only by what it selects.
		if !slices.Contains(names, o.name) && !o.implied {
			names = append(names, o.name)
		}
		if slices.Contains(names, o.name) {
			order = append(order, o.print(hive.Name(o.name)))
		}
	}
	result := &Result{Rows: rows.rows, CutTie: rows.cutTie, Picks: rows.picks, Zone: rows.zone, relation: rows}
	for _, name := range names {
		c, err := rows.column(name)
		if err != nil {
			return nil, err
		}
		result.Columns, result.output = append(result.Columns, c.Column), append(result.output, c)
	}
	result.SQL = rows.print(result.output)
	if len(order) > 0 {
		result.SQL += "\nORDER BY " + strings.Join(order, ", ")
	}
	return result, nil
}

// Values returns the result's columns, cut to at most limit rows.
func (r *Result) Values(ctx context.Context, limit int) ([]*table.Vector, error) {
	if r.Rows <= limit {
		return values(ctx, r.output, nil)
	}
	return values(ctx, r.output, table.Sequence(limit))
}

// Behind returns the table rows that gave the result's rows, in the same order where each gave one.
func (r *Result) Behind(ctx context.Context, rows []uint32) (Table, []uint32, error) {
	return r.relation.behind(ctx, rows)
}
