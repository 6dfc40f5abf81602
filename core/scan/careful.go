package scan

import (
	"bytes"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// maxSpanningCells stops a record that stray quotes join without end, where the dialect sets no bound on its fields.
const maxSpanningCells = 32

// A cutter copies one record's cells after the block's text, without their escapes, laid out as
// simpleRecords would have found them.
type cutter struct {
	*Block
	*Dialect
	text      []byte
	memory    swar.Memory
	separator string
	isLiteral bool // quotes are characters
	fields    int
	lines     int
}

// carefulRecord scans the one record at start and returns where the next begins.
func (s *Scanner) carefulRecord(start int) (int, error) {
	b, d := &s.block, s.block.dialect
	row := Row{first: uint32(len(b.marks)), Start: uint32(start), Line: uint32(b.Lines)}
	text, oldSize, lineEnd := b.Buf[:s.size], len(b.Buf), s.lineEnd(start)
	begin := func(text []byte) cutter {
		b.Buf, b.marks = b.Buf[:oldSize], append(b.marks[:row.first], uint32(oldSize-1))
		return cutter{Block: b, Dialect: d, text: text, memory: swar.Open(text), separator: d.separator(), lines: 1}
	}

	var c cutter
	var next int
	var whole bool
	if d.Gaps != nil {
		c, next, whole = begin(text), lineEnd+1, true
		c.ruledRecord(text[start:lineEnd])
	} else if d.Wrapped && s.unwrap(text[start:lineEnd]) {
		c = begin(s.inner)
		_, whole = c.record(0)
		next = lineEnd + 1
	} else {
		c = begin(text)
		next, whole = c.record(start)
		if !whole && next == len(text) && !s.complete {
			return 0, errShort
		}
		if next-start >= MaxRecord && !d.hasRecords(text[lineEnd+1:]) {
			return 0, errLong
		}
	}
	swallows := whole && c.lines > 1 && !d.Escapes && d.swallows(text[start:next], c.lines, c.fields)
	whole = whole && !swallows && (c.lines == 1 || d.believes(text[start:next], c.lines, c.fields))
	// Whoever writes commas or semicolons knows of quotes, so there a broken one is damage.
	if !whole && d.Bare && (swallows || c.separator != "," && c.separator != ";") {
		c = begin(text[:lineEnd+1])
		c.isLiteral = true
		next, whole = c.record(start)
		b.Strays++
	}
	row.Fields = int32(c.fields)
	if !whole {
		begin(text)
		row.Fields, c.lines, next = Broken, 1, lineEnd+1
	}
	b.Buf = swar.Pad(b.Buf)
	b.Rows, b.Lines = append(b.Rows, row), b.Lines+c.lines
	return next, nil
}

// unwrap reports whether a line is one quoted cell, and leaves its text in s.inner.
func (s *Scanner) unwrap(line []byte) bool {
	line = bytes.TrimSuffix(line, []byte("\r"))
	if len(line) < 2 || line[0] != '"' || line[len(line)-1] != '"' {
		return false
	}
	s.inner = s.inner[:0]
	for at := 1; at < len(line)-1; at++ {
		if line[at] == '"' {
			at++
			if at == len(line)-1 || line[at] != '"' {
				return false
			}
		}
		s.inner = append(s.inner, line[at])
	}
	s.inner = swar.Pad(append(s.inner, s.block.dialect.Newline))
	return true
}

// record returns where the next record begins, or else where this one broke.
func (c *cutter) record(at int) (next int, whole bool) {
	spanning := 0
	for at = c.skipRun(at); c.lines == 1 || c.fields < c.MaxFields || c.MaxFields == 0 && spanning < maxSpanningCells; {
		before := c.lines
		end := c.cell(at)
		if end == len(c.text) || !c.endsCell(end) {
			return end, false
		}
		c.marks, c.Buf = append(c.marks, uint32(len(c.Buf))), append(c.Buf, c.separator[0])
		c.fields, spanning = c.fields+1, spanning+min(c.lines-before, 1)
		if c.text[end] == c.Newline {
			return end + 1, true
		}
		at = c.skipRun(end + len(c.separator))
		if c.Runs && c.text[at] == '\r' && c.Newline != '\r' {
			at++
		}
		if c.Runs && at < len(c.text) && c.text[at] == c.Newline {
			return at + 1, true
		}
	}
	return at, false
}

func (c *cutter) skipRun(at int) int {
	for c.Runs && at < len(c.text)-1 && c.text[at] == ' ' {
		at++
	}
	return min(at, len(c.text)-1)
}

func (c *cutter) endsCell(at int) bool {
	return c.text[at] == c.Newline || bytes.HasPrefix(c.text[at:], []byte(c.separator))
}

// skipPadding passes the spaces and tabs beside a quoted cell, and the CR of a line end.
func (c *cutter) skipPadding(at int) int {
	for at < len(c.text) && (c.text[at] == ' ' || c.text[at] == '\t' || c.text[at] == '\r') && !c.endsCell(at) {
		at++
	}
	return at
}

// cell copies the cell at a position, and returns where it ends.
func (c *cutter) cell(at int) (end int) {
	opening := c.skipPadding(at)
	if c.Quote == 0 || bytes.IndexByte(c.text[at:opening], '\r') >= 0 || opening >= len(c.text)-1 {
		return c.bareCell(at)
	}
	if c.isLiteral {
		return c.keepingQuote(at, c.bareCell)
	}
	if c.text[opening] == '=' && c.text[opening+1] == c.Quote && c.isGuarded(opening+2) {
		opening++
	}
	if c.text[opening] == c.Quote {
		end = c.quotedCell(opening)
		c.lines += bytes.Count(c.text[opening:end], []byte{c.Newline})
		return c.skipPadding(end)
	}
	if c.Runs && c.text[opening] == '[' {
		closing := c.memory.Find(opening, len(c.text), ']', c.Newline)
		if closing < len(c.text) && c.text[closing] == ']' && c.endsAt(closing+1) {
			c.Buf = append(append(append(c.Buf, c.Quote), c.text[opening+1:closing]...), c.Quote)
			return c.skipPadding(closing + 1)
		}
	}
	return c.keepingQuote(at, c.bareCell)
}

func (c *cutter) endsAt(at int) bool {
	at = c.skipPadding(at)
	return at < len(c.text) && c.endsCell(at)
}

// isGuarded reports whether what follows =" is the rest of one text, and not of a formula.
func (c *cutter) isGuarded(at int) bool {
	closing := c.memory.Find(at, len(c.text), c.Quote, c.Newline)
	return closing < len(c.text) && c.text[closing] == c.Quote && c.endsAt(closing+1)
}

// keepingQuote puts quotes round a copied cell that starts with one of its own, which would be taken off.
func (c *cutter) keepingQuote(at int, copyCell func(int) int) (end int) {
	start := len(c.Buf)
	end = copyCell(at)
	if len(c.Buf) > start && c.Buf[start] == c.Quote {
		cell := bytes.Clone(bytes.TrimRight(c.Buf[start:], " \r"))
		c.Buf = append(append(append(c.Buf[:start], c.Quote), cell...), c.Quote)
	}
	return end
}

func (c *cutter) bareCell(at int) (end int) {
	if c.Escapes {
		return c.escapedCell(at)
	}
	end = c.memory.Find(at, len(c.text), c.separator[0], c.Newline)
	for end < len(c.text) && !c.endsCell(end) {
		end = c.memory.Find(end+1, len(c.text), c.separator[0], c.Newline)
	}
	c.Buf = append(c.Buf, c.text[at:end]...)
	return end
}

func (c *cutter) escapedCell(at int) (end int) {
	if bytes.HasPrefix(c.text[at:], []byte(`\N`)) && c.endsAt(at+2) {
		c.Buf = append(c.Buf, table.NullMark)
		return c.skipPadding(at + 2)
	}
	for ; at < len(c.text) && !c.endsCell(at); at++ {
		if c.text[at] == '\\' && at+1 < len(c.text) && c.isEscaped(c.text[at+1]) {
			at++
			c.lines += int(swar.Bit(c.text[at] == c.Newline))
		}
		c.Buf = append(c.Buf, c.text[at])
	}
	return at
}

func (c *cutter) isEscaped(b byte) bool {
	return b == '\\' || b == '"' || b == c.Newline || b == c.separator[0]
}

// quotedCell copies the cell that opens at start, and returns the position after
// its closing quote, or the end of the text if it has none.
func (c *cutter) quotedCell(start int) int {
	text, quote, escape := c.text, c.Quote, c.Quote
	if c.Backslash {
		escape = '\\'
	} else if c.Doubles {
		escape = '"'
	}
	c.Buf = append(c.Buf, quote)
	for at := start + 1; ; {
		end := c.memory.Find(at, len(text), quote, escape)
		if end+1 >= len(text) {
			return len(text)
		}
		c.Buf = append(c.Buf, text[at:end+1]...)
		at = end + 1
		switch next := text[at]; {
		case next == quote && text[end] != '"' || next == '"' && text[end] == '"' ||
			text[end] == '\\' && (next == '\\' || c.Escapes && c.isEscaped(next)):
			c.Buf[len(c.Buf)-1] = next
			at++
		case text[end] == quote && (quote != '\'' || c.endsAt(at)): // an apostrophe is seldom escaped
			return at
		}
	}
}

// ruledRecord cuts a line at its gaps. One that writes across a gap is a single field.
func (c *cutter) ruledRecord(line []byte) {
	var ends []int
	place := 0
	for at, r := range string(line) {
		if len(ends) < len(c.Gaps) && place == c.Gaps[len(ends)] {
			if r != ' ' && r != '\r' {
				ends = nil
				break
			}
			ends = append(ends, at)
		}
		place++
	}
	start := 0
	for _, end := range append(ends, len(line)) {
		c.Buf = append(c.Buf, line[start:end]...)
		c.marks, c.Buf = append(c.marks, uint32(len(c.Buf))), append(c.Buf, ' ')
		c.fields, start = c.fields+1, end+1
	}
}
