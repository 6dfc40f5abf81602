//go:build !js

package e2e

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hiveprep/internal/must"
)

func TestPublishedAnswers(t *testing.T) {
	defer must.Contain(t)
	for name, paths := range map[string][]string{
		"video-0222": {"video/0222"}, "video-0302": {"video/0302"}, "video-080615": {"video/080615"},
		"video-080723":            {"video/080723"},
		"video-080327-with-users": {"video/080327", "user"}, "video-spreadsheet-saved": {"video/spreadsheet-saved.txt"},
		"video-0302 zipped": {"video/0302.zip"}, "retail": {"retail"}, "log": {"weblog/nine-field"},
		"access-log": {"weblog/access.log"},
	} {
		t.Run(name, func(t *testing.T) {
			defer must.Contain(t)
			args := []string{"report", "--json"}
			for _, path := range paths {
				args = append(args, shared(t, "data/"+path))
			}
			want := read(shared(t, "expected/"+strings.Fields(name)[0]+".json"))
			wantSubset(t, "", decode[any](hiveprep(t, args...)), decode[any](want))
		})
	}
}

func TestLogWithAnExtraField(t *testing.T) {
	defer must.Contain(t)
	if got := reportOn(t, shared(t, "data/weblog/docker-nginx.log")).Tables["access_log"]; got.Kept != 3420 ||
		got.Read != 3420 {
		t.Errorf("kept %d of %d", got.Kept, got.Read)
	}
}

func TestRealRetail(t *testing.T) {
	defer must.Contain(t)
	retail := shared(t, "data/retail")
	var rekeyed []string
	for _, row := range rowsOf(hiveprep(t, "rows", retail, "--table", "transaction_details")) {
		if id := must.Get(row[0].(json.Number).Int64()); id > 10_000 {
			rekeyed = append(rekeyed, fmt.Sprint(id))
		}
	}
	slices.Sort(rekeyed)
	if len(slices.Compact(rekeyed)) != 100 || rekeyed[0] != "18001" || rekeyed[99] != "18100" {
		t.Errorf("new ids: %v", rekeyed)
	}
	for _, c := range []struct {
		want int
		args []string
	}{{153, []string{retail}}, {830, []string{retail, "--switch", "match=id-only"}},
		{937, []string{filepath.Join(retail, "store_review.csv")}}} {
		if got := reportOn(t, c.args...).Tables["store_review"].Kept; got != c.want {
			t.Errorf("%v keeps %d reviews, want %d", c.args, got, c.want)
		}
	}

	out := t.TempDir()
	hiveprep(t, "clean", retail, "-o", filepath.Join(out, "kit"), "--not-kept", filepath.Join(out, "not-kept"))
	hiveprep(t, "report", retail, "--html", filepath.Join(out, "report.html"))
	write(filepath.Join(out, "report.json"), hiveprep(t, "report", retail, "--json"))
	if partitions := must.Get(filepath.Glob(out + "/kit/data/transaction_details/year=*/month=*/part-00000.txt")); len(
		partitions) != 12 {
		t.Errorf("%d partitions", len(partitions))
	}
	customers := must.Get(csv.NewReader(strings.NewReader(read(filepath.Join(retail, "customer_details.csv")))).ReadAll())
	for name, content := range contents(os.DirFS(out)) {
		for _, customer := range customers[1:] {
			if card := customer[10]; card != "" && strings.Contains(content, card) {
				t.Fatalf("%s holds a card number", name)
			}
		}
	}
}

type hardCase struct {
	File           string
	Rows           [][]any
	Columns, Types []string
	Rejected, Kept int
	Tail           bool // Rows are the last ones
	Tables         map[string]int
}

func hardCases(t *testing.T, folder string) (cases []hardCase) {
	for line := range strings.Lines(read(shared(t, "data/"+folder+"/cases.jsonl"))) {
		cases = append(cases, decode[hardCase](line))
	}
	return cases
}

// steady runs rows at several block sizes, and checks that nothing depends on them and that the ledger balances.
func steady(t *testing.T, args ...string) (rows string, r report) {
	t.Helper()
	rows = hiveprep(t, append([]string{"rows"}, args...)...)
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--raw" })
	want, typed := hiveprep(t, append([]string{"report", "--json"}, args...)...), hiveprep(t,
		append([]string{"rows"}, args...)...)
	for _, size := range []string{"64", "1000", "70000"} {
		if hiveprep(t, append([]string{"report", "--json", "--block-size", size}, args...)...) != want ||
			hiveprep(t, append([]string{"rows", "--block-size", size}, args...)...) != typed {
			t.Errorf("%v: blocks of %s bytes give another result", args, size)
		}
	}
	r = decode[report](want)
	for name, c := range r.Tables {
		if c.Read != c.Kept+c.Filtered+c.Rejected+c.Skipped || len(r.Tables) == 1 && c.Kept != strings.Count(typed, "\n") {
			t.Errorf("%s does not balance: %+v", name, c)
		}
	}
	return rows, r
}

func TestCSVSpectrum(t *testing.T) {
	defer must.Contain(t)
	for _, path := range must.Get(filepath.Glob(shared(t, "data/csv/csv-spectrum/csvs/*.csv"))) {
		name := strings.TrimSuffix(filepath.Base(path), ".csv")
		t.Run(name, func(t *testing.T) {
			defer must.Contain(t)
			rows, _ := steady(t, path, "--raw")
			got := "[" + strings.ReplaceAll(strings.TrimSpace(rows), "\n", ",") + "]"
			want := decode[any](read(shared(t, "data/csv/csv-spectrum/json/"+name+".json")))
			wantSubset(t, "", decode[any](got), want)
			wantSubset(t, "", want, decode[any](got))
		})
	}
}

func TestRealWorld(t *testing.T) {
	defer must.Contain(t)
	// What a person sees in each file: a legible text, and how many of its columns hold numbers.
	seen := map[string]struct {
		text    string
		numbers int
	}{
		"china-nbs-title-footer.csv": {"地方财政国防支出", 9}, "cr-only-title-star-nulls.csv": {`"d_n":null`, 19},
		"gbk-chinese-header.csv":    {"0.582822907", 11},
		"latin1-bikes-dayfirst.csv": {`"2012-01-02"`, 7}, "latin1-semicolon-decimal-comma.csv": {"Quartier Européen", 4},
		"leading-zero-codes-thousands.csv": {`"code":"01"`, 6},
		"nebraska-equipment.xlsx":          {"ADAMS", 6}, "utf16le-nhs-organisations.csv": {"Enfield PCT", 15},
	}
	for name, kept := range decode[map[string]int](read(shared(t, "data/csv/real-world/kept.json"))) {
		t.Run(name, func(t *testing.T) {
			defer must.Contain(t)
			rows, r := steady(t, shared(t, "data/csv/real-world/"+name))
			wantContains(t, rows, seen[name].text)
			for _, table := range r.Tables {
				numbers := 0
				for _, column := range table.Columns {
					if column.Type == "bigint" || column.Type == "double" || strings.HasPrefix(column.Type, "decimal") {
						numbers++
					}
				}
				if table.Kept != kept || table.Rejected != 0 || numbers != seen[name].numbers || len(r.Analyses) == 0 {
					t.Errorf("want %d rows and %d numbers, got %d analyses and %+v", kept, seen[name].numbers,
						len(r.Analyses), table)
				}
			}
		})
	}
}

func TestPollock(t *testing.T) {
	defer must.Contain(t)
	exact := 0
	for _, path := range must.Get(filepath.Glob(shared(t, "data/csv/pollock/csv/*_*.csv"))) {
		name := filepath.Base(path)
		reader := csv.NewReader(strings.NewReader(read(shared(t, "data/csv/pollock/clean/"+name))))
		reader.FieldsPerRecord = -1
		var want []string
		for i, record := range must.Get(reader.ReadAll()) {
			if i > 0 || name == "file_no_header.csv" {
				want = append(want, fmt.Sprintf("%q", record))
			}
		}
		result := try("rows", "--raw", path)
		var got []string
		for _, row := range rowsOf(result.stdout) {
			got = append(got, fmt.Sprintf("%q", row))
		}
		if result.status == 0 {
			steady(t, path)
		}
		lost := len(slices.DeleteFunc(slices.Clone(want), func(row string) bool { return slices.Contains(got, row) }))
		switch isFileCase := strings.HasPrefix(name, "file_"); {
		case isFileCase && slices.Equal(got, want) && result.status == 0:
			exact++
		case isFileCase:
			t.Logf("%s: %d of %d rows\n%.400s", name, len(got), len(want), result.stderr)
			if strings.Count(result.stderr, "\n") < 2 {
				t.Errorf("%s is read otherwise, in silence", name)
			}
		case lost > 1 || len(got) != len(want)-lost || lost == 1 && !strings.Contains(result.stderr, " 1 rejected"):
			t.Errorf("%s: lost %d of %d rows, got %d\n%s", name, lost, len(want), len(got), result.stderr)
		}
	}
	t.Logf("%d file cases are exact", exact)
	if exact < 17 {
		t.Fail()
	}
}
