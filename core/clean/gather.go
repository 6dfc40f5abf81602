package clean

import (
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// gather makes one array of a field and of all that follow it in the row, however
// many. With a separator, each is also split on that.
func gather(c *compiler, op *recipe.Gather) error {
	column := c.named(op.Column)
	slot := column.slot
	if slot >= len(c.fields) || c.gathered || c.Table.Layout.LogFormat != "" {
		return notice.New(notice.GatherLate, "column", column.Name)
	}
	taken := c.fields[slot:]
	if c.Table.Job != "" {
		taken = taken[:1]
	}
	for i, f := range taken {
		if _, isHidden := c.hidden[f.Name]; isHidden && i > 0 {
			return notice.New(notice.GathersHidden, "column", column.Name, "hidden", f.Name)
		}
		if slices.ContainsFunc(c.stages, func(s stage) bool { return s.step >= 0 && slices.Contains(s.in, slot+i) }) {
			return notice.New(notice.GatherLate, "column", column.Name)
		}
	}
	// A built-in table may have gained columns after the gathered one, which files with a header name.
	if c.Table.Job == "" {
		c.Columns = slices.DeleteFunc(c.Columns, func(other Column) bool {
			return other.slot > slot && other.slot < len(c.fields)
		})
		for i := range c.fields[slot+1:] {
			c.fields[slot+1+i] = field{}
		}
	}
	c.fields[slot].Type, c.fields[slot].rest, c.gathered = table.Type{}, op, true
	c.Columns[c.Find(op.Column)].Type = table.Array.Type()
	return nil
}

func gatherRest(b *Batch, field int, separator string) *table.Vector {
	rests := b.arena.Spans(len(b.rows))
	var delimiter byte
	for i, row := range b.rows {
		rests[i], delimiter = b.Block.Rest(row, field)
	}
	out := &table.Vector{Type: table.Array.Type(), Buf: b.arena.Bytes(table.TextSize(rests)),
		Spans: b.arena.Spans(len(rests))}
	untidy := markItems(b.Block.Buf, rests, delimiter, (separator + string(delimiter))[0], out, b.arena.Codes(len(rests)))
	if len(separator) > 1 || len(b.Range.Input.Dialect.Delimiter) > 1 {
		untidy = table.Sequence(len(rests))
	}
	// Cleaning only shortens a cell, so each is written again in the place that it has.
	for _, i := range untidy {
		row, start := b.rows[i], int(out.Spans[i].Start)
		array := out.Buf[:start]
		for f := field; f < int(row.Fields); f++ {
			if cell := b.Block.Cell(row, f, false); !table.IsNullText(cell) {
				array = appendItems(array, start, cell, separator)
			}
		}
		out.Spans[i].End = uint32(len(array))
	}
	return out
}

// markItems copies each span with ItemMark for its delimiters and separators. It
// lists the rows in which that is not enough, because they have an empty item,
// or a byte that may be a space, a quote or an escape.
func markItems(buf []byte, rests []table.Span, delimiter, separator byte, out *table.Vector, untidy []uint32) []uint32 {
	from, to, at, list, n := swar.Open(buf), swar.Open(out.Buf), uint64(0), swar.OpenList(untidy), uint64(0)
	delimiters, separators := swar.Repeat(delimiter), swar.Repeat(separator)
	for i, s := range rests {
		size := uint64(s.End - s.Start)
		odd, previous := uint64(0), uint64(1<<63)
		for k := uint64(0); k < size; k += 8 {
			word := from.Word(uint64(s.Start) + k)
			marks := swar.Equal(word, delimiters) | swar.Equal(word, separators)
			strange := (swar.Below(word, '(') | word&swar.Highs | swar.Equal(word, '\\'*swar.Ones)) &^ marks
			odd |= (strange | marks&(marks<<8|previous>>56)) & swar.First(size-k)
			previous = marks
			to.SetWord(at+k, word&^(marks>>7*0xff)|marks>>7*table.ItemMark)
		}
		out.Spans[i] = table.Span{Start: uint32(at), End: uint32(at + size)}
		at += size
		list.Set(n, uint64(i))
		n += swar.Bit(odd != 0 || size > 0 && to.Byte(at-1) == table.ItemMark)
	}
	return untidy[:n]
}
