package clean

import (
	"slices"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// derive makes a column from a part of another, or from a test of it. Under the same name it takes that one's place.
func derive(c *compiler, step recipe.Step, column *Column) error {
	e, eval, err := c.expression(step, column)
	if err != nil {
		return err
	}
	if step.As != step.Column {
		if err := c.checkNew(step.As); err != nil {
			return err
		}
		c.watchForCopy(step, column, e)
		at := len(c.Columns)
		if step.First {
			at = 0
		}
		c.Columns = slices.Insert(c.Columns, at, Column{Column: table.Column{Name: step.As}, slot: column.slot, origin: c.madeOrigin()})
		column = &c.Columns[at]
	}
	c.rewrite(column, e.Type, eval)
	return nil
}

// madeOrigin is that of a column which the current step makes.
func (c *compiler) madeOrigin() string { return recipe.MadeBy(c.Table.Steps[c.step]) }
