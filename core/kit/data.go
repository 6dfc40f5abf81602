package kit

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/job"
	"hiveprep/core/store"
	"hiveprep/core/table"
)

// files names a file for each partition.
func (k *kit) files(t *job.Table, partitions []store.Partition) (files []*File) {
	name := "/" + PartName + ".txt"
	if k.isORC {
		name = "/" + PartName + ".orc"
	}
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

func (k *kit) writeData(ctx context.Context, t *Table) (err error) {
	var outs []*entry
	var writers []io.Writer
	defer func() {
		for i, out := range outs {
			err = cmp.Or(err, out.Close())
			t.Files[i].Bytes, t.Files[i].CRC32 = out.Size, fmt.Sprintf("%08x", out.CRC)
		}
	}()
	for _, file := range t.Files {
		out, err := k.create(file.Path)
		if err != nil {
			return err
		}
		outs, writers = append(outs, out), append(writers, out.Summed)
	}

	written, err := t.source.Write(ctx, store.Files{Partitions: t.partitions, ORC: k.isORC, Checked: true}, writers)
	for i, checksum := range written.Checksums {
		t.Files[i].checksum = checksum
	}
	t.escaped, t.oldDates = written.Escaped, written.OldDates
	t.Changed = map[string]int64{"trimmed": written.Tally.Trimmed, "nulled": written.Tally.Nulled}
	for _, outcome := range t.source.Patch.Outcomes {
		t.Changed["rekeyed"] += outcome.Change.Rows - int64(len(outcome.Dropped))
	}
	return err
}
