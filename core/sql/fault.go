package sql

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"hiveprep/core/notice"
)

// Fault is a notice about a part of a query's text. It has the arguments "start" and "end", in bytes.
func Fault(at Pos, id string, args ...any) *notice.Notice {
	return notice.New(id, args...).With("start", at.Start, "end", at.End)
}

// refuse ends the parse by name of a feature. Every fault travels as a panic, which parse recovers.
func refuse(at Pos, feature string) {
	panic(Fault(at, notice.SQLUnsupported, "feature", feature))
}

// fail ends the parse at the next token. What was expected is a keyword, a symbol, or the end of an id "sql-expected.".
func (p *parser) fail(expected string) {
	token := p.peek(0)
	found := p.source(token.Pos)
	switch token.Kind {
	case End:
		panic(Fault(token.Pos, notice.SQLEndsEarly, "expected", expected))
	case Unclosed:
		panic(Fault(token.Pos, notice.SQLUnclosed, "mark", found[:1+strings.Count(found[:1], "/")]))
	case Invalid:
		panic(p.characterFault())
	}
	panic(Fault(token.Pos, notice.SQLSyntax, "found", shorten(found), "expected", expected))
}

// failAtName is fail where a name would do. It tells of back-quotes if a reserved word seems meant as one.
func (p *parser) failAtName(expected string) {
	const structural = " select from where group having order union join on and or when then else as by with "
	if token := p.peek(0); token.Kind == Keyword && !among(structural, token.Text) {
		panic(Fault(token.Pos, notice.SQLReserved, "word", p.source(token.Pos)))
	}
	p.fail(expected)
}

func shorten(text string) string {
	if letters := []rune(text); len(letters) > 40 {
		return string(letters[:40]) + "…"
	}
	return text
}

// characterFault explains the next token, which is Invalid.
func (p *parser) characterFault() *notice.Notice {
	token := p.peek(0)
	r, _ := utf8.DecodeRuneInString(token.Text)
	if plain := plainForm(r); plain != 0 {
		return Fault(token.Pos, notice.SQLFullWidth, "found", token.Text, "plain", string(plain))
	}
	switch {
	case unicode.IsSpace(r):
		return Fault(token.Pos, notice.SQLOddSpace)
	case unicode.IsLetter(r):
		rest := p.text[token.Start:]
		after := strings.TrimLeftFunc(rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
		name := Pos{token.Start, len(p.text) - len(after)}
		return Fault(name, notice.SQLUnquoted, "found", shorten(p.source(name)))
	}
	return Fault(token.Pos, notice.SQLCharacter, "found", token.Text)
}

// plainForm is the ASCII that a Chinese keyboard or a word processor has replaced, or zero.
func plainForm(r rune) rune {
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	for i, wide := range []rune("、。【】‘’“”《》·") {
		if r == wide {
			return rune(",.[]''\"\"<>`"[i])
		}
	}
	return 0
}
