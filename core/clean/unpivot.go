package clean

import (
	"cmp"
	"slices"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// Unpivot turns columns into rows: each row gives one for each of Columns, with that column's heading and its value.
type Unpivot struct {
	Columns  []string `json:"columns,omitempty"`
	NamesTo  string   `json:"namesTo,omitempty"`
	ValuesTo string   `json:"valuesTo,omitempty"`
}

func (*Unpivot) Name() string        { return "unpivot" }
func (op *Unpivot) Reads() []*string { return recipe.Each(op.Columns) }
func (*Unpivot) MultipliesRows()     {}

func (op *Unpivot) Makes() []recipe.Made {
	return []recipe.Made{{Name: &op.NamesTo, Tag: " names"}, {Name: &op.ValuesTo, Absorbs: true}}
}

func (op *Unpivot) Fields() []recipe.Field {
	return []recipe.Field{
		recipe.ColumnsField("columns", &op.Columns, recipe.IsScalar),
		recipe.NameField("namesTo", &op.NamesTo).Or("heading"),
		recipe.NameField("valuesTo", &op.ValuesTo).Or("value"),
	}
}

// maxCopies bounds the rows that all of a table's steps make of one, since a block's rows are in memory together.
const maxCopies = recipe.MaxColumns

func unpivot(c *compiler, op *Unpivot) error {
	sources := c.allNamed(op.Columns)
	origin := c.Table.OriginMade(c.step, op.ValuesTo)
	if err := cmp.Or(c.checkNew(op.NamesTo, op.ValuesTo), c.checkUnpivoted(sources, origin)); err != nil {
		return err
	}
	casts, err := castToOneType(sources)
	if err != nil {
		return err
	}
	count, headings := len(sources), new(table.Vector)
	for _, source := range sources {
		if len(source.Was) > 0 {
			source.Header = ""
		}
		headings.AppendText([]byte(cmp.Or(source.Header, source.Name)))
	}
	c.copies = max(c.copies, 1) * count
	step := c.step
	c.judge(nil, func(b *Batch, _ []*table.Vector) {
		b.multiply(count)
		entry(&b.Tally.Steps, step).Rows = int64(len(b.survivors()))
	})
	names := c.compute(nil, func(b *Batch, _ []*table.Vector) *table.Vector {
		return b.byTurns(headings, func(row int) int { return row % count })
	})
	c.lastStage().aside = true
	values := c.compute(slotsOf(sources), func(b *Batch, in []*table.Vector) *table.Vector {
		return b.stack(in, casts)
	})
	c.lastStage().aside = true
	c.Columns = slices.DeleteFunc(c.Columns, func(column Column) bool {
		return slices.Contains(slotsOf(sources), column.slot)
	})
	c.add(op.NamesTo, table.String.Type(), names)
	c.add(op.ValuesTo, casts[0].Type, values)
	c.arrive(op.ValuesTo, c.coversOf(sources)...)
	return nil
}

func (c *compiler) checkUnpivoted(sources []Column, values string) error {
	for i, source := range sources {
		switch {
		case slices.Contains(slotsOf(sources[:i]), source.slot):
			return notice.New(notice.RepeatedName, "name", source.Name)
		case c.hidden[source.origin].Dropped && !c.hidden[values].Dropped:
			return notice.New(notice.UnpivotsDropped, "column", source.Name)
		}
	}
	if max(c.copies, 1)*len(sources) > maxCopies {
		return notice.New(notice.CopyLimit, "limit", maxCopies)
	}
	return nil
}

// stack takes from each column, in rows that have just been multiplied, the value of its own turn.
func (b *Batch) stack(columns []*table.Vector, casts []*expr.Expr) *table.Vector {
	count, before := len(columns), len(b.records)/len(columns)
	firsts := b.arena.Codes(before)
	for i := range firsts {
		firsts[i] = uint32(i * count)
	}
	for i, column := range columns {
		own := column.Take(firsts, b.arena)
		input := expr.Input{Rows: before, Column: func(int) *table.Vector { return own }, Arena: b.arena}
		// A cast to a wider type gives NULL at worst.
		columns[i], _ = casts[i].Eval(input)
	}
	return b.byTurns(table.Concat(casts[0].Type, columns...), func(row int) int { return row%count*before + row/count })
}

// byTurns gives each row an entry of a flat vector.
func (b *Batch) byTurns(entries *table.Vector, entryOf func(row int) int) *table.Vector {
	if len(b.records) == 0 {
		return table.Concat(entries.Type)
	}
	codes := b.arena.Codes(len(b.records))
	for row := range codes {
		codes[row] = uint32(entryOf(row))
	}
	return entries.Take(codes, b.arena)
}
