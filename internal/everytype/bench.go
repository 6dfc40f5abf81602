package everytype

import (
	"fmt"
	"testing"

	"hiveprep/core/table"
)

// BenchRows is about as many rows as a block has.
const BenchRows = 4096

// Bench times a kernel on a batch of ordinary values of each of the commonest types.
func Bench(b *testing.B, kernel func(v *table.Vector, arena *table.Arena)) {
	for _, c := range []struct {
		spelled string
		value   func(n int) any
	}{
		{"bigint", func(n int) any { return fmt.Sprint(n) }},
		{"decimal(18,2)", func(n int) any { return fmt.Sprintf("%d.%02d", n/100, n%100) }},
		{"decimal(38,2)", func(n int) any { return fmt.Sprintf("%d00000000000000000000.%02d", n/100, n%100) }},
		{"double", func(n int) any { return fmt.Sprint(float64(n) / 8) }},
		{"date", func(n int) any { return fmt.Sprintf("2024-%02d-%02d", 1+n%12, 1+n%28) }},
		{"timestamp", func(n int) any { return fmt.Sprintf("2024-03-%02d %02d:%02d:00", 1+n%28, n%24, n%60) }},
		{"string", func(n int) any { return fmt.Sprint("Customer number ", n%1000) }},
		{"array<string>", func(n int) any { return L{fmt.Sprint("video", n), "LKh7zAJ4nwo", "7D0Mf4Kn4Xk", "Music"} }},
		{"map<string,int>", func(n int) any { return L{"width", fmt.Sprint(n), "height", "2"} }},
	} {
		b.Run(c.spelled, func(b *testing.B) {
			values := make([]any, BenchRows)
			for row := range values {
				values[row] = c.value(row * 7919 % 1_000_003)
			}
			v, arena := Vector(Type(c.spelled), values...), new(table.Arena)
			for b.Loop() {
				arena.Reset()
				kernel(v, arena)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/BenchRows, "ns/row")
		})
	}
}
