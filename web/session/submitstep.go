package session

import (
	"bytes"
	"slices"

	"hiveprep/bridge"
	"hiveprep/core/recipe"
)

// SubmitStep puts a form's step into the recipe. It is refused if it cannot run, unless it hides a column.
func (s *Session) SubmitStep(form *StepForm, done Done) {
	f := *form
	f.Op = f.completed()
	s.submit(func(next *state) (required bridge.Required, _ error) {
		r, t := next.recipe, next.recipe.Table(f.Own)
		switch {
		case t == nil:
			return required, gone(f.Own)
		case f.Editing != "" && t.Step(f.Editing) == nil:
			return required, gone(f.Editing)
		}
		switch op := f.Op.(type) {
		case *Drop:
			drop(r, t, op.Column)
		case *Partition:
			op.By.set(r, t)
		case *recipe.Mask:
			if op.Method == recipe.Keyed {
				next.passphrase = f.Passphrase
			}
			f.put(r, t)
		default:
			required = bridge.Required{Table: t.Name, Step: f.put(r, t)}
		}
		return required, nil
	}, done)
}

// put returns the step's id.
func (f *StepForm) put(r *recipe.Recipe, t *recipe.Table) string {
	step := recipe.Step{Op: recipe.CloneOp(f.Op)}
	step.DropStrayKeys()
	if f.Editing != "" {
		changeSteps(r, t, func() {
			written := t.Step(f.Editing)
			if written.Choice == recipe.Off {
				written.Choice = ""
			}
			old := written.Chosen()
			isChanged := !bytes.Equal(recipe.Key(opened(old.Op)), recipe.Key(step.Op))
			if release := recipe.ReleaseOf(step.Op); release != nil && isChanged {
				release.Released = nil // it was given for what the step did before
			}
			step.ID, step.Choice, step.Choices = old.ID, old.Choice, old.Choices
			*old = step
		})
		return f.Editing
	}
	step.ID = recipe.Unique(step.Name(), "-", func(id string) bool { return t.Step(id) != nil })
	list := t.ListOf(step)
	at := len(*list)
	// Later, these would find nothing to do.
	if gather, gathers := step.Op.(*recipe.Gather); gathers {
		at, gather.Column = 0, t.Origin(gather.Column)
	} else if recipe.Has[*recipe.Dedupe](step.Op) && slices.ContainsFunc(*list, isRekey) {
		at = 0
	}
	changeSteps(r, t, func() { *list = slices.Insert(*list, at, step) })
	return step.ID
}

func isRekey(step recipe.Step) bool { return recipe.Has[*recipe.Rekey](step.Op) }
