package store

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"slices"

	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/orc"
	"hiveprep/core/table"
	"hiveprep/core/work"
)

// dataFiles are a table's files, or a helper's stretch of each, being written side by side.
type dataFiles struct {
	Written
	table   *Table
	layout  Files
	columns []table.Column // those that are no keys
	files   []*dataFile
	byKey   map[string]*dataFile
	meter   *work.Meter
}

// A dataFile has one of its two writers.
type dataFile struct {
	at   int // among the files
	out  io.Writer
	text *bufio.Writer
	orc  *orc.Writer
}

func (t *Table) newDataFiles(layout Files, outs []io.Writer, newORC func(io.Writer,
	[]table.Column) *orc.Writer) *dataFiles {
	d := &dataFiles{table: t, layout: layout, columns: t.Columns(), byKey: map[string]*dataFile{},
		meter: t.NewMeter("write")}
	d.Checksums = make([]int64, len(outs))
	for i, p := range layout.Partitions {
		d.columns = t.Columns()[:len(t.Columns())-len(p.Keys)]
		f := &dataFile{at: i, out: outs[i]}
		if layout.ORC {
			f.orc = newORC(f.out, d.columns)
		} else {
			f.text = bufio.NewWriterSize(f.out, 32<<10)
		}
		d.files, d.byKey[keyText(p.Keys)] = append(d.files, f), f
	}
	return d
}

func keyText(keys []*string) string {
	var text []byte
	for _, key := range keys {
		text = append(append(text, *cmp.Or(key, new(string(table.NullText)))...), table.ItemMark)
	}
	return string(text)
}

// A portion is the rows of one batch that belong to one file.
type portion struct {
	key      string
	checksum int64
	text     []byte
	columns  []*table.Vector
}

// write adds the rows of blocks.
func (d *dataFiles) write(ctx context.Context, blocks []Block) error {
	type batch struct {
		portions []portion
		escaped  bool
		err      error
	}
	tally, err := export(ctx, d.table, blocks, d.meter, func(columns []*table.Vector, arena *table.Arena) (b batch) {
		b.portions, b.escaped, b.err = d.divide(columns[:len(d.columns)], columns[len(d.columns):], arena)
		return b
	}, func(b batch) (err error) {
		if b.err != nil {
			return b.err
		}
		d.Escaped = d.Escaped || b.escaped
		for _, p := range b.portions {
			f := d.byKey[p.key]
			if f == nil { // the keys were not these when the partitions were counted
				return notice.New(notice.FileChanged, "file", d.table.Name())
			}
			d.Checksums[f.at] += p.checksum
			if d.layout.ORC {
				err = f.orc.Write(p.columns)
			} else {
				_, err = f.text.Write(p.text)
			}
			if err != nil {
				return err
			}
		}
		return d.releaseLargest()
	})
	d.Tally.Add(tally)
	return err
}

// divide sorts a batch's rows by partition and, for text, encodes them.
func (d *dataFiles) divide(data, keys []*table.Vector,
	arena *table.Arena) (portions []portion, escaped bool, err error) {
	var rows []uint32
	starts := []uint32{0, uint32(data[0].Len())}
	if len(keys) > 0 {
		rows, starts = table.Buckets(table.Groups(data[0].Len(), keys...))
	}
	for i, column := range data {
		data[i] = column.Take(rows, arena)
	}
	var sums []int64
	if d.layout.Checked {
		sums = hive.RowSums(data, arena)
	}
	var lines *table.Vector
	if !d.layout.ORC {
		lines, escaped, err = d.table.TextFormat().Encode(table.Names(d.columns), data, arena)
		if err != nil {
			return nil, false, err
		}
	}
	for id, hi := range starts[1:] {
		lo := starts[id]
		if lo == hi {
			continue
		}
		var values []*string
		for _, key := range keys {
			values = append(values, key.Cell(int(rows[lo])))
		}
		p := portion{key: keyText(values)}
		for row := lo; sums != nil && row < hi; row++ {
			p.checksum += sums[row]
		}
		if lines != nil {
			p.text = lines.Buf[lines.Spans[lo].Start:lines.Spans[hi-1].End]
		}
		for i := 0; lines == nil && i < len(data); i++ {
			p.columns = append(p.columns, data[i].Slice(int(lo), int(hi)))
		}
		portions = append(portions, p)
	}
	return portions, escaped, nil
}

// TextFormat is the table's delimiters.
func (t *Table) TextFormat() hive.TextFormat {
	return hive.TextFormat{Field: t.Recipe.Output.FieldDelimiter(), Item: t.Recipe.Output.ItemDelimiter()}
}

// maxPending bounds the rows that the ORC files hold between them. Fresh memory
// is dear, so it is large only where many partitions would make stripes tiny.
func (d *dataFiles) maxPending() int64 {
	return min(max(int64(len(d.files))<<23, 2*orc.StripeSize), 8*orc.StripeSize)
}

func (d *dataFiles) releaseLargest() error {
	for d.layout.ORC {
		var total int64
		for _, f := range d.files {
			total += f.orc.Pending()
		}
		if total < d.maxPending() {
			break
		}
		largest := slices.MaxFunc(d.files, func(a, b *dataFile) int {
			return cmp.Compare(a.orc.Pending(), b.orc.Pending())
		})
		if err := largest.orc.Release(); err != nil {
			return err
		}
	}
	return nil
}

// flush writes out what the files hold, so that a helper's stretch can follow.
func (d *dataFiles) flush() error {
	return d.each((*orc.Writer).EndStripe)
}

func (d *dataFiles) close() error { return d.each((*orc.Writer).Close) }

// each flushes the text files, or does something to the ORC ones.
func (d *dataFiles) each(do func(*orc.Writer) error) (err error) {
	for i := 0; i < len(d.files) && err == nil; i++ {
		if f := d.files[i]; d.layout.ORC {
			err = do(f.orc)
		} else {
			err = f.text.Flush()
		}
	}
	return err
}
