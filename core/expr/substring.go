package expr

import (
	"bytes"
	"math"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

func textParts() []function {
	return []function{
		{"trim", "trim('  a b ') → a b", cutting("text", func(c *call) []byte { return bytes.Trim(c.text(0), " ") })},
		{"ltrim", "ltrim('  a') → a", cutting("text", func(c *call) []byte { return bytes.TrimLeft(c.text(0), " ") })},
		{"rtrim", "rtrim('a  ') → a", cutting("text", func(c *call) []byte { return bytes.TrimRight(c.text(0), " ") })},
		{"substr, substring", "substr('2024-03-15', 6, 2) → 03", either(table.Binary,
			simple("binary int int? → binary", func(c *call) {
				start, end := c.substrRange(len(c.text(0)) / 2)
				c.putText(c.text(0)[2*start : 2*end])
			}), substr)},
		{"substring_index", "substring_index('www.apache.org', '.', 2) → www.apache", bindSubstringIndex},
		{"instr", "instr('hive', 'v') → 3", simple("any any → int", func(c *call) {
			c.put(find(c.text(0), c.text(1), 0))
		})},
		{"locate", "locate('a', 'banana', 3) → 4", typed("any any whole? → int", func(c *call) *table.Vector {
			return c.loop(func(c *call) { c.put(find(c.text(1), c.text(0), max(c.intOr(2, 1), 0)-1)) }, c.args[:2])
		})},
		{"find_in_set", "find_in_set('b', 'a,b,c') → 2", simple("string string → int", func(c *call) {
			items := bytes.Split(c.text(1), []byte(","))
			c.put(int64(1 + slices.IndexFunc(items, func(item []byte) bool { return bytes.Equal(item, c.text(0)) })))
		})},
	}
}

// cutting binds a function whose result is a part of its first argument, and whose others are constants but NULL.
// Nothing is copied: the result is spans of the same buffer.
//
//go:noinline
func cutting(parameters string, part func(c *call) []byte) binder {
	return func(e *Expr) (*Expr, error) {
		if err := e.takes(parameters); err != nil {
			return nil, err
		}
		e.cuts = true
		return e.gives(table.String.Type(), func(c *call) *table.Vector {
			v := c.args[0]
			out := &table.Vector{Buf: v.Buf, Spans: c.arena.Spans(c.rows)}
			for row, s := range v.Spans {
				c.row = row
				if !table.IsNullText(v.Buf[s.Start:s.End]) {
					s = spanOf(v.Buf, part(c))
				}
				out.Spans[row] = s
			}
			return out
		})
	}
}

func spanOf(buf, part []byte) table.Span {
	if len(part) == 0 {
		return table.Span{}
	}
	start := cap(buf) - cap(part)
	return table.Span{Start: uint32(start), End: uint32(start + len(part))}
}

func bindSubstringIndex(e *Expr) (*Expr, error) {
	if err := e.takes("text text whole"); err != nil {
		return nil, err
	}
	mark, count := e.Args[1], e.Args[2]
	if !mark.isKnown() || !count.isKnown() {
		return typed("_ _ _ → string", everyRow(func(c *call) {
			for i := range 3 { // Hive stops at the first argument that is NULL or empty
				if c.isNull(i) {
					return
				} else if i < 2 && len(c.text(i)) == 0 {
					c.putText(nil)
					return
				}
			}
			c.putText(substringIndex(c))
		}))(e)
	}
	if len(mark.Value.Text(0)) != 1 || count.Value.Int(0) != 1 {
		return cutting("_ _ _", substringIndex)(e)
	}
	// This cuts the query string off every URL in a log.
	e.cuts = true
	b := mark.Value.Text(0)[0]
	return e.gives(table.String.Type(), func(c *call) *table.Vector {
		v := c.args[0]
		out, text := &table.Vector{Buf: v.Buf, Spans: c.arena.Spans(c.rows)}, swar.Open(v.Buf)
		for i, s := range v.Spans {
			out.Spans[i] = table.Span{Start: s.Start, End: uint32(text.Find(int(s.Start), int(s.End), b, b))}
		}
		return out
	})
}

// substringIndex has Hive's oddities: marks may overlap,
// and from the right it keeps all of a mark but its first character.
func substringIndex(c *call) []byte {
	text, mark, count := c.text(0), c.text(1), c.int(2)
	if len(mark) == 0 || count == 0 {
		return nil
	}
	at := -1
	for n := count; n > 0; n-- {
		next := bytes.Index(text[at+1:], mark)
		if next < 0 {
			return text
		}
		at += 1 + next
	}
	if count > 0 {
		return text[:at]
	}
	for at = len(text); count < 0; count++ {
		at = bytes.LastIndex(text[:min(at-1+len(mark), len(text))], mark)
		if at < 0 {
			return text
		}
	}
	_, size := utf8.DecodeRune(mark)
	return text[at+size:]
}

func substr(e *Expr) (*Expr, error) {
	isFixed := func(arg int) bool { return e.Args[arg].isKnown() && e.Args[arg].Type.IsWhole() }
	if len(e.Args) == 3 && isFixed(1) && isFixed(2) {
		start, length := e.Args[1].Value.Int(0), e.Args[2].Value.Int(0)
		if start >= 0 {
			e.reads = periodOfPrefix(max(start-1, 0) + length)
		}
	}
	return simple("string int int? → string", func(c *call) {
		text := c.text(0)
		units := countUnits(text)
		if start, end := c.substrRange(units); units == len(text) {
			c.putText(text[start:end])
		} else {
			c.putAppended(appendUnits(c.buf(), text, start, end))
		}
	})(e)
}

// periodOfPrefix is the period that settles the first characters of a time's spelling, or 0 if none does.
func periodOfPrefix(length int64) int64 {
	switch {
	case length <= int64(len("2006-01-02 ")):
		return table.Day
	case length <= int64(len("2006-01-02 15:")):
		return hour
	case length <= int64(len("2006-01-02 15:04:")):
		return minute
	}
	return 0
}

// substrRange counts from 1, or from the end if the position is negative.
func (c *call) substrRange(size int) (start, end int) {
	position, length := c.int(1), c.intOr(2, math.MaxInt32)
	if length <= 0 || abs(position) > int64(size) {
		return 0, 0
	}
	start = max(int(position)-1, 0)
	if position < 0 {
		start = size + int(position)
	}
	return start, start + int(min(length, int64(size-start)))
}

// countUnits is the length of a text in UTF-16, by which Java counts.
func countUnits(text []byte) int {
	if swar.IsASCII(text) {
		return len(text)
	}
	units := 0
	for _, r := range string(text) {
		units += utf16.RuneLen(r)
	}
	return units
}

// appendUnits appends the UTF-16 units from start up to end. Half a pair becomes a question mark, as in Java.
func appendUnits(dst, text []byte, start, end int) []byte {
	at := 0
	for _, r := range string(text) {
		next := at + utf16.RuneLen(r)
		switch {
		case at >= end || start >= end:
			return dst
		case at >= start && next <= end:
			dst = utf8.AppendRune(dst, r)
		case next > start:
			dst = append(dst, '?')
		}
		at = next
	}
	return dst
}

// find skips some UTF-16 units, and gives the place of part in text in characters from 1, or 0 if it is not there.
func find(text, part []byte, skip int64) int64 {
	if skip < 0 || skip > int64(len(text)-len(part)) {
		return 0
	}
	if len(part) == 0 {
		return 1
	}
	from := 0
	for skip > 0 && from < len(text) {
		r, size := utf8.DecodeRune(text[from:])
		from, skip = from+size, skip-int64(utf16.RuneLen(r))
	}
	at := bytes.Index(text[from:], part)
	if at < 0 {
		return 0
	}
	return int64(1 + utf8.RuneCount(text[:from+at]))
}
