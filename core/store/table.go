package store

import (
	"context"
	"maps"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/core/work"
)

// DefaultBlockSize keeps a block and its columns in the processor's second cache.
const DefaultBlockSize = 256 << 10

// A Table is the cleaned rows of some texts.
type Table struct {
	Recipe   *recipe.Table
	Inputs   []*clean.Input
	Settings clean.Settings // that Program was compiled with
	Program  *clean.Program
	Patch    *clean.Patch
	*Contents

	Pool      work.Pool
	Budget    *Budget
	BlockSize int64        // 0 for the default
	MayWrite  func() error // says why not, if nothing of the table may be written

	escapes *bool
}

// Name is the table's name in the recipe.
func (t *Table) Name() string { return t.Recipe.Name }

// HiveName is its name in Hive, without a suffix.
func (t *Table) HiveName() string { return t.Recipe.HiveName() }

// TargetName is that of the Hive table which ends up with its rows.
func (t *Table) TargetName() string { return t.Recipe.TargetName() }

// Columns lists the columns that are written, with the partition keys last.
func (t *Table) Columns() []table.Column { return clean.Plain(t.Program.Columns[:t.Program.Written]) }

// Rows counts the rows that are kept.
func (t *Table) Rows() int {
	if t.Patch.Kept != nil {
		return len(t.Patch.Kept)
	}
	return t.RowCount
}

// Size is the bytes of its texts.
func (t *Table) Size() (size int64) {
	for _, in := range t.Inputs {
		size += in.Text.Size - in.Top
	}
	return size
}

// Formerly implements answer.Table.
func (t *Table) Formerly() map[string]string {
	names := map[string]string{}
	for _, c := range t.Program.Columns[:t.Program.Written] {
		for _, was := range c.Was {
			names[was] = c.Name
		}
	}
	return names
}

// OffsetsOf implements answer.Table.
func (t *Table) OffsetsOf(name string) string {
	if at := t.Program.OffsetsOf(t.Program.Find(name)); at >= 0 {
		return t.Program.Columns[at].Name
	}
	return ""
}

// Hold implements answer.Table.
func (t *Table) Hold(ctx context.Context, columns map[string]bool) error {
	wanted, grouped := t.Wanted(columns)
	_, err := t.Whole(ctx, grouped, wanted...)
	return err
}

// Steps implements answer.Table.
func (t *Table) Steps() []recipe.Step { return t.Recipe.Steps }

// maxFetch is the most rows that are read back one by one; more are worth a pass.
const maxFetch = 1000

// Column implements answer.Table.
func (t *Table) Column(ctx context.Context, name string, rows []uint32) (*table.Vector, error) {
	at := t.Program.Find(name)
	if rows != nil && t.Patch.Kept != nil {
		rows = table.Pick(t.Patch.Kept, rows, make([]uint32, len(rows)))
	}
	var vectors []*table.Vector
	var err error
	if !t.Held.Has(t.HeldKey(at)) && rows != nil && len(rows) <= maxFetch {
		vectors, _, err = t.Fetch(ctx, rows, []int{at})
	} else if vectors, err = t.Whole(ctx, nil, at); err == nil {
		vectors = []*table.Vector{vectors[0].Take(rows, nil)}
	}
	if err != nil {
		return nil, err
	}
	v := t.Patch.Replace(at, vectors[0], rows, 0, nil)
	if rows == nil {
		v = v.Take(t.Patch.Kept, nil)
	}
	return v, nil
}

// Wanted finds the positions of needed columns.
func (t *Table) Wanted(needs map[string]bool) (wanted []int, grouped map[int]bool) {
	grouped = map[int]bool{}
	for name, isGrouped := range needs {
		if at := t.Program.Find(name); at >= 0 {
			grouped[at] = grouped[at] || isGrouped
		}
	}
	return slices.Sorted(maps.Keys(grouped)), grouped
}

// sharers is the pool that a pass is dealt out to. A helper has only its own stretch of one text, so it gets
// nothing of a table whose steps need more.
func (t *Table) sharers() work.Pool {
	pool := t.Pool
	for _, step := range t.Recipe.Steps {
		if recipe.Has[recipe.Unsplittable](step.Active().Op) {
			pool.Helpers = nil
		}
	}
	return pool
}

// NewMeter starts to report a pass over the table.
func (t *Table) NewMeter(stage string) *work.Meter {
	return &work.Meter{Progress: work.Progress{Stage: stage, Name: t.Name(), Total: t.Size()}, Pool: t.Pool}
}

// Positions lists those of the first columns.
func Positions(n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = i
	}
	return list
}
