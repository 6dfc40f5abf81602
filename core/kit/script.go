package kit

import (
	"fmt"
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/table"
)

// A script is HiveQL being written.
type script struct{ strings.Builder }

func (s *script) text() string { return strings.TrimPrefix(s.String(), "\n") }

func (s *script) comment(text string) {
	// Older command lines cut a comment at a semicolon, and take a quote in it for the start of a text.
	text = strings.NewReplacer(";", ",", "'", "’", `"`, "”", "`", "’", "${", "$ {", "\r", " ", "\n",
		"\n-- ").Replace(text)
	s.WriteString("\n-- " + text + "\n")
}

func (s *script) add(format string, args ...any) { s.WriteString(fmt.Sprintf(format, args...) + ";\n") }

// recreate replaces a work table.
func (s *script) recreate(t hive.Table) {
	s.add("DROP TABLE IF EXISTS %s", hive.Name(t.Name))
	s.add("%s", t.Create())
}

func nameList(columns []table.Column) string { return hive.Names(table.Names(columns)) }

// fill makes a query's rows those of a table, whose partition keys are the query's last columns.
func (s *script) fill(t hive.Table, query string) { s.insert("OVERWRITE", t, query) }

func (s *script) insert(how string, t hive.Table, query string) {
	partition := ""
	if len(t.Partitions) > 0 {
		partition = " PARTITION (" + nameList(t.Partitions) + ")"
	}
	s.add("INSERT %s TABLE %s%s\n%s", how, hive.Name(t.Name), partition, query)
}

// failIfAny shows a message for each row that a FROM and WHERE give, and then ends the script if there was one.
// No engine but Spark can fail with words of our own, so the query's name says it in short.
func (s *script) failIfAny(rows, message, name string) {
	s.add("SELECT %s AS stopped FROM %s", message, rows)
	s.add("SELECT assert_true(count(*) = 0) AS %s FROM %s", name, rows)
}

func nested(query string) string { return "(\n  " + strings.ReplaceAll(query, "\n", "\n  ") + "\n)" }
