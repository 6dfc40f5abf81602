package kit

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"hiveprep/core/hive"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

func (k *kit) database() string {
	return hive.Name(cmp.Or(k.job.Recipe.Database, recipe.DefaultDatabase))
}

func target(t *job.Table) hive.Table {
	data, keys := split(t)
	final := hive.Table{Name: t.TargetName(), Columns: data, Partitions: keys}
	if location := t.Recipe.Output.Location; location != "" {
		final.Location = hive.String(location)
	}
	return final
}

// begin writes what every loading script starts with. All tables are checked before any is written.
func (k *kit) begin(about string) *script {
	s := new(script)
	s.comment(about + "\n" + existingEffects[k.existing()])
	s.add("CREATE DATABASE IF NOT EXISTS %s", k.database())
	s.add("USE %s", k.database())
	s.add(nonstrict)
	s.add("SET hive.exec.dynamic.partition=true")
	s.add("SET hive.exec.dynamic.partition.mode=nonstrict")
	s.add("SET hive.exec.max.dynamic.partitions.pernode=%d", job.MaxPartitions)
	s.comment("This keeps Spark from emptying other partitions. To Hive it is only a variable.")
	s.add("SET hivevar:spark.sql.sources.partitionOverwriteMode=dynamic")
	s.comment("When they vectorise, Hive 3 and 4 give an empty array in text an empty item, and 3.1 misspells dates " +
		"before 1582.")
	s.add("SET hive.vectorized.execution.enabled=false")
	s.comment("Hive 3.1 fails when it merges the statistics of columns, or skips a partition with a backslash.")
	s.add("SET hive.stats.column.autogather=false")
	s.add("SET hive.optimize.null.scan=false")
	for _, t := range k.job.Tables {
		s.define(t)
		s.comment("This fails if " + target(t).Name + " was already there with other columns or keys.")
		for _, statement := range target(t).Guard(t.HiveName() + recipe.NewSuffix) {
			s.add("%s", statement)
		}
	}
	return s
}

// nonstrict allows a query over all partitions, and ORDER BY without LIMIT.
const nonstrict = "SET hive.mapred.mode=nonstrict"

// define creates the table that a kit fills. A metastore in latin1 turns other
// scripts into question marks, so such headers are given above it too.
func (s *script) define(t *job.Table) {
	var headers []string
	for _, c := range t.Columns() {
		if strings.ContainsFunc(c.Caption(), func(r rune) bool { return r > unicode.MaxASCII }) {
			headers = append(headers, c.Name+": "+c.Caption())
		}
	}
	if headers == nil {
		s.WriteString("\n")
	} else {
		s.comment(strings.Join(headers, "\n"))
	}
	s.add("%s", target(t).Create())
}

// load is the script that loads the kit's files, from the local disk or from where they were put on HDFS.
func (k *kit) load(external bool) string {
	about := "Loads the tables of this kit. Run it from the folder of the kit."
	if external {
		about = "Loads the tables of this kit from a copy of it on HDFS. Give its path: --hivevar kit=/path"
	}
	s := k.begin(about)
	s.comment("The checks of each load are kept here.")
	s.add("%s", loadsTable.Create())
	for _, t := range k.tables {
		s.adoptFolders(t)
	}
	if k.existing() == recipe.ExistingAdd {
		k.add(s, external)
		return s.text()
	}
	if k.existing() == recipe.ExistingStop {
		s.comment(
			"This fails if there are rows that are not those of this kit. Then use --existing add or --existing replace.")
		s.stopIfAny(k.check(s, before, (*Table).loadedSums)+" AND NOT agrees", "table_name")
	}
	for _, t := range k.tables {
		k.loadTable(s, t, target(t.source), external)
		s.explode(t.source)
	}
	k.closingCheck(s, (*Table).loadedSums)
	return s.text()
}

// add checks the kit's rows before they join any others, since they could not be told apart afterwards.
func (k *kit) add(s *script, external bool) {
	for _, t := range k.tables {
		s.recreate(incoming(t.source))
		k.loadTable(s, t, incoming(t.source), external)
		s.plan(t.source, t.carried(), contentID(t))
	}
	s.comment("This fails if the files were not read as they were written.")
	k.requireAll(s, k.check(s, staged, func(t *Table) []string { return []string{rowSums(incoming(t.source), "")} }))
	for _, t := range k.tables {
		s.comment("Add to the partitions of " + t.source.TargetName() + " that lack these rows.")
		s.addPlanned(t.source)
		s.explode(t.source)
	}
	k.closingCheck(s, (*Table).addedSums)
	for _, t := range k.tables {
		s.dropPlan(t.source)
	}
}

// adoptFolders shows Hive any files that lie where an external table's
// partitions will, so that they count as rows that are there.
func (s *script) adoptFolders(t *Table) {
	final := target(t.source)
	if slices.ContainsFunc(t.Files, (*File).hasNullKey) { // such a partition cannot be named
		s.adoptAll(final)
	}
	for _, file := range t.Files {
		if final.Location != "" && len(file.keys) > 0 && !file.hasNullKey() {
			s.add("ALTER TABLE %s ADD IF NOT EXISTS%s", hive.Name(final.Name), partitionOf(final, file))
		}
	}
}

func (s *script) adoptAll(t hive.Table) {
	if t.Location != "" && len(t.Partitions) > 0 {
		s.add("MSCK REPAIR TABLE %s", hive.Name(t.Name))
	}
}

func (f *File) hasNullKey() bool { return slices.Contains(f.keys, nil) }

// loadTable makes the kit's rows those of a table, or of the partitions that it carries.
func (k *kit) loadTable(s *script, t *Table, final hive.Table, external bool) {
	s.comment(t.source.HiveName())
	if warning := job.KeyWarning(t.partitions); warning != nil {
		s.comment(k.word(warning))
	}
	staging := final
	staging.Name, staging.Escaped = t.source.HiveName()+recipe.StagingSuffix, t.escaped
	if !k.isORC {
		staging.Text = new(t.source.TextFormat())
	}
	location := func(folder string) string {
		if !external {
			return ""
		}
		return "'${hivevar:kit}/" + hive.String(folder)[1:]
	}
	selected := func([]table.Column) string { return "*" }
	if t.oldDates {
		s.comment("Hive 2 reads ORC dates before 1582 by the Julian calendar, so they are spelled again.")
		selected = hive.Respelled
	}
	// A table without _orc may be one that the user made, in any format.
	isStaged := !k.isORC || external || t.oldDates || t.source.Recipe.Output.Exact
	staging.Location = location("data/" + t.source.HiveName())
	if isStaged {
		s.recreate(staging)
	} else {
		staging = final
	}
	var nullKeyed []*File
	for _, file := range t.Files {
		switch {
		case file.hasNullKey():
			nullKeyed = append(nullKeyed, file)
		case !external:
			s.add("LOAD DATA LOCAL INPATH %s OVERWRITE INTO TABLE %s%s", hive.String(file.Path), hive.Name(staging.Name),
				partitionOf(final, file))
		case len(file.keys) > 0:
			s.add("ALTER TABLE %s ADD IF NOT EXISTS%s LOCATION %s", hive.Name(staging.Name), partitionOf(final, file),
				location(path.Dir(file.Path)))
		}
	}
	if isStaged && len(nullKeyed) < len(t.Files) {
		s.fill(final, "SELECT "+selected(slices.Concat(final.Columns, final.Partitions))+" FROM "+hive.Name(staging.Name))
	}
	// Spark cannot read a NULL key that was loaded by name, but it can one that was inserted.
	for _, file := range nullKeyed {
		loose := staging
		loose.Name, loose.Partitions, loose.Location = t.source.HiveName()+recipe.NullKeySuffix, nil,
			location(path.Dir(file.Path))
		s.recreate(loose)
		if !external {
			s.add("LOAD DATA LOCAL INPATH %s OVERWRITE INTO TABLE %s", hive.String(file.Path), hive.Name(loose.Name))
		}
		constants := selected(final.Columns)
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
	columns[at] = table.Column{Name: wanted.As, Type: columns[at].Type.Members()[0].Type}
	exploded := hive.Table{Name: t.HiveName() + "_" + wanted.Column, Columns: columns}
	s.recreate(exploded)
	s.fill(exploded, fmt.Sprintf("SELECT %s\nFROM %s LATERAL VIEW explode(%s) e AS %s",
		nameList(columns), hive.Name(target(t).Name), hive.Name(array), hive.Name(wanted.As)))
}

// FileDDL is the script that loads a table downloaded as one text file.
func FileDDL(ctx context.Context, t *job.Table) (string, error) {
	escaped, err := t.Escapes(ctx)
	s, staging := new(script), hive.Table{Name: t.HiveName() + recipe.StagingSuffix, Columns: t.Columns(),
		Text: new(t.TextFormat()), Escaped: escaped}
	s.add("%s", staging.Create())
	s.add("LOAD DATA LOCAL INPATH %s OVERWRITE INTO TABLE %s", hive.String(FileName(t)), hive.Name(staging.Name))
	return s.text(), err
}

// DDL is the definition of the table that a kit fills.
func DDL(t *job.Table) string {
	s := new(script)
	s.define(t)
	return s.text()
}
