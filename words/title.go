package words

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"hiveprep/core/answer"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// QuestionID is the message that words a built-in analysis or one made after it, or nothing for any other.
func QuestionID(r *recipe.Recipe, a recipe.Analysis) string {
	if from := r.JobOf(a); from != "" {
		return "question." + strings.TrimPrefix(a.ID, from+"-")
	}
	if a.Question != "" {
		return "question." + a.Question
	}
	return ""
}

// Title is the question that an analysis answers.
func (l Language) Title(r *recipe.Recipe, a recipe.Analysis, answer *answer.Answer) string {
	if a.Title != "" {
		return a.Title
	}
	id := QuestionID(r, a)
	if !Has(id) {
		return l.describe(r, a, answer)
	}
	var args []any
	for i, top := range r.Tops(a.ID) {
		args = append(args, "n"+strconv.Itoa(i+1), top.N)
	}
	for _, pick := range answer.Picks {
		args = append(args, "pick", pick.Value)
	}
	return l.Say(id, args...)
}

// heading is what to call a column: the file's own name for it, unless that is a log format's variable.
func heading(t *recipe.Table, name string) string {
	if t != nil && t.Layout.LogFormat == "" && t.Column(name) != nil {
		return table.Column{Name: name, Header: t.Column(name).Header, Unit: t.Column(name).Unit}.Caption()
	}
	return name
}

// describe makes a title from a plan.
func (l Language) describe(r *recipe.Recipe, a recipe.Analysis, answer *answer.Answer) string {
	name := func(column string) string { return heading(r.Root(a), column) }
	var labels, conditions []string
	for _, label := range a.Chart.Label {
		labels = append(labels, name(label))
	}
	value, id, n, bucket := name(a.Chart.Value), "title.rows", 0, ""
	for _, step := range r.Steps(a.ID) {
		switch op := step.Op.(type) {
		case *recipe.Group:
			if at := slices.IndexFunc(op.Aggregates, func(t recipe.Aggregate) bool {
				return t.As == a.Chart.Value
			}); at >= 0 {
				aggregate := op.Aggregates[at]
				value = l.Say("total."+aggregate.Function, "column", name(aggregate.Column), "percent", aggregate.Percent)
				id = "title.groups"
			}
		case *recipe.Filter:
			conditions = append(conditions, l.Condition(name(op.Column), op.Condition))
		case *recipe.Derive:
			bucket = op.Part // a line's last
		case *recipe.Top:
			n = op.N
			if op.Lowest {
				id += "-lowest"
			}
		}
	}
	switch {
	case a.Chart.Kind == recipe.Line:
		id = "title.line"
	case n == 0, answer.Total < n && answer.Problem == nil && strings.HasPrefix(id, "title.groups"):
		id = "title.all"
	}
	title := l.Say(id, "n", n, "label", strings.Join(labels, ", "), "value", value, "bucket", bucket)
	if a.Chart.Panel != "" {
		title = l.Say("title.within", "title", title, "column", name(a.Chart.Panel))
	}
	if len(conditions) > 0 {
		title = l.Say("title.where", "title", title, "conditions", strings.Join(conditions, l.Say("title.and")))
	}
	first, size := utf8.DecodeRuneInString(title)
	return string(unicode.ToUpper(first)) + title[size:]
}

// Condition words a step's test of a column.
func (l Language) Condition(column string, test recipe.Condition) string {
	if !test.TakesValue() {
		test.Value = ""
	}
	return strings.TrimSpace(column + " " + l.Say("test."+test.Test) + " " + test.Value)
}

// Cell is a value for showing: NULL and empty text by name, and nothing that is invisible.
func (l Language) Cell(cell *string) string {
	switch {
	case cell == nil:
		return "NULL"
	case *cell == "":
		return l.Say("empty-text")
	}
	return Visible(*cell)
}

// Amount is Cell for a value that is charted.
func (l Language) Amount(cell *string, t table.Type) string {
	if cell == nil || !t.IsNumber() {
		return l.Cell(cell)
	}
	return Number(*cell)
}
