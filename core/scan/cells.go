package scan

import (
	"bytes"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// Column returns one field of the given rows as text: unquoted, and unless raw,
// trimmed and with \N as NULL. A field that a row lacks is NULL. It also counts
// the cells that it trimmed.
func (b *Block) Column(rows []Row, field int, raw bool, arena *table.Arena) (cells *table.Vector, trimmed int) {
	spans := arena.Spans(len(rows))
	for _, i := range b.plainCells(rows, field, spans, arena.Codes(len(rows))) {
		var changed bool
		if spans[i], changed = b.cell(rows[i], field, raw); changed {
			trimmed++
		}
	}
	return &table.Vector{Buf: b.Buf, Spans: spans}, trimmed
}

// edgy holds 1 for a byte that may need care at the edge of a cell. 0xc2 and 0xe3
// start, and 0xa0 and 0x80 end, the no-break and the ideographic space.
var edgy = [256]uint8{' ': 1, '\t': 1, '\r': 1, '\\': 1, 0xc2: 1, 0xa0: 1, 0xe3: 1, 0x80: 1, 0xef: 1}

// plainCells finds the cells that need at most their quotes taken off, and returns the other rows.
func (b *Block) plainCells(rows []Row, field int, spans []table.Span, rest []uint32) []uint32 {
	text, marks, others, n := swar.Open(b.Buf), swar.OpenList(b.marks), swar.OpenList(rest), uint64(0)
	care := &edgy
	step, quote := uint64(field)*uint64(b.stride), uint64(b.dialect.Quote)|swar.Bit(b.dialect.Quote == 0)<<8
	for i, row := range rows[:len(spans)] {
		has := swar.Bit(int(row.Fields) > field)
		mark := (uint64(row.first) + step) & -has
		start, end := (marks.At(mark)+1)&-has, marks.At(mark+1)&-has|(1-has)
		filled := swar.Bit(end > start)
		end -= swar.Bit(text.Byte(end-1) == '\r') & filled & has
		head, tail := text.Byte(start), text.Byte(end-1)
		quoted := swar.Bit(head == quote) & filled
		spans[i] = table.Span{Start: uint32(start + quoted), End: uint32(end - quoted)}
		odd := uint64(care[uint8(head)]|care[uint8(tail)])&filled | (1 - has)
		others.Set(uint64(i), odd)
		n += odd
	}
	return swar.Flagged(rest, n)
}

// bounds is a field as it was written, without a line end's CR.
func (b *Block) bounds(row Row, field int) (start, end uint32) {
	mark := row.first + uint32(field)*b.stride
	start, end = b.marks[mark]+1, b.marks[mark+1]
	if end > start && b.Buf[end-1] == '\r' {
		end--
	}
	return start, end
}

func (b *Block) cell(row Row, field int, raw bool) (span table.Span, trimmed bool) {
	if int(row.Fields) <= field {
		return b.null, false
	}
	start, end := b.bounds(row, field)
	d := b.dialect
	if end > start && d.Quote != 0 && b.Buf[start] == d.Quote {
		return table.Span{Start: start + 1, End: end - 1}, false
	}
	if field > 0 && end > start && b.Buf[start] == ' ' && d.separator() != d.Delimiter {
		start++
	}
	if raw {
		return table.Span{Start: start, End: end}, false
	}
	span = Trim(b.Buf, table.Span{Start: start, End: end})
	if string(b.Buf[span.Start:span.End]) == `\N` {
		return b.null, false
	}
	return span, span.End-span.Start != end-start
}

// Trim narrows a span past spaces, tabs, CRs, no-break and ideographic spaces, and byte-order marks.
func Trim(buf []byte, s table.Span) table.Span {
	for size := uint32(1); size <= 3 && size <= s.End-s.Start; size++ {
		if isSpace(buf[s.Start : s.Start+size]) {
			s.Start, size = s.Start+size, 0
		} else if isSpace(buf[s.End-size : s.End]) {
			s.End, size = s.End-size, 0
		}
	}
	return s
}

func isSpace(text []byte) bool {
	s := string(text)
	return s == " " || s == "\t" || s == "\r" || s == "\u00a0" || s == "\u3000" || s == "\ufeff"
}

// Cell is one field of a row, as Column gives it.
func (b *Block) Cell(row Row, field int, raw bool) []byte {
	span, _ := b.cell(row, field, raw)
	return b.Buf[span.Start:span.End]
}

// Filled is a row's field count without the empty fields at its end.
func (b *Block) Filled(row Row) int {
	count := int(row.Fields)
	for count > 0 && len(b.Cell(row, count-1, false)) == 0 {
		count--
	}
	return count
}

// Rest returns the given field of a row and all after it, as they were written
// but for escapes, and the byte between them.
func (b *Block) Rest(row Row, field int) (rest table.Span, delimiter byte) {
	if int(row.Fields) > field {
		rest.Start, _ = b.bounds(row, field)
		_, rest.End = b.bounds(row, int(row.Fields)-1)
	}
	return rest, b.dialect.Delimiter[0]
}

// IsEmpty reports whether a field may be missing or hold only spaces. It is quick, and errs towards yes.
func (b *Block) IsEmpty(row Row, field int) bool {
	if int(row.Fields) <= field {
		return true
	}
	first := b.Buf[b.marks[row.first+uint32(field)*b.stride]+1]
	return first < '0' || first == b.dialect.Delimiter[0]
}

// IsBlank reports whether row i holds nothing but empty fields.
func (b *Block) IsBlank(i int) bool {
	row := b.Rows[i]
	if row.Fields <= 0 {
		return len(bytes.TrimSpace(b.Raw(i))) == 0
	}
	return len(b.Cell(row, 0, false)) == 0 && b.Filled(row) == 0
}
