// Package table holds typed columns in memory.
//
// Every value is either an int64 or a run of bytes, so that sorting, grouping
// and joining are each written for two cases and no more:
//
//	boolean          0 or 1
//	whole numbers    the number
//	decimal(p,s)     the number times 10^s, or its place in Vector.Wide
//	float, double    a double's bits, arranged to sort as the number does
//	date             days since 1970-01-01
//	timestamp        microseconds since 1970-01-01 00:00:00, on the wall clock
//	string, varchar  UTF-8
//	char             UTF-8, without the spaces that pad it
//	binary           lower-case hexadecimal, which sorts as the bytes do
//	array, map, struct  the members, with ItemMark between them: see nested.go
package table

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Kind is a Hive type without its parameters.
type Kind uint8

// The kinds, in the order of kindNames.
const (
	String Kind = iota
	Boolean
	TinyInt
	SmallInt
	Int
	BigInt
	Decimal
	Float
	Double
	Date
	Timestamp
	Void // of a bare NULL
	Char
	Varchar
	Binary
	Array
	Map
	Struct
)

var kindNames = []string{
	"string", "boolean", "tinyint", "smallint", "int", "bigint", "decimal", "float", "double", "date",
	"timestamp", "void",
	"char", "varchar", "binary", "array", "map", "struct",
}

const (
	// Null is NULL among numbers. It sorts below them all.
	Null = math.MinInt64
	// NullMark alone is NULL among texts. It is never part of UTF-8, and sorts above all text.
	NullMark = 0xff
	// ItemMark separates the members of an array, a map or a struct. It is never part of UTF-8.
	ItemMark = 0xf5
	// MaxPrecision is the most digits that always fit an int64.
	MaxPrecision = 18
	// MaxDigits is the most that a decimal has.
	MaxDigits = 38
	// Micros of a second and of a day.
	Second = 1_000_000
	Day    = 86_400 * Second
)

// Pow10 holds the powers of ten that fit an int64. Its length is a power of
// two, so that a masked index needs no bounds check.
var Pow10 = [32]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
	1e16, 1e17, 1e18}

// Type is a Hive type. The zero value is string, and equal types are ==.
type Type struct {
	Kind             Kind
	Precision, Scale int    // Precision is also the length of a char or a varchar
	members          string // what stands between < and >; nothing for array<string>
}

// A Column is a name with a type.
type Column struct {
	Name   string `json:"name"`
	Type   Type   `json:"type"`
	Header string `json:"header,omitempty"` // what the file called it
	Unit   string `json:"unit,omitempty"`   // of its numbers
}

// Caption is its header, or else its name, with any unit that that does not show.
func (c Column) Caption() string {
	caption := cmp.Or(c.Header, c.Name)
	if !strings.Contains(caption, c.Unit) {
		caption += " (" + c.Unit + ")"
	}
	return caption
}

// Find returns the position of the named column, or -1.
func Find(columns []Column, name string) int {
	return slices.IndexFunc(columns, func(c Column) bool { return c.Name == name })
}

// Names lists the columns' names.
func Names(columns []Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}

// Type is the type of a kind that has no parameters.
func (k Kind) Type() Type { return Type{Kind: k} }

// IsText reports whether values are held as bytes.
func (t Type) IsText() bool { return t.Kind == String || t.Kind >= Char }

// IsString reports whether the type is string, char or varchar.
func (t Type) IsString() bool { return t.Kind == String || t.Kind == Char || t.Kind == Varchar }

// IsNested reports whether the type is an array, a map or a struct.
func (t Type) IsNested() bool { return t.Kind >= Array }

// IsFloating reports whether the type is float or double.
func (t Type) IsFloating() bool { return t.Kind == Float || t.Kind == Double }

// IsNumber reports whether values can be summed.
func (t Type) IsNumber() bool { return t.Kind >= TinyInt && t.Kind <= Double }

// IsWhole reports whether the type is one of tinyint to bigint.
func (t Type) IsWhole() bool { return t.Kind >= TinyInt && t.Kind <= BigInt }

// IsTime reports whether the type is date or timestamp.
func (t Type) IsTime() bool { return t.Kind == Date || t.Kind == Timestamp }

// Matches reports whether equal values of the two types are held alike, so that they can be joined.
func (t Type) Matches(other Type) bool {
	return t.IsWhole() && other.IsWhole() || t.IsString() && other.IsString() ||
		t.Kind == other.Kind && t.Scale == other.Scale && t.members == other.members
}

// FromFloat is how a double is held. Negative zero becomes zero, and NaN sorts above all numbers.
func FromFloat(f float64) int64 {
	if f != f {
		f = math.NaN()
	}
	bits := int64(math.Float64bits(f))
	if bits < 0 {
		return Null - bits
	}
	return bits
}

// ToFloat is the inverse of FromFloat.
func ToFloat(held int64) float64 {
	if held < 0 {
		held = Null - held
	}
	return math.Float64frombits(uint64(held))
}
