package expr

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"slices"
	"unicode/utf8"

	"hiveprep/core/notice"
)

// A pattern is a regular expression in Java's dialect, run by Go's engine.
type pattern struct {
	source string
	plain  *regexp.Regexp
	// Java's $ also matches before a last line break. For such a text each $ is a group that takes the break.
	beforeBreak *regexp.Regexp
	// repeatsEmpty says that an empty match can follow another at once, as Java allows and Go does not.
	repeatsEmpty bool
	tail         *tailPattern
}

const (
	lineBreaks  = "\n\r\u0085\u2028\u2029"
	notBreak    = "[^" + lineBreaks + "]"
	dollarGroup = "dollar_" // no group in Java has an underscore in its name
)

func compilePattern(source string) (any, error) {
	spelled, err := respell(source, `\z`)
	if err != nil {
		return nil, err
	}
	p := &pattern{source: source}
	p.plain, err = regexp.Compile(spelled)
	other, _ := respell(source, "(?:(?P<"+dollarGroup+">\r\n|["+lineBreaks+"]|)\\z)")
	if other != spelled && err == nil {
		p.beforeBreak, err = regexp.Compile(other)
	}
	if err != nil {
		return nil, notice.New(notice.BadPattern, "pattern", source)
	}
	tree, _ := syntax.Parse(spelled, syntax.Perl) // it has compiled
	if p.beforeBreak == nil {
		p.tail = asTail(tree)
	}
	p.repeatsEmpty = !looksBack(tree) && p.plain.Match(nil)
	return p, nil
}

// looksBack reports whether a match can depend on the text before it.
func looksBack(node *syntax.Regexp) bool {
	switch node.Op {
	case syntax.OpBeginText, syntax.OpBeginLine, syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return true
	}
	return slices.ContainsFunc(node.Sub, looksBack)
}

// engine picks the form of the pattern that suits a text.
func (p *pattern) engine(text []byte) *regexp.Regexp {
	if p.beforeBreak == nil || len(bytes.TrimRight(text, lineBreaks)) == len(text) {
		return p.plain
	}
	return p.beforeBreak
}

// matches finds up to most matches, or all for -1. Each is the start and end of itself and then of each group.
func (p *pattern) matches(text []byte, most int) (all [][]int) {
	engine := p.engine(text)
	found := engine.FindAllSubmatchIndex(text, most)
	if engine == p.plain && !p.repeatsEmpty {
		return found
	}
	for i, match := range found {
		match = withoutBreak(match, engine.SubexpNames())
		all = append(all, match)
		end := match[1]
		if len(all) == most || i+1 < len(found) && found[i+1][0] == end {
			continue
		}
		if end > match[0] && p.repeatsEmpty {
			all = p.appendEmptyMatch(all, text, end)
		}
		if end < found[i][1] && p.repeatsEmpty {
			all = p.appendEmptyMatch(all, text, len(text))
		}
	}
	return all
}

func (p *pattern) appendEmptyMatch(all [][]int, text []byte, at int) [][]int {
	engine := p.engine(text[at:])
	match := engine.FindSubmatchIndex(text[at:])
	if match == nil {
		return all
	}
	match = withoutBreak(match, engine.SubexpNames())
	if match[1] > 0 {
		return all
	}
	for i := range match {
		if match[i] == 0 {
			match[i] = at
		}
	}
	return append(all, match)
}

// withoutBreak takes the groups of $ out of a match, and the line break that they took.
func withoutBreak(match []int, names []string) (kept []int) {
	end := match[1]
	for group, name := range names {
		if name != dollarGroup {
			kept = append(kept, match[2*group], match[2*group+1])
		} else if match[2*group] >= 0 {
			end = min(end, match[2*group])
		}
	}
	for i := range kept {
		kept[i] = min(kept[i], end)
	}
	return kept
}

// A tailPattern is a character and then a run of others that ends the text, like a port after an address.
// Finding it from the end is many times quicker than the engine.
type tailPattern struct {
	mark      byte
	low, high byte
}

func asTail(tree *syntax.Regexp) *tailPattern {
	if tree.Op != syntax.OpConcat || len(tree.Sub) != 3 {
		return nil
	}
	mark, run, end := tree.Sub[0], tree.Sub[1], tree.Sub[2]
	isMark := mark.Op == syntax.OpLiteral && len(mark.Rune) == 1 && mark.Flags&syntax.FoldCase == 0
	isRun := run.Op == syntax.OpPlus && run.Sub[0].Op == syntax.OpCharClass && len(run.Sub[0].Rune) == 2
	if !isMark || !isRun || end.Op != syntax.OpEndText {
		return nil
	}
	first, low, high := mark.Rune[0], run.Sub[0].Rune[0], run.Sub[0].Rune[1]
	if max(first, high) >= utf8.RuneSelf || first >= low && first <= high {
		return nil
	}
	return &tailPattern{byte(first), byte(low), byte(high)}
}

// before is the text without the tail, if it has one.
func (t *tailPattern) before(text []byte) []byte {
	at := len(text)
	for at > 0 && text[at-1] >= t.low && text[at-1] <= t.high {
		at--
	}
	if at == 0 || at == len(text) || text[at-1] != t.mark {
		return text
	}
	return text[:at-1]
}
