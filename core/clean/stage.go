package clean

import (
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// These are what a step's function builds its stages with.

// rewrite adds a stage whose result takes the column's place.
func (c *compiler) rewrite(column *Column, t table.Type, run func(*Batch, *table.Vector) *table.Vector) {
	column.Type = t
	column.slot = c.compute([]int{column.slot}, func(b *Batch, in []*table.Vector) *table.Vector {
		return run(b, in[0])
	})
}

// compute adds a stage that reads some slots, and returns the slot of its result.
func (c *compiler) compute(in []int, run func(*Batch, []*table.Vector) *table.Vector) (slot int) {
	c.stages = append(c.stages, stage{step: c.step, in: in, out: c.slots, run: run})
	c.slots++
	return c.slots - 1
}

// judge adds a stage that has no result, and runs in every pass.
func (c *compiler) judge(in []int, run func(*Batch, []*table.Vector)) {
	c.stages = append(c.stages, stage{step: c.step, in: in, out: -1, judges: true})
	c.lastStage().run = func(b *Batch, in []*table.Vector) *table.Vector {
		run(b, in)
		return nil
	}
}

func (c *compiler) lastStage() *stage { return &c.stages[len(c.stages)-1] }

// add puts a column that the current step makes after the others.
func (c *compiler) add(name string, t table.Type, slot int) {
	origin := c.Table.OriginMade(c.step, name)
	c.Columns = append(c.Columns, Column{Column: table.Column{Name: name, Type: t}, slot: slot, origin: origin})
}

// checkNew refuses names that are unsafe, taken or given twice, or that make the table too wide.
func (c *compiler) checkNew(names ...string) error {
	for i, name := range names {
		if c.position(name) >= 0 || slices.Contains(names[:i], name) {
			return notice.New(notice.RepeatedName, "name", name)
		}
		if err := recipe.CheckName(name); err != nil {
			return err
		}
	}
	if count := len(c.Columns) + len(names); len(names) > 1 && count > recipe.MaxColumns {
		return notice.New(notice.ColumnCount, "file", c.Table.Name, "count", count, "limit", recipe.MaxColumns)
	}
	return nil
}

// position is that of the column which has a name now, or -1.
func (c *compiler) position(name string) int {
	return slices.IndexFunc(c.Columns, func(column Column) bool { return column.Name == name })
}

func slotsOf(columns []Column) []int {
	slots := make([]int, len(columns))
	for i, column := range columns {
		slots[i] = column.slot
	}
	return slots
}

// allNamed is named for several columns.
func (c *compiler) allNamed(names []string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = *c.named(name)
	}
	return columns
}

// isLive reports whether no step so far has dropped a row.
func (b *Batch) isLive(row int) bool { return b.fates[b.records[row]] == keptRow }
