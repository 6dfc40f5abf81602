// Package kit writes what Hive needs to load a job's tables: the data, the scripts, the recipe and a manifest.
package kit

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// A Sink creates the kit's files. Many may be open at once, and each is closed even if the kit fails.
type Sink func(path string) (io.WriteCloser, error)

// A Worder puts a notice in words, for the comments of a script.
type Worder func(*notice.Notice) string

// A File is one data file of the kit.
type File struct {
	Path  string `json:"path"`
	Rows  int64  `json:"rows"`
	Bytes int64  `json:"bytes"`
	CRC32 string `json:"crc32"`

	keys []*string
}

// A Table is one table's entry in the manifest.
type Table struct {
	clean.Counts
	Reasons []clean.Entry    `json:"reasons"`
	Changed map[string]int64 `json:"changedCells"`
	Files   []*File          `json:"files"`

	source  *job.Table
	escaped bool
}

type kit struct {
	job    *job.Job
	isORC  bool
	tables []*Table

	sink    Sink
	written []*summed
}

// plan lists a job's files, and refuses a kit that cannot be written, before any is.
func plan(ctx context.Context, j *job.Job) (*kit, error) {
	k := &kit{job: j, isORC: j.Recipe.Format == recipe.ORC}
	for _, t := range j.Tables {
		partitions, err := t.Partitions(ctx)
		if err != nil {
			return nil, err
		}
		entry := &Table{Counts: t.Ledger.Counts(), Reasons: t.Ledger.Entries(), source: t, Files: k.files(t, partitions)}
		for i := range entry.Reasons {
			entry.Reasons[i].Examples = nil // rows that were not kept are no part of a kit
		}
		k.tables = append(k.tables, entry)
	}
	return k, nil
}

// Write writes a job's kit.
func Write(ctx context.Context, j *job.Job, sink Sink, word Worder) error {
	_, err := write(ctx, j, sink, word)
	return err
}

// write returns the files in the order in which it created them.
func write(ctx context.Context, j *job.Job, sink Sink, word Worder) ([]*summed, error) {
	k, err := plan(ctx, j)
	if err != nil {
		return nil, err
	}
	k.sink = sink
	err = k.writeAll(ctx, word)
	return k.written, err
}

func (k *kit) create(path string) (*summed, error) {
	out, err := k.sink(path)
	if err != nil {
		return nil, err
	}
	k.written = append(k.written, &summed{WriteCloser: out, path: path})
	return k.written[len(k.written)-1], nil
}

func (k *kit) writeAll(ctx context.Context, word Worder) error {
	j := k.job
	analyses, err := k.analyses(ctx)
	if err != nil {
		return err
	}
	manifest := map[string]*Table{}
	for _, t := range k.tables {
		if err := k.writeData(ctx, t); err != nil {
			return err
		}
		manifest[t.source.Name()] = t
	}
	manifestJSON, err := json.MarshalIndent(map[string]any{"format": cmp.Or(j.Recipe.Format, recipe.Text), "tables": manifest}, "", "  ")
	if err != nil {
		return err
	}
	for _, file := range [][2]string{
		{"load.hql", k.load(false)},
		{"load-hdfs.hql", k.load(true)},
		{"analyses.hql", analyses},
		{"cluster.hql", k.cluster(hiveEngine, word)},
		{"cluster-spark.hql", k.cluster(sparkEngine, word)},
		{"recipe.json", string(j.SaveRecipe())},
		{"manifest.json", string(manifestJSON) + "\n"},
		{ReadmeName, readme},
	} {
		out, err := k.create(file[0])
		if err != nil {
			return err
		}
		_, err = io.WriteString(out, file[1])
		if err = cmp.Or(err, out.Close()); err != nil {
			return err
		}
	}
	return nil
}

//go:embed readme.md
var readme string

// Names of a kit's files. A data file's also has its format's extension.
const (
	ReadmeName = "README.md"
	PartName   = "part-00000"
)

// IsReadme reports whether a file is the README of a kit.
func IsReadme(content []byte) bool {
	title, _, _ := strings.Cut(readme, "\n")
	return bytes.HasPrefix(content, []byte(title))
}

func (k *kit) analyses(ctx context.Context) (string, error) {
	results, err := k.job.Results(ctx)
	script := "-- Run load.hql first. Each query gives the rows that hiveprep showed.\nUSE " + k.database() + ";\n"
	for _, r := range results {
		if r.Problem == nil {
			script += fmt.Sprintf("\n-- analysis: %s\n%s;\n", r.Analysis.ID, r.SQL)
		}
	}
	return script, err
}

// A summed writer counts and checksums what passes through it.
type summed struct {
	io.WriteCloser
	path string
	size int64
	crc  uint32
}

func (s *summed) Write(data []byte) (int, error) {
	s.size, s.crc = s.size+int64(len(data)), crc32.Update(s.crc, crc32.IEEETable, data)
	return s.WriteCloser.Write(data)
}
