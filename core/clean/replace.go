package clean

import (
	"bytes"

	"hiveprep/core/notice"
	expr "hiveprep/core/oldexpr"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// replace changes every occurrence of a literal text.
func replace(c *compiler, step recipe.Step, column *Column) error {
	if column.Type.Kind != table.String {
		return expr.WrongType(step.Op, column.Name, column.Type)
	}
	if step.Find == "" {
		return notice.New("missing-setting", "setting", "find")
	}
	find := []byte(step.Find)
	c.rewrite(column, column.Type, func(b *Batch, in *table.Vector) *table.Vector {
		return in.Rewrite(b.arena, true, func(dst, text []byte) []byte {
			for {
				before, after, found := bytes.Cut(text, find)
				dst = append(dst, before...)
				if !found {
					return dst
				}
				dst, text = append(dst, step.With...), after
			}
		})
	})
	return nil
}
