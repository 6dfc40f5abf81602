package expr

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hiveprep/core/table"
)

func textEdits() []function {
	return []function{
		{"length, char_length, character_length", "length('北京') → 2", either(table.Binary,
			simple("binary → int", func(c *call) { c.put(int64(len(c.text(0)) / 2)) }),
			simple("text → int", func(c *call) { c.put(int64(utf8.RuneCount(c.text(0)))) }))},
		{"lower, lcase", "lower('Hive') → hive", recase(appendLower)},
		{"upper, ucase", "upper('Hive') → HIVE", recase(appendUpper)},
		{"initcap", "initcap('new YORK') → New York", simple("text → string", initcap)},
		{"lpad", "lpad('7', 3, '0') → 007", simple("any int any → string", pad)},
		{"rpad", "rpad('ab', 5, '.') → ab...", simple("any int any → string", pad)},
		{"concat, ||", "concat('a', 1, 'b') → a1b", concat},
		{"concat_ws", "concat_ws('-', 'a', NULL, 'b') → a-b", concatWith},
		{"replace", "replace('a.b.c', '.', '/') → a/b/c", simple("string string string → string", replace)},
		{"translate", "translate('a-b_c', '-_', ' ') → a bc", simple("text text text → string", translate)},
		{"reverse", "reverse('abc') → cba", simple("string → string", func(c *call) {
			runes := bytes.Runes(c.text(0))
			slices.Reverse(runes)
			c.putString(string(runes))
		})},
		{"repeat", "repeat('ab', 2) → abab",
			simple("string int → string", func(c *call) { c.putRepeated(c.text(0), c.int(1)) })},
		{"space", "length(space(3)) → 3",
			simple("int → string", func(c *call) { c.putRepeated([]byte(" "), c.int(0)) })},
		{"ascii", "ascii('A') → 65", simple("string → int", func(c *call) {
			c.put(0)
			if len(c.text(0)) > 0 {
				c.put(int64(int8(c.text(0)[0]))) // Hive gives the first byte, with a sign
			}
		})},
	}
}

// recase keeps the type of a char or a varchar.
//
//go:noinline
func recase(change func(dst, text []byte) []byte) binder {
	return func(e *Expr) (*Expr, error) {
		given := slices.Clone(e.Args)
		changed, err := simple("any → string", func(c *call) { c.putAppended(change(c.buf(), c.text(0))) })(e)
		if err != nil || !given[0].Type.IsString() {
			return changed, err
		}
		return Cast(changed, given[0].Type)
	}
}

func appendLower(dst, text []byte) []byte {
	for at, r := range string(text) {
		switch {
		case r == 'İ':
			dst = append(dst, "i\u0307"...)
		case r == 'Σ' && endsWord(text[:at], text[at+len("Σ"):]):
			dst = append(dst, "ς"...)
		default:
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		}
	}
	return dst
}

func endsWord(before, after []byte) bool {
	last, _ := utf8.DecodeLastRune(before)
	next, _ := utf8.DecodeRune(after)
	return unicode.IsLetter(last) && !unicode.IsLetter(next)
}

func appendUpper(dst, text []byte) []byte {
	for _, r := range string(text) {
		if r == 'ß' {
			dst = append(dst, "SS"...)
		} else {
			dst = utf8.AppendRune(dst, unicode.ToUpper(r))
		}
	}
	return dst
}

func initcap(c *call) {
	buf, startsWord := c.buf(), true
	for _, r := range string(appendLower(nil, c.text(0))) {
		if startsWord && r <= 0xffff {
			r = unicode.ToTitle(r)
		}
		buf = utf8.AppendRune(buf, r)
		startsWord = isJavaSpace(r)
	}
	c.putAppended(buf)
}

func isJavaSpace(r rune) bool {
	return unicode.IsSpace(r) && !strings.ContainsRune("\u0085\u00a0\u2007\u202f", r) || r >= 0x1c && r <= 0x1f
}

func pad(c *call) {
	text, length, filler := c.text(0), int(c.int(1)), c.text(2)
	if len(filler) == 0 || length < 0 || !c.allows(int64(length)) {
		return
	}
	missing, buf := max(length-countUnits(text), 0), c.buf()
	if c.Name == "rpad" {
		buf = appendUnits(buf, text, 0, length)
	}
	for size := countUnits(filler); missing > 0; missing -= size {
		buf = appendUnits(buf, filler, 0, missing)
	}
	if c.Name == "lpad" {
		buf = appendUnits(buf, text, 0, length)
	}
	c.putAppended(buf)
}

func concat(e *Expr) (*Expr, error) {
	t := concatType(e.Args)
	signature := "any... → string"
	if t.Kind == table.Binary {
		signature = "binary... → binary"
	}
	joined, err := simple(signature, func(c *call) {
		buf := c.buf()
		for i := 0; i < len(c.args) && len(buf) <= maxChunkBytes; i++ {
			buf = append(buf, c.text(i)...)
		}
		c.putAppended(buf)
	})(e)
	if err != nil {
		return nil, err
	}
	return Cast(joined, t)
}

// concatType is binary if all are, a char or a varchar if all have lengths that add up to one, and otherwise string.
func concatType(args []*Expr) (t table.Type) {
	for i, arg := range args {
		switch kind := arg.Type.Kind; {
		case kind < table.Char || kind > table.Binary, i > 0 && (kind == table.Binary) != (t.Kind == table.Binary):
			return table.String.Type()
		default:
			t = table.Type{Kind: max(t.Kind, kind), Precision: t.Precision + arg.Type.Precision}
		}
		if t.Precision > 65535 || t.Kind == table.Char && t.Precision > 255 {
			return table.String.Type()
		}
	}
	return t
}

func concatWith(e *Expr) (*Expr, error) {
	if err := e.takes("text _..."); err != nil {
		return nil, err
	}
	for _, arg := range e.Args {
		t := arg.Type
		if t.Kind == table.Array {
			t = t.Members()[0].Type
		}
		if !t.IsString() && t.Kind != table.Void {
			return nil, e.wrongTypes()
		}
	}
	return e.gives(table.String.Type(), func(c *call) *table.Vector {
		arrays := make([]opened, len(c.args))
		for i, arg := range c.args {
			if arg.Type.Kind == table.Array {
				arrays[i] = c.open(i)
			}
		}
		var parts [][]byte
		return c.loop(func(c *call) {
			parts = parts[:0]
			for i := 1; i < len(c.args); i++ {
				parts = c.appendParts(parts, i, arrays[i])
			}
			if c.allows(int64(len(parts)) * int64(len(c.text(0)))) {
				c.putText(bytes.Join(parts, c.text(0)))
			}
		}, c.args[:1])
	})
}

// appendParts adds what concat_ws joins of an argument.
// Hive writes a NULL in an array as null, and [] as one empty part.
func (c *call) appendParts(parts [][]byte, arg int, array opened) [][]byte {
	if c.isNull(arg) {
		return parts
	}
	if array.children == nil {
		return append(parts, c.text(arg))
	}
	first, end := array.of(c.row)
	if first == end {
		return append(parts, nil)
	}
	for i := first; i < end; i++ {
		if items := array.children[0]; items.IsNull(i) {
			parts = append(parts, []byte("null"))
		} else {
			parts = append(parts, items.Text(i))
		}
	}
	return parts
}

func replace(c *call) {
	text, old, with := c.text(0), c.text(1), c.text(2)
	switch count := bytes.Count(text, old); {
	case count == 0:
		c.putText(text)
	case c.allows(int64(count) * int64(len(with))):
		c.putText(bytes.ReplaceAll(text, old, with))
	}
}

func translate(c *call) {
	from, to := bytes.Runes(c.text(1)), bytes.Runes(c.text(2))
	c.putText(bytes.Map(func(r rune) rune {
		switch at := slices.Index(from, r); {
		case at < 0:
			return r
		case at < len(to):
			return to[at]
		}
		return -1
	}, c.text(0)))
}

func (c *call) putRepeated(text []byte, count int64) {
	if c.allows(count * int64(len(text))) {
		c.putText(bytes.Repeat(text, int(max(count, 0))))
	}
}
