//go:build !js

package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"hiveprep/internal/must"
)

// wideInputs are of about 25 MB, but for the workbook. The plain table is what gzip, zip, xlsx and gbk hold.
var wideInputs = []input{
	sampled("plain", 100_000, mainFile("orders")),
	repacked("gzip", 100_000, "orders.csv.gz", func(w io.Writer, text []byte) { must.Get(w.Write(gzipped(text))) }),
	repacked("zip", 100_000, "orders.zip", writeZip),
	repacked("xlsx", 20_000, "orders.xlsx", writeWorkbook),
	repacked("gbk", 100_000, "orders.csv", func(w io.Writer, text []byte) {
		must.Get(w.Write(must.Get(simplifiedchinese.GBK.NewEncoder().Bytes(text))))
	}),
	sampled("access-log", 170_000, mainFile("access-log")),
	{name: "1000-files", rows: 250_000, write: writeManyFiles},
	{name: "2000-columns", rows: 3000, write: writeManyColumns},
	logOf("distinct-keys", func(i int) (key, seconds int) { return i, i }),
	logOf("tied-values", func(i int) (key, seconds int) { return i / 5, 1 }),
}

func sampleText(kind string, rows int) []byte {
	var text bytes.Buffer
	must.Do(mainFile(kind).Write(&text, rows, seed))
	return text.Bytes()
}

// repacked is the table of orders in another form.
func repacked(name string, rows int, file string, pack func(w io.Writer, text []byte)) input {
	return input{name: name, rows: rows, write: func(dir string, rows int) int64 {
		text := sampleText("orders", rows)
		create(filepath.Join(dir, file), func(w io.Writer) { pack(w, text) })
		return int64(len(text))
	}}
}

func writeZip(w io.Writer, text []byte) {
	archive := zip.NewWriter(w)
	must.Get(must.Get(archive.Create("orders.csv")).Write(text))
	must.Do(archive.Close())
}

func writeWorkbook(w io.Writer, text []byte) {
	book := excelize.NewFile()
	sheet := must.Get(book.NewStreamWriter("Sheet1"))
	for i, record := range must.Get(csv.NewReader(bytes.NewReader(text)).ReadAll()) {
		cells := make([]any, len(record))
		for at, cell := range record {
			cells[at] = cell
			if number, err := strconv.ParseFloat(cell, 64); err == nil && len(cell) < 15 { // a sheet's numbers have 15 digits
				cells[at] = number
			}
		}
		must.Do(sheet.SetRow(fmt.Sprint("A", i+1), cells))
	}
	must.Do(sheet.Flush())
	must.Do(book.Write(w))
	must.Do(book.Close())
}

func writeManyFiles(dir string, rows int) int64 {
	text := sampleText("log", rows)
	lines, files := slices.Collect(bytes.Lines(text)), min(1000, rows)
	for i := range files {
		must.Do(os.WriteFile(filepath.Join(dir, fmt.Sprintf("log-%04d.txt", i)),
			slices.Concat(lines[i*rows/files:(i+1)*rows/files]...), 0o666))
	}
	return int64(len(text))
}

func writeManyColumns(dir string, rows int) int64 {
	random := rand.New(rand.NewPCG(seed, 0))
	return create(filepath.Join(dir, "survey.csv"), func(w io.Writer) {
		table, record := csv.NewWriter(w), make([]string, 2000)
		for row := range rows + 1 {
			for i := range record {
				switch n := random.IntN(1000); {
				case row == 0:
					record[i] = fmt.Sprint("question_", i+1)
				case i%3 == 0:
					record[i] = []string{"yes", "no", "maybe"}[n%3]
				case i%3 == 1:
					record[i] = strconv.Itoa(n)
				default:
					record[i] = fmt.Sprintf("%d.%d", n/10, n%10)
				}
			}
			must.Do(table.Write(record))
		}
		table.Flush()
	})
}

// logOf is a log in which each row's client and URL follow from a key.
func logOf(name string, values func(row int) (key, seconds int)) input {
	return input{name: name, rows: 250_000, write: func(dir string, rows int) int64 {
		return create(filepath.Join(dir, "nginx_log.txt"), func(w io.Writer) {
			for i := range rows {
				key, seconds := values(i)
				must.Get(fmt.Fprintf(w,
					"2020-08-10 %02d:%02d:00\tHTTP/1.1\t10.%d.%d.%d\t/page/%08x.html\t200"+
						"\tsite%d.example.com\t192.0.2.1\t512\t%d.000\n",
					i*24/rows, i%60, key>>16&255, key>>8&255, key&255, uint32(key)*2654435761, key%8, seconds))
			}
		})
	}}
}
