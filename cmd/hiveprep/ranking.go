package main

import (
	"cmp"

	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// rankFlags change every analysis.
type rankFlags struct {
	N        int    `group:"Ranking" short:"n" name:"top" placeholder:"N" help:"How many rows each ranked list has."`
	Inner    int    `group:"Ranking" placeholder:"N" help:"The limits inside questions, such as the 50 most viewed whose related videos are counted."`
	Ties     string `group:"Ranking" enum:",row_number,rank,dense_rank" default:"" placeholder:"RULE" help:"row_number for exactly N rows; rank or dense_rank to include ties."`
	Category string `group:"Ranking" placeholder:"NAME" help:"For the analyses of one category."`
}

func (f rankFlags) apply(c *console, j *job.Job) error {
	outer := map[*recipe.Top]bool{}
	for _, a := range j.Recipe.Analyses {
		if tops := j.Recipe.Tops(a.ID); a.Chart.Kind == recipe.Bars && len(tops) > 0 {
			outer[tops[len(tops)-1]] = true
		}
	}
	for _, a := range j.Recipe.Analyses {
		for _, top := range j.Recipe.Tops(a.ID) {
			switch {
			case !outer[top]:
				top.N = cmp.Or(f.Inner, top.N)
			case top.N > 0:
				top.N = cmp.Or(f.N, top.N)
				fallthrough
			default:
				top.Ties = cmp.Or(f.Ties, top.Ties)
			}
		}
	}
	if f.N < 0 || f.Inner < 0 {
		return notice.New(notice.BadSetting, "setting", "N", "value", min(f.N, f.Inner), "allowed", "1, 2, 3 …")
	}
	if f.Category == "" {
		return nil
	}
	j.Recipe.Pick("", f.Category)
	results, err := j.Results(c.ctx)
	for _, r := range results {
		if r.Problem == nil && len(r.Picks) > 0 {
			return recipe.CheckSetting("--category", f.Category, r.Picks[0].Options...)
		}
	}
	return cmp.Or(err, error(notice.New(notice.UnknownColumn, "column", "category")))
}
