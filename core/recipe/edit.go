package recipe

import (
	"cmp"
	"slices"

	"hiveprep/core/parse"
	"hiveprep/core/table"
)

// AllSteps lists a table's row steps and then its table steps, for changing.
func (t *Table) AllSteps() (steps []*Step) {
	for _, list := range [][]Step{t.Steps, t.TableSteps} {
		for i := range list {
			steps = append(steps, &list[i])
		}
	}
	return steps
}

// Step finds a step by id, or returns nil.
func (t *Table) Step(id string) *Step {
	if at := slices.IndexFunc(t.AllSteps(), func(s *Step) bool { return s.ID == id }); at >= 0 {
		return t.AllSteps()[at]
	}
	return nil
}

// NameSteps gives every step an id, by which it can be switched.
func (t *Table) NameSteps() {
	for _, step := range t.AllSteps() {
		step.ID = cmp.Or(step.ID, Unique(step.Name(), "-", func(id string) bool { return t.Step(id) != nil }))
	}
}

// Steps lists every step that an analysis runs, those of the analyses that it builds on first.
func (r *Recipe) Steps(id string) []*Step { return r.steps(id, map[string]bool{}) }

func (r *Recipe) steps(id string, seen map[string]bool) []*Step {
	found := r.Analysis(id)
	if found == nil || seen[id] {
		return nil
	}
	seen[id] = true
	a := found.Active()
	steps := r.steps(a.From, seen)
	for i := range a.Plan {
		steps = append(append(steps, r.steps(*LinkOf(a.Plan[i].Op).Table, seen)...), &a.Plan[i])
	}
	return steps
}

// Tops lists an analysis's top steps, innermost first. The last one ranks its result.
func (r *Recipe) Tops(id string) (tops []*Top) {
	for _, step := range r.Steps(id) {
		if top, isTop := step.Op.(*Top); isTop {
			tops = append(tops, top)
		}
	}
	return tops
}

// Pick sets the value of every filter that picks from a list, or from any list if none is named.
func (r *Recipe) Pick(list, value string) {
	for _, a := range r.Analyses {
		for _, step := range r.Steps(a.ID) {
			if filter, is := step.Op.(*Filter); is && filter.Pick != "" && (list == "" || filter.Pick == list) {
				filter.Value, filter.Seal = value, Seal{}
			}
		}
	}
}

// On is the choice that leaves a step or an analysis as it was written.
const On = "on"

// Switch sets the choice of every step or analysis with an id.
func (r *Recipe) Switch(id, choice string) error {
	var ids []string
	set := func(target *string, allowed ...string) error {
		*target = choice
		if choice == On {
			*target = ""
		}
		return CheckSetting(id, choice, append(allowed, On)...)
	}
	if a := r.Analysis(id); a != nil {
		for _, other := range a.Choices {
			ids = append(ids, other.ID)
		}
		return set(&a.Choice, ids...)
	}
	for i := range r.Tables {
		for _, step := range r.Tables[i].AllSteps() {
			ids = append(ids, step.ID)
			if step.ID == id {
				step.Lent = ""
				if err := set(&step.Choice, step.Options()[1:]...); err != nil {
					return err
				}
			}
		}
	}
	return CheckSetting("switch", id, ids...)
}

// Options lists the values that a step's Choice can have.
func (s Step) Options() []string {
	options := []string{""}
	for _, choice := range s.Choices {
		options = append(options, choice.ID)
	}
	return append(options, Off)
}

// Fix gives a column a type of the user's choosing, and the first of the preferred spellings that the type has.
func (c *Column) Fix(t table.Type, preferred []parse.Spelling) {
	spellings := append(slices.Clone(preferred), c.Spelling, parse.Standard)
	c.Spelling = spellings[slices.IndexFunc(spellings, func(s parse.Spelling) bool {
		return s == parse.Plain && len(parse.Spellings(t)) > 1 || slices.Contains(parse.Spellings(t), s)
	})]
	c.Type, c.Guessed, c.Empty, c.Cast = t, false, false, !t.IsText()
}

// Respell gives every column that has the rival of a spelling that spelling.
func (t *Table) Respell(spelling parse.Spelling) {
	for i, c := range t.Columns {
		if c.Spelling == spelling.Rival() {
			t.Columns[i].Spelling = spelling
		}
	}
}

// Rezone gives every column that has a time zone another, unless that is none.
func (t *Table) Rezone(zone string) {
	for i, c := range t.Columns {
		if c.TimeZone != "" {
			t.Columns[i].TimeZone = cmp.Or(zone, c.TimeZone)
		}
	}
}

// EveryStep yields the steps of all tables and analyses, with their alternatives.
func (r *Recipe) EveryStep(yield func(*Step) bool) {
	var lists [][]Step
	for _, t := range r.Tables {
		lists = append(lists, t.Steps, t.TableSteps)
	}
	for i := range r.Analyses {
		for _, a := range r.Analyses[i].versions() {
			lists = append(lists, a.Plan)
		}
	}
	for _, list := range lists {
		for i := range list {
			for _, step := range list[i].Versions() {
				if !yield(step) {
					return
				}
			}
		}
	}
}

// Versions lists a step and its alternatives.
func (s *Step) Versions() []*Step {
	versions := []*Step{s}
	for i := range s.Choices {
		versions = append(versions, &s.Choices[i])
	}
	return versions
}

func (a *Analysis) versions() []*Analysis {
	versions := []*Analysis{a}
	for i := range a.Choices {
		versions = append(versions, &a.Choices[i])
	}
	return versions
}

// MaskKeyed masks a column with the keyed hash, in place of any mask that it has.
func (t *Table) MaskKeyed(column string) {
	masks := t.Masks(t.Origin(column))
	if len(masks) == 0 {
		t.Steps = append(t.Steps, Step{Op: &Mask{Column: column, Method: Keyed}})
		t.NameSteps()
		return
	}
	step := &t.Steps[masks[0]]
	step.Lent = ""
	if keyed := find(step.Choices, func(c Step) bool { return c.MaskMethod() == Keyed }); keyed != nil {
		step.Choice = keyed.ID
	} else {
		step.Chosen().Op = &Mask{Column: ColumnOf(step.Chosen().Op), Method: Keyed}
	}
}

// MaskLike masks a column as another is masked, or else with the keyed hash.
func (t *Table) MaskLike(column, other string) {
	method := Keyed
	if mask := t.FirmestMask(t.Origin(other)); mask != nil {
		method = mask.MaskMethod()
	}
	t.Steps = append(t.Steps, Step{Op: &Mask{Column: column, Method: method}})
	t.NameSteps()
}
