package clean

import (
	"slices"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// derive makes a column from a part of another, or from a test of it. Under the same name it takes that one's place.
func derive(c *compiler, op *recipe.Derive) error {
	column := c.named(op.Column)
	e, eval, err := c.expression(op, column)
	if err != nil {
		return err
	}
	if op.As != op.Column {
		if err := c.checkNew(op.As); err != nil {
			return err
		}
		c.watchForCopy(op, column, e)
		at := len(c.Columns)
		if op.First {
			at = 0
		}
		c.Columns = slices.Insert(c.Columns, at,
			Column{Column: table.Column{Name: op.As}, slot: column.slot, origin: c.madeOrigin()})
		column = &c.Columns[at]
	}
	c.rewrite(column, e.result, eval)
	return nil
}

// madeOrigin is that of a column which the current step makes.
func (c *compiler) madeOrigin() string { return recipe.MadeBy(c.Table.Steps[c.step]) }
