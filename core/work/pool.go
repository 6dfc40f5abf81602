// Package work spreads a pass over goroutines and helper workers, and joins its results in file order.
package work

import (
	"context"

	"hiveprep/core/source"
)

// A Pool is who does the work, and who hears of it.
type Pool struct {
	Workers  int // blocks that are cleaned at once
	Helpers  []Helper
	Progress func(Progress)
}

// Progress is how far one pass over a table has come.
type Progress struct {
	Stage string `json:"stage"`
	Name  string `json:"name"` // of the table or the file
	Done  int64  `json:"done"` // bytes
	Total int64  `json:"total"`
	Rows  int64  `json:"rows"`
}

// Report tells of progress, if anyone listens.
func (p Pool) Report(progress Progress) {
	if p.Progress != nil {
		p.Progress(progress)
	}
}

// A Meter reports the progress of a pass.
type Meter struct {
	Progress
	Pool Pool
}

// Add counts some more bytes and rows.
func (m *Meter) Add(size int64, rows int) {
	m.Done, m.Rows = m.Done+size, m.Rows+int64(rows)
	m.Pool.Report(m.Progress)
}

// Goroutines in WebAssembly share one thread. So that the page can use more
// cores, a job gives shares of its two longest passes, the first and the one that
// writes the data files, to helpers: workers that have the files and nothing else.

// A Message is flat bytes for another worker: JSON, and then lists of numbers.
type Message [][]byte

// A Result is a message and, from a task that writes, files.
type Result struct {
	Message Message
	Files   []source.File
}

// A Helper starts a task on another worker, and returns a way to wait for it.
// The worker gives up when the context ends.
type Helper func(ctx context.Context, task Message, file source.File) (wait func() (Result, error))
