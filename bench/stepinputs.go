//go:build !js

package main

import (
	"context"
	"os"
	"path/filepath"

	"hiveprep/core/clean"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/table"
	"hiveprep/internal/must"
)

// stepInputs are the plain table, each with a recipe that has one step. Renaming and dropping touch no value.
var stepInputs = []input{
	withStep(recipe.Step{Op: &clean.Retype{Column: "zip", Type: table.String.Type()}}),
	withStep(recipe.Step{Op: &clean.Trim{Column: "note"}}),
	withStep(recipe.Step{Op: &clean.Replace{Column: "email", Find: "example", With: "sample"}}),
	withStep(recipe.Step{Op: &clean.Split{Column: "customer", Separator: ", "}}),
	withStep(recipe.Step{Op: &recipe.Gather{Column: "note"}}),
	withStep(recipe.Step{Op: recipe.NewFilter("quantity", ">", "1")}),
	withStep(recipe.Step{Op: &recipe.Derive{Column: "order_date", Part: "month", As: "month"}}),
	withStep(recipe.Step{Op: &recipe.Mask{Column: "email", Method: "md5"}}),
	withStep(recipe.Step{Op: &recipe.Dedupe{Method: "first"}}),
	withStep(recipe.Step{Op: &recipe.Rekey{Column: "order_id"}}),
	withStep(recipe.Step{Op: &recipe.Exists{Columns: []string{"region"}, Table: "regions", Keys: []string{"name"}}}),
	withRecipe("partition", func(t *recipe.Table) { t.Output.Partition = []string{"region"} }),
}

func withStep(step recipe.Step) input {
	return withRecipe(step.Name(), func(t *recipe.Table) {
		if step.IsTableStep() {
			t.TableSteps = append(t.TableSteps, step)
		} else {
			t.Steps = append(t.Steps, step)
		}
	})
}

func withRecipe(name string, change func(*recipe.Table)) input {
	return input{name: "step-" + name, rows: 100_000, write: func(dir string, rows int) int64 {
		texts := map[string][]byte{
			"orders.csv": sampleText("orders", rows), "regions.csv": []byte("name,rank\nEast,1\nWest,2\n"),
		}
		var files []source.File
		for name, text := range texts {
			files = append(files, source.FromBytes(name, text))
		}
		r := must.Get(
			recipe.Load(
				must.Get((&job.Host{Workers: 1}).Load(context.Background(), job.Request{Files: files}, nil)).SaveRecipe()))
		change(r.Table("orders"))
		texts["recipe.json"] = r.Save()
		for name, text := range texts {
			must.Do(os.WriteFile(filepath.Join(dir, name), text, 0o666))
		}
		return int64(len(texts["orders.csv"]))
	}}
}
