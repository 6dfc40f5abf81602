package clean

import (
	"bytes"
	"slices"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// FillDown gives a NULL or a blank the last value above it in its file.
// It never reaches past a row that may have started another group: the rows below that one get NULL.
type FillDown struct {
	Columns []string `json:"columns,omitempty"`
}

func (*FillDown) Name() string        { return "fill-down" }
func (op *FillDown) Reads() []*string { return recipe.Each(op.Columns) }
func (*FillDown) NeedsOtherRows()     {}

func (op *FillDown) Fields() []recipe.Field {
	return []recipe.Field{recipe.ColumnsField("columns", &op.Columns, recipe.AnyType)}
}

func fillDown(c *compiler, op *FillDown) error {
	for i, name := range op.Columns {
		column := c.named(name)
		f := filler{program: c.Program, step: c.step, slot: column.slot, carry: c.carries}
		c.carries++
		c.rewrite(column, column.Type, f.fill)
		c.lastStage().judges = true // the first pass must find what each block leaves to the next
		c.lastStage().quiet = i > 0
	}
	return nil
}

// A filler fills one column down.
type filler struct {
	program           *Program
	step, slot, carry int
}

func (f filler) fill(b *Batch, in *table.Vector) *table.Vector {
	rows := b.arena.Codes(len(b.records))
	// After the block's own values come a NULL, for a group whose value is not known, and the value from above.
	parts, unknown, last := []*table.Vector{in, table.Nulls(in.Type, 1)}, len(rows), -1
	if b.Range.Above != nil && b.Range.Above[f.carry] != nil {
		parts, last = append(parts, b.Range.Above[f.carry]), unknown+1
	}
	in = table.Concat(in.Type, parts...)
	next := 0 // the first record that has not been passed
	for row, record := range b.records {
		parent := int(b.parentOf(record))
		if f.rejectsAny(b, next, parent) {
			last = unknown
		}
		rows[row], next = uint32(row), parent+1
		isBlank := isBlank(in, row)
		switch {
		case f.isUnknown(b, row, isBlank):
			last = unknown
		case isBlank && last >= 0:
			rows[row] = uint32(last)
			if in.IsNull(last) && b.isLive(row) {
				b.countUnfilled(f.step, row)
			}
		case isBlank:
		case !b.doubts.unwanted[record]:
			last = row
		case last < 0 || in.IsNull(last) || *in.Cell(last) != *in.Cell(row):
			last = unknown // nothing says whether it was dropped as a stray line, or as the first of a group
		}
	}
	if f.rejectsAny(b, next, len(b.Block.Rows)) {
		last = unknown
	}
	if last >= 0 {
		b.Below[f.carry] = table.Concat(in.Type, in.Slice(last, last+1)) // a copy, which outlives the batch
	}
	if len(rows) == 0 {
		return table.Concat(in.Type)
	}
	return in.Take(rows, b.arena)
}

func isBlank(v *table.Vector, row int) bool {
	return v.IsNull(row) || v.Type.IsString() && len(bytes.TrimSpace(v.Text(row))) == 0
}

// rejectsAny reports whether some of a stretch of records, which no step sees, was meant for a row.
func (f filler) rejectsAny(b *Batch, from, to int) bool {
	return from < to && slices.ContainsFunc(b.fates[from:to], func(fate reasonID) bool {
		return f.program.Reasons[fate].Fate == Rejected
	})
}

// isUnknown reports whether a row may have had another value than its cell shows.
func (f filler) isUnknown(b *Batch, row int, isBlank bool) bool {
	parent := b.parentOf(b.records[row])
	return b.doubts.misshapen[parent] || b.doubts.unread[f.slot][parent] && (isBlank || !b.isLive(row))
}

// countUnfilled counts a row once, however many of its columns stay NULL.
func (b *Batch) countUnfilled(step, row int) {
	if key := [2]int{step, row}; !b.doubts.unfilled[key] {
		b.doubts.unfilled[key] = true
		b.countNull(step, row, nil)
	}
}
