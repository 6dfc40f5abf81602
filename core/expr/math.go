package expr

import (
	"math"
	"math/rand/v2"

	"hiveprep/core/table"
)

func mathematics() []function {
	return []function{
		{"abs", "abs(-2.5) → 2.5", bindAbs},
		{"sign", "sign(-7) → -1", either(table.Decimal, signOfDecimal, simple("double → double", sign))},
		{"pmod", "pmod(-7, 3) → 2", numeric(eachRow(remainderExact))},
		{"pow, power", "pow(2, 10) → 1024", simple("real real → double", pow)},
		{"sqrt", "sqrt(2.25) → 1.5", simple("double → double", func(c *call) {
			if c.int(0) >= 0 {
				c.putFloat(math.Sqrt(c.float(0)))
			}
		})},
		{"exp", "exp(0) → 1", simple("double → double", func(c *call) { c.putFloat(math.Exp(c.float(0))) })},
		{"ln", "ln(1) → 0", logarithm(ln)},
		{"log", "log(2, 8) → 3", simple("double double? → double", logInBase)},
		{"log2", "log2(8) → 3", logarithm(func(x float64) float64 { return ln(x) / math.Ln2 })},
		{"log10", "log10(1000) → 3", logarithm(log10)},
		{"pi", "round(pi(), 2) → 3.14", simple("→ double", func(c *call) { c.putFloat(math.Pi) })},
		{"rand", "round(rand(1), 3) → 0.731", bindRand},
	}
}

func bindAbs(e *Expr) (*Expr, error) {
	if err := e.takes("_"); err != nil {
		return nil, err
	}
	t, ok := asNumber(e.Args[0].Type)
	switch {
	case !ok:
		return nil, e.wrongTypes()
	case t.IsFloating():
		t = double
	case t.IsWhole():
		t.Kind = max(t.Kind, table.Int)
	}
	if err := e.castArgs(t, 0); err != nil {
		return nil, err
	}
	return e.gives(t, eachRow(func(c *call) {
		if c.int(0) < 0 || c.args[0].Wide != nil && c.big(0).Sign() < 0 {
			negate(c)
		} else {
			c.putArg(0)
		}
	}))
}

func signOfDecimal(e *Expr) (*Expr, error) {
	e.Args[0] = asHiveReads(e.Args[0])
	return simple("_ → int", func(c *call) { c.put(int64(c.big(0).Sign())) })(e)
}

func sign(c *call) {
	switch x := c.float(0); {
	case x == 0:
		c.putFloat(0)
	case x > 0:
		c.putFloat(1)
	default:
		c.putFloat(-1)
	}
}

func pow(c *call) {
	base, exponent := c.float(0), c.float(1)
	if math.Abs(base) == 1 && !(math.Abs(exponent) <= math.MaxFloat64) {
		c.putFloat(math.NaN()) // Java's answer, where Go's is 1
	} else {
		c.putFloat(math.Pow(base, exponent))
	}
}

//go:noinline
func logarithm(f func(float64) float64) binder {
	return simple("double → double", func(c *call) {
		if c.int(0) > 0 {
			c.putFloat(f(c.float(0)))
		}
	})
}

// ln scales up the very least doubles, which math.Log gets wrong on some processors.
func ln(x float64) float64 {
	if x < 0x1p-1022 {
		return math.Log(x*0x1p54) - 54*math.Ln2
	}
	return math.Log(x)
}

func logInBase(c *call) {
	switch x := c.float(len(c.args) - 1); {
	case x <= 0:
	case len(c.args) == 1:
		c.putFloat(ln(x))
	case !(c.float(0) <= 1):
		c.putFloat(ln(x) / ln(c.float(0)))
	}
}

// log10 is exact for a power of ten, so that floor(log10(x)) counts digits.
func log10(x float64) float64 {
	result := ln(x) / math.Ln10
	if whole := math.Round(result); math.Abs(whole) < 308 && math.Pow10(int(whole)) == x {
		return whole
	}
	return result
}

func bindRand(e *Expr) (*Expr, error) {
	e.isVolatile = true
	if !areConstant(e.Args) {
		return nil, e.needsConstant(0)
	}
	return typed("bigint? → double", func(c *call) *table.Vector {
		seed := rand.Int64()
		if len(c.args) > 0 {
			seed = c.int(0)
		}
		out, state := c.numbers(), (uint64(seed) ^ javaMultiplier)
		state = advance(state, 2*c.first)
		for i := range out.Ints {
			high := advance(state, 1)
			state = advance(high, 1)
			out.Ints[i] = table.FromFloat(float64(high>>22<<27+state>>21) / (1 << 53))
		}
		return out
	})(e)
}

const javaMultiplier = 0x5deece66d

// advance takes steps of java.util.Random, so that a seed gives the numbers that it gives in Hive.
func advance(state uint64, steps int) uint64 {
	for factor, term := uint64(javaMultiplier), uint64(11); steps > 0; steps >>= 1 {
		if steps&1 == 1 {
			state = state*factor + term
		}
		factor, term = factor*factor, term*(factor+1)
	}
	return state & (1<<48 - 1)
}
