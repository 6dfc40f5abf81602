package table

import (
	"bytes"
	"math"
)

// Cell is a row's value for showing: Hive's spelling, an array as JSON, and nil for NULL.
func (v *Vector) Cell(row int) *string {
	if v.IsNull(row) {
		return nil
	}
	text := string(v.appendCell(nil, row))
	return &text
}

func (v *Vector) appendCell(dst []byte, row int) []byte {
	switch {
	case v.Type.Kind == String:
		return append(dst, v.Text(row)...)
	case v.Type.Kind == Array:
		dst = append(dst, '[')
		for item := range Items(v.Text(row)) {
			dst = append(AppendQuoted(dst, item), ',')
		}
		return append(bytes.TrimSuffix(dst, []byte{','}), ']')
	case v.Wide != nil:
		return appendDecimal(dst, v.Big(row).Append(nil, 10), v.Type.Scale)
	}
	return AppendValue(dst, v.Type, v.Int(row))
}

// AppendJSON appends a row's value as JSON.
func (v *Vector) AppendJSON(dst []byte, row int) []byte {
	switch {
	case v.IsNull(row):
		return append(dst, "null"...)
	case v.Type.Kind == String:
		return AppendQuoted(dst, v.Text(row))
	case v.Type.IsTime(), v.Type.Kind == Double && math.IsInf(ToFloat(v.Int(row)), 0):
		return append(v.appendCell(append(dst, '"'), row), '"')
	}
	return v.appendCell(dst, row)
}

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
	const hex = "0123456789abcdef"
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
			dst = append(dst, '\\', 'u', '0', '0', hex[b>>4], hex[b&15])
		}
	}
	return append(append(dst, text[plain:]...), '"')
}
