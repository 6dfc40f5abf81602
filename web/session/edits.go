package session

import (
	"cmp"
	"slices"
	"strings"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// gone is the refusal of an edit of something that an earlier change took away.
func gone(name string) error { return notice.New(notice.Gone, "name", name) }

func (s *Session) edit(alter func(*recipe.Recipe) error) {
	s.enqueue(&change{next: func(next *state) error { return alter(next.recipe) }, loaded: s.afterEdit})
}

func (s *Session) editTable(name string, alter func(*recipe.Recipe, *recipe.Table) error) {
	s.edit(func(r *recipe.Recipe) error {
		if r.Table(name) == nil {
			return gone(name)
		}
		return alter(r, r.Table(name))
	})
}

func (s *Session) setOnTable(name string, set func(*recipe.Table)) {
	s.editTable(name, func(_ *recipe.Recipe, t *recipe.Table) error {
		set(t)
		return nil
	})
}

// SetFormat sets that of the kit's data files.
func (s *Session) SetFormat(format string) {
	s.edit(func(r *recipe.Recipe) error {
		r.Format = format
		return nil
	})
}

// SetDatabase sets the one that the kit's scripts use.
func (s *Session) SetDatabase(name string) {
	s.edit(func(r *recipe.Recipe) error {
		r.Database = name
		return nil
	})
}

// SetExisting says what a load does about rows that are there already.
func (s *Session) SetExisting(choice string) {
	s.edit(func(r *recipe.Recipe) error {
		r.Existing = choice
		return nil
	})
}

// SetExact leaves _orc off a table's name in Hive, or puts it back.
func (s *Session) SetExact(name string, on bool) {
	s.setOnTable(name, func(t *recipe.Table) { t.Output.Exact = on })
}

// SetLocation makes a table external, in a folder, or with none managed.
func (s *Session) SetLocation(name, folder string) {
	s.setOnTable(name, func(t *recipe.Table) { t.Output.Location = folder })
}

// SetHiveName names a table in Hive.
func (s *Session) SetHiveName(name, inHive string) {
	s.setOnTable(name, func(t *recipe.Table) { t.Output.Name = inHive })
}

// SetSourceFile adds or removes the column that names each row's file.
func (s *Session) SetSourceFile(name string, on bool) {
	s.setOnTable(name, func(t *recipe.Table) { t.SourceFile = on })
}

// SetOptions overrides guesses about a table's files.
func (s *Session) SetOptions(name string, options recipe.Options) {
	s.edit(func(r *recipe.Recipe) error {
		t := s.Table(name)
		if t == nil {
			return gone(name)
		}
		for _, file := range t.Files {
			options.File = file.Name
			r.SetOptions(options)
		}
		r.Table(name).Rezone(options.TimeZone)
		if options.Spellings != nil {
			r.Table(name).Respell(options.Spellings[0])
		}
		return nil
	})
}

// SetApart gives each of a table's files a table of its own, or lets all that were set apart join again.
func (s *Session) SetApart(name string, on bool) {
	if on {
		s.SetOptions(name, recipe.Options{Apart: &on})
		return
	}
	s.edit(func(r *recipe.Recipe) error {
		for i := range r.Reading {
			r.Reading[i].Apart = nil
		}
		return nil
	})
}

// SetFileOptions overrides guesses about one file, or all if none is named.
// After a load that failed, it mends that one.
func (s *Session) SetFileOptions(file string, options recipe.Options, done Done) {
	options.File = file
	if s.Shown != nil && (s.Fault == nil || !strings.HasPrefix(s.Fault.ID, "ambiguous")) {
		s.failed = nil // that was about something else
	}
	s.mend(func(next *state) error {
		next.recipe.SetOptions(options)
		return nil
	}, done)
}

// editColumn changes how the field is read that a column comes from.
func (s *Session) editColumn(name, column string, alter func(*recipe.Column)) {
	s.editTable(name, func(_ *recipe.Recipe, t *recipe.Table) error {
		c := cmp.Or(t.Column(column), t.Column(t.Origin(column)))
		if c == nil {
			return notice.New(notice.MadeColumn, "column", column)
		}
		alter(c)
		return nil
	})
}

// SetType gives a column a type, and the first of some spellings that the type has.
func (s *Session) SetType(name, column string, t table.Type, spellings ...parse.Spelling) {
	s.editColumn(name, column, func(c *recipe.Column) { c.Fix(t, spellings) })
}

// ReadAsUnixTimes makes a column of numbers one of timestamps, in a time zone.
func (s *Session) ReadAsUnixTimes(name, column, zone string, done Done) {
	s.enqueue(&change{loaded: s.afterEdit, done: done, next: func(next *state) error {
		t := next.recipe.Table(name)
		if t == nil {
			return gone(name)
		}
		c := cmp.Or(t.Column(column), t.Column(t.Origin(column)))
		if c == nil {
			return notice.New(notice.MadeColumn, "column", column)
		}
		if !c.Type.IsTime() {
			c.Fix(table.Timestamp.Type(), nil)
		}
		c.TimeZone = cmp.Or(strings.TrimSpace(zone), "UTC")
		return nil
	}})
}

// SetSpelling says how a column's values are written. That fixes its type too.
func (s *Session) SetSpelling(name, column string, spelling parse.Spelling) {
	s.editColumn(name, column, func(c *recipe.Column) { c.Fix(c.Type, []parse.Spelling{spelling}) })
}

// GuessType lets a column's type follow its values.
func (s *Session) GuessType(name, column string) {
	s.editColumn(name, column, func(c *recipe.Column) { c.Guessed, c.Cast, c.Offset = true, false, "" })
}

// SetMisfits says what a value does that does not fit its column. A text column
// gets the type that most of its values have.
func (s *Session) SetMisfits(name, column, policy string) {
	s.editColumn(name, column, func(c *recipe.Column) {
		c.Misfits, c.Guessed = policy, c.Guessed || !parse.Converts(c.Type)
	})
}

// ForgetLost gives up the type that was set for a column which the files no longer have.
func (s *Session) ForgetLost(name, column string) {
	s.setOnTable(name, func(t *recipe.Table) {
		if at := slices.IndexFunc(t.Lost, func(c recipe.Column) bool { return c.Name == column }); at >= 0 {
			t.Lost[at].Guessed, t.Lost[at].Misfits = true, ""
		}
	})
}

// editAnalysis changes one analysis, which makes a suggested one the person's own.
func (s *Session) editAnalysis(id string, alter func(*recipe.Recipe, *recipe.Analysis)) {
	s.edit(func(r *recipe.Recipe) error {
		a := r.Analysis(id)
		if a == nil {
			return gone(id)
		}
		a.Suggested = false
		alter(r, a)
		return nil
	})
}

// SetLimit sets the N of an analysis's nth ranking, counted from the innermost. With 0, it keeps every row.
func (s *Session) SetLimit(id string, nth, n int) {
	s.editAnalysis(id, func(r *recipe.Recipe, _ *recipe.Analysis) {
		if tops := r.Tops(id); nth < len(tops) {
			tops[nth].N = n
		}
	})
}

// SetTies sets the tie rule of an analysis's own ranking.
func (s *Session) SetTies(id, rule string) {
	s.editAnalysis(id, func(r *recipe.Recipe, _ *recipe.Analysis) {
		if tops := r.Tops(id); len(tops) > 0 {
			tops[len(tops)-1].Ties = rule
		}
	})
}

// Choose switches an analysis to one of its alternatives, or back.
func (s *Session) Choose(id, choice string) {
	s.editAnalysis(id, func(_ *recipe.Recipe, a *recipe.Analysis) { a.Choice = choice })
}

// Pick sets the value of the filters that pick from a list.
func (s *Session) Pick(list, value string) {
	s.edit(func(r *recipe.Recipe) error {
		r.Pick(list, value)
		return nil
	})
}

// RemoveAnalysis removes one, so that it is not suggested again either.
func (s *Session) RemoveAnalysis(id string) {
	s.edit(func(r *recipe.Recipe) error {
		if r.Analysis(id) != nil {
			r.Analyses = slices.DeleteFunc(r.Analyses, func(a recipe.Analysis) bool { return a.ID == id })
			r.Dismissed = append(r.Dismissed, id)
		}
		return nil
	})
}

// submit makes the change of a form, which says what it has written.
func (s *Session) submit(alter func(*state) (bridge.Required, error), done Done) {
	c := &change{loaded: s.afterEdit, done: done}
	c.next = func(next *state) (err error) {
		c.required, err = alter(next)
		return err
	}
	s.enqueue(c)
}
