package clean

import (
	"bytes"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// FillDown gives a NULL or a blank the last value above it in its file, among the rows that earlier steps have kept.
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
	for _, name := range op.Columns {
		column, carry := c.named(name), c.carries
		c.carries++
		c.rewrite(column, column.Type, func(b *Batch, in *table.Vector) *table.Vector { return b.fillDown(in, carry) })
		c.lastStage().judges = true // the first pass must find what each block leaves to the next
	}
	return nil
}

func (b *Batch) fillDown(in *table.Vector, carry int) *table.Vector {
	rows, last := b.arena.Codes(len(b.records)), -1
	if b.Range.Above != nil && b.Range.Above[carry] != nil {
		in, last = table.Concat(in.Type, in, b.Range.Above[carry]), len(rows)
	}
	for row := range rows {
		rows[row] = uint32(row)
		isBlank := in.IsNull(row) || in.Type.IsString() && len(bytes.TrimSpace(in.Text(row))) == 0
		if isBlank && last >= 0 {
			rows[row] = uint32(last)
		} else if !isBlank && b.isLive(row) {
			last = row
		}
	}
	if last >= 0 {
		b.Below[carry] = table.Concat(in.Type, in.Slice(last, last+1)) // a copy, which outlives the batch
	}
	if len(rows) == 0 {
		return table.Concat(in.Type)
	}
	return in.Take(rows, b.arena)
}
