package clean

import "hiveprep/core/recipe"

// rename gives a column another name. Later steps and analyses may use either.
func rename(c *compiler, step recipe.Step, column *Column) error {
	if step.As == column.Name { // as when a header that was first missed gives the same name
		return nil
	}
	if err := c.checkNew(step.As); err != nil {
		return err
	}
	column.Name, column.Was = step.As, append(column.Was, column.Name)
	return nil
}
