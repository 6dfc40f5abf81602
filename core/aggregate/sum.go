package aggregate

import (
	"cmp"
	"math/big"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

func sum(c *Call) bool {
	if len(c.Args) != 1 {
		return false
	}
	switch t := c.Args[0].Type; {
	case t.IsWhole():
		c.Type = table.BigInt.Type()
	case t.Kind == table.Decimal:
		c.Type = table.DecimalOf(min(table.MaxDigits, t.Precision+10), t.Scale)
	default:
		c.kernel = floatSum(false)
		return c.asDoubles(1)
	}
	c.kernel = func(sets Sets, args []*table.Vector) (*table.Vector, error) {
		counts := sets.filled(args[0])
		if isNarrow(args[0], 1) {
			return nullWhereNone(sets.sums(args[0]), counts), nil
		}
		sums := fitted(c.Type, wideSums(sets, args[0]), counts)
		if sums.Wide != nil && c.Type.IsWhole() {
			return nil, notice.New(notice.SumOverflow)
		}
		return sums, nil
	}
	return true
}

func nullWhereNone(values, counts []int64) *table.Vector {
	for id, n := range counts {
		if n == 0 {
			values[id] = table.Null
		}
	}
	return &table.Vector{Ints: values}
}

// fitted is NULL where nothing was counted or, as in Hive, where a decimal has too many digits.
func fitted(t table.Type, values []*big.Int, counts []int64) *table.Vector {
	limit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(cmp.Or(t.Precision, table.MaxDigits))), nil)
	for id, x := range values {
		if counts[id] == 0 || x != nil && x.CmpAbs(limit) >= 0 {
			values[id] = nil
		}
	}
	return table.FromBigs(t, values)
}

func floatSum(divides bool) func(Sets, []*table.Vector) (*table.Vector, error) {
	return func(sets Sets, args []*table.Vector) (*table.Vector, error) {
		counts, held := sets.filled(args[0]), make([]int64, sets.count())
		for id, sum := range sets.floatSums(args[0]) {
			if divides {
				sum /= float64(counts[id])
			}
			held[id] = table.FromFloat(sum)
		}
		return nullWhereNone(held, counts), nil
	}
}

// average is exact for a decimal, with four more places, rounded half up.
func average(c *Call) bool {
	if len(c.Args) != 1 {
		return false
	}
	t := c.Args[0].Type
	if t.Kind != table.Decimal {
		c.kernel = floatSum(true)
		return c.asDoubles(1)
	}
	more := min(4, table.MaxDigits-t.Precision)
	c.Type = table.DecimalOf(t.Precision+more, t.Scale+more)
	c.kernel = func(sets Sets, args []*table.Vector) (*table.Vector, error) {
		return quotients(sets, args[0], c.Type, table.Pow10[more]), nil
	}
	return true
}

// quotients is each sum times factor, over its count.
func quotients(sets Sets, v *table.Vector, t table.Type, factor int64) *table.Vector {
	counts := sets.filled(v)
	if isNarrow(v, 2*factor) {
		sums := sets.sums(v)
		for id, n := range counts {
			sums[id] = (2*factor*sums[id] + int64(cmp.Compare(sums[id], 0))*n) / (2 * max(n, 1))
		}
		return nullWhereNone(sums, counts)
	}
	sums := wideSums(sets, v)
	for id, x := range sums {
		if n := counts[id]; n > 0 && x != nil {
			x.Mul(x, big.NewInt(2*factor))
			x.Add(x, big.NewInt(int64(x.Sign())*n))
			x.Quo(x, big.NewInt(2*n))
		}
	}
	return fitted(t, sums, counts)
}
