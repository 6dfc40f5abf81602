package job

import (
	"context"

	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Table is the cleaned rows of some texts. The files are its store, and memory is a cache.
type Table struct {
	Recipe  *recipe.Table
	Program *clean.Program
	Patch   *clean.Patch
	Ledger  *clean.Ledger
	Notices []*notice.Notice
	Broken  []clean.Broken

	*contents
	job       *Job
	found     *guess.Found
	learnt    *guess.Learnt
	verdict   *guess.Verdict
	escapes   *bool
	suggested []string // the ids of its first charts
}

// Name is the table's name in the recipe.
func (t *Table) Name() string { return t.Recipe.Name }

// HiveName is its name in Hive, without a suffix.
func (t *Table) HiveName() string { return t.Recipe.HiveName() }

// TargetName is that of the Hive table which ends up with its rows.
func (t *Table) TargetName() string { return t.Recipe.TargetName() }

// Inputs lists its texts, in order.
func (t *Table) Inputs() []*clean.Input { return t.found.Inputs }

// Columns lists the columns that are written, with the partition keys last.
func (t *Table) Columns() []table.Column { return clean.Plain(t.Program.Columns[:t.Program.Written]) }

// Rows counts the rows that are kept.
func (t *Table) Rows() int {
	if t.Patch.Kept != nil {
		return len(t.Patch.Kept)
	}
	return t.rows
}

// Size is the bytes of its texts.
func (t *Table) Size() (size int64) {
	for _, in := range t.found.Inputs {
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
	wanted, grouped := t.wanted(columns)
	_, err := t.whole(ctx, grouped, wanted...)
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
	if !t.held.Has(t.heldKey(at)) && rows != nil && len(rows) <= maxFetch {
		vectors, _, err = t.fetch(ctx, rows, []int{at})
	} else if vectors, err = t.whole(ctx, nil, at); err == nil {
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
