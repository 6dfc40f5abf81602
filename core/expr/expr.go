// Package expr is HiveQL's scalar expressions: their types, implicit casts and values, as Hive 3.1 has them.
//
// Bind turns a syntax tree into an Expr, and Eval works it out for whole columns. The operators and functions
// are in a file for each family, which registry.go lists. Most are written a row at a time: see call.go.
package expr

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/table"
)

// An Expr is a column, a constant or a call. It is never changed once made, so goroutines can share it.
type Expr struct {
	Type   table.Type
	Name   string        // of the function or operator; empty for a leaf
	Args   []*Expr       // implicit casts are among them, as calls of "cast"
	Column int           // the id of a column, or else -1
	Value  *table.Vector // the one row of a constant

	plan
	summary
}

// A plan is how a call is worked out. Its function's binder fills it in.
type plan struct {
	kernel kernel
	// needs lists the rows that look at an argument, given the arguments before it. Without it, all do.
	needs    func(c *call, arg int) []uint32
	entries  *table.Vector // if set, every result is codes into these
	ready    any           // what compile made of a constant argument
	compile  compiler
	reads    int64 // if not 0, only this many microseconds' period of the first argument matters
	relabels bool  // the result is held as the argument is
	cuts     bool  // the results are spans of the first argument's buffer
	isDear   bool  // finding the distinct values of the first argument costs little beside the kernel
}

// A summary is what is known of an expression from its parts.
type summary struct {
	key        string
	size       int // in nodes, counting a shared one each time
	columns    []int
	moment     *Expr // if set, the value depends only on the period of this time
	period     int64
	isVolatile bool
	isClock    bool
}

// Column is a reference to a column.
func Column(id int, t table.Type) *Expr {
	key := "#" + strconv.Itoa(id) + ":" + t.String()
	return &Expr{Type: t, Column: id, summary: summary{key: key, size: 1, columns: []int{id}}}
}

// Constant is the value in a vector's first row.
func Constant(v *table.Vector) *Expr {
	value, spelled := &table.Vector{Type: v.Type}, "null"
	switch {
	case v.Type.IsText():
		value.AppendText(v.Text(0))
	case v.Wide != nil:
		value = table.FromBigs(v.Type, v.Slice(0, 1).AppendBigs(nil))
	default:
		value.Ints = []int64{v.Int(0)}
	}
	if !value.IsNull(0) {
		spelled = strconv.Quote(string(table.AppendMember(nil, 0, value, 0)))
	}
	key := shorten(spelled + ":" + v.Type.String())
	return &Expr{Type: v.Type, Column: -1, Value: value, summary: summary{key: key, size: 1}}
}

func number(kind table.Kind, held int64) *Expr {
	return Constant(&table.Vector{Type: kind.Type(), Ints: []int64{held}})
}

func text(value string) *Expr { return Constant(table.Texts(value)) }

func null(t table.Type) *Expr { return Constant(table.Nulls(t, 1)) }

// isKnown reports whether e is a constant other than NULL.
func (e *Expr) isKnown() bool { return e.Value != nil && !e.Value.IsNull(0) }

// Key is equal for equal expressions, their types and constants included.
func (e *Expr) Key() string { return e.key }

// shorten keeps the keys of a deep expression from growing with it.
func shorten(key string) string {
	if len(key) <= 200 {
		return key
	}
	digest := sha256.Sum256([]byte(key))
	return hex.EncodeToString(digest[:])
}

// Columns lists the distinct ids of the columns that e reads.
func (e *Expr) Columns() []int { return slices.Clone(e.columns) }

// IsVolatile reports whether equal rows can give different values, as with rand.
func (e *Expr) IsVolatile() bool { return e.isVolatile }

// IsClock reports whether the value depends on when e was bound, as with current_date.
func (e *Expr) IsClock() bool { return e.isClock }

// Replace returns e with each column replaced by what f gives for it, which has the same type.
func (e *Expr) Replace(f func(column *Expr) *Expr) *Expr {
	switch {
	case e.Column >= 0:
		return f(e)
	case len(e.columns) == 0:
		return e
	}
	other := &Expr{Type: e.Type, Name: e.Name, Column: -1, plan: e.plan}
	for _, arg := range e.Args {
		other.Args = append(other.Args, arg.Replace(f))
	}
	return other.finish()
}

// gives ends the binding of a call.
func (e *Expr) gives(t table.Type, k kernel) (*Expr, error) {
	e.Type, e.kernel = t, k
	return e.finish(), nil
}

// finish sums up a call's arguments, and folds it if they are constants.
func (e *Expr) finish() *Expr {
	keys := make([]string, len(e.Args))
	e.size = 1
	for i, arg := range e.Args {
		keys[i] = arg.key
		e.size += arg.size
		e.columns = append(e.columns, arg.columns...)
		e.isVolatile = e.isVolatile || arg.isVolatile
		e.isClock = e.isClock || arg.isClock
	}
	slices.Sort(e.columns)
	e.columns = slices.Compact(e.columns)
	e.key = shorten(e.Name + "(" + strings.Join(keys, ",") + "):" + e.Type.String())
	if e.isVolatile {
		return e
	}
	if len(e.columns) > 0 {
		e.findMoment()
		return e
	}
	value, err := e.Eval(Input{Rows: 1})
	if err != nil {
		return e // it fails only if a row comes to it
	}
	if e.Type.IsText() && !e.cuts && len(value.Text(0)) > maxFoldedBytes {
		return e
	}
	folded := Constant(value)
	folded.isClock = e.isClock
	return folded
}

func areConstant(list []*Expr) bool {
	return !slices.ContainsFunc(list, func(e *Expr) bool { return e.Value == nil })
}
