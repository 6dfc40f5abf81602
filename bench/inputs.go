//go:build !js

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"hiveprep/core/sample"
	"hiveprep/internal/must"
)

// An input is a way to fill a folder with files. The same rows always give the same bytes.
type input struct {
	name  string
	rows  int  // at scale 1
	fixed bool // the same at any scale
	// write returns the size of the data as plain text.
	write func(dir string, rows int) int64
}

// A dataset is an input on disk.
type dataset struct {
	dir   string
	files []string
	rows  int
	bytes int64
}

const seed = 1

// generated writes an input, unless the cache has it. Delete the cache after changing a generator.
func (b *bench) generated(in input) dataset {
	d := dataset{rows: max(50, int(float64(in.rows)*b.scale))}
	if in.fixed {
		d.rows = in.rows
	}
	d.dir = filepath.Join(b.cache, fmt.Sprint(in.name, "-", d.rows))
	receipt := d.dir + ".bytes" // written last, so that an interrupted input is made again
	_, missing := os.Stat(d.dir)
	if _, err := os.Stat(receipt); err != nil || missing != nil {
		note("generating %s", d.dir)
		must.Do(os.RemoveAll(receipt))
		must.Do(os.RemoveAll(d.dir))
		must.Do(os.MkdirAll(d.dir, 0o777))
		must.Do(os.WriteFile(receipt, fmt.Append(nil, in.write(d.dir, d.rows)), 0o666))
	}
	d.bytes = must.Get(strconv.ParseInt(string(must.Get(os.ReadFile(receipt))), 10, 64))
	for _, entry := range must.Get(os.ReadDir(d.dir)) {
		d.files = append(d.files, filepath.Join(d.dir, entry.Name()))
	}
	return d
}

// sampled is an input of some of the files of a sample.
func sampled(name string, rows int, files ...sample.File) input {
	return input{name: name, rows: rows, write: func(dir string, rows int) (size int64) {
		for _, f := range files {
			size += create(filepath.Join(dir, f.Name), func(w io.Writer) { must.Do(f.Write(w, rows, seed)) })
		}
		return size
	}}
}

// mainFile is the largest table of a kind of sample.
func mainFile(kind string) sample.File { return sample.Kinds[kind][0] }

// create writes a file and returns its size.
func create(path string, write func(io.Writer)) int64 {
	file := must.Get(os.Create(path))
	w := bufio.NewWriterSize(file, 1<<20)
	write(w)
	must.Do(w.Flush())
	must.Do(file.Sync()) // or the system would write it out during a timing
	must.Do(file.Close())
	return must.Get(os.Stat(path)).Size()
}
