//go:build !js

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"hiveprep/internal/must"
)

var growthColumns = []string{"Shape", "Size", "Time", "Memory", "Four times the input", "Memory",
	"Time grows by", "At most 6x"}

// A shape is an input whose cost could grow faster than its size. Its files are names and contents.
type shape struct {
	name  string
	flags []string
	files func(times int) map[string]string
}

func one(text string) map[string]string { return map[string]string{"t.csv": text} }

func counted(count int, format string) string {
	var out strings.Builder
	for i := range count {
		fmt.Fprintf(&out, format, i, i%999)
	}
	return out.String()
}

var shapes = []shape{
	{"layouts", nil, func(times int) map[string]string {
		files := map[string]string{}
		for i := range 100 * times {
			files[fmt.Sprint("f", i, ".csv")] = fmt.Sprintf("id,name%d,v%[1]d\n", i) + counted(30, "%d,n,%d\n")
		}
		return files
	}},
	{"unopened-quotes", nil, func(times int) map[string]string {
		return one("a,b,c\n" + strings.Repeat(`"1","x, y","2"`+"\n", 2000) + strings.Repeat(`1","x","`+"\n", 100_000*times))
	}},
	{"same-start", nil, func(times int) map[string]string {
		files, start := map[string]string{}, "id,v\n"+counted(9000, "%d,%d\n")
		for i := range 100 * times {
			files[fmt.Sprint("p", i, ".csv")] = start + fmt.Sprintf("%06d,1\n", 100_000+i)
		}
		return files
	}},
	{"one-name", nil, func(times int) map[string]string {
		return one(strings.Repeat("v,", 1000*times-1) + "v\n" +
			strings.Repeat(strings.Repeat("1,", 1000*times-1)+"1\n", 20))
	}},
	{"short-rows", nil, func(times int) map[string]string {
		return one(counted(3999, "c%d_%d,") + "z\n" + strings.Repeat(strings.Repeat("1,", 3999)+"1\n", 3) +
			strings.Repeat("1,2\n", 125_000*times))
	}},
	{"999-partitions", []string{"--format", "orc", "--partition", "k"}, func(times int) map[string]string {
		return one("id,k" + counted(20, ",c%d_%d") + "\n" + counted(25_000*times, "%d,%d"+strings.Repeat(",ab", 20)+"\n"))
	}},
}

func growthCases() (cases []benchCase) {
	for _, s := range shapes {
		cases = append(cases, benchCase{name: s.name, measure: func(b *bench) { b.growth(s) }})
	}
	return cases
}

func (b *bench) growth(s shape) {
	size, small, smallMemory := b.timeShape(s, 1)
	_, large, largeMemory := b.timeShape(s, 4)
	printRow(s.name, size, millis(small), smallMemory, millis(large), largeMemory, times(large/small),
		verdict(large/small <= 6))
}

// timeShape runs report, or clean if the shape has flags for it.
func (b *bench) timeShape(s shape, multiple int) (size string, ms float64, memory string) {
	dir, bytes := filepath.Join(b.scratch, s.name), 0
	must.Do(os.MkdirAll(dir+"/in", 0o777))
	defer func() { must.Do(os.RemoveAll(dir)) }()
	for name, content := range s.files(multiple) {
		must.Do(os.WriteFile(filepath.Join(dir, "in", name), []byte(content), 0o666))
		bytes += len(content)
	}
	args := []string{"report", dir + "/in"}
	if s.flags != nil {
		args = append([]string{"clean", dir + "/in", "-o", dir + "/out", "--force"}, s.flags...)
	}
	t := timings{}
	for range b.runs {
		cmd := exec.Command(b.hiveprep(), args...)
		t.add("ours", timed(cmd))
		memory = fmt.Sprint(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss>>10, " MB")
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6), t.median("ours"), memory
}
