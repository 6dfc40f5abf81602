package kit

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/orc"
	"hiveprep/core/table"
)

// files names a file for each partition.
func (k *kit) files(t *job.Table, partitions []job.Partition) (files []*File) {
	name := "/" + PartName + map[bool]string{false: ".txt", true: ".orc"}[k.isORC]
	_, keys := split(t)
	spelled := map[string]string{}
	for _, p := range partitions {
		path := "data/" + t.HiveName()
		for i, key := range p.Keys {
			// Windows and macOS take East and east for one folder.
			folder := path + "/" + hive.Folder(keys[i].Name, key, false)
			if first := cmp.Or(spelled[strings.ToLower(folder)], folder); first != folder {
				folder = path + "/" + hive.Folder(keys[i].Name, key, true)
			}
			path, spelled[strings.ToLower(folder)] = folder, folder
		}
		files = append(files, &File{Path: path + name, Rows: p.Rows, keys: p.Keys})
	}
	return files
}

// split parts a table's columns into those in its files and its partition keys.
func split(t *job.Table) (data, keys []table.Column) {
	columns := t.Columns()
	return columns[:len(columns)-t.Program.Keys()], columns[len(columns)-t.Program.Keys():]
}

func keyText(keys []*string) string {
	var text []byte
	for _, key := range keys {
		text = append(append(text, *cmp.Or(key, new("\xff"))...), table.ItemMark)
	}
	return string(text)
}

// A part is one data file being written.
type part struct {
	out  *summed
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

func (k *kit) writeData(ctx context.Context, t *Table) (err error) {
	data, _ := split(t.source)
	parts, inOrder := map[string]*part{}, []*part{}
	defer func() {
		for i, p := range inOrder {
			if err == nil && k.isORC {
				err = p.orc.Close()
			} else if err == nil {
				err = p.text.Flush()
			}
			err = cmp.Or(err, p.out.Close())
			t.Files[i].Bytes, t.Files[i].CRC32 = p.out.size, fmt.Sprintf("%08x", p.out.crc)
		}
	}()
	for _, file := range t.Files {
		out, err := k.create(file.Path)
		if err != nil {
			return err
		}
		p := &part{out: out, orc: orc.NewWriter(out, data)}
		if !k.isORC {
			p.text = bufio.NewWriterSize(out, 32<<10)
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
		t.escaped = t.escaped || b.escaped
		for _, s := range b.shares {
			if err := parts[s.key].write(s); err != nil {
				return err
			}
		}
		return flushLargest(inOrder)
	})
	if t.Changed = map[string]int64{"trimmed": tally.Trimmed, "nulled": tally.Nulled}; err == nil {
		for _, outcome := range t.source.Patch.Outcomes {
			t.Changed["rekeyed"] += outcome.Change.Rows - int64(len(outcome.Dropped))
		}
	}
	return err
}

func (p *part) write(s share) (err error) {
	switch {
	case p == nil: // the keys were not these when the partitions were counted
		return notice.New("file-changed", "file", "")
	case p.text == nil:
		return p.orc.Write(s.columns)
	}
	_, err = p.text.Write(s.text)
	return err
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
		if err := largest.orc.Flush(); err != nil {
			return err
		}
	}
}

// divide sorts a batch's rows by partition and, for a text kit, encodes them.
func (k *kit) divide(t *job.Table, data, keys []*table.Vector, arena *table.Arena) (shares []share, escaped bool) {
	n := data[0].Len()
	var rows []uint32
	starts := []uint32{0, uint32(n)}
	if len(keys) > 0 {
		rows, starts = table.Buckets(table.Groups(n, keys...))
	}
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
