package job

import (
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/recipe"
)

func (t *Table) isBroken(step string) bool {
	return slices.ContainsFunc(t.Broken, func(b clean.Broken) bool { return b.Step == step })
}

// Refusal says why nothing of the table may be written: a decision on it, or on a table that it
// takes columns from or is checked against, cannot apply. It is nil if all is well.
func (t *Table) Refusal() error {
	if len(t.Broken) > 0 {
		return t.Broken[0].Why
	}
	for _, other := range t.job.Tables {
		if len(other.Broken) > 0 && t.needs(other) {
			return other.Broken[0].Why
		}
	}
	for _, step := range t.Recipe.TableSteps {
		if other := t.job.Table(*recipe.LinkOf(step.Active().Op).Table); other != nil && len(other.Broken) > 0 {
			return other.Broken[0].Why
		}
	}
	return nil
}

// Refusal is that of the first table that has one.
func (j *Job) Refusal() error { return refusalOf(j.Tables) }

func refusalOf(tables []*Table) error {
	for _, t := range tables {
		if err := t.Refusal(); err != nil {
			return err
		}
	}
	return nil
}

// RefusalFor is the refusal of the tables that an analysis reads.
func (j *Job) RefusalFor(a recipe.Analysis) error {
	names := j.Recipe.TablesOf(a)
	return refusalOf(slices.DeleteFunc(slices.Clone(j.Tables), func(t *Table) bool {
		return !slices.Contains(names, t.Name())
	}))
}
