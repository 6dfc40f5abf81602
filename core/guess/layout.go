package guess

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"hiveprep/core/recipe"
)

// A reading is a layout that competes to explain a sample.
type reading struct {
	layout recipe.Layout
	weight float64 // how likely it is before the sample is seen
	needs  func(fit) bool
}

// conventionsOfLayout each offer the readings that a sample gives reason to try.
var conventionsOfLayout = []func(text []byte, base reading) []reading{withEscapes, withOtherQuotes, withSpareTabs,
	withWrappedLines}

// override applies the user's choices to a layout.
func (s *sample) override(l recipe.Layout) recipe.Layout {
	if s.text.Sheet {
		return recipe.Layout{Delimiter: ",", Quote: `"`}
	}
	switch chosen := s.options.Delimiter; {
	case chosen == recipe.Spaces:
		l.Delimiter, l.Runs, l.Ruler = " ", true, ""
	case chosen != "":
		l.Delimiter, l.Runs, l.Ruler = strings.TrimSuffix(chosen, recipe.None), false, ""
	}
	l.Quote = strings.TrimSuffix(cmp.Or(s.options.Quote, l.Quote), recipe.None)
	l.Escape = strings.TrimSuffix(cmp.Or(s.options.Escape, l.Escape), recipe.None)
	return l
}

// beyondRivals is a score that no rare delimiter beats in practice, so that none is tried.
const beyondRivals = 1.2

// sniff returns the view that explains most of the sample.
func (s *sample) sniff() (*view, error) {
	if s.sniffed == nil && s.followsPrecedent() {
		s.sniffed = new(s.override(s.precedent.layout))
	}
	if s.sniffed != nil {
		return s.view(*s.sniffed)
	}
	text := s.from(s.titlesEnd())
	best, bestScore := recipe.Layout{Quote: `"`}, 0.0
	for _, propose := range []func([]byte) []reading{s.statedDelimiter, usualDelimiters, rareDelimiters, spaces} {
		for _, base := range propose(text) {
			for _, r := range variants(text, base) {
				v, err := s.view(s.override(r.layout))
				if err != nil {
					return nil, err
				}
				if score := r.score(v); score > bestScore+1e-3 { // of equals, the first wins
					best, bestScore = v.refined(), score
				}
			}
		}
		if bestScore >= beyondRivals || s.text.Sheet || s.options.Delimiter != "" {
			break
		}
	}
	s.sniffed = new(s.override(best))
	return s.view(*s.sniffed)
}

func variants(text []byte, base reading) []reading {
	all := []reading{base}
	for _, convention := range conventionsOfLayout {
		all = append(all, convention(text, base)...)
	}
	return all
}

func delimitedBy(delimiter string, weight float64, needs func(fit) bool) reading {
	return reading{recipe.Layout{Delimiter: delimiter, Quote: `"`}, weight, needs}
}

// rulerLine is a header with dashes under each of its names, as sqlcmd and SQL*Plus print it.
var rulerLine = regexp.MustCompile(`^\s*(?:[^\n]*\n){1,3}?(-+(?: -+)+) *\r?\n`)

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([^\r\n"'\\]{1,4})"?\r?[\n\r]`)

// statedDelimiter is the one that the user gives, or that the text itself does.
func (s *sample) statedDelimiter(text []byte) []reading {
	const stated = 10
	if s.options.Delimiter != "" || s.text.Sheet {
		return []reading{{s.override(recipe.Layout{Quote: `"`}), stated, nil}}
	}
	if s.cloudLog != nil {
		return []reading{{recipe.Layout{Delimiter: " ", Quote: `"`, Runs: true}, stated, nil}}
	}
	if named := separatorLine.FindSubmatch(text); named != nil {
		return []reading{delimitedBy(string(named[1]), stated, nil)}
	}
	if ruler := rulerLine.FindSubmatch(text[:min(len(text), 16<<10)]); ruler != nil {
		var widths []string
		for dashes := range bytes.SplitSeq(ruler[1], []byte(" ")) {
			widths = append(widths, strconv.Itoa(len(dashes)))
		}
		return []reading{{recipe.Layout{Delimiter: " ", Ruler: strings.Join(widths, " ")}, stated,
			func(f fit) bool { return f.even > 0.9 && f.width == len(widths) }}}
	}
	if bytes.HasPrefix(text, []byte("#")) && fieldsLine.Match(text[:min(len(text), 4096)]) {
		return []reading{
			{recipe.Layout{Delimiter: "\t", Comment: "#"}, stated, nil},
			{recipe.Layout{Delimiter: " ", Quote: `"`, Comment: "#"}, stated, nil},
		}
	}
	return nil
}

// usualDelimiters come in this order: the rarer one is in plain text, the more its presence means.
func usualDelimiters(text []byte) (readings []reading) {
	readings = runsWithBars(text)
	for _, delimiter := range []string{"\x01", "\t", ";", "|", ",", "，"} {
		if bytes.Contains(text, []byte(delimiter)) && (delimiter != "\t" || !tabsOnlyPad(text)) {
			readings = append(readings, delimitedBy(delimiter, 1, nil))
		}
	}
	return readings
}

// tabsOnlyPad notices exports that put a tab beside each comma, to keep a spreadsheet from reading numbers.
func tabsOnlyPad(text []byte) bool {
	count := func(part string) int { return bytes.Count(text, []byte(part)) }
	besideComma, atLineEnd := count("\t,")+count(",\t"), count("\t\n")+count("\t\r")+count("\n\t")
	return (besideComma+min(besideComma, atLineEnd))*4 > count("\t")*3
}

// refined notices a space after every delimiter, which does not change the field count.
func (v *view) refined() recipe.Layout {
	l := v.layout
	if len(l.Delimiter) != 1 || l.Delimiter == " " {
		return l
	}
	width, _ := usualWidth(v.rows)
	for _, r := range v.rows[:min(len(v.rows), 100)] {
		if r.fields() == width && bytes.Count(r.raw(), []byte(l.Delimiter+" ")) < width-1 {
			return l
		}
	}
	l.Delimiter += " "
	return l
}
