package guess

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"hiveprep/core/recipe"
)

// delimiters are tried in this order: the rarer one is in plain text, the more its presence means.
var delimiters = []string{"\x01", "\t", ";", "|", ",", "，"}

// override applies the user's choices to a layout.
func (s *sample) override(l recipe.Layout) recipe.Layout {
	if s.text.Sheet {
		return recipe.Layout{Delimiter: ",", Quote: `"`}
	}
	l.Delimiter = strings.TrimSuffix(cmp.Or(s.options.Delimiter, l.Delimiter), recipe.None)
	l.Quote = strings.TrimSuffix(cmp.Or(s.options.Quote, l.Quote), recipe.None)
	l.Escape = strings.TrimSuffix(cmp.Or(s.options.Escape, l.Escape), recipe.None)
	return l
}

// sniff returns the view under which the sample is most regular.
func (s *sample) sniff() (*view, error) {
	if s.sniffed != nil {
		return s.view(*s.sniffed)
	}
	var best *view
	var err error
	bestScore := 0.0
	try := func(l recipe.Layout, margin float64) {
		v, viewErr := s.view(s.override(l))
		if err = cmp.Or(err, viewErr); viewErr == nil && v.score() > bestScore+margin {
			best, bestScore = v, v.score()
		}
	}
	for _, delimiter := range delimiters {
		if !bytes.Contains(s.head, []byte(delimiter)) || delimiter == "\t" && tabsOnlyPad(s.head) {
			continue
		}
		try(recipe.Layout{Delimiter: delimiter, Quote: `"`}, 0)
		if bytes.Contains(s.head, []byte(`\"`)) {
			try(recipe.Layout{Delimiter: delimiter, Quote: `"`, Escape: `\`}, 0)
		}
		if bytes.Contains(s.head, []byte(`'`+delimiter)) || bytes.Contains(s.head, []byte(delimiter+`'`)) {
			try(recipe.Layout{Delimiter: delimiter, Quote: `'`}, 0.1)
		}
		// Writers of commas and semicolons quote. Others often do not, and a quote is then just text.
		if delimiter != "," && delimiter != ";" && bytes.Contains(s.head, []byte(`"`)) {
			try(recipe.Layout{Delimiter: delimiter}, 0)
		}
	}
	if best == nil && err == nil {
		best, err = s.view(s.override(recipe.Layout{Quote: `"`}))
	}
	if err != nil {
		return nil, err
	}
	if bestScore == 0 {
		if spaced, err := s.view(s.override(recipe.Layout{Delimiter: " ", Quote: `"`})); err == nil && spaced.score() > 1.9 && len(typedFields(spaced.rows)) > 0 {
			best = spaced
		}
	}
	s.sniffed = new(s.override(best.refined()))
	return s.view(*s.sniffed)
}

// tabsOnlyPad notices exports that put a tab beside each comma, to keep a spreadsheet from reading numbers.
func tabsOnlyPad(text []byte) bool {
	count := func(part string) int { return bytes.Count(text, []byte(part)) }
	besideComma, atLineEnd := count("\t,")+count(",\t"), count("\t\n")+count("\t\r")+count("\n\t")
	return (besideComma+min(besideComma, atLineEnd))*4 > count("\t")*3
}

// score is the share of rows that have the usual width plus the share that have the delimiter at all.
func (v *view) score() float64 {
	width, usual := usualWidth(v.rows)
	split := 0
	for _, r := range v.rows {
		if r.fields() > 1 {
			split++
		}
	}
	// A few commas in a list of names are no delimiter.
	if width == 1 || v.rows[0].fields() < 2 && (usual < 2 || split*3 < len(v.rows) || v.rows[len(v.rows)-1].fields() < 2 && split*2 <= len(v.rows)) {
		return 0
	}
	return float64(usual+split) / float64(len(v.rows))
}

// refined notices habits that do not change the field count: a space after every
// delimiter, a doubled delimiter, and single quotes round whole cells.
func (v *view) refined() recipe.Layout {
	l := v.layout
	if l.Delimiter == "" || l.Delimiter == " " || len(v.rows) == 0 {
		return l
	}
	width, _ := usualWidth(v.rows)
	rows := slices.DeleteFunc(slices.Clone(v.rows[:min(len(v.rows), 100)]), func(r row) bool { return r.fields() != width })
	every := func(holds func(r row) bool) bool {
		return len(rows) > 0 && !slices.ContainsFunc(rows, func(r row) bool { return !holds(r) })
	}
	switch {
	case len(l.Delimiter) == 1 && every(func(r row) bool { return bytes.Count(r.raw(), []byte(l.Delimiter+" ")) >= width-1 }):
		l.Delimiter += " "
	case l.Delimiter == "|" && every(func(r row) bool { return 2*bytes.Count(r.raw(), []byte("||")) == width-1 }):
		l.Delimiter = "||"
	case len(rows) > 0 && !bytes.Contains(rows[0].block.Buf, []byte(`"`)) && every(func(r row) bool { return slices.ContainsFunc(r.cells(), isSingleQuoted) }):
		l.Quote = "'"
	}
	return l
}

func isSingleQuoted(cell string) bool {
	return len(cell) >= 2 && cell[0] == '\'' && cell[len(cell)-1] == '\''
}
