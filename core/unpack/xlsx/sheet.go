package xlsx

import (
	"bytes"
	"context"
	"errors"
	"fmt"
)

// The size of a spreadsheet's grid.
const maxRows, maxColumns = 1 << 20, 1 << 14

// ErrTooLarge means that a sheet's text is over the limit. A short file can name far cells, or one long string often.
var ErrTooLarge = errors.New("the sheet is too large")

type sheetReader struct {
	*Book
	*Lines
	limit  int64
	row    int // the number of the one being read
	column int
	value  []byte
}

// Read gives a sheet as text, and holds little more than limit bytes. After an error, the lines are those before it.
// A sheet can be read once.
func (b *Book) Read(ctx context.Context, sheet Sheet, limit int64) (*Lines, error) {
	s := &sheetReader{Book: b, Lines: new(Lines), limit: limit}
	var merged []merge
	err := b.walk(ctx, sheet.part, func(p *part) {
		if p.is("mergeCell") {
			if m := mergeOf(p.raw("ref")); m.last > m.first {
				merged = append(merged, m)
			}
		}
		if !p.is("sheetData") {
			return
		}
		for depth := p.depth; p.inside(depth); {
			if p.is("c") && s.row > 0 {
				s.readCell(p)
			} else if p.is("row") {
				s.startRow(p)
			}
			if s.held() > s.limit {
				p.fail(ErrTooLarge)
			}
		}
	})
	if s.row > 0 {
		s.endLine()
	}
	if err == nil && merged != nil {
		return s.fillDown(merged, limit)
	}
	return s.Lines, err
}

func (s *sheetReader) startRow(p *part) {
	row := s.row + 1
	if name := p.raw("r"); len(name) > 0 && string(name) != "0" {
		row = whole(name)
		if row < 1 || row > maxRows {
			p.fail(fmt.Errorf("there is no row %.20q", name))
			return
		}
	}
	if row == s.row {
		return
	}
	if s.row > 0 {
		s.endLine()
	}
	for s.count < row-1 {
		s.endLine()
	}
	s.row, s.column = row, 0
}

func (s *sheetReader) readCell(p *part) {
	var f format
	holds := byte('n')
	s.column++
	for i := range p.attrs {
		a := &p.attrs[i]
		switch value := a.value(); {
		case len(value) == 0:
		case string(a.name) == "r":
			s.column = columnOf(value)
			if s.column < 1 {
				p.fail(fmt.Errorf("there is no cell %.20q", value))
			}
		case string(a.name) == "s":
			if style := whole(value); style > 0 && style < len(s.formats) {
				f = s.formats[style]
			}
		case string(a.name) == "t":
			holds = value[0]
			if string(value) == "str" {
				holds = 'f'
			}
		}
	}
	formula, hasResult := false, false
	s.value = s.value[:0]
	for depth := p.depth; p.inside(depth); {
		switch {
		case p.is("v") && (holds != 'i' || len(s.value) == 0):
			s.value = p.appendText(s.value[:0])
			hasResult = len(s.value) > 0 || holds == 'f'
		case p.is("is") && holds == 'i':
			s.value = p.appendString(s.value[:0])
		case p.is("f"):
			formula = true
		}
	}
	if formula && !hasResult && len(s.value) == 0 {
		s.Uncomputed++
	}
	if holds == 's' {
		if field := s.shared(whole(bytes.TrimSpace(s.value))); len(field) > 0 || formula {
			s.text = append(s.startField(s.column), field...)
		}
	} else if len(s.value) > 0 || formula {
		s.text = s.appendValue(s.startField(s.column), s.value, holds, f)
	}
}

func (b *Book) shared(index int) []byte {
	if index < 0 || index+1 >= len(b.starts) {
		return nil
	}
	return b.strings[b.starts[index]:b.starts[index+1]]
}

// appendValue adds a cell by the first letter of its type; a formula's string has 'f'.
func (b *Book) appendValue(line, value []byte, holds byte, f format) []byte {
	switch holds {
	case 'i', 'f':
	case 'b':
		if string(value) == "1" {
			return append(line, "TRUE"...)
		} else if string(value) == "0" {
			return append(line, "FALSE"...)
		}
	case 'd':
		if serial, ok := b.serialOf(value); ok {
			value = serial
		}
		fallthrough
	default:
		if longer, isNumber := b.appendNumber(line, value, f); isNumber {
			return longer
		}
	}
	return appendField(line, value)
}

// columnOf gives 28 for AB7, and 0 for what names no cell.
func columnOf(name []byte) (column int) {
	for _, b := range name {
		if letter := b | 0x20 - 'a'; letter < 26 {
			column = column*26 + int(letter) + 1
			if column > maxColumns {
				return 0
			}
		} else if b != '$' {
			break
		}
	}
	return column
}
