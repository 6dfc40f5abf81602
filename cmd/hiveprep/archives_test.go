//go:build unix

package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"hiveprep/internal/fixture"
	"hiveprep/internal/must"
)

// cutOff is a gzip file that ends, unfinished, right after text.
func cutOff(text string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	must.Get(io.WriteString(w, text))
	must.Do(w.Flush())
	return out.String()
}

func zipped(files map[string]string) string {
	var out strings.Builder
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must.Get(io.WriteString(must.Get(w.CreateHeader(&zip.FileHeader{Name: name})), files[name]))
	}
	must.Do(w.Close())
	return out.String()
}

func tarred(files map[string]string) string {
	var out strings.Builder
	w := tar.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must.Do(w.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))}))
		must.Get(io.WriteString(w, files[name]))
	}
	must.Do(w.Close())
	return out.String()
}

func TestGzipKeepsEveryWholeLine(t *testing.T) {
	d := newDesk(t)
	want := d.pipe(sales, "rows").want(0)
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, c := range []struct{ name, content, said string }{
		{"members", fixture.Gzip(sales[:17]) + fixture.Gzip("") + fixture.Gzip(sales[17:]), ""},
		{"trailing bytes", fixture.Gzip(sales) + "this is not gzip", "after its end"},
		{"cut in a number", cutOff(sales + "west,12"), "is cut off"},
		{"cut in a later member", fixture.Gzip(sales) + cutOff("west,12"), "is cut off"},
		{"cut in a long line", cutOff(sales + "west," + strings.Repeat("1", 200_000)), "is cut off"},
		{"cut in UTF-16", cutOff(must.Get(utf16.String(sales + "west,12"))), "is cut off"},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantEqual(t, want,
				desk{t, d.dir, d.temp}.pipe(c.content, "rows").want(0, c.said, "2 kept, 0 filtered, 0 rejected"))
		})
	}
}

func TestDamagedGzipIsLeftOut(t *testing.T) {
	d := newDesk(t)
	wrongChecksum := []byte(fixture.Gzip(sales))
	wrongChecksum[len(wrongChecksum)-8]++
	for _, content := range []string{string(wrongChecksum), fixture.Gzip(sales)[:5], cutOff("region,amo")} {
		wantEqual(t, "", d.pipe(content, "rows").want(1, "stdin is damaged"))
	}
}

func TestSameFileTwiceIsCountedOnce(t *testing.T) {
	d := newDesk(t)
	d.write("in/sales.csv", sales)
	d.write("copy.csv", sales)
	d.write("packed.gz", fixture.Gzip(sales))
	d.write("packed.zip", zipped(map[string]string{"inner.csv": sales}))
	for _, twin := range []string{"in/sales.csv", "in", "copy.csv", "packed.gz", "packed.zip"} {
		rows := d.run("rows", "in/sales.csv", twin).want(0, twin[strings.Index(twin, "/")+1:], "sales.csv", "counted once")
		wantEqual(t, 2, strings.Count(rows, "\n"))
	}
}

func TestFilesOfOneNameAreToldApart(t *testing.T) {
	d := newDesk(t)
	d.write("2023/q1/sales.csv", sales)
	d.write("2024/q1/sales.csv", sales+"west,1\n")
	rows := d.run("rows", "2023/q1/sales.csv", "2024/q1/sales.csv", "--source-file").want(0)
	wantEqual(t, []int{2, 3},
		[]int{strings.Count(rows, `"2023/q1/sales.csv"`), strings.Count(rows, `"2024/q1/sales.csv"`)})
}
