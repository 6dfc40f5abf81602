package parse

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"unicode/utf8"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// readTexts reads char, varchar and binary. In the first two, as in a string, no word means NULL.
func (r Reader) readTexts(cells *table.Vector, arena *table.Arena) (values *table.Vector, misfits, nulled []uint32) {
	buf, spans := arena.Bytes(2*table.TextSize(cells.Spans) + len(cells.Spans))[:0], arena.Spans(len(cells.Spans))
	for row := range spans {
		start, text, fits := len(buf), cells.Text(row), true
		switch {
		case table.IsNullText(text):
			buf = append(buf, table.NullMark)
		case r.Type.Kind != table.Binary:
			buf, fits = r.appendBounded(buf, text)
		case len(trim(text)) > 0 && IsNullWord(trim(text)):
			buf, nulled = append(buf, table.NullMark), append(nulled, uint32(row))
		default:
			buf, fits = appendBinary(buf, trim(text))
		}
		if !fits {
			buf, misfits = append(buf[:start], table.NullMark), append(misfits, uint32(row))
		}
		spans[row] = table.Span{Start: uint32(start), End: uint32(len(buf))}
	}
	return &table.Vector{Type: r.Type, Buf: swar.Pad(buf), Spans: spans}, misfits, nulled
}

func (r Reader) appendBounded(dst, text []byte) (with []byte, fits bool) {
	if r.Type.Kind == table.Char {
		text = bytes.TrimRight(text, " ")
	}
	return append(dst, text...), len(text) <= r.Type.Precision || utf8.RuneCount(text) <= r.Type.Precision
}

var strictBase64 = base64.StdEncoding.Strict()

func appendBinary(dst, text []byte) (with []byte, fits bool) {
	var space [64]byte
	raw, err := strictBase64.AppendDecode(space[:0], text)
	return hex.AppendEncode(dst, raw), err == nil
}
