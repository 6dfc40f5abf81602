package clean

import (
	"slices"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// Compute adds a column by a formula, or replaces the one that has its name.
type Compute struct {
	As      string         `json:"as,omitempty"`
	Formula recipe.Formula `json:"formula,omitzero"`
	recipe.Seal
	recipe.Release
}

func (*Compute) Name() string         { return "compute" }
func (op *Compute) Reads() []*string  { return op.Formula.Names() }
func (op *Compute) Values() []*string { return op.Formula.Values() }

func (op *Compute) Makes() []recipe.Made {
	return []recipe.Made{{Name: &op.As, Overwrites: true, Repeats: op.Formula.IsName()}}
}

func (op *Compute) Fields() []recipe.Field {
	return []recipe.Field{recipe.NameField("as", &op.As).Or("result"), recipe.FormulaField(&op.Formula)}
}

func compute(c *compiler, op *Compute) error {
	f, err := c.bindFormula(op.Formula)
	if err == nil && f.Type.Kind == table.Void { // no column has the type of a bare NULL
		f.Expr, err = expr.Cast(f.Expr, table.String.Type())
	}
	if err == nil && hasBareNull(f.Type) {
		err = notice.New(notice.FormulaUntyped, "type", f.Type)
	}
	at := c.position(op.As)
	if err == nil && at < 0 {
		err = c.checkNew(op.As)
	}
	if err != nil {
		return err
	}
	// A column that is replaced comes first, so that an audit compares with it.
	var in []int
	if at >= 0 {
		in = []int{c.Columns[at].slot}
	}
	step, first := c.step, len(in)
	slot := c.compute(append(in, slotsOf(f.read)...), func(b *Batch, in []*table.Vector) *table.Vector {
		out := f.eval(b, in[first:])
		for row := range b.records {
			// A NULL that comes of a NULL is no news, unless it takes a value's place.
			if out.IsNull(row) && b.isLive(row) && (!hasNull(in[first:], row) || first > 0 && !in[0].IsNull(row)) {
				b.countNull(step, row, in[first:])
			}
		}
		return out
	})
	c.lastStage().judges = true
	if at < 0 {
		at = len(c.Columns)
		c.add(op.As, f.Type, slot)
		c.arrive(op.As, c.coversOf(f.read)...)
	}
	column := &c.Columns[at]
	column.Type, column.slot, column.origin = f.Type, slot, c.Table.OriginMade(c.step, op.As)
	if !f.Type.IsNumber() {
		column.Unit = ""
	}
	c.watchForIdentifiers(op.Release, f.read, *column)
	return nil
}

// hasBareNull reports whether a member of a type has none of its own, which Hive cannot store.
func hasBareNull(t table.Type) bool {
	return t.Kind == table.Void ||
		t.IsNested() && slices.ContainsFunc(t.Members(), func(member table.Column) bool {
			return hasBareNull(member.Type)
		})
}
