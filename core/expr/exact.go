package expr

import (
	"math"
	"math/big"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// These are the kernels of arithmetic on whole numbers and decimals. They work in int64s where the values allow.

// safeSize is a bound under which a sum or product, reckoned in doubles, surely fits an int64.
const safeSize = 9e18

// reach is the most that an exact argument comes to at a scale, and the factor that takes it there.
func (a argument) reach(scale int) (size float64, factor int64) {
	shift := scale - a.Type.Scale
	if a.Wide != nil || shift < 0 || shift > table.MaxPrecision {
		return math.Inf(1), 0
	}
	return float64(max(a.Magnitude(), 1)) * float64(table.Pow10[shift]), table.Pow10[shift]
}

// orNull is x, unless either operand is NULL.
func orNull(x, a, b int64) int64 {
	isNull := -int64(swar.Bit(a == table.Null) | swar.Bit(b == table.Null))
	return x&^isNull | table.Null&isNull
}

func addExact(c *call) *table.Vector {
	a, b := c.args[0], c.args[1]
	sizeA, factorA := a.reach(c.Type.Scale)
	sizeB, factorB := b.reach(c.Type.Scale)
	operation := (*big.Int).Add
	if c.Name == "-" {
		factorB, operation = -factorB, (*big.Int).Sub
	}
	if sizeA+sizeB > safeSize {
		return eachRow(func(c *call) {
			x, y, scale := c.aligned()
			c.putExact(operation(new(big.Int), x, y), scale)
		})(c)
	}
	out := c.numbers()
	for i := range out.Ints {
		x, y := a.Ints[i&a.mask], b.Ints[i&b.mask]
		out.Ints[i] = orNull(x*factorA+y*factorB, x, y)
	}
	return c.checked(out, sizeA+sizeB)
}

func multiplyExact(c *call) *table.Vector {
	a, b := c.args[0], c.args[1]
	sizeA, _ := a.reach(a.Type.Scale)
	sizeB, _ := b.reach(b.Type.Scale)
	scale := a.Type.Scale + b.Type.Scale
	if sizeA*sizeB > safeSize || scale != c.Type.Scale {
		return eachRow(func(c *call) { c.putExact(new(big.Int).Mul(c.big(0), c.big(1)), scale) })(c)
	}
	out := c.numbers()
	for i := range out.Ints {
		x, y := a.Ints[i&a.mask], b.Ints[i&b.mask]
		out.Ints[i] = orNull(x*y, x, y)
	}
	return c.checked(out, sizeA*sizeB)
}

// checked fails if a whole result, which is known to be within size, is too large for its type.
func (c *call) checked(out *table.Vector, size float64) *table.Vector {
	if !c.Type.IsWhole() || size < math.Ldexp(1, bitsOf(c.Type)-1) {
		return out
	}
	if least, greatest := out.Range(); wrap(least, c.Type) != least || wrap(greatest, c.Type) != greatest {
		c.overflow()
	}
	return out
}

// aligned gives two exact arguments at the greater of their scales.
func (c *call) aligned() (x, y *big.Int, scale int) {
	scaleX, scaleY := c.args[0].Type.Scale, c.args[1].Type.Scale
	scale = max(scaleX, scaleY)
	return rescale(c.big(0), scaleX, scale), rescale(c.big(1), scaleY, scale), scale
}

// putExact is putBig for a result that may be of a whole type, which fails where a decimal gives NULL.
func (c *call) putExact(x *big.Int, scale int) {
	switch {
	case !c.Type.IsWhole():
		c.putBig(x, scale)
	case x.IsInt64() && wrap(x.Int64(), c.Type) == x.Int64():
		c.putBits(x.Int64())
	default:
		c.overflow()
	}
}

func divideExact(c *call) {
	a, b := c.args[0], c.args[1]
	shift := c.Type.Scale - a.Type.Scale + b.Type.Scale
	if a.Wide == nil && b.Wide == nil && shift >= 0 {
		if c.int(1) != 0 {
			c.putRatio(c.int(0), shift, c.int(1))
		}
	} else if x, y, _ := c.aligned(); y.Sign() != 0 {
		c.putBig(divideRounding(rescale(x, 0, c.Type.Scale), y), c.Type.Scale)
	}
}

// remainderExact has the sign of the dividend for %, and of the divisor for pmod.
func remainderExact(c *call) {
	if c.Type.IsWhole() {
		remainderWhole(c)
		return
	}
	x, y, scale := c.aligned()
	if y.Sign() == 0 {
		return
	}
	rest := new(big.Int).Rem(x, y)
	if c.Name == "pmod" && rest.Sign()*y.Sign() < 0 {
		rest.Add(rest, y)
	}
	c.putBig(rest, scale)
}

func remainderWhole(c *call) {
	x, y := c.int(0), c.int(1)
	if y == 0 {
		return
	}
	switch sum := x%y + y; {
	case c.Name != "pmod":
		c.put(x % y)
	case c.Type.Kind >= table.Int && (wrap(sum, c.Type) != sum || sum < 0 != (y < 0)):
		c.overflow() // Hive adds the divisor whatever the sign
	default:
		c.put(sum % y)
	}
}
