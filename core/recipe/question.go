package recipe

import (
	"bytes"
	"slices"
)

// A Question is an analysis as a person puts it. Both the first charts of a
// guessed table and the page's form for a new analysis make one.
type Question struct {
	Lookup  Operation // a Lookup or a Join, for columns brought from another table
	Explode []string  // the arrays among Labels and Within
	Filters []Filter
	Labels  []string
	Within  string
	Path    bool // the first label is a URL, to be taken without its query string

	Aggregate *Aggregate // ranks groups of Labels by this; without it, rows are ranked by By
	By        string
	Bucket    string // with an Aggregate, draws a line over this part of the time in Labels

	N      int
	Ties   string
	Lowest bool
}

// Analysis makes the plan and the chart. The caller gives it an id and a table.
func (q Question) Analysis() Analysis {
	var plan []Operation
	if q.Lookup != nil {
		plan = append(plan, q.Lookup)
	}
	for _, filter := range q.Filters {
		plan = append(plan, &filter)
	}
	for _, array := range q.Explode {
		plan = append(plan, &Explode{Column: array})
	}
	var within []string
	if q.Within != "" {
		within = []string{q.Within}
	}
	labels := slices.DeleteFunc(slices.Clone(q.Labels), func(label string) bool { return label == q.Within })
	keys, value := slices.Concat(within, labels), q.By
	if q.Path {
		plan = append(plan, &Derive{Column: q.Labels[0], Part: "path", As: q.Labels[0]})
	}
	if q.Bucket != "" {
		plan = append(plan, &Derive{Column: labels[0], Part: q.Bucket, As: labels[0]})
	}
	if q.Aggregate != nil {
		aggregate := *q.Aggregate
		aggregate.As = Unique(aggregate.As[:min(len(aggregate.As), maxName-10)], "_", func(name string) bool {
			return slices.Contains(keys, name)
		})
		plan, value = append(plan, &Group{Columns: keys, Aggregates: []Aggregate{aggregate}}), aggregate.As
	}
	a := Analysis{Columns: keys, Chart: Chart{Kind: Bars, Label: labels, Value: value, Panel: q.Within}}
	if !slices.Contains(keys, value) {
		a.Columns = append(slices.Clip(keys), value)
	}
	if q.Bucket != "" {
		a.Plan, a.Chart.Kind = StepsOf(append(plan, &Sort{Columns: keys})...), Line
		return a
	}
	top := &Top{Column: value, Columns: labels, Within: within, N: q.N, Ties: q.Ties, Lowest: q.Lowest}
	a.Plan = StepsOf(append(plan, top)...)
	a.Columns = append(a.Columns, RankColumn(a.Columns))
	return a
}

// RankColumn names the column that a top step adds, given those that it ranks by: the data may have a rank of its own.
func RankColumn(others []string) string {
	return Unique("rank", "_", func(name string) bool { return slices.Contains(others, name) })
}

// QuestionOf reads an analysis as a question. It reports false if no question gives the same analysis.
func QuestionOf(a Analysis) (q Question, ok bool) {
	q.Labels, q.Within, q.By = a.Chart.Label, a.Chart.Panel, a.Chart.Value
	for _, step := range a.Plan {
		switch op := step.Op.(type) {
		case *Lookup:
			q.Lookup = op
		case *Filter:
			q.Filters = append(q.Filters, *op)
		case *Explode:
			q.Explode = append(q.Explode, op.Column)
		case *Derive:
			if op.Part == "path" {
				q.Path = true
			} else {
				q.Bucket = op.Part
			}
		case *Group:
			if len(op.Aggregates) == 1 {
				q.Aggregate = &op.Aggregates[0]
			}
		case *Top:
			q.N, q.Ties, q.Lowest = op.N, op.Ties, op.Lowest
		}
	}
	if len(q.Labels) == 0 || slices.Contains(q.Labels, q.Within) || len(a.Choices) > 0 {
		return q, false
	}
	asked := q.Analysis()
	return q, bytes.Equal(Key([]any{asked.Plan, asked.Columns, asked.Chart}), Key([]any{a.Plan, a.Columns, a.Chart}))
}
