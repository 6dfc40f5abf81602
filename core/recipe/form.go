package recipe

import "hiveprep/core/table"

// A Form is an operation that says what a person fills in for it. The page draws those fields,
// and cleaning checks them before it compiles the step.
type Form interface{ Fields() []Field }

// A Field is one setting in a form.
type Field struct {
	Key      string // in a file; its label is the message "field." and this
	Kind     FieldKind
	Text     *string // each kind has one of these four
	List     *[]string
	Formula  *Formula
	On       *bool
	Takes    func(table.Type) bool // the types of column that it can name
	Default  string                // the name that the page gives if none is typed
	Optional bool                  // it may be left empty
}

// A FieldKind is what a field holds.
type FieldKind uint8

// The kinds of field.
const (
	ColumnKind  FieldKind = iota // the name of a column that the step reads
	NameKind                     // a name that it gives
	TextKind                     // any text, in which spaces count
	ColumnsKind                  // several columns that the step reads
	NamesKind                    // several names that it gives
	FormulaKind                  // a HiveQL expression
	SwitchKind                   // on or off
)

// ColumnField is for the column that a step works on.
func ColumnField(name *string, takes func(table.Type) bool) Field {
	return Field{Key: "column", Kind: ColumnKind, Text: name, Takes: takes}
}

// NameField is for the name of a new column.
func NameField(key string, name *string) Field { return Field{Key: key, Kind: NameKind, Text: name} }

// TextField is for a text.
func TextField(key string, text *string) Field { return Field{Key: key, Kind: TextKind, Text: text} }

// ColumnsField is for several columns that a step works on.
func ColumnsField(key string, names *[]string, takes func(table.Type) bool) Field {
	return Field{Key: key, Kind: ColumnsKind, List: names, Takes: takes}
}

// NamesField is for the names of several new columns.
func NamesField(key string, names *[]string) Field {
	return Field{Key: key, Kind: NamesKind, List: names}
}

// FormulaField is for a formula.
func FormulaField(formula *Formula) Field {
	return Field{Key: "formula", Kind: FormulaKind, Formula: formula}
}

// SwitchField is for a choice of two.
func SwitchField(key string, on *bool) Field {
	return Field{Key: key, Kind: SwitchKind, On: on, Optional: true}
}

// IsEmpty reports whether nothing is filled in.
func (f Field) IsEmpty() bool {
	switch {
	case f.List != nil:
		return len(*f.List) == 0
	case f.Formula != nil:
		return f.Formula.IsZero()
	case f.On != nil:
		return !*f.On
	}
	return *f.Text == ""
}

// Columns names those that the field has the step read.
func (f Field) Columns() []string {
	switch f.Kind {
	case ColumnKind:
		return []string{*f.Text}
	case ColumnsKind:
		return *f.List
	}
	return nil
}

// Or gives a name its default.
func (f Field) Or(name string) Field {
	f.Default = name
	return f
}

// OrEmpty lets a field be left empty.
func (f Field) OrEmpty() Field {
	f.Optional = true
	return f
}

// FieldsOf lists an operation's fields.
func FieldsOf(op Operation) []Field {
	if form, hasForm := op.(Form); hasForm {
		return form.Fields()
	}
	return nil
}

// AnyType takes every column.
func AnyType(table.Type) bool { return true }

// IsString takes columns of text.
func IsString(t table.Type) bool { return t.Kind == table.String }

// IsScalar takes columns of single values.
func IsScalar(t table.Type) bool { return !t.IsNested() }
