package job

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A row step may bring columns from another table, which must then be read first.

// sources lists the tables in which the table's row steps look.
func (t *Table) sources() (sources []*Table) {
	for _, step := range t.Recipe.Steps {
		if other := t.job.Table(*recipe.LinkOf(step.Active().Op).Table); other != nil {
			sources = append(sources, other)
		}
	}
	return sources
}

// needs reports whether the table's row steps look in another, directly or not.
func (t *Table) needs(other *Table) bool {
	found := t.sources()
	for i := 0; i < len(found); i++ {
		for _, further := range found[i].sources() {
			if !slices.Contains(found, further) {
				found = append(found, further)
			}
		}
	}
	return slices.Contains(found, other)
}

// readingOrder puts each table after those that it needs, unless they need it too.
func (j *Job) readingOrder() (order []*Table) {
	var add func(t *Table)
	add = func(t *Table) {
		for _, source := range t.sources() {
			if !source.needs(t) && !slices.Contains(order, source) {
				add(source)
			}
		}
		if !slices.Contains(order, t) {
			order = append(order, t)
		}
	}
	for _, t := range j.Tables {
		add(t)
	}
	return order
}

// compileWith runs a function that compiles the table's steps, and gives it the other tables.
// A failure to read those is no fault of a step, so it comes first.
func (t *Table) compileWith(ctx context.Context, compile func(clean.Settings) error) error {
	var failure error
	settings := t.settings()
	settings.Others = func(name string, names []string) (columns []clean.Column, vectors []*table.Vector, err error) {
		other := t.job.Table(name)
		switch {
		case other != nil && other.needs(t):
			return nil, nil, notice.New(notice.CircularTables, "other", name)
		case other == nil || other.Contents == nil: // a forecast compiles a table before its turn
			return nil, nil, notice.New(notice.BringsFromNothing, "other", name)
		}
		columns, vectors, err = keyColumns{ctx, t}.Other(name, names)
		if err != nil && notice.From(err, "").ID != notice.UnknownColumn {
			failure = cmp.Or(failure, err)
		}
		return columns, vectors, err
	}
	err := compile(settings)
	return cmp.Or(failure, err)
}

// sourcesKey changes when the rows do that the table's row steps look in.
func (t *Table) sourcesKey() (parts []any) {
	for _, source := range t.sources() {
		if !source.needs(t) {
			parts = append(parts, source.Name(), sha256.Sum256(source.Key), source.Recipe.Output.Partition)
		}
	}
	return parts
}

// unsplittableStep refuses the first row step that needs more than its own line, or is nil.
func unsplittableStep(t *recipe.Table) *notice.Notice {
	for _, step := range t.Steps {
		if op := step.Active().Op; recipe.Has[recipe.Unsplittable](op) {
			return notice.New(notice.UnsplittableStep, "table", t.Name, "id", step.ID, "op", op.Name())
		}
	}
	return nil
}

// Preview tries a row step on the table's first rows, in the place of the one with an id, or else after them all.
func (t *Table) Preview(ctx context.Context, id string, op recipe.Operation) (preview *clean.Preview, err error) {
	at := slices.IndexFunc(t.Recipe.Steps, func(step recipe.Step) bool { return step.ID == id })
	if at < 0 {
		at = len(t.Recipe.Steps)
	}
	err = t.compileWith(ctx, func(settings clean.Settings) (err error) {
		preview, err = clean.TryStep(t.Recipe, at, op, t.Inputs, settings)
		return err
	})
	return preview, err
}
