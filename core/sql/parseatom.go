package sql

import (
	"strconv"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// atom reads an expression that has no operator outside its brackets.
func (p *parser) atom() Expr {
	start := p.start()
	if literal := p.literal(); literal != nil {
		if p.peek(0).Kind == Word && intervalUnit(p.peek(0).Text) != "" { // Hive reads 1 DAY as INTERVAL 1 DAY
			return p.interval(start, literal)
		}
		return literal
	}
	switch {
	case p.seesQuery(), p.sees("exists", "("):
		exists, q := p.take("exists"), p.bracketedQuery()
		return &Subquery{Pos: p.since(start), Query: q, Exists: exists}
	case p.sees("("):
		return p.brackets()
	case p.take("case"):
		return p.cases(start)
	case p.take("cast", "("):
		e := p.expr()
		p.expect("as")
		t := p.castType()
		p.expect(")")
		return &Cast{p.since(start), e, t}
	case p.take("extract", "("):
		return p.extract(start)
	case p.take("interval"):
		if p.sees("(") {
			return p.interval(start, p.brackets())
		} else if kind := p.peek(0).Kind; kind != Number && kind != String {
			p.fail("interval")
		}
		return p.interval(start, p.literal())
	case p.seesCall():
		return p.call()
	case p.sees("current_date"), p.sees("current_timestamp"):
		return p.operation(start, p.advance().Text)
	case !p.peek(0).isName():
		p.failAtName("value")
	}
	name := p.name()
	return &Name{p.since(start), name}
}

// brackets reads (a), or (a, b), which is a struct.
func (p *parser) brackets() Expr {
	start := p.advance().Start
	list := p.exprs()
	p.expect(")")
	if len(list) == 1 {
		return list[0]
	}
	return p.operation(start, "struct", list...)
}

func (p *parser) seesCall() bool {
	const reservedFunctions = " array bigint binary boolean current_date current_timestamp date double float floor" +
		" grouping if int map smallint timestamp "
	first := p.peek(0)
	if p.peek(1).Text != "(" {
		return false
	}
	if first.Kind == QuotedName { // some editors complete a function's name so
		inside := Lex(first.Text[1 : len(first.Text)-1])
		if len(inside) != 2 || len(inside[0].Text) != len(first.Text)-2 {
			return false
		}
		first = inside[0]
	}
	return first.Kind == Word && first.Text != "div" || among(reservedFunctions, first.Text)
}

func (p *parser) call() *Call {
	name := p.advance()
	c := &Call{Name: strings.ToLower(strings.Trim(name.Text, "`"))}
	p.expect("(")
	c.Distinct = p.quantifier() == "distinct"
	if c.Distinct || !p.sees(")") {
		p.list(func() { c.Args = append(c.Args, p.argument()) })
	}
	if c.Name == "floor" && p.sees("to") {
		refuse(p.peek(0).Pos, "floor(… TO …)")
	}
	p.expect(")")
	p.refuseNext("ignore", "nulls")
	p.refuseNext("within", "group")
	if p.take("over") {
		c.Over = p.window()
	}
	c.Pos = p.since(name.Start)
	return c
}

func (p *parser) argument() Expr {
	if star := p.star(); star != nil {
		return star
	}
	return p.expr()
}

func (p *parser) cases(start int) *Case {
	c := &Case{}
	if !p.sees("when") {
		c.Operand = p.expr()
	}
	for c.Whens == nil || p.sees("when") {
		p.expect("when")
		test := p.expr()
		p.expect("then")
		c.Whens = append(c.Whens, When{test, p.expr()})
	}
	if p.take("else") {
		c.Else = p.expr()
	}
	p.expect("end")
	c.Pos = p.since(start)
	return c
}

func (p *parser) castType() (t table.Type) {
	const scalars = " string boolean tinyint smallint int integer bigint float double decimal dec numeric date" +
		" timestamp char varchar binary "
	if !among(scalars, p.peek(0).Text) {
		p.fail("type")
	}
	start, name := p.start(), p.advance().Text
	switch name {
	case "integer":
		name = "int"
	case "double":
		p.take("precision")
	case "timestamp":
		p.refuseNext("with", "local", "time", "zone")
	case "char", "varchar":
		p.expect("(")
		name += "(" + strconv.Itoa(p.count()) + ")"
		p.expect(")")
	case "decimal", "dec", "numeric":
		name = p.decimalType().String()
	}
	if t.UnmarshalText([]byte(name)) != nil {
		panic(Fault(p.since(start), notice.SQLTypeSize, "type", name))
	}
	return t
}

func (p *parser) decimalType() table.Type {
	t := table.DecimalOf(10, 0)
	if p.take("(") {
		t.Precision = p.count()
		if p.take(",") {
			t.Scale = p.count()
		}
		p.expect(")")
	}
	return t
}

func (p *parser) extract(start int) *Call {
	field := strings.TrimSuffix(p.peek(0).Text, "s")
	if !among(" year quarter month week day dayofweek hour minute second ", field) {
		p.fail("unit")
	}
	if field == "week" {
		field = "weekofyear"
	}
	p.advance()
	p.expect("from")
	e := p.expr()
	p.expect(")")
	return p.operation(start, field, e)
}

// intervalUnit is the singular of a unit, or nothing if the word is none.
func intervalUnit(word string) string {
	if unit := strings.TrimSuffix(word, "s"); among(" year month day hour minute second ", unit) {
		return unit
	}
	return ""
}

// interval reads the unit that follows a value.
func (p *parser) interval(start int, value Expr) *Interval {
	unit := intervalUnit(p.peek(0).Text)
	if unit == "" {
		p.fail("unit")
	}
	p.advance()
	if unit == "year" && p.take("to", "month") {
		unit = "year to month"
	} else if unit == "day" && p.take("to", "second") {
		unit = "day to second"
	}
	return &Interval{p.since(start), value, unit}
}
