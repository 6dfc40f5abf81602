package session

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sample"
)

// A waitingRecipe was given, and could not be used yet. It goes with the next drop.
type waitingRecipe struct {
	*recipe.Recipe
	stored       string // its text, if it came from the browser
	refusedFiles bool   // it does not fit those that are open, so the next drop takes their place
}

// NewFile gives a file that a person has chosen its id.
func (s *Session) NewFile(name string) bridge.File { return bridge.File{ID: s.newID(), Name: name} }

// Drop adds files to those that are there. A recipe among them takes the place of the current one.
func (s *Session) Drop(files []bridge.File) {
	// A file that has changed cannot be read any more, so it gives way to its new self.
	replaces := s.Fault != nil && s.Fault.ID == notice.FileChanged
	opening := s.opening(files, nil, replaces)
	if !slices.ContainsFunc(files, func(f bridge.File) bool { return strings.EqualFold(path.Ext(f.Name), ".json") }) {
		s.enqueue(opening)
		return
	}
	s.enqueue(&change{sorts: files, sorted: func(data []bridge.File, dropped *recipe.Recipe) *change {
		if dropped == nil {
			return opening
		}
		return s.opening(data, &waitingRecipe{Recipe: dropped}, replaces)
	}})
}

// sort has the engine find the recipe in a drop, and puts the drop itself first in line.
func (s *Session) sort(c *change) {
	s.running = c
	s.send(bridge.Request{Sort: c.sorts}, true, func(reply *bridge.Reply, _ any) {
		s.running = nil
		if reply.Fault != nil {
			s.fail(c, reply.Fault)
			return
		}
		s.line = slices.Insert(s.line, 0, c.sorted(reply.Files, reply.Recipe))
	})
}

// opening is the change that adds files, and takes up a recipe: the one given, or one that waits.
func (s *Session) opening(files []bridge.File, given *waitingRecipe, replaces bool) *change {
	c := new(change)
	c.next = func(next *state) error {
		if given == nil {
			given = s.waiting
		}
		if len(files) > 0 && slices.ContainsFunc(next.files, func(f bridge.File) bool { return f.Sample != "" }) {
			next.files, next.lineage = nil, s.newID() // a person's own files take the place of a sample
			if !next.recipe.Saved {
				next.recipe = &recipe.Recipe{Version: recipe.Version}
			}
		}
		if given != nil {
			s.takeUp(next, given.Recipe)
			if given.refusedFiles && len(files) > 0 {
				next.files = nil
			}
		}
		for _, file := range files {
			next.add(file, replaces)
		}
		return nil
	}
	c.loaded = func(before state) {
		if given != nil {
			s.waiting = nil
		}
		if given != nil && given.refusedFiles && len(before.files) > 0 && !slices.Contains(s.now.files, before.files[0]) {
			s.Told = notice.New(notice.FilesClosed)
		}
		s.afterDrop(before, given)
	}
	c.refused = func() {
		if given == nil || s.Fault == nil {
			return
		}
		misfit := s.Fault.Args["file"]
		isOpen := slices.ContainsFunc(s.now.files, func(f bridge.File) bool {
			return f.Name == misfit || strings.HasPrefix(misfit, f.Name+"/")
		})
		s.waiting = &waitingRecipe{given.Recipe, given.stored, given.refusedFiles || isOpen}
	}
	return c
}

// takeUp replaces the recipe. What the old one hid stays hidden.
func (s *Session) takeUp(next *state, r *recipe.Recipe) {
	replaced := next.recipe
	next.recipe, next.lineage = new(recipe.Clone(*r)), s.newID()
	next.recipe.KeepHiding(replaced)
}

// add gives a file a name of its own, since options and decisions go by name.
func (st *state) add(file bridge.File, replaces bool) {
	name, extension := file.Name, path.Ext(file.Name)
	isTaken := func(old bridge.File) bool { return old.Name == file.Name }
	if replaces {
		st.files = slices.DeleteFunc(st.files, isTaken)
	}
	for n := 2; slices.ContainsFunc(st.files, isTaken); n++ {
		file.Name = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), n, extension)
	}
	st.files = append(st.files, file)
}

// RecipeWaits reports whether a recipe has been given that has no files yet.
func (s *Session) RecipeWaits() bool {
	return s.waiting != nil || s.Shown == nil && len(s.now.files) == 0 && s.now.recipe != nil && s.now.recipe.Saved
}

// ForgetRecipe gives up a recipe that waits.
func (s *Session) ForgetRecipe() {
	if s.waiting != nil {
		s.waiting = nil
		return
	}
	s.failed = nil
	s.OpenWithoutRecipe()
}

// OpenWithoutRecipe tries the drop that a recipe refused again, with only the masks and drops of that recipe.
// If it was never taken up, the work that was there stays.
func (s *Session) OpenWithoutRecipe() {
	refused := s.waiting
	s.mend(func(next *state) error {
		if refused == nil || len(s.now.files) == 0 || s.now.files[0].Sample != "" {
			s.takeUp(next, &recipe.Recipe{Version: recipe.Version})
			return nil
		}
		added := slices.DeleteFunc(next.files, func(f bridge.File) bool { return slices.Contains(s.now.files, f) })
		next.files, next.recipe, next.lineage = slices.Clone(s.now.files), new(recipe.Clone(*s.now.recipe)), s.now.lineage
		next.recipe.KeepHiding(refused.Recipe)
		for _, file := range added {
			next.add(file, false)
		}
		return nil
	}, nil)
}

// OpenSample opens the made-up files of a built-in job.
func (s *Session) OpenSample(job string) {
	var files []bridge.File
	for _, f := range sample.Kinds[job] {
		files = append(files, bridge.File{ID: s.newID(), Name: f.Name, Sample: job})
	}
	s.enqueue(&change{next: func(next *state) error {
		*next = state{files: files, recipe: &recipe.Recipe{Version: recipe.Version}, lineage: s.newID()}
		return nil
	}})
}

// RemoveFile closes one file.
func (s *Session) RemoveFile(name string) {
	s.enqueue(&change{next: func(next *state) error {
		next.files = slices.DeleteFunc(next.files, func(f bridge.File) bool { return f.Name == name })
		return nil
	}})
}

// Refuse shows a fault of a drop that never reached the engine.
func (s *Session) Refuse(fault *notice.Notice) { s.Fault, s.failed = fault, nil }
