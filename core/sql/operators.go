package sql

// A level is how tightly an operator binds in Hive 3.1.
type level int

const (
	levelOr level = iota + 1
	levelAnd
	levelNot
	levelEqual
	levelCompare // these do not chain: a < b < c is refused
	levelBitOr
	levelBitAnd
	levelConcat
	levelAdd
	levelMultiply
	levelXor
	levelIs // so a + b IS NULL is a + (b IS NULL)
	levelSign
	levelAtom
)

// infixLevel is the level of an operator that stands after its first operand, or zero.
func infixLevel(name string) level {
	switch name {
	case "or":
		return levelOr
	case "and":
		return levelAnd
	case "=", "!=", "<=>":
		return levelEqual
	case "<", "<=", ">", ">=", "like", "rlike", "in", "between":
		return levelCompare
	case "|":
		return levelBitOr
	case "&":
		return levelBitAnd
	case "||":
		return levelConcat
	case "+", "-":
		return levelAdd
	case "*", "/", "%", "div":
		return levelMultiply
	case "^":
		return levelXor
	case "is null", "is not null", "is true", "is not true", "is false", "is not false":
		return levelIs
	}
	return 0
}

// operatorName is the one name of an operator that has two spellings.
func operatorName(t Token) string {
	switch t.Text {
	case "==":
		return "="
	case "<>":
		return "!="
	case "!":
		return "not"
	case "regexp":
		return "rlike"
	}
	return t.Text
}

// isNegatable reports whether NOT can stand just before an operator.
func isNegatable(name string) bool { return among(" like rlike in between ", name) }

func (p *parser) expr() Expr { return p.binary(levelOr) }

func (p *parser) exprs() (list []Expr) {
	p.list(func() { list = append(list, p.expr()) })
	return list
}

// operation makes a call that ends with the last token that was read.
func (p *parser) operation(start int, name string, args ...Expr) *Call {
	return &Call{Pos: p.since(start), Name: name, Args: args}
}

// binary reads an expression whose operators bind at least as tightly as a level.
func (p *parser) binary(least level) Expr {
	defer p.descend()()
	start, most := p.start(), levelIs
	var left Expr
	switch name := operatorName(p.peek(0)); {
	case name == "not" && least <= levelNot:
		p.advance()
		left, most = p.operation(start, name, p.binary(levelNot)), levelAnd
	case name == "-" || name == "+" || name == "~":
		p.advance()
		left = p.operation(start, name, p.binary(levelSign))
	default:
		left = p.members()
	}
	for {
		next := p.infix()
		if next.level < least || next.level > most {
			return left
		}
		p.sink()
		p.next += next.tokens
		left = p.rightSide(start, left, next)
		if next.isNegated {
			left = p.operation(start, "not", left)
		}
		most = next.level
		if most == levelCompare || most == levelIs {
			most--
		}
	}
}

// An infix is an operator as it stands in the text.
type infix struct {
	name      string
	level     level
	tokens    int
	isNegated bool
}

// infix tells which operator comes next, without reading it. Its level is zero if none does.
func (p *parser) infix() infix {
	first, second := operatorName(p.peek(0)), operatorName(p.peek(1))
	switch {
	case p.sees("is", "distinct", "from"):
		return infix{"<=>", levelEqual, 3, true}
	case p.sees("is", "not", "distinct", "from"):
		return infix{"<=>", levelEqual, 4, false}
	case first == "is" && second == "not":
		return infix{"is not", levelIs, 2, false}
	case first == "is":
		return infix{"is", levelIs, 1, false}
	case first == "not" && isNegatable(second):
		return infix{second, levelCompare, 2, true}
	}
	return infix{first, infixLevel(first), 1, false}
}

// rightSide reads what follows an operator.
func (p *parser) rightSide(start int, left Expr, operator infix) Expr {
	switch name := operator.name; name {
	case "is", "is not":
		if !among(" null true false ", p.peek(0).Text) {
			p.fail("NULL")
		}
		name += " " + p.advance().Text
		return p.operation(start, name, left)
	case "between":
		low := p.binary(levelBitOr)
		p.expect("and")
		return p.operation(start, name, left, low, p.binary(levelBitOr))
	case "in":
		if p.seesQuery() {
			q := p.bracketedQuery()
			return &Subquery{Pos: p.since(start), Query: q, In: left}
		}
		p.expect("(")
		args := append([]Expr{left}, p.exprs()...)
		p.expect(")")
		return p.operation(start, name, args...)
	}
	if p.sees("any") || p.sees("all") {
		refuse(p.peek(0).Pos, "ANY/ALL")
	}
	return p.operation(start, operator.name, left, p.binary(operator.level+1))
}

// members reads an atom with any [index] and .field after it.
func (p *parser) members() Expr {
	start, e := p.start(), p.atom()
	for p.sees("[") || p.sees(".") {
		p.sink()
		if p.advance().Text == "." {
			name := p.name()
			e = &Field{p.since(start), e, name}
			continue
		}
		index := p.expr()
		p.expect("]")
		e = p.operation(start, "[]", e, index)
	}
	return e
}
