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
		if !replaces(op, made) {
			s = append(s, named{origin: MadeBy(step), name: *made.Name})
		}
	}
	return s
}

// replaces reports whether a column that an operation makes takes the place of one that it reads.
func replaces(op Operation, made Made) bool { return slices.Contains(ColumnsOf(op), *made.Name) }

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

// A mention is a place where a decision names a column.
type mention = *string

func mentions(lists ...[]string) (all []mention) {
	for _, list := range lists {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

func mentionsOf(main mention, lists ...[]string) []mention {
	return append([]mention{main}, mentions(lists...)...)
}

// Mentions lists where an operation names the columns that come into it.
func Mentions(op Operation) []*string {
	all := op.Reads()
	for _, made := range MadeOf(op) {
		if replaces(op, made) {
			all = append(all, made.Name)
		}
	}
	return all
}

// eachMention visits every place that names a column of a table, with the columns that can be named there.
func (r *Recipe) eachMention(t *Table, visit func(mention, scope)) {
	visitAll := func(list []mention, s scope) {
		for _, m := range list {
			visit(m, s)
		}
	}
	last := t.walk(func(at int, before scope) {
		for _, step := range t.Steps[at].Versions() {
			visitAll(Mentions(step.Op), before)
		}
	})
	visitAll(mentions(t.Output.Drop, t.Output.Lent, t.Output.Partition), last)
	if t.Output.Exploded != nil {
		visit(&t.Output.Exploded.Column, last)
	}
	for i := range r.Tables {
		for at := range r.Tables[i].TableSteps {
			for _, step := range r.Tables[i].TableSteps[at].Versions() {
				if &r.Tables[i] == t {
					visitAll(Mentions(step.Op), last)
				}
				if link := LinkOf(step.Op); *link.Table == t.Name {
					visitAll(mentions(link.Keys), last)
				}
			}
		}
	}
	for i := range r.Analyses {
		for _, a := range r.Analyses[i].versions() {
			visitAll(r.mentionsIn(a, t), last)
		}
	}
}

// mentionsIn lists where an analysis names the columns of a table that it starts from or joins.
func (r *Recipe) mentionsIn(a *Analysis, t *Table) (all []mention) {
	startsThere, brought := r.Root(Analysis{From: a.From}) == t, map[string]bool{}
	add := func(list []mention) {
		for _, m := range list {
			if fromHere, isBrought := brought[*m]; fromHere || !isBrought && startsThere {
				all = append(all, m)
			}
		}
	}
	for i := range a.Plan {
		step := &a.Plan[i]
		add(Mentions(step.Op))
		link := LinkOf(step.Op)
		joinsIt := *link.Table != "" && r.Root(Analysis{From: *link.Table}) == t
		if joinsIt {
			all = append(all, mentions(link.Keys, link.Bring)...)
		}
		for _, name := range link.Bring {
			brought[name] = joinsIt
		}
	}
	add(append(mentions(a.Columns, a.Chart.Label), &a.Chart.Value, &a.Chart.Panel))
	return all
}

// Mentioned is the origins of the columns of a table that steps, output settings or analyses name.
func (r *Recipe) Mentioned(t *Table) map[string]bool {
	origins := map[string]bool{}
	r.eachMention(t, func(m mention, s scope) { origins[s.origin(*m)] = true })
	return origins
}

// Follow changes a table's steps, and then has every mention of a column name the same column as before.
// An operation that the change puts in keeps the names that it has.
func (r *Recipe) Follow(t *Table, change func()) { r.follow(t, nil, change) }

// follow is Follow for a change that also renames input columns, from the keys of renamed to its values.
func (r *Recipe) follow(t *Table, renamed map[string]string, change func()) {
	origins := map[mention]string{} // a step may move, but its operation stays where it is in memory
	r.eachMention(t, func(m mention, s scope) {
		if c := s.find(*m); c != nil {
			origins[m] = cmp.Or(renamed[c.origin], c.origin)
		}
	})
	change()
	r.eachMention(t, func(m mention, s scope) {
		origin, wasKnown := origins[m]
		if c := find(s, func(c named) bool { return c.origin == origin }); wasKnown && c != nil && s.find(*m) != c {
			*m = c.name
		}
	})
}
