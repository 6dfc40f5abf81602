package job_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hiveprep/core/answer"
	"hiveprep/core/job"
	"hiveprep/core/source"
	"hiveprep/internal/must"
)

// Each folder of format1 has a version 1 recipe, its input, and what the first release made of them.
// People keep recipes like these, so nothing there is ever edited or regenerated. New cases may be added.
// The recipes of the folders named saved-* are as that release's clean command wrote them.
const format1 = "testdata/format-1"

func format1Folders(t *testing.T) (folders []string) {
	for _, entry := range must.Get(os.ReadDir(format1)) {
		if entry.IsDir() {
			folders = append(folders, filepath.Join(format1, entry.Name()))
		}
	}
	if len(folders) == 0 {
		t.Fatal("there are no cases")
	}
	return folders
}

func fileIn(folder, name string) source.File {
	return source.FromBytes(name, must.Get(os.ReadFile(filepath.Join(folder, name))))
}

func TestRecipeFormat1(t *testing.T) {
	for _, folder := range format1Folders(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			defer must.Contain(t)
			got := strings.Split(frozenOutcome(folder), "\n")
			want := strings.Split(content(fileIn(folder, "expected.txt")), "\n")
			for i := range min(len(got), len(want)) {
				if got[i] != want[i] {
					t.Fatalf("%s/expected.txt:%d:\n got %s\nwant %s", folder, i+1, got[i], want[i])
				}
			}
			if len(got) != len(want) {
				t.Errorf("got %d lines, want %d", len(got), len(want))
			}
		})
	}
}

// frozenOutcome runs a case. It leaves out notices and HiveQL, whose wording is free to change.
func frozenOutcome(folder string) string {
	var inputs []source.File
	for _, entry := range must.Get(os.ReadDir(folder)) {
		if name := entry.Name(); name != "recipe.json" && name != "expected.txt" {
			inputs = append(inputs, fileIn(folder, name))
		}
	}
	saved := must.Get(job.ReadRecipe(fileIn(folder, "recipe.json")))
	j := must.Get(load(saved, inputs...))
	var parts []string
	if r := j.Recipe; r.Database != "" {
		parts = append(parts, fmt.Sprintf("database %s, as %s\n", r.Database, r.Format))
	}
	for _, t := range j.Tables {
		parts = append(parts, frozenTable(t))
	}
	for _, answer := range must.Get(j.Answers(ctx)) {
		// Where a recipe has no tables, the charts are suggestions, which it does not promise.
		if saved.Analysis(answer.ID) != nil {
			parts = append(parts, frozenAnswer(answer))
		}
	}
	return strings.Join(parts, "\n")
}

func frozenTable(t *job.Table) string {
	var out strings.Builder
	n := t.Ledger.Counts()
	fmt.Fprintf(&out, "table %s: %d read, %d kept, %d filtered, %d rejected, %d skipped\n",
		t.Name(), n.Read, n.Kept, n.Filtered, n.Rejected, n.Skipped)
	fmt.Fprintln(&out, rows(t))
	output := t.Recipe.Output
	if t.HiveName() != t.Name() {
		fmt.Fprintln(&out, "in Hive:", t.HiveName())
	}
	if len(output.Partition) > 0 {
		fmt.Fprintln(&out, "partitions:", len(must.Get(t.Partitions(ctx))))
	}
	if output.Exploded != nil {
		fmt.Fprintln(&out, "exploded:", output.Exploded.Column, "as", output.Exploded.As)
	}
	if output.Fields != "" {
		var text strings.Builder
		must.Do(t.WriteText(ctx, &text))
		first, _, _ := strings.Cut(text.String(), "\n")
		fmt.Fprintf(&out, "first line as text: %q\n", first)
	}
	return out.String()
}

func frozenAnswer(answer answer.Answer) string {
	if answer.Problem != nil {
		return fmt.Sprintf("analysis %s failed: %v\n", answer.ID, answer.Problem)
	}
	var out strings.Builder
	var cells []string
	for _, c := range answer.Columns {
		cells = append(cells, c.Name+":"+c.Type.String())
	}
	fmt.Fprintf(&out, "analysis %s\n%s\n", answer.ID, strings.Join(cells, "|"))
	for _, row := range answer.Rows {
		for i, cell := range row {
			cells[i] = *cmp.Or(cell, new("∅"))
		}
		fmt.Fprintln(&out, strings.Join(cells, "|"))
	}
	if answer.Note != nil {
		fmt.Fprintln(&out, "note:", *answer.Note)
	}
	return out.String()
}

// The lists are written out, not taken from package recipe, since they are version 1's and must not follow the code.
func TestFormat1CasesCoverTheFormat(t *testing.T) {
	used := map[string]bool{}
	for _, folder := range format1Folders(t) {
		var file any
		must.Do(json.Unmarshal([]byte(content(fileIn(folder, "recipe.json"))), &file))
		noteSettings(used, "recipe", file)
	}
	for setting, all := range map[string]string{
		"steps.op=":        "rename retype trim replace split gather filter derive mask",
		"tableSteps.op=":   "dedupe rekey exists",
		"plan.op=":         "filter derive explode join lookup group top sort",
		"steps.test=":      "= != < <= > >= contains starts-with null not-null",
		"plan.test=":       "= != < <= > >= contains starts-with null not-null",
		"steps.part=":      "year month day hour date month-start hour-start minute-start path clock",
		"plan.part=":       "year month day hour date month-start hour-start minute-start path",
		"steps.method=":    "hmac last-four md5 base64",
		"totals.function=": "count distinct sum avg min max percentile share",
		"plan.ties=":       "row_number rank dense_rank",

		"tableSteps.method=": "first last highest",
		"columns.spelling=":  "thousands-comma decimal-comma day-first month-first serial",
		"columns.misfits=":   "reject null",
		"tables.job=":        "video log access-log retail",

		"recipe.": "saved database format reading",
		"reading.": "file encoding delimiter quote escape logFormat header titles footnotes fillShort " +
			"spellings plain apart",
		"tables.":   "only beside sourceFile",
		"layout.":   "delimiter quote escape header logFormat minFields",
		"columns.":  "header optional zone empty pattern",
		"steps.":    "id first choices choice",
		"output.":   "name drop partition fields items exploded",
		"analyses.": "title columns card note choices choice",
		"plan.":     "pick left within lowest",
	} {
		missing := slices.DeleteFunc(strings.Fields(all), func(name string) bool { return used[setting+name] })
		if len(missing) > 0 {
			t.Errorf("no case has %s%v", setting, missing)
		}
	}
}

// noteSettings notes each key of a JSON value as "parent.key" and "parent.key=text".
func noteSettings(used map[string]bool, parent string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			noteSettings(used, parent, item)
		}
	case map[string]any:
		for key, inner := range value {
			used[parent+"."+key] = true
			// A step that is switched away does not run, so its settings are not tested.
			if text, isText := inner.(string); isText && value["choice"] == nil {
				used[parent+"."+key+"="+text] = true
			}
			noteSettings(used, key, inner)
		}
	}
}
