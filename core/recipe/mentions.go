package recipe

import "cmp"

// A mention is a place where a decision names a column.
type mention = *string

// Each points to every name in a list, for an operation's Reads.
func Each(names []string) []*string { return mentions(names) }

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
		if keepsName(op, made) {
			all = append(all, made.Name)
		}
	}
	return all
}

// overwritten lists where an operation names a column that it replaces if there is one by that name.
func overwritten(op Operation) (all []mention) {
	for _, made := range MadeOf(op) {
		if made.Overwrites {
			all = append(all, made.Name)
		}
	}
	if release := ReleaseOf(op); release != nil && len(all) > 0 {
		all = append(all, mentions(release.Released)...)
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
			visitAll(overwritten(step.Op), before.current())
		}
	})
	visitAll(mentions(t.Output.Drop, t.Output.Lent, t.Output.Partition), last)
	if t.Output.Exploded != nil {
		visit(&t.Output.Exploded.Column, last)
	}
	for i := range r.Tables {
		for _, written := range r.Tables[i].AllSteps() {
			for _, step := range written.Versions() {
				if &r.Tables[i] == t && written.IsTableStep() {
					visitAll(Mentions(step.Op), last)
				}
				if link := LinkOf(step.Op); *link.Table == t.Name {
					visitAll(mentions(link.Keys, link.Bring), last)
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
