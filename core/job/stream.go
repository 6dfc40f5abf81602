package job

import (
	"context"
	"io"
	"strconv"

	"hiveprep/core/clean"
	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// stream cleans a table's blocks again. Encode runs on several batches at once; write gets them in order.
func stream[T any](ctx context.Context, t *Table, pass *clean.Pass,
	encode func(*clean.Batch, *block, *table.Arena) T, write func(*clean.Batch, *block, T) error,
) error {
	type encoded struct {
		batch  *clean.Batch
		result T
	}
	ranges := make([]clean.Range, len(t.blocks))
	for i, b := range t.blocks {
		ranges[i] = clean.Range{Input: t.found.Inputs[b.input], Lo: b.lo, Hi: b.hi, Known: true}
	}
	return run(ctx, t.job.host, pass, ranges, nil, func(i int, w *clean.Worker, b *clean.Batch, err error) (encoded, error) {
		if err != nil {
			return encoded{}, err
		}
		if known := &t.blocks[i]; b.Block.End != known.hi || len(b.Kept) != int(known.rows) {
			return encoded{}, notice.New("file-changed", "file", b.Range.Input.Text.Name)
		}
		return encoded{b, encode(b, &t.blocks[i], &w.Arena)}, nil
	}, func(i int, _ *clean.Worker, e encoded) error { return write(e.batch, &t.blocks[i], e.result) })
}

// Export streams a table's written columns, as every step leaves them. It returns the cells that reading changed.
func Export[T any](ctx context.Context, t *Table, encode func([]*table.Vector, *table.Arena) T, write func(T) error) (*clean.Tally, error) {
	pass, meter, tally := t.Program.NewPass(positions(t.Program.Written), false), t.newMeter("write"), new(clean.Tally)
	return tally, stream(ctx, t, pass, func(b *clean.Batch, known *block, arena *table.Arena) (result T) {
		if t.Patch.Apply(pass, b, known.firstRow); len(b.Kept) > 0 {
			result = encode(b.Columns, arena)
		}
		return result
	}, func(b *clean.Batch, _ *block, result T) error {
		tally.Add(&b.Tally)
		if meter.add(b); len(b.Kept) == 0 {
			return nil
		}
		return write(result)
	})
}

// TextFormat is the table's delimiters.
func (t *Table) TextFormat() hive.TextFormat {
	return hive.TextFormat{Field: t.Recipe.Output.FieldDelimiter(), Item: t.Recipe.Output.ItemDelimiter()}
}

// Escapes reports whether the table's text needs any escape.
func (t *Table) Escapes(ctx context.Context) (bool, error) {
	if t.escapes == nil {
		if err := t.WriteText(ctx, io.Discard); err != nil {
			return false, err
		}
	}
	return *t.escapes, nil
}

// WriteText writes the table as one Hive text file, with its partition keys last.
func (t *Table) WriteText(ctx context.Context, w io.Writer) error {
	escaped := false
	type text struct {
		lines   *table.Vector
		escaped bool
	}
	_, err := Export(ctx, t, func(columns []*table.Vector, arena *table.Arena) (out text) {
		out.lines, out.escaped = t.TextFormat().Encode(columns, arena)
		return out
	}, func(out text) error {
		escaped = escaped || out.escaped
		_, err := w.Write(out.lines.Buf)
		return err
	})
	if err == nil {
		t.escapes = &escaped
	}
	return err
}

// WriteJSON writes the table as a JSON object a line.
func (t *Table) WriteJSON(ctx context.Context, w io.Writer) error {
	schema := t.Columns()
	_, err := Export(ctx, t, func(columns []*table.Vector, arena *table.Arena) []byte {
		out := arena.Bytes(4 * DefaultBlockSize)[:0]
		for row := range columns[0].Len() {
			out = append(table.AppendObject(out, schema, columns, row), '\n')
		}
		return out
	}, func(out []byte) error {
		_, err := w.Write(out)
		return err
	})
	return err
}

// WriteNotKept writes, as CSV, every row that was rejected or filtered and every
// title and footnote. Where the table masks or drops a column, it leaves their text out.
func (t *Table) WriteNotKept(ctx context.Context, w io.Writer, word func(clean.Reason) string) error {
	out, meter, hide := NewSheet(w), t.newMeter("write"), t.Recipe.HidesText()
	out.Row("file", "line", "fate", "reason", "text")
	worded := map[*clean.Reason]string{}
	err := stream(ctx, t, t.Program.NewPass(nil, false), func(*clean.Batch, *block, *table.Arena) bool { return true },
		func(b *clean.Batch, known *block, _ bool) error {
			row := known.firstRow
			for record := range b.Block.Rows {
				reason := t.Program.Reason(b, record)
				if reason == nil {
					reason, row = t.Patch.Reason(row), row+1
				}
				if reason == nil || reason.ID == "blank" || reason.ID == "header" {
					continue
				}
				if worded[reason] == "" {
					worded[reason] = word(*reason)
				}
				p := b.Problem(uint32(record), known.firstLine)
				if hide {
					p.Text = ""
				}
				out.Row(Inert(p.File), strconv.FormatInt(p.Line, 10), string(reason.Fate), Inert(worded[reason]), Inert(p.Text))
			}
			meter.add(b)
			return out.err
		})
	if err != nil {
		return err
	}
	return out.Close()
}
