package hive

import (
	"fmt"
	"slices"
	"strings"

	"hiveprep/core/table"
)

// A Table is the definition of a Hive table.
type Table struct {
	Name       string
	Columns    []table.Column
	Partitions []table.Column
	Text       *TextFormat // nil for ORC
	Escaped    bool        // its text has escapes
	Location   string      // an SQL literal; it makes the table external
}

// KeepsFiles is the property without which some clusters delete an external table's files when it is dropped.
const KeepsFiles = "'external.table.purge'='false'"

// Create is the statement that makes the table if it is not there.
func (t Table) Create() string {
	kind := "TABLE"
	if t.Location != "" {
		kind = "EXTERNAL TABLE"
	}
	lines := []string{fmt.Sprintf("CREATE %s IF NOT EXISTS %s (\n  %s\n)", kind, Name(t.Name),
		Definitions(t.Columns, ",\n  ", true))}
	if len(t.Partitions) > 0 {
		lines = append(lines, "PARTITIONED BY ("+Definitions(t.Partitions, ", ", true)+")")
	}
	storage, properties := "ORC", []string{"'orc.compress'='SNAPPY'"}
	if t.Text != nil {
		storage, properties = "TEXTFILE", nil
		format := "ROW FORMAT DELIMITED\n  FIELDS TERMINATED BY " + String(string(t.Text.Field))
		// Declared only where needed, because Hive 2's vectorised reader damages escaped values.
		if t.Escaped {
			format, properties = format+` ESCAPED BY '\\'`, []string{"'serialization.escape.crlf'='true'"}
		}
		lines = append(lines, format+"\n  COLLECTION ITEMS TERMINATED BY "+String(string(t.Text.Item)))
		if slices.ContainsFunc(t.Columns, func(c table.Column) bool { return levels(c.Type) > 1 }) {
			lines = append(lines, "  MAP KEYS TERMINATED BY "+String(string(t.Text.delimiters()[2])))
		}
	}
	lines = append(lines, "STORED AS "+storage)
	if t.Location != "" {
		lines, properties = append(lines, "LOCATION "+t.Location), append(properties, KeepsFiles)
	}
	if properties != nil {
		lines = append(lines, "TBLPROPERTIES ("+strings.Join(properties, ", ")+")")
	}
	return strings.Join(lines, "\n")
}

// Definitions lists columns with their types, and with headers that differ from their names as comments.
func Definitions(columns []table.Column, separator string, comments bool) string {
	list := make([]string, len(columns))
	for i, c := range columns {
		list[i] = Name(c.Name) + " " + TypeName(c.Type)
		if comments && c.Caption() != c.Name {
			list[i] += " COMMENT " + Comment(c.Caption())
		}
	}
	return strings.Join(list, separator)
}

// TypeName is a type as a table declares it, with the fields of structs quoted.
func TypeName(t table.Type) string {
	if !t.IsNested() {
		return t.Stored().String()
	}
	var members []string
	for _, member := range t.Members() {
		spelled := TypeName(member.Type)
		if t.Kind == table.Struct {
			spelled = Name(member.Name) + ":" + spelled
		}
		members = append(members, spelled)
	}
	kind, _, _ := strings.Cut(t.String(), "<")
	return kind + "<" + strings.Join(members, ",") + ">"
}
