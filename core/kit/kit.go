// Package kit writes what Hive needs to load a job's tables: the data, the scripts, the recipe and a manifest.
package kit

import (
	"cmp"
	"context"
	"hash/crc32"
	"io"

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
	word    Worder
	results []job.Result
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
	k.sink, k.word = sink, word
	err = k.writeAll(ctx)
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
