package store

import (
	"context"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/table"
	"hiveprep/core/work"
)

// Builders gather some columns batch by batch.
type Builders []*table.Builder

// NewBuilders starts a builder for each column.
func NewBuilders(columns []table.Column) Builders {
	list := make(Builders, len(columns))
	for i, c := range columns {
		list[i] = table.NewBuilder(c.Type, false)
	}
	return list
}

// Append adds a batch. It reports false if a column has outgrown what it can address.
func (list Builders) Append(columns []*table.Vector) (fits bool) {
	fits = true
	for i, b := range list {
		fits = b.Append(columns[i]) && fits
	}
	return fits
}

// Vectors returns the rows so far.
func (list Builders) Vectors() []*table.Vector {
	vectors := make([]*table.Vector, len(list))
	for i, b := range list {
		vectors[i] = b.Vector()
	}
	return vectors
}

// A holder gathers whole columns during a pass.
type holder struct {
	*work.Meter
	table    *Table
	wanted   []int
	builders Builders
	planned  int64 // the bytes after which to plan for the rest again
}

// workingBytes is what analyses need for each row, beyond its columns.
const workingBytes = 36

func (t *Table) newHolder(wanted []int, grouped map[int]bool) *holder {
	h := &holder{Meter: t.NewMeter("read"), table: t, wanted: wanted, planned: 1 << 18}
	for _, at := range wanted {
		h.builders = append(h.builders, table.NewBuilder(t.Program.Columns[at].Type, grouped[at]))
	}
	return h
}

func (h *holder) add(columns []*table.Vector, size int64, rows int) error {
	h.Add(size, rows)
	fits := h.builders.Append(columns)
	if fits && h.Done < h.planned {
		return nil
	}
	// The rest is taken to be like the start. That refuses early, and sizes each column once.
	factor, size, dictionaries := float64(h.Total)/float64(max(h.Done, 1)), workingBytes*h.Rows, int64(0)
	for _, builder := range h.builders {
		size, dictionaries = size+builder.Size(), dictionaries+builder.DictSize(factor)
	}
	// A dictionary doubles as it grows, and leaves its old self behind.
	need := int64(float64(size)*factor) + 3*dictionaries
	if room := h.table.Budget.MakeRoom(need); !fits || need > room && len(h.builders) > 0 {
		return notice.New(notice.TooLarge, "table", h.table.Name(), "need", need, "limit", min(room, need))
	}
	for _, builder := range h.builders {
		builder.Reserve(factor, factor*1.05)
	}
	h.planned = h.Done + min(h.Done, 16<<20)
	return nil
}

func (h *holder) finish() {
	for i, v := range h.builders.Vectors() {
		h.table.Held.Put(h.table.HeldKey(h.wanted[i]), v, v.Size())
	}
}

// HeldKey names a column's values. A text partition key has other values than the column it is made from.
func (t *Table) HeldKey(at int) string {
	column, p := t.Program.Columns[at], t.Program
	if at < p.Written && at >= p.Written-p.Keys() && column.Type.IsText() {
		return column.Name + "="
	}
	return column.Name
}

// Whole returns columns as row steps left them, loading in one pass those that are not held.
func (t *Table) Whole(ctx context.Context, grouped map[int]bool, columns ...int) ([]*table.Vector, error) {
	missing := slices.DeleteFunc(slices.Clone(columns), func(at int) bool { return t.Held.Get(t.HeldKey(at)) != nil })
	if len(missing) > 0 {
		holder := t.newHolder(missing, grouped)
		err := t.Visit(ctx, t.Program.NewPass(missing, false), func(b *clean.Batch, known *Block) error {
			return holder.add(b.Columns, known.Hi-known.Lo, len(b.Kept))
		})
		if err != nil {
			return nil, err
		}
		holder.finish()
	}
	vectors := make([]*table.Vector, len(columns))
	for i, at := range columns {
		vectors[i] = t.Held.Get(t.HeldKey(at)).(*table.Vector)
	}
	return vectors, nil
}
