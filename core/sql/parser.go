package sql

import (
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/notice"
)

// MaxDepth is how deep a parsed tree can be, so that no code that walks one runs out of stack.
// Each bracket is a level, and so is each link of a chain of operators, joins or unions.
const MaxDepth = 400

// ParseQuery reads one query, with or without a semicolon. Its error is a Fault.
func ParseQuery(text string) (q *Query, err error) {
	err = parse(text, func(p *parser) {
		if first := p.peek(0); among(" update delete merge grant revoke lock unlock ", first.Text) {
			refuse(first.Pos, strings.ToUpper(first.Text))
		}
		q = p.query()
		p.take(";")
	})
	if err != nil {
		return nil, err
	}
	return q, nil
}

// ParseExpr reads one expression. Its error is a Fault.
func ParseExpr(text string) (e Expr, err error) {
	err = parse(text, func(p *parser) { e = p.expr() })
	if err != nil {
		return nil, err
	}
	return e, nil
}

func parse(text string, read func(*parser)) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *notice.Notice:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	p := &parser{text: text, tokens: slices.DeleteFunc(Lex(text), func(t Token) bool { return t.Kind == Comment })}
	read(p)
	if p.peek(0).Kind != End {
		p.fail("end")
	}
	return nil
}

// A parser descends through the tokens, and panics with a Fault at the first that it cannot use.
type parser struct {
	text   string
	tokens []Token
	next   int
	depth  int // of the node that is being read
	reach  int // the depth of the deepest node under it so far
}

// descend starts a level of the tree, and returns what ends it.
func (p *parser) descend() (ascend func()) {
	outer := p.reach
	p.reach = p.depth
	p.depth++
	p.sink()
	return func() { p.depth, p.reach = p.depth-1, max(p.reach, outer) }
}

// sink notes that all that this level has read becomes the child of a new node, as at each link of a chain.
func (p *parser) sink() {
	p.reach++
	if p.reach > MaxDepth {
		panic(Fault(p.peek(0).Pos, notice.SQLTooDeep, "limit", MaxDepth))
	}
}

func (p *parser) peek(ahead int) Token { return p.tokens[min(p.next+ahead, len(p.tokens)-1)] }

func (p *parser) advance() Token {
	token := p.peek(0)
	p.next = min(p.next+1, len(p.tokens)-1)
	return token
}

func (p *parser) start() int { return p.peek(0).Start }

// since is from a position to the end of the last token that was read.
func (p *parser) since(start int) Pos { return Pos{start, p.tokens[p.next-1].End} }

func (p *parser) source(at Pos) string { return p.text[at.Start:at.End] }

// sees reports whether some words or symbols come next. A quoted token is never one, since its text has the quotes.
func (p *parser) sees(texts ...string) bool {
	for i, text := range texts {
		if p.peek(i).Text != text {
			return false
		}
	}
	return true
}

// take reads some words or symbols if they come next.
func (p *parser) take(texts ...string) bool {
	if !p.sees(texts...) {
		return false
	}
	p.next += len(texts)
	return true
}

func (p *parser) expect(texts ...string) {
	for _, text := range texts {
		if !p.take(text) {
			p.fail(strings.ToUpper(text))
		}
	}
}

// refuseNext refuses the feature that some words start, if they come next.
func (p *parser) refuseNext(texts ...string) {
	if p.sees(texts...) {
		refuse(Pos{p.start(), p.peek(len(texts) - 1).End}, strings.ToUpper(strings.Join(texts, " ")))
	}
}

// list reads items with commas between them.
func (p *parser) list(item func()) {
	item()
	for p.take(",") {
		item()
	}
}

func (t Token) isName() bool { return t.Kind == Word || t.Kind == QuotedName && t.Text != "``" }

func (p *parser) name() string {
	if !p.peek(0).isName() {
		p.failAtName("name")
	}
	token := p.advance()
	if token.Kind == Word {
		return token.Text
	}
	return strings.ToLower(strings.ReplaceAll(token.Text[1:len(token.Text)-1], "``", "`"))
}

func (p *parser) names() (names []string) {
	p.list(func() { names = append(names, p.name()) })
	return names
}

// seesAlias reports whether a name comes next that does not start a clause, as LIMIT and SORT may.
func (p *parser) seesAlias() bool {
	return p.peek(0).isName() && p.peek(1).Text != "by" && (!p.sees("limit") || p.peek(1).Kind == Keyword)
}

// alias reads [AS] name, if it is there.
func (p *parser) alias() string {
	if p.take("as") || p.seesAlias() {
		return p.name()
	}
	return ""
}

// count reads a whole number that fits Hive's int.
func (p *parser) count() int {
	n, err := strconv.ParseInt(p.peek(0).Text, 10, 32)
	if err != nil {
		p.fail("count")
	}
	p.advance()
	return int(n)
}
