package clean

import (
	"bytes"
	"slices"
	"strings"

	"hiveprep/core/scan"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// judgeShapes drops the records that are no rows or have the wrong number of
// fields, and leaves the others in b.rows.
func (p *Pass) judgeShapes(b *Batch, rows []scan.Row) {
	in, block := b.Range.Input, b.Block
	s := p.shapes[in]
	// Only a record that starts like a blank one, a rule, a comment or the header can be one.
	var suspect [256]uint8
	for _, first := range []byte(" \t\r\n\xef\xc2\xe3-+=\xe2" + in.Layout.Comment + (in.Dialect.Delimiter + " ")[:1]) {
		suspect[first] = 1
	}
	suspect[in.Dialect.Quote] = 1
	if len(in.Header) > 0 && in.Header[0] != "" {
		suspect[in.Header[0][0]], suspect[in.Header[0][0]^0x20] = 1, 1
	}
	usualLeast, usualSpread := uint32(s.full), uint32(s.most-s.full)
	if !b.Range.InBody() {
		usualLeast, usualSpread = 1<<31, 0
	}

	records, text, n := b.arena.Codes(len(rows)), swar.Open(block.Buf), 0
	passed, _ := slices.BinarySearch(in.Totals, block.Start)
	totals := in.Totals[passed:]
	for i, row := range block.Rows {
		if len(totals) > 0 && totals[0] <= block.Offset(i) {
			isTotal := totals[0] == block.Offset(i)
			totals = totals[1:]
			if isTotal {
				b.fates[i], b.lost = totalRow, append(b.lost, uint32(i))
				continue
			}
		}
		if uint32(row.Fields)-usualLeast > usualSpread || row.Fields <= 0 ||
			suspect[uint8(text.Byte(uint64(row.Start)))] != 0 || p.gathered && block.IsEmpty(row, s.least-1) {
			if reason := p.judgeShape(b, i, s); reason != keptRow {
				b.fates[i], b.lost = reason, append(b.lost, uint32(i))
				continue
			}
		}
		rows[n], records[n] = row, uint32(i)
		n++
	}
	b.rows, b.records = rows[:n], records[:n]
}

func (p *Pass) judgeShape(b *Batch, record int, s *shape) reasonID {
	in, block := b.Range.Input, b.Block
	row := block.Rows[record]
	fields := int(row.Fields)
	switch {
	case block.IsBlank(record):
		return blankLine
	case in.Layout.Comment != "" && bytes.HasPrefix(block.Raw(record), []byte(in.Layout.Comment)):
		return commentLine
	case (in.Width > 1 || !b.Range.InBody()) && block.IsRule(record):
		return ruleLine
	case !b.Range.InBody() && b.Range.Lo >= in.FootAt:
		return footnote
	case !b.Range.InBody() && block.Offset(record) < in.HeaderAt:
		return titleLine
	case !b.Range.InBody():
		return headerLine
	case fields == scan.NotUTF8:
		return badEncoding
	case fields == scan.Broken && in.Dialect.Log != nil:
		return badLogLine
	case fields == scan.Broken:
		return brokenQuote
	case startsLikeHeader(block, row, in.Header):
		if block.Filled(row) == len(in.Header) {
			return headerLine
		}
		b.Tally.OtherHeaders++
		return otherHeader
	case p.gathered && block.IsEmpty(row, s.least-1): // a spreadsheet pads rows of varying length
		fields = block.Filled(row)
	}
	if fields < s.full {
		b.Tally.Short++
	}
	switch {
	case fields < s.least:
		return shortRow
	case fields > s.most:
		return longRow
	}
	return keptRow
}

// startsLikeHeader reports whether a row has the header's cells, as far as both go.
func startsLikeHeader(block *scan.Block, row scan.Row, header []string) bool {
	// In a single column, a value may well equal the header.
	if len(header) == 0 || len(header) == 1 && !bytes.HasPrefix(block.Buf[row.Start:], []byte("\ufeff")) {
		return false
	}
	for i, name := range header {
		if i >= int(row.Fields) {
			return i >= 2
		}
		cell := block.Cell(row, i, false)
		if i == 0 && len(cell) == len(name)+2 { // a byte-order mark hid its opening quote
			cell = bytes.Trim(cell, `"`)
		}
		if len(cell) != len(name) || !strings.EqualFold(string(cell), name) {
			return false
		}
	}
	return true
}

func (b *Batch) requireEmpty(cells *table.Vector) {
	for _, row := range filledRows(cells) {
		b.dropMisshapen(row, longRow)
	}
}

func filledRows(cells *table.Vector) (rows []uint32) {
	for row, s := range cells.Spans {
		if s.Start != s.End && !table.IsNullText(cells.Buf[s.Start:s.End]) {
			rows = append(rows, uint32(row))
		}
	}
	return rows
}
