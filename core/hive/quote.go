// Package hive knows Hive's spellings: names, literals, partition folders and the text format.
package hive

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode/utf8"

	"hiveprep/core/table"
)

// Name back-quotes a name. Names come from recipe.CheckName, so they hold nothing to escape.
func Name(name string) string { return "`" + name + "`" }

// Names back-quotes names and joins them with commas.
func Names(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = Name(name)
	}
	return strings.Join(quoted, ", ")
}

// String is text as a literal that neither engine, nor its command line, reads as anything else.
func String(text string) string {
	var out strings.Builder
	out.WriteByte('\'')
	for i := range len(text) {
		switch b := text[i]; {
		case b == '\'' || b == '\\':
			out.WriteString(`\` + string(b))
		case b == '\t':
			out.WriteString(`\t`)
		// A command line cuts at ; and strips from --, and both engines substitute ${...}.
		case b < ' ' || b == ';' || b == '"' || i > 0 && (text[i-1:i+1] == "${" || text[i-1:i+1] == "--"):
			fmt.Fprintf(&out, `\%03o`, b)
		default:
			out.WriteByte(b)
		}
	}
	out.WriteByte('\'')
	return out.String()
}

// Literal is a scalar, as table.Vector.Cell spells it, as a constant of its type. Nil is the NULL of any type.
func Literal(t table.Type, value *string) string {
	switch {
	case value == nil && t.IsNested(): // Hive 2 and 3 cast to no such type
		return fmt.Sprintf("IF(false, %s, NULL)", sample(t, 1))
	case value == nil:
		return fmt.Sprintf("CAST(NULL AS %s)", t.Stored())
	case t.Kind == table.String:
		return String(*value)
	case t.Kind == table.Binary:
		return "unbase64(" + String(*value) + ")"
	case t.Kind == table.Timestamp && strings.Contains(*value, "."): // Hive 2.3 drops the fraction of a TIMESTAMP literal
		return fmt.Sprintf("CAST(%s AS timestamp)", String(*value))
	case t.IsTime():
		return strings.ToUpper(t.String()) + " " + String(*value)
	case t.Kind == table.Decimal:
		return *value + "BD"
	case t.Kind == table.Boolean || t.Kind == table.Int || t.Kind == table.BigInt:
		return *value
	}
	return fmt.Sprintf("CAST(%s AS %s)", String(*value), t)
}

// Comment is text as a column's comment, cut to the 256 UTF-16 units that the metastore holds.
func Comment(text string) string {
	units := 0
	for at, r := range text {
		units++
		if r > 0xffff {
			units++
		}
		if units > 256 {
			return String(text[:at])
		}
	}
	return String(text)
}

// DefaultPartition is Hive's folder for a NULL key.
const DefaultPartition = "__HIVE_DEFAULT_PARTITION__"

// maxFolder keeps a kit's paths short enough for Windows.
const maxFolder = 100

// Folder is a kit's folder for one partition key. The scripts name each key, so it need not be Hive's own.
// Besides Hive's set it escapes what Windows cannot have in a name and what LOAD DATA garbles, or else every byte.
func Folder(key string, value *string, escapeAll bool) string {
	if value == nil {
		return key + "=" + DefaultPartition
	}
	var out []byte
	for i, b := range []byte(*value) {
		// Hive does not unescape the path in LOAD DATA, so nothing that String escapes may stay.
		isLost := strings.HasSuffix((*value)[:i+1], "--") || i == len(*value)-1 && (b == '.' || b == ' ')
		if escapeAll || isLost || hiveEscapes(b) || b >= utf8.RuneSelf || strings.IndexByte(";<>|+,", b) >= 0 {
			out = fmt.Appendf(out, "%%%02X", b)
		} else {
			out = append(out, b)
		}
	}
	if len(out) > maxFolder {
		whole := out[:maxFolder-20]
		if at := bytes.LastIndexByte(whole, '%'); at > len(whole)-3 {
			whole = whole[:at]
		}
		hash := sha256.Sum256([]byte(*value))
		out = fmt.Appendf(whole, "~%x", hash[:8])
	}
	return key + "=" + string(out)
}

func hiveEscapes(b byte) bool {
	return b < ' ' || b == 0x7f || strings.IndexByte("\"#%'*/:=?\\[]^{", b) >= 0
}

// FolderSize is the length of Hive's own folder for a key.
func FolderSize(key string, value *string) int {
	size := len(key) + 1
	for _, b := range []byte(*cmp.Or(value, new(DefaultPartition))) {
		size++
		if hiveEscapes(b) {
			size += 2
		}
	}
	return size
}

// IsNull tests a value. Hive 2 and 3 optimise IS NULL of a nested one to false. Hive gives a NULL array or map
// a size of -1, and Spark none. A struct has no such sign, so its test needs hive.cbo.enable=false there.
func IsNull(value string, t table.Type) string {
	if t.Kind == table.Array || t.Kind == table.Map {
		return "(coalesce(size(" + value + "), -1) < 0)"
	}
	return value + " IS NULL"
}
