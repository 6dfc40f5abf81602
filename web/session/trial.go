package session

import (
	"cmp"
	"slices"
	"strconv"

	"hiveprep/bridge"
	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Trial is what a form's step does to the first rows, or why it cannot run.
type Trial struct {
	Preview *clean.Preview // the last that there was, so that it does not flicker while a formula is half typed
	Fault   *notice.Notice
	IsStale bool // the answer for the step as it is now has yet to come
}

// HasTrial reports whether the form's step is previewed. Those whose menus say it all are not.
func (f *StepForm) HasTrial() bool {
	switch f.Op.(type) {
	case *recipe.Filter, *recipe.Derive, *recipe.Mask, *recipe.Rename, *recipe.Gather, *clean.Retype:
		return false
	}
	return slices.Contains(clean.RowOps(), f.Op.Name())
}

// Try asks for a preview of a form's step, and gives what is known so far. That is nothing while a field is empty.
func (s *Session) Try(f *StepForm) Trial {
	op := f.completed()
	isMissing := func(field recipe.Field) bool { return field.IsEmpty() && !field.Optional }
	if slices.ContainsFunc(recipe.FieldsOf(op), isMissing) {
		f.tried = Trial{}
		return f.tried
	}
	reply := s.Detail(bridge.Request{Trial: &bridge.Trial{Table: f.Own, Step: recipe.Step{ID: f.Editing, Op: op}}})
	switch {
	case reply == nil:
		f.tried.IsStale = true
	case reply.Fault != nil && reply.Fault.ID == notice.MissingSetting:
		f.tried = Trial{}
	default:
		f.tried = Trial{Preview: cmp.Or(reply.Preview, f.tried.Preview), Fault: reply.Fault}
	}
	return f.tried
}

// Mark cuts a formula around the place of the fault. The middle is empty if that is at the very end.
func (t Trial) Mark(formula string) (before, at, after string, isMarked bool) {
	if t.Fault == nil || t.IsStale {
		return formula, "", "", false
	}
	start, noStart := strconv.Atoi(t.Fault.Args["start"])
	end, noEnd := strconv.Atoi(t.Fault.Args["end"])
	if noStart != nil || noEnd != nil || start > end || end > len(formula) {
		return formula, "", "", false
	}
	return formula[:start], formula[start:end], formula[end:], true
}

// SetOp starts the form again with another kind of step.
func (f *StepForm) SetOp(name string) { f.Op, f.tried = NewOp(name), Trial{} }

// DefaultName is what a field for a name gives if it is left empty, if anything.
func (f *StepForm) DefaultName(field recipe.Field) string {
	if field.Default == "" {
		return ""
	}
	return recipe.Unique(field.Default, "_", func(name string) bool { return table.Find(f.Seen, name) >= 0 })
}

// completed is a copy of the form's operation with its default names.
func (f *StepForm) completed() recipe.Operation {
	op := recipe.CloneOp(f.Op)
	for _, field := range recipe.FieldsOf(op) {
		if field.Kind == recipe.NameKind && field.IsEmpty() {
			*field.Text = f.DefaultName(field)
		}
	}
	return op
}
