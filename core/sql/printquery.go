package sql

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// lineWidth is the most columns that a select list takes on one line, not counting its query's indent.
const lineWidth = 90

// PrintQuery spells a query with a clause on each line, and no semicolon.
func PrintQuery(q *Query) string {
	var lines, tables []string
	for _, t := range q.With {
		tables = append(tables, printName(t.Name)+" AS "+printNested(t.Query))
	}
	lines = addClause(lines, "WITH", strings.Join(tables, ",\n"))
	lines = append(lines, printBody(q.Body))
	lines = addClause(lines, "ORDER BY", printOrderings(q.OrderBy))
	lines = addClause(lines, "DISTRIBUTE BY", printList(q.DistributeBy))
	lines = addClause(lines, "SORT BY", printOrderings(q.SortBy))
	if q.Limit != nil {
		lines = addClause(lines, "LIMIT", printLimit(*q.Limit))
	}
	return strings.Join(lines, "\n")
}

// addClause adds a line unless the clause is empty.
func addClause(lines []string, keyword, text string) []string {
	if text == "" {
		return lines
	}
	return append(lines, keyword+" "+text)
}

func printLimit(l Limit) string {
	if l.Offset == 0 {
		return strconv.Itoa(l.Count)
	}
	return strconv.Itoa(l.Offset) + ", " + strconv.Itoa(l.Count)
}

func printNested(q *Query) string { return block(PrintQuery(q)) }

// block indents text between brackets. No name or string has a raw line break that this could damage.
func block(text string) string { return "(\n  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n)" }

func printBody(body Body) string {
	switch body := body.(type) {
	case *Query:
		return printNested(body)
	case *SetOperation:
		left, right, operator := printBody(body.Left), printBody(body.Right), strings.ToUpper(body.Operator)
		// Spark, unlike Hive, binds INTERSECT tighter than the others, and in a subquery Hive refuses plain brackets here.
		inner, isSet := body.Left.(*SetOperation)
		if isSet && operator == "INTERSECT" && inner.Operator != "intersect" {
			left = "SELECT *\nFROM " + block(left) + " t"
		}
		if _, isSet := body.Right.(*SetOperation); isSet {
			right = block(right)
		}
		if body.All {
			operator += " ALL"
		}
		return left + "\n" + operator + "\n" + right
	}
	return printSelect(body.(*Select))
}

func printSelect(s *Select) string {
	lines := []string{printItems(s)}
	if s.From != nil {
		lines = addClause(lines, "FROM", printSource(s.From))
	}
	if s.Filter != nil {
		lines = addClause(lines, "WHERE", PrintExpr(s.Filter))
	}
	lines = addClause(lines, "GROUP BY", printGrouping(s))
	if s.Having != nil {
		lines = addClause(lines, "HAVING", PrintExpr(s.Having))
	}
	var windows []string
	for _, w := range s.Windows {
		windows = append(windows, printQualifier(w.Name)+" AS "+printWindow(w.Window))
	}
	return strings.Join(addClause(lines, "WINDOW", strings.Join(windows, ", ")), "\n")
}

func printItems(s *Select) string {
	keyword := "SELECT "
	if s.Distinct {
		keyword += "DISTINCT "
	}
	var items []string
	for _, item := range s.Items {
		items = append(items, PrintExpr(item.Expr)+printAs(item))
	}
	line := keyword + strings.Join(items, ", ")
	if utf8.RuneCountInString(line) <= lineWidth && !strings.Contains(line, "\n") {
		return line
	}
	return keyword + strings.ReplaceAll(strings.Join(items, ",\n"), "\n", "\n"+strings.Repeat(" ", len(keyword)))
}

func printAs(item Item) string {
	own := ""
	switch e := item.Expr.(type) {
	case *Name:
		own = e.Name
	case *Field:
		own = e.Name
	}
	switch {
	case len(item.As) > 1:
		return " AS (" + printNames(item.As) + ")"
	case len(item.As) == 1 && item.As[0] != own:
		return " AS " + printName(item.As[0])
	}
	return ""
}

func printNames(names []string) string {
	printed := make([]string, len(names))
	for i, name := range names {
		printed[i] = printName(name)
	}
	return strings.Join(printed, ", ")
}

func printOrderings(orderings []Ordering) string {
	printed := make([]string, len(orderings))
	for i, o := range orderings {
		printed[i] = PrintExpr(o.Expr)
		if o.Descending {
			printed[i] += " DESC"
		}
		printed[i] += []string{NullsLeast: "", NullsFirst: " NULLS FIRST", NullsLast: " NULLS LAST"}[o.Nulls]
	}
	return strings.Join(printed, ", ")
}

func printSource(source Source) string {
	switch s := source.(type) {
	case *Table:
		text := printName(s.Name)
		if s.Database != "" {
			text = printName(s.Database) + "." + text
		}
		if s.Alias != "" {
			text += " " + printQualifier(s.Alias)
		}
		return text
	case *Derived:
		return printNested(s.Query) + " " + printQualifier(s.Alias)
	case *Lateral:
		return printLateral(s)
	}
	return printJoin(source.(*Join))
}

// printAlone spells a source where a join needs brackets. Hive 3.1 refuses those, so build trees without them.
func printAlone(source Source) string {
	if _, isJoin := source.(*Join); isJoin {
		return block(printSource(source))
	}
	return printSource(source)
}

func printLateral(l *Lateral) string {
	text := printAlone(l.Source) + "\nLATERAL VIEW "
	if l.Outer {
		text += "OUTER "
	}
	text += PrintExpr(l.Call) + " " + printQualifier(l.Alias)
	if len(l.Columns) > 0 {
		text += " AS " + printNames(l.Columns)
	}
	return text
}

var joinWords = [...]string{Left: "LEFT ", Right: "RIGHT ", Full: "FULL ", Semi: "LEFT SEMI ", Anti: "LEFT ANTI "}

func printJoin(j *Join) string {
	kind, condition := joinWords[j.Kind], ""
	switch {
	case j.On != nil:
		condition = " ON " + PrintExpr(j.On)
	case len(j.Using) > 0:
		condition = " USING (" + printNames(j.Using) + ")"
	case j.Kind == Inner:
		kind = "CROSS "
	}
	return printSource(j.Left) + "\n" + kind + "JOIN " + printAlone(j.Right) + condition
}
