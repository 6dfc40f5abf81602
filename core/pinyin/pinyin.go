// Package pinyin spells Chinese characters in Latin letters, without tones.
//
// The readings are those of github.com/mozillazg/go-pinyin (MIT licence). That library builds a map of
// 41,000 entries when a program starts, so its answers are kept here as a table, which its test remakes and checks.
package pinyin

import (
	_ "embed"
	"strings"
	"sync"
)

// The block of unified ideographs.
const first, last = '\u4e00', '\u9fff'

// readings is a line of syllables, and then two bytes for each character: its syllable's place from 1, or 0.
//
//go:embed readings.bin
var readings string

var split = sync.OnceValues(func() (syllables []string, places string) {
	line, places, _ := strings.Cut(readings, "\n")
	return strings.Split(" "+line, " "), places
})

// Spell gives each Chinese character its commonest reading, between spaces. Other text stays.
func Spell(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < first || r > last {
			out.WriteRune(r)
			continue
		}
		syllables, places := split()
		at := 2 * (r - first)
		out.WriteString(" " + syllables[int(places[at])<<8|int(places[at+1])] + " ")
	}
	return out.String()
}
