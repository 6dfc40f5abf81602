package clean

import (
	"bytes"
	"slices"

	"hiveprep/core/parse"
	"hiveprep/core/scan"
)

// A mask hides a column, so a value that has strayed into another would get past it.
// A table that hides a column rejects the rows in which that may have happened.

// A secret is a hidden field of one input.
type secret struct {
	field  int
	masked bool          // and not only dropped
	holds  parse.Classes // the identifying class of most of its values, if any
}

func (p *Program) secretsOf(in *Input) (secrets []secret) {
	for _, f := range p.fields {
		hiding, isHidden := p.hidden[f.Name]
		position, has := in.Fields[f.Name]
		if isHidden && has && in.Dialect.Log == nil && !p.Table.DropsAsBuilt(f.Name) {
			secrets = append(secrets, secret{position, len(hiding.Masks) > 0, classAt(in.Holds, position)})
		}
	}
	return secrets
}

func classAt(classes []parse.Classes, field int) parse.Classes {
	if field >= len(classes) {
		return 0
	}
	return classes[field]
}

// classes is what the secret's values may look like where they have strayed into a field.
func (s secret) classes(in *Input, field int) parse.Classes {
	own, usual := classAt(in.Classes, s.field)|s.holds, classAt(in.Classes, field)|classAt(in.Holds, field)
	switch {
	case !s.masked: // many a column is dropped for being of no use, so a doubt costs no row
		return own &^ usual
	case own == 0:
		return parse.AnyClass
	}
	return own | parse.Identifying&^usual
}

// foreign is the identifying classes that the secret has and a field does not.
func (s secret) foreign(in *Input, field int) parse.Classes {
	s.masked = false
	return s.classes(in, field) & parse.Identifying
}

// dropStrays rejects the rows that show a hidden value in another column.
func (p *Pass) dropStrays(b *Batch) {
	s, block := p.shapes[b.Range.Input], b.Block
	hasIdentifiers := slices.ContainsFunc(s.secrets, func(secret secret) bool { return secret.holds != 0 })
	if len(s.secrets) == 0 || !hasIdentifiers && b.Tally.Short == 0 && b.Tally.Spanning == 0 && !p.gathered {
		return
	}
	for i, row := range b.rows {
		isShort := int(row.Fields) < s.full
		if isShort && s.isShifted(b, row) || s.hasMoved(b, row) || p.gathered && s.hasSlipped(b, row) {
			b.dropMisshapen(uint32(i), shiftedRow)
			if isShort {
				b.Tally.Shifted++
			}
		} else if b.Tally.Spanning > 0 && bytes.IndexByte(block.Raw(int(b.records[i])), s.dialect.Newline) >= 0 &&
			s.hasSwallowed(b, row) {
			b.dropMisshapen(uint32(i), swallowedRow)
		}
	}
}

// isShifted reports whether a short row may lack a field before a hidden one, and not its last.
func (s *shape) isShifted(b *Batch, row scan.Row) bool {
	missing := s.full - int(row.Fields)
	for _, secret := range s.secrets {
		if secret.isInPlace(b, row, missing) {
			continue
		}
		for field := max(0, secret.field-missing); field < min(secret.field, int(row.Fields)); field++ {
			if !s.isSecret(field) && s.shows(b.Block.Cell(row, field, false), secret.classes(b.Range.Input, field)) {
				return true
			}
		}
	}
	return false
}

// isInPlace reports whether a short row has in the secret's field a value that no later field could have given it.
func (s secret) isInPlace(b *Batch, row scan.Row, missing int) bool {
	in, class := b.Range.Input, parse.ClassOf(b.Block.Cell(row, s.field, false))
	for field := s.field + 1; field <= s.field+missing; field++ {
		if later := classAt(in.Classes, field); later == 0 && s.holds == 0 || class&(later|classAt(in.Holds, field)) != 0 {
			return false
		}
	}
	return class&(classAt(in.Classes, s.field)|s.holds) != 0
}

// hasMoved reports whether a hidden field lacks its kind of identifier, and a field that holds none has one.
func (s *shape) hasMoved(b *Batch, row scan.Row) bool {
	for _, secret := range s.secrets {
		if secret.holds == 0 {
			continue
		}
		own := parse.ClassOf(b.Block.Cell(row, secret.field, false))
		if own == secret.holds {
			continue
		}
		for field := range int(row.Fields) {
			cell := b.Block.Cell(row, field, false)
			// Beside a blank, only a whole address is telling: the row may simply have no card, and a large amount.
			isTelling := own != 0 && (secret.holds != parse.LongNumber || !bytes.ContainsAny(cell, ".,")) ||
				secret.holds == parse.Address && !bytes.Contains(bytes.TrimSpace(cell), []byte(" "))
			if isTelling && !s.isSecret(field) && parse.ClassOf(cell)&secret.holds&secret.foreign(b.Range.Input, field) != 0 {
				return true
			}
		}
	}
	return false
}

// hasSlipped is isShifted for rows of any length: it finds an identifier beside its hidden field.
func (s *shape) hasSlipped(b *Batch, row scan.Row) bool {
	for _, secret := range s.secrets {
		for _, field := range []int{secret.field - 1, secret.field + 1} {
			if field >= 0 && !s.isSecret(field) &&
				s.shows(b.Block.Cell(row, field, false), secret.foreign(b.Range.Input, field)) {
				return true
			}
		}
	}
	return false
}

// hasSwallowed reports whether an open cell holds the end of one row and the start of another, with a hidden value.
func (s *shape) hasSwallowed(b *Batch, row scan.Row) bool {
	for field := range int(row.Fields) {
		cell := b.Block.Cell(row, field, false)
		breaks, delimiters := bytes.Count(cell, []byte{s.dialect.Newline}), bytes.Count(cell, s.delimiter())
		if s.isSecret(field) || breaks == 0 || delimiters < max(1, s.least-1) {
			continue
		}
		for _, secret := range s.secrets {
			classes := secret.classes(b.Range.Input, field)
			if delimiters != breaks*(s.full-1) { // an address or a comment may have a few
				classes &= parse.Identifying
			} else if secret.masked {
				return true
			}
			if s.shows(cell, classes) {
				return true
			}
		}
	}
	return false
}

func (s *shape) isSecret(field int) bool {
	return slices.ContainsFunc(s.secrets, func(secret secret) bool { return secret.field == field })
}

func (s *shape) delimiter() []byte {
	if trimmed := bytes.TrimRight([]byte(s.dialect.Delimiter), " "); len(trimmed) > 0 {
		return trimmed
	}
	return []byte(s.dialect.Delimiter)
}

// shows reports whether a cell, or one of the cells that a stray quote has joined in it, is of some classes.
func (s *shape) shows(cell []byte, classes parse.Classes) bool {
	for line := range bytes.SplitSeq(cell, []byte{s.dialect.Newline}) {
		for piece := range bytes.SplitSeq(line, s.delimiter()) {
			if parse.ClassOf(piece)&classes != 0 {
				return true
			}
		}
	}
	return false
}
