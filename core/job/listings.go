package job

import (
	"context"
	"io"
	"strconv"

	"hiveprep/core/clean"
	"hiveprep/core/store"
	"hiveprep/core/table"
)

// WriteJSON writes the table as a JSON object a line.
func (t *Table) WriteJSON(ctx context.Context, w io.Writer) error {
	schema := t.Columns()
	_, err := store.Export(ctx, &t.Table, func(columns []*table.Vector, arena *table.Arena) []byte {
		out := arena.Bytes(4 * store.DefaultBlockSize)[:0]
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
	if err := t.Refusal(); err != nil {
		return err
	}
	out, meter, hide := NewSheet(w), t.NewMeter("write"), t.Recipe.HidesText()
	out.Row("file", "line", "fate", "reason", "text")
	worded := map[*clean.Reason]string{}
	err := t.Visit(ctx, t.Program.NewPass(nil, false), func(b *clean.Batch, known *store.Block) error {
		row := known.FirstRow
		for record, reason := range t.Program.Fates(b) {
			if reason == nil {
				reason, row = t.Patch.Reason(row), row+1
			}
			if reason == nil || reason.ID == "blank" || reason.ID == "header" {
				continue
			}
			if worded[reason] == "" {
				worded[reason] = word(*reason)
			}
			p := b.Problem(record, known.FirstLine)
			if hide {
				p.Text = ""
			}
			out.Row(Inert(p.File), strconv.FormatInt(p.Line, 10), string(reason.Fate), Inert(worded[reason]), Inert(p.Text))
		}
		meter.Add(known.Hi-known.Lo, len(b.Kept))
		return out.err
	})
	if err != nil {
		return err
	}
	return out.Close()
}
