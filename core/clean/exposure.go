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

// watchForAddresses breaks a step whose column has whole e-mail addresses of a dropped one that it reads.
// To keep a part and drop the whole is usual.
func (c *compiler) watchForAddresses(release recipe.Release, read []Column, made Column) {
	if c.hidden[made.origin].Dropped || c.isMaskedLater(&made) || slices.Contains(release.Released, made.Name) {
		return
	}
	for _, source := range read {
		if hiding := c.hidden[source.origin]; !hiding.Dropped || len(hiding.Masks) > 0 || !source.Type.IsText() {
			continue
		}
		why := notice.New(notice.ExposesDropped, "column", source.Name, "copy", c.Table.NameOf(made.origin))
		slots := []int{source.slot, made.slot}
		c.watchRows(watch{step: c.step, breaks: why}, slots, func(in []*table.Vector, row int) bool {
			address := bytes.TrimSpace(in[0].Text(row))
			return parse.ClassOf(address) == parse.Address &&
				bytes.Contains(bytes.ToLower(in[1].Text(row)), bytes.ToLower(address))
		})
	}
}
