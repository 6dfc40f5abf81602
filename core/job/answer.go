package job

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/query"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// An Answer is an analysis's rows, ready to be drawn.
type Answer struct {
	ID      string         `json:"id"`
	Columns []table.Column `json:"columns,omitempty"`
	Rows    [][]*string    `json:"rows,omitempty"`
	Total   int            `json:"total"` // rows, of which these may be the first
	SQL     string         `json:"sql,omitempty"`
	CutTie  bool           `json:"cutTie,omitempty"`
	Picks   []query.Pick   `json:"picks,omitempty"`
	Zone    string         `json:"zone,omitempty"` // the offset at which times are given, if they had several
	Note    *string        `json:"note,omitempty"`
	Period  *Period        `json:"period,omitempty"`  // of a line
	Problem *notice.Notice `json:"problem,omitempty"` // why it has no rows
}

// A Result is an answer with its values.
type Result struct {
	Analysis recipe.Analysis
	*query.Result
	Problem *notice.Notice
}

// unanswerable lists the faults that concern one analysis alone.
var unanswerable = []string{"missing-table", "unknown-column", "wrong-type", "bad-value", "array-key", "key-types", "join-limit", "too-large",
	"missing-setting", "bad-setting", "bad-name", "repeated-name", "unknown-step", "circular-analysis",
	"stray-key", "compares-text", "tests-masked", "other-mask", "value-withheld"}

// Results runs every analysis that has a chart. Of a built-in job, it passes over
// those that the files do not allow, unless another reading is on offer.
func (j *Job) Results(ctx context.Context) (results []Result, err error) {
	j.engine.Sweep()
	for _, a := range j.Recipe.Analyses {
		if a.Chart.Kind == "" {
			continue
		}
		result, err := j.run(ctx, a)
		problem, isNotice := errors.AsType[*notice.Notice](err)
		switch {
		case err == nil:
		case !isNotice || !slices.Contains(unanswerable, problem.ID):
			return nil, err
		case problem.ID == "missing-table" && !j.hasFallback(a), problem.ID == "unknown-column" && j.Recipe.JobOf(a) != "":
			continue
		}
		results = append(results, Result{a, result, problem})
	}
	return results, nil
}

func (j *Job) hasFallback(a recipe.Analysis) bool {
	return slices.ContainsFunc(a.Choices, func(other recipe.Analysis) bool { return j.Table(other.From) != nil })
}

func (j *Job) run(ctx context.Context, a recipe.Analysis) (*query.Result, error) {
	if err := j.faultOf(a); err != nil {
		return nil, err
	}
	// The columns that one analysis lacks come in one pass, not in one each.
	for name, columns := range query.FindNeeds(j.Recipe, []recipe.Analysis{a}, func(name string) bool { return j.Table(name) != nil }) {
		t := j.Table(name)
		if t == nil {
			continue
		}
		wanted, grouped := t.wanted(columns)
		if _, err := t.whole(ctx, grouped, wanted...); err != nil {
			return nil, err
		}
	}
	return j.engine.Run(ctx, j.Recipe, a)
}

// Answers runs the analyses for drawing. Bars stop at maxBars rows; a line may have more points.
func (j *Job) Answers(ctx context.Context) ([]Answer, error) {
	const maxBars, maxPoints = 1000, 20_000
	results, err := j.Results(ctx)
	answers := make([]Answer, len(results))
	for i, r := range results {
		answers[i] = Answer{ID: r.Analysis.ID, Problem: r.Problem}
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
		answers[i] = Answer{ID: r.Analysis.ID, Columns: r.Columns, Rows: cells(values, 300), Total: r.Rows, SQL: r.SQL, CutTie: r.CutTie, Picks: r.Picks, Zone: r.Zone}
		answers[i].Period = j.period(r.Analysis, &answers[i])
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
	result, err := j.engine.Run(ctx, j.Recipe, *counting)
	if err != nil || result.Rows == 0 {
		return nil, err
	}
	values, err := result.Values(ctx, 1)
	if err != nil {
		return nil, err
	}
	return values[0].Cell(0), nil
}

// cells spells columns as rows, cutting each text to a length that can be shown.
func cells(columns []*table.Vector, limit int) [][]*string {
	if len(columns) == 0 {
		return nil
	}
	rows := make([][]*string, columns[0].Len())
	for row := range rows {
		for _, column := range columns {
			cell := column.Cell(row)
			if cell != nil {
				*cell = clean.Shorten(*cell, limit)
			}
			rows[row] = append(rows[row], cell)
		}
	}
	return rows
}

func (j *Job) result(ctx context.Context, id string) (*query.Result, error) {
	a := j.Recipe.Analysis(id)
	if a == nil {
		return nil, notice.New("missing-table", "table", id)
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
