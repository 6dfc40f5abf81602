package aggregate

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"

	"hiveprep/core/expr"
	"hiveprep/core/table"
)

// doubles lists the values of some rows of a double vector, in dst's memory. It
// passes over a row if any of args is NULL.
func doubles(dst []float64, v *table.Vector, args []*table.Vector, rows []uint32) []float64 {
	dst = dst[:0]
	for _, row := range rows {
		if !hasNull(args, int(row)) {
			dst = append(dst, table.ToFloat(v.Int(int(row))))
		}
	}
	return dst
}

// statistic makes the kernel of a function of one or two lists of doubles.
func statistic(of func(xs, ys []float64) (value float64, ok bool)) func(Sets, []*table.Vector) (*table.Vector, error) {
	return func(sets Sets, args []*table.Vector) (*table.Vector, error) {
		held := slices.Repeat([]int64{table.Null}, sets.count())
		var xs, ys []float64
		for id, rows := range sets.each {
			xs, ys = doubles(xs, args[0], args, rows), doubles(ys, args[len(args)-1], args, rows)
			if value, ok := of(xs, ys); ok {
				held[id] = table.FromFloat(value)
			}
		}
		return &table.Vector{Ints: held}, nil
	}
}

// coMoment adds up the products of two lists' distances from their means, by Welford's method.
func coMoment(xs, ys []float64) (sum float64) {
	var xMean, yMean float64
	for i := range xs {
		dx := xs[i] - xMean
		xMean += dx / float64(i+1)
		yMean += (ys[i] - yMean) / float64(i+1)
		sum += dx * (ys[i] - yMean)
	}
	return sum
}

// spread is a variance, or its root. That of a sample loses one degree of freedom.
func spread(lost int, root bool) function {
	return func(c *Call) bool {
		c.kernel = statistic(func(xs, _ []float64) (float64, bool) {
			variance := coMoment(xs, xs) / float64(len(xs)-lost)
			if root {
				variance = math.Sqrt(variance)
			}
			return variance, len(xs) > lost
		})
		return len(c.Args) == 1 && c.asDoubles(1)
	}
}

func correlation(c *Call) bool {
	c.kernel = statistic(func(xs, ys []float64) (float64, bool) {
		xSpread, ySpread := coMoment(xs, xs), coMoment(ys, ys)
		return coMoment(xs, ys) / math.Sqrt(xSpread) / math.Sqrt(ySpread), xSpread != 0 && ySpread != 0
	})
	return len(c.Args) == 2 && c.asDoubles(2)
}

// percentile is for whole numbers, and lies on the line between the two nearest.
func percentile(c *Call) bool {
	return len(c.Args) == 2 && c.Args[0].Type.IsWhole() && c.quantiles(func(sorted []float64, share float64) float64 {
		place := share * float64(len(sorted)-1)
		low, high := math.Floor(place), math.Ceil(place)
		if sorted[int(low)] == sorted[int(high)] {
			return sorted[int(low)]
		}
		return (high-place)*sorted[int(low)] + (place-low)*sorted[int(high)]
	})
}

// approximatePercentile reads a histogram that has a bin for each distinct value.
func approximatePercentile(c *Call) bool {
	isCalledRight := len(c.Args) == 2 || len(c.Args) == 3 && c.Args[2].Value != nil && c.Args[2].Type.IsWhole()
	return isCalledRight && c.Args[0].Type.IsNumber() && c.quantiles(func(sorted []float64, share float64) float64 {
		total := float64(len(sorted))
		x := sorted[sort.Search(len(sorted)-1, func(i int) bool { return float64(i+1)/total >= share })]
		below := sort.Search(len(sorted), func(i int) bool { return sorted[i] >= x })
		upTo := sort.Search(len(sorted), func(i int) bool { return sorted[i] > x })
		if below == 0 || below == len(sorted) {
			return x
		}
		return sorted[below-1] + (share*total-float64(below))*(x-sorted[below-1])/float64(upTo-below)
	})
}

// quantiles sets up a call whose second argument is a share, or an array of them.
func (c *Call) quantiles(at func(sorted []float64, share float64) float64) bool {
	shares, ok := sharesOf(c.Args[1])
	if !ok || !c.asDoubles(1) {
		return false
	}
	if c.Args[1].Type.Kind != table.Array {
		one := statistic(func(xs, _ []float64) (float64, bool) {
			if len(xs) == 0 {
				return 0, false
			}
			slices.Sort(xs)
			return at(xs, shares[0]), true
		})
		c.kernel = func(sets Sets, args []*table.Vector) (*table.Vector, error) { return one(sets, args[:1]) }
		return true
	}
	c.Type = table.ArrayOf(c.Type)
	c.kernel = func(sets Sets, args []*table.Vector) (*table.Vector, error) {
		return arrays(sets, func(dst []byte, rows []uint32) []byte {
			start, xs := len(dst), doubles(nil, args[0], args[:1], rows)
			if len(xs) == 0 {
				return append(dst, table.NullMark)
			}
			slices.Sort(xs)
			for _, share := range shares {
				value := &table.Vector{Type: table.Double.Type(), Ints: []int64{table.FromFloat(at(xs, share))}}
				dst = table.AppendMember(dst, start, value, 0)
			}
			return dst
		})
	}
	return true
}

func sharesOf(e *expr.Expr) (shares []float64, ok bool) {
	list := e.Value
	if list != nil && e.Type.Kind == table.Array {
		children, _ := list.Children(nil)
		list = children[0]
	}
	if list == nil || !list.Type.IsNumber() {
		return nil, false
	}
	for row := range list.Len() {
		share, err := strconv.ParseFloat(*cmp.Or(list.Cell(row), new("NULL")), 64)
		if err != nil || !(share >= 0 && share <= 1) {
			return nil, false
		}
		shares = append(shares, share)
	}
	return shares, shares != nil
}
