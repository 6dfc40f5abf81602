package job

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"sort"

	"hiveprep/core/clean"
	"hiveprep/core/hive"
	"hiveprep/core/orc"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/table"
)

// Written is what writing a table's rows found out about them.
type Written struct {
	Escaped bool // some text needed an escape
	Tally   clean.Tally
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
	_, err := t.WriteFile(ctx, w, false)
	return err
}

// WriteFile writes the table as one file of text or ORC, with its partition keys last.
func (t *Table) WriteFile(ctx context.Context, w io.Writer, asORC bool) (Written, error) {
	f := &dataFile{table: t, out: w, meter: t.newMeter("write")}
	if asORC {
		f.orc = orc.NewWriter(w, t.Columns())
	}
	for rest := t.blocks; len(rest) > 0; {
		count := sort.Search(len(rest), func(i int) bool { return rest[i].Input != rest[0].Input })
		runs := f.cut(rest[:count])
		err := share(ctx, t.job.host, runs, sharing[[]block]{
			blocksEach: len(runs[0]),
			maxShare:   maxWriteShare,
			newTask:    f.newTask,
			do:         func(some [][]block) error { return f.write(ctx, some, len(runs) > 1) },
			join:       f.join,
		})
		if rest = rest[count:]; err != nil {
			return f.Written, err
		}
	}
	if asORC {
		return f.Written, f.orc.Close()
	}
	t.escapes = new(f.Escaped)
	return f.Written, nil
}

// A dataFile is a table's file, or a helper's stretch of it, being written.
type dataFile struct {
	Written
	table *Table
	out   io.Writer
	orc   *orc.Writer // nil for text
	meter *meter
}

// maxRun is in blocks, and is about two stripes.
const maxRun = 128

// cut divides the blocks of one text into the runs that can be handed to a helper. Lines
// of text join anywhere. ORC's stripes end with each run, whoever writes it, so that the
// file is the same on every host.
func (f *dataFile) cut(blocks []block) (runs [][]block) {
	count := len(blocks)
	if f.orc != nil {
		count = max(1, min(len(blocks)/minShare, 4*(1+len(blocks)/(4*maxRun)))) // fours divide among most machines' cores
	}
	for i := range count {
		runs = append(runs, blocks[i*len(blocks)/count:(i+1)*len(blocks)/count])
	}
	return runs
}

// write writes runs. A text that is a single run need not end a stripe, so small files share theirs.
func (f *dataFile) write(ctx context.Context, runs [][]block, endStripes bool) error {
	if f.orc == nil {
		return f.writeText(ctx, slices.Concat(runs...))
	}
	for _, blocks := range runs {
		tally, err := export(ctx, f.table, blocks, f.meter, func(columns []*table.Vector, _ *table.Arena) []*table.Vector { return columns }, f.orc.Write)
		if f.Tally.Add(tally); err == nil && endStripes {
			err = f.orc.EndStripe()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *dataFile) writeText(ctx context.Context, blocks []block) error {
	type text struct {
		lines   *table.Vector
		escaped bool
	}
	tally, err := export(ctx, f.table, blocks, f.meter, func(columns []*table.Vector, arena *table.Arena) (out text) {
		out.lines, out.escaped = f.table.TextFormat().Encode(columns, arena)
		return out
	}, func(out text) error {
		f.Escaped = f.Escaped || out.escaped
		_, err := f.out.Write(out.lines.Buf)
		return err
	})
	f.Tally.Add(tally)
	return err
}

// A writeTask asks a helper for a stretch of a data file.
type writeTask struct {
	Runs        [][]block
	ORC, Summed bool
}

// A writtenStretch comes with the helper's bytes.
type writtenStretch struct {
	Written
	CRC     uint32
	Stripes []orc.Stripe
}

func (f *dataFile) newTask(runs [][]block) task {
	k, lastRun := f.table.newTask(runs[0][0].Input), runs[len(runs)-1]
	first, last := runs[0][0], lastRun[len(lastRun)-1]
	_, summed := f.out.(*source.Summed)
	k.Write, k.patch = &writeTask{runs, f.orc != nil, summed}, f.table.Patch.Stretch(first.FirstRow, int(last.FirstRow+last.Rows-first.FirstRow))
	return k
}

// perform is the helper's side.
func (k *writeTask) perform(ctx context.Context, t *Table, w io.Writer) (Parcel, error) {
	f, summed := &dataFile{table: t, out: w, meter: t.newMeter("write")}, &source.Summed{Writer: w}
	if k.Summed {
		f.out = summed
	}
	if k.ORC {
		f.orc = orc.NewStretch(f.out, t.Columns())
	}
	err := f.write(ctx, k.Runs, true)
	s := writtenStretch{Written: f.Written, CRC: summed.CRC}
	if k.ORC {
		s.Stripes = f.orc.Stripes
	}
	return Parcel{recipe.Key(s)}, err
}

func (f *dataFile) join(result HelperResult, runs [][]block) (joined bool, err error) {
	var s writtenStretch
	if err := json.Unmarshal(result.Parcel[0], &s); err != nil {
		return false, err
	}
	for _, b := range slices.Concat(runs...) {
		f.meter.add(b.Hi-b.Lo, int(b.Rows))
	}
	f.Escaped = f.Escaped || s.Escaped
	f.Tally.Add(&s.Tally)
	if f.orc != nil {
		f.orc.Stripes = append(f.orc.Stripes, s.Stripes...)
	}
	if summed, ok := f.out.(*source.Summed); ok {
		return true, summed.Join(result.File, s.CRC)
	}
	_, err = io.Copy(f.out, result.File.Reader())
	return true, err
}
