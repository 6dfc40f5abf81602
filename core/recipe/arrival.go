package recipe

import "slices"

// A step can make a column whose values are masked from the start: it brings them from a table that masks them,
// or copies or unpivots columns after their masks. Later steps and analyses must treat such a column as masked.

// Mixed, as the last of a column's methods, says that its values have not all been masked alike.
const Mixed = "mixed"

// TraceMasks tells each table how the columns that its steps bring are masked. Clone does not keep that.
func (r *Recipe) TraceMasks() {
	for i := range r.Tables {
		r.Tables[i].brought = map[[2]string][]string{}
	}
	for range r.Tables { // a column may be brought through every one of them
		if !r.traceOneTableFurther() {
			return
		}
	}
}

func (r *Recipe) traceOneTableFurther() (changed bool) {
	for i := range r.Tables {
		t := &r.Tables[i]
		for _, step := range t.Steps {
			link := LinkOf(step.Active().Op)
			other := r.Table(*link.Table)
			if other == nil {
				continue
			}
			for _, name := range link.Bring {
				key, methods := [2]string{other.Name, name}, other.MethodsAt(other.Origin(name), len(other.Steps))
				changed = changed || !slices.Equal(methods, t.brought[key])
				t.brought[key] = methods
			}
		}
	}
	return changed
}

// MethodsAt lists the methods of the masks that a column has been through before the row step at a position.
func (t *Table) MethodsAt(origin string, position int) []string {
	return slices.Concat(t.Arrivals()[origin], t.methodsOf(t.Hidden()[origin], position))
}

func (t *Table) methodsOf(hiding Hiding, position int) (methods []string) {
	for _, at := range hiding.Masks {
		if at < position {
			methods = append(methods, t.Steps[at].MaskMethod())
		}
	}
	return methods
}

// Arrivals finds the columns that are masked from the start, by their origins, with the methods.
func (t *Table) Arrivals() map[string][]string {
	arrivals, hidden := map[string][]string{}, t.Hidden()
	if len(hidden) == 0 && len(t.brought) == 0 {
		return arrivals
	}
	t.walk(func(at int, before scope) {
		op := t.Steps[at].Active().Op
		for i, made := range MadeOf(op) {
			var sources [][]string
			if link := LinkOf(op); i < len(link.Bring) {
				sources = append(sources, t.brought[[2]string{*link.Table, link.Bring[i]}])
			} else if made.Absorbs || made.Repeats {
				for _, name := range ColumnsOf(op) {
					origin := before.origin(name)
					sources = append(sources, slices.Concat(arrivals[origin], t.methodsOf(hidden[origin], at)))
				}
			}
			if methods := pooled(sources); len(methods) > 0 && before.replaced(op, made) == nil {
				arrivals[before.originOf(t.Steps[at], made)] = methods
			}
		}
	})
	return arrivals
}

// MadeFromMasks finds the columns that are computed from masked values, by their origins. No value can be masked
// to match one, but a person who overlooks the mask will type a plain one.
func (t *Table) MadeFromMasks() map[string]bool {
	isMade := map[string]bool{}
	if !t.SeesHidden() {
		return isMade
	}
	arrivals, hidden := t.Arrivals(), t.Hidden()
	t.walk(func(at int, before scope) {
		op := t.Steps[at].Active().Op
		readsMasked := slices.ContainsFunc(ColumnsOf(op), func(name string) bool {
			origin := before.origin(name)
			return isMade[origin] || len(arrivals[origin]) > 0 || len(t.methodsOf(hidden[origin], at)) > 0
		})
		if !readsMasked || len(LinkOf(op).Bring) > 0 { // a brought column has nothing of its key
			return
		}
		for _, made := range MadeOf(op) {
			isMade[before.originOf(t.Steps[at], made)] = true
		}
	})
	return isMade
}

// pooled gives the methods of a column that has the values of several.
func pooled(sources [][]string) []string {
	distinct := slices.CompactFunc(sources, slices.Equal)
	if len(distinct) > 1 {
		return append(slices.Concat(distinct...), Mixed)
	}
	return slices.Concat(distinct...)
}

// SeesHidden reports whether some column of the table is masked or dropped, here or where it comes from.
func (t *Table) SeesHidden() bool { return t.HidesText() || len(t.Arrivals()) > 0 }
