package job

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/notice"
	"hiveprep/core/plan"
	"hiveprep/core/recipe"
)

// maxPasses is far more than a column needs to go through every type and spelling.
const maxPasses = 32

// load settles a table's guesses and reads it: once if the sample told the truth, and otherwise again.
func (t *Table) load(ctx context.Context, previous *Table) (err error) {
	var earlier *guess.Learnt
	if previous != nil && previous.Contents != nil && t.extends(previous) {
		earlier = previous.learnt
	}
	t.learnt = t.found.Learn(earlier)
	request := t.job.request
	t.Budget.Begin()
	for range maxPasses {
		if err = t.compile(ctx, t.learnt); err != nil {
			return err
		}
		key := t.contentsKey()
		if t.Contents != nil && bytes.Equal(key, t.Key) {
			return nil
		}
		t.Contents = nil
		if !request.NoAnalyses {
			if err := t.suggest(ctx); err != nil {
				return err
			}
		}
		if previous != nil && previous.Contents != nil && bytes.Equal(key, previous.Key) {
			t.Contents = previous.Contents
			return nil
		}
		if err := t.ReadAll(ctx, key, t.forecast(ctx)); err != nil {
			return err
		}
		t.learnt.Add(&t.Tally, t.Contents.Ledger.Counts())
	}
	return notice.New(notice.Unsettled, "table", t.Name())
}

// compile makes the table's program for the types that some evidence allows.
func (t *Table) compile(ctx context.Context, learnt *guess.Learnt) error {
	t.verdict = t.found.Settle(t.Recipe, learnt)
	t.Settings = t.settings()
	return t.compileWith(ctx, func(settings clean.Settings) (err error) {
		t.Program, err = clean.Compile(t.Recipe, t.Inputs, settings)
		return err
	})
}

func (t *Table) settings() clean.Settings {
	return clean.Settings{Proofs: t.verdict.Proofs, Passphrase: t.job.request.Passphrase, Raw: t.job.request.Raw}
}

// reading identifies a text with how it is read.
func reading(in *clean.Input) string {
	return fmt.Sprintf("%p %v %v %v %v %v", in.Text, in.Layout,
		[]int64{in.HeaderAt, in.BodyAt, in.FootAt, int64(in.Width)}, in.Fields, len(in.Totals), in.Convention)
}

// extends reports whether a table has all the inputs of an earlier one, so that what was learnt of those still holds.
func (t *Table) extends(previous *Table) bool {
	now := map[string]bool{}
	for _, in := range t.Inputs {
		now[reading(in)] = true
	}
	return !slices.ContainsFunc(previous.Inputs, func(in *clean.Input) bool { return !now[reading(in)] })
}

func (t *Table) contentsKey() []byte {
	r, request := t.Recipe, t.job.request
	parts := []any{r.Layout.MinFields, r.Columns, r.SourceFile, r.Steps, r.Output.Drop, r.Job,
		t.verdict.Proofs, request.Raw}
	if r.NeedsPassphrase() {
		parts = append(parts, request.Passphrase)
	}
	for _, in := range t.Inputs {
		parts = append(parts, reading(in), in.Spellings, in.Offsets, in.TimeZone)
		if r.HidesText() {
			parts = append(parts, in.Classes)
		}
	}
	return recipe.Key(append(parts, t.sourcesKey()...))
}

// forecast lists the columns that will be asked for whole, and says which of them are grouped by.
func (t *Table) forecast(ctx context.Context) map[string]bool {
	j, needs := t.job, plan.Needs{}
	if !j.request.NoAnalyses {
		needs = t.chartNeeds(ctx)
		for _, key := range t.Recipe.Output.Partition {
			needs.Add(t.Name(), key, true)
		}
	}
	for _, other := range j.Tables {
		for _, step := range other.Recipe.AllSteps() {
			link := recipe.LinkOf(step.Active().Op)
			for _, name := range slices.Concat(link.Keys, link.Bring) {
				needs.Add(*link.Table, name, false)
			}
		}
	}
	for _, at := range t.Program.KeyColumns() {
		needs.Add(t.Name(), t.Program.Columns[at].Name, false)
	}
	return needs[t.Name()]
}

// chartNeeds is what the charts over this table will read. It takes the other tables to be as their samples show.
func (t *Table) chartNeeds(ctx context.Context) plan.Needs {
	r, tables := t.job.Recipe, []answer.Table{t}
	var charts []recipe.Analysis
	for i := range r.Analyses {
		a := &r.Analyses[i]
		if a.Chart.Kind == "" || a.Suggested && a.From != t.Name() { // a suggestion reads one table
			continue
		}
		names := r.TablesOf(*a)
		if !slices.Contains(names, t.Name()) {
			continue
		}
		charts = append(charts, *a)
		for _, name := range names {
			// A fault in it is told when its own turn comes.
			if other := t.job.Table(name); other != nil &&
				(other.Program != nil || other.compile(ctx, other.found.Learn(nil)) == nil) {
				tables = append(tables, other)
			}
		}
	}
	return answer.NewAsker(tables...).Forecast(r, charts...)
}
