package store

import (
	"context"
	"encoding/json"
	"io"

	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/swar"
	"hiveprep/core/work"
)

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
	return task{Table: t.Recipe, Settings: t.Settings, Inputs: t.Inputs, BlockSize: t.blockSize(), Input: input,
		patch: new(clean.Patch)}
}

func (k task) pack() work.Message {
	message := work.Message{nil, swar.Recast[byte](k.patch.Kept)}
	for _, r := range k.patch.Replaced {
		message, k.Replaced = append(message, swar.Recast[byte](r.Rows), swar.Recast[byte](r.Values)),
			append(k.Replaced, r.Column)
	}
	k.Drops = k.patch.Kept != nil
	message[0] = recipe.Key(k)
	return message
}

// Perform does a helper's task on the text that came with it.
func Perform(ctx context.Context, pool work.Pool, scratch source.Scratch, budget *Budget, message work.Message,
	data io.ReaderAt) (result work.Result, err error) {
	var k task
	if err := json.Unmarshal(message[0], &k); err != nil {
		return result, err
	}
	in := k.Inputs[k.Input]
	in.Text.Data = data
	dialect, err := guess.Dialect(in.Layout, in.Dialect.Newline)
	if err != nil {
		return result, err
	}
	in.Dialect.Log = dialect.Log
	t := &Table{Recipe: k.Table, Inputs: k.Inputs, Pool: pool, Budget: budget, Patch: new(clean.Patch)}
	if t.Program, err = clean.Compile(k.Table, k.Inputs, k.Settings); err != nil {
		return result, err
	}
	if k.Read != nil {
		result.Message, err = k.Read.perform(ctx, t, k.Input, k.BlockSize)
		return result, err
	}
	if k.Drops {
		t.Patch.Kept = append([]uint32{}, swar.Recast[uint32](message[1])...)
	}
	for i, column := range k.Replaced {
		t.Patch.Replaced = append(t.Patch.Replaced,
			clean.Replacement{
				Column: column, Rows: swar.Recast[uint32](message[2+2*i]), Values: swar.Recast[int64](message[3+2*i]),
			})
	}
	return k.Write.perform(ctx, t, scratch)
}
