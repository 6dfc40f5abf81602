package scan

import (
	"bytes"
	"strings"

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
		spans[i], changed = b.cell(rows[i], field, raw)
		if changed {
			trimmed++
		}
	}
	for i := 0; b.dialect.Guards != "" && !raw && i < len(spans); i++ {
		spans[i] = b.unguard(spans[i])
	}
	return &table.Vector{Buf: b.Buf, Spans: spans}, trimmed
}

// unguard takes off what an exporter added to keep a spreadsheet from reading a cell as a number or a formula.
func (b *Block) unguard(s table.Span) table.Span {
	for _, guard := range []byte(b.dialect.Guards) {
		cell := b.Buf[s.Start:s.End]
		if guard == '\t' && len(cell) > 0 && cell[len(cell)-1] == guard {
			s.End--
		} else if len(cell) > 0 && cell[0] == guard &&
			(guard != '\'' || len(cell) > 1 && strings.IndexByte("-+=@", cell[1]) >= 0) {
			s.Start++
		}
	}
	return s
}

// The kinds of byte that need care at the edge of a cell.
const spaceByte, quoteByte = 1, 2

// edgy holds spaceByte for what may be a space or an escape. 0xc2, 0xe3 and 0xef start, and
// 0xa0, 0x80 and 0xbf end, the no-break space, the ideographic space and the byte-order mark.
var edgy = [256]uint8{' ': 1, '\t': 1, '\r': 1, '\\': 1, 0xc2: 1, 0xa0: 1, 0xe3: 1, 0x80: 1, 0xef: 1, 0xbf: 1}

// plainCells finds the cells that need at most their quotes taken off, and returns the other rows.
func (b *Block) plainCells(rows []Row, field int, spans []table.Span, rest []uint32) []uint32 {
	text, marks, out, others, n := swar.Open(b.Buf), swar.OpenExact(b.marks), swar.OpenExact(spans),
		swar.OpenList(rest), uint64(0)
	care := edgy
	care[b.dialect.Quote] |= quoteByte * uint8(swar.Bit(b.dialect.Quote != 0))
	step := uint64(field) * uint64(b.stride)
	for i := range rows[:len(spans)] {
		row := &rows[i]
		if int(row.Fields) > field {
			span := marks.Word(4*(uint64(row.first)+step)) + 1 // two marks side by side are nearly a Span
			start, end := span&0xffffffff, span>>32
			head := uint64(care[uint8(text.Byte(start))])
			if head|uint64(care[uint8(text.Byte(end-1))]) == 0 || end <= start {
				out.SetWord(8*uint64(i), span)
				continue
			}
			end -= swar.Bit(text.Byte(end-1) == '\r')
			if quoted := head / quoteByte; (head|uint64(care[uint8(text.Byte(end-1))]))&spaceByte == 0 {
				out.SetWord(8*uint64(i), (start+quoted)|(end-quoted)<<32)
				continue
			}
		}
		others.Set(n, uint64(i))
		n++
	}
	return rest[:n]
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
	if string(b.Buf[span.Start:span.End]) == `\N` && !d.Escapes {
		return b.null, false
	}
	return span, span.End-span.Start != end-start
}

// Trim narrows a span past spaces, tabs, CRs, no-break and ideographic spaces, and byte-order marks.
func Trim(buf []byte, s table.Span) table.Span {
	if s.Start == s.End || edgy[buf[s.Start]]|edgy[buf[s.End-1]] == 0 {
		return s
	}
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
	if !raw {
		span = b.unguard(span)
	}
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

// IsRule reports whether row i is a line that was drawn across the table.
func (b *Block) IsRule(i int) bool {
	raw := b.Raw(i)
	isWritten := func(r rune) bool { return !strings.ContainsRune("-=+|:,; \t", r) && (r < '─' || r > '╿') }
	return !bytes.ContainsFunc(raw, isWritten) &&
		(bytes.Contains(raw, []byte("---")) || bytes.Contains(raw, []byte("===")) || bytes.Contains(raw, []byte("──")))
}
