//go:build linux

package main

import (
	"fmt"
	"strings"
	"testing"

	"hiveprep/internal/fixture"
)

// capped is 512 MiB of memory and 30 seconds of processor time, past which the system ends the run.
var capped = []string{"-d 524288", "-t 30"}

const usualOpenFiles = "-n 1024"

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func wide(columns int) string {
	return "id" + numbered(columns-1, ",c%d") + "\n" + strings.Repeat("1"+numbered(columns-1, ",%d")+"\n", 2)
}

func nested(depth int) string {
	content := sales
	for range depth {
		content = zipped(map[string]string{"inner": content})
	}
	return content
}

// entries is a table among empty files.
func entries(count int) map[string]string {
	files := map[string]string{"sales.csv": sales}
	for i := range count - 1 {
		files[fmt.Sprint(i)] = ""
	}
	return files
}

func partitions(count int) string { return "region,amount\n" + numbered(count, "r%d,1\n") }

func TestLimitsRefuseByName(t *testing.T) {
	long, manyRows := strings.Repeat("x", 16<<20+1), partitions(200_000)
	for _, c := range []struct{ name, content, flags, said string }{
		{"first record", "a," + long + "\n", "", "record longer than the limit of 16"},
		{"late record", manyRows + long + ",1\n", "", "record longer than the limit of 16"},
		{"columns", wide(4097), "", "4,097 columns. The limit is 4,096"},
		{"a million columns", strings.Repeat(strings.Repeat("1,", 999_999)+"1\n", 3), "", "The limit is 4,096"},
		{"zip entries", zipped(entries(20_001)), "", "limit of 20,000 entries"},
		{"tar entries", tarred(entries(20_001)), "", "limit of 20,000 entries"},
		{"nesting", nested(5), "", "deeper than the limit of 4"},
		{"expansion", fixture.Gzip(strings.Repeat(fixture.Gzip(strings.Repeat("1,2\n", 1<<18)), 10_000)), "",
			"expands to more than the limit of 2"},
		{"partitions", partitions(1001), "--partition region", "more than 1,000 partitions"},
		{"a partition a row", manyRows, "--partition region", "more than 1,000 partitions"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := newDesk(t)
			d.write("input", c.content)
			before := d.snapshot(".")
			d.finish(d.command(capped, strings.Fields("clean input -o kit "+c.flags)...)).want(1, c.said)
			d.wantUntouched(before)
		})
	}
	t.Run("mapped record", func(t *testing.T) {
		d := newDesk(t)
		cmd := d.command(capped, "map", "--recipe", "log")
		cmd.Stdin = strings.NewReader(long + "\n")
		d.finish(cmd).want(1, "record longer than the limit of 16")
	})
}

func TestInputAtALimitIsTaken(t *testing.T) {
	for _, c := range []struct{ name, content, flags, said string }{
		{"record", partitions(100) + strings.Repeat("x", 16<<20-3) + ",1\n", "", "101 kept"},
		{"columns", wide(4096), "", "2 kept"},
		{"entries", zipped(entries(20_000)), "", "2 kept"},
		{"nesting", nested(4), "", "2 kept"},
		{"partitions", partitions(1000), "--partition region", "1,000 kept"},
		{"partitions as ORC", partitions(1000), "--partition region --format orc", "1,000 kept"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := newDesk(t)
			d.write("input", c.content)
			d.finish(d.command(append(capped, usualOpenFiles), strings.Fields("clean input -o kit "+c.flags)...)).want(0,
				c.said)
		})
	}
}

func TestMoreInputsThanMayBeOpen(t *testing.T) {
	d := newDesk(t)
	for i := range 3000 {
		d.write(fmt.Sprintf("sales/%d.csv", i), fmt.Sprintf("region,amount\nr%d,%d\n", i%1000, i))
	}
	d.finish(d.command([]string{usualOpenFiles}, "clean", "sales", "-o", "kit", "--partition", "region")).want(0,
		"3,000 kept")
	wantEqual(t, "1999\n2999\n999\n", d.read("kit/data/sales/region=r999/part-00000.txt"))
}
