package job

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/scan"
	"hiveprep/core/source"
	"hiveprep/core/store"
	"hiveprep/core/table"
)

// A Mapper cleans a stream of lines by a table's recipe. It guesses nothing and runs row steps only.
type Mapper struct {
	Table      *recipe.Table
	Passphrase string
	// Positions is how many tab-separated fields come before each line, to be passed
	// through. With any, the output is for a cluster script: it has Hive's default
	// delimiters, and the dropped columns too, which table steps may need.
	Positions int
}

// input is how the mapper reads lines.
func (m Mapper) input() (*clean.Input, error) {
	t := m.Table
	dialect, err := guess.Dialect(t.Layout, '\n')
	if err != nil {
		return nil, err
	}
	in := &clean.Input{Text: new(source.Text), Layout: t.Layout, Dialect: dialect, ByLine: true, Fields: map[string]int{}}
	names := t.Fields
	columns := slices.DeleteFunc(slices.Clone(t.Columns), func(c recipe.Column) bool { return c.Zone })
	if dialect.Log != nil {
		names = make([]string, len(dialect.Log.Fields))
	}
	for _, c := range columns {
		if dialect.Log == nil && t.Fields == nil {
			names = append(names, c.Name)
		} else if dialect.Log != nil && slices.Contains(dialect.Log.Fields, c.Header) {
			names[slices.Index(dialect.Log.Fields, c.Header)] = c.Name
		}
	}
	for field, name := range names {
		if c := t.Column(name); c != nil {
			in.Fields[name], in.Header = field, append(in.Header, c.Header)
			if t.Job != "" {
				in.Header[field] = cmp.Or(c.Header, c.Name)
			}
		} else if in.Header = append(in.Header, ""); dialect.Log == nil {
			in.Padding = append(in.Padding, field)
		}
	}
	for len(in.Header) > 0 && (in.Header[len(in.Header)-1] == "" || !t.Layout.Header) {
		in.Header = in.Header[:len(in.Header)-1]
	}
	in.Width = len(names)
	in.ExpectHoldings(t)
	return in, nil
}

// Run cleans every line, and returns the account of them.
func (m Mapper) Run(ctx context.Context, from io.Reader, to io.Writer) (*clean.Ledger, error) {
	m.Table.NameSteps()
	if why := unsplittableStep(m.Table); why != nil {
		return nil, why
	}
	in, err := m.input()
	if err != nil {
		return nil, err
	}
	program, err := clean.Compile(m.Table, []*clean.Input{in}, clean.Settings{Passphrase: m.Passphrase})
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(refusalAfter(program, new(clean.Tally)), checkKeys(m.Table.TableSteps)); err != nil {
		return nil, err
	}
	format, written := hive.TextFormat{Field: m.Table.Output.FieldDelimiter(), Item: m.Table.Output.ItemDelimiter()},
		program.Written
	if m.Positions > 0 {
		format, written = hive.TextFormat{Field: 1, Item: 2}, len(program.Columns)
	}
	pass, ledger, worker := program.NewPass(store.Positions(written), false), program.NewLedger(), new(clean.Worker)
	names := append(make([]string, m.Positions), table.Names(clean.Plain(program.Columns))...)
	lines := bufio.NewScanner(from)
	lines.Buffer(make([]byte, store.DefaultBlockSize), scan.MaxRecord)
	for text, firstLine, more := []byte(nil), int64(1), true; more && ctx.Err() == nil; {
		leading := make([]*table.Vector, m.Positions)
		for i := range leading {
			leading[i] = new(table.Vector)
		}
		for text = text[:0]; len(text) < store.DefaultBlockSize; {
			more = lines.Scan()
			if !more {
				break
			}
			line := lines.Bytes()
			for _, column := range leading {
				var field []byte
				field, line, _ = bytes.Cut(line, []byte{'\t'})
				column.AppendText(field)
			}
			line = bytes.TrimPrefix(line, []byte("\ufeff"))
			if movesColumns(line, in, firstLine == 1 && len(text) == 0) {
				return nil, notice.New(notice.MapOtherOrder, "header", strings.Join(in.Header, ", "))
			}
			text = append(append(text, line...), '\n')
		}
		if len(text) == 0 {
			break
		}
		in.Text.File, in.FootAt = source.FromBytes("stdin", text), int64(len(text))
		b, err := worker.Clean(pass, clean.Range{Input: in, Hi: in.FootAt, Known: true})
		if err == nil {
			err = refusalAfter(program, &b.Tally)
		}
		if err != nil {
			return nil, err
		}
		ledger.Add(b, firstLine)
		firstLine += int64(b.Block.Lines)
		for i, column := range leading {
			leading[i] = column.Take(b.Kept, nil)
		}
		out, _, err := format.Encode(names, append(leading, b.Columns...), &worker.Arena)
		if err != nil {
			return nil, err
		}
		if _, err := to.Write(out.Buf); err != nil {
			return nil, err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, notice.New(notice.RecordLimit, "file", "stdin", "limit", scan.MaxRecord)
	}
	return ledger, cmp.Or(lines.Err(), ctx.Err())
}

// movesColumns reports whether a line is the table's header with some name in another field. The rows
// below it would go to the wrong columns. Past the first line, only one that starts with a name is looked at.
func movesColumns(line []byte, in *clean.Input, isFirst bool) bool {
	named, hasMoved, field := 0, false, 0
	for cell := range bytes.SplitSeq(line, []byte(in.Dialect.Delimiter)) {
		if len(in.Header) < 2 || field == 1 && named == 0 && !isFirst {
			return false
		}
		cell = bytes.Trim(cell, " \"'\r")
		isCell := func(name string) bool { return len(name) == len(cell) && strings.EqualFold(name, string(cell)) }
		if len(cell) > 0 && slices.ContainsFunc(in.Header, isCell) {
			named++
			hasMoved = hasMoved || field >= len(in.Header) || !isCell(in.Header[field])
		}
		field++
	}
	return hasMoved && named >= 2 && 2*named > len(in.Header)
}

func refusalAfter(program *clean.Program, tally *clean.Tally) error {
	if broken := program.Broken(tally); len(broken) > 0 {
		return broken[0].Why
	}
	return nil
}

func checkKeys(steps []recipe.Step) (err error) {
	for _, step := range steps {
		err = cmp.Or(err, step.Active().CheckKeys())
	}
	return err
}

// goesByOrder reports whether a table step's result depends on which of two rows comes first.
func goesByOrder(step recipe.Step) bool {
	return recipe.Has[*recipe.Dedupe](step.Active().Op) || recipe.Has[*recipe.Rekey](step.Active().Op)
}

// Unsplittable says why a table cannot be cleaned line by line on a cluster, or is nil if it can.
func (t *Table) Unsplittable() *notice.Notice {
	why := func(id, file string) *notice.Notice {
		return notice.New("unsplittable-"+id, "table", t.Name(), "file", file)
	}
	if step := unsplittableStep(t.Recipe); step != nil {
		return step
	}
	first := t.Inputs[0]
	for _, in := range t.Inputs {
		switch {
		case in.Text.Sheet:
			return why("sheet", in.Text.Name)
		case in.Text.Encoding != source.UTF8:
			return why("encoding", in.Text.Name)
		case in.Layout.Delimiter != first.Layout.Delimiter || in.Layout.LogFormat != first.Layout.LogFormat ||
			!maps.Equal(in.Fields, first.Fields) || !maps.Equal(in.Spellings, first.Spellings) ||
			in.Convention != first.Convention:
			return why("layouts", in.Text.Name)
		}
	}
	for _, entry := range t.Contents.Ledger.Entries() {
		if entry.ID == "title" || entry.ID == "footnote" || entry.ID == "total" {
			return why("titles", entry.Examples[0].File)
		}
	}
	switch {
	case slices.ContainsFunc(t.Program.Sealed(&t.Tally), func(s recipe.Step) bool {
		return recipe.SealOf(s.Active().Op).IsWithheld()
	}):
		return why("withheld", first.Text.Name)
	case t.Program.Multiplies() && slices.ContainsFunc(t.Recipe.TableSteps, goesByOrder):
		return why("order", first.Text.Name)
	case t.Tally.Spanning > 0:
		return why("breaks", first.Text.Name)
	case t.Recipe.SourceFile:
		return why("source-file", first.Text.Name)
	}
	return nil
}
