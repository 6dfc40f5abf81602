package job

import (
	"context"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/recipe"
	"hiveprep/core/store"
	"hiveprep/core/work"
)

// suggest gives a table that no built-in job covers its first charts, from a few stretches of it.
func (t *Table) suggest(ctx context.Context) error {
	r := t.job.Recipe
	if !t.Recipe.Guessed && (t.Recipe.Only == "" || !t.Recipe.IsOpen()) {
		return nil
	}
	const stretch = 24 << 10
	first, last := t.Inputs[0], t.Inputs[len(t.Inputs)-1]
	ranges := []clean.Range{{Input: first, Lo: first.BodyAt, Hi: min(first.BodyAt+4*stretch, first.FootAt), Known: true}}
	if from := last.FootAt - stretch; last != first || from > ranges[0].Hi {
		ranges = append(ranges,
			clean.Range{Input: last, Lo: max(from, last.BodyAt), Hi: last.FootAt, Known: from <= last.BodyAt})
	}
	ranges = slices.DeleteFunc(ranges, func(r clean.Range) bool { return r.Lo >= r.Hi })
	// Short rows that are filled to a great width would come to too many cells.
	for i, r := range ranges {
		if t.Recipe.Layout.MinFields > 0 {
			ranges[i].Hi = min(r.Hi, r.Lo+4*stretch/int64(max(1, len(t.Recipe.Columns)/64)))
		}
	}
	columns := t.Columns()
	columns = columns[:min(len(columns), guess.SuggestedFrom)]
	sample := store.NewBuilders(columns)
	err := work.Run(ctx, t.Pool, t.Program.NewPass(store.Positions(len(columns)), false), ranges, nil, work.AsIs,
		func(_ int, _ *clean.Worker, b *clean.Batch) error {
			sample.Append(b.Columns)
			return nil
		})
	if err != nil {
		return err
	}
	suggested := guess.Suggest(t.Name(), columns, sample.Vectors(), func(id string) bool {
		a := r.Analysis(id)
		return r.Table(id) != nil || a != nil && a.From != t.Name()
	})
	r.Analyses = slices.DeleteFunc(r.Analyses, func(a recipe.Analysis) bool { return a.Suggested && a.From == t.Name() })
	t.suggested = nil
	for _, a := range suggested {
		t.suggested = append(t.suggested, a.ID)
		if r.Analysis(a.ID) == nil && !slices.Contains(r.Dismissed, a.ID) { // else a person has changed or removed it
			r.Analyses = append(r.Analyses, a)
		}
	}
	return nil
}

// orderAnalyses puts the suggestions last. One that a person has changed keeps its place among them.
func (j *Job) orderAnalyses() {
	places := map[string]int{}
	for _, t := range j.Tables {
		for _, id := range t.suggested {
			places[id] = len(places) + 1
		}
	}
	slices.SortStableFunc(j.Recipe.Analyses, func(a, b recipe.Analysis) int { return places[a.ID] - places[b.ID] })
}
