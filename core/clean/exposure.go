package clean

import (
	"bytes"
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// IsExposure reports whether a step is broken only because a column of it must be hidden or released.
func IsExposure(why *notice.Notice) bool {
	return why.ID == notice.ExposesMasked || why.ID == notice.ExposesDropped
}

// checkExposures breaks the steps that give a written column something of a masked one.
func (c *compiler) checkExposures() {
	if c.settings.Raw || !c.Table.HidesText() {
		return
	}
	exposed := c.Table.Exposures(len(c.Table.Steps))
	for _, column := range c.Columns[:c.Written] {
		if from := exposed[column.origin]; len(from) > 0 {
			why := notice.New(notice.ExposesMasked, "column", c.Table.NameOf(from[0].Source), "copy", column.Name)
			c.broken = append(c.broken, c.brokenStep(c.Table.Steps[from[0].Step].ID, why))
		}
	}
}

// watchForIdentifiers breaks a step whose column has whole e-mail addresses or card numbers of a dropped one
// that it reads. To keep a part and drop the whole is usual.
func (c *compiler) watchForIdentifiers(release recipe.Release, read []Column, made Column) {
	if c.hidden[made.origin].Dropped || c.isMaskedLater(&made) || slices.Contains(release.Released, made.Name) {
		return
	}
	for _, source := range read {
		hiding := c.hidden[source.origin]
		if !hiding.Dropped || len(hiding.Masks) > 0 || !source.Type.IsText() && !source.Type.IsNumber() {
			continue
		}
		why := notice.New(notice.ExposesDropped, "column", source.Name, "copy", c.Table.NameOf(made.origin))
		slots := []int{source.slot, made.slot}
		c.watchRows(watch{step: c.step, breaks: why}, slots, func(in []*table.Vector, row int) bool {
			cell := bytes.TrimSpace(in[0].Text(row))
			return isPersonal(cell) && bytes.Contains(folded(in[1].Text(row)), folded(bytes.TrimSuffix(cell, []byte(".0"))))
		})
	}
}

func isPersonal(cell []byte) bool { return parse.IsCard(cell) || parse.ClassOf(cell) == parse.Address }

// folded is a text in lower case, and without the marks that may group a card's digits.
func folded(text []byte) []byte {
	return slices.DeleteFunc(bytes.ToLower(text), func(b byte) bool { return b == ' ' || b == '-' })
}
