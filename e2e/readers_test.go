//go:build !js

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

// orcForOthers is the folder of an ORC file of several stripes, and its rows.
func orcForOthers(t *testing.T) (dir string, rows [][]any) {
	needEngines(t)
	args, _ := awkwardTable(t, 3000)
	write(args[0], strings.ReplaceAll(read(args[0]), "9999-12-31 23", "2261-12-31 23")) // pyarrow's times end in 2262
	k := makeKit(t, "orc", newDatabase(), append(args, "--block-size", "4096")...)
	return k.dir + "/data/awkward", k.rows["awkward"]
}

// inHiveSpelling makes a decimal of the awkward table a number, and takes the last zeros off its timestamp.
func inHiveSpelling(rows [][]any) [][]any {
	const money, time = 5, 9
	for _, row := range rows {
		if text, isThere := row[money].(string); isThere {
			row[money] = json.Number(text)
		}
		if text, isThere := row[time].(string); isThere && strings.Contains(text, ".") {
			row[time] = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
		}
	}
	return rows
}

func TestTrinoReadsORC(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	dir, rows := orcForOthers(t)
	trino := must.Get(referee.StartTrino(t.TempDir()))
	defer trino.Stop()
	must.Get(
		trino.Query(
			`CREATE TABLE t (id int, "select" varchar, "2024" array(varchar), i int, big bigint, money decimal(18,4),
		"real" double, flag boolean, "date" date, "time" timestamp(6)) WITH (format = 'ORC', external_location = 'file://` +
				dir + `')`))
	wantSameRows(t, "all", inHiveSpelling(must.Get(trino.Query("SELECT * FROM t"))), rows)
	// It skips by the row index.
	wantSameRows(t, "some", inHiveSpelling(must.Get(trino.Query("SELECT * FROM t WHERE id BETWEEN 1500 AND 1510"))),
		rows[1499:1510])
}

func TestPyArrowReadsORC(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	dir, rows := orcForOthers(t)
	const program = `import json, sys, pyarrow.orc
for row in pyarrow.orc.read_table(sys.argv[1]).to_pylist(): print(json.dumps(row, default=str))`
	result := execute(exec.Command(os.Getenv("HIVEPREP_TOOLS")+"/readers/bin/python", "-c", program,
		dir+"/part-00000.orc"))
	wantSameRows(t, result.stderr, inHiveSpelling(rowsOf(result.stdout)), rows)
}
