package sql

import "hiveprep/core/notice"

// joins reads what follows FROM. A comma binds as a JOIN does, from left to right.
func (p *parser) joins() Source {
	defer p.descend()()
	start, source := p.start(), p.laterals()
	for {
		kind, isJoin := p.joinKind()
		if !isJoin {
			return source
		}
		p.sink()
		join := &Join{Kind: kind, Left: source, Right: p.laterals()}
		if _, isNested := join.Right.(*Join); isNested { // Hive 3.1 refuses it too
			refuse(join.Right.Where(), "JOIN (… JOIN …)")
		}
		if p.take("on") {
			join.On = p.expr()
		} else if p.take("using", "(") {
			join.Using = p.names()
			p.expect(")")
		}
		join.Pos = p.since(start)
		source = join
	}
}

func (p *parser) joinKind() (kind JoinKind, isJoin bool) {
	p.refuseNext("left", "anti", "join")
	switch {
	case p.take(","), p.take("join"):
		return Inner, true
	case p.take("inner"), p.take("cross"):
		kind = Inner
	case p.take("left", "semi"):
		kind = Semi
	case p.take("left", "outer"), p.take("left"):
		kind = Left
	case p.take("right", "outer"), p.take("right"):
		kind = Right
	case p.take("full", "outer"), p.take("full"):
		kind = Full
	default:
		return kind, false
	}
	p.expect("join")
	return kind, true
}

// laterals reads one source with its lateral views.
func (p *parser) laterals() Source {
	defer p.descend()()
	start, source := p.start(), p.relation()
	for p.take("lateral") {
		p.sink()
		p.expect("view")
		lateral := &Lateral{Source: source, Outer: p.take("outer")}
		if !p.seesCall() {
			p.fail("function")
		}
		lateral.Call = p.call()
		lateral.Alias = p.name()
		if p.take("as") {
			lateral.Columns = p.names()
		}
		lateral.Pos = p.since(start)
		source = lateral
	}
	return source
}

func (p *parser) relation() Source {
	start := p.start()
	if p.seesQuery() {
		q, alias := p.bracketedQuery(), p.sourceAlias()
		if alias == "" {
			panic(Fault(p.since(start), notice.SQLNeedsAlias))
		}
		return &Derived{p.since(start), q, alias}
	}
	if p.take("(") {
		p.refuseNext("values")
		source := p.joins()
		p.expect(")")
		return source
	}
	t := &Table{Name: p.name()}
	if p.take(".") {
		t.Database, t.Name = t.Name, p.name()
	}
	p.refuseNext("tablesample")
	t.Alias = p.sourceAlias()
	t.Pos = p.since(start)
	return t
}

// sourceAlias refuses the joins of other dialects, whose first word Hive takes for an alias.
func (p *parser) sourceAlias() string {
	for _, word := range []string{"natural", "semi", "anti"} {
		p.refuseNext(word, "join")
	}
	return p.alias()
}
