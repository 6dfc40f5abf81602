package job

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"

	"hiveprep/core/answer"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// A Result is an answer with its values.
type Result struct {
	Analysis recipe.Analysis
	*answer.Result
	Problem *notice.Notice
}

// Results runs every analysis that has a chart. Of a built-in job, it passes over
// those that the files do not allow, unless another reading is on offer.
func (j *Job) Results(ctx context.Context) (results []Result, err error) {
	j.asker.Sweep()
	for _, a := range j.Recipe.Analyses {
		if a.Chart.Kind == "" {
			continue
		}
		result, err := j.run(ctx, a)
		problem, isNotice := errors.AsType[*notice.Notice](err)
		switch {
		case err == nil:
		case !isNotice || problem.Severity() != notice.OfOneAnalysis:
			return nil, err
		case problem.ID == notice.MissingTable && !j.hasFallback(a), problem.ID == notice.UnknownColumn &&
			j.Recipe.JobOf(a) != "":
			continue
		}
		results = append(results, Result{a, result, problem})
	}
	return results, nil
}

func (j *Job) hasFallback(a recipe.Analysis) bool {
	return slices.ContainsFunc(a.Choices, func(other recipe.Analysis) bool { return j.Table(other.From) != nil })
}

func (j *Job) run(ctx context.Context, a recipe.Analysis) (*answer.Result, error) {
	if err := j.faultOf(a); err != nil {
		return nil, err
	}
	j.budget.Begin()
	return j.asker.Analyse(ctx, j.Recipe, a)
}

// Answers runs the analyses for drawing. Bars stop at maxBars rows; a line may have more points.
func (j *Job) Answers(ctx context.Context) ([]answer.Answer, error) {
	const maxBars, maxPoints = 1000, 20_000
	results, err := j.Results(ctx)
	answers := make([]answer.Answer, len(results))
	for i, r := range results {
		answers[i] = answer.Answer{ID: r.Analysis.ID, Problem: r.Problem}
		if r.Problem != nil {
			continue
		}
		limit := maxBars
		if r.Analysis.Chart.Kind == recipe.Line {
			limit = maxPoints
		}
		values, err := r.Values(ctx, limit)
		if err != nil {
			return nil, err
		}
		answers[i] = answer.Answer{ID: r.Analysis.ID, Columns: r.Columns, Rows: answer.Cells(values, 300), Total: r.Rows,
			SQL: r.SQL(), CutTie: r.CutTie, Picks: r.Picks, Zone: r.Zone}
		answers[i].Period = j.asker.Period(j.Recipe, r.Analysis, &answers[i])
		if answers[i].Note, err = j.note(ctx, r.Analysis); err != nil {
			return nil, err
		}
	}
	return answers, err
}

func (j *Job) note(ctx context.Context, a recipe.Analysis) (*string, error) {
	counting := j.Recipe.Analysis(a.Note)
	if counting == nil {
		return nil, nil
	}
	if j.faultOf(*counting) != nil {
		return nil, nil
	}
	result, err := j.run(ctx, *counting)
	if err != nil || result.Rows == 0 {
		return nil, err
	}
	values, err := result.Values(ctx, 1)
	if err != nil {
		return nil, err
	}
	return values[0].Cell(0), nil
}

func (j *Job) result(ctx context.Context, id string) (*answer.Result, error) {
	a := j.Recipe.Analysis(id)
	if a == nil {
		return nil, notice.New(notice.MissingTable, "table", id)
	}
	return j.run(ctx, *a)
}

// WriteCSV writes all of an analysis's rows for a spreadsheet.
func (j *Job) WriteCSV(ctx context.Context, id string, w io.Writer) error {
	result, err := j.result(ctx, id)
	if err == nil {
		err = j.RefusalFor(*j.Recipe.Analysis(id))
	}
	if err != nil {
		return err
	}
	values, err := result.Values(ctx, math.MaxInt)
	if err != nil {
		return err
	}
	out, line := NewSheet(w), make([]string, len(values))
	for i, c := range result.Columns {
		line[i] = Inert(cmp.Or(c.Header, c.Name))
	}
	out.Row(line...)
	for row := range result.Rows {
		for i, v := range values {
			line[i] = *cmp.Or(v.Cell(row), new(""))
			if v.Type.IsText() {
				line[i] = Inert(line[i])
			}
		}
		out.Row(line...)
	}
	return out.Close()
}
