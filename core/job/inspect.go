package job

import (
	"context"
	"slices"

	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/store"
)

// Page reads the rows that a request asks for.
func (j *Job) Page(ctx context.Context, request answer.PageRequest) (*answer.Page, error) {
	t := j.Table(request.Table)
	var among []uint32
	if request.Analysis != "" {
		result, err := j.result(ctx, request.Analysis)
		if err != nil || request.Row >= result.Rows {
			return &answer.Page{}, err
		}
		source, rows, err := result.Lineage(ctx, []uint32{uint32(request.Row)})
		if err != nil {
			return nil, err
		}
		// A row with two items in a group is behind it once.
		slices.Sort(rows)
		t, among = j.Table(source), slices.Compact(rows)
	}
	if t == nil {
		return nil, notice.New(notice.MissingTable, "table", request.Table)
	}
	j.budget.Begin()
	rows, total, err := j.asker.Browse(ctx, t, among, request.View)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		rows[i] = t.Patch.Row(int(row))
	}
	lo, hi := t.window(request.FirstColumn, request.Columns)
	values, origins, err := t.Fetch(ctx, rows, store.Positions(hi)[lo:])
	if err != nil {
		return nil, err
	}
	for i, v := range values {
		values[i] = t.Patch.Replace(lo+i, v, rows, 0, nil)
	}
	return &answer.Page{Table: t.Name(), Columns: t.Columns()[lo:hi], Rows: answer.Cells(values, 400), Origins: origins,
		Total: total}, nil
}

func (t *Table) window(first, count int) (lo, hi int) {
	lo = max(0, min(first, t.Program.Written-1))
	return lo, min(lo+count, t.Program.Written)
}

// Profiles describes some of the table's columns. It holds no more of them than it did before.
func (t *Table) Profiles(ctx context.Context, first, count int) (map[string]answer.Profile, error) {
	lo, hi := t.window(first, count)
	profiles := map[string]answer.Profile{}
	// As many columns share a pass as take about 100 MB of text.
	for batch := range slices.Chunk(store.Positions(hi)[lo:],
		max(1, int((100<<20)*int64(t.Program.Written)/max(t.Size(), 1)))) {
		if err := t.describe(ctx, batch, profiles); err != nil {
			return nil, err
		}
	}
	return profiles, nil
}

func (t *Table) describe(ctx context.Context, columns []int, into map[string]answer.Profile) error {
	t.Budget.Begin()
	for _, at := range columns {
		if key := t.HeldKey(at); !t.Held.Has(key) {
			defer t.Held.Remove(key)
		}
	}
	_, err := t.Whole(ctx, nil, columns...)
	for i := 0; i < len(columns) && err == nil; i++ {
		column := t.Program.Columns[columns[i]].Column
		into[column.Name], err = answer.Describe(ctx, t, column)
	}
	return err
}

// Audit runs every step on every row, once, to count what each changes.
func (t *Table) Audit(ctx context.Context) (*answer.Audit, error) {
	if t.Audited == nil {
		tally, meter := new(clean.Tally), t.NewMeter("audit")
		err := t.Visit(ctx, t.Program.NewPass(nil, true), func(b *clean.Batch, known *store.Block) error {
			tally.Add(&b.Tally)
			meter.Add(known.Hi-known.Lo, len(b.Kept))
			return nil
		})
		if err != nil {
			return nil, err
		}
		t.Audited = tally
	}
	a := &answer.Audit{
		Trimmed: t.Audited.Trimmed, Nulled: t.Audited.Nulled, Steps: make([]clean.Change, len(t.Recipe.Steps)),
	}
	for i, step := range t.Recipe.Steps {
		if change := t.Audited.Steps[i]; change != nil {
			a.Steps[i] = *change
		}
		for _, entry := range t.Contents.Ledger.Entries() {
			if entry.Switch == step.ID {
				a.Steps[i].Rows = entry.Count
			}
		}
		a.Steps[i].Nulls = t.Audited.Nulls[i]
		if op := step.Active().Op; recipe.Has[*recipe.Rename](op) || recipe.Has[*recipe.Gather](op) {
			a.Steps[i].Rows = int64(t.RowCount)
		}
	}
	for _, outcome := range t.Patch.Outcomes {
		a.TableSteps = append(a.TableSteps, outcome.Change)
	}
	return a, nil
}
