package words_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hiveprep/core/clean"
	"hiveprep/core/recipe"
	"hiveprep/words"
)

func TestBothLanguagesHaveTheSameArguments(t *testing.T) {
	argument := regexp.MustCompile(`\{\w+`)
	for id, wordings := range words.Catalogue() {
		names := func(wording string) []string {
			return slices.Compact(slices.Sorted(slices.Values(argument.FindAllString(wording, -1))))
		}
		if wordings[1] == "" || !slices.Equal(names(wordings[0]), names(wordings[1])) {
			t.Errorf("%s: %q", id, wordings)
		}
	}
}

func TestEveryMessageInTheCodeIsWorded(t *testing.T) {
	var ids []string
	use, root := regexp.MustCompile(
		`(?:notice\.New|\.Say|leaveOut|notice\.From\(err,|Fault\([\w.()]+,)[( ]"([\w.-]*\w)"[,)]`), os.DirFS("..")
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return fs.SkipDir
		} else if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		code, err := fs.ReadFile(root, path)
		pattern := use
		if strings.HasPrefix(path, "core/notice/") {
			pattern = regexp.MustCompile(`(?:= |\.of\()"([\w.-]+)"`)
		}
		for _, found := range pattern.FindAllSubmatch(code, -1) {
			ids = append(ids, string(found[1]))
		}
		return err
	})
	for prefix, values := range map[string][]string{
		"test.": recipe.Tests, "ties.": recipe.TieRules, "part.": slices.Concat(recipe.TimeParts, recipe.TextParts),
		"mask.": recipe.MaskMethods,
		"keep.": recipe.KeepRules, "total.": recipe.Functions, "job.": recipe.Jobs, "sample.": recipe.Jobs,
	} {
		for _, value := range values {
			ids = append(ids, prefix+value)
		}
	}
	for _, name := range append(clean.RowOps(), recipe.TableOps()...) {
		ids = append(ids, "op."+name, "op."+name+".about", "step."+name)
		for _, field := range recipe.FieldsOf(recipe.New(name)) {
			ids = append(ids, "field."+field.Key)
		}
	}
	for _, job := range recipe.Jobs {
		for _, a := range recipe.Builtin(job).Analyses {
			if a.Chart.Kind != "" {
				ids = append(ids, "question."+a.ID)
			}
		}
	}
	if missing := slices.DeleteFunc(slices.Clone(ids), words.Has); err != nil || len(ids) < 200 || len(missing) > 0 {
		t.Errorf("%v; of %d, these have no words: %v", err, len(ids), missing)
	}
}

func TestWording(t *testing.T) {
	for got, want := range map[string]string{
		words.English.Say("file-count", "count", 1, "size", 2_500_000): "1 file, 2.5 MB",
		words.English.Say("file-count", "count", 1200, "size", 16<<20): "1,200 files, 16 MiB",
		words.Chinese.Say("empty-file", "file", "{file}"):              "{file} 是空文件。",
		words.Number("-1234567.8901") + words.Visible("\x1b[31m"):      "-1,234,567.8901␛[31m",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
