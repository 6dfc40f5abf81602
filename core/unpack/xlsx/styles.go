package xlsx

import (
	"context"
	"regexp"
	"slices"
	"strings"
)

// A format is what a number format says about the meaning of a number. The rest of it
// is ignored, because formats round values and spell dates by locale.
type format struct {
	kind   kind
	digits int  // of a padded id
	millis bool // a time shows fractions of a second
}

type kind int

const (
	plain kind = iota
	date
	clock
	elapsed
	padded
	percent
	dateOrClock // Chinese shows a time of day where Japanese and Korean show a date
)

func (b *Book) readStyles(ctx context.Context, name string) error {
	codes := map[int]string{}
	var ids []int
	err := b.walk(ctx, name, func(p *part) {
		switch depth := p.depth; {
		case p.is("numFmts"):
			for p.inside(depth) {
				codes[whole(p.raw("numFmtId"))] = decoration.ReplaceAllString(strings.ToLower(p.attr("formatCode")), "")
			}
		case p.is("cellXfs"):
			for p.inside(depth) {
				if p.is("xf") {
					ids = append(ids, whole(p.raw("numFmtId")))
				}
			}
		}
	})
	known := map[int]format{}
	for _, id := range ids {
		if _, ok := known[id]; !ok {
			known[id] = formatOf(id, codes[id])
		}
		b.formats = append(b.formats, known[id])
	}
	return err
}

// decoration is the quoted text, escapes, colours and locales of a number format.
var decoration = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|general`)

// The built-in formats of ECMA-376, part 1, 18.8.30, with the East Asian ones.
var (
	builtinDates  = []int{14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58}
	builtinClocks = []int{18, 19, 20, 21, 32, 33, 45, 46, 47}
	builtinEither = []int{34, 35, 55, 56}
)

var elapsedUnit = regexp.MustCompile(`\[(h+|m+|s+)\]`)

func formatOf(id int, code string) format {
	millis := strings.Contains(code, "s.0") || strings.Contains(code, "s].0") || id == 47
	switch {
	case strings.ContainsAny(code, "yd") || strings.Contains(code, "mmm") ||
		code == "" && slices.Contains(builtinDates, id):
		return format{kind: date, millis: millis}
	case code == "" && slices.Contains(builtinEither, id):
		return format{kind: dateOrClock}
	case strings.Contains(code, "%") || code == "" && (id == 9 || id == 10):
		return format{kind: percent}
	case elapsedUnit.MatchString(code) || id == 46:
		return format{kind: elapsed, millis: millis}
	case strings.ContainsAny(code, "hs") || code == "" && slices.Contains(builtinClocks, id):
		return format{kind: clock, millis: millis}
	case len(code) > 1 && strings.Trim(code, "0") == "":
		return format{kind: padded, digits: len(code)}
	}
	return format{}
}
