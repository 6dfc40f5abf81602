package guess

import (
	"cmp"
	"strings"
	"unicode"
)

// nameKey is what two spellings of one header share. It keeps the signs that tell Price ($) from Price (€).
func nameKey(header string) string {
	key := strings.Map(func(r rune) rune {
		switch {
		case r == '￥':
			return '¥'
		case r == '％':
			return '%'
		case unicode.IsLetter(r), unicode.IsDigit(r), unicode.Is(unicode.Sc, r), strings.ContainsRune("%+<>", r):
			return unicode.ToLower(r)
		}
		return -1
	}, header)
	return cmp.Or(key, strings.TrimSpace(header))
}

// names maps the keys of a row's cells to their positions.
func (v *view) names(at int) map[string][]int {
	if v.keys == nil {
		v.keys = map[int]map[string][]int{}
	}
	if v.keys[at] == nil {
		v.keys[at] = map[string][]int{}
		for field, cell := range v.rows[at].cells() {
			key := nameKey(cell)
			v.keys[at][key] = append(v.keys[at][key], field)
		}
	}
	return v.keys[at]
}

// An outline is a key's first and last byte, folded into 12 bits. Most cells
// give theirs without their key being made.
type outline uint16

func outlineOf(first, last byte) outline { return fold(first)<<6 | fold(last) }

// fold drops the bit that tells a letter's case.
func fold(b byte) outline { return outline(b&31 | b&64>>1) }

func keyOutline(key string) outline {
	if key == "" {
		return 0
	}
	return outlineOf(key[0], key[len(key)-1])
}

func isAlphanumeric(b byte) bool { return b|0x20-'a' < 26 || b-'0' < 10 }

func (r row) outlines() []outline {
	outlines := make([]outline, r.fields())
	for field := range outlines {
		if raw := r.cell(field); len(raw) > 0 && isAlphanumeric(raw[0]) && isAlphanumeric(raw[len(raw)-1]) {
			outlines[field] = outlineOf(raw[0], raw[len(raw)-1])
		} else {
			outlines[field] = keyOutline(nameKey(r.text(field)))
		}
	}
	return outlines
}

// An outlineCount says how many of a table's keys have each outline.
type outlineCount [1 << 12]uint16

// mayName is an upper bound on how many keys a row names. Most rows that
// are asked hold data, and this spares making their maps.
func (v *view) mayName(at int, keys *outlineCount) (count int) {
	for len(v.outlines) <= at {
		v.outlines = append(v.outlines, v.rows[len(v.outlines)].outlines())
	}
	for _, o := range v.outlines[at] {
		count += int(keys[o])
	}
	return count
}
