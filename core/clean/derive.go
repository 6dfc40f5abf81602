package clean

import (
	"slices"

	"hiveprep/core/expr"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// derive makes a column from a part of another, or from a test of it. Under the same name it takes that one's place.
func derive(c *compiler, step recipe.Step, column *Column) error {
	e, err := expr.Compile(step, column.Type)
	if err != nil {
		return err
	}
	if step.As != step.Column {
		if err := c.checkNew(step.As); err != nil {
			return err
		}
		at := len(c.Columns)
		if step.First {
			at = 0
		}
		c.Columns = slices.Insert(c.Columns, at, Column{Column: table.Column{Name: step.As}, slot: column.slot})
		column = &c.Columns[at]
	}
	c.rewrite(column, e.Type, func(b *Batch, in *table.Vector) *table.Vector { return e.Eval(in, b.arena) })
	return nil
}
