package job

import (
	"context"
	"encoding/json"
	"io"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/swar"
)

// Goroutines in WebAssembly share one thread. So that the page can use more
// cores, a job gives shares of its two longest passes, the first and the text
// download, to helpers: workers that have the files and nothing else.

// A Parcel is flat bytes for another worker: JSON, and then lists of numbers.
type Parcel [][]byte

// A HelperResult is a parcel and, from a task that writes, a file.
type HelperResult struct {
	Parcel Parcel
	File   source.File
}

// A Helper starts Perform on another worker, and returns a way to wait for it.
// The result is valid until the helper is used again.
type Helper func(task Parcel, file source.File) (wait func(context.Context) (HelperResult, error))

// A task is a share of a pass over one text.
type task struct {
	Table     *recipe.Table
	Settings  clean.Settings
	Inputs    []*clean.Input
	BlockSize int64
	Read      *readTask
	Write     []block
	Replaced  []int // the columns of the patch
	Drops     bool

	patch *clean.Patch
}

type readTask struct {
	Input   int
	Lo, Hi  int64
	Wanted  []int
	Grouped map[int]bool
}

func (t *Table) newTask(read *readTask, write []block) task {
	k := task{Table: t.Recipe, Settings: t.settings(), Inputs: t.found.Inputs, BlockSize: t.blockSize(), Read: read, Write: write, patch: new(clean.Patch)}
	if read == nil {
		last := write[len(write)-1]
		k.patch = t.Patch.Stretch(write[0].FirstRow, int(last.FirstRow+last.Rows-write[0].FirstRow))
	}
	return k
}

func (k task) input() *clean.Input {
	if k.Read != nil {
		return k.Inputs[k.Read.Input]
	}
	return k.Inputs[k.Write[0].Input]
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
	in := k.input()
	in.Text.Data = data
	if in.Dialect, err = guess.Dialect(in.Layout, in.Dialect.Newline); err != nil {
		return result, err
	}
	t := &Table{Recipe: k.Table, found: &guess.Found{Inputs: k.Inputs}, job: &Job{host: h}, Patch: new(clean.Patch)}
	if t.Program, err = clean.Compile(k.Table, k.Inputs, k.Settings); err != nil {
		return result, err
	}
	if r := k.Read; r != nil {
		f := t.newFirstPass(r.Wanted, r.Grouped)
		f.input, f.next, f.holder.Total = r.Input, -1, r.Hi-r.Lo
		err := f.read(ctx, slices.DeleteFunc(in.Ranges(k.BlockSize), func(other clean.Range) bool { return other.Lo < r.Lo || other.Hi > r.Hi }))
		return HelperResult{Parcel: f.pack()}, err
	}
	if k.Drops {
		t.Patch.Kept = append([]uint32{}, swar.Recast[uint32](parcel[1])...)
	}
	for i, column := range k.Replaced {
		t.Patch.Replaced = append(t.Patch.Replaced, clean.Replacement{Column: column, Rows: swar.Recast[uint32](parcel[2+2*i]), Values: swar.Recast[int64](parcel[3+2*i])})
	}
	var escaped bool
	result.File, err = h.Scratch.Write("", func(w io.Writer) (err error) {
		escaped, err = t.writeText(ctx, w, k.Write, t.newMeter("write"))
		return err
	})
	result.Parcel = Parcel{recipe.Key(escaped)}
	return result, err
}

// A share is worth handing over from minShare blocks, and maxShare bounds a helper's memory.
const minShare, maxShare = 24, 512

// share deals the blocks of one text out in rounds: the first of each round to do
// here, and one to each helper. Whatever a helper fails at, or join declines, is
// done here, so helpers never change a result or a message.
func share[B any](ctx context.Context, h *Host, blocks []B, canShare func(B) bool, newTask func([]B) task, do func([]B) error, join func(HelperResult, []B) (bool, error)) error {
	for len(blocks) > 0 {
		end := len(blocks)
		for end > 0 && !canShare(blocks[end-1]) {
			end--
		}
		workers := min(len(h.Helpers)+1, end/minShare)
		if workers < 2 {
			return do(blocks)
		}
		round := end / ((end-1)/(workers*maxShare) + 1)
		size := round / workers
		own := round - size*(workers-1)
		for own < end && !canShare(blocks[own]) {
			own++
		}
		shares := slices.Collect(slices.Chunk(blocks[own:min(end, own+size*(workers-1))], size))
		waits := make([]func(context.Context) (HelperResult, error), len(shares))
		for i, part := range shares {
			k := newTask(part)
			waits[i] = h.Helpers[i](k.pack(), k.input().Text.File)
		}
		err := do(blocks[:own])
		blocks = blocks[own:]
		for i := 0; i < len(shares) && err == nil; i++ {
			joined := false
			if result, failed := waits[i](ctx); failed == nil {
				joined, err = join(result, shares[i])
			}
			if blocks = blocks[len(shares[i]):]; !joined && err == nil {
				err = do(shares[i])
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
