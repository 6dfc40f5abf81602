package job

import (
	"context"
	"maps"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/query"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Look asks for a page of a table, or of the rows behind one row of an analysis.
type Look struct {
	Table    string `json:"table,omitempty"`
	Analysis string `json:"analysis,omitempty"`
	Row      int    `json:"row,omitempty"`
	query.View
	FirstColumn int `json:"firstColumn"`
	Columns     int `json:"columns"`
}

// A Page is some rows of a table, with the lines that they came from.
type Page struct {
	Table   string          `json:"table"`
	Columns []table.Column  `json:"columns"`
	Rows    [][]*string     `json:"rows"`
	Origins []clean.Problem `json:"origins"`
	Total   int             `json:"total"`
}

// Page reads the rows that a look asks for.
func (j *Job) Page(ctx context.Context, look Look) (*Page, error) {
	t := j.Table(look.Table)
	var among []uint32
	if look.Analysis != "" {
		result, err := j.result(ctx, look.Analysis)
		if err != nil || look.Row >= result.Rows {
			return &Page{}, err
		}
		source, rows, err := result.Behind(ctx, []uint32{uint32(look.Row)})
		if err != nil {
			return nil, err
		}
		// A row with two items in a group is behind it once.
		slices.Sort(rows)
		t, among = j.Table(source.Name()), slices.Compact(rows)
	}
	if t == nil {
		return nil, notice.New("missing-table", "table", look.Table)
	}
	rows, total, err := j.engine.Browse(ctx, t, among, look.View)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		rows[i] = t.Patch.Row(int(row))
	}
	lo, hi := t.window(look.FirstColumn, look.Columns)
	values, origins, err := t.fetch(ctx, rows, positions(hi)[lo:])
	if err != nil {
		return nil, err
	}
	for i, v := range values {
		values[i] = t.Patch.Replace(lo+i, v, rows, 0, nil)
	}
	return &Page{t.Name(), t.Columns()[lo:hi], cells(values, 400), origins, total}, nil
}

func (t *Table) window(first, count int) (lo, hi int) {
	lo = max(0, min(first, t.Program.Written-1))
	return lo, min(lo+count, t.Program.Written)
}

// Profiles describes some of the table's columns. It holds no more of them than it did before.
func (t *Table) Profiles(ctx context.Context, first, count int) (map[string]query.Profile, error) {
	lo, hi := t.window(first, count)
	profiles, before := map[string]query.Profile{}, maps.Clone(t.held)
	defer func() { t.held = before }()
	// As many columns share a pass as take about 100 MB of text.
	for batch := range slices.Chunk(positions(hi)[lo:], max(1, int((100<<20)*int64(t.Program.Written)/max(t.Size(), 1)))) {
		t.held = maps.Clone(before)
		if _, err := t.whole(ctx, nil, batch...); err != nil {
			return nil, err
		}
		for _, at := range batch {
			name := t.Program.Columns[at].Name
			v, err := t.Column(ctx, name, nil)
			if err != nil {
				return nil, err
			}
			p, err := query.Describe(ctx, v.WithCodes(v.Codes)) // a copy, so that its codes are not remembered
			if err != nil {
				return nil, err
			}
			profiles[name] = p
		}
	}
	return profiles, nil
}

// An Audit says what each step did.
type Audit struct {
	Trimmed    int64          `json:"trimmed"`
	Nulled     int64          `json:"nulled"`
	Steps      []clean.Change `json:"steps"`
	TableSteps []clean.Change `json:"tableSteps"`
}

// Audit runs every step on every row, once, to count what each changes.
func (t *Table) Audit(ctx context.Context) (*Audit, error) {
	if t.audit == nil {
		tally, meter := new(clean.Tally), t.newMeter("audit")
		err := t.visit(ctx, t.Program.NewPass(nil, true), func(b *clean.Batch, known *block) error {
			tally.Add(&b.Tally)
			meter.add(known.Hi-known.Lo, len(b.Kept))
			return nil
		})
		if err != nil {
			return nil, err
		}
		t.audit = tally
	}
	a := &Audit{Trimmed: t.audit.Trimmed, Nulled: t.audit.Nulled, Steps: make([]clean.Change, len(t.Recipe.Steps))}
	for i, step := range t.Recipe.Steps {
		if change := t.audit.Steps[i]; change != nil {
			a.Steps[i] = *change
		}
		for _, entry := range t.ledger.Entries() {
			if entry.Switch == step.ID {
				a.Steps[i].Rows = entry.Count
			}
		}
		if op := step.Active().Op; recipe.Has[*recipe.Rename](op) || recipe.Has[*recipe.Gather](op) {
			a.Steps[i].Rows = int64(t.rows)
		}
	}
	for _, outcome := range t.Patch.Outcomes {
		a.TableSteps = append(a.TableSteps, outcome.Change)
	}
	return a, nil
}
