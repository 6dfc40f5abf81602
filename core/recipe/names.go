package recipe

import (
	"cmp"
	"slices"
	"strings"
)

// Steps and analyses name columns, and a column's name changes as steps are edited
// and files are read another way. Its origin does not: that is the name of the field
// that it is read from, or the id of the step that makes it.

// A scope is the columns that can be named at one point in a table's steps.
type scope []named

type named struct {
	origin, name string
	was          []string
}

func (s scope) find(name string) *named {
	if current := find(s, func(c named) bool { return c.name == name }); current != nil {
		return current
	}
	return find(s, func(c named) bool { return slices.Contains(c.was, name) })
}

// origin is that of the column with a name. An unknown name is its own.
func (s scope) origin(name string) string {
	if c := s.find(name); c != nil {
		return c.origin
	}
	return name
}

// walk visits each row step with the columns that it sees, and returns those that the last leaves.
func (t *Table) walk(visit func(at int, before scope)) (s scope) {
	for _, c := range slices.Concat(t.Columns, t.Lost) {
		s = append(s, named{origin: c.Name, name: c.Name})
	}
	for at := range t.Steps {
		visit(at, s)
		s = s.after(t.Steps[at])
	}
	return s
}

// after is the scope that a step leaves. It changes s.
func (s scope) after(step Step) scope {
	op := step.Active().Op
	if rename, renames := op.(*Rename); renames {
		if c := s.find(rename.Column); c != nil {
			c.name, c.was = rename.As, append(c.was, c.name)
		}
	}
	for _, made := range MadeOf(op) {
		if s.replaced(op, made) == nil {
			s = append(s, named{origin: s.originOf(step, made), name: *made.Name})
		}
	}
	return s
}

// current is the scope without the names that columns had before.
func (s scope) current() scope {
	now := slices.Clone(s)
	for i := range now {
		now[i].was = nil
	}
	return now
}

// replaced is the column whose place one that an operation makes takes, or nil.
func (s scope) replaced(op Operation, made Made) *named {
	switch {
	case made.Overwrites:
		return s.current().find(*made.Name)
	case keepsName(op, made):
		return cmp.Or(s.find(*made.Name), &named{origin: *made.Name})
	}
	return nil
}

// keepsName reports whether a column that an operation makes has the name of one that it reads.
func keepsName(op Operation, made Made) bool {
	return !made.Overwrites && slices.Contains(ColumnsOf(op), *made.Name)
}

// originOf is the origin of a column that a step makes or replaces.
func (s scope) originOf(step Step, made Made) string {
	if old := s.replaced(step.Active().Op, made); old != nil {
		return old.origin
	}
	return MadeBy(step) + made.Tag
}

// OriginMade is that of the column to which the row step at a position gives a name.
func (t *Table) OriginMade(position int, name string) (origin string) {
	t.walk(func(at int, before scope) {
		for _, made := range MadeOf(t.Steps[at].Active().Op) {
			if at == position && *made.Name == name {
				origin = before.originOf(t.Steps[at], made)
			}
		}
	})
	return origin
}

// MadeBy is the origin of the column that a step makes. No field has such a name.
func MadeBy(step Step) string { return "step " + step.ID }

// IsMade reports whether an origin is a step.
func IsMade(origin string) bool { return strings.HasPrefix(origin, MadeBy(Step{})) }

// Origin is that of the column that has, or had, a name when all row steps have run.
func (t *Table) Origin(name string) string { return t.walk(func(int, scope) {}).origin(name) }

// HasName reports whether some column has, or had, a name.
func (t *Table) HasName(name string) bool { return t.walk(func(int, scope) {}).find(name) != nil }

// NameOf is the name that the row steps leave a column with, given its origin.
func (t *Table) NameOf(origin string) string {
	if c := find(t.walk(func(int, scope) {}), func(c named) bool { return c.origin == origin }); c != nil {
		return c.name
	}
	return origin
}

// EachStep visits every row step and alternative with the origin of its column.
func (t *Table) EachStep(visit func(at int, step *Step, origin string)) {
	t.walk(func(at int, before scope) {
		for _, step := range t.Steps[at].Versions() {
			visit(at, step, before.origin(ColumnOf(step.Op)))
		}
	})
}

// EachTest visits every test in an analysis with the table column whose values it compares, if there is one.
func (r *Recipe) EachTest(visit func(step *Step, t *Table, origin string)) {
	for i := range r.Analyses {
		for _, a := range r.Analyses[i].versions() {
			for at := range a.Plan {
				if step := &a.Plan[at]; ConditionOf(step.Op).Test != "" {
					if t, name := r.lineage(a.From, a.Plan[:at], ColumnOf(step.Op), len(r.Analyses)); t != nil {
						visit(step, t, t.Origin(name))
					}
				}
			}
		}
	}
}

// A Source is the table column whose values a column of an analysis has. Its Table is nil if there is none.
type Source struct {
	Table *Table
	Name  string
}

// EachMatch visits every pair of keys in the analyses' joins, by its position in the step.
func (r *Recipe) EachMatch(visit func(step *Step, pair int, own, other Source)) {
	for i := range r.Analyses {
		for _, a := range r.Analyses[i].versions() {
			for at, step := range a.Plan {
				link, columns := LinkOf(step.Op), ColumnsOf(step.Op)
				for pair := range min(len(link.Keys), len(columns)) {
					var own, other Source
					own.Table, own.Name = r.lineage(a.From, a.Plan[:at], columns[pair], len(r.Analyses))
					other.Table, other.Name = r.lineage(*link.Table, nil, link.Keys[pair], len(r.Analyses))
					visit(&a.Plan[at], pair, own, other)
				}
			}
		}
	}
}

// lineage follows a column of a plan's result back to the table column whose values it has.
func (r *Recipe) lineage(from string, plan []Step, name string, depth int) (*Table, string) {
	for _, step := range slices.Backward(plan) {
		if link := LinkOf(step.Op); slices.Contains(link.Bring, name) {
			return r.lineage(*link.Table, nil, name, depth)
		}
		if made := find(MadeOf(step.Op), func(m Made) bool { return *m.Name == name }); made != nil {
			name = made.Copies
		}
		if name == "" {
			return nil, ""
		}
	}
	if a := r.Analysis(from); a != nil && depth > 0 {
		return r.lineage(a.Active().From, a.Active().Plan, name, depth-1)
	}
	return r.Table(from), name
}
