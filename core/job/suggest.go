package job

import (
	"context"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/recipe"
)

// suggest gives a table that no built-in job covers its first charts, from a few stretches of it.
func (t *Table) suggest(ctx context.Context) error {
	r := t.job.Recipe
	if !t.Recipe.Guessed && (t.Recipe.Only == "" || !t.Recipe.IsOpen()) {
		return nil
	}
	const stretch = 24 << 10
	first, last := t.found.Inputs[0], t.found.Inputs[len(t.found.Inputs)-1]
	ranges := []clean.Range{{Input: first, Lo: first.BodyAt, Hi: min(first.BodyAt+4*stretch, first.FootAt), Known: true}}
	if from := last.FootAt - stretch; last != first || from > ranges[0].Hi {
		ranges = append(ranges, clean.Range{Input: last, Lo: max(from, last.BodyAt), Hi: last.FootAt, Known: from <= last.BodyAt})
	}
	ranges = slices.DeleteFunc(ranges, func(r clean.Range) bool { return r.Lo >= r.Hi })
	columns := t.Columns()
	columns = columns[:min(len(columns), guess.SuggestedFrom)]
	sample := newBuilders(columns)
	err := run(ctx, t.job.host, t.Program.NewPass(positions(len(columns)), false), ranges, nil, asIs, func(_ int, _ *clean.Worker, b *clean.Batch) error {
		sample.append(b.Columns)
		return nil
	})
	if err != nil {
		return err
	}
	suggested := guess.Suggest(t.Name(), columns, sample.vectors(), func(id string) bool {
		a := r.Analysis(id)
		return r.Table(id) != nil || a != nil && a.From != t.Name()
	})
	r.Analyses = slices.DeleteFunc(r.Analyses, func(a recipe.Analysis) bool { return a.Suggested && a.From == t.Name() })
	for _, a := range suggested {
		// One that a person has changed is theirs, and keeps the place of the suggestion.
		if at := slices.IndexFunc(r.Analyses, func(own recipe.Analysis) bool { return own.ID == a.ID }); at >= 0 {
			a = r.Analyses[at]
			r.Analyses = slices.Delete(r.Analyses, at, at+1)
		} else if slices.Contains(r.Dismissed, a.ID) {
			continue
		}
		r.Analyses = append(r.Analyses, a)
	}
	return nil
}
