package clean

import (
	"cmp"

	"hiveprep/core/expr"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// retype reads a column's text, or its value's spelling, as another type.
func retype(c *compiler, step recipe.Step, column *Column) error {
	if column.Type.Kind == table.Array {
		return expr.WrongType(step.Op, column.Name, column.Type)
	}
	if err := cmp.Or(recipe.CheckType(step.Type), recipe.CheckSetting("spelling", step.Spelling, parse.Spellings(step.Type)...),
		recipe.CheckSetting("misfits", step.Misfits, "", recipe.MisfitsReject, recipe.MisfitsNull)); err != nil {
		return err
	}
	reader := parse.Reader{Type: step.Type, Spelling: step.Spelling}
	reason := c.reason(Reason{Fate: Rejected, ID: "misfit", Column: column.Name, Detail: step.Type.String()})
	c.rewrite(column, step.Type, func(b *Batch, in *table.Vector) *table.Vector {
		in = asText(in, b.arena)
		if step.Type.IsText() {
			return in
		}
		values, _ := b.convert(reader, in.Flat(b.arena), step.Misfits, reason)
		return values
	})
	c.stages[len(c.stages)-1].judges = !step.Type.IsText()
	return nil
}

// asText spells a vector's values, if they are not text already.
func asText(v *table.Vector, arena *table.Arena) *table.Vector {
	if v.Type.IsText() {
		return v
	}
	return v.Map(arena, func(flat *table.Vector) *table.Vector { return table.Format(flat, table.NullText, arena) })
}

// convert reads cells as a type, and deals with the misfits by a column's policy.
func (b *Batch) convert(reader parse.Reader, cells *table.Vector, policy string, reason reasonID) (*table.Vector, []uint32) {
	values, misfits, nulled := reader.Read(cells, b.arena)
	b.Tally.Nulled += int64(len(nulled))
	for _, row := range misfits {
		if policy == recipe.MisfitsNull {
			b.Tally.Nulled++
		} else if b.drop(row, reason) {
			b.misfits[b.records[row]] = cells.Text(int(row))
		}
	}
	return values, misfits
}
