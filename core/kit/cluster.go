package kit

import (
	"cmp"
	"fmt"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/hive"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// An engine is Hive or Spark, which differ in how they tell a line's place in the files.
type engine struct{ name, place string }

var (
	hiveEngine  = engine{"Hive", "INPUT__FILE__NAME AS f, BLOCK__OFFSET__INSIDE__FILE AS b, 0 AS n"}
	sparkEngine = engine{"Spark",
		"input_file_name() AS f, input_file_block_start() AS b, monotonically_increasing_id() AS n"}
)

// placeColumns put rows in file order. No column of a recipe starts with an underscore.
var placeColumns = []table.Column{{Name: "_file"}, {Name: "_block", Type: table.BigInt.Type()},
	{Name: "_line", Type: table.BigInt.Type()}}

const lazySerDe = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'"

// cluster is the script that cleans raw files where they lie, with hiveprep as the mapper.
func (k *kit) cluster(e engine) string {
	needsPassphrase := false
	for _, t := range k.job.Tables {
		// The mapper hands its rows over as text.
		why := cmp.Or(t.Unsplittable(), stepWithoutQuery(t.Recipe), keyWithoutQuery(t), hive.TooDeep(rowsColumns(t)...))
		if why != nil {
			s := new(script)
			s.comment("This job cannot run on a cluster.\n" + k.word(why))
			s.add("SELECT assert_true(false) AS cannot_be_split_by_line")
			return s.text()
		}
		needsPassphrase = needsPassphrase || t.Recipe.NeedsPassphrase()
	}
	s := k.begin("Cleans raw files on " + e.name +
		". Put the Linux build of hiveprep in the folder of the kit, and run it from there.\n" +
		"Give the folder that has a folder of raw files for each table: --hivevar raw=/path")
	s.WriteString("\n")
	s.add("ADD FILE hiveprep")
	s.add("ADD FILE %s", recipeName)
	flags := ""
	if needsPassphrase {
		s.comment("Write the passphrase into this file yourself.")
		s.add("ADD FILE passphrase.txt")
		flags = " --passphrase-file passphrase.txt"
	}
	for _, t := range k.job.Tables {
		raw, rows := hive.Name(t.HiveName()+recipe.RawSuffix), hive.Table{Name: rowsName(t), Columns: rowsColumns(t)}
		s.comment(t.HiveName() + ": row steps")
		s.readRaw(raw, t.HiveName())
		s.recreate(rows)
		s.fill(rows,
			fmt.Sprintf(
				"SELECT TRANSFORM(f, b, n, line)\n  USING 'hiveprep map --recipe %s --table %s --positions %d%s'\n  AS "+
					"(%s)\n  %s\n"+
					`  WITH SERDEPROPERTIES ('field.delim'='\001', 'escape.delim'='\\', 'serialization.escape.crlf'='true')`+
					"\nFROM (SELECT %s, line FROM %s) r",
				recipeName, t.Name(), len(placeColumns), flags, hive.Definitions(rows.Columns, ", ", false), lazySerDe,
				e.place, raw))
	}
	for _, t := range k.job.Tables {
		s.comment(t.HiveName() + ": table steps")
		from := hive.Name(rowsName(t))
		for _, step := range t.Recipe.TableSteps {
			step = step.Active()
			if step.Op == nil {
				continue
			}
			if query := stepQueries[step.Name()](k.job, t, step.Op, from); query != "" {
				from = nested(query)
			}
		}
		s.recreate(incoming(t))
		s.fill(incoming(t), "SELECT "+nameList(t.Columns())+" FROM "+from+" t")
	}
	k.mergeIncoming(s)
	s.WriteString("\n")
	for _, t := range k.job.Tables {
		s.explode(t)
		s.add("DROP TABLE %s", hive.Name(rowsName(t)))
		s.add("SELECT %s AS table_name, count(*) AS loaded FROM %s", hive.String(target(t).Name), hive.Name(target(t).Name))
	}
	return s.text()
}

// readRaw makes a table of the lines in a folder. Whoever made the one that it
// replaces, that is told to keep its files.
func (s *script) readRaw(name, folder string) {
	create := fmt.Sprintf(
		"CREATE EXTERNAL TABLE IF NOT EXISTS %s (line string)\n%s\nWITH SERDEPROPERTIES "+
			"('serialization.last.column.takes.rest'='true')\n"+
			"STORED AS TEXTFILE LOCATION '${hivevar:raw}/%s'\nTBLPROPERTIES (%s)", name, lazySerDe, folder, hive.KeepsFiles)
	s.add("%s", create)
	s.add("ALTER TABLE %s SET TBLPROPERTIES (%s)", name, hive.KeepsFiles)
	s.add("DROP TABLE %s", name)
	s.add("%s", create)
}

// mergeIncoming moves the cleaned rows into their tables. Under stop, every
// partition is empty or has just these rows, so adding does it.
func (k *kit) mergeIncoming(s *script) {
	s.comment(existingEffects[k.existing()])
	replaces := k.existing() == recipe.ExistingReplace
	for _, t := range k.job.Tables {
		if !replaces {
			s.adoptAll(target(t))
			s.plan(t, "", "")
		}
		if k.existing() == recipe.ExistingStop {
			s.stopIfAny(hive.Name(planTable(t).Name)+" WHERE has_others", hive.String(t.TargetName()))
		}
	}
	for _, t := range k.job.Tables {
		if replaces {
			s.fill(target(t), "SELECT * FROM "+hive.Name(incoming(t).Name))
		} else {
			s.addPlanned(t)
		}
		s.dropPlan(t)
	}
}

// rowsName is the work table that holds a table's rows after the row steps.
func rowsName(t *job.Table) string { return t.HiveName() + recipe.RowsSuffix }

func rowsColumns(t *job.Table) []table.Column {
	return slices.Concat(placeColumns, clean.Plain(t.Program.Columns))
}
