package guess

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// someLines is lines from the body of a text, if it has a preamble.
func someLines(text []byte) [][]byte {
	lines := bytes.FieldsFunc(text[:min(len(text), 32<<10)], func(r rune) bool { return r == '\n' || r == '\r' })
	return lines[max(0, len(lines)-judgedRows):]
}

func isMark(r rune) bool {
	return r != unicode.ReplacementChar && !strings.ContainsRune("\"'\\()[]{}<>\t\x00（）《》“”", r) &&
		(unicode.IsPunct(r) || unicode.IsSymbol(r) || unicode.IsControl(r))
}

// commonRuns lists the runs of punctuation that are in a third of the lines or more, the commonest first.
func commonRuns(text []byte) []string {
	lines, counts := someLines(text), map[string]int{}
	for _, line := range lines {
		runs := strings.FieldsFunc(string(line), func(r rune) bool { return !isMark(r) })
		slices.Sort(runs)
		for _, run := range slices.Compact(runs) {
			counts[run]++
		}
	}
	maps.DeleteFunc(counts, func(run string, count int) bool {
		return count*3 < len(lines) || len(run) > 8 || strings.ContainsAny(run, ",;")
	})
	runs := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], len(b)-len(a), cmp.Compare(a, b))
	})
	return runs[:min(len(runs), 5)]
}

// runsWithBars offers a run such as || or |@|, if the text has hardly a bar outside it.
func runsWithBars(text []byte) (readings []reading) {
	bars := bytes.Count(text, []byte("|"))
	if bars == 0 {
		return nil
	}
	for _, run := range commonRuns(text) {
		if run != "|" && bytes.Count(text, []byte(run))*strings.Count(run, "|")*10 >= bars*9 {
			readings = append(readings, delimitedBy(run, 1.05, nil))
		}
	}
	return readings
}

// clockInText is a time of day beside a date or a word, whose colons part nothing.
var clockInText = regexp.MustCompile(`[ T][0-2]\d:[0-5]\d:[0-5]\d|[0-2]\d:[0-5]\d:[0-5]\d[ Z]`)

// rareDelimiters offers any other punctuation. The more often a mark is part of
// a value or a sentence, the more it must show.
func rareDelimiters(text []byte) (readings []reading) {
	for _, run := range commonRuns(text) {
		switch {
		case strings.Contains(run, "|"):
		case strings.Trim(run, "-._/@+&=%?$€£¥￥、。：！？") == "" && utf8.RuneCountInString(run) == 1, run == "://":
			readings = append(readings, delimitedBy(run, 0.7, func(f fit) bool { return f.isRegular() && f.hasHeader }))
		case run == ":" && 2*len(clockInText.FindAll(bytes.Join(someLines(text), []byte("\n")), -1)) > len(someLines(text)):
		case run == ":" || run == "!":
			readings = append(readings,
				delimitedBy(run, 0.7, func(f fit) bool { return f.isRegular() && f.typed > 0 && (f.hasHeader || f.width > 2) }))
		default:
			readings = append(readings,
				delimitedBy(run, 0.9, func(f fit) bool { return f.isRegular() && (f.typed > 0 || f.extent == 1) }))
		}
	}
	return readings
}

// spaces offers one space, any run of them, and a run of two or more, between which a cell may have single ones.
func spaces(text []byte) (readings []reading) {
	has := func(part string) bool { return bytes.Contains(text, []byte(part)) }
	withTypes := func(f fit) bool { return f.isRegular() && f.typed > 0 }
	if has("  ") || has(" [") || has("\n ") || has("\n[") {
		readings = append(readings, delimitedBy(" ", 0.9, withTypes),
			delimitedBy("  ", 0.9, func(f fit) bool { return f.isRegular() && f.rows > 2 }))
		readings[0].layout.Runs, readings[1].layout.Runs = true, true
	}
	if has(" ") {
		readings = append(readings, delimitedBy(" ", 0.9, withTypes))
	}
	return readings
}
