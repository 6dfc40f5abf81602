package hive

import (
	"bytes"

	"hiveprep/core/notice"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// maxLevels is how many delimiters Hive's text format has besides the one between fields.
const maxLevels = 7

// delimiters lists those of each level, from the fields' down. Only the first three can be declared.
func (f TextFormat) delimiters() []byte {
	key := byte(3)
	for key == f.Field || key == f.Item {
		key--
	}
	return []byte{f.Field, f.Item, key, 4, 5, 6, 7, 8}
}

// ownLevels counts the delimiters of a nested type itself. A map has one between entries, and one after a key.
func ownLevels(t table.Type) int {
	if t.Kind == table.Map {
		return 2
	}
	return 1
}

// levels counts the delimiters that values of a type need.
func levels(t table.Type) (count int) {
	for _, member := range t.Members() {
		count = max(count, ownLevels(t)+levels(member.Type))
	}
	return count
}

// TooDeep refuses the first column for which the text format has too few delimiters, or is nil.
func TooDeep(columns ...table.Column) *notice.Notice {
	for _, c := range columns {
		if levels(c.Type) > maxLevels {
			return notice.New(notice.TextTooDeep, "column", c.Name, "limit", maxLevels)
		}
	}
	return nil
}

// nested spells a flat vector, whose members have the delimiter of a level between them.
func (e *textEncoder) nested(v *table.Vector, delimiters []byte, level int) (*table.Vector, *notice.Notice) {
	if !v.Type.IsNested() {
		return e.scalarMembers(v, delimiters), nil
	}
	children, starts := v.Children(e.arena)
	for i, child := range children {
		var refusal *notice.Notice
		children[i], refusal = e.nested(child, delimiters, level+ownLevels(v.Type))
		if refusal != nil {
			return nil, refusal
		}
	}
	between, within := delimiters[level], delimiters[level+ownLevels(v.Type)-1]
	out := &table.Vector{Spans: e.arena.Spans(v.Len())}
	for row := range out.Spans {
		start := len(out.Buf)
		if v.IsNull(row) {
			out.Buf = append(out.Buf, nullText...)
		}
		for at := starts[row]; at < starts[row+1]; at++ {
			if v.Type.Kind == table.Map && bytes.Equal(children[0].Text(int(at)), nullText) {
				return nil, notice.New(notice.TextNullKey)
			}
			for _, child := range children {
				out.Buf = append(append(out.Buf, child.Text(int(at))...), within)
			}
			out.Buf[len(out.Buf)-1] = between
		}
		if starts[row] < starts[row+1] {
			out.Buf = out.Buf[:len(out.Buf)-1]
			if refusal := checkLoneMember(v.Type, out.Buf[start:]); refusal != nil {
				return nil, refusal
			}
		}
		out.Spans[row] = table.Span{Start: uint32(start), End: uint32(len(out.Buf))}
	}
	out.Buf = swar.Pad(out.Buf)
	return out, nil
}

// checkLoneMember refuses a value that has a member, but is spelled as one that has none.
func checkLoneMember(t table.Type, text []byte) *notice.Notice {
	switch {
	case bytes.Equal(text, nullText):
		return notice.New(notice.TextLoneNull)
	case len(text) == 0 && t.Kind == table.Array:
		return notice.New(notice.TextLoneEmpty)
	}
	return nil
}

func (e *textEncoder) scalarMembers(v *table.Vector, delimiters []byte) *table.Vector {
	if !v.Type.IsString() {
		return e.format(v)
	}
	buf, spans := e.arena.Bytes(2 * table.TextSize(v.Spans))[:0], e.arena.Spans(v.Len())
	for row := range spans {
		start := len(buf)
		buf = e.appendEscaped(buf, v.Text(row), delimiters)
		spans[row] = table.Span{Start: uint32(start), End: uint32(len(buf))}
	}
	return &table.Vector{Buf: buf, Spans: spans}
}
