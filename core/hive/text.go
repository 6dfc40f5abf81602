package hive

import (
	"bytes"

	"hiveprep/core/notice"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// TextFormat is the delimiters of Hive's text format.
type TextFormat struct{ Field, Item byte }

// Encode writes the rows of named columns as text. Each row of the result is one line with its line end,
// and the lines lie in order in its Buf. It reports whether it escaped anything, and refuses a
// value that Hive would read back as another.
func (f TextFormat) Encode(names []string, columns []*table.Vector, arena *table.Arena) (
	lines *table.Vector, escaped bool, err error,
) {
	e := textEncoder{TextFormat: f, arena: arena}
	cells, size := make([]textColumn, len(columns)), 0
	for i, column := range columns {
		text, refusal := e.column(column)
		if refusal != nil {
			return nil, false, refusal.With("column", names[i])
		}
		cells[i] = textColumn{swar.Open(text.Buf), text.Spans}
		if column.Type.IsText() || column.Type.Precision > table.MaxPrecision {
			size += len(text.Spans) + table.TextSize(text.Spans)
		} else {
			size += len(text.Spans) * (1 + table.MaxValueBytes)
		}
	}
	lines = &table.Vector{Buf: arena.Bytes(size), Spans: arena.Spans(columns[0].Len())}
	lines.Buf = lines.Buf[:joinCells(cells, f.Field, lines)]
	return lines, e.escaped, nil
}

var nullText = []byte(`\N`)

// A textEncoder spells the cells of one batch.
type textEncoder struct {
	TextFormat
	arena   *table.Arena
	escaped bool
	// hasMarkedItems says that escape met an array with a NULL or an empty item, which it cannot spell.
	hasMarkedItems bool
}

// column gives a flat vector of cells.
func (e *textEncoder) column(v *table.Vector) (*table.Vector, *notice.Notice) {
	switch {
	case v.Type.IsString():
		return v.Map(e.arena, e.escape).Flat(e.arena), nil
	case !v.Type.IsNested():
		return v.Map(e.arena, e.format).Flat(e.arena), nil
	case v.Type == table.Array.Type():
		e.hasMarkedItems = false
		if text := v.Map(e.arena, e.escape); !e.hasMarkedItems {
			return text.Flat(e.arena), nil
		}
	}
	if refusal := TooDeep(table.Column{Type: v.Type}); refusal != nil {
		return nil, refusal
	}
	return e.nested(v.Flat(e.arena), e.delimiters()[:1+levels(v.Type)], 1)
}

func (e *textEncoder) format(flat *table.Vector) *table.Vector {
	return table.Format(flat, nullText, e.arena)
}

type textColumn struct {
	text  swar.Memory
	spans []table.Span
}

func joinCells(columns []textColumn, delimiter byte, lines *table.Vector) (size uint64) {
	to, at := swar.Open(lines.Buf), uint64(0)
	for row := range lines.Spans {
		start := at
		for c := range columns {
			from, s := columns[c].text, columns[c].spans[row]
			source, n := uint64(s.Start), uint64(s.End-s.Start)
			// Whole words overshoot, and the next cell writes over the excess.
			to.SetWord(at, from.Word(source))
			to.SetWord(at+8, from.Word(source+8))
			to.SetWord(at+16, from.Word(source+16))
			for k := uint64(24); k < n; k += 32 {
				to.SetWord(at+k, from.Word(source+k))
				to.SetWord(at+k+8, from.Word(source+k+8))
				to.SetWord(at+k+16, from.Word(source+k+16))
				to.SetWord(at+k+24, from.Word(source+k+24))
			}
			to.SetByte(at+n, delimiter)
			at += n + 1
		}
		to.SetByte(at-1, '\n')
		lines.Spans[row] = table.Span{Start: uint32(start), End: uint32(at)}
	}
	return at
}

// escape returns strings, or arrays of plain ones, as Hive reads them. Most cells need nothing, and are not copied.
func (e *textEncoder) escape(v *table.Vector) *table.Vector {
	item := e.Field
	if v.Type.Kind == table.Array {
		item = e.Item
	}
	special := findSpecial(v, e.Field, item, e.arena.Codes(len(v.Spans)))
	if len(special) == 0 && v.Type.Kind != table.Array {
		return v
	}
	size := table.TextSize(v.Spans)
	for _, row := range special {
		size += 2 * len(v.Text(int(row)))
	}
	out := &table.Vector{Buf: e.arena.Bytes(size), Spans: e.arena.Spans(len(v.Spans))}
	out.Buf = out.Buf[:copyWithItems(v, e.Item, out)]
	for _, row := range special {
		start := len(out.Buf)
		out.Buf = e.appendEscaped(out.Buf, v.Text(int(row)), []byte{e.Field, item})
		out.Spans[row] = table.Span{Start: uint32(start), End: uint32(len(out.Buf))}
	}
	return out
}

// appendEscaped takes the first two delimiters and any after them, which are all control characters.
func (e *textEncoder) appendEscaped(dst, text, delimiters []byte) []byte {
	field, item, deeper := delimiters[0], delimiters[1], delimiters[2:]
	for _, b := range text {
		switch {
		case b == table.NullMark:
			dst = append(dst, nullText...)
		case b == table.ItemMark:
			dst = append(dst, e.Item)
		case b > table.ItemMark:
			e.hasMarkedItems = true
		case b == '\n':
			dst, e.escaped = append(dst, '\\', 'n'), true
		case b == '\r':
			dst, e.escaped = append(dst, '\\', 'r'), true
		case b == '\\' || b == field || b == item || b < ' ' && bytes.IndexByte(deeper, b) >= 0:
			dst, e.escaped = append(dst, '\\', b), true
		default:
			dst = append(dst, b)
		}
	}
	return dst
}

// findSpecial lists the rows that are NULL or hold a control character, a backslash, a delimiter or a marked item.
func findSpecial(v *table.Vector, field, item byte, rows []uint32) []uint32 {
	text, list, n := swar.Open(v.Buf), swar.OpenList(rows), uint64(0)
	fields, items := swar.Repeat(field), swar.Repeat(item)
	for i, s := range v.Spans {
		at, left := uint64(s.Start), uint64(s.End-s.Start)
		found := uint64(0)
		for {
			a, b, masks := text.Word(at), text.Word(at+8), swar.Masks(min(left, 16))
			found |= specialBytes(a, fields, items)&masks[0] | specialBytes(b, fields, items)&masks[1]
			if left <= 16 {
				break
			}
			at, left = at+16, left-16
		}
		list.Set(n, uint64(i))
		n += swar.Bit(found != 0)
	}
	return rows[:n]
}

// specialBytes sets the high bit of a word's first special byte, and of none before it.
// That is half the work of marking each exactly. The delimiters are ASCII.
func specialBytes(word, fields, items uint64) uint64 {
	const backslashes, ones = '\\' * swar.Ones, swar.Ones
	ascii := (word - 14*ones) | ((word ^ backslashes) - ones) | ((word ^ fields) - ones) | ((word ^ items) - ones)
	// Bytes from 0xfd, which mark NULL and an empty item, lose their high bit when 3 is added.
	return (ascii&^word | word&^(word+3*ones)) & swar.Highs
}

// copyWithItems copies cells, putting the item delimiter for each ItemMark, and returns their size.
func copyWithItems(v *table.Vector, item byte, out *table.Vector) uint64 {
	from, to, at, change := swar.Open(v.Buf), swar.Open(out.Buf), uint64(0), uint64(item^table.ItemMark)
	for i, s := range v.Spans[:len(out.Spans)] {
		n := uint64(s.End - s.Start)
		for k := uint64(0); k < n; k += 16 {
			a, b := from.Word(uint64(s.Start)+k), from.Word(uint64(s.Start)+k+8)
			to.SetWord(at+k, a^swar.Equal(a, table.ItemMark*swar.Ones)>>7*change)
			to.SetWord(at+k+8, b^swar.Equal(b, table.ItemMark*swar.Ones)>>7*change)
		}
		out.Spans[i] = table.Span{Start: uint32(at), End: uint32(at + n)}
		at += n
	}
	return at
}
