package session

import (
	"slices"

	"hiveprep/core/recipe"
)

// changeSteps alters a table's steps so that later ones, and analyses, keep their columns.
// The masks that were lent to the table become its own, and so keep their places.
func changeSteps(r *recipe.Recipe, t *recipe.Table, alter func()) {
	t.KeepLoans()
	r.Follow(t, alter)
}

// editStep finds a step's list and its place there. A step that has gone needs no change.
func (s *Session) editStep(name, id string, alter func(list *[]recipe.Step, at int)) {
	s.editTable(name, func(r *recipe.Recipe, t *recipe.Table) error {
		if step := t.Step(id); step != nil {
			list := t.ListOf(*step)
			at := slices.IndexFunc(*list, func(other recipe.Step) bool { return other.ID == id })
			changeSteps(r, t, func() { alter(list, at) })
		}
		return nil
	})
}

// RemoveStep removes one.
func (s *Session) RemoveStep(name, id string) {
	s.editTable(name, func(r *recipe.Recipe, t *recipe.Table) error {
		step := t.Step(id)
		if step == nil {
			return nil
		}
		t.EachStep(func(_ int, other *recipe.Step, origin string) {
			if other == step && step.IsMask() {
				t.Bare = append(t.Bare, origin)
			}
		})
		list := t.ListOf(*step)
		changeSteps(r, t, func() {
			*list = slices.DeleteFunc(*list, func(other recipe.Step) bool { return other.ID == id })
		})
		return nil
	})
}

// MoveStep swaps a step with the one before it, for -1, or after it, for 1.
func (s *Session) MoveStep(name, id string, by int) {
	s.editStep(name, id, func(list *[]recipe.Step, at int) {
		if steps := *list; at+by >= 0 && at+by < len(steps) {
			steps[at], steps[at+by] = steps[at+by], steps[at]
		}
	})
}

// SwitchStep turns a step on, off, or to one of its alternatives.
func (s *Session) SwitchStep(name, id, choice string) {
	s.editStep(name, id, func(list *[]recipe.Step, at int) { (*list)[at].Choice = choice })
}

// CompareAsText has a step's test compare text byte by byte, whatever it reads as.
func (s *Session) CompareAsText(name, id string) {
	s.editStep(name, id, func(list *[]recipe.Step, at int) { recipe.ConditionOf((*list)[at].Chosen().Op).AsText = true })
}

// MaskKeyed masks a column with the keyed hash.
func (s *Session) MaskKeyed(name, column string) {
	s.setOnTable(name, func(t *recipe.Table) { t.MaskKeyed(column) })
}

// MaskLike masks a column as another is masked.
func (s *Session) MaskLike(name, column, other string) {
	s.setOnTable(name, func(t *recipe.Table) { t.MaskLike(column, other) })
}

// Release lets a column be downloaded though it is made from a hidden one.
func (s *Session) Release(name, column string) {
	s.setOnTable(name, func(t *recipe.Table) { t.Release(column) })
}

// DropEqualRows adds a first table step that keeps one of the rows that are equal in every column.
func (s *Session) DropEqualRows(name string) {
	s.setOnTable(name, func(t *recipe.Table) {
		comparesWholeRows := func(s recipe.Step) bool {
			dedupe, isDedupe := s.Active().Op.(*recipe.Dedupe)
			return isDedupe && len(dedupe.Columns) == 0
		}
		if !slices.ContainsFunc(t.TableSteps, comparesWholeRows) {
			t.TableSteps = slices.Insert(t.TableSteps, 0, recipe.Step{Op: &recipe.Dedupe{Method: "first"}})
		}
	})
}

// Undrop has a dropped column written again.
func (s *Session) Undrop(name, column string) {
	s.setOnTable(name, func(t *recipe.Table) {
		if at := slices.Index(t.Output.Drop, column); at >= 0 {
			t.Output.Drop, t.Bare = slices.Delete(t.Output.Drop, at, at+1), append(t.Bare, t.Origin(column))
			t.Output.Lent = slices.DeleteFunc(t.Output.Lent, func(lent string) bool { return lent == column })
		}
	})
}

func drop(r *recipe.Recipe, t *recipe.Table, column string) {
	isIt := func(name string) bool { return t.Origin(name) == t.Origin(column) }
	if !slices.ContainsFunc(t.Output.Drop, isIt) {
		t.Output.Drop = append(t.Output.Drop, column)
	}
	t.Output.Partition = slices.DeleteFunc(t.Output.Partition, isIt)
	removeIdleKeys(r, t)
}
