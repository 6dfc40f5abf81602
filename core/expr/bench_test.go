package expr_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"hiveprep/core/expr"
	"hiveprep/core/table"
	"hiveprep/internal/must"
)

// benchInput has many values in the awkward table's columns i, bi, de, d, ts and s.
func benchInput(rows int) expr.Input {
	random, columns := rand.New(rand.NewPCG(1, 1)), map[int]*table.Vector{}
	for id, column := range awkward.Columns {
		v := &table.Vector{Type: column.Type}
		for row := range rows {
			switch x := random.Int64N(30000); column.Name {
			case "i", "bi", "de":
				v.Ints = append(v.Ints, x)
			case "d":
				v.Ints = append(v.Ints, table.FromFloat(float64(x)/7))
			case "ts":
				v.Ints = append(v.Ints, (1_700_000_000+int64(row))*table.Second+x)
			case "s":
				v.AppendText(fmt.Appendf(nil, "/shop/item/%d?from=list:%d", x, row))
			}
		}
		columns[id] = v
	}
	return expr.Input{Rows: rows, Column: func(id int) *table.Vector { return columns[id] }, Arena: new(table.Arena)}
}

func BenchmarkEval(b *testing.B) {
	in := benchInput(1 << 20)
	for _, c := range [][2]string{
		{"compare", "i > 100"},
		{"and", "i > 100 AND bi < i"},
		{"is-null", "s IS NULL"},
		{"equal-text", "s = '/shop'"},
		{"in", "i IN (1, 2, 3)"},
		{"whole", "i * bi + 1"},
		{"decimal", "de * i - de"},
		{"divide", "de / i"},
		{"double", "d * 2 + d"},
		{"round", "round(de, 1)"},
		{"if", "if(i > 100, bi, 0)"},
		{"coalesce", "coalesce(i, 0)"},
		{"year", "year(ts)"},
		{"hour-start", "CAST(concat(substr(CAST(ts AS string), 1, 13), ':00:00') AS timestamp)"},
		{"zone", "from_utc_timestamp(ts, 'GMT+08:00')"},
		{"path", "substring_index(s, '?', 1)"},
		{"instr", "instr(s, 'list') > 0"},
		{"like", "s LIKE '%list%'"},
		{"port", `regexp_replace(s, ':[0-9]+\\z', '')`},
		{"substr", "substr(s, 2, 4)"},
		{"upper", "upper(s)"},
	} {
		b.Run(c[0], func(b *testing.B) {
			e := formula(c[1])
			for b.Loop() {
				in.Arena.Reset()
				must.Get(e.Eval(in))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*in.Rows), "ns/row")
		})
	}
}
