package store

import (
	"context"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/table"
	"hiveprep/core/work"
)

// stream cleans a table's blocks again. Encode runs on several batches at once; write gets them in order.
func stream[T any](ctx context.Context, t *Table, pass *clean.Pass, blocks []Block,
	encode func(*clean.Batch, *Block, *table.Arena) T, write func(*clean.Batch, *Block, T) error,
) error {
	type encoded struct {
		batch  *clean.Batch
		result T
	}
	ranges := make([]clean.Range, len(blocks))
	for i := range blocks {
		ranges[i] = t.rangeOf(&blocks[i])
	}
	return work.Run(ctx, t.Pool, pass, ranges, nil,
		func(i int, w *clean.Worker, b *clean.Batch, err error) (encoded, error) {
			if err != nil {
				return encoded{}, err
			}
			if known := &blocks[i]; b.Block.End != known.Hi || len(b.Kept) != int(known.Rows) {
				return encoded{}, notice.New(notice.FileChanged, "file", b.Range.Input.Text.Name)
			}
			return encoded{b, encode(b, &blocks[i], &w.Arena)}, nil
		}, func(i int, _ *clean.Worker, e encoded) error { return write(e.batch, &blocks[i], e.result) })
}

// Visit cleans every block again, in order.
func (t *Table) Visit(ctx context.Context, pass *clean.Pass, visit func(*clean.Batch, *Block) error) error {
	return stream(ctx, t, pass, t.blocks, func(*clean.Batch, *Block, *table.Arena) struct{} { return struct{}{} },
		func(b *clean.Batch, known *Block, _ struct{}) error { return visit(b, known) })
}

// Export streams a table's written columns, as every step leaves them. It returns the cells that reading changed.
func Export[T any](ctx context.Context, t *Table, encode func([]*table.Vector, *table.Arena) T,
	write func(T) error) (*clean.Tally, error) {
	if err := t.MayWrite(); err != nil {
		return nil, err
	}
	return export(ctx, t, t.blocks, t.NewMeter("write"), encode, write)
}

func export[T any](ctx context.Context, t *Table, blocks []Block, meter *work.Meter, encode func([]*table.Vector,
	*table.Arena) T, write func(T) error) (*clean.Tally, error) {
	pass, tally := t.Program.NewPass(Positions(t.Program.Written), false), new(clean.Tally)
	return tally, stream(ctx, t, pass, blocks, func(b *clean.Batch, known *Block, arena *table.Arena) (result T) {
		t.Patch.Apply(pass, b, known.FirstRow)
		if len(b.Kept) > 0 {
			result = encode(b.Columns, arena)
		}
		return result
	}, func(b *clean.Batch, known *Block, result T) error {
		tally.Add(&b.Tally)
		meter.Add(known.Hi-known.Lo, len(b.Kept))
		if len(b.Kept) == 0 {
			return nil
		}
		return write(result)
	})
}
