package xlsx

import (
	"bufio"
	"bytes"
	"io"
	"unicode"
	"unicode/utf8"
)

// Lines is a sheet as comma-separated text, with a line for each row.
// Rows leave off their empty cells, so the lines wait here until the widest is known.
type Lines struct {
	Uncomputed     int // formulas without a stored result
	MergedMeasures int // numbers that were merged down, and stay in their first row

	page          // the one being filled
	full   []page // in pages, so that nothing is copied to grow
	size   int64  // of those
	count  int    // lines ended
	width  int    // of the line being made
	widest int
	// Of the lines that are not blank.
	filled, fields int64
}

type page struct {
	text []byte
	ends []lineEnd // blank lines have none, and stay blank
}

type lineEnd struct{ at, width int32 }

const pageSize = 256 << 10

// startField returns the text, ready for a field in a column, or in the next that is free.
func (l *Lines) startField(column int) []byte {
	text, column := l.text, max(column, l.width+1)
	for range column - max(l.width, 1) {
		text = append(text, ',')
	}
	l.width = column
	return text
}

func (l *Lines) endLine() {
	if l.width > 0 {
		l.ends = append(l.ends, lineEnd{int32(len(l.text)), int32(l.width)})
		l.widest, l.filled, l.fields = max(l.widest, l.width), l.filled+1, l.fields+int64(l.width)
	}
	l.text, l.width, l.count = append(l.text, '\n'), 0, l.count+1
	if len(l.text) >= pageSize {
		l.full, l.size = append(l.full, l.page), l.held()
		l.page = page{text: make([]byte, 0, pageSize+pageSize/16)}
	}
}

func (l *Lines) held() int64 { return l.size + int64(len(l.text)) }

// Size is how many bytes Write writes.
func (l *Lines) Size() int64 { return l.held() + l.filled*int64(l.widest) - l.fields }

// Write writes the lines, all of one width.
func (l *Lines) Write(to io.Writer) error {
	out, padding := bufio.NewWriterSize(to, int(min(l.Size(), pageSize))), bytes.Repeat([]byte(","), l.widest)
	for _, page := range append(l.full, l.page) {
		start := int32(0)
		for _, end := range page.ends {
			if int(end.width) < l.widest {
				_, _ = out.Write(page.text[start:end.at]) // a failure stays, for the write below
				_, _ = out.Write(padding[end.width:])
				start = end.at
			}
		}
		if _, err := out.Write(page.text[start:]); err != nil {
			return err
		}
	}
	return out.Flush()
}

var needsQuotes = [256]bool{',': true, '"': true, '\r': true, '\n': true}

// appendField adds text, in quotes where encoding/csv would put them.
func appendField(line, text []byte) []byte {
	first, _ := utf8.DecodeRune(text)
	quoted := unicode.IsSpace(first) || string(text) == `\.`
	for i := 0; i < len(text) && !quoted; i++ {
		quoted = needsQuotes[text[i]]
	}
	if !quoted {
		return append(line, text...)
	}
	line = append(line, '"')
	for _, b := range text {
		line = append(line, b)
		if b == '"' {
			line = append(line, b)
		}
	}
	return append(line, '"')
}
