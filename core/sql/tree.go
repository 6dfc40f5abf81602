// Package sql is HiveQL as text and as a tree: the lexer, the parser and the printer. It imports no engine.
//
// Names in the tree are in lower case and without their back-quotes, and texts are without quotes and escapes.
// Printing a tree and parsing the result gives the same tree, but for positions, and for the few forms
// that must be printed in another shape to mean the same in every engine.
package sql

import "hiveprep/core/table"

// A Pos is where a node is in the text that was parsed, in bytes. It is zero in a tree that was built.
type Pos struct{ Start, End int }

// Where lets every node that embeds a Pos tell it.
func (p Pos) Where() Pos { return p }

// A Query is a body with the clauses that come before and after it.
type Query struct {
	Pos
	With         []*CommonTable
	Body         Body
	DistributeBy []Expr // CLUSTER BY fills this and SortBy
	SortBy       []Ordering
	OrderBy      []Ordering
	Limit        *Limit
}

// A CommonTable is one name of a WITH.
type CommonTable struct {
	Pos
	Name  string
	Query *Query
}

// A Limit is LIMIT [offset,] count.
type Limit struct{ Offset, Count int }

// An Ordering is one key of ORDER BY or SORT BY.
type Ordering struct {
	Expr       Expr
	Descending bool
	Nulls      Nulls
}

// Nulls says where NULL sorts.
type Nulls uint8

// Unless a query says otherwise, NULL is the least value.
const (
	NullsLeast Nulls = iota
	NullsFirst
	NullsLast
)

// A Body is a *Select, a *SetOperation, or a *Query in brackets.
type Body interface{ Where() Pos }

// A Select is SELECT up to its WINDOW clause.
type Select struct {
	Pos
	Distinct bool
	Items    []Item
	From     Source // nil without FROM
	Filter   Expr   // WHERE
	GroupBy  []Expr
	// Sets is GROUPING SETS, as positions in GroupBy. ROLLUP and CUBE are parsed into it.
	Sets    [][]int
	Having  Expr
	Windows []*NamedWindow
}

// An Item is one entry of a select list. Only a table function has several names.
type Item struct {
	Expr Expr
	As   []string
}

// A SetOperation is UNION, INTERSECT or EXCEPT.
type SetOperation struct {
	Pos
	Operator    string // "union", "intersect" or "except"
	All         bool
	Left, Right Body
}

// A Source is a *Table, a *Derived, a *Join or a *Lateral.
type Source interface{ Where() Pos }

// A Table is a table's name, or one from WITH.
type Table struct {
	Pos
	Database, Name, Alias string
}

// A Derived is a subquery in FROM.
type Derived struct {
	Pos
	Query *Query
	Alias string
}

// A JoinKind says which rows a join keeps. A comma and CROSS JOIN are inner joins without a condition.
type JoinKind uint8

// The kinds of join. Anti has no spelling: NOT EXISTS becomes one.
const (
	Inner JoinKind = iota
	Left
	Right
	Full
	Semi
	Anti
)

// A Join pairs the rows of two sources.
type Join struct {
	Pos
	Kind        JoinKind
	Left, Right Source
	On          Expr
	Using       []string
	// RightExplains says that the right side's rows are those behind a result. It is never printed.
	RightExplains bool
}

// A Lateral is LATERAL VIEW.
type Lateral struct {
	Pos
	Source  Source
	Outer   bool
	Call    *Call
	Alias   string
	Columns []string
}

// An Expr is one of the pointer types below.
type Expr interface{ Where() Pos }

// A Name is a column, or what stands before a dot.
type Name struct {
	Pos
	Name string
}

// A Field is x.name: a column of the table x, or a field of the struct x.
type Field struct {
	Pos
	Of   Expr
	Name string
}

// A Star is * or t.*.
type Star struct {
	Pos
	Table string
}

// A Literal is a constant of the type that Hive gives its spelling. Text is its value, without quotes or a suffix.
// NULL has the type void.
type Literal struct {
	Pos
	Type table.Type
	Text string
}

// An Interval is INTERVAL value unit. The unit is singular: "day", or a range such as "year to month".
type Interval struct {
	Pos
	Value Expr
	Unit  string
}

// A Call is a function or an operator, by the name that it was written with, in lower case.
//
// The operators are + - * / % div & | ^ ~ = != <=> < <= > >= || and or not like rlike, with - and + also of one
// argument. The other spellings (== <> ! regexp) are parsed into those, and so are these forms:
//
//	x IS NULL, x IS TRUE     "is null", "is not null", "is true", "is not true", "is false", "is not false"
//	x BETWEEN a AND b        "between" of x, a, b
//	x IN (a, b)              "in" of x, a, b
//	x NOT IN, NOT LIKE, ...  "not" of the call
//	x[i]                     "[]" of x, i
//	extract(year FROM x)     "year" of x
//	current_date             a call with no arguments
type Call struct {
	Pos
	Name     string
	Args     []Expr // count(*) has a *Star
	Distinct bool
	Over     *Window
}

// A Cast is CAST(x AS type).
type Cast struct {
	Pos
	Expr Expr
	Type table.Type
}

// A Case is CASE [operand] WHEN ... THEN ... [ELSE ...] END.
type Case struct {
	Pos
	Operand Expr
	Whens   []When
	Else    Expr
}

// A When is one branch of a Case.
type When struct{ If, Then Expr }

// A Subquery is one in an expression: its one value, EXISTS of it, or x IN it.
type Subquery struct {
	Pos
	Query  *Query
	Exists bool
	In     Expr
}

// A Window is what follows OVER. DISTRIBUTE BY and SORT BY are parsed as PARTITION BY and ORDER BY.
type Window struct {
	Pos
	Base        string // the named window that it is, or that it adds to
	PartitionBy []Expr
	OrderBy     []Ordering
	Frame       *Frame
}

// A NamedWindow is one of a WINDOW clause.
type NamedWindow struct {
	Name   string
	Window *Window
}

// A Frame is ROWS or RANGE between two offsets from the current row. Those that precede it are negative.
type Frame struct {
	Range      bool
	Start, End int64
}

// Unbounded, or its negative, is a Frame's offset for the end or the start of the partition.
const Unbounded = 1 << 62
