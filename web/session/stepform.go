package session

import (
	"slices"

	"hiveprep/bridge"
	expr "hiveprep/core/oldexpr"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// Output settings, which the form offers as steps.
const (
	DropOp      = "drop"
	PartitionOp = "partition"
)

// A StepForm is a step being written.
type StepForm struct {
	recipe.Step
	Passphrase   string
	Partitioning Partitioning

	Own           string // the table
	Editing       string // the id of the step that is changed, or nothing for a new one
	Seen          []table.Column
	Others        []bridge.Table
	Partitionings []Partitioning
}

func isString(t table.Type) bool { return t.Kind == table.String }
func anyType(table.Type) bool    { return true }

// stepKinds has the columns that each kind of step works on, in the order of the menu.
var stepKinds = []struct {
	op    string
	takes func(table.Type) bool
}{
	{recipe.Filter, anyType}, {recipe.Dedupe, IsScalar}, {recipe.Mask, IsScalar}, {recipe.Rename, anyType},
	{DropOp, anyType}, {recipe.Retype, IsScalar}, {recipe.Trim, isString}, {recipe.Replace, isString},
	{recipe.Split, isString}, {recipe.Gather, anyType}, {recipe.Derive, anyType}, {recipe.Rekey, table.Type.IsWhole},
	{recipe.Exists, IsScalar}, {PartitionOp, anyType},
}

// NewStep opens the form for a step that starts as given. It returns nil if the table has gone.
func (s *Session) NewStep(name string, start recipe.Step) *StepForm {
	t := s.Table(name)
	if t == nil {
		return nil
	}
	f := &StepForm{Step: start, Passphrase: s.now.passphrase, Own: name, Seen: slices.Concat(t.Columns, t.Dropped), Partitionings: s.Partitionings(name)}
	f.Others = slices.DeleteFunc(slices.Clone(s.Shown.Tables), func(other bridge.Table) bool { return other.Name == name })
	f.Tidy()
	return f
}

// EditStep opens the form of a step, as its switch leaves it. It returns nil if the step has gone.
func (s *Session) EditStep(name, id string) *StepForm {
	f := s.NewStep(name, recipe.Step{})
	if f == nil || s.Recipe().Table(name).Step(id) == nil {
		return nil
	}
	spec := s.Recipe().Table(name)
	f.Editing, f.Step = id, opened(*spec.Step(id).Chosen())
	position := slices.IndexFunc(spec.Steps, func(step recipe.Step) bool { return step.ID == id })
	before := &recipe.Table{Columns: spec.Columns, Steps: spec.Steps}
	if position >= 0 {
		f.Seen, before.Steps = s.Table(name).Before[position], spec.Steps[:position]
	}
	// A step may name a column as it was called before a rename.
	current := func(name *string) { *name = before.NameOf(before.Origin(*name)) }
	if f.Op == recipe.Derive && f.As == f.Column {
		current(&f.As)
	}
	current(&f.Column)
	for i := range f.Columns {
		current(&f.Columns[i])
	}
	for i := 0; i < len(f.Keys) && s.Recipe().Table(f.Table) != nil; i++ {
		other := s.Recipe().Table(f.Table)
		f.Keys[i] = other.NameOf(other.Origin(f.Keys[i]))
	}
	f.tidySettings()
	return f
}

// Ops lists the kinds of step that the table allows.
func (f *StepForm) Ops() (ops []string) {
	for _, kind := range stepKinds {
		lacks := kind.op == recipe.Exists && len(f.Others) == 0 || kind.op == PartitionOp && len(f.Partitionings) == 0
		if kind.op == f.Op || len(Only(f.Seen, kind.takes)) > 0 && !lacks {
			ops = append(ops, kind.op)
		}
	}
	return ops
}

// Fit lists the columns that the step can work on.
func (f *StepForm) Fit() []table.Column {
	for _, kind := range stepKinds {
		if kind.op == f.Op {
			return Only(f.Seen, kind.takes)
		}
	}
	return nil
}

// HasColumn reports whether the step works on one column.
func (f *StepForm) HasColumn() bool {
	return f.Op != recipe.Exists && f.Op != PartitionOp && (f.Op != recipe.Dedupe || f.Method == "highest")
}

// ColumnType is the type of that column.
func (f *StepForm) ColumnType() table.Type { return TypeOf(f.Seen, f.Column) }

// Other is the table that the step looks in, or nil if that is not open.
func (f *StepForm) Other() *bridge.Table {
	if at := slices.IndexFunc(f.Others, func(t bridge.Table) bool { return t.Name == f.Table }); at >= 0 {
		return &f.Others[at]
	}
	return nil
}

// SetKey adds a column to the step's key, or takes it out.
func (f *StepForm) SetKey(column string, on bool) {
	if at := slices.Index(f.Columns, column); at >= 0 {
		f.Columns = slices.Delete(f.Columns, at, at+1)
		if at < len(f.Keys) {
			f.Keys = slices.Delete(f.Keys, at, at+1)
		}
	}
	if on {
		f.Columns = append(f.Columns, column)
	}
}

// Tidy makes the fields agree with each other.
func (f *StepForm) Tidy() {
	if f.Op == "" {
		f.Op = recipe.Filter
	}
	if f.HasColumn() && f.Column == "" {
		chooseColumn(&f.Column, f.Seen, f.Fit())
	}
	isThere := table.Find(f.Seen, f.Column) >= 0
	if parts := expr.Parts(f.ColumnType()); f.Op == recipe.Derive && f.Test == "" && isThere {
		if choose(&f.Part, parts...); len(parts) == 0 {
			f.Part, f.Test = "", "="
		}
	}
	if f.Op == recipe.Filter || f.Test != "" {
		TidyCondition(&f.Step, f.Seen)
	}
	f.tidySettings()
}

func (f *StepForm) tidySettings() {
	switch f.Op {
	case recipe.Mask:
		choose(&f.Method, recipe.MaskMethods...)
	case recipe.Dedupe:
		choose(&f.Method, recipe.KeepRules...)
	case recipe.Retype:
		if !slices.Contains(parse.Spellings(f.Type), f.Spelling) {
			f.Spelling = parse.Standard
		}
	case recipe.Exists:
		f.tidyKeys()
	case PartitionOp:
		if !slices.Contains(f.Partitionings, f.Partitioning) && len(f.Partitionings) > 0 {
			f.Partitioning = f.Partitionings[0]
		}
	}
}

// tidyKeys matches each column with the other table's of the same name, or else with its first.
func (f *StepForm) tidyKeys() {
	if f.Table == "" && len(f.Others) > 0 {
		f.Table = f.Others[0].Name
	}
	f.Keys = f.Keys[:min(len(f.Keys), len(f.Columns))]
	for _, key := range f.Columns[len(f.Keys):] {
		if other := f.Other(); other != nil {
			choose(&key, table.Names(Only(other.Columns, IsScalar))...)
		}
		f.Keys = append(f.Keys, key)
	}
}

// SubmitStep puts a form's step into the recipe. It is refused if it cannot run, unless it hides a column.
func (s *Session) SubmitStep(form *StepForm, done Done) {
	f := *form
	f.Step = recipe.Clone(f.Step)
	s.submit(func(next *state) (required bridge.Required, _ error) {
		r, t := next.recipe, next.recipe.Table(f.Own)
		switch {
		case t == nil:
			return required, gone(f.Own)
		case f.Editing != "" && t.Step(f.Editing) == nil:
			return required, gone(f.Editing)
		case f.Op == DropOp:
			drop(r, t, f.Column)
		case f.Op == PartitionOp:
			f.Partitioning.set(r, t)
		case f.Op == recipe.Mask:
			if f.Method == recipe.Keyed {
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
	step := recipe.Clone(f.Step)
	step.DropStrayKeys()
	step.Lent = ""
	if f.Editing != "" {
		changeSteps(r, t, func() {
			written := t.Step(f.Editing)
			if written.Choice == recipe.Off {
				written.Choice = ""
			}
			old := written.Chosen()
			step.ID, step.Choice, step.Choices = old.ID, old.Choice, old.Choices
			*old = step
		})
		return f.Editing
	}
	step.ID = recipe.Unique(step.Op, "-", func(id string) bool { return t.Step(id) != nil })
	list := t.ListOf(step)
	at := len(*list)
	// Later, these would find nothing to do.
	if step.Op == recipe.Gather {
		at, step.Column = 0, t.Origin(step.Column)
	} else if step.Op == recipe.Dedupe && slices.ContainsFunc(*list, func(s recipe.Step) bool { return s.Op == recipe.Rekey }) {
		at = 0
	}
	changeSteps(r, t, func() { *list = slices.Insert(*list, at, step) })
	return step.ID
}
