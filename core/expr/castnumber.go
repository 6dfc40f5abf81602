package expr

import (
	"math"
	"math/big"

	"hiveprep/core/table"
)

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
