package clean

import (
	"bytes"

	"hiveprep/core/recipe"
	"hiveprep/core/scan"
	"hiveprep/core/table"
)

// Split cuts a text into an array. Items are trimmed, and empty ones go, because Hive's text format cannot hold them.
type Split struct {
	Column    string `json:"column,omitempty"`
	Separator string `json:"separator,omitempty"`
}

func (*Split) Name() string        { return "split" }
func (op *Split) Reads() []*string { return []*string{&op.Column} }

func (op *Split) Fields() []recipe.Field {
	return []recipe.Field{recipe.ColumnField(&op.Column, recipe.IsString), recipe.TextField("separator", &op.Separator)}
}

func split(c *compiler, op *Split) error {
	column := c.named(op.Column)
	c.rewrite(column, table.Array.Type(), func(b *Batch, in *table.Vector) *table.Vector {
		return splitItems(in, op.Separator, b.arena)
	})
	return nil
}

func splitItems(in *table.Vector, separator string, arena *table.Arena) *table.Vector {
	out := in.Rewrite(arena, true, func(dst, text []byte) []byte { return appendItems(dst, len(dst), text, separator) })
	out.Type = table.Array.Type()
	return out
}

// appendItems adds the items of text to the array that starts at start in dst. With no separator, text is one item.
func appendItems(dst []byte, start int, text []byte, separator string) []byte {
	for more := true; more; {
		item := text
		more = separator != ""
		if more {
			item, text, more = bytes.Cut(text, []byte(separator))
		}
		s := scan.Trim(item, table.Span{End: uint32(len(item))})
		if s.Start == s.End {
			continue
		}
		if len(dst) > start {
			dst = append(dst, table.ItemMark)
		}
		dst = append(dst, item[s.Start:s.End]...)
	}
	return dst
}
