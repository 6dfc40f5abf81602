package clean

import (
	"hiveprep/core/recipe"
	"hiveprep/core/scan"
	"hiveprep/core/table"
)

// Trim takes the spaces off both ends of a text. Reading does so only for cells without quotes.
type Trim struct {
	Column string `json:"column,omitempty"`
}

func (*Trim) Name() string        { return "trim" }
func (op *Trim) Reads() []*string { return []*string{&op.Column} }

func (op *Trim) Fields() []recipe.Field {
	return []recipe.Field{recipe.ColumnField(&op.Column, recipe.IsString)}
}

func trim(c *compiler, op *Trim) error {
	column := c.named(op.Column)
	c.rewrite(column, column.Type, func(b *Batch, in *table.Vector) *table.Vector {
		return in.Map(b.arena, func(flat *table.Vector) *table.Vector {
			out := &table.Vector{Buf: flat.Buf, Spans: b.arena.Spans(flat.Len())}
			for i, s := range flat.Spans {
				out.Spans[i] = scan.Trim(flat.Buf, s)
			}
			return out
		})
	})
	return nil
}
