package clean

import (
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Patch is what table steps did to the rows that row steps kept. Those rows
// are numbered from 0 in file order, and everything reads them through the patch.
type Patch struct {
	Kept     []uint32 // nil for all
	Outcomes []Outcome
	Replaced []Replacement
	Broken   []Broken
}

// An Outcome is what one table step did.
type Outcome struct {
	Reason  Reason
	Dropped []uint32
	Change  Change
	Alike   []uint32 // the rows that shared a key and all stayed
	Notices []*notice.Notice
}

// A Replacement is new keys for some rows.
type Replacement struct {
	Column int
	Rows   []uint32 // ascending
	Values []int64
}

// Tables gives table steps whole columns as row steps left them.
type Tables interface {
	// Own returns columns of the table that is being patched, by position.
	Own(columns ...int) ([]*table.Vector, error)
	// Other returns columns of another table, or none if that was not dropped in.
	Other(name string, columns []string) ([]Column, []*table.Vector, error)
}

type patcher struct {
	*Program
	*Patch
	tables  Tables
	outcome *Outcome
}

// KeyColumns lists the columns that table steps use.
func (p *Program) KeyColumns() (columns []int) {
	for _, step := range p.Table.TableSteps {
		for _, name := range recipe.ColumnsOf(step.Active().Op) {
			if at := p.Find(name); at >= 0 {
				columns = append(columns, at)
			}
		}
	}
	return columns
}

// Patch runs the table steps.
func (p *Program) Patch(tables Tables) (*Patch, error) {
	patch := &Patch{Outcomes: make([]Outcome, len(p.Table.TableSteps))}
	for i, step := range p.Table.TableSteps {
		patch.Outcomes[i].Reason = Reason{Fate: Filtered, ID: step.Active().Name(), Switch: step.ID}
		if step.Active().Op == nil || p.settings.Raw {
			continue
		}
		loader := &loader{Tables: tables}
		err := (&patcher{p, patch, loader, &patch.Outcomes[i]}).run(step.Active())
		if loader.failure != nil {
			return nil, loader.failure
		}
		if err != nil {
			patch.Broken = append(patch.Broken, p.brokenStep(step.ID, err))
		}
	}
	return patch, nil
}

func (p *patcher) run(step recipe.Step) error {
	if err := step.CheckKeys(); err != nil {
		return err
	}
	switch op := step.Op.(type) {
	case *recipe.Dedupe:
		return dedupe(p, op)
	case *recipe.Rekey:
		return rekey(p, op)
	case *recipe.Exists:
		return exists(p, op)
	}
	return notice.New(notice.UnknownStep, "op", step.Name())
}

// A loader keeps a failure to read columns apart from the faults of a step.
type loader struct {
	Tables
	failure error
}

func (l *loader) Own(columns ...int) (vectors []*table.Vector, _ error) {
	vectors, l.failure = l.Tables.Own(columns...)
	return vectors, l.failure
}

func (l *loader) Other(name string, names []string) ([]Column, []*table.Vector, error) {
	columns, vectors, err := l.Tables.Other(name, names)
	if err != nil && notice.From(err, "").ID != notice.UnknownColumn {
		l.failure = err
	}
	return columns, vectors, err
}

// current returns columns as the steps so far have left them.
func (p *patcher) current(names ...string) ([]*table.Vector, error) {
	positions := make([]int, len(names))
	for i, name := range names {
		positions[i] = p.Find(name)
		if positions[i] < 0 {
			return nil, p.unknown(name)
		}
	}
	columns, err := p.tables.Own(positions...)
	for i, column := range columns {
		columns[i] = p.Replace(positions[i], column, nil, 0, nil).Take(p.Kept, nil)
	}
	return columns, err
}

// Row is the number of the i-th row that is still kept.
func (p *Patch) Row(i int) uint32 {
	if p.Kept == nil {
		return uint32(i)
	}
	return p.Kept[i]
}

// keep drops the current rows, of which there are n, that do not stay.
func (p *patcher) keep(n int, stays func(i int) bool) {
	kept := make([]uint32, 0, n)
	for i := range n {
		if stays(i) {
			kept = append(kept, p.Row(i))
		} else {
			p.outcome.Dropped = append(p.outcome.Dropped, p.Row(i))
		}
	}
	p.outcome.Change.Rows = int64(n - len(kept))
	if len(kept) < n {
		p.Kept = kept
	}
}

// Replace returns a column's values with the replaced keys put in. They are those
// of the given rows or, with none given, of the rows from first on.
func (p *Patch) Replace(column int, v *table.Vector, rows []uint32, first uint32, arena *table.Arena) *table.Vector {
	for _, r := range p.Replaced {
		if r.Column != column {
			continue
		}
		values := arena.Ints(v.Len())
		copy(values, v.Flat(arena).Ints)
		v = &table.Vector{Type: v.Type, Ints: values}
		for i, row := range rows {
			if at, found := slices.BinarySearch(r.Rows, row); found {
				values[i] = r.Values[at]
			}
		}
		if rows == nil {
			lo, hi := between(r.Rows, first, len(values))
			for at := lo; at < hi; at++ {
				values[r.Rows[at]-first] = r.Values[at]
			}
		}
	}
	return v
}

// between finds the part of an ascending list that lies in the n rows from first.
func between(rows []uint32, first uint32, n int) (lo, hi int) {
	lo, _ = slices.BinarySearch(rows, first)
	hi, _ = slices.BinarySearch(rows, first+uint32(n))
	return lo, hi
}

// Stretch is the part of the patch that concerns the n rows from first, without the outcomes.
func (p *Patch) Stretch(first uint32, n int) *Patch {
	lo, hi := between(p.Kept, first, n)
	part := &Patch{Kept: p.Kept[lo:hi]}
	for _, r := range p.Replaced {
		lo, hi := between(r.Rows, first, n)
		part.Replaced = append(part.Replaced, Replacement{r.Column, r.Rows[lo:hi], r.Values[lo:hi]})
	}
	return part
}

// Apply patches a batch of a pass, whose first row has the given number.
func (p *Patch) Apply(pass *Pass, b *Batch, first uint32) {
	var kept []uint32
	if p.Kept != nil {
		lo, hi := between(p.Kept, first, len(b.Kept))
		kept = b.arena.Codes(hi - lo)
		for i, row := range p.Kept[lo:hi] {
			kept[i] = row - first
		}
		b.Kept = table.Pick(b.Kept, kept, b.arena.Codes(len(kept)))
	}
	for i, column := range pass.Wanted {
		b.Columns[i] = p.Replace(column, b.Columns[i], nil, first, b.arena).Take(kept, b.arena)
	}
}

// Reason is why a table step dropped a row, or nil if none did.
func (p *Patch) Reason(row uint32) *Reason {
	for i := range p.Outcomes {
		if _, found := slices.BinarySearch(p.Outcomes[i].Dropped, row); found {
			return &p.Outcomes[i].Reason
		}
	}
	return nil
}
