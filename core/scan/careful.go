package scan

import (
	"bytes"

	"hiveprep/core/swar"
)

// carefulRecord scans the one record at start and returns where the next begins.
// It copies the cells after the text, without their escapes, laid out as
// simpleRecords would have found them.
func (s *Scanner) carefulRecord(start int) (int, error) {
	b, d := &s.block, s.block.dialect
	text, memory, separator := b.Buf[:s.size], swar.Open(b.Buf), d.separator()
	row := Row{first: uint32(len(b.marks)), Start: uint32(start), Line: uint32(b.Lines)}
	oldSize, lines, whole := len(b.Buf), 1, false
	b.marks = append(b.marks, uint32(oldSize-1))

	at := start
	for !whole {
		opening := at
		for separator != " " && opening < len(text) && text[opening] == ' ' {
			opening++
		}
		end := opening
		if d.Quote != 0 && opening < len(text) && text[opening] == d.Quote {
			end = s.quotedCell(text, memory, opening)
			lines += bytes.Count(text[opening:end], []byte{d.Newline})
			for end < len(text) && (text[end] == ' ' && separator != " " || text[end] == '\r' && d.Newline != '\r') {
				end++
			}
		} else {
			for end = memory.Find(end, len(text), separator[0], d.Newline); end < len(text) && !startsField(text[end:], separator, d.Newline); {
				end = memory.Find(end+1, len(text), separator[0], d.Newline)
			}
			b.Buf = append(b.Buf, text[at:end]...)
		}
		if end == len(text) && !s.complete {
			return 0, errShort
		}
		if end == len(text) || !startsField(text[end:], separator, d.Newline) {
			break
		}
		b.marks, b.Buf = append(b.marks, uint32(len(b.Buf))), append(b.Buf, separator[0])
		row.Fields++
		if whole, at = text[end] == d.Newline, end+len(separator); whole {
			at = end + 1
		}
	}
	b.Buf = swar.Pad(b.Buf)
	if !whole || lines > 1 && !d.believes(text[start:at], lines, int(row.Fields)) {
		b.Buf, b.marks = b.Buf[:oldSize], b.marks[:row.first+1]
		row.Fields, lines, at = Broken, 1, s.lineEnd(start)+1
	}
	b.Rows, b.Lines = append(b.Rows, row), b.Lines+lines
	return at, nil
}

// believes reports whether a record that spans lines is one, and not several that a stray quote has joined.
func (d *Dialect) believes(record []byte, lines, fields int) bool {
	if len(record) > MaxRecord || fields < d.MinFields || d.MaxFields > 0 && fields > d.MaxFields {
		return false
	}
	if !d.Wary || lines < 3 || fields < 2 {
		return true
	}
	for line := range bytes.SplitSeq(record, []byte{d.Newline}) {
		if len(bytes.TrimSpace(line)) > 0 && bytes.Count(line, []byte(d.separator())) < fields-1 {
			return true
		}
	}
	return false
}

func startsField(text []byte, separator string, newline byte) bool {
	return text[0] == newline || len(text) >= len(separator) && string(text[:len(separator)]) == separator
}

// quotedCell copies the cell that opens at start, and returns the position after
// its closing quote, or the end of the text if it has none.
func (s *Scanner) quotedCell(text []byte, memory swar.Memory, start int) int {
	b, quote := &s.block, s.block.dialect.Quote
	escape := quote
	if b.dialect.Backslash {
		escape = '\\'
	}
	b.Buf = append(b.Buf, quote)
	for at := start + 1; ; {
		end := memory.Find(at, len(text), quote, escape)
		if end+1 >= len(text) {
			return len(text)
		}
		b.Buf = append(b.Buf, text[at:end+1]...)
		at = end + 1
		switch next := text[at]; {
		case next == quote || text[end] == '\\' && next == '\\':
			b.Buf[len(b.Buf)-1] = next
			at++
		case text[end] == quote:
			return at
		}
	}
}
