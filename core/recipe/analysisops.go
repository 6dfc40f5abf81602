package recipe

import "slices"

// These are the operations of an analysis, besides Filter and Derive.

// Explode gives a row for each item of an array, with the item in the array's place.
type Explode struct {
	Column string `json:"column,omitempty"`
}

func (*Explode) Name() string        { return "explode" }
func (op *Explode) Reads() []*string { return []*string{&op.Column} }

// Join pairs each row with those of a table or an analysis that have its key.
type Join struct {
	Columns []string `json:"columns,omitempty"`
	Table   string   `json:"table,omitempty"`
	Keys    []string `json:"keys,omitempty"` // the other table's columns that match Columns
	Bring   []string `json:"bring,omitempty"`
	Left    bool     `json:"left,omitempty"` // rows with no partner stay
}

func (*Join) Name() string        { return "join" }
func (op *Join) Reads() []*string { return mentions(op.Columns) }
func (op *Join) Link() Link       { return Link{Table: &op.Table, Keys: op.Keys, Bring: op.Bring} }

// Lookup is a left join that never adds rows: of several partners it takes the least value.
type Lookup struct {
	Columns []string `json:"columns,omitempty"`
	Table   string   `json:"table,omitempty"`
	Keys    []string `json:"keys,omitempty"` // the other table's columns that match Columns
	Bring   []string `json:"bring,omitempty"`
}

func (*Lookup) Name() string        { return "lookup" }
func (op *Lookup) Reads() []*string { return mentions(op.Columns) }
func (op *Lookup) Link() Link       { return Link{Table: &op.Table, Keys: op.Keys, Bring: op.Bring} }

// Functions lists those that an Aggregate can have.
var Functions = []string{"count", "distinct", "sum", "avg", "min", "max", "percentile", "share"}

// An Aggregate is one value of a group.
type Aggregate struct {
	Function string `json:"function"`
	Column   string `json:"column,omitempty"`
	Percent  int    `json:"percent,omitempty"`
	As       string `json:"as"`
}

// Group gives a row for each key, or one row if it has no Columns.
type Group struct {
	Columns    []string    `json:"columns,omitempty"`
	Aggregates []Aggregate `json:"totals,omitempty"`
}

func (*Group) Name() string { return "group" }

func (op *Group) Reads() []*string {
	all := mentions(op.Columns)
	for i := range op.Aggregates {
		all = append(all, &op.Aggregates[i].Column)
	}
	return all
}

func (op *Group) Makes() []Made {
	made := make([]Made, len(op.Aggregates))
	for i, aggregate := range op.Aggregates {
		made[i].Name = &op.Aggregates[i].As
		if slices.Contains([]string{"min", "max", "percentile"}, aggregate.Function) {
			made[i].Copies = aggregate.Column
		}
	}
	return made
}

// The tie rules, by their names in HiveQL.
const (
	RowNumber = "row_number"
	Rank      = "rank"
	DenseRank = "dense_rank"
)

// TieRules lists them.
var TieRules = []string{RowNumber, Rank, DenseRank}

// Top ranks rows by Column, and adds the column that RankColumn names.
type Top struct {
	Column  string   `json:"column,omitempty"`
	Columns []string `json:"columns,omitempty"` // these order equal values
	Within  []string `json:"within,omitempty"`
	N       int      `json:"n,omitempty"` // 0 keeps every row
	Ties    string   `json:"ties,omitempty"`
	Lowest  bool     `json:"lowest,omitempty"`
}

func (*Top) Name() string        { return "top" }
func (op *Top) Reads() []*string { return mentionsOf(&op.Column, op.Columns, op.Within) }

// Sort puts rows in ascending order.
type Sort struct {
	Columns []string `json:"columns,omitempty"`
}

func (*Sort) Name() string        { return "sort" }
func (op *Sort) Reads() []*string { return mentions(op.Columns) }
