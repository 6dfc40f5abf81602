package clean

import (
	"cmp"
	"slices"

	"hiveprep/core/parse"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// read returns one field of every row, or nil if the pass has no use for it.
func (p *Pass) read(b *Batch, slot int) *table.Vector {
	f, in := &p.fields[slot], b.Range.Input
	proof, guessed := p.settings.Proofs[f.Name]
	if !parse.Converts(f.Type) && !p.live[slot] && len(proof.Probes) == 0 && !f.Empty {
		return nil
	}
	position, has := in.Fields[f.from]
	if !has {
		position = 1 << 20
	}
	if position >= b.widest && f.rest == nil && !f.Empty {
		return b.nulls(f.Type)
	}
	if f.rest != nil && has && p.isLast(in, position) {
		return gatherRest(b, position, f.rest.Separator)
	}
	cells, trimmed := b.Block.Column(b.rows, position, p.settings.Raw, b.arena)
	b.Tally.Trimmed += int64(trimmed)
	for _, probe := range proof.Probes {
		b.probe(f.Name, probe, cells)
	}
	switch {
	case f.Empty:
		b.requireEmpty(cells)
		return nil
	case f.Zone:
		return cells.Rewrite(b.arena, true, func(dst, text []byte) []byte {
			if with := parse.AppendZone(dst, text); len(with) > len(dst) {
				return with
			}
			return append(dst, table.NullMark)
		})
	case f.rest != nil:
		return splitItems(cells, f.rest.Separator, b.arena)
	case !parse.Converts(f.Type):
		return cells
	}
	if !guessed {
		return b.convert(f.reader(in), cells, conversion{f.Name, f.Misfits, f.misfit, f.Cast})
	}
	values, misfits, nulled := in.spelling(proof.Reader).Read(cells, b.arena)
	b.settleMisfits(cells, misfits, len(nulled), conversion{policy: f.Misfits, reason: f.misfit})
	b.testify(f.Name, cells, misfits, f.Misfits != "")
	return values
}

// nulls is a column that no row has. All such columns share their memory, so short rows under a wide header cost
// little.
func (b *Batch) nulls(t table.Type) *table.Vector {
	if b.absent[0].Ints == nil {
		texts, _ := b.Block.Column(b.rows, 1<<20, false, b.arena)
		b.absent = [2]table.Vector{{Ints: b.arena.Ints(len(b.rows))}, *texts}
		for i := range b.absent[0].Ints {
			b.absent[0].Ints[i] = table.Null
		}
	}
	column := b.absent[swar.Bit(t.IsText())]
	column.Type = t
	return &column
}

// spelling gives the reader of a guessed column the text's own convention.
func (in *Input) spelling(reader parse.Reader) parse.Reader {
	reader.Spelling = in.Convention.For(reader.Type, reader.Spelling)
	return reader
}

// reader is that of a field whose type is fixed.
func (f *field) reader(in *Input) parse.Reader {
	reader := parse.Reader{Type: f.Type, Spelling: f.Spelling, Exact: true, Zone: f.Offset, Unit: f.Unit}
	if f.Unit == "" && in.Text.Sheet { // the recipe knows the column by the numbers that the sheet stores
		reader.Unit = parse.Fraction
	}
	if zone := cmp.Or(f.TimeZone, in.TimeZone); zone != "" {
		reader.Location, _ = parse.Location(zone) // the recipe has been checked
	}
	if own, differs := in.Spellings[f.Name]; differs {
		reader.Spelling = own
	}
	found, wasLookedFor := in.Offsets[f.Name]
	switch {
	case f.hasZoneColumn, f.Offset == "" && !wasLookedFor:
		reader.Zone = parse.AnyZone
	case f.Offset == "":
		reader.Zone = found
	}
	return reader
}

// isLast reports whether no column is read from a later field of the input.
func (p *Pass) isLast(in *Input, position int) bool {
	return !slices.ContainsFunc(p.fields, func(f field) bool { return in.Fields[f.from] > position })
}
