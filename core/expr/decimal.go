package expr

import (
	"math/big"
	"math/bits"
	"sync"

	"hiveprep/core/table"
)

var powers = sync.OnceValue(func() []*big.Int {
	list := []*big.Int{big.NewInt(1)}
	for len(list) <= 2*table.MaxDigits {
		list = append(list, new(big.Int).Mul(list[len(list)-1], big.NewInt(10)))
	}
	return list
})

// power is 10^n. It must not be changed.
func power(n int) *big.Int {
	if n < len(powers()) {
		return powers()[n]
	}
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil)
}

// divideRounding rounds a half away from zero.
func divideRounding(a, b *big.Int) *big.Int {
	quotient, rest := new(big.Int).QuoRem(a, b, new(big.Int))
	if rest.Lsh(rest, 1).CmpAbs(b) >= 0 {
		quotient.Add(quotient, big.NewInt(int64(a.Sign()*b.Sign())))
	}
	return quotient
}

func rescale(x *big.Int, from, to int) *big.Int {
	switch {
	case to == from:
		return x
	case to > from:
		return new(big.Int).Mul(x, power(to-from))
	}
	return divideRounding(x, power(from-to))
}

// putBig gives x times 10^-scale, rounded to the result's scale. It gives NULL for nil, or for too many digits.
func (c *call) putBig(x *big.Int, scale int) {
	if x == nil {
		return
	}
	x = rescale(x, scale, c.Type.Scale)
	switch {
	case x.CmpAbs(power(c.Type.Precision)) >= 0:
	case x.IsInt64() && x.Int64() != table.Null:
		c.put(x.Int64())
	case c.wide == nil:
		c.wide = map[int]*big.Int{c.row: x}
	default:
		c.wide[c.row] = x
	}
}

// putScaled is putBig for digits that fit an int64.
func (c *call) putScaled(x int64, scale int) {
	shift := c.Type.Scale - scale
	switch {
	case shift < 0 && shift >= -table.MaxPrecision:
		c.putRatio(x, 0, table.Pow10[-shift])
	case shift >= 0 && shift <= table.MaxPrecision && abs(x) < table.Pow10[table.MaxPrecision-shift]:
		c.putDigits(x * table.Pow10[shift])
	default:
		c.putBig(big.NewInt(x), scale)
	}
}

// putRatio gives a * 10^shift / b, rounded, as the digits of the result.
func (c *call) putRatio(a int64, shift int, b int64) {
	high, low := bits.Mul64(uint64(abs(a)), uint64(table.Pow10[min(shift, table.MaxPrecision)]))
	divisor := uint64(abs(b))
	if shift > table.MaxPrecision || high > 0 && high >= divisor/4 || high == 0 && low>>62 >= divisor {
		c.putBig(divideRounding(rescale(big.NewInt(a), 0, shift), big.NewInt(b)), c.Type.Scale)
		return
	}
	quotient, rest := bits.Div64(high, low, divisor)
	if 2*rest >= divisor {
		quotient++
	}
	if a < 0 != (b < 0) {
		quotient = -quotient
	}
	c.putDigits(int64(quotient))
}

func (c *call) putDigits(x int64) {
	if c.Type.Precision > table.MaxPrecision || abs(x) < table.Pow10[c.Type.Precision] {
		c.put(x)
	}
}

func abs(x int64) int64 { return max(x, -x) }

// operandType is the decimal type that an exact operand counts as. A constant has only the digits of its value.
func operandType(e *Expr) table.Type {
	if !e.isKnown() {
		return asDecimal(e.Type)
	}
	digits, scale := trimZeros(e.Value.Big(0), e.Type.Scale)
	return table.DecimalOf(max(len(new(big.Int).Abs(digits).String()), scale), scale)
}

// trimZeros drops the zeros that end a fraction.
func trimZeros(digits *big.Int, scale int) (*big.Int, int) {
	for scale > 0 && new(big.Int).Rem(digits, power(1)).Sign() == 0 {
		digits, scale = rescale(digits, 1, 0), scale-1
	}
	return digits, scale
}

// asHiveReads cuts a decimal down to the decimal(38,18) in which Hive hands it to its older casts and functions.
func asHiveReads(e *Expr) *Expr {
	const wholeDigits, places = 20, 18
	t := e.Type
	if t.Kind != table.Decimal || t.Scale <= places && t.Precision-t.Scale <= wholeDigits {
		return e
	}
	scale := min(t.Scale, places)
	cut, _ := Cast(e, table.DecimalOf(wholeDigits+scale, scale)) // any decimal can be cast to another
	return cut
}

// fitDecimal gives up digits after the point, down to six, for a result that would have too many.
func fitDecimal(wholeDigits, scale int) table.Type {
	if wholeDigits+scale <= table.MaxDigits {
		return table.DecimalOf(wholeDigits+scale, scale)
	}
	return table.DecimalOf(table.MaxDigits, max(table.MaxDigits-wholeDigits, min(scale, 6)))
}

// decimalResult is the type of an operator's result.
func decimalResult(operator string, a, b table.Type) table.Type {
	wholeA, wholeB, scale := a.Precision-a.Scale, b.Precision-b.Scale, max(a.Scale, b.Scale)
	switch operator {
	case "*":
		return fitDecimal(wholeA+wholeB+1, a.Scale+b.Scale)
	case "/":
		return fitDecimal(wholeA+b.Scale, max(6, a.Scale+b.Precision+1))
	case "%":
		return fitDecimal(min(wholeA, wholeB), scale)
	case "pmod":
		return table.DecimalOf(min(max(wholeA, wholeB)+scale, table.MaxDigits), scale)
	}
	return fitDecimal(max(wholeA, wholeB)+1, scale)
}
