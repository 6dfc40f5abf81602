package clean

import "hiveprep/core/recipe"

// rename gives a column another name. Later steps and analyses may use either.
func rename(c *compiler, op *recipe.Rename) error {
	column := c.named(op.Column)
	if op.As == column.Name { // as when a header that was first missed gives the same name
		return nil
	}
	if err := c.checkNew(op.As); err != nil {
		return err
	}
	column.Name, column.Was = op.As, append(column.Was, column.Name)
	return nil
}
