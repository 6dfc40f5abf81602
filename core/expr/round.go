package expr

import (
	"math"
	"math/big"
	"strconv"

	"hiveprep/core/table"
)

func rounding() []function {
	return []function{
		{"round", "round(2.345, 2) → 2.35", round},
		{"bround", "bround(2.345, 2) → 2.34", round},
		{"floor", "floor(-1.5) → -2", toInteger(-1, math.Floor)},
		{"ceil, ceiling", "ceil(1.2) → 2", toInteger(1, math.Ceil)},
	}
}

// maxPlaces is more places, to either side of the point, than any number has digits.
const maxPlaces = 400

func round(e *Expr) (*Expr, error) {
	if err := e.takes("_ bigint?"); err != nil {
		return nil, err
	}
	t, ok := asNumber(e.Args[0].Type)
	if !ok {
		return nil, e.wrongTypes()
	}
	if err := e.castArgs(t, 0); err != nil {
		return nil, err
	}
	switch {
	case t.IsFloating():
		return e.gives(t, eachRow(func(c *call) { c.putFloat(roundFloat(c.float(0), c.places(), c.Name == "bround")) }))
	case t.IsWhole():
		return e.gives(t, eachRow(roundExact))
	case !areConstant(e.Args[1:]):
		return nil, e.needsConstant(1)
	}
	places, wholeDigits := 0, t.Precision-t.Scale
	if len(e.Args) > 1 && e.Args[1].isKnown() {
		places = int(max(min(e.Args[1].Value.Int(0), table.MaxDigits), -1))
	}
	if places < t.Scale {
		wholeDigits++
	}
	places = max(places, 0)
	return e.gives(table.DecimalOf(max(min(wholeDigits+places, table.MaxDigits), 1), places), eachRow(roundExact))
}

func (c *call) places() int { return int(max(min(c.intOr(1, 0), maxPlaces), -maxPlaces)) }

func roundExact(c *call) {
	v, places := c.args[0], c.places()
	switch {
	case c.Type.IsWhole() && places >= 0:
		c.put(c.int(0))
	case v.Wide == nil && places >= 0 && c.Name == "round":
		c.putScaled(c.int(0), v.Type.Scale)
	default:
		rounded := roundDigits(c.big(0), v.Type.Scale, places, c.Name == "bround")
		c.putExact(rescale(rounded, places, c.Type.Scale), c.Type.Scale)
	}
}

// roundDigits is rescale, but that a half may go to the even neighbour.
func roundDigits(x *big.Int, from, to int, toEven bool) *big.Int {
	rounded := rescale(x, from, to)
	if !toEven || to >= from || rounded.Bit(0) == 0 {
		return rounded
	}
	rest := new(big.Int).Rem(x, power(from-to))
	if rest.Lsh(rest, 1).CmpAbs(power(from-to)) == 0 {
		rounded.Sub(rounded, big.NewInt(int64(x.Sign())))
	}
	return rounded
}

// roundFloat rounds the digits with which a double prints, so 2.675 goes up though it is held as a little less.
func roundFloat(f float64, places int, toEven bool) float64 {
	if !(math.Abs(f) <= math.MaxFloat64) {
		return f
	}
	if places >= 0 && places <= table.MaxPrecision {
		unit := float64(table.Pow10[places])
		scaled := f * unit
		if whole := math.Round(scaled); math.Abs(scaled) < 1e12 && math.Abs(scaled-whole) < 0.499 {
			return whole / unit
		}
	}
	digits, scale := parseDecimal(strconv.AppendFloat(nil, f, 'e', -1, 64))
	if places < scale {
		spelled := roundDigits(digits, scale, places, toEven).String() + "e" + strconv.Itoa(-places)
		f, _ = strconv.ParseFloat(spelled, 64) // beyond the range it gives an infinity, as Java does
	}
	return f
}

// toInteger binds floor or ceil. Hive takes every type but a decimal through a double.
//
//go:noinline
func toInteger(direction int, ofFloat func(float64) float64) binder {
	ofDecimal := func(e *Expr) (*Expr, error) {
		if err := e.takes("_"); err != nil {
			return nil, err
		}
		t := e.Args[0].Type
		return e.gives(table.DecimalOf(min(t.Precision-t.Scale+1, table.MaxDigits), 0), eachRow(func(c *call) {
			whole, rest := new(big.Int).QuoRem(c.big(0), power(t.Scale), new(big.Int))
			if rest.Sign() == direction {
				whole.Add(whole, big.NewInt(int64(direction)))
			}
			c.putBig(whole, 0)
		}))
	}
	return either(table.Decimal, ofDecimal, simple("double → bigint", func(c *call) {
		c.put(truncate(ofFloat(c.float(0)), table.BigInt))
	}))
}
