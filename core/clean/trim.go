package clean

import (
	expr "hiveprep/core/oldexpr"
	"hiveprep/core/recipe"
	"hiveprep/core/scan"
	"hiveprep/core/table"
)

// trim takes the spaces off both ends of a text. Reading does so only for cells without quotes.
func trim(c *compiler, step recipe.Step, column *Column) error {
	if column.Type.Kind != table.String {
		return expr.WrongType(step.Op, column.Name, column.Type)
	}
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
