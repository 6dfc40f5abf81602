package scan

import (
	"bytes"
	"encoding/hex"
	"regexp"
	"unicode"
	"unicode/utf8"

	"hiveprep/core/swar"
)

// logRecord scans the line at start by the log format, and returns where the next
// begins. A line that stops after a whole field is short, not broken.
func (s *Scanner) logRecord(start int) int {
	b, format := &s.block, s.block.dialect.Log
	text, lineEnd := swar.Open(b.Buf), s.lineEnd(start)
	row := Row{first: uint32(len(b.marks)), Start: uint32(start), Line: uint32(b.Lines)}
	end := lineEnd
	for end > start && (b.Buf[end-1] == '\r' || b.Buf[end-1] == ' ') {
		end--
	}
	line, at := b.Buf[:end], start+len(format.prefix)
	fits := hasAt(line, start, format.prefix)
	for i := 0; fits && i < len(format.variables) && at < end; i++ {
		v := &format.variables[i]
		valueEnd := v.find(text, line, at)
		fits = valueEnd < end || v.until == "" || v.until[0] == ' '
		if v.isRequest {
			b.markRequest(text, at, valueEnd)
		} else {
			b.markValue(at, valueEnd)
		}
		at = valueEnd + len(v.until)
	}
	if fits && at >= end {
		row.Fields = int32(len(b.marks)-int(row.first)) / 2
	}
	b.Rows, b.Lines = append(b.Rows, row), b.Lines+1
	return lineEnd + 1
}

func hasAt(line []byte, at int, literal string) bool {
	return at+len(literal) <= len(line) && string(line[at:at+len(literal)]) == literal
}

// find returns where the value that starts at at ends: at its literal, or at as much of it as the line has left.
func (v *variable) find(text swar.Memory, line []byte, at int) int {
	if v.until == "" {
		return len(line)
	}
	stop, escape := v.until[0], v.until[0]
	if v.quoted {
		escape = '\\'
	}
	for spaces := v.spaces; ; at++ {
		switch at = text.Find(at, len(line), stop, escape); {
		case at == len(line):
			return at
		case line[at] != stop:
			at++
		case spaces > 0:
			spaces--
		case v.isList && stop == ' ' && (line[at-1] == ',' || line[at-1] == ':' || hasAt(line, at, " : ")):
		case v.isAddresses && stop == ' ' && at > 0 && line[at-1] == ',':
		case len(v.until) == 1 || hasAt(line, at, v.until[:min(len(v.until), len(line)-at)]):
			return at
		case v.quoted && at > 1 && hasAt(line, at-2, `] "`): // it was cut off, and here is the next line's request
			return len(line)
		}
	}
}

// markValue adds a field. A lone dash is a log's NULL.
func (b *Block) markValue(start, end int) {
	if end == start+1 && b.Buf[start] == '-' {
		start, end = int(b.null.Start), int(b.null.End)
	}
	b.marks = append(b.marks, uint32(start-1), uint32(end))
}

func (b *Block) markRequest(text swar.Memory, start, end int) {
	methodEnd, urlEnd := start, end
	for methodEnd < end && (b.Buf[methodEnd]-'A' < 26 || b.Buf[methodEnd] == '-' && methodEnd > start) {
		methodEnd++
	}
	for urlEnd > methodEnd && text.Byte(uint64(urlEnd)) != ' ' || urlEnd == end && urlEnd > methodEnd {
		urlEnd--
	}
	noStart, noEnd := b.null.Start-1, b.null.End
	switch line := b.Buf[:end]; {
	case methodEnd > start && hasAt(line, methodEnd, " ") && urlEnd > methodEnd+1 && hasAt(line, urlEnd, " HTTP/"):
		b.marks = append(b.marks, uint32(start-1), uint32(methodEnd), uint32(methodEnd), uint32(urlEnd), uint32(urlEnd),
			uint32(end), noStart, noEnd)
	case methodEnd > start && hasAt(line, methodEnd, " /"): // HTTP/0.9 names no protocol
		b.marks = append(b.marks, uint32(start-1), uint32(methodEnd), uint32(methodEnd), uint32(end), noStart, noEnd,
			noStart, noEnd)
	default:
		b.marks = append(b.marks, noStart, noEnd, noStart, noEnd, noStart, noEnd)
		b.markValue(start, end)
	}
}

// unescapeLog decodes Nginx's \xE4 and Apache's \". A value that would not be
// plain text, such as a TLS handshake, stays as written.
func (b *Block) unescapeLog() {
	if bytes.IndexByte(b.Buf, '\\') < 0 {
		return
	}
	for i := range b.Rows {
		row := b.Rows[i]
		if row.Fields <= 0 || bytes.IndexByte(b.Raw(i), '\\') < 0 {
			continue
		}
		for mark := row.first; mark < row.first+2*uint32(row.Fields); mark += 2 {
			value := b.Buf[b.marks[mark]+1 : b.marks[mark+1]]
			if plain := unescaped(value); len(plain) < len(value) && utf8.Valid(plain) &&
				!bytes.ContainsFunc(plain, unicode.IsControl) {
				b.marks[mark] = uint32(len(b.Buf) - 1)
				b.Buf = append(b.Buf, plain...)
				b.marks[mark+1], b.Buf = uint32(len(b.Buf)), append(b.Buf, ' ')
			}
		}
	}
}

var escapePattern = regexp.MustCompile(`\\(x[0-9A-Fa-f]{2}|["\\])`)

func unescaped(value []byte) []byte {
	if bytes.IndexByte(value, '\\') < 0 {
		return value
	}
	return escapePattern.ReplaceAllFunc(value, func(escape []byte) []byte {
		if escape[1] != 'x' {
			return escape[1:]
		}
		decoded, _ := hex.AppendDecode(nil, escape[2:]) // the pattern has checked it
		return decoded
	})
}
