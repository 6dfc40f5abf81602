// Package plan binds a query's names to columns, and gives the operators that answer it. It reads no data.
//
// A column's id is its position in a node's output. Most nodes pass their input's columns on and add
// theirs after them, so an id stays good from one node to the next, and equal plans have equal keys.
package plan

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"sync/atomic"

	"hiveprep/core/aggregate"
	"hiveprep/core/expr"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A Node is an operator with its inputs. It is never changed, and may be the input of several others.
type Node struct {
	Op      Op
	Inputs  []*Node
	Columns []table.Column
	Key     Key
}

// A Key is the same for nodes that give the same rows.
type Key [sha256.Size]byte

// An Op is one of the types below.
type Op interface {
	// parts gives the expressions that it works out for every row of its inputs, and its other settings.
	parts() (exprs []*expr.Expr, settings []any)
}

// Scan gives the rows of a table, or with none one row of no columns.
type Scan struct{ Table string }

// Extend adds a column for each expression. Its values are worked out only for the rows that are asked for.
type Extend struct{ Exprs []*expr.Expr }

// Project keeps some columns.
type Project struct{ Columns []int }

// Filter keeps the rows for which a condition is true.
type Filter struct{ Condition *expr.Expr }

// Aggregate gives a row for each distinct key, with the keys and then the calls. Without keys it gives one row.
type Aggregate struct {
	Keys  []*expr.Expr
	Calls []*aggregate.Call
}

// A SortKey is one key of an order.
type SortKey struct {
	Expr                  *expr.Expr
	Descending, NullsLast bool
}

// Sort orders the rows. Equal ones keep their order.
type Sort struct{ Keys []SortKey }

// Limit keeps Count rows after the first Offset.
type Limit struct{ Offset, Count int }

// Window adds a column that is worked out from the rows of each row's partition.
type Window struct {
	Partition []*expr.Expr
	Order     []SortKey
	Frame     sql.Frame
	Function  string // or nothing for an aggregate
	Args      []*expr.Expr
	Aggregate *aggregate.Call
}

// TopN keeps the rows of each partition that rank N or better, in order, and adds the rank if a rule is named.
type TopN struct {
	Partition []*expr.Expr
	Order     []SortKey
	Rule      string
	N         int
}

// The window functions that rank.
const (
	RowNumber = "row_number"
	Rank      = "rank"
	DenseRank = "dense_rank"
)

// A JoinKey is a value of each side, which must be equal. Each has the ids of its own side.
type JoinKey struct {
	Left, Right *expr.Expr
	NullsMatch  bool
}

// Join pairs the rows whose keys match, and of which the rest of its condition is true.
type Join struct {
	Kind          sql.JoinKind
	Keys          []JoinKey
	Rest          *expr.Expr // nil if there is none
	RightExplains bool
	Single        bool // a second partner is an error
	Marks         bool // it gives each left row once, and adds only whether that has a partner
}

// Generate gives a row for each item of an array or a map, and adds the item's columns.
type Generate struct {
	Collection *expr.Expr
	Position   bool // it comes first
	Inline     bool // each field of a struct is a column
	Outer      bool // a row with no item stays
}

// Union gives the rows of one input after another.
type Union struct{}

func (o Scan) parts() ([]*expr.Expr, []any)    { return nil, []any{o.Table} }
func (o Extend) parts() ([]*expr.Expr, []any)  { return o.Exprs, nil }
func (o Project) parts() ([]*expr.Expr, []any) { return nil, []any{o.Columns} }
func (o Filter) parts() ([]*expr.Expr, []any)  { return []*expr.Expr{o.Condition}, nil }
func (o Sort) parts() ([]*expr.Expr, []any)    { return orderParts(nil, o.Keys) }
func (o Limit) parts() ([]*expr.Expr, []any)   { return nil, []any{o.Offset, o.Count} }
func (o Union) parts() ([]*expr.Expr, []any)   { return nil, nil }

func (o Generate) parts() ([]*expr.Expr, []any) {
	return []*expr.Expr{o.Collection}, []any{o.Position, o.Inline, o.Outer}
}

func (o Aggregate) parts() (exprs []*expr.Expr, settings []any) {
	exprs = slices.Clone(o.Keys)
	for _, call := range o.Calls {
		exprs, settings = append(exprs, call.Args...), append(settings, call.Key())
	}
	return exprs, settings
}

func (o Window) parts() ([]*expr.Expr, []any) {
	exprs, settings := orderParts(o.Partition, o.Order)
	if o.Aggregate != nil {
		exprs, settings = append(exprs, o.Aggregate.Args...), append(settings, o.Aggregate.Key())
	}
	return append(exprs, o.Args...), append(settings, o.Function, o.Frame)
}

func (o TopN) parts() ([]*expr.Expr, []any) {
	exprs, settings := orderParts(o.Partition, o.Order)
	return exprs, append(settings, o.Rule, o.N)
}

func (o Join) parts() (exprs []*expr.Expr, settings []any) {
	for _, key := range o.Keys {
		exprs, settings = append(exprs, key.Left, key.Right), append(settings, key.NullsMatch)
	}
	if o.Rest != nil {
		exprs = append(exprs, o.Rest)
	}
	return exprs, append(settings, o.Kind, o.RightExplains, o.Single, o.Marks)
}

func orderParts(partition []*expr.Expr, order []SortKey) (exprs []*expr.Expr, settings []any) {
	exprs = slices.Clone(partition)
	for _, key := range order {
		exprs, settings = append(exprs, key.Expr), append(settings, key.Descending, key.NullsLast)
	}
	return exprs, settings
}

// unrepeatable numbers the nodes that draw lots or read the clock, so that none is taken for another.
var unrepeatable atomic.Int64

func newNode(op Op, columns []table.Column, inputs ...*Node) *Node {
	exprs, settings := op.parts()
	text := fmt.Appendf(make([]byte, 0, 256), "%T %v", op, settings)
	for _, e := range exprs {
		text = append(binary.AppendUvarint(append(text, 0), uint64(len(e.Key()))), e.Key()...)
		if e.IsVolatile() || e.IsClock() {
			text = binary.AppendVarint(text, unrepeatable.Add(1))
		}
	}
	for _, input := range inputs {
		text = append(text, input.Key[:]...)
	}
	return &Node{Op: op, Inputs: inputs, Columns: columns, Key: sha256.Sum256(text)}
}

// then puts an operator on a node, with the columns that it adds.
func (n *Node) then(op Op, added ...table.Type) *Node {
	columns := slices.Clip(n.Columns)
	for _, t := range added {
		columns = append(columns, table.Column{Type: t})
	}
	return newNode(op, columns, n)
}

func (n *Node) column(id int) *expr.Expr { return expr.Column(id, n.Columns[id].Type) }

func (n *Node) last() *expr.Expr { return n.column(len(n.Columns) - 1) }

// span lists the columns from one id up to another.
func (n *Node) span(from, to int) (columns []*expr.Expr) {
	for id := from; id < to; id++ {
		columns = append(columns, n.column(id))
	}
	return columns
}

// describe is the column that an expression gives. One of the node's own keeps its header and unit.
func (n *Node) describe(e *expr.Expr) table.Column {
	if e.Column >= 0 {
		return n.Columns[e.Column]
	}
	return table.Column{Type: e.Type}
}

// extend gives each expression a column, unless it is one.
func (n *Node) extend(exprs []*expr.Expr) (extended *Node, ids []int) {
	var computed []*expr.Expr
	var types []table.Type
	for _, e := range exprs {
		id := e.Column
		if id < 0 {
			id, computed, types = len(n.Columns)+len(computed), append(computed, e), append(types, e.Type)
		}
		ids = append(ids, id)
	}
	if computed == nil {
		return n, ids
	}
	return n.then(Extend{computed}, types...), ids
}

// project gives a node of just some expressions.
func (n *Node) project(exprs []*expr.Expr) *Node {
	n, ids := n.extend(exprs)
	columns := make([]table.Column, len(ids))
	for i, id := range ids {
		columns[i] = n.Columns[id]
	}
	return newNode(Project{ids}, columns, n)
}

func (n *Node) aggregate(keys []*expr.Expr, calls ...*aggregate.Call) *Node {
	var columns []table.Column
	for _, key := range keys {
		columns = append(columns, n.describe(key))
	}
	for _, call := range calls {
		columns = append(columns, table.Column{Type: call.Type})
	}
	return newNode(Aggregate{keys, calls}, columns, n)
}

func (n *Node) join(op Join, right *Node) *Node {
	added := right.Columns
	if op.Marks {
		added = []table.Column{{Type: table.Boolean.Type()}}
	}
	return newNode(op, slices.Concat(n.Columns, added), n, right)
}
