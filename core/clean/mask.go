package clean

import (
	"bytes"
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"unicode/utf8"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// mask hides a column's values. A blank becomes NULL, so that blanks do not share a hash.
func mask(c *compiler, step recipe.Step, column *Column) error {
	if column.Type.Kind == table.Array {
		return expr.WrongType(step.Op, column.Name, column.Type)
	}
	if err := recipe.CheckSetting("method", step.Method, recipe.MaskMethods...); err != nil {
		return err
	}
	passphrase := []byte(c.settings.Passphrase)
	if step.Method == "hmac" && len(passphrase) == 0 {
		return notice.New("needs-passphrase", "column", column.Name)
	}
	c.rewrite(column, table.Type{}, func(b *Batch, in *table.Vector) *table.Vector {
		hide := masker(step.Method, passphrase)
		return asText(in, b.arena).Rewrite(b.arena, true, func(dst, text []byte) []byte {
			if len(bytes.TrimSpace(text)) == 0 {
				return append(dst, table.NullMark)
			}
			return hide(dst, text)
		})
	})
	return nil
}

func masker(method string, passphrase []byte) func(dst, text []byte) []byte {
	switch method {
	case "hmac":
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
	case "base64":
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
