package job

import (
	"context"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/store"
	"hiveprep/core/table"
)

type builders []*table.Builder

func newBuilders(columns []table.Column) builders {
	list := make(builders, len(columns))
	for i, c := range columns {
		list[i] = table.NewBuilder(c.Type, false)
	}
	return list
}

func (list builders) append(columns []*table.Vector) (fits bool) {
	fits = true
	for i, b := range list {
		fits = b.Append(columns[i]) && fits
	}
	return fits
}

func (list builders) vectors() []*table.Vector {
	vectors := make([]*table.Vector, len(list))
	for i, b := range list {
		vectors[i] = b.Vector()
	}
	return vectors
}

// A meter reports the progress of a pass.
type meter struct {
	Progress
	host *Host
}

func (t *Table) newMeter(stage string) *meter {
	return &meter{Progress{Stage: stage, Name: t.Name(), Total: t.Size()}, t.job.host}
}

func (m *meter) add(size int64, rows int) {
	m.Done, m.Rows = m.Done+size, m.Rows+int64(rows)
	m.host.report(m.Progress)
}

// A holder gathers whole columns during a pass.
type holder struct {
	*meter
	table    *Table
	wanted   []int
	builders builders
	planned  int64 // the bytes after which to plan for the rest again
}

// workingBytes is what analyses need for each row, beyond its columns.
const workingBytes = 36

func (t *Table) newHolder(wanted []int, grouped map[int]bool) *holder {
	h := &holder{meter: t.newMeter("read"), table: t, wanted: wanted, planned: 1 << 18}
	for _, at := range wanted {
		h.builders = append(h.builders, table.NewBuilder(t.Program.Columns[at].Type, grouped[at]))
	}
	return h
}

// caches lists those that share the job's memory.
func (j *Job) caches() (caches []*store.Cache) {
	if j.asker != nil {
		caches = append(caches, j.asker.Remembered())
	}
	for _, t := range j.Tables {
		if t.contents != nil {
			caches = append(caches, &t.held)
		}
	}
	return caches
}

func (h *holder) add(columns []*table.Vector, size int64, rows int) error {
	h.meter.add(size, rows)
	fits := h.builders.append(columns)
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
	if room := h.table.job.budget.MakeRoom(need); !fits || need > room && len(h.builders) > 0 {
		return notice.New("too-large", "table", h.table.Name(), "need", need, "limit", min(room, need))
	}
	for _, builder := range h.builders {
		builder.Reserve(factor, factor*1.05)
	}
	h.planned = h.Done + min(h.Done, 16<<20)
	return nil
}

func (h *holder) finish() {
	for i, v := range h.builders.vectors() {
		h.table.held.Put(h.table.heldKey(h.wanted[i]), v, v.Size())
	}
}

// heldKey names a column's values. A text partition key has other values than the column it is made from.
func (t *Table) heldKey(at int) string {
	column, p := t.Program.Columns[at], t.Program
	if at < p.Written && at >= p.Written-p.Keys() && column.Type.IsText() {
		return column.Name + "="
	}
	return column.Name
}

// whole returns columns as row steps left them, loading in one pass those that are not held.
func (t *Table) whole(ctx context.Context, grouped map[int]bool, columns ...int) ([]*table.Vector, error) {
	missing := slices.DeleteFunc(slices.Clone(columns), func(at int) bool { return t.held.Get(t.heldKey(at)) != nil })
	if len(missing) > 0 {
		holder := t.newHolder(missing, grouped)
		err := t.visit(ctx, t.Program.NewPass(missing, false), func(b *clean.Batch, known *block) error { return holder.add(b.Columns, known.Hi-known.Lo, len(b.Kept)) })
		if err != nil {
			return nil, err
		}
		holder.finish()
	}
	vectors := make([]*table.Vector, len(columns))
	for i, at := range columns {
		vectors[i] = t.held.Get(t.heldKey(at)).(*table.Vector)
	}
	return vectors, nil
}
