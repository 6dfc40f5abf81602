package job_test

import (
	"fmt"
	"strings"
	"testing"

	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/work"
	"hiveprep/internal/must"
)

// eightColumns has distinct numbers, each column of which takes 0.4 MB.
func eightColumns() []source.File {
	var text strings.Builder
	text.WriteString("a,b,c,d,e,f,g,h\n")
	for row := range 50_000 {
		text.WriteString(strings.Repeat(fmt.Sprint(-row, ","), 7) + fmt.Sprintln(-row))
	}
	return files("t.csv", text.String())
}

// asker loads files with no analysis, and gives a way to ask one and to learn how many passes that took.
func asker(list []source.File, memory int64) func(analyses ...recipe.Analysis) (answer string, passes int) {
	host, passes := newHost(), 0
	host.Memory, host.Progress = memory, func(p work.Progress) {
		if p.Stage == "read" && p.Done == p.Total {
			passes++
		}
	}
	j := must.Get(host.Load(ctx, job.Request{Files: list, NoAnalyses: true}, nil))
	return func(analyses ...recipe.Analysis) (string, int) {
		r := recipe.Clone(*j.Recipe)
		r.Analyses, passes = analyses, 0
		j = must.Get(host.Load(ctx, job.Request{Files: list, Recipe: &r}, j))
		return answerOf(j, "q"), passes
	}
}

func leastOf(columns ...string) recipe.Analysis {
	group := new(recipe.Group)
	for _, c := range columns {
		group.Aggregates = append(group.Aggregates, recipe.Aggregate{Function: "min", Column: c, As: c})
	}
	return recipe.Analysis{
		ID: "q", From: "t", Plan: recipe.StepsOf(group), Chart: recipe.Chart{Kind: recipe.Bars, Value: columns[0]},
	}
}

func TestColumnsMakeWayForOthers(t *testing.T) {
	ask := asker(eightColumns(), 3<<20)
	for i, column := range strings.Fields("a b c d e f g h g a") {
		got, passes := ask(leastOf(column))
		wantEqual(t, column, got, "-49999")
		wantEqual(t, fmt.Sprint("passes for question ", i), passes, map[bool]int{false: 1}[i == 8])
	}
}

func TestMissingColumnsShareAPass(t *testing.T) {
	got, passes := asker(eightColumns(), 0)(leastOf(strings.Fields("a b c d e f g h")...))
	wantEqual(t, "answer", got, strings.Repeat("-49999|", 7)+"-49999")
	wantEqual(t, "passes", passes, 1)
}

// Were an analysis expanded wherever it is used, this would take 2^40 steps.
func TestAnAnalysisIsExpandedOnce(t *testing.T) {
	analyses := []recipe.Analysis{{ID: "s0", From: "t"}}
	for i := range 40 {
		earlier := fmt.Sprint("s", i)
		join := &recipe.Join{Table: earlier, Columns: []string{"a"}, Keys: []string{"a"}}
		analyses = append(analyses, recipe.Analysis{ID: fmt.Sprint("s", i+1), From: earlier, Plan: recipe.StepsOf(join)})
	}
	last := leastOf("a")
	last.From = "s40"
	got, _ := asker(files("t.csv", "a,b\n1,x\n2,y\n"), 0)(append(analyses, last)...)
	wantEqual(t, "answer", got, "1")
}
