package kit

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

func (k *kit) database() string {
	return hive.Name(cmp.Or(k.job.Recipe.Database, recipe.DefaultDatabase))
}

// A script is HiveQL being written.
type script struct{ strings.Builder }

func (s *script) comment(text string) {
	// Older command lines cut a comment at a semicolon, and take a quote in it for the start of a text.
	text = strings.NewReplacer(";", ",", "'", "’", `"`, "”", "`", "’", "${", "$ {", "\r", " ", "\n", "\n-- ").Replace(text)
	s.WriteString("\n-- " + text + "\n")
}

func (s *script) add(format string, args ...any) { s.WriteString(fmt.Sprintf(format, args...) + ";\n") }

// recreate replaces a staging table.
func (s *script) recreate(t hive.Table) {
	s.add("DROP TABLE IF EXISTS %s", hive.Name(t.Name))
	s.add("%s", t.Create())
}

func nameList(columns []table.Column) string { return hive.Names(table.Names(columns)) }

func target(t *job.Table) hive.Table {
	data, keys := split(t)
	return hive.Table{Name: t.HiveName() + "_orc", Columns: data, Partitions: keys}
}

const replaces = "It is safe to run again. It replaces all rows of a table without partitions, and of\n" +
	"one with partitions only the partitions that it carries. It never drops a table NAME_orc."

// begin writes what every loading script starts with. All tables are checked before any is written.
func (k *kit) begin(about string) *script {
	s := new(script)
	s.comment(about + "\n" + replaces)
	s.add("CREATE DATABASE IF NOT EXISTS %s", k.database())
	s.add("USE %s", k.database())
	s.add("SET hive.exec.dynamic.partition=true")
	s.add("SET hive.exec.dynamic.partition.mode=nonstrict")
	s.add("SET hive.exec.max.dynamic.partitions.pernode=%d", job.MaxPartitions)
	for _, t := range k.job.Tables {
		s.WriteString("\n")
		s.add("%s", target(t).Create())
		s.comment("This fails if " + target(t).Name + " was already there with other columns.")
		s.add("%s", target(t).Guard())
	}
	return s
}

func (s *script) text() string { return strings.TrimPrefix(s.String(), "\n") }

// fill writes a query's rows into a table, whose partition keys are the query's last columns.
func (s *script) fill(t hive.Table, query string) {
	partition := ""
	if len(t.Partitions) > 0 {
		partition = " PARTITION (" + nameList(t.Partitions) + ")"
	}
	s.add("INSERT OVERWRITE TABLE %s%s\n%s", hive.Name(t.Name), partition, query)
}

// load is the script that loads the kit's files, from the local disk or from where they were put on HDFS.
func (k *kit) load(external bool) string {
	about := "Loads the tables of this kit. Run it from the folder of the kit."
	if external {
		about = "Loads the tables of this kit from a copy of it on HDFS. Give its path: --hiveconf kit=/path"
	}
	s := k.begin(about)
	for _, t := range k.tables {
		s.comment(t.source.HiveName())
		k.loadTable(s, t, external)
		s.explode(t.source)
	}
	s.comment("Each count should equal the expected one.")
	for _, t := range k.tables {
		s.add("SELECT %s AS table_name, count(*) AS loaded, %d AS expected FROM %s%s",
			hive.String(target(t.source).Name), t.Kept, hive.Name(target(t.source).Name), t.carried())
	}
	return s.text()
}

func (k *kit) loadTable(s *script, t *Table, external bool) {
	final := target(t.source)
	staging := final
	staging.Name, staging.Escaped = t.source.HiveName()+"_ori", t.escaped
	if !k.isORC {
		staging.Text = new(t.source.TextFormat())
	}
	location := func(folder string) string {
		if !external {
			return ""
		}
		return "'${hiveconf:kit}/" + hive.String(folder)[1:]
	}
	staged := !k.isORC || external
	staging.Location = location("data/" + t.source.HiveName())
	if staged {
		s.recreate(staging)
	} else {
		staging = final
	}
	var nullKeyed []*File
	for _, file := range t.Files {
		switch {
		case slices.Contains(file.keys, nil):
			nullKeyed = append(nullKeyed, file)
		case !external:
			s.add("LOAD DATA LOCAL INPATH %s OVERWRITE INTO TABLE %s%s", hive.String(file.Path), hive.Name(staging.Name), partitionOf(final, file))
		case len(file.keys) > 0:
			s.add("ALTER TABLE %s ADD IF NOT EXISTS%s LOCATION %s", hive.Name(staging.Name), partitionOf(final, file), location(path.Dir(file.Path)))
		}
	}
	if staged && len(nullKeyed) < len(t.Files) {
		s.fill(final, "SELECT * FROM "+hive.Name(staging.Name))
	}
	// Spark cannot read a NULL key that was loaded by name, but it can one that was inserted.
	for _, file := range nullKeyed {
		loose := staging
		loose.Name, loose.Partitions, loose.Location = t.source.HiveName()+"_nullkey", nil, location(path.Dir(file.Path))
		s.recreate(loose)
		if !external {
			s.add("LOAD DATA LOCAL INPATH %s OVERWRITE INTO TABLE %s", hive.String(file.Path), hive.Name(loose.Name))
		}
		constants := "*"
		for i, key := range file.keys {
			constants += ", " + hive.Literal(final.Partitions[i].Type, key)
		}
		s.fill(final, "SELECT "+constants+" FROM "+hive.Name(loose.Name))
		s.add("DROP TABLE %s", hive.Name(loose.Name))
	}
}

func partitionOf(t hive.Table, file *File) string {
	if len(file.keys) == 0 {
		return ""
	}
	pairs := make([]string, len(file.keys))
	for i, key := range file.keys {
		pairs[i] = hive.Name(t.Partitions[i].Name) + "=" + hive.String(*key)
		if t.Partitions[i].Type.IsWhole() && (*key)[0] != '-' {
			pairs[i] = hive.Name(t.Partitions[i].Name) + "=" + *key
		}
	}
	return " PARTITION (" + strings.Join(pairs, ", ") + ")"
}

// carried is the WHERE that picks the kit's own partitions from among those of earlier kits.
func (t *Table) carried() string {
	_, keys := split(t.source)
	if len(keys) == 0 {
		return ""
	}
	var parts, wanted []string
	for _, key := range keys {
		parts = append(parts, "coalesce(CAST("+hive.Name(key.Name)+" AS string), '')")
	}
	for _, file := range t.Files {
		var values []string
		for _, key := range file.keys {
			values = append(values, *cmp.Or(key, new("")))
		}
		wanted = append(wanted, hive.String(strings.Join(values, "/")))
	}
	if len(wanted) == 0 {
		return " WHERE false"
	}
	return "\nWHERE concat_ws('/', " + strings.Join(parts, ", ") + ") IN (" + strings.Join(wanted, ", ") + ")"
}

// explode makes the table with a row for each item of an array, if the recipe asks for one.
func (s *script) explode(t *job.Table) {
	wanted := t.Recipe.Output.Exploded
	if wanted == nil {
		return
	}
	columns, at := t.Columns(), t.Program.Find(wanted.Column)
	if at < 0 || at >= len(columns) || columns[at].Type.Kind != table.Array || table.Find(columns, wanted.As) >= 0 {
		return
	}
	array := columns[at].Name
	columns[at] = table.Column{Name: wanted.As}
	exploded := hive.Table{Name: t.HiveName() + "_" + wanted.Column, Columns: columns}
	s.recreate(exploded)
	s.fill(exploded, fmt.Sprintf("SELECT %s\nFROM %s LATERAL VIEW explode(%s) e AS %s",
		nameList(columns), hive.Name(target(t).Name), hive.Name(array), hive.Name(wanted.As)))
}

// FileDDL is the script that loads a table downloaded as one text file.
func FileDDL(ctx context.Context, t *job.Table) (string, error) {
	escaped, err := t.Escapes(ctx)
	s, staging := new(script), hive.Table{Name: t.HiveName() + "_ori", Columns: t.Columns(), Text: new(t.TextFormat()), Escaped: escaped}
	s.add("%s", staging.Create())
	s.add("LOAD DATA LOCAL INPATH %s OVERWRITE INTO TABLE %s", hive.String(FileName(t)), hive.Name(staging.Name))
	return s.text(), err
}

// DDL is the definition of the table that a kit fills.
func DDL(t *job.Table) string { return target(t).Create() + ";\n" }
