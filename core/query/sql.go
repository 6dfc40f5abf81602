package query

import (
	"fmt"
	"slices"
	"strings"

	"hiveprep/core/hive"
)

// A selection is one SELECT without its column list. Operations add to it while
// SQL's order of clauses allows, and otherwise nest it in a new one.
type selection struct {
	from     source
	join     *joined
	laterals []string
	where    []string
	groupBy  []string
	closed   bool // it groups or ranks, so nothing more can be added
}

// A source is a Hive table or a subquery.
type source struct {
	table string
	query *relation
}

const leftJoin = "LEFT JOIN"

type joined struct {
	source
	kind, on string
}

// nested returns the same rows as a SELECT from this one.
func (r *relation) nested() *relation {
	next := *r
	next.sql, next.columns = selection{from: source{query: r}}, slices.Clone(r.columns)
	for i, c := range r.columns {
		next.columns[i].sql = hive.Name(c.Name)
	}
	return &next
}

// open returns the same rows in a SELECT that can still be added to.
func (r *relation) open() *relation {
	if r.sql.closed {
		return r.nested()
	}
	return r
}

// asSource is a bare table where the relation is one.
func (r *relation) asSource() source {
	s := r.sql
	if s.from.table != "" && !s.closed && len(s.laterals)+len(s.where) == 0 && s.join == nil &&
		!slices.ContainsFunc(r.columns, func(c column) bool { return c.sql != hive.Name(c.Name) }) {
		return s.from
	}
	return source{query: r}
}

// print writes a SELECT of some of the relation's columns.
func (r *relation) print(columns []column) string {
	var list []string
	for _, c := range columns {
		if name := hive.Name(c.Name); c.sql == name || c.sql == "a."+name || c.sql == "b."+name {
			list = append(list, c.sql)
		} else {
			list = append(list, c.sql+" AS "+name)
		}
	}
	head := "SELECT " + strings.Join(list, ", ")
	if len(head) > 90 {
		head = "SELECT " + strings.Join(list, ",\n       ")
	}
	s, tail := r.sql, ""
	for _, lateral := range s.laterals {
		tail += "\n" + lateral
	}
	if len(s.where) > 0 {
		tail += "\nWHERE " + strings.Join(s.where, " AND ")
	}
	if len(s.groupBy) > 0 {
		tail += "\nGROUP BY " + strings.Join(s.groupBy, ", ")
	}
	if s.join == nil {
		return head + "\nFROM " + s.from.print(head+tail, "", "t") + tail
	}
	uses := head + tail + s.join.on
	first, kind, second := s.from.print(uses, "a.", "a"), s.join.kind, s.join.print(uses, "b.", "b")
	// Hive 4.0 forgets the left side of a left join if that is grouped and gives no column.
	if kind == leftJoin && strings.Contains(first, "GROUP BY") && !strings.Contains(head+tail, "a.`") {
		first, kind, second = second, "RIGHT JOIN", first
	}
	return fmt.Sprintf("%s\nFROM %s\n%s %s ON %s%s", head, first, kind, second, s.join.on, tail)
}

// print writes a source, with only the columns that the text around it mentions.
func (s source) print(uses, qualifier, alias string) string {
	if s.query == nil {
		return hive.Name(s.table) + strings.TrimSuffix(" "+alias, " t")
	}
	used := slices.DeleteFunc(slices.Clone(s.query.columns), func(c column) bool { return !strings.Contains(uses, qualifier+hive.Name(c.Name)) })
	if len(used) == 0 {
		used = s.query.columns[:1]
	}
	return "(\n  " + strings.ReplaceAll(s.query.print(used), "\n", "\n  ") + "\n) " + alias
}

func (o ordering) print(expression string) string {
	if o.descending {
		return expression + " DESC NULLS LAST"
	}
	return expression + " NULLS LAST"
}

func expressions(columns []column) []string {
	list := make([]string, len(columns))
	for i, c := range columns {
		list[i] = c.sql
	}
	return list
}
