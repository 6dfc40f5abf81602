package table

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"math"

	"hiveprep/core/swar"
)

// Cell is a row's value for showing: Hive's spelling, binary as base64, a nested value as JSON, and nil for NULL.
func (v *Vector) Cell(row int) *string {
	if v.IsNull(row) {
		return nil
	}
	text := string(v.appendCell(nil, row))
	return &text
}

func (v *Vector) appendCell(dst []byte, row int) []byte {
	switch {
	case v.Type.IsNested():
		return v.Slice(row, row+1).appendNested(dst)
	case v.Type.Kind == Binary:
		raw, _ := hex.AppendDecode(nil, v.Text(row)) // so it is held
		return base64.StdEncoding.AppendEncode(dst, raw)
	case v.Type.IsText():
		return append(dst, v.Text(row)...)
	case v.Wide != nil:
		return appendDecimal(dst, v.Big(row).Append(nil, 10), v.Type.Scale)
	}
	return AppendValue(dst, v.Type, v.Int(row))
}

// formatCells is Format, a value at a time.
func formatCells(v *Vector, null []byte, arena *Arena) *Vector {
	buf, spans := arena.Bytes(2 * TextSize(v.Spans))[:0], arena.Spans(v.Len())
	for row := range spans {
		start := len(buf)
		if v.IsNull(row) {
			buf = append(buf, null...)
		} else {
			buf = v.appendCell(buf, row)
		}
		spans[row] = Span{uint32(start), uint32(len(buf))}
	}
	return &Vector{Buf: swar.Pad(buf), Spans: spans}
}

// appendNested appends the vector's one value as JSON.
func (v *Vector) appendNested(dst []byte) []byte {
	children, _ := v.Children(nil)
	if v.Type.Kind == Struct {
		return AppendObject(dst, v.Type.Members(), children, 0)
	}
	brackets := map[Kind]string{Array: "[]", Map: "{}"}[v.Type.Kind]
	dst = append(dst, brackets[0])
	for i := range children[0].Len() {
		if i > 0 {
			dst = append(dst, ',')
		}
		if v.Type.Kind == Map {
			dst = append(AppendQuoted(dst, []byte(*cmp.Or(children[0].Cell(i), new("null")))), ':')
		}
		dst = children[len(children)-1].AppendJSON(dst, i)
	}
	return append(dst, brackets[1])
}

// AppendJSON appends a row's value as JSON.
func (v *Vector) AppendJSON(dst []byte, row int) []byte {
	switch {
	case v.IsNull(row):
		return append(dst, "null"...)
	case v.Type.IsString():
		return AppendQuoted(dst, v.Text(row))
	case v.Type.IsTime(), v.Type.Kind == Binary, v.Type.IsFloating() && !isFinite(ToFloat(v.Int(row))):
		return append(v.appendCell(append(dst, '"'), row), '"')
	}
	return v.appendCell(dst, row)
}

func isFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

// AppendObject appends a row of several columns as a JSON object, with its keys in column order.
func AppendObject(dst []byte, columns []Column, vectors []*Vector, row int) []byte {
	dst = append(dst, '{')
	for i, column := range columns {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = vectors[i].AppendJSON(append(AppendQuoted(dst, []byte(column.Name)), ':'), row)
	}
	return append(dst, '}')
}

// AppendQuoted appends UTF-8 as a JSON string.
func AppendQuoted(dst, text []byte) []byte {
	const digits = "0123456789abcdef"
	dst = append(dst, '"')
	plain := 0
	for i, b := range text {
		if b >= ' ' && b != '"' && b != '\\' {
			continue
		}
		dst, plain = append(dst, text[plain:i]...), i+1
		if short := bytes.IndexByte([]byte("\"\\\n\r\t"), b); short >= 0 {
			dst = append(dst, '\\', `"\nrt`[short])
		} else {
			dst = append(dst, '\\', 'u', '0', '0', digits[b>>4], digits[b&15])
		}
	}
	return append(append(dst, text[plain:]...), '"')
}
