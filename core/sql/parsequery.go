package sql

// query reads a body with its WITH, its orderings and its LIMIT.
func (p *parser) query() *Query {
	defer p.descend()()
	q, start := &Query{}, p.start()
	if p.take("with") {
		if p.peek(1).isName() {
			p.refuseNext("recursive")
		}
		p.list(func() { q.With = append(q.With, p.commonTable()) })
	}
	q.Body = p.body()
	if p.take("order") {
		q.OrderBy = p.orderings()
	}
	q.DistributeBy, q.SortBy = p.distribution()
	if p.take("limit") {
		q.Limit = p.limit()
	}
	q.Pos = p.since(start)
	return q
}

func (p *parser) commonTable() *CommonTable {
	start, name := p.start(), p.name()
	if p.sees("(") && p.peek(1).isName() {
		refuse(p.peek(0).Pos, "WITH name (columns)")
	}
	p.expect("as")
	q := p.bracketedQuery()
	return &CommonTable{p.since(start), name, q}
}

func (p *parser) bracketedQuery() *Query {
	p.expect("(")
	q := p.query()
	p.expect(")")
	return q
}

// seesQuery reports whether the next token is a bracket round a query, and not round something that starts with one.
func (p *parser) seesQuery() bool {
	brackets := 0
	for p.peek(brackets).Text == "(" && brackets <= MaxDepth {
		brackets++
	}
	if brackets == 0 || !among(" select with from ", p.peek(brackets).Text) {
		return false
	}
	after := brackets
	for open := brackets; open > 1 && p.peek(after).Kind != End; after++ {
		switch p.peek(after).Text {
		case "(":
			open++
		case ")":
			open--
		}
	}
	const continuations = " union intersect except minus order sort distribute cluster limit "
	return brackets == 1 || among(continuations, p.peek(after).Text)
}

// body reads set operations from left to right: in Hive, INTERSECT binds no tighter than UNION.
func (p *parser) body() Body {
	start, body := p.start(), p.operand()
	for among(" union intersect except minus ", p.peek(0).Text) {
		p.sink()
		set := &SetOperation{Operator: p.advance().Text, Left: body}
		if set.Operator == "minus" {
			set.Operator = "except"
		}
		set.All = p.quantifier() == "all"
		set.Right = p.operand()
		set.Pos = p.since(start)
		body = set
	}
	return body
}

// quantifier reads ALL or DISTINCT, if one is there.
func (p *parser) quantifier() string {
	if p.sees("all") || p.sees("distinct") {
		return p.advance().Text
	}
	return ""
}

func (p *parser) operand() Body {
	if !p.sees("(") {
		return p.selection()
	}
	q := p.bracketedQuery()
	if q.With == nil && q.OrderBy == nil && q.DistributeBy == nil && q.SortBy == nil && q.Limit == nil {
		return q.Body
	}
	return q
}

func (p *parser) selection() *Select {
	s, start := &Select{}, p.start()
	if p.take("from") { // Hive lets FROM come first
		s.From = p.joins()
	}
	p.expect("select")
	p.refuseNext("transform")
	s.Distinct = p.quantifier() == "distinct"
	p.list(func() { s.Items = append(s.Items, p.item()) })
	if s.From == nil && p.take("from") {
		s.From = p.joins()
	}
	if p.take("where") {
		s.Filter = p.expr()
	}
	if p.take("group") {
		p.grouping(s)
	}
	if p.take("having") {
		s.Having = p.expr()
	}
	if p.take("window") {
		p.list(func() {
			name := p.name()
			p.expect("as")
			s.Windows = append(s.Windows, &NamedWindow{name, p.window()})
		})
	}
	s.Pos = p.since(start)
	return s
}

func (p *parser) item() Item {
	if star := p.star(); star != nil {
		return Item{Expr: star}
	}
	item := Item{Expr: p.expr()}
	if p.take("as", "(") {
		item.As = p.names()
		p.expect(")")
	} else if alias := p.alias(); alias != "" {
		item.As = []string{alias}
	}
	return item
}

// star reads * or t.*, if one is there.
func (p *parser) star() *Star {
	start, table := p.start(), ""
	if p.peek(1).Text == "." && p.peek(2).Text == "*" {
		table = p.name()
		p.advance()
	}
	if !p.take("*") {
		return nil
	}
	return &Star{p.since(start), table}
}

// keys reads BY and a list, which Hive lets stand in brackets.
func (p *parser) keys() []Expr {
	p.expect("by")
	keys := p.exprs()
	if len(keys) == 1 {
		return p.unpack(keys[0])
	}
	return keys
}

// unpack gives the members of (a, b), which was read as a struct, or else the expression alone.
func (p *parser) unpack(e Expr) []Expr {
	if row, isCall := e.(*Call); isCall && row.Name == "struct" && p.text[row.Start] == '(' {
		return row.Args
	}
	return []Expr{e}
}

// orderings reads BY and a list.
func (p *parser) orderings() (orderings []Ordering) {
	p.expect("by")
	p.list(func() {
		o := Ordering{Expr: p.expr()}
		if p.sees("asc") || p.sees("desc") {
			o.Descending = p.advance().Text == "desc"
		}
		if p.take("nulls", "first") {
			o.Nulls = NullsFirst
		} else if p.take("nulls", "last") {
			o.Nulls = NullsLast
		}
		orderings = append(orderings, o)
	})
	return orderings
}

// distribution reads CLUSTER BY, or DISTRIBUTE BY and SORT BY, as far as they are there.
func (p *parser) distribution() (keys []Expr, orderings []Ordering) {
	if p.take("cluster") {
		keys = p.keys()
		for _, key := range keys {
			orderings = append(orderings, Ordering{Expr: key})
		}
		return keys, orderings
	}
	if p.take("distribute") {
		keys = p.keys()
	}
	if p.take("sort") {
		orderings = p.orderings()
	}
	return keys, orderings
}

func (p *parser) limit() *Limit {
	first := p.count()
	switch {
	case p.take(","):
		return &Limit{Offset: first, Count: p.count()}
	case p.take("offset"):
		return &Limit{Offset: p.count(), Count: first}
	}
	return &Limit{Count: first}
}
