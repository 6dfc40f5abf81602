package recipe

// These are the row steps that analyses share, or that the following of columns and masks must know.
// Package clean has the others, each in the file that runs it.

// Rename gives a column another name. Later steps and analyses may use either.
type Rename struct {
	Column string `json:"column,omitempty"`
	As     string `json:"as,omitempty"`
}

func (*Rename) Name() string        { return "rename" }
func (op *Rename) Reads() []*string { return []*string{&op.Column} }

func (op *Rename) Fields() []Field {
	return []Field{ColumnField(&op.Column, AnyType), NameField("as", &op.As)}
}

// Gather makes one array of a field and of all that follow it in the row.
type Gather struct {
	Column    string `json:"column,omitempty"`
	Separator string `json:"separator,omitempty"` // each is also split on this
}

func (*Gather) Name() string        { return "gather" }
func (op *Gather) Reads() []*string { return []*string{&op.Column} }
func (op *Gather) Fields() []Field  { return []Field{ColumnField(&op.Column, AnyType)} }

// Filter keeps the rows that pass a test.
type Filter struct {
	Column string `json:"column,omitempty"`
	Condition
	Pick string `json:"pick,omitempty"` // an analysis whose labels are the choices for Value
}

func (*Filter) Name() string        { return "filter" }
func (op *Filter) Reads() []*string { return []*string{&op.Column} }
func (op *Filter) Fields() []Field  { return []Field{ColumnField(&op.Column, AnyType)} }
func (*Filter) DropsRows()          {}

// NewFilter makes a filter.
func NewFilter(column, test, value string) *Filter {
	return &Filter{Column: column, Condition: Condition{Test: test, Value: value}}
}

// The parts that Derive can take.
var (
	TimeParts = []string{
		"year", "month", "day", "hour", "date", "year-month", "month-start", "hour-start", "minute-start",
	}
	TextParts = []string{"path", "clock", "request-path", "address", "clock-hour"}
)

// Derive makes a column from a part of another, or else from a test of it. Under the same name it takes its place.
type Derive struct {
	Column string `json:"column,omitempty"`
	As     string `json:"as,omitempty"`
	First  bool   `json:"first,omitempty"` // a new column goes first, not last
	Part   string `json:"part,omitempty"`
	Condition
}

func (*Derive) Name() string        { return "derive" }
func (op *Derive) Reads() []*string { return []*string{&op.Column} }
func (op *Derive) Fields() []Field  { return []Field{ColumnField(&op.Column, AnyType)} }

func (op *Derive) Makes() []Made {
	if op.Test != "" {
		return []Made{{Name: &op.As}}
	}
	return []Made{{Name: &op.As, Copies: op.Column}}
}

func (op *Derive) Variant() string {
	if op.Test != "" {
		return "-test"
	}
	return ""
}

func (op *Derive) idleKeys() []string {
	if op.Test != "" && op.Part != "" {
		return append(op.Condition.idleKeys(), "part")
	}
	return op.Condition.idleKeys()
}

// MaskMethods lists those that a Mask can have.
var MaskMethods = []string{Keyed, LastFour, "md5", Base64}

// Mask hides a column's values.
type Mask struct {
	Column string `json:"column,omitempty"`
	Method string `json:"method,omitempty"`
}

func (*Mask) Name() string        { return "mask" }
func (op *Mask) Reads() []*string { return []*string{&op.Column} }
func (op *Mask) Fields() []Field  { return []Field{ColumnField(&op.Column, IsScalar)} }
