//go:build !js

package e2e

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

// A delivery is the rows of one kit of the table t, as lines of a name, a number and a month.
type delivery []string

func (d delivery) kit(t *testing.T, format, database string, partition []string, flags ...string) madeKit {
	spec := recipe.Table{Name: "t", Layout: recipe.Layout{Delimiter: ",", Header: true}, Columns: []recipe.Column{
		{Name: "name"}, {Name: "n", Type: table.Int.Type()}, {Name: "month", Type: table.Int.Type()},
	}}
	spec.Steps = []recipe.Step{{Op: recipe.NewFilter("name", "!=", "none")}}
	spec.Output.Partition = partition
	file := write(filepath.Join(t.TempDir(), "t.csv"), "name,n,month\nnone,0,1\n"+strings.Join(d, "\n"))
	return makeKit(t, format, database,
		append(flags, file, "--recipe", saveRecipe(t, recipe.Recipe{Tables: []recipe.Table{spec}}))...)
}

// A promise is what docs/hive.md says that a table holds after some loads.
type promise struct {
	isPartitioned bool
	rows          [][]any
	loaded        map[string]bool // each kit's content and partition
}

func (p *promise) byPartition(rows [][]any) map[string][]string {
	parts := map[string][]string{}
	for _, row := range rows {
		parts[p.partition(row)] = append(parts[p.partition(row)], canonical(row))
		slices.Sort(parts[p.partition(row)])
	}
	if !p.isPartitioned && len(rows) == 0 {
		parts[""] = nil
	}
	return parts
}

func (p *promise) partition(row []any) string {
	if !p.isPartitioned {
		return ""
	}
	return canonical(row[2])
}

func hasAll(rows, wanted []string) bool {
	rows = slices.Clone(rows)
	for _, row := range wanted {
		at := slices.Index(rows, row)
		if at < 0 {
			return false
		}
		rows = slices.Delete(rows, at, at+1)
	}
	return true
}

func (p *promise) load(rows [][]any, existing string) (stops bool) {
	there, coming := p.byPartition(p.rows), p.byPartition(rows)
	for part, rows := range coming {
		if existing == recipe.ExistingStop && len(there[part]) > 0 && !slices.Equal(there[part], rows) {
			return true
		}
	}
	for part := range coming {
		id := fmt.Sprint(coming, part)
		isElsewhere := func(row []any) bool { return p.partition(row) != part }
		if existing != recipe.ExistingAdd {
			p.rows = slices.DeleteFunc(p.rows, func(row []any) bool { return !isElsewhere(row) })
		}
		if existing != recipe.ExistingAdd || !p.loaded[id] || !hasAll(there[part], coming[part]) {
			p.rows = append(p.rows, slices.DeleteFunc(slices.Clone(rows), isElsewhere)...)
		}
		p.loaded[id] = true
	}
	return false
}

// A turn is one load of a sequence.
type turn struct {
	rows     delivery
	existing string
}

// follow loads kits one after another, in formats and by scripts that take turns.
func follow(t *testing.T, e *referee.Engine, partition []string, turns []turn) {
	t.Helper()
	database, p := newDatabase(), promise{isPartitioned: partition != nil, loaded: map[string]bool{}}
	for i, turn := range turns {
		k := turn.rows.kit(t, []string{"orc", "text"}[i%2], database, partition, "--existing="+turn.existing)
		var err error
		if i%3 == 2 {
			_, err = e.Script(k.dir+"/load-hdfs.hql", "kit="+put(t, e, k.dir))
		} else {
			_, err = e.Script(k.dir + "/load.hql")
		}
		if stops := p.load(k.rows["t"], turn.existing); stops != (err != nil) ||
			stops && !strings.Contains(err.Error(), "no_other_rows") {
			t.Fatalf("%v: should stop: %t; got %v", turns[:i+1], stops, err)
		}
		wantSameRows(t, fmt.Sprint(turns[:i+1]), query(t, e, "SELECT * FROM %s.t_orc", database), p.rows)
	}
}

const stop, add, replace = recipe.ExistingStop, recipe.ExistingAdd, recipe.ExistingReplace

// Two kits share a month and have an undated row each, and one of their rows is the same.
func TestOverlappingKits(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	first, second := delivery{"a,1,1", "b,2,2", "c,3,"}, delivery{"b,2,2", "d,4,3", "e,5,"}
	in(t, usually(hive3, spark), func(t *testing.T, e *referee.Engine) {
		follow(t, e, []string{"month"},
			[]turn{{first, stop}, {first, stop}, {second, stop}, {second, add}, {second, add}, {first, replace},
				{nil, replace}})
		wantRows(t, "rows", query(t, e, "SELECT count(*) FROM t_orc"), rowsOf(`{"n":4}`), false)
	})
}

func TestEmptyKit(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	some := delivery{"a,1,1"}
	in(t, usually(hive2, hive4), func(t *testing.T, e *referee.Engine) {
		follow(t, e, nil, []turn{{some, stop}, {nil, stop}, {nil, add}, {nil, replace}})
		follow(t, e, nil, orAll([]turn(nil), []turn{{some, add}, {some, add}, {nil, replace}, {some, add}}))
	})
}

func TestRandomKitSequences(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	in(t, usually(hive4, hive2), func(t *testing.T, e *referee.Engine) {
		for sequence := range orAll(1, 4) {
			seed := uint64(slices.Index(engines, e.Name)*100 + sequence)
			p := planner{rand.New(rand.NewPCG(seed, 0))}
			kits := make([]delivery, 3)
			for i := range kits {
				for range 1 + p.IntN(4) {
					kits[i] = append(kits[i], oneOf(p, "a,1,", "a,2,", "北,,")+oneOf(p, "1", "2", ""))
				}
			}
			var turns []turn
			for i := range orAll(3, 9) {
				turns = append(turns, turn{oneOf(p, kits...), []string{stop, add, replace}[i%3]})
			}
			p.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
			follow(t, e, [][]string{{"month"}, nil}[(seed/200+seed+1)%2], turns)
		}
	})
}

// The counts stay right in each of these.
func TestPlantedFaultFailsTheCheck(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	rows := delivery{"a,1,1", "b,2,1", "c,3,2", "d,4,2"}
	const january, february = "/data/t/month=1/part-00000.txt", "/data/t/month=2/part-00000.txt"
	faults := map[string]map[string]string{
		"a wrong cell":          {january: "a\x011\nb\x013\n"},
		"cells in other rows":   {january: "a\x012\nb\x011\n"},
		"rows in another month": {january: "c\x013\nd\x014\n", february: "a\x011\nb\x012\n"},
	}
	in(t, usually(hive3, spark), func(t *testing.T, e *referee.Engine) {
		for fault, files := range faults {
			for _, existing := range orAll([]string{replace}, []string{stop, add, replace}) {
				k := rows.kit(t, "text", newDatabase(), []string{"month"}, "--existing="+existing)
				for name, content := range files {
					write(k.dir+name, content)
				}
				if _, err := e.Script(k.dir + "/load.hql"); err == nil || !strings.Contains(err.Error(), "same_content") {
					t.Errorf("%s, with %s: %v", fault, existing, err)
				}
			}
		}
	})
}

func TestExternalTableWithItsExactName(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	in(t, usually(hive4, spark), func(t *testing.T, e *referee.Engine) {
		for _, partition := range orAll([][]string{{"month"}}, [][]string{{"month"}, nil}) {
			database, location := newDatabase(), "--location=t="+put(t, e, t.TempDir())
			first := delivery{"a,1,1", "b,2,2", "d,4,"}.kit(t, "text", database, partition, "--exact-names", location)
			first.load(t, e)
			first.load(t, e)
			wantSameRows(t, "t", query(t, e, "SELECT * FROM t"), first.rows["t"])

			// The files outlive the table, and count as rows that are there.
			for _, row := range []string{"c,3,2", "c,3,"} {
				query(t, e, "DROP TABLE t")
				second := delivery{row}.kit(t, "orc", database, partition, "--exact-names", location)
				// Hive 4 stops sooner: it cannot take in a folder for a NULL number.
				if _, err := e.Script(second.dir + "/load.hql"); err == nil ||
					!regexp.MustCompile("no_other_rows|^hive4: MSCK").MatchString(err.Error()) {
					t.Errorf("%s over the files of a dropped table: %v", row, err)
				}
			}
		}
	})
}

func TestTablesThatTheUserMade(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	in(t, usually(hive4, spark), func(t *testing.T, e *referee.Engine) {
		create := func(definition string) (database string) {
			database = newDatabase()
			query(t, e, "CREATE DATABASE %s", database)
			query(t, e, "CREATE TABLE %s.t %s", database, definition)
			return database
		}
		definition := "(name string, n int) PARTITIONED BY (month int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','"
		if e.Name == spark {
			definition = "(name string, n int, month int) USING ORC PARTITIONED BY (month)"
		}
		database := create(definition)
		query(t, e, "INSERT INTO %s.t PARTITION (month = 1) VALUES ('own', 1)", database)
		delivery{"b,2,2"}.kit(t, "orc", database, []string{"month"}, "--exact-names").load(t, e)
		want := rowsOf(`{"a":"own","b":1,"c":1}` + "\n" + `{"a":"b","b":2,"c":2}`)
		wantSameRows(t, "rows", query(t, e, "SELECT * FROM t"), want)

		for _, database := range []string{database, create("(name string, month int, n int) STORED AS ORC")} {
			k := delivery{"c,3,1"}.kit(t, "text", database, nil, "--exact-names", "--existing=replace")
			if _, err := e.Script(k.dir + "/load.hql"); err == nil || !strings.Contains(err.Error(), "same_columns") {
				t.Errorf("with other keys or another order: %v", err)
			}
		}
	})
}
