package job

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// Summary describes the table.
func (t *Table) Summary() answer.Summary {
	s := answer.Summary{Name: t.Name(), Counts: t.Ledger.Counts(), Columns: t.Columns(), NotKept: t.Ledger.Entries(),
		Notices: t.Notices, Broken: t.Broken}
	for _, in := range t.Inputs {
		s.Files = append(s.Files,
			answer.FileSummary{Name: in.Text.Name, Size: in.Text.Size, Encoding: in.Text.Encoding, Sheet: in.Text.Sheet,
				Layout: in.Layout})
	}
	return s
}

// Shareable is the summary without the raw text of a table that masks or drops a column.
func (t *Table) Shareable() answer.Summary {
	s := t.Summary()
	if !t.Recipe.HidesText() {
		return s
	}
	for i, entry := range s.NotKept {
		s.NotKept[i].Examples = nil
		for _, p := range entry.Examples {
			s.NotKept[i].Examples = append(s.NotKept[i].Examples, clean.Problem{File: p.File, Line: p.Line})
		}
	}
	s.Notices = nil
	for _, n := range t.Notices {
		for _, raw := range []string{"examples", "example", "text"} {
			if n.Args[raw] != "" {
				n = n.With(raw, "…")
			}
		}
		s.Notices = append(s.Notices, n)
	}
	return s
}

// WriteReport writes the counts and every analysis's rows as JSON.
func (j *Job) WriteReport(ctx context.Context, w io.Writer) error {
	if err := j.Refusal(); err != nil {
		return err
	}
	results, err := j.Results(ctx)
	if err != nil {
		return err
	}
	tables, notes := map[string]answer.Summary{}, map[string]string{}
	for _, t := range j.Tables {
		tables[t.Name()] = t.Shareable()
	}
	// Write errors stay in the buffer until Flush.
	out, separator := bufio.NewWriter(w), ""
	_, _ = fmt.Fprintf(out, `{"tables":%s,`+"\n"+`"leftOut":%s,`+"\n"+`"analyses":{`, recipe.Key(tables),
		recipe.Key(append([]*notice.Notice{}, j.LeftOut...)))
	for _, r := range results {
		if r.Problem != nil {
			continue
		}
		values, err := r.Values(ctx, math.MaxInt)
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(out, "%s\n%q:[", separator, r.Analysis.ID)
		for row := range r.Rows {
			line := out.AvailableBuffer()
			if row > 0 {
				line = append(line, ',')
			}
			_, _ = out.Write(table.AppendObject(append(line, '\n'), r.Columns, values, row))
		}
		separator = "],"
		if note, err := j.note(ctx, r.Analysis); err != nil {
			return err
		} else if note != nil {
			notes[r.Analysis.Note] = *note
		}
	}
	_, _ = fmt.Fprintf(out, "%s},\n\"notes\":%s}\n", strings.TrimSuffix(separator, ","), recipe.Key(notes))
	return out.Flush()
}
