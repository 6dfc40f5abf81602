package query

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	expr "hiveprep/core/oldexpr"
	"hiveprep/core/recipe"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// An aggregate returns a value for each id of a grouping, and its HiveQL. It returns nil for a type that it does not take.
type aggregate func(g *grouping, v *table.Vector, c column, total recipe.Aggregate) (*table.Vector, string)

var aggregates = map[string]aggregate{
	"count": count, "distinct": distinct, "sum": sum, "avg": average, "min": extreme, "max": extreme,
	"percentile": percentile, "share": share,
}

func (g *grouping) total(ctx context.Context, in *relation, total recipe.Aggregate) (column, error) {
	if err := cmp.Or(recipe.CheckSetting("function", total.Function, recipe.Functions...), recipe.CheckName(total.As)); err != nil {
		return column{}, err
	}
	result, sql := &table.Vector{Type: table.BigInt.Type(), Ints: g.counts}, "count(*)"
	if total.Function != "count" || total.Column != "" {
		c, err := in.keys([]string{total.Column})
		if err != nil {
			return column{}, err
		}
		v, err := c[0].get(ctx, nil)
		if err != nil {
			return column{}, err
		}
		result, sql = aggregates[total.Function](g, v, c[0], total)
		if result == nil {
			return column{}, expr.WrongType(total.Function, total.Column, c[0].Type)
		}
	}
	return column{Column: table.Column{Name: total.As, Type: result.Type}, get: held(result.Take(g.used, nil)), sql: sql}, nil
}

// filled counts, by id, the rows that are not NULL.
func (g *grouping) filled(v *table.Vector) []int64 {
	counts := slices.Clone(g.counts)
	for first, chunk := range v.Chunks {
		for i := range chunk.Len() {
			if chunk.IsNull(i) {
				counts[g.ids[first+i]]--
			}
		}
	}
	return counts
}

func count(g *grouping, v *table.Vector, c column, _ recipe.Aggregate) (*table.Vector, string) {
	return &table.Vector{Type: table.BigInt.Type(), Ints: g.filled(v)}, "count(" + c.sql + ")"
}

func distinct(g *grouping, v *table.Vector, c column, _ recipe.Aggregate) (*table.Vector, string) {
	v = v.Dense()
	rows, starts := table.Buckets(g.ids, len(g.counts))
	counts, lastSeenIn, entries := make([]int64, len(g.counts)), make([]uint32, v.Entries()), v.WithCodes(nil)
	for _, id := range g.used {
		for _, row := range rows[starts[id]:starts[id+1]] {
			if code := v.Codes[row]; lastSeenIn[code] != id+1 {
				lastSeenIn[code] = id + 1
				counts[id] += int64(swar.Bit(!entries.IsNull(int(code))))
			}
		}
	}
	return &table.Vector{Type: table.BigInt.Type(), Ints: counts}, "count(DISTINCT " + c.sql + ")"
}

// extreme is min or max.
func extreme(g *grouping, v *table.Vector, c column, total recipe.Aggregate) (*table.Vector, string) {
	sign, best := map[string]int{"min": -1, "max": 1}[total.Function], make([]uint32, len(g.counts))
	for id := range best {
		best[id] = table.Absent
	}
	for row, id := range g.ids {
		if !v.IsNull(row) && (best[id] == table.Absent || v.Compare(row, int(best[id]))*sign > 0) {
			best[id] = uint32(row)
		}
	}
	return withGaps(v.Take(present(best), nil), best), total.Function + "(" + c.sql + ")"
}

// sums adds up whole or decimal values by id, and counts them. Where they could
// pass an int64 after being multiplied by headroom, it returns them in wide instead.
func (g *grouping) sums(v *table.Vector, headroom int64) (narrow []int64, wide []*big.Int, counts []int64) {
	narrow, counts = make([]int64, len(g.counts)), slices.Clone(g.counts)
	var magnitudes uint64
	for first, chunk := range v.Chunks {
		ids := g.ids[first:][:len(chunk.Ints)]
		for i, x := range chunk.Ints {
			if x == table.Null {
				counts[ids[i]]--
				continue
			}
			narrow[ids[i]] += x
			magnitudes |= uint64(x ^ x>>63)
		}
	}
	if v.Wide == nil && bits.Len64(magnitudes)+bits.Len(uint(v.Len()))+bits.Len64(uint64(headroom)) < 63 {
		return narrow, nil, counts
	}
	wide = make([]*big.Int, len(counts))
	for _, id := range g.used {
		wide[id] = new(big.Int)
	}
	var x big.Int
	for row, id := range g.ids {
		if v.IsNull(row) {
			continue
		}
		if v.Wide != nil {
			x.Set(v.Big(row))
		} else {
			x.SetInt64(v.Int(row))
		}
		wide[id].Add(wide[id], &x)
	}
	return nil, wide, counts
}

// totals makes a vector of sums or averages, which is NULL where nothing was counted.
func totals(t table.Type, narrow []int64, wide []*big.Int, counts []int64) *table.Vector {
	v := &table.Vector{Type: t, Ints: narrow}
	if wide != nil {
		v.Ints, v.Wide = make([]int64, len(wide)), slices.DeleteFunc(slices.Clone(wide), func(x *big.Int) bool { return x == nil })
		slices.SortFunc(v.Wide, (*big.Int).Cmp)
		v.Wide = slices.CompactFunc(v.Wide, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
	}
	for id, n := range counts {
		if n == 0 {
			v.Ints[id] = table.Null
		} else if wide != nil {
			at, _ := slices.BinarySearchFunc(v.Wide, wide[id], (*big.Int).Cmp)
			v.Ints[id] = int64(at)
		}
	}
	return v
}

func (g *grouping) floatSums(v *table.Vector, divide bool) *table.Vector {
	sums, counts := make([]float64, len(g.counts)), make([]int64, len(g.counts))
	for first, chunk := range v.Chunks {
		for i, x := range chunk.Ints {
			if id := g.ids[first+i]; x != table.Null {
				sums[id], counts[id] = sums[id]+table.ToFloat(x), counts[id]+1
			}
		}
	}
	held := make([]int64, len(sums))
	for id, s := range sums {
		if divide {
			s /= float64(max(counts[id], 1))
		}
		held[id] = table.FromFloat(s)
	}
	return totals(v.Type, held, nil, counts)
}

// laterKits is how many times the rows may grow before Hive's sum(bigint), which wraps in silence, would.
const laterKits = 256

func sum(g *grouping, v *table.Vector, c column, _ recipe.Aggregate) (*table.Vector, string) {
	sql := "sum(" + c.sql + ")"
	switch {
	case !v.Type.IsNumber():
		return nil, ""
	case v.Type.Kind == table.Double:
		return g.floatSums(v, false), sql
	}
	narrow, wide, counts := g.sums(v, laterKits)
	t := table.BigInt.Type()
	if v.Type.Kind == table.Decimal {
		t = table.Type{Kind: table.Decimal, Precision: min(38, v.Type.Precision+10), Scale: v.Type.Scale}
	} else if wide != nil {
		t, sql = table.Type{Kind: table.Decimal, Precision: 38}, "sum(CAST("+c.sql+" AS decimal(38,0)))"
	}
	return totals(t, narrow, wide, counts), sql
}

// average is exact, with four more places, rounded half up as Hive does.
func average(g *grouping, v *table.Vector, c column, _ recipe.Aggregate) (*table.Vector, string) {
	t, sql := v.Type, "avg("+c.sql+")"
	switch {
	case !t.IsNumber() || t.Precision > 34:
		return nil, ""
	case t.Kind == table.Double:
		return g.floatSums(v, true), sql
	case t.IsWhole(): // Hive would average these as doubles
		t, sql = table.Type{Precision: 19}, "avg(CAST("+c.sql+" AS decimal(19,0)))"
	}
	result := table.Type{Kind: table.Decimal, Precision: t.Precision + 4, Scale: t.Scale + 4}
	return g.quotients(v, result, 10_000), roundAverage(sql, result)
}

// roundAverage gives an average the places that it should have anyway. Hive 3.1 works it out to more, even under a cast.
func roundAverage(sql string, t table.Type) string { return fmt.Sprintf("round(%s, %d)", sql, t.Scale) }

// share is the percentage of a boolean's values that are true.
func share(g *grouping, v *table.Vector, c column, _ recipe.Aggregate) (*table.Vector, string) {
	if v.Type.Kind != table.Boolean {
		return nil, ""
	}
	sql := fmt.Sprintf("avg(CAST(100 * CAST(%s AS int) AS decimal(3,0)))", c.sql)
	result := table.Type{Kind: table.Decimal, Precision: 7, Scale: 4}
	return g.quotients(v, result, 1_000_000), roundAverage(sql, result)
}

// quotients is each sum times factor, over its count.
func (g *grouping) quotients(v *table.Vector, t table.Type, factor int64) *table.Vector {
	narrow, wide, counts := g.sums(v, 2*factor)
	for id, n := range counts {
		switch {
		case n == 0:
		case wide == nil:
			narrow[id] = (2*factor*narrow[id] + int64(cmp.Compare(narrow[id], 0))*n) / (2 * n)
		default:
			x := wide[id]
			x.Quo(x.Add(x.Mul(x, big.NewInt(2*factor)), big.NewInt(int64(x.Sign())*n)), big.NewInt(2*n))
		}
	}
	return totals(t, narrow, wide, counts)
}
