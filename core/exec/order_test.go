package exec_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"hiveprep/core/table"
	"hiveprep/internal/must"
	"hiveprep/internal/recorded"
)

// manyRows has enough of them for the kernels that the recorded tables are too small to reach.
func manyRows(count int) recorded.Table {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []int64{table.Null, math.MaxInt64, -math.MaxInt64, 0, -1, 255, 256, 1 << 40}
	texts := []string{string(table.NullText), "", "a", "a\x00", "abcdefgh", "abcdefghi", "abcdefgi", "北京", "😀"}
	id, n, s := &table.Vector{Type: table.Int.Type()}, &table.Vector{Type: table.BigInt.Type()}, table.Texts()
	for row := range count {
		id.Ints = append(id.Ints, int64(row))
		n.Ints = append(n.Ints, []int64{numbers[random.IntN(len(numbers))], random.Int64N(500)}[random.IntN(2)])
		s.AppendText([]byte(texts[random.IntN(len(texts))]))
	}
	return recorded.Table{
		Name: "t", Vectors: []*table.Vector{id, n, s},
		Columns: []table.Column{{Name: "id", Type: id.Type}, {Name: "n", Type: n.Type}, {Name: "s"}},
	}
}

// plainOrder compares two rows by one key, in the obvious way.
func plainOrder(v *table.Vector, direction, nulls string) func(a, b int64) int {
	return func(a, b int64) int {
		sign := v.Compare(int(a), int(b))
		isAboutNull := v.IsNull(int(a)) || v.IsNull(int(b))
		if isAboutNull && nulls == "FIRST" || !isAboutNull && direction == "DESC" {
			return -sign
		}
		return sign
	}
}

func TestOrderEqualsPlainSort(t *testing.T) {
	rows := manyRows(3000)
	run := answerer(rows)
	ids := func(query string) []int64 {
		_, vectors, err := run(query)
		must.Do(err)
		return vectors[0].Flat(nil).Ints
	}
	for variant := range 32 {
		var clause string
		var orders []func(a, b int64) int
		for key := range 2 {
			at := 1 + (key+variant>>4)%2
			direction, nulls := []string{"ASC", "DESC"}[variant>>(2*key)&1], []string{"FIRST", "LAST"}[variant>>(2*key+1)&1]
			clause += fmt.Sprintf("%s %s NULLS %s, ", rows.Columns[at].Name, direction, nulls)
			orders = append(orders, plainOrder(rows.Vectors[at], direction, nulls))
		}
		want := slices.Clone(rows.Vectors[0].Ints)
		slices.SortStableFunc(want, func(a, b int64) int { return cmp.Or(orders[0](a, b), orders[1](a, b)) })
		for _, limit := range []int{1, 10, 700, 5000} {
			query := fmt.Sprintf("SELECT id FROM t ORDER BY %sid LIMIT %d", clause, limit)
			if !slices.Equal(ids(query), want[:min(limit, len(want))]) {
				t.Errorf("wrong: %s", query)
			}
		}
		if !slices.Equal(ids("SELECT id FROM t ORDER BY "+clause+"id"), want) {
			t.Errorf("wrong: ORDER BY %s", clause)
		}
	}
}

// Adding nothing to the rank keeps it from being fused with the filter.
func TestTopNEqualsWindow(t *testing.T) {
	run := answerer(manyRows(3000))
	for _, rule := range []string{"row_number", "rank", "dense_rank"} {
		for _, over := range []string{"ORDER BY n DESC, s", "PARTITION BY s ORDER BY n", "PARTITION BY n ORDER BY s DESC"} {
			var results []*recorded.Result
			for _, rank := range []string{"r", "r + 0"} {
				const query = "SELECT id, r FROM (SELECT id, %s() OVER (%s) r FROM t) x WHERE %s <= 3 ORDER BY id"
				columns, vectors, err := run(fmt.Sprintf(query, rule, over, rank))
				must.Do(err)
				results = append(results, recorded.ResultOf(columns, vectors))
			}
			if fmt.Sprint(results[0]) != fmt.Sprint(results[1]) {
				t.Errorf("%s() OVER (%s):\n%.300v\n%.300v", rule, over, results[0], results[1])
			}
		}
	}
}

func BenchmarkOperators(b *testing.B) {
	rows := manyRows(1_000_000)
	for name, query := range map[string]string{
		"group":  "SELECT s, count(*), max(n) FROM t GROUP BY s",
		"top":    "SELECT id FROM t ORDER BY n DESC, id LIMIT 10",
		"sort":   "SELECT id FROM t ORDER BY n",
		"window": "SELECT sum(id) OVER (PARTITION BY s ORDER BY id) FROM t",
		"join":   "SELECT count(*) FROM t a JOIN t b ON a.n = b.id",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _, err := answerer(rows)(query)
				must.Do(err)
			}
		})
	}
}
