// Package table holds typed columns in memory.
//
// Every value is either an int64 or a run of bytes, so that sorting, grouping
// and joining are each written for two cases and no more:
//
//	boolean          0 or 1
//	int, bigint      the number
//	decimal(p,s)     the number times 10^s
//	double           its bits, arranged to sort as the number does
//	date             days since 1970-01-01
//	timestamp        microseconds since 1970-01-01 00:00:00, on the wall clock
//	string           UTF-8
//	array<string>    the items, with ItemMark between them
package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"hiveprep/core/notice"
)

// Kind is a Hive type without its parameters.
type Kind uint8

// The kinds, in the order of kindNames.
const (
	String Kind = iota
	Boolean
	Int
	BigInt
	Decimal
	Double
	Date
	Timestamp
	Array
)

var kindNames = []string{"string", "boolean", "int", "bigint", "decimal", "double", "date", "timestamp", "array<string>"}

const (
	// Null is NULL among numbers. It sorts below them all.
	Null = math.MinInt64
	// NullMark alone is NULL among texts. It is never part of UTF-8, and sorts above all text.
	NullMark = 0xff
	// ItemMark separates an array's items. It is never part of UTF-8.
	ItemMark = 0xf8
	// MaxPrecision is the most digits that a stored decimal has.
	MaxPrecision = 18
	// Micros of a second and of a day.
	Second = 1_000_000
	Day    = 86_400 * Second
)

// Pow10 holds the powers of ten that fit an int64. Its length is a power of
// two, so that a masked index needs no bounds check.
var Pow10 = [32]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// Type is a Hive type. The zero value is string.
type Type struct {
	Kind             Kind
	Precision, Scale int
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
func (t Type) IsText() bool { return t.Kind == String || t.Kind == Array }

// IsNumber reports whether values can be summed.
func (t Type) IsNumber() bool { return t.Kind >= Int && t.Kind <= Double }

// IsWhole reports whether the type is int or bigint.
func (t Type) IsWhole() bool { return t.Kind == Int || t.Kind == BigInt }

// IsTime reports whether the type is date or timestamp.
func (t Type) IsTime() bool { return t.Kind == Date || t.Kind == Timestamp }

// Matches reports whether equal values of the two types are held alike, so that they can be joined.
func (t Type) Matches(other Type) bool {
	return t.IsWhole() && other.IsWhole() || t.Kind == other.Kind && t.Scale == other.Scale
}

// String is the type as HiveQL spells it.
func (t Type) String() string {
	if t.Kind == Decimal {
		return fmt.Sprintf("decimal(%d,%d)", t.Precision, t.Scale)
	}
	return kindNames[t.Kind]
}

// MarshalText implements encoding.TextMarshaler.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Type) UnmarshalText(text []byte) error {
	if kind := slices.Index(kindNames, string(text)); kind >= 0 && Kind(kind) != Decimal {
		*t = Kind(kind).Type()
		return nil
	}
	*t = Decimal.Type()
	_, err := fmt.Sscanf(string(text), "decimal(%d,%d)", &t.Precision, &t.Scale)
	if err != nil || t.Precision < 1 || t.Precision > 38 || t.Scale < 0 || t.Scale > t.Precision {
		return notice.New("unknown-type", "type", string(text))
	}
	return nil
}

// FromFloat is how a double is held. Negative zero becomes zero.
func FromFloat(f float64) int64 {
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
