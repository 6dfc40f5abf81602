package xlsx

import (
	"bytes"
	"errors"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// appendString adds the text of a shared or inline string: its runs, without their phonetic guides.
func (p *part) appendString(text []byte) []byte {
	start := len(text)
	for depth := p.depth; p.inside(depth); {
		if p.is("t") {
			text = p.appendText(text)
		} else if p.is("rPh") {
			p.skip()
		}
	}
	return text[:start+len(unescape(text[start:]))]
}

// unescape replaces, in place, the _xHHHH_ that stands for a character which XML cannot hold.
func unescape(text []byte) []byte {
	first := bytes.IndexByte(text, '_')
	if first < 0 {
		return text
	}
	out := text[:first]
	for rest := text[first:]; len(rest) > 0; {
		r, after := cutEscape(rest)
		if r < 0 {
			out, rest = append(out, rest[0]), rest[1:]
			continue
		}
		if low, afterPair := cutEscape(after); utf16.DecodeRune(r, low) != unicode.ReplacementChar {
			r, after = utf16.DecodeRune(r, low), afterPair
		}
		out, rest = utf8.AppendRune(out, r), after
	}
	return out
}

// cutEscape returns -1 if the text does not start with one.
func cutEscape(text []byte) (unit rune, rest []byte) {
	const size = len("_xHHHH_")
	if len(text) >= size && text[0] == '_' && text[1] == 'x' && text[size-1] == '_' {
		if code, err := strconv.ParseUint(string(text[2:size-1]), 16, 16); err == nil {
			return rune(code), text[size:]
		}
	}
	return -1, text
}

var (
	entities  = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}
	errEntity = errors.New("XML has an unknown entity")
)

// appendDecoded adds XML's character data as the text that it stands for.
func (p *part) appendDecoded(text, data []byte) []byte {
	plain := 0
	for plain < len(data) && data[plain] != '&' && data[plain] != '\r' {
		plain++
	}
	for text, data = append(text, data[:plain]...), data[plain:]; len(data) > 0; {
		before, after, found := bytes.Cut(data, []byte("&"))
		text = appendLines(text, before)
		if !found {
			break
		}
		name, rest, ended := bytes.Cut(after, []byte(";"))
		r, known := entity(name)
		if !ended || !known {
			p.fail(errEntity)
			break
		}
		text, data = utf8.AppendRune(text, r), rest
	}
	return text
}

func entity(name []byte) (r rune, known bool) {
	digits, numbered := bytes.CutPrefix(name, []byte("#"))
	if !numbered {
		r, known = entities[string(name)]
		return r, known
	}
	base := 10
	if hex, isHex := bytes.CutPrefix(digits, []byte("x")); isHex {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(string(digits), base, 32)
	return rune(code), err == nil && code <= unicode.MaxRune
}

// appendLines adds text with every line ending in a line feed, as XML requires of a reader.
func appendLines(text, data []byte) []byte {
	for {
		line, rest, found := bytes.Cut(data, []byte("\r"))
		text = append(text, line...)
		if !found {
			return text
		}
		text, data = append(text, '\n'), bytes.TrimPrefix(rest, []byte("\n"))
	}
}
