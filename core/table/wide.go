package table

import (
	"math/big"
	"slices"
)

// bigSize is roughly the memory that one wide decimal takes.
const bigSize = 64

// FromBigs makes a vector of decimals, each times 10^scale or nil for NULL. It is wide only if some value needs that.
func FromBigs(t Type, values []*big.Int) *Vector {
	v := &Vector{Type: t, Ints: make([]int64, len(values))}
	if slices.ContainsFunc(values, func(x *big.Int) bool { return x != nil && (!x.IsInt64() || x.Int64() == Null) }) {
		v.Wide = slices.DeleteFunc(slices.Clone(values), func(x *big.Int) bool { return x == nil })
		slices.SortFunc(v.Wide, (*big.Int).Cmp)
		v.Wide = slices.CompactFunc(v.Wide, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
	}
	for row, x := range values {
		switch {
		case x == nil:
			v.Ints[row] = Null
		case v.Wide == nil:
			v.Ints[row] = x.Int64()
		default:
			at, _ := slices.BinarySearchFunc(v.Wide, x, (*big.Int).Cmp)
			v.Ints[row] = int64(at)
		}
	}
	return v
}

// Big is a row of a whole or decimal vector, times 10^scale, or nil for NULL. It must not be changed.
func (v *Vector) Big(row int) *big.Int {
	switch x := v.Int(row); {
	case x == Null:
		return nil
	case v.Wide != nil:
		return v.Wide[x]
	default:
		return big.NewInt(x)
	}
}

// AppendBigs appends Big of every row.
func (v *Vector) AppendBigs(list []*big.Int) []*big.Int {
	for row := range v.Len() {
		list = append(list, v.Big(row))
	}
	return list
}

// Digits spells each row of a whole or decimal vector times 10^scale. Unlike the places in Wide, these
// can be compared with another vector's, and sent elsewhere.
func (v *Vector) Digits() *Vector {
	unscaled := *v.Flat(nil)
	unscaled.Type = BigInt.Type()
	return Format(&unscaled, NullText, nil)
}

// FromDigits is the inverse of Digits. A text that is no number gives NULL.
func FromDigits(t Type, digits *Vector) *Vector {
	values := make([]*big.Int, digits.Len())
	for row := range values {
		values[row], _ = new(big.Int).SetString(string(digits.Text(row)), 10)
	}
	return FromBigs(t, values)
}

// Concat joins vectors of one type.
func Concat(t Type, parts ...*Vector) *Vector {
	builder := NewBuilder(t, false)
	for _, part := range parts {
		builder.Append(part)
	}
	return builder.Vector()
}

// Nulls makes a vector of NULLs.
func Nulls(t Type, rows int) *Vector {
	null := &Vector{Ints: []int64{Null}}
	if t.IsText() {
		null = Texts(string(NullText))
	}
	null.Type, null.Distinct = t, true
	return null.WithCodes(make([]uint32, rows))
}
