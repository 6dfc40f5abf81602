package parse_test

import (
	"strings"
	"testing"

	"hiveprep/core/parse"
	"hiveprep/core/table"
)

func BenchmarkRead(b *testing.B) {
	for _, c := range [][3]string{ // type, spelling, cell
		{"bigint", "", "48213"}, {"decimal(18,2)", "", "-1234.50"}, {"decimal(18,2)", "thousands-comma", "1,234.50"},
		{"decimal(38,2)", "", "12345678901234567890.25"}, {"double", "", "4.125"}, {"boolean", "", "true"},
		{"date", "", "2024-01-31"}, {"date", "day-first", "31/01/2024"}, {"timestamp", "", "2024-01-31 14:30:00"},
		{"varchar(20)", "", "Nebraska"},
	} {
		b.Run(c[0]+c[1], func(b *testing.B) {
			cells, arena := table.Texts(), new(table.Arena)
			for row := range 4096 { // a cell that repeats the last would not be read again
				cells.AppendText([]byte([]string{c[2], otherCell(c[2])}[row%2]))
			}
			r := parse.Reader{Type: typeNamed(c[0]), Spelling: parse.Spelling(c[1])}
			b.SetBytes(int64(len(cells.Buf)))
			for b.Loop() {
				arena.Reset()
				if _, misfits, _ := r.Read(cells, arena); len(misfits) > 0 {
					b.Fatal("a cell does not fit")
				}
			}
		})
	}
}

func otherCell(cell string) string { return strings.Replace(cell, "4", "5", 1) }
