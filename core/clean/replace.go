package clean

import (
	"bytes"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// Replace changes every occurrence of a literal text.
type Replace struct {
	Column string `json:"column,omitempty"`
	Find   string `json:"find,omitempty"`
	With   string `json:"with,omitempty"`
	recipe.Seal
}

func (*Replace) Name() string         { return "replace" }
func (op *Replace) Reads() []*string  { return []*string{&op.Column} }
func (op *Replace) Values() []*string { return []*string{&op.Find, &op.With} }

func (op *Replace) Variant() string {
	if op.With == "" {
		return "-nothing"
	}
	return ""
}

func (op *Replace) Fields() []recipe.Field {
	return []recipe.Field{
		recipe.ColumnField(&op.Column, recipe.IsString),
		recipe.TextField("find", &op.Find),
		recipe.TextField("with", &op.With).OrEmpty(),
	}
}

func replace(c *compiler, op *Replace) error {
	column := c.named(op.Column)
	find := []byte(op.Find)
	c.rewrite(column, column.Type, func(b *Batch, in *table.Vector) *table.Vector {
		return in.Rewrite(b.arena, true, func(dst, text []byte) []byte {
			for {
				before, after, found := bytes.Cut(text, find)
				dst = append(dst, before...)
				if !found {
					return dst
				}
				dst, text = append(dst, op.With...), after
			}
		})
	})
	return nil
}
