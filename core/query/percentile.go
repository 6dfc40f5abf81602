package query

import (
	"fmt"
	"slices"
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// percentile is the least value that at least that share of the values are not
// above. Unlike Hive's own percentile functions, that is exact for every type.
func percentile(g *grouping, v *table.Vector, c column, total recipe.Aggregate) (*table.Vector, string) {
	if v.Type.IsText() {
		return nil, ""
	}
	rows, starts := table.Buckets(g.ids, len(g.counts))
	out := &table.Vector{Type: v.Type, Ints: make([]int64, len(g.counts)), Wide: v.Wide}
	all := v.Take(rows, nil).Flat(nil).Ints
	for _, id := range g.used {
		group := slices.DeleteFunc(all[starts[id]:starts[id+1]], func(x int64) bool { return x == table.Null })
		out.Ints[id] = table.Null
		if len(group) > 0 {
			out.Ints[id] = nth(group, (len(group)*total.Percent+99)/100-1)
		}
	}
	return out, fmt.Sprintf("min(IF(100 * %s >= %d * %s, %s, NULL))", hive.Name(total.As+"_position"), total.Percent, hive.Name(total.As+"_count"), c.sql)
}

// nth returns the value that sorting would put at position n. It reorders values.
func nth(values []int64, n int) int64 {
	for rounds := 0; len(values) > 16 && rounds < 64; rounds++ {
		pivot, lo, hi := values[len(values)/2], 0, len(values)-1
		for lo <= hi {
			for values[lo] < pivot {
				lo++
			}
			for values[hi] > pivot {
				hi--
			}
			if lo <= hi {
				values[lo], values[hi], lo, hi = values[hi], values[lo], lo+1, hi-1
			}
		}
		switch {
		case n <= hi:
			values = values[:hi+1]
		case n >= lo:
			values, n = values[lo:], n-lo
		default:
			return pivot
		}
	}
	slices.Sort(values)
	return values[n]
}

// numberForPercentiles adds to the HiveQL the position of each value in its group, and the group's size.
func numberForPercentiles(in *relation, step *recipe.Group) (*relation, error) {
	out := in
	for _, total := range step.Aggregates {
		if total.Function != "percentile" {
			continue
		}
		if total.Percent < 1 || total.Percent > 100 {
			return nil, notice.New("bad-setting", "setting", "percent", "value", total.Percent, "allowed", "1-100")
		}
		columns, err := out.keys(append([]string{total.Column}, step.Columns...))
		if err != nil {
			return nil, err
		}
		within, value := partitionBy(columns[1:]), columns[0].sql
		out = out.with(column{Column: table.Column{Name: total.As + "_position"}, sql: "CAST(row_number() OVER (" + within + "ORDER BY " + value + " NULLS LAST) AS bigint)"})
		out = out.with(column{Column: table.Column{Name: total.As + "_count"}, sql: "count(" + value + ") OVER (" + strings.TrimSpace(within) + ")"}).nested()
	}
	return out, nil
}
