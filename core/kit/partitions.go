package kit

import (
	"bufio"
	"cmp"
	"context"
	"slices"

	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/orc"
	"hiveprep/core/table"
)

func keyText(keys []*string) string {
	var text []byte
	for _, key := range keys {
		text = append(append(text, *cmp.Or(key, new("\xff"))...), table.ItemMark)
	}
	return string(text)
}

// A part is one partition's file being written.
type part struct {
	text *bufio.Writer
	orc  *orc.Writer
}

// A share is the rows of one batch that belong to one partition.
type share struct {
	key     string
	text    []byte
	columns []*table.Vector
}

// pendingORC bounds the rows that all of a table's ORC files hold between them.
const pendingORC = 8 * orc.StripeSize

// writePartitions writes all of a table's files, side by side, in one pass.
func (k *kit) writePartitions(ctx context.Context, t *Table, outs []*entry) (written job.Written, err error) {
	data, _ := split(t.source)
	parts, inOrder := map[string]*part{}, []*part{}
	for i, file := range t.Files {
		p := &part{orc: orc.NewWriter(outs[i], data)}
		if !k.isORC {
			p.text = bufio.NewWriterSize(outs[i], 32<<10)
		}
		parts[keyText(file.keys)], inOrder = p, append(inOrder, p)
	}

	type batch struct {
		shares  []share
		escaped bool
	}
	tally, err := job.Export(ctx, t.source, func(columns []*table.Vector, arena *table.Arena) (b batch) {
		b.shares, b.escaped = k.divide(t.source, columns[:len(data)], columns[len(data):], arena)
		return b
	}, func(b batch) error {
		written.Escaped = written.Escaped || b.escaped
		for _, s := range b.shares {
			if parts[s.key] == nil { // the keys were not these when the partitions were counted
				return notice.New("file-changed", "file", t.source.Name())
			}
			if err := parts[s.key].write(s); err != nil {
				return err
			}
		}
		return flushLargest(inOrder)
	})
	for i := 0; i < len(inOrder) && err == nil; i++ {
		err = inOrder[i].finish()
	}
	written.Tally = *tally
	return written, err
}

func (p *part) write(s share) error {
	if p.text == nil {
		return p.orc.Write(s.columns)
	}
	_, err := p.text.Write(s.text)
	return err
}

func (p *part) finish() error {
	if p.text == nil {
		return p.orc.Close()
	}
	return p.text.Flush()
}

func flushLargest(parts []*part) error {
	for {
		var total int64
		for _, p := range parts {
			total += p.orc.Pending()
		}
		if total < pendingORC {
			return nil
		}
		largest := slices.MaxFunc(parts, func(a, b *part) int { return cmp.Compare(a.orc.Pending(), b.orc.Pending()) })
		if err := largest.orc.Release(); err != nil {
			return err
		}
	}
}

// divide sorts a batch's rows by partition and, for a text kit, encodes them.
func (k *kit) divide(t *job.Table, data, keys []*table.Vector, arena *table.Arena) (shares []share, escaped bool) {
	rows, starts := table.Buckets(table.Groups(data[0].Len(), keys...))
	for i, column := range data {
		data[i] = column.Take(rows, arena)
	}
	var lines *table.Vector
	if !k.isORC {
		lines, escaped = t.TextFormat().Encode(data, arena)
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
		s := share{key: keyText(values)}
		if lines != nil {
			s.text = lines.Buf[lines.Spans[lo].Start:lines.Spans[hi-1].End]
		}
		for i := 0; lines == nil && i < len(data); i++ {
			s.columns = append(s.columns, data[i].Slice(int(lo), int(hi)))
		}
		shares = append(shares, s)
	}
	return shares, escaped
}
