package clean

import (
	"cmp"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// Retype reads a column's text, or its value's spelling, as another type.
type Retype struct {
	Column   string         `json:"column,omitempty"`
	Type     table.Type     `json:"type,omitzero"`
	Spelling parse.Spelling `json:"spelling,omitempty"`
	Misfits  string         `json:"misfits,omitempty"`
}

func (*Retype) Name() string        { return "retype" }
func (op *Retype) Reads() []*string { return []*string{&op.Column} }

func (op *Retype) Fields() []recipe.Field {
	return []recipe.Field{recipe.ColumnField(&op.Column, recipe.IsScalar)}
}

func retype(c *compiler, op *Retype) error {
	column := c.named(op.Column)
	if err := cmp.Or(recipe.CheckType(op.Type), recipe.CheckSetting("spelling", op.Spelling, parse.Spellings(op.Type)...),
		recipe.CheckSetting("misfits", op.Misfits, "", recipe.MisfitsReject, recipe.MisfitsNull)); err != nil {
		return err
	}
	reader := parse.Reader{Type: op.Type, Spelling: op.Spelling, Exact: true}
	reason := c.reason(Reason{Fate: Rejected, ID: "misfit", Column: column.Name, Detail: op.Type.String()})
	how := conversion{column.Name, op.Misfits, reason, true}
	c.rewrite(column, op.Type, func(b *Batch, in *table.Vector) *table.Vector {
		in = asText(in, b.arena)
		if !parse.Converts(op.Type) {
			return in
		}
		return b.convert(reader, in.Flat(b.arena), how)
	})
	c.lastStage().judges = parse.Converts(op.Type)
	return nil
}

// asText spells a vector's values, if they are not strings already.
func asText(v *table.Vector, arena *table.Arena) *table.Vector {
	if v.Type.Kind == table.String {
		return v
	}
	return v.Map(arena, func(flat *table.Vector) *table.Vector { return table.Format(flat, table.NullText, arena) })
}

// A conversion says what becomes of the cells of a column that do not fit its type.
type conversion struct {
	column string
	policy string
	reason reasonID
	casts  bool // a cell may lose something to fit, and is counted
}

// convert reads cells with an exact reader.
func (b *Batch) convert(reader parse.Reader, cells *table.Vector, how conversion) *table.Vector {
	values, misfits, nulled := reader.Read(cells, b.arena)
	if how.casts && len(misfits) > 0 {
		before := len(misfits)
		values, misfits = reader.Cast(cells, values, misfits, b.arena)
		if cast := before - len(misfits); cast > 0 {
			*entry(&b.Tally.Cast, how.column) += int64(cast)
		}
	}
	b.settleMisfits(cells, misfits, len(nulled), how)
	return values
}

func (b *Batch) settleMisfits(cells *table.Vector, misfits []uint32, nulled int, how conversion) {
	b.Tally.Nulled += int64(nulled)
	for _, row := range misfits {
		b.noteUnread(row)
		if how.policy == recipe.MisfitsNull {
			b.Tally.Nulled++
		} else if b.drop(row, how.reason) {
			b.misfits[b.records[row]] = cells.Text(int(row))
		}
	}
}
