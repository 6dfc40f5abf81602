package expr

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"hiveprep/core/table"
)

const maxJSONDepth = 1000

// A jsonReader is as lenient as Hive's, which takes control characters and any escape in a string,
// and stops after one value.
type jsonReader scanner

// take passes white space, and then a character if it comes next.
func (r *jsonReader) take(mark byte) bool {
	r.rest = bytes.TrimLeft(r.rest, " \t\r\n")
	return (*scanner)(r).skip(mark)
}

func (r *jsonReader) expect(mark byte) { r.isBroken = !r.take(mark) || r.isBroken }

func (r *jsonReader) value(depth int) jsonValue {
	switch {
	case depth > maxJSONDepth:
		r.isBroken = true
		return jsonValue{}
	case r.take('"'):
		return jsonValue{kind: '"', text: r.string()}
	case r.take('['):
		return r.members('[', depth)
	case r.take('{'):
		return r.members('{', depth)
	}
	end := bytes.IndexAny(r.rest, ",]} \t\r\n")
	word := r.rest[:max(end, 0)]
	r.rest, r.isBroken = r.rest[len(word):], r.isBroken || !json.Valid(word)
	switch {
	case r.isBroken || word[0] == 'n':
		return jsonValue{}
	case word[0] <= '9' && bytes.ContainsAny(word, ".eE"):
		word = appendJavaFloat(nil, table.ToFloat(parseFloat(word, table.Double)), table.Double)
	case string(word) == "-0":
		word = word[1:]
	}
	return jsonValue{kind: '0', text: string(word)}
}

func (r *jsonReader) members(opener byte, depth int) jsonValue {
	v := jsonValue{kind: opener}
	if r.take(closerOf(opener)) {
		return v
	}
	for more := true; more && !r.isBroken; more = r.take(',') {
		if opener == '[' {
			v.items = append(v.items, r.value(depth+1))
			continue
		}
		r.expect('"')
		key := r.string()
		r.expect(':')
		item := r.value(depth + 1)
		// The last of two equal keys wins. A huge object is not searched for them, since that would take long.
		if at := slices.Index(v.keys[:min(len(v.keys), 1000)], key); at >= 0 {
			v.items[at] = item
		} else {
			v.keys, v.items = append(v.keys, key), append(v.items, item)
		}
	}
	r.expect(closerOf(opener))
	return v
}

// string reads from after the opening quote.
func (r *jsonReader) string() string {
	var text []byte
	for {
		at := bytes.IndexAny(r.rest, `"\`)
		if at < 0 || at+1 == len(r.rest) {
			r.isBroken = true
			return ""
		}
		text, r.rest = append(text, r.rest[:at]...), r.rest[at:]
		if r.rest[0] == '"' {
			r.rest = r.rest[1:]
			return string(text)
		}
		if r.rest[1] == 'u' {
			text = utf8.AppendRune(text, r.escapedRune())
			continue
		}
		b := r.rest[1]
		if short := strings.IndexByte(jsonEscapes, b); short >= 0 {
			b = jsonEscaped[short]
		}
		text, r.rest = append(text, b), r.rest[2:]
	}
}

// escapedRune reads \uXXXX, or a pair of them.
func (r *jsonReader) escapedRune() rune {
	first := r.escapedUnit()
	if !utf16.IsSurrogate(first) {
		return first
	}
	if bytes.HasPrefix(r.rest, []byte(`\u`)) {
		return utf16.DecodeRune(first, r.escapedUnit())
	}
	return '?'
}

func (r *jsonReader) escapedUnit() rune {
	end := min(len(`\u0000`), len(r.rest))
	unit, err := strconv.ParseUint(string(r.rest[2:end]), 16, 16)
	r.rest, r.isBroken = r.rest[end:], r.isBroken || err != nil
	return rune(unit)
}
