package job

import (
	"context"
	"encoding/json"
	"io"

	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/swar"
)

// Goroutines in WebAssembly share one thread. So that the page can use more
// cores, a job gives shares of its two longest passes, the first and the one that
// writes the data files, to helpers: workers that have the files and nothing else.

// A Parcel is flat bytes for another worker: JSON, and then lists of numbers.
type Parcel [][]byte

// A HelperResult is a parcel and, from a task that writes, files.
type HelperResult struct {
	Parcel Parcel
	Files  []source.File
}

// A Helper starts Perform on another worker, and returns a way to wait for it.
// The worker gives up when the context ends.
type Helper func(ctx context.Context, task Parcel, file source.File) (wait func() (HelperResult, error))

// A task is a share of a pass over one text.
type task struct {
	Table     *recipe.Table
	Settings  clean.Settings
	Inputs    []*clean.Input
	BlockSize int64
	Input     int
	Read      *readTask
	Write     *writeTask
	Replaced  []int // the columns of the patch
	Drops     bool

	patch *clean.Patch
}

func (t *Table) newTask(input int) task {
	return task{Table: t.Recipe, Settings: t.settings(), Inputs: t.found.Inputs, BlockSize: t.blockSize(), Input: input, patch: new(clean.Patch)}
}

func (k task) pack() Parcel {
	parcel := Parcel{nil, swar.Recast[byte](k.patch.Kept)}
	for _, r := range k.patch.Replaced {
		parcel, k.Replaced = append(parcel, swar.Recast[byte](r.Rows), swar.Recast[byte](r.Values)), append(k.Replaced, r.Column)
	}
	k.Drops = k.patch.Kept != nil
	parcel[0] = recipe.Key(k)
	return parcel
}

// Perform does a helper's task on the text that came with it.
func (h *Host) Perform(ctx context.Context, parcel Parcel, data io.ReaderAt) (result HelperResult, err error) {
	var k task
	if err := json.Unmarshal(parcel[0], &k); err != nil {
		return result, err
	}
	in := k.Inputs[k.Input]
	in.Text.Data = data
	dialect, err := guess.Dialect(in.Layout, in.Dialect.Newline)
	if err != nil {
		return result, err
	}
	in.Dialect.Log = dialect.Log
	t := &Table{Recipe: k.Table, found: &guess.Found{Inputs: k.Inputs}, job: h.newJob(Request{}), Patch: new(clean.Patch)}
	if t.Program, err = clean.Compile(k.Table, k.Inputs, k.Settings); err != nil {
		return result, err
	}
	if k.Read != nil {
		result.Parcel, err = k.Read.perform(ctx, t, k.Input, k.BlockSize)
		return result, err
	}
	if k.Drops {
		t.Patch.Kept = append([]uint32{}, swar.Recast[uint32](parcel[1])...)
	}
	for i, column := range k.Replaced {
		t.Patch.Replaced = append(t.Patch.Replaced, clean.Replacement{Column: column, Rows: swar.Recast[uint32](parcel[2+2*i]), Values: swar.Recast[int64](parcel[3+2*i])})
	}
	return k.Write.perform(ctx, t)
}
