package session

import (
	"slices"

	"hiveprep/bridge"
	"hiveprep/core/clean"
	"hiveprep/core/lower"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// Drop is the output setting that leaves a column out, which the form offers as a step.
type Drop struct {
	Column string `json:"column"`
}

func (*Drop) Name() string        { return "drop" }
func (op *Drop) Reads() []*string { return []*string{&op.Column} }

func (op *Drop) Fields() []recipe.Field {
	return []recipe.Field{recipe.ColumnField(&op.Column, recipe.AnyType)}
}

// Partition is the output setting for partitions, offered likewise.
type Partition struct{ By Partitioning }

func (*Partition) Name() string     { return "partition" }
func (*Partition) Reads() []*string { return nil }

// NewOp returns an empty operation, by a name that a form offers.
func NewOp(name string) recipe.Operation {
	for _, op := range []recipe.Operation{new(Drop), new(Partition)} {
		if op.Name() == name {
			return op
		}
	}
	return recipe.New(name)
}

// A StepForm is a step being written.
type StepForm struct {
	Op         recipe.Operation
	Passphrase string

	Own           string // the table
	Editing       string // the id of the step that is changed, or nothing for a new one
	Seen          []table.Column
	Others        []bridge.Table
	Partitionings []Partitioning

	tried Trial // the last that was answered
}

// NewStep opens the form for a step that starts as given. It returns nil if the table has gone.
func (s *Session) NewStep(name string, start recipe.Operation) *StepForm {
	t := s.Table(name)
	if t == nil {
		return nil
	}
	f := &StepForm{Op: start, Passphrase: s.now.passphrase, Own: name, Seen: slices.Concat(t.Columns, t.Dropped),
		Partitionings: s.Partitionings(name)}
	f.Others = slices.DeleteFunc(slices.Clone(s.Shown.Tables), func(other bridge.Table) bool {
		return other.Name == name
	})
	f.Tidy()
	return f
}

// EditStep opens the form of a step, as its switch leaves it. It returns nil if the step has gone.
func (s *Session) EditStep(name, id string) *StepForm {
	f := s.NewStep(name, new(recipe.Filter))
	if f == nil || s.Recipe().Table(name).Step(id) == nil {
		return nil
	}
	spec := s.Recipe().Table(name)
	f.Editing, f.Op = id, opened(spec.Step(id).Chosen().Op)
	position := slices.IndexFunc(spec.Steps, func(step recipe.Step) bool { return step.ID == id })
	before := &recipe.Table{Columns: spec.Columns, Steps: spec.Steps}
	if position >= 0 {
		f.Seen, before.Steps = s.Table(name).Before[position], spec.Steps[:position]
	}
	// A step may name a column as it was called before a rename.
	for _, name := range recipe.Mentions(f.Op) {
		*name = before.NameOf(before.Origin(*name))
	}
	link := recipe.LinkOf(f.Op)
	if other := s.Recipe().Table(*link.Table); other != nil {
		for _, name := range slices.Concat(recipe.Each(link.Keys), recipe.Each(link.Bring)) {
			*name = other.NameOf(other.Origin(*name))
		}
	}
	f.tidySettings()
	return f
}

// Ops lists the kinds of step that the table allows.
func (f *StepForm) Ops() []string {
	names := slices.Concat(clean.RowOps(), []string{new(Drop).Name()}, recipe.TableOps(),
		[]string{new(Partition).Name()})
	return slices.DeleteFunc(names, func(name string) bool { return name != f.Op.Name() && !f.allows(NewOp(name)) })
}

func (f *StepForm) allows(op recipe.Operation) bool {
	for _, field := range recipe.FieldsOf(op) {
		if field.Takes != nil && len(Only(f.Seen, field.Takes)) == 0 {
			return false
		}
	}
	lacksTable := recipe.Has[recipe.Linker](op) && len(f.Others) == 0
	lacksKey := recipe.Has[*Partition](op) && len(f.Partitionings) == 0
	return !lacksTable && !lacksKey
}

// ColumnType is the type of the step's main column.
func (f *StepForm) ColumnType() table.Type { return TypeOf(f.Seen, recipe.ColumnOf(f.Op)) }

// Other is the table that the step looks in, or nil if that is not open.
func (f *StepForm) Other() *bridge.Table {
	name := *recipe.LinkOf(f.Op).Table
	if at := slices.IndexFunc(f.Others, func(t bridge.Table) bool { return t.Name == name }); at >= 0 {
		return &f.Others[at]
	}
	return nil
}

// Tick adds a column to a list, or takes it out together with its match, if the list has those.
func Tick(columns, matches *[]string, column string, on bool) {
	if at := slices.Index(*columns, column); at >= 0 {
		*columns = slices.Delete(*columns, at, at+1)
		if matches != nil && at < len(*matches) {
			*matches = slices.Delete(*matches, at, at+1)
		}
	}
	if on {
		*columns = append(*columns, column)
	}
}

// Tidy makes the fields agree with each other.
func (f *StepForm) Tidy() {
	for _, field := range recipe.FieldsOf(f.Op) {
		if field.Kind == recipe.ColumnKind && *field.Text == "" {
			chooseColumn(field.Text, f.Seen, Only(f.Seen, field.Takes))
		}
	}
	switch op := f.Op.(type) {
	case *recipe.Filter:
		TidyCondition(&op.Column, &op.Condition, f.Seen)
	case *recipe.Derive:
		f.tidyDerive(op)
	case *recipe.Dedupe:
		if op.Method == "highest" && op.Column == "" {
			chooseColumn(&op.Column, f.Seen, Only(f.Seen, recipe.IsScalar))
		}
	}
	f.tidySettings()
}

func (f *StepForm) tidyDerive(op *recipe.Derive) {
	if op.Test == "" && table.Find(f.Seen, op.Column) >= 0 {
		parts := lower.Parts(f.ColumnType())
		choose(&op.Part, parts...)
		if len(parts) == 0 {
			op.Part, op.Test = "", "="
		}
	}
	if op.Test != "" {
		TidyCondition(&op.Column, &op.Condition, f.Seen)
	}
}

func (f *StepForm) tidySettings() {
	switch op := f.Op.(type) {
	case *recipe.Mask:
		choose(&op.Method, recipe.MaskMethods...)
	case *recipe.Dedupe:
		choose(&op.Method, recipe.KeepRules...)
	case *clean.Retype:
		if !slices.Contains(parse.Spellings(op.Type), op.Spelling) {
			op.Spelling = parse.Standard
		}
	case *recipe.Exists:
		f.tidyKeys(op.Columns, &op.Keys)
	case *clean.Bring:
		f.tidyBring(op)
	case *Partition:
		if !slices.Contains(f.Partitionings, op.By) && len(f.Partitionings) > 0 {
			op.By = f.Partitionings[0]
		}
	}
}

// tidyBring starts with the first name that both tables have as the key, and gives what is brought a free name.
func (f *StepForm) tidyBring(op *clean.Bring) {
	isNew := op.Table == ""
	f.tidyKeys(op.Columns, &op.Keys)
	if other := f.Other(); other != nil && isNew {
		shared := slices.DeleteFunc(table.Names(f.Seen), func(name string) bool {
			return table.Find(other.Columns, name) < 0
		})
		op.Columns = shared[:min(1, len(shared))]
		op.Keys = slices.Clone(op.Columns)
	}
	op.Into = op.Into[:min(len(op.Into), len(op.Bring))]
	isTaken := func(name string) bool { return table.Find(f.Seen, name) >= 0 || slices.Contains(op.Into, name) }
	for _, name := range op.Bring[len(op.Into):] {
		op.Into = append(op.Into, recipe.Unique(name, "_", isTaken))
	}
}

// tidyKeys matches each column with the other table's of the same name, or else with its first.
func (f *StepForm) tidyKeys(columns []string, keys *[]string) {
	if name := recipe.LinkOf(f.Op).Table; *name == "" && len(f.Others) > 0 {
		*name = f.Others[0].Name
	}
	*keys = (*keys)[:min(len(*keys), len(columns))]
	for _, key := range columns[len(*keys):] {
		if other := f.Other(); other != nil {
			choose(&key, table.Names(Only(other.Columns, recipe.IsScalar))...)
		}
		*keys = append(*keys, key)
	}
}
