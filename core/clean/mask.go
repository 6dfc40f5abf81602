package clean

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"maps"
	"slices"
	"unicode/utf8"

	"hiveprep/core/lower"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// mask hides a column's values. A blank becomes NULL, so that blanks do not share a hash.
func mask(c *compiler, op *recipe.Mask) error {
	column := c.named(op.Column)
	if err := c.checkMask(op.Method, column); err != nil {
		return err
	}
	passphrase := []byte(c.settings.Passphrase)
	c.rewrite(column, table.Type{}, func(b *Batch, in *table.Vector) *table.Vector {
		hide := masker(op.Method, passphrase)
		return asText(in, b.arena).Rewrite(b.arena, true, func(dst, text []byte) []byte {
			if len(bytes.TrimSpace(text)) == 0 {
				return append(dst, table.NullMark)
			}
			return hide(dst, text)
		})
	})
	return nil
}

func (c *compiler) checkMask(method string, column *Column) error {
	if column.Type.IsNested() {
		return lower.WrongType("mask", column.Name, column.Type)
	}
	if method == recipe.Keyed && c.settings.Passphrase == "" {
		return notice.New(notice.NeedsPassphrase, "column", column.Name)
	}
	return recipe.CheckSetting("method", method, recipe.MaskMethods...)
}

// maskRaw hides the fields of a program that runs no steps, as the steps would have.
func (c *compiler) maskRaw() (err error) {
	c.step = -1
	hidden := slices.DeleteFunc(slices.Sorted(maps.Keys(c.hidden)), recipe.IsMade)
	for _, origin := range hidden {
		for _, at := range c.hidden[origin].Masks {
			_, failure := c.column(origin)
			if failure == nil {
				failure = mask(c, &recipe.Mask{Column: origin, Method: c.Table.Steps[at].MaskMethod()})
			}
			err = cmp.Or(err, failure)
		}
	}
	c.Columns = slices.DeleteFunc(c.Columns, func(column Column) bool {
		return c.hidden[column.origin].Dropped && !c.Table.DropsAsBuilt(column.Name)
	})
	return err
}

// checkHeaders breaks the hiding of a column whose header is one of its values, for the header is in every script.
func (c *compiler) checkHeaders(inputs []*Input) {
	for _, f := range c.fields {
		hiding, isHidden := c.hidden[f.Name]
		isValue := isHidden && slices.ContainsFunc(inputs, func(in *Input) bool {
			field, has := in.Fields[f.Name]
			return has && field < len(in.Classes) &&
				parse.IsIdentifierAmong([]byte(f.Header), cmp.Or(in.Classes[field], parse.Identifying))
		})
		why := notice.New(notice.HeaderIsValue, "column", f.Name)
		if isValue && len(hiding.Masks) > 0 {
			c.broken = append(c.broken, c.brokenStep(c.Table.Steps[hiding.Masks[0]].ID, why))
		} else if isValue {
			c.breakSetting(DropSetting, c.Table.NameOf(f.Name), why)
		}
	}
}

func masker(method string, passphrase []byte) func(dst, text []byte) []byte {
	switch method {
	case recipe.Keyed:
		keyed, sum := hmac.New(sha256.New, passphrase), make([]byte, 0, sha256.Size)
		return func(dst, text []byte) []byte {
			keyed.Reset()
			keyed.Write(text)
			return hex.AppendEncode(dst, keyed.Sum(sum))
		}
	case "md5":
		return func(dst, text []byte) []byte {
			sum := md5.Sum(text)
			return hex.AppendEncode(dst, sum[:])
		}
	case recipe.Base64:
		return base64.StdEncoding.AppendEncode
	}
	return lastFour
}

// lastFour keeps four characters, or none of a value so short that they would give it away.
func lastFour(dst, text []byte) []byte {
	dst = append(dst, "****"...)
	if utf8.RuneCount(text) <= 6 {
		return dst
	}
	start := len(text)
	for range 4 {
		_, size := utf8.DecodeLastRune(text[:start])
		start -= size
	}
	return append(dst, text[start:]...)
}
