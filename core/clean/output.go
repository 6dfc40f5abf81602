package clean

import (
	"slices"

	"hiveprep/core/hive"
	"hiveprep/core/lower"
	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// unknownKey stands for a NULL or empty text in a partition key, on which Hive and Spark disagree.
const unknownKey = "unknown"

// arrange applies the output settings: it orders the columns and marks the dropped ones.
func (c *compiler) arrange() error {
	if c.settings.Raw {
		err := c.maskRaw()
		c.Written = len(c.Columns)
		if err == nil && c.Written == 0 {
			return notice.New(notice.NoColumnsLeft)
		}
		return err
	}
	var keys, dropped []Column
	take := func(at int) Column {
		column := c.Columns[at]
		c.Columns = slices.Delete(c.Columns, at, at+1)
		return column
	}
	for _, name := range c.Table.Output.Drop {
		if at := c.Find(name); at >= 0 {
			c.Columns[at].Dropped = true
			dropped = append(dropped, take(at))
		} else if c.Table.Column(c.Table.Origin(name)) == nil { // else it is one that a file may lack
			c.breakSetting(DropSetting, name, c.unknown(name))
		}
	}
	for _, name := range c.Table.Output.Partition {
		key, err := c.column(name)
		if err == nil && !CanPartition(key.Type) {
			err = lower.WrongType("partition", name, key.Type)
		}
		if err != nil {
			c.breakSetting(PartitionSetting, name, err)
			continue
		}
		if key.Type.Kind == table.String {
			c.rewrite(key, key.Type, nameUnknown)
		}
		keys = append(keys, take(c.Find(name)))
	}
	if len(c.Columns) == 0 {
		return notice.New(notice.NoColumnsLeft)
	}
	c.Written, c.keys = len(c.Columns)+len(keys), len(keys)
	c.Columns = slices.Concat(c.Columns, keys, dropped)
	return nil
}

// CanPartition reports whether Hive and Spark agree on partition keys of a type.
func CanPartition(t table.Type) bool {
	return t.Kind == table.String || t.Kind == table.Date || t.IsWhole()
}

func nameUnknown(b *Batch, in *table.Vector) *table.Vector {
	return in.Map(b.arena, func(flat *table.Vector) *table.Vector {
		out := &table.Vector{Buf: b.arena.Bytes(0), Spans: b.arena.Spans(flat.Len())[:0]}
		for row := range flat.Len() {
			text := flat.Text(row)
			if len(text) == 0 || table.IsNullText(text) || string(text) == hive.DefaultPartition {
				text = []byte(unknownKey)
			}
			out.AppendText(text)
		}
		return out
	})
}

// Keys is the number of partition keys, which are the last written columns.
func (p *Program) Keys() int { return p.keys }

// Blanks lists the texts that stand for no value in a column, once they are trimmed.
func (p *Program) Blanks(name string) []string {
	at := p.Find(name)
	switch {
	case p.Columns[at].Type.Kind != table.String:
		return nil
	case at < p.Written && at >= p.Written-p.keys:
		return []string{"", unknownKey}
	}
	return []string{""}
}
