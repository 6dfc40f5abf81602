package clean

import (
	"slices"

	"hiveprep/core/recipe"
)

// expectArrivals takes each column that is masked from the start to be mixed, so that no value can be
// compared with it unless the step that makes it compiles and says more.
func (c *compiler) expectArrivals() {
	c.arrivals = map[string]Cover{}
	for origin, methods := range c.Table.Arrivals() {
		c.arrivals[origin] = Cover{Methods: append(methods, recipe.Mixed)}
	}
}

// arrive gives a new column the cover of those whose values it has, if it is masked from the start and they agree.
func (c *compiler) arrive(name string, sources ...Cover) {
	origin := c.named(name).origin
	_, isExpected := c.arrivals[origin]
	if isExpected && !slices.ContainsFunc(sources, func(s Cover) bool { return s.mark() != sources[0].mark() }) {
		c.arrivals[origin] = sources[0]
	}
}

// coversOf gives the covers of columns as the current step sees them.
func (c *compiler) coversOf(columns []Column) (covers []Cover) {
	for _, column := range columns {
		covers = append(covers, c.CoverOf(column.origin, c.step))
	}
	return covers
}

func (c Cover) isMixed() bool { return slices.Contains(c.Methods, recipe.Mixed) }
