package recipe

import "slices"

// A column that is made from another before that one's mask may give its values away, and nothing
// can tell how far. So it must be hidden too, unless a person releases it.

// A Release is embedded in an operation that can make any of its input into a column.
type Release struct {
	Released []string `json:"released,omitempty"` // the columns that it makes which may be written as they are
}

func (r *Release) release() *Release { return r }

// ReleaseOf is an operation's release, or nil.
func ReleaseOf(op Operation) *Release {
	if releaser, releases := op.(interface{ release() *Release }); releases {
		return releaser.release()
	}
	return nil
}

// An Exposure says that a column is made from the plain values of a masked one.
type Exposure struct {
	Source string // the masked column's origin
	Step   int    // the position of the step that can release it
	Made   string // what that step calls its column
}

// Exposures finds the exposed columns that the row step at a position sees, by their origins.
func (t *Table) Exposures(position int) map[string][]Exposure {
	hidden, exposed := t.Hidden(), map[string][]Exposure{}
	t.walk(func(at int, before scope) {
		op := t.Steps[at].Active().Op
		if at >= position {
			return
		}
		if mask, isMask := op.(*Mask); isMask {
			delete(exposed, before.origin(mask.Column))
		}
		var read []Exposure
		release := ReleaseOf(op)
		for _, name := range ColumnsOf(op) {
			origin := before.origin(name)
			read = append(read, exposed[origin]...)
			if masks := hidden[origin].Masks; release != nil && len(masks) > 0 && masks[0] > at {
				read = append(read, Exposure{Source: origin})
			}
		}
		for _, made := range MadeOf(op) {
			exposed[before.originOf(t.Steps[at], made)] = passOn(read, release, at, *made.Name)
		}
	})
	return exposed
}

// passOn gives a column that a step makes the exposures of those that it reads.
func passOn(read []Exposure, release *Release, at int, made string) (passed []Exposure) {
	if release != nil && slices.Contains(release.Released, made) {
		return nil
	}
	for _, e := range read {
		if release != nil {
			e.Step, e.Made = at, made
		}
		if !slices.Contains(passed, e) {
			passed = append(passed, e)
		}
	}
	return passed
}

// Release lets a column be written though it is made from a hidden one.
func (t *Table) Release(column string) {
	origin := t.Origin(column)
	release := func(at int, made string) {
		if r := ReleaseOf(t.Steps[at].Active().Op); r != nil {
			r.Released = union(r.Released, []string{made})
		}
	}
	for _, e := range t.Exposures(len(t.Steps))[origin] {
		release(e.Step, e.Made)
	}
	if at, made := t.lastMaker(origin); at >= 0 {
		release(at, made)
	}
}

// lastMaker finds the last step that makes or replaces a column, and its name there. The position is -1 if none does.
func (t *Table) lastMaker(origin string) (position int, name string) {
	position = -1
	t.walk(func(at int, before scope) {
		for _, made := range MadeOf(t.Steps[at].Active().Op) {
			if before.originOf(t.Steps[at], made) == origin {
				position, name = at, *made.Name
			}
		}
	})
	return position, name
}

// HidingsAt says how each column that the row step at a position sees is hidden, by name.
// One that is exposed counts as having the masks of its source, and one made from masked values as dropped.
func (t *Table) HidingsAt(position int) func(name string) Hiding {
	hidden, exposed, arrivals := t.Hidden(), t.Exposures(position), t.Arrivals()
	madeFromMasks := t.MadeFromMasks()
	earlier := Table{Columns: t.Columns, Lost: t.Lost, Steps: t.Steps[:position]}
	return func(name string) Hiding {
		origin := earlier.Origin(name)
		hiding := hidden[origin]
		hiding.Arrives = len(arrivals[origin]) > 0
		if from := exposed[origin]; len(from) > 0 && len(hiding.Masks) == 0 {
			hiding.Masks = hidden[from[0].Source].Masks
		}
		hiding.Dropped = hiding.Dropped || !hiding.IsMasked() && madeFromMasks[origin]
		return hiding
	}
}
