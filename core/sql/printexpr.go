package sql

import (
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/table"
)

// PrintExpr spells an expression so that Hive 2.3 to 4 and Spark all read it alike. Only a subquery breaks the line.
func PrintExpr(e Expr) string {
	switch e := e.(type) {
	case *Name:
		return printName(e.Name)
	case *Field:
		if qualifier, isName := e.Of.(*Name); isName {
			return printQualifier(qualifier.Name) + "." + printName(e.Name)
		}
		return printOwner(e.Of) + "." + printName(e.Name)
	case *Star:
		if e.Table == "" {
			return "*"
		}
		return printQualifier(e.Table) + ".*"
	case *Literal:
		return printLiteral(e)
	case *Interval:
		return printInterval(e)
	case *Cast:
		return "CAST(" + PrintExpr(e.Expr) + " AS " + e.Type.String() + ")"
	case *Case:
		return printCase(e)
	case *Subquery:
		return printSubquery(e, "")
	}
	return printCall(e.(*Call), "")
}

func printName(name string) string { return hive.Name(strings.ReplaceAll(name, "`", "``")) }

// printQualifier leaves a name such as t or t1 bare, since no keyword has that shape.
func printQualifier(name string) string {
	if name != "" && name[0] >= 'a' && name[0] <= 'z' && span(name[1:], isDigit) == len(name)-1 {
		return name
	}
	return printName(name)
}

func printAll(list []Expr) []string {
	printed := make([]string, len(list))
	for i, e := range list {
		printed[i] = PrintExpr(e)
	}
	return printed
}

func printList(list []Expr) string { return strings.Join(printAll(list), ", ") }

func bracketIf(isNeeded bool, e Expr) string {
	if isNeeded {
		return "(" + PrintExpr(e) + ")"
	}
	return PrintExpr(e)
}

// printOwner spells what a dot or an index follows.
func printOwner(e Expr) string {
	_, isLiteral := e.(*Literal)
	return bracketIf(isLiteral || levelOf(e) < levelAtom, e)
}

// levelOf is how tightly an expression's outermost operator binds, as it is printed.
func levelOf(e Expr) level {
	switch e := e.(type) {
	case *Literal:
		if e.Type.IsNumber() && strings.HasPrefix(e.Text, "-") {
			return levelSign
		}
	case *Subquery:
		if e.In != nil || e.Exists {
			return levelCompare
		}
	case *Call:
		switch {
		case e.Name == "not":
			return levelNot
		case len(e.Args) == 1 && among(" - + ~ ", e.Name):
			return levelSign
		case infixLevel(e.Name) != 0:
			return infixLevel(e.Name)
		}
	}
	return levelAtom
}

// isTest reports whether a level is that of a comparison, IS NULL or NOT, which the engines rank differently.
func (l level) isTest() bool { return l >= levelNot && l <= levelCompare || l == levelIs }

// isDisputed reports whether Hive and Spark rank a level differently among the arithmetic operators.
func (l level) isDisputed() bool { return l == levelXor || l == levelConcat }

// printOperand spells an operand of an operator at some level. Equal levels bind to the left.
func printOperand(e Expr, outer level, isFirst bool) string {
	inner := levelOf(e)
	switch {
	case outer <= levelAnd:
	case inner.isTest():
		return bracketIf(true, e)
	case inner != outer && inner < levelSign && !outer.isTest() && (inner.isDisputed() || outer.isDisputed()):
		return bracketIf(true, e)
	}
	return bracketIf(inner < outer || inner == outer && !isFirst, e)
}

// printCall puts not, which is "NOT " or nothing, before a negatable operator.
func printCall(c *Call, not string) string {
	outer, name := levelOf(c), strings.ToUpper(c.Name)
	switch {
	case c.Name == "[]":
		return printOwner(c.Args[0]) + "[" + PrintExpr(c.Args[1]) + "]"
	case outer == levelAtom:
		return printFunction(c)
	case outer == levelNot:
		return printNot(c.Args[0])
	case outer == levelSign:
		return name + printOperand(c.Args[0], outer, false)
	}
	first := printOperand(c.Args[0], outer, true)
	switch {
	case outer == levelIs:
		return first + " " + name
	case c.Name == "in":
		return first + " " + not + "IN (" + printList(c.Args[1:]) + ")"
	}
	var rest []string
	for _, arg := range c.Args[1:] {
		rest = append(rest, printOperand(arg, outer, false))
	}
	separator := name
	if c.Name == "between" {
		separator = "AND"
	}
	return first + " " + not + name + " " + strings.Join(rest, " "+separator+" ")
}

func printNot(e Expr) string {
	if c, isCall := e.(*Call); isCall && isNegatable(c.Name) {
		return printCall(c, "NOT ")
	}
	if s, isSubquery := e.(*Subquery); isSubquery && (s.Exists || s.In != nil) {
		return printSubquery(s, "NOT ")
	}
	return "NOT " + printOperand(e, levelNot, false)
}

func printFunction(c *Call) string {
	name, args := c.Name, printList(c.Args)
	if c.Distinct {
		args = "DISTINCT " + args
	}
	switch {
	case name == "if":
		name = "IF"
	case args == "" && c.Over == nil && (name == "current_date" || name == "current_timestamp"):
		return name
	}
	if c.Over != nil {
		return name + "(" + args + ") OVER " + printWindow(c.Over)
	}
	return name + "(" + args + ")"
}

func printSubquery(s *Subquery, not string) string {
	switch {
	case s.In != nil:
		return printOperand(s.In, levelCompare, true) + " " + not + "IN " + printNested(s.Query)
	case s.Exists:
		return not + "EXISTS " + printNested(s.Query)
	}
	return printNested(s.Query)
}

func printCase(c *Case) string {
	parts := []string{"CASE"}
	if c.Operand != nil {
		parts = append(parts, PrintExpr(c.Operand))
	}
	for _, when := range c.Whens {
		parts = append(parts, "WHEN", PrintExpr(when.If), "THEN", PrintExpr(when.Then))
	}
	if c.Else != nil {
		parts = append(parts, "ELSE", PrintExpr(c.Else))
	}
	return strings.Join(append(parts, "END"), " ")
}

func printInterval(i *Interval) string {
	l, isLiteral := i.Value.(*Literal)
	isPlain := isLiteral && (l.Type.Kind == table.String || l.Type.Kind == table.Int && levelOf(l) == levelAtom)
	return "INTERVAL " + bracketIf(!isPlain, i.Value) + " " + strings.ToUpper(i.Unit)
}
