package store

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"sort"

	"hiveprep/core/clean"
	"hiveprep/core/orc"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/work"
)

// A Partition is one combination of partition keys.
type Partition struct {
	Keys []*string `json:"keys"`
	Rows int64     `json:"rows"`
}

// Files says how a table is written: a file for each partition, without the columns of its keys.
type Files struct {
	Partitions []Partition
	ORC        bool
	Checked    bool // the checksum of each is wanted
}

// Written is what writing a table's rows found out about them.
type Written struct {
	Escaped   bool // some text needed an escape
	OldDates  bool // an ORC file has one from before October 1582
	Tally     clean.Tally
	Checksums []int64 // of each file's rows, as Hive can work them out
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
	written, err := t.Write(ctx, Files{Partitions: []Partition{{}}}, []io.Writer{w})
	if err == nil {
		t.escapes = &written.Escaped
	}
	return err
}

// Write writes the table in one pass, to a writer for each partition.
func (t *Table) Write(ctx context.Context, layout Files, outs []io.Writer) (Written, error) {
	if err := t.MayWrite(); err != nil {
		return Written{}, err
	}
	d := t.newDataFiles(layout, outs, orc.NewWriter)
	for rest := t.blocks; len(rest) > 0 && len(outs) > 0; {
		count := sort.Search(len(rest), func(i int) bool { return rest[i].Input != rest[0].Input })
		runs := d.cut(rest[:count])
		var err error
		if len(runs) == 1 { // ends no stripe, so small texts share theirs
			err = d.write(ctx, runs[0])
		} else {
			err = work.Share(ctx, t.sharers(), runs, work.Sharing[[]Block]{
				BlocksEach: len(runs[0]),
				MaxShare:   work.MaxWriteShare,
				NewTask:    d.newTask,
				Do:         func(some [][]Block) error { return d.writeRuns(ctx, some) },
				Join:       d.join,
			})
		}
		rest = rest[count:]
		if err != nil {
			return d.Written, err
		}
	}
	err := d.close()
	d.OldDates = layout.ORC && slices.ContainsFunc(d.files, func(f *dataFile) bool { return f.orc.HasOldDates() })
	return d.Written, err
}

// cut divides the blocks of one text into the runs that can be handed to a helper. Lines
// of text join anywhere. ORC's stripes end with each run, whoever writes it, so that the
// files are the same on every host.
func (d *dataFiles) cut(blocks []Block) (runs [][]Block) {
	count := len(blocks)
	if d.layout.ORC {
		longest := int(d.maxPending() / DefaultBlockSize)
		// Fours divide among most machines' cores.
		count = max(1, min(len(blocks)/work.MinShare, 4*(1+len(blocks)/(4*longest))))
	}
	for i := range count {
		runs = append(runs, blocks[i*len(blocks)/count:(i+1)*len(blocks)/count])
	}
	return runs
}

func (d *dataFiles) writeRuns(ctx context.Context, runs [][]Block) error {
	if !d.layout.ORC {
		runs = [][]Block{slices.Concat(runs...)}
	}
	for _, blocks := range runs {
		if err := d.write(ctx, blocks); err != nil {
			return err
		}
		if err := d.flush(); err != nil {
			return err
		}
	}
	return nil
}

// A writeTask asks a helper for a stretch of each file.
type writeTask struct {
	Files
	Runs   [][]Block
	Summed bool
}

// A writtenStretch comes with the helper's files.
type writtenStretch struct {
	Written
	CRCs    []uint32
	Stripes [][]orc.Stripe
}

func (d *dataFiles) newTask(runs [][]Block) (work.Message, source.File) {
	k, lastRun := d.table.newTask(runs[0][0].Input), runs[len(runs)-1]
	first, last := runs[0][0], lastRun[len(lastRun)-1]
	_, summed := d.files[0].out.(*source.Summed)
	k.Write, k.patch = &writeTask{d.layout, runs, summed}, d.table.Patch.Stretch(first.FirstRow,
		int(last.FirstRow+last.Rows-first.FirstRow))
	return k.pack(), k.Inputs[k.Input].Text.File
}

// perform is the helper's side.
func (k *writeTask) perform(ctx context.Context, t *Table, scratch source.Scratch) (work.Result, error) {
	var s writtenStretch
	files, err := scratch.WriteMany(len(k.Partitions), func(outs []io.Writer) error {
		sums := make([]source.Summed, len(outs))
		for i := 0; i < len(outs) && k.Summed; i++ {
			sums[i].Writer, outs[i] = outs[i], &sums[i]
		}
		d := t.newDataFiles(k.Files, outs, orc.NewStretch)
		err := d.writeRuns(ctx, k.Runs)
		for i, f := range d.files {
			s.CRCs, s.Stripes = append(s.CRCs, sums[i].CRC), append(s.Stripes, cmp.Or(f.orc, new(orc.Writer)).Stripes)
		}
		s.Written = d.Written
		return err
	})
	return work.Result{Message: work.Message{recipe.Key(s)}, Files: files}, err
}

func (d *dataFiles) join(result work.Result, runs [][]Block) (joined bool, err error) {
	var s writtenStretch
	if err := json.Unmarshal(result.Message[0], &s); err != nil {
		return false, err
	}
	for _, b := range slices.Concat(runs...) {
		d.meter.Add(b.Hi-b.Lo, int(b.Rows))
	}
	d.Escaped = d.Escaped || s.Escaped
	d.Tally.Add(&s.Tally)
	for i := 0; i < len(d.files) && err == nil; i++ {
		f := d.files[i]
		d.Checksums[i] += s.Checksums[i]
		if d.layout.ORC {
			f.orc.Stripes = append(f.orc.Stripes, s.Stripes[i]...)
		}
		if summed, ok := f.out.(*source.Summed); ok {
			err = summed.Join(result.Files[i], s.CRCs[i])
		} else {
			_, err = io.Copy(f.out, result.Files[i].Reader())
		}
	}
	return true, err
}
