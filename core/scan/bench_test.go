package scan_test

import (
	"strings"
	"testing"

	"hiveprep/core/scan"
	"hiveprep/core/source"
	"hiveprep/core/table"
	"hiveprep/internal/must"
)

// BenchmarkBlock finds the fields of a block, and takes out every column.
func BenchmarkBlock(b *testing.B) {
	csv := scan.Dialect{Delimiter: ",", Quote: '"', Newline: '\n'}
	for _, c := range []struct {
		name, line string
		dialect    scan.Dialect
	}{
		{"plain", "48213,Nebraska,2024-01-31,1234.50,true\n", csv},
		{"quoted", `48213,"Lincoln, Nebraska",2024-01-31,"1,234.50",true` + "\n", csv},
		{"rewritten", "48213,\"a \"\"quoted\"\"\nword\",2024-01-31,1234.50,true\n", csv},
		{"log", `192.0.2.1 [30/Mar/2024:01:59:00 +0100] "GET /index.html HTTP/1.1" 200 "curl/8.5"` + "\n",
			scan.Dialect{Log: must.Get(scan.ParseLogFormat(logFormat)), Newline: '\n'}},
	} {
		b.Run(c.name, func(b *testing.B) {
			file := source.FromBytes(c.name, []byte(strings.Repeat(c.line, 256<<10/len(c.line))))
			scanner, arena := new(scan.Scanner), new(table.Arena)
			b.SetBytes(file.Size)
			for b.Loop() {
				arena.Reset()
				block := must.Get(scanner.Scan(file, &c.dialect, 0, file.Size, true))
				for field := range int(block.Rows[0].Fields) {
					block.Column(block.Rows, field, false, arena)
				}
			}
		})
	}
}
