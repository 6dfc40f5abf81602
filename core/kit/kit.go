// Package kit writes what Hive needs to load a job's tables: the data, the scripts, the recipe and a manifest.
package kit

import (
	"cmp"
	"context"
	"io"

	"hiveprep/core/clean"
	"hiveprep/core/hive"
	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/store"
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

	keys     []*string
	checksum int64 // of its rows
}

// A Table is one table's entry in the manifest.
type Table struct {
	clean.Counts
	Reasons []clean.Entry    `json:"reasons"`
	Changed map[string]int64 `json:"changedCells"`
	Files   []*File          `json:"files"`

	source     *job.Table
	partitions []store.Partition
	escaped    bool
	oldDates   bool
}

type kit struct {
	job    *job.Job
	isORC  bool
	tables []*Table

	sink    Sink
	word    Worder
	results []job.Result
	written []*entry
}

// plan lists a job's files, and refuses a kit that cannot be written, before any is.
func plan(ctx context.Context, j *job.Job) (*kit, error) {
	if err := j.Refusal(); err != nil {
		return nil, err
	}
	k := &kit{job: j, isORC: j.Recipe.Format == recipe.ORC}
	for _, t := range j.Tables {
		if refusal := hive.TooDeep(t.Columns()...); refusal != nil && !k.isORC {
			return nil, refusal
		}
		partitions, err := t.Partitions(ctx)
		if err != nil {
			return nil, err
		}
		listed := &Table{Counts: t.Ledger.Counts(), Reasons: t.Ledger.Entries(), source: t, partitions: partitions,
			Files: k.files(t, partitions)}
		for i := range listed.Reasons {
			listed.Reasons[i].Examples = nil // rows that were not kept are no part of a kit
		}
		k.tables = append(k.tables, listed)
	}
	return k, nil
}

// Write writes a job's kit.
func Write(ctx context.Context, j *job.Job, sink Sink, word Worder) error {
	_, err := write(ctx, j, sink, word)
	return err
}

// write returns the files in the order in which it created them.
func write(ctx context.Context, j *job.Job, sink Sink, word Worder) ([]*entry, error) {
	k, err := plan(ctx, j)
	if err != nil {
		return nil, err
	}
	k.sink, k.word = sink, word
	err = k.writeAll(ctx)
	return k.written, err
}

func (k *kit) create(path string) (*entry, error) {
	out, err := k.sink(path)
	if err != nil {
		return nil, err
	}
	k.written = append(k.written, &entry{&source.Summed{Writer: out}, out, path})
	return k.written[len(k.written)-1], nil
}

func (k *kit) writeAll(ctx context.Context) (err error) {
	if k.results, err = k.job.Results(ctx); err != nil {
		return err
	}
	for _, t := range k.tables {
		if err := k.writeData(ctx, t); err != nil {
			return err
		}
	}
	for _, d := range documents {
		out, err := k.create(d.name)
		if err != nil {
			return err
		}
		_, err = io.WriteString(out, d.text(k))
		if err = cmp.Or(err, out.Close()); err != nil {
			return err
		}
	}
	return nil
}

// An entry is a file of the kit.
type entry struct {
	*source.Summed
	io.Closer
	path string
}
