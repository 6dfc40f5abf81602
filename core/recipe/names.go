package recipe

import (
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
		step := t.Steps[at].Active()
		column, as := unpinned(step.Column), unpinned(step.As)
		if c := s.find(column); step.Op == Rename && c != nil {
			c.name, c.was = as, append(c.was, c.name)
		} else if step.Op == Derive && as != column {
			s = append(s, named{origin: MadeBy(t.Steps[at]), name: as})
		}
	}
	return s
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
			visit(at, step, before.origin(step.Column))
		}
	})
}

// EachTest visits every test in an analysis with the table column whose values it compares, if there is one.
func (r *Recipe) EachTest(visit func(step *Step, t *Table, origin string)) {
	for i := range r.Analyses {
		for _, a := range r.Analyses[i].versions() {
			for at := range a.Plan {
				if step := &a.Plan[at]; step.Test != "" {
					if t, name := r.lineage(a.From, a.Plan[:at], step.Column, len(r.Analyses)); t != nil {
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
		total := find(step.Totals, func(t Total) bool { return t.As == name })
		switch {
		case slices.Contains(step.Bring, name):
			return r.lineage(step.Table, nil, name, depth)
		case step.Op == Derive && step.As == name && step.Test == "":
			name = step.Column
		case total != nil && slices.Contains([]string{"min", "max", "percentile"}, total.Function):
			name = total.Column
		case step.As == name, total != nil:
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

// mentions lists where a step names the columns that come into it.
func (s *Step) mentions() []mention {
	all := append(mentions(s.Columns, s.Within), &s.Column)
	if s.Op == Derive && unpinned(s.As) == unpinned(s.Column) {
		all = append(all, &s.As)
	}
	for i := range s.Totals {
		all = append(all, &s.Totals[i].Column)
		if unpinned(s.Totals[i].As) == unpinned(s.Totals[i].Column) {
			all = append(all, &s.Totals[i].As)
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
			visitAll(step.mentions(), before)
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
					visitAll(step.mentions(), last)
				}
				if step.Table == t.Name {
					visitAll(mentions(step.Keys), last)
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
			if fromHere, isBrought := brought[unpinned(*m)]; fromHere || !isBrought && startsThere {
				all = append(all, m)
			}
		}
	}
	for i := range a.Plan {
		step := &a.Plan[i]
		add(step.mentions())
		joinsIt := step.Table != "" && r.Root(Analysis{From: step.Table}) == t
		if joinsIt {
			all = append(all, mentions(step.Keys, step.Bring)...)
		}
		for _, name := range step.Bring {
			brought[unpinned(name)] = joinsIt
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

// While a table is being changed, each mention is pinned: it holds the column's origin before the name.
const pin = "\x00"

func unpinned(name string) string { return name[strings.LastIndex(name, pin)+1:] }

// Follow changes a table's steps, and then has every mention of a column name the same column as before.
// The change must not read the names in steps.
func (r *Recipe) Follow(t *Table, change func()) { r.follow(t, nil, change) }

// follow is Follow for a change that also renames input columns, from the keys of renamed to its values.
func (r *Recipe) follow(t *Table, renamed map[string]string, change func()) {
	r.eachMention(t, func(m mention, s scope) {
		if c := s.find(*m); c != nil {
			*m = c.origin + pin + *m
		}
	})
	change()
	r.eachMention(t, func(m mention, s scope) {
		origin, name, isPinned := strings.Cut(*m, pin)
		if !isPinned {
			return
		}
		if now, is := renamed[origin]; is {
			origin = now
		}
		*m = name
		if c := find(s, func(c named) bool { return c.origin == origin }); c != nil && s.find(name) != c {
			*m = c.name
		}
	})
}
