package table_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hiveprep/core/table"
)

func TestCalendar(t *testing.T) {
	for days := table.Days(1, 1, 1); days <= table.Days(9999, 12, 31); days += 13 {
		want := time.Unix(days*86400, 0).UTC()
		if year, month, day := table.Civil(days); int(year) != want.Year() || time.Month(month) != want.Month() ||
			int(day) != want.Day() || table.Days(year, month, day) != days {
			t.Fatalf("day %d is %d-%d-%d, want %v", days, year, month, day, want)
		}
	}
}

func TestFormatEqualsPlain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kind, number := table.Kind(rapid.IntRange(1, 7).Draw(t, "kind")), rapid.Int64Range(-1e18+1, 1e18-1)
		v := &table.Vector{Type: kind.Type()}
		switch kind {
		case table.Boolean:
			number = rapid.Int64Range(0, 1)
		case table.Decimal:
			v.Type.Scale = rapid.IntRange(0, 18).Draw(t, "scale")
		case table.Double:
			number = rapid.Map(rapid.OneOf(rapid.Float64(),
				rapid.Map(rapid.Int64(), func(n int64) float64 { return float64(n) / 1000 })), table.FromFloat)
		case table.Date:
			number = rapid.Int64Range(table.Days(1, 1, 1), table.Days(9999, 12, 31))
		case table.Timestamp:
			number = rapid.OneOf(rapid.Int64Range(-6e16, 2e17),
				rapid.Map(rapid.Int64Range(-6e10, 2e11), func(s int64) int64 { return s * table.Second }))
		}
		v.Ints = rapid.SliceOf(rapid.OneOf(number, number, rapid.Just[int64](table.Null))).Draw(t, "values")
		texts := table.Format(v, []byte("null"), nil)
		for row, x := range v.Ints {
			want := "null"
			if x != table.Null {
				want = string(table.AppendValue(nil, v.Type, x))
			}
			if got := string(texts.Text(row)); got != want {
				t.Fatalf("%d as %s is %q, want %q", x, v.Type, got, want)
			}
		}
	})
}

func TestGroupsEqualMaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, spread := rapid.SampledFrom([]int{0, 5, 3000, 20_000}).Draw(t, "rows"),
			rapid.SampledFrom([]int64{1, 7, 1 << 40}).Draw(t, "spread")
		distinct, padding := rapid.Int64Range(1, 15_000).Draw(t, "distinct"), strings.Repeat("x",
			rapid.IntRange(0, 40).Draw(t, "padding"))
		texts, numbers := table.Texts(), &table.Vector{Type: table.BigInt.Type()}
		for row := range int64(rows) {
			texts.AppendText([]byte(padding + strconv.FormatInt(row*row%distinct, 10)))
			numbers.Ints = append(numbers.Ints,
				[]int64{row % distinct * spread, table.Null, -spread, math.MaxInt64}[row%11%4*(row%2)])
		}
		builder := table.NewBuilder(numbers.Type, true)
		builder.Append(numbers)
		ids, count := table.Groups(rows, texts, builder.Vector())
		idOf, keyOf := map[string]uint32{}, map[uint32]string{}
		for row, id := range ids {
			key := fmt.Sprint(string(texts.Text(row)), " ", numbers.Int(row))
			if old, seen := idOf[key]; int(id) >= count || seen && old != id || !seen && keyOf[id] != "" {
				t.Fatalf("row %d, %s, has id %d of %d", row, key, id, count)
			}
			idOf[key], keyOf[id] = id, key
		}
	})
}

func TestRepeatsEqualsAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 40).Draw(t, "rows")
		keys, whole := []*table.Vector{}, make([]string, n)
		for range rapid.IntRange(1, 5).Draw(t, "keys") {
			key := table.Texts(rapid.SliceOfN(rapid.SampledFrom([]string{"", "a", "b"}), n, n).Draw(t, "texts")...)
			if rapid.Bool().Draw(t, "numbers") {
				key = &table.Vector{
					Type: table.BigInt.Type(),
					Ints: rapid.SliceOfN(rapid.SampledFrom([]int64{table.Null, 1, 2, 1 << 40}), n, n).Draw(t, "ints"),
				}
			}
			for row := range whole {
				whole[row] += *cmp.Or(key.Cell(row), new("null")) + ","
			}
			keys = append(keys, key)
		}
		want, got := map[string][]uint32{}, map[uint32][]uint32{}
		for row, key := range whole {
			want[key] = append(want[key], uint32(row))
		}
		maps.DeleteFunc(want, func(_ string, rows []uint32) bool { return len(rows) == 1 })
		rows, ids, _ := table.Repeats(keys...)
		for i, row := range rows {
			got[ids[i]] = append(got[ids[i]], row)
		}
		if a, b := slices.SortedFunc(maps.Values(got), slices.Compare), slices.SortedFunc(maps.Values(want),
			slices.Compare); !slices.EqualFunc(a, b, slices.Equal) {
			t.Fatalf("got %v, want %v", a, b)
		}
	})
}
