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
	masked bool // and not only dropped
}

func (p *Program) secretsOf(in *Input) (secrets []secret) {
	for _, f := range p.fields {
		hiding, isHidden := p.hidden[f.Name]
		position, has := in.Fields[f.Name]
		if isHidden && has && in.Dialect.Log == nil && !p.Table.DropsAsBuilt(f.Name) {
			secrets = append(secrets, secret{position, len(hiding.Masks) > 0})
		}
	}
	return secrets
}

// classes is what the secret's values may look like where they have strayed into a field.
func (s secret) classes(in *Input, field int) parse.Classes {
	var own, usual parse.Classes
	if max(s.field, field) < len(in.Classes) {
		own, usual = in.Classes[s.field], in.Classes[field]
	}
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
	return secret{field: s.field}.classes(in, field) & parse.Identifying
}

// dropStrays rejects the rows that are short or span lines, and show a hidden value in another column.
func (p *Pass) dropStrays(b *Batch) {
	s, block := p.shapes[b.Range.Input], b.Block
	if len(s.secrets) == 0 || b.Tally.Short == 0 && b.Tally.Spanning == 0 && !p.gathered {
		return
	}
	for i, row := range b.rows {
		if int(row.Fields) < s.full && s.isShifted(b, row) || p.gathered && s.hasSlipped(b, row) {
			b.drop(uint32(i), shiftedRow)
		} else if b.Tally.Spanning > 0 && bytes.IndexByte(block.Raw(int(b.records[i])), s.dialect.Newline) >= 0 && s.hasSwallowed(b, row) {
			b.drop(uint32(i), swallowedRow)
		}
	}
}

// isShifted reports whether a short row may lack a field before a hidden one, and not its last.
func (s *shape) isShifted(b *Batch, row scan.Row) bool {
	missing := s.full - int(row.Fields)
	for _, secret := range s.secrets {
		for field := max(0, secret.field-missing); field < min(secret.field, int(row.Fields)); field++ {
			if !s.isSecret(field) && s.shows(b.Block.Cell(row, field, false), secret.classes(b.Range.Input, field)) {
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
			if field >= 0 && !s.isSecret(field) && s.shows(b.Block.Cell(row, field, false), secret.foreign(b.Range.Input, field)) {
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
