package recipe

import "hiveprep/core/table"

// KeepRules lists the methods of Dedupe.
var KeepRules = []string{"first", "last", "highest"}

// Dedupe keeps one row of those that agree in Columns, or with none in every column.
type Dedupe struct {
	Column  string   `json:"column,omitempty"` // whose highest value is kept
	Columns []string `json:"columns,omitempty"`
	Method  string   `json:"method,omitempty"`
}

func (*Dedupe) Name() string        { return "dedupe" }
func (op *Dedupe) Reads() []*string { return mentionsOf(&op.Column, op.Columns) }
func (*Dedupe) DropsRows()          {}
func (*Dedupe) ComparesRows()       {}

func (op *Dedupe) Variant() string {
	if len(op.Columns) == 0 {
		return "-all"
	}
	return ""
}

func (op *Dedupe) idleKeys() []string {
	if op.Column != "" && op.Method != "highest" {
		return []string{"column"}
	}
	return nil
}

// Rekey gives repeated ids new ones.
type Rekey struct {
	Column string `json:"column,omitempty"`
}

func (*Rekey) Name() string        { return "rekey" }
func (op *Rekey) Reads() []*string { return []*string{&op.Column} }
func (op *Rekey) Fields() []Field  { return []Field{ColumnField(&op.Column, table.Type.IsWhole)} }
func (*Rekey) ComparesRows()       {}

// Exists keeps the rows whose key is in another table.
type Exists struct {
	Columns []string `json:"columns,omitempty"`
	Table   string   `json:"table,omitempty"`
	Keys    []string `json:"keys,omitempty"` // the other table's columns that match Columns
}

func (*Exists) Name() string        { return "exists" }
func (op *Exists) Reads() []*string { return mentions(op.Columns) }
func (op *Exists) Link() Link       { return Link{Table: &op.Table, Keys: op.Keys} }
func (*Exists) DropsRows()          {}
func (*Exists) ComparesRows()       {}
