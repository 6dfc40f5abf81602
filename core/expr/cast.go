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
		return nil, notice.New("cannot-cast", "from", from, "to", to)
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

// bitsOf is the width of a whole type.
func bitsOf(t table.Type) int { return 8 << (t.Kind - table.TinyInt) }

// wrap keeps the low bits of x that a whole type has.
func wrap(x int64, t table.Type) int64 { return x << (64 - bitsOf(t)) >> (64 - bitsOf(t)) }

// toWhole follows Java where Hive does: a wider whole number wraps round, and a double stops at the limit of an int.
func toWhole(c *call) {
	var x int64
	switch v := c.args[0]; {
	case v.Type.IsString():
		x = parseWhole(c.text(0))
	case v.Type.IsFloating():
		x = wrap(truncate(c.float(0), c.Type.Kind), c.Type)
	case v.Type.Kind == table.Timestamp:
		x = table.FloorDiv(c.int(0), table.Second)
	case v.Type.Kind != table.Decimal:
		x = wrap(c.int(0), c.Type)
	case v.Wide == nil && v.Type.Scale <= table.MaxPrecision:
		x = c.int(0) / table.Pow10[v.Type.Scale]
	default:
		whole := new(big.Int).Quo(c.big(0), power(v.Type.Scale))
		if !whole.IsInt64() {
			return
		}
		x = whole.Int64()
	}
	if wrap(x, c.Type) == x {
		c.put(x)
	}
}

// truncate is Java's cast of a double to a long, or for any other kind to an int.
func truncate(f float64, kind table.Kind) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case kind != table.BigInt:
		return int64(max(min(f, math.MaxInt32), math.MinInt32))
	case f >= math.MaxInt64:
		return math.MaxInt64
	}
	return int64(max(f, math.MinInt64))
}

func toDecimal(c *call) {
	switch v := c.args[0]; {
	case v.Type.IsString() || v.Type.IsFloating():
		var spelled [32]byte
		c.putSpelledDecimal(c.appendSpelling(spelled[:0], 0))
	case v.Type.Kind == table.Timestamp:
		c.putSpelledDecimal(appendJavaFloat(nil, secondsOf(c.int(0)), table.Double))
	case v.Wide != nil:
		c.putBig(c.big(0), v.Type.Scale)
	default:
		c.putScaled(c.int(0), v.Type.Scale)
	}
}

func secondsOf(micros int64) float64 {
	seconds := table.FloorDiv(micros, table.Second)
	return float64(seconds) + float64(micros-seconds*table.Second)/table.Second
}

func toFloating(c *call) *table.Vector {
	v := c.args[0]
	// The quotient of two exact doubles is correctly rounded.
	isQuick := isExact(v.Type) && v.Wide == nil && v.Type.Scale <= table.MaxPrecision && v.Magnitude() < 1<<53
	if !isQuick || c.Type.Kind == table.Float {
		return eachRow(toFloat)(c)
	}
	out, unit := c.numbers(), float64(table.Pow10[v.Type.Scale])
	for i, x := range v.Ints {
		if x != table.Null {
			x = table.FromFloat(float64(x) / unit)
		}
		out.Ints[i] = x
	}
	return out
}

func toFloat(c *call) {
	switch t := c.args[0].Type; {
	case t.IsFloating():
		c.putFloat(c.float(0))
	case t.Kind == table.Timestamp:
		c.putFloat(secondsOf(c.int(0)))
	case t.IsString() || t.Kind == table.Decimal:
		var spelled [48]byte
		c.put(parseFloat(c.appendSpelling(spelled[:0], 0), c.Type.Kind))
	case c.Type.Kind == table.Float:
		c.putFloat(float64(float32(c.int(0))))
	default:
		c.putFloat(float64(c.int(0)))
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
