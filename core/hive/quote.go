// Package hive knows Hive's spellings: names, literals, partition folders and the text format.
package hive

import (
	"fmt"
	"strings"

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

// Literal is a value, given in Hive's spelling, as a constant of its type. Nil is NULL.
func Literal(t table.Type, value *string) string {
	switch {
	case value == nil:
		return fmt.Sprintf("CAST(NULL AS %s)", t)
	case t.IsText():
		return String(*value)
	case t.IsTime():
		return strings.ToUpper(t.String()) + " " + String(*value)
	case t.Kind == table.Decimal:
		return *value + "BD"
	case t.Kind == table.Double:
		return fmt.Sprintf("CAST(%s AS double)", String(*value))
	}
	return *value
}

// Comment is text as a column's comment, cut to the 256 UTF-16 units that the metastore holds.
func Comment(text string) string {
	units := 0
	for at, r := range text {
		if units++; r > 0xffff {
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

// Folder is the folder of one partition key. Besides Hive's own set it escapes
// what Windows cannot have in a name, or else every byte.
func Folder(key string, value *string, escapeAll bool) string {
	if value == nil {
		return key + "=" + DefaultPartition
	}
	out := []byte(key + "=")
	for i, b := range []byte(*value) {
		// Hive does not unescape the path in LOAD DATA, so nothing that String escapes may stay.
		if escapeAll || b < ' ' || b == 0x7f || strings.IndexByte("\"#%'*/:;=?\\[]^{}<>|", b) >= 0 || strings.HasSuffix((*value)[:i+1], "--") || i == len(*value)-1 && (b == '.' || b == ' ') {
			out = fmt.Appendf(out, "%%%02X", b)
		} else {
			out = append(out, b)
		}
	}
	return string(out)
}
