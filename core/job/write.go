package job

import (
	"context"
	"io"
	"sort"
	"strconv"

	"hiveprep/core/clean"
	"hiveprep/core/hive"
	"hiveprep/core/table"
)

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
	meter, escaped := t.newMeter("write"), false
	for rest := t.blocks; len(rest) > 0; {
		count := sort.Search(len(rest), func(i int) bool { return rest[i].Input != rest[0].Input })
		err := share(ctx, t.job.host, rest[:count], func(block) bool { return true }, func(blocks []block) task { return t.newTask(nil, blocks) },
			func(blocks []block) error {
				more, err := t.writeText(ctx, w, blocks, meter)
				escaped = escaped || more
				return err
			},
			func(result HelperResult, blocks []block) (bool, error) {
				for _, b := range blocks {
					meter.add(b.Hi-b.Lo, int(b.Rows))
				}
				escaped = escaped || string(result.Parcel[0]) == "true"
				_, err := io.Copy(w, result.File.Reader())
				return true, err
			})
		if rest = rest[count:]; err != nil {
			return err
		}
	}
	t.escapes = &escaped
	return nil
}

func (t *Table) writeText(ctx context.Context, w io.Writer, blocks []block, meter *meter) (escaped bool, err error) {
	type text struct {
		lines   *table.Vector
		escaped bool
	}
	_, err = export(ctx, t, blocks, meter, func(columns []*table.Vector, arena *table.Arena) (out text) {
		out.lines, out.escaped = t.TextFormat().Encode(columns, arena)
		return out
	}, func(out text) error {
		escaped = escaped || out.escaped
		_, err := w.Write(out.lines.Buf)
		return err
	})
	return escaped, err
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
	err := t.visit(ctx, t.Program.NewPass(nil, false), func(b *clean.Batch, known *block) error {
		row := known.FirstRow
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
			p := b.Problem(uint32(record), known.FirstLine)
			if hide {
				p.Text = ""
			}
			out.Row(Inert(p.File), strconv.FormatInt(p.Line, 10), string(reason.Fate), Inert(worded[reason]), Inert(p.Text))
		}
		meter.add(known.Hi-known.Lo, len(b.Kept))
		return out.err
	})
	if err != nil {
		return err
	}
	return out.Close()
}
