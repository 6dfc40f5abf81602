// Package answer asks a job's tables questions, and has the results as the
// charts, the page and the command line take them.
package answer

import (
	"context"
	"maps"
	"math"
	"slices"

	"hiveprep/core/exec"
	"hiveprep/core/lower"
	"hiveprep/core/plan"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/store"
	"hiveprep/core/table"
)

// A Table is a cleaned one.
type Table interface {
	exec.Table
	lower.Table
	Name() string
	Steps() []recipe.Step // those that its rows go through
	// Hold loads in one pass those of some columns that are not in memory. It is told which are grouped by.
	Hold(ctx context.Context, columns map[string]bool) error
}

// An Asker runs HiveQL and analyses over some tables. Its methods are for one goroutine at a time.
type Asker struct {
	tables  map[string]Table // by their names in the recipe
	inHive  map[string]Table
	schemas map[string]lower.Table
	engine  exec.Engine
	swept   int64
}

// NewAsker starts with nothing remembered.
func NewAsker(tables ...Table) *Asker {
	k := &Asker{tables: map[string]Table{}, inHive: map[string]Table{}, schemas: map[string]lower.Table{}}
	k.engine.Tables = map[string]exec.Table{}
	for _, t := range tables {
		k.tables[t.Name()], k.inHive[t.TargetName()], k.schemas[t.Name()], k.engine.Tables[t.Name()] = t, t, t, t
	}
	return k
}

// Remembered is the results of the parts of earlier questions.
func (k *Asker) Remembered() *store.Cache { return &k.engine.Remembered }

// Sweep forgets the results that have not been used since the last sweep.
func (k *Asker) Sweep() {
	k.engine.Remembered.Sweep(k.swept)
	k.swept = store.Now()
}

// catalog finds a table by its name in Hive.
func (k *Asker) catalog(inHive string) (string, []table.Column) {
	if t := k.inHive[inHive]; t != nil {
		return t.Name(), t.Columns()
	}
	return "", nil
}

// Query answers HiveQL. The columns that it lacks come in one pass over each table.
func (k *Asker) Query(ctx context.Context, q *sql.Query) (*exec.Result, error) {
	p, err := plan.Bind(q, k.catalog)
	if err != nil {
		return nil, err
	}
	needs := plan.Needs{}
	needs.AddPlan(p, k.engine.Knows)
	if err := k.hold(ctx, needs); err != nil {
		return nil, err
	}
	return k.engine.Run(ctx, p)
}

func (k *Asker) hold(ctx context.Context, needs plan.Needs) error {
	for _, name := range slices.Sorted(maps.Keys(needs)) {
		if err := k.tables[name].Hold(ctx, needs[name]); err != nil {
			return err
		}
	}
	return nil
}

func (k *Asker) values(ctx context.Context, q *sql.Query) ([]*table.Vector, error) {
	result, err := k.Query(ctx, q)
	if err != nil {
		return nil, err
	}
	return result.Values(ctx, math.MaxInt)
}

func (k *Asker) world(r *recipe.Recipe, ask func(*sql.Query) ([]*table.Vector, error)) lower.World {
	return lower.World{Recipe: r, Tables: k.schemas, Ask: ask}
}

// A Result is the rows of an analysis, with its HiveQL.
type Result struct {
	*exec.Result
	*lower.Query
}

// SQL is the text that gives these rows in Hive.
func (r *Result) SQL() string { return sql.PrintQuery(r.Tree) }

// Analyse answers an analysis. The recipe holds the others that it may refer to.
func (k *Asker) Analyse(ctx context.Context, r *recipe.Recipe, a recipe.Analysis) (*Result, error) {
	isHeld := false
	q, err := k.world(r, func(q *sql.Query) ([]*table.Vector, error) {
		if !isHeld { // else this query and the analysis would each make a pass
			isHeld = true
			if err := k.hold(ctx, k.Forecast(r, a)); err != nil {
				return nil, err
			}
		}
		return k.values(ctx, q)
	}).Analysis(a)
	if err != nil {
		return nil, err
	}
	rows, err := k.Query(ctx, q.Tree)
	return &Result{rows, q}, err
}

// Forecast lists the columns that some analyses will read whole, and reads no row itself.
// A column that it misses is loaded when it is asked for.
func (k *Asker) Forecast(r *recipe.Recipe, analyses ...recipe.Analysis) plan.Needs {
	needs := plan.Needs{}
	for _, a := range analyses {
		var queries []*sql.Query
		q, err := k.world(r, func(q *sql.Query) ([]*table.Vector, error) {
			queries = append(queries, q)
			return nil, nil
		}).Analysis(a)
		if err != nil { // running it will say why
			continue
		}
		for _, each := range append(queries, q.Tree) {
			if p, err := plan.Bind(each, k.catalog); err == nil {
				needs.AddPlan(p, k.engine.Knows)
			}
		}
	}
	return needs
}
