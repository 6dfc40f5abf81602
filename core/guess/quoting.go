package guess

import (
	"bytes"
	"strings"

	"hiveprep/core/recipe"
)

// withEscapes offers backslashes before quotes, and MySQL's, if each backslash comes before what MySQL escapes.
func withEscapes(text []byte, r reading) (readings []reading) {
	if bytes.Contains(text, []byte(`\"`)) {
		r.layout.Escape = `\`
		readings = append(readings, r)
	}
	escaped, shows := r.layout.Delimiter+"\"\\\n", false
	for at := bytes.IndexByte(text, '\\'); at >= 0 && at+1 < len(text); at = bytes.IndexByte(text, '\\') {
		next := text[at+1]
		if next != 'N' && strings.IndexByte(escaped, next) < 0 {
			return readings
		}
		shows, text = shows || next != 'N' && next != '"', text[at+2:]
	}
	if shows {
		r.layout.Escape, r.weight = recipe.MySQL, r.weight+0.01
		readings = append(readings, r)
	}
	return readings
}

// withOtherQuotes offers single quotes, and none. Writers of commas and semicolons quote, but others often do not.
func withOtherQuotes(text []byte, r reading) (readings []reading) {
	delimiter := r.layout.Delimiter
	if delimiter != "," && delimiter != ";" && r.layout.Quote != "" && bytes.Contains(text, []byte(`"`)) {
		r.layout.Quote = ""
		readings = append(readings, r)
	}
	if bytes.Contains(text, []byte(`'`+delimiter)) || bytes.Contains(text, []byte(delimiter+`'`)) {
		r.layout.Quote, r.weight = "'", r.weight-0.03
		if pairs := bytes.Count(text, []byte(`""`)); pairs > 0 && 2*pairs == bytes.Count(text, []byte(`"`)) {
			r.layout.Escape = `"`
		}
		readings = append(readings, r)
	}
	return readings
}

// withSpareTabs offers to drop the tabs that only line cells up.
func withSpareTabs(text []byte, r reading) []reading {
	if r.layout.Delimiter != "\t" || !bytes.Contains(text, []byte("\t\t")) {
		return nil
	}
	r.layout.Spare = true
	return []reading{r}
}

// withWrappedLines offers to open lines that a spreadsheet has saved as one cell each.
func withWrappedLines(text []byte, r reading) []reading {
	if !bytes.HasPrefix(text, []byte(`"`)) && !bytes.Contains(text, []byte("\n\"")) {
		return nil
	}
	line := text[bytes.IndexByte(text, '"'):]
	line, _, _ = bytes.Cut(line, []byte("\n"))
	if inner := bytes.ReplaceAll(bytes.TrimSpace(line)[1:], []byte(`""`), nil); bytes.IndexByte(inner,
		'"') < len(inner)-1 {
		return nil
	}
	r.layout.Wrapped, r.needs = true, func(f fit) bool { return f.isRegular() && f.hasHeader }
	return []reading{r}
}
