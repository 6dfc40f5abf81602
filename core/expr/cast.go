package expr

import (
	"bytes"
	"encoding/hex"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// Cast converts e to a type. A value that the type cannot hold becomes NULL.
func Cast(e *Expr, to table.Type) (*Expr, error) {
	from, cast := e.Type, newCall("cast", e)
	if from == to {
		return e, nil
	}
	k := converter(from, to)
	if k == nil {
		return nil, notice.New(notice.CannotCast, "from", from, "to", to)
	}
	cast.relabels = isHeldAlike(from, to)
	if from.IsTime() && to.Kind == table.Date || from.Kind == table.Date && to.IsString() {
		cast.reads = table.Day
	}
	return cast.gives(to, k)
}

// isHeldAlike reports whether a cast changes no value.
func isHeldAlike(from, to table.Type) bool {
	switch {
	case from.IsWhole() && to.IsWhole():
		return from.Kind <= to.Kind
	case isExact(from) && to.Kind == table.Decimal:
		return from.Scale == to.Scale && asDecimal(from).Precision <= to.Precision
	}
	return from.IsString() && to.Kind == table.String || from.Kind == table.Float && to.Kind == table.Double
}

// converter is the kernel of a cast, or nil if there is no such cast.
//
//go:noinline
func converter(from, to table.Type) kernel {
	isStrange := from.Kind == table.Binary || from.IsNested()
	switch {
	case from.Kind == table.Void, from.Kind == table.Date && (to.IsNumber() || to.Kind == table.Boolean):
		return func(c *call) *table.Vector { return table.Nulls(to, c.rows) }
	case to.IsNested():
		return nestedConverter(from, to)
	case to.Kind == table.String && (from.IsWhole() || from.IsTime()):
		return func(c *call) *table.Vector { return table.Format(c.args[0].Vector, table.NullText, c.arena) }
	case to.IsString() && !from.IsNested():
		return eachRow(toString)
	case to.Kind == table.Binary && from.IsString():
		return eachRow(toBinary)
	case isStrange:
		return nil
	case to.Kind == table.Boolean:
		return eachRow(toBoolean)
	case to.IsWhole():
		return eachRow(toWhole)
	case to.Kind == table.Decimal:
		return eachRow(toDecimal)
	case to.IsFloating():
		return toFloating
	case to.Kind == table.Timestamp:
		return eachRow(toTimestamp)
	case to.Kind == table.Date && (from.IsString() || from.IsTime()):
		return eachRow(toDate)
	}
	return nil
}

func toString(c *call) {
	buf, start := c.appendSpelling(c.buf(), 0), len(c.buf())
	if c.Type.Kind != table.String {
		end := start
		for n := 0; n < c.Type.Precision && end < len(buf); n++ {
			_, size := utf8.DecodeRune(buf[end:])
			end += size
		}
		buf = buf[:end]
	}
	if c.Type.Kind == table.Char {
		buf = buf[:start+len(bytes.TrimRight(buf[start:], " "))]
	}
	c.putAppended(buf)
}

// appendSpelling appends an argument as a cast to string spells it.
func (c *call) appendSpelling(dst []byte, arg int) []byte {
	switch t := c.args[arg].Type; {
	case t.IsString():
		return append(dst, c.text(arg)...)
	case t.Kind == table.Binary:
		return appendValid(dst, c.binary(arg))
	case t.Kind == table.Boolean:
		return append(dst, []string{"FALSE", "TRUE"}[c.int(arg)]...)
	case t.IsFloating():
		return appendJavaFloat(dst, c.float(arg), t.Kind)
	case t.Kind == table.Decimal:
		digits := *c.args[arg].Cell(c.at(arg))
		if t.Scale > 0 {
			digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
		}
		return append(dst, digits...)
	default:
		return table.AppendValue(dst, t, c.int(arg))
	}
}

// appendValid appends bytes as UTF-8, with a replacement character for each that is not.
func appendValid(dst, raw []byte) []byte {
	for _, r := range string(raw) {
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}

// binary is the bytes of a binary argument, or of a string.
func (c *call) binary(arg int) []byte {
	if c.args[arg].Type.Kind != table.Binary {
		return c.text(arg)
	}
	return decodeBinary(c.text(arg))
}

func decodeBinary(held []byte) []byte {
	raw, _ := hex.AppendDecode(nil, held) // so it is held
	return raw
}

func (c *call) putBinary(raw []byte) { c.putAppended(hex.AppendEncode(c.buf(), raw)) }

func toBinary(c *call) {
	raw := c.text(0)
	if t := c.args[0].Type; t.Kind == table.Char {
		raw = slices.Concat(raw, bytes.Repeat([]byte(" "), max(t.Precision-utf8.RuneCount(raw), 0)))
	}
	c.putBinary(raw)
}

func toBoolean(c *call) {
	switch v := c.args[0]; {
	case v.Type.IsString():
		c.putBool(!slices.Contains([]string{"", "false", "off", "no", "0"}, strings.ToLower(c.string(0))))
	case v.Wide != nil:
		c.putBool(c.big(0).Sign() != 0)
	default:
		c.putBool(c.int(0) != 0)
	}
}

// toTimestamp takes a whole number as milliseconds and any other as seconds, as Hive 3.1 does.
func toTimestamp(c *call) {
	switch t := c.args[0].Type; {
	case t.IsString():
		c.putTime(parseTimestamp(c.text(0)))
	case t.Kind == table.Date:
		c.put(c.int(0) * table.Day)
	case t.IsFloating():
		if f := c.float(0); math.Abs(f) < 1e12 {
			digits, scale := parseDecimal(appendJavaFloat(nil, f, table.Double))
			c.putSeconds(digits, scale)
		}
	case t.Kind == table.Decimal:
		c.putSeconds(c.big(0), t.Scale)
	default:
		c.putSeconds(c.big(0), 3)
	}
}

func (c *call) putSeconds(digits *big.Int, scale int) {
	micros := new(big.Int).Div(rescale(digits, scale, max(scale, 9)), power(max(scale, 9)-6))
	if micros.IsInt64() {
		c.putTime(micros.Int64())
	}
}

func toDate(c *call) {
	if c.args[0].Type.IsString() {
		c.putDate(parseDate(c.text(0)))
	} else {
		c.put(table.FloorDiv(c.int(0), table.Day))
	}
}
