// Package sample makes up files shaped like those of the built-in jobs, for trying
// the page, for tests and for the benchmark. The same seed gives the same bytes.
package sample

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"

	"hiveprep/core/source"
)

// A File is a name and a way to write that many rows of it.
type File struct {
	Name  string
	write func(g *generator, rows int)
}

// Kinds maps each kind of sample to its files. Besides the built-in jobs there
// is "orders", a table of 30 mixed columns that no recipe knows.
var Kinds = map[string][]File{
	"video":      {{"video.txt", (*generator).videos}, {"user.txt", (*generator).users}},
	"log":        {{"nginx_log.txt", (*generator).log}},
	"access-log": {{"access.log", (*generator).accessLog}},
	"retail": {
		{"transaction_details.csv", (*generator).transactions}, {"customer_details.csv", (*generator).customers},
		{"store_details.csv", (*generator).stores}, {"store_review.csv", (*generator).reviews},
	},
	"orders": {{"orders.csv", (*generator).orders}},
}

// Write writes the file for a sample whose main table has about that many rows.
func (f File) Write(w io.Writer, rows int, seed uint64) error {
	g := &generator{
		Rand: rand.New(rand.NewPCG(seed, uint64(len(f.Name)))), out: bufio.NewWriterSize(w, 1<<16), seed: seed,
	}
	f.write(g, rows)
	return g.out.Flush()
}

// Files makes a sample in memory.
func Files(kind string, rows int, seed uint64) (files []source.File) {
	for _, f := range Kinds[kind] {
		var data bytes.Buffer
		_ = f.Write(&data, rows, seed) // a buffer takes everything
		files = append(files, source.FromBytes(f.Name, data.Bytes()))
	}
	return files
}

type generator struct {
	*rand.Rand
	out  *bufio.Writer
	seed uint64
}

func (g *generator) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(g.out, format, args...) // Flush reports the error
}

// skewed is below n and mostly small, as popularity is.
func (g *generator) skewed(n int) int {
	x := g.Float64()
	return int(x * x * x * float64(n))
}

func (g *generator) pick(list []string) string { return list[g.skewed(len(list))] }

func (g *generator) heavyTailed(exponent float64) int {
	x := g.Float64()
	return int(math.Exp(3 + exponent*x*x*x))
}

// scramble is a bijection, so different numbers give different names.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// word is a name that can be pronounced and belongs to nobody.
func word(n int) string {
	const consonants, vowels = "bdfgklmnprstvz", "aeiou"
	var letters []byte
	for x, left := scramble(uint64(n)+1), 3+n%2; left > 0; x, left = x/70, left-1 {
		letters = append(letters, consonants[x%14], vowels[x/14%5])
	}
	return string(letters)
}

func title(n int) string { return strings.ToUpper(word(n)[:1]) + word(n)[1:] }

// clock is the day from 0, the hour, the minute and the second of row i, with
// the rows spread over a week and busiest by day.
func clock(i, rows int) (day, hour, minute, second int) {
	days := 7 * float64(i) / float64(rows)
	s := int((days + 0.09*math.Sin(2*math.Pi*days)) * 86400)
	return s / 86400, s / 3600 % 24, s / 60 % 60, s % 60
}
