package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"hiveprep/bridge"
	"hiveprep/core/answer"
	"hiveprep/core/lower"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// The kinds of question.
const (
	Groups = "groups"
	Rows   = "rows"
	Line   = "line"
)

// A QuestionForm is an analysis being written.
type QuestionForm struct {
	Table, Kind      string
	Label, Within    string
	WholeURL         bool
	Function, Column string
	Percent, N       int
	Ties             string
	Lowest           bool
	Bucket           string
	Filters          []recipe.Filter
	Time, From, To   string
	Lookup           struct{ Table, Column, Key, Bring string }
	Title            string

	Editing   string // the id of the analysis that is changed, or nothing for a new one
	Tables    []bridge.Table
	aggregate recipe.Aggregate // as it was opened, with a name that others may use
	hasRange  bool             // From and To have been given their first values
}

// NewQuestion opens the form for a new analysis. It returns nil if the table has gone.
func (s *Session) NewQuestion(name string) *QuestionForm {
	if s.Table(name) == nil {
		return nil
	}
	f := &QuestionForm{Tables: s.Shown.Tables, N: 10, Percent: 95}
	f.SetTable(name)
	return f
}

// EditQuestion opens the form of an analysis. It returns nil if the form cannot say all that the analysis does.
func (s *Session) EditQuestion(id string) *QuestionForm {
	r := s.Recipe()
	if s.Shown == nil || r.Analysis(id) == nil || r.JobOf(*r.Analysis(id)) != "" {
		return nil
	}
	a := *r.Analysis(id)
	q, isQuestion := recipe.QuestionOf(a)
	f := s.NewQuestion(a.From)
	if !isQuestion || f == nil || !f.canHold(q) {
		return nil
	}
	current := func(t, name string) string { // a column may be named as it was before a rename
		if spec := r.Table(t); spec != nil && (q.Lookup == nil || t != a.From || name != recipe.LinkOf(q.Lookup).Bring[0]) {
			return spec.NameOf(spec.Origin(name))
		}
		return name
	}
	f.Editing, f.Title, f.Bucket, f.WholeURL = id, a.Title, q.Bucket, !q.Path
	f.Label, f.Within = current(a.From, q.Labels[0]), current(a.From, q.Within)
	f.Kind, f.Column = Rows, current(a.From, q.By)
	if q.Aggregate != nil {
		f.aggregate = *q.Aggregate
		f.aggregate.Column = current(a.From, q.Aggregate.Column)
		f.Kind, f.Function, f.Column, f.Percent = Groups, f.aggregate.Function, f.aggregate.Column,
			cmp.Or(f.aggregate.Percent, f.Percent)
	}
	if q.Bucket != "" {
		f.Kind = Line
	} else {
		f.N, f.Ties, f.Lowest = q.N, q.Ties, q.Lowest
	}
	for _, written := range q.Filters {
		filter := opened(&written).(*recipe.Filter)
		filter.Column = current(a.From, filter.Column)
		f.Filters = append(f.Filters, *filter)
	}
	if l, looksUp := q.Lookup.(*recipe.Lookup); looksUp {
		f.Lookup.Table, f.Lookup.Column = l.Table, current(a.From, l.Columns[0])
		f.Lookup.Key, f.Lookup.Bring = current(l.Table, l.Keys[0]), l.Bring[0]
	}
	return f
}

func (f *QuestionForm) canHold(q recipe.Question) bool {
	l, _ := q.Lookup.(*recipe.Lookup)
	t := cmp.Or(q.Aggregate, &recipe.Aggregate{Function: "sum"})
	hasOneKey := l == nil || len(l.Columns) == 1 && len(l.Keys) == 1 && len(l.Bring) == 1 && f.table(l.Table) != nil
	isPlain := t.Function != "share" && (t.Function != "count" || t.Column == "")
	explodesOthers := slices.ContainsFunc(q.Explode, func(name string) bool {
		return name != q.Labels[0] && name != q.Within
	})
	return len(q.Labels) == 1 && hasOneKey && isPlain && !explodesOthers && (q.Aggregate != nil || q.Bucket == "") &&
		(!q.Path || namesURL(q.Labels[0]))
}

func (f *QuestionForm) table(name string) *bridge.Table {
	if at := slices.IndexFunc(f.Tables, func(t bridge.Table) bool { return t.Name == name }); at >= 0 {
		return &f.Tables[at]
	}
	return nil
}

// Own lists the columns of the question's table.
func (f *QuestionForm) Own() []table.Column { return f.table(f.Table).Columns }

// LookedUp lists those of the table that it looks in, if any.
func (f *QuestionForm) LookedUp() []table.Column {
	return cmp.Or(f.table(f.Lookup.Table), new(bridge.Table)).Columns
}

// Bringable lists the columns that the lookup can add.
func (f *QuestionForm) Bringable() []table.Column {
	return slices.DeleteFunc(Only(f.LookedUp(), recipe.IsScalar), func(c table.Column) bool {
		return table.Find(f.Own(), c.Name) >= 0
	})
}

// Columns lists those that the question can use: its table's, and the one that it looks up.
func (f *QuestionForm) Columns() []table.Column {
	brought := slices.DeleteFunc(f.Bringable(), func(c table.Column) bool { return c.Name != f.Lookup.Bring })
	return slices.Concat(f.Own(), brought)
}

// Kinds lists the kinds of question that the columns allow.
func (f *QuestionForm) Kinds() []string {
	kinds := []string{Groups}
	if f.Kind == Rows || len(Only(f.Columns(), table.Type.IsNumber)) > 0 {
		kinds = append(kinds, Rows)
	}
	if f.Kind == Line || len(f.Times()) > 0 {
		kinds = append(kinds, Line)
	}
	return kinds
}

// Functions lists the aggregates that they allow.
func (f *QuestionForm) Functions() []string {
	if len(Only(f.Columns(), table.Type.IsNumber)) == 0 && f.aggregate.Column == "" {
		return []string{"count", "distinct"}
	}
	return []string{"count", "distinct", "sum", "avg", "min", "max", "percentile"}
}

// Times lists the columns of dates and timestamps.
func (f *QuestionForm) Times() []table.Column { return Only(f.Columns(), table.Type.IsTime) }

// Labels lists the columns that can name the bars, or place the points.
func (f *QuestionForm) Labels() []table.Column {
	if f.Kind == Line {
		return f.Times()
	}
	return slices.Concat(Only(f.Columns(), table.Type.IsText),
		Only(f.Columns(), func(t table.Type) bool { return !t.IsText() }))
}

// Panels lists the columns that can divide the chart.
func (f *QuestionForm) Panels() []table.Column {
	return slices.DeleteFunc(f.Columns(), func(c table.Column) bool { return c.Name == f.Label })
}

// Measures lists the columns that can be ranked by, or aggregated.
func (f *QuestionForm) Measures() []table.Column {
	if f.Kind != Rows && f.Function == "distinct" {
		return Only(f.Columns(), recipe.IsScalar)
	}
	return Only(f.Columns(), table.Type.IsNumber)
}

// Buckets lists the periods of a line.
func (f *QuestionForm) Buckets() []string {
	parts := lower.Parts(TypeOf(f.Columns(), f.Label))
	return slices.DeleteFunc([]string{"date", "minute-start", "hour-start", "month-start", "year"},
		func(part string) bool {
			return !slices.Contains(parts, part)
		})
}

func namesURL(name string) bool {
	return slices.ContainsFunc([]string{"url", "uri", "path", "referer"}, func(word string) bool {
		return strings.Contains(name, word)
	})
}

// LabelsByURL reports whether the labels may have query strings.
func (f *QuestionForm) LabelsByURL() bool {
	return TypeOf(f.Columns(), f.Label).Kind == table.String && namesURL(f.Label)
}

// SetTable starts the question again on a table.
func (f *QuestionForm) SetTable(name string) {
	*f = QuestionForm{Table: name, Kind: Groups, N: f.N, Percent: f.Percent, Editing: f.Editing, Tables: f.Tables}
	f.Tidy()
}

// SetWithin divides the chart by a column. A list for each group starts with its ties included.
func (f *QuestionForm) SetWithin(name string) {
	f.Within, f.Ties = name, recipe.Rank
	if name == "" {
		f.Ties = recipe.RowNumber
	}
}

// SetLookup looks in another table, or none, by the first name that the two share.
func (f *QuestionForm) SetLookup(name string) {
	l := &f.Lookup
	brought := l.Bring
	l.Table, l.Column, l.Key, l.Bring = name, "", "", ""
	for _, c := range slices.Backward(f.LookedUp()) {
		if table.Find(f.Own(), c.Name) >= 0 {
			l.Column, l.Key = c.Name, c.Name
		}
	}
	f.forget(brought)
}

// SetBring changes the column that the lookup adds.
func (f *QuestionForm) SetBring(name string) {
	brought := f.Lookup.Bring
	f.Lookup.Bring = name
	f.forget(brought)
}

// forget clears the fields that name a column which the person has just taken away.
func (f *QuestionForm) forget(column string) {
	for _, name := range []*string{&f.Label, &f.Within, &f.Column, &f.Time} {
		if *name == column {
			*name = ""
		}
	}
}

// SetTime limits the rows to a range of a column of times, or of none.
func (f *QuestionForm) SetTime(name string) { f.Time, f.From, f.To, f.hasRange = name, "", "", false }

// StartRange fills an empty range with the first and the last time in the data,
// so that a picker opens in the right week.
func (f *QuestionForm) StartRange(profile answer.Profile) {
	if !f.hasRange && profile.Min != nil {
		length := len("2024-01-31")
		if TypeOf(f.Columns(), f.Time).Kind == table.Timestamp {
			length = len("2024-01-31T14:00")
		}
		end, _ := time.Parse(time.DateOnly, (*profile.Max)[:len(time.DateOnly)]) // the core wrote it
		f.From = cmp.Or(f.From, ((*profile.Min)[:len(time.DateOnly)] + "T00:00")[:length])
		f.To = cmp.Or(f.To, end.AddDate(0, 0, 1).Format("2006-01-02T15:04")[:length])
	}
	f.hasRange = true
}

// Tidy makes the fields agree with each other.
func (f *QuestionForm) Tidy() {
	if l := &f.Lookup; l.Table != "" {
		chooseColumn(&l.Bring, f.LookedUp(), f.Bringable())
		chooseColumn(&l.Column, f.Own(), Only(f.Own(), recipe.IsScalar))
		chooseColumn(&l.Key, f.LookedUp(), Only(f.LookedUp(), recipe.IsScalar))
	}
	all := f.Columns()
	chooseColumn(&f.Label, all, f.Labels())
	if f.Within == f.Label {
		f.SetWithin("")
	}
	choose(&f.Function, f.Functions()...)
	if f.Column != f.aggregate.Column || f.Function != f.aggregate.Function || f.Kind == Rows {
		chooseColumn(&f.Column, all, f.Measures())
	}
	if f.Kind == Line && !slices.Contains(lower.Parts(TypeOf(all, f.Label)), f.Bucket) {
		choose(&f.Bucket, f.Buckets()...)
	}
	choose(&f.Ties, recipe.TieRules...)
	for i := range f.Filters {
		TidyCondition(&f.Filters[i].Column, &f.Filters[i].Condition, all)
	}
}

// Analysis is what the form says, without an id.
func (f *QuestionForm) Analysis() recipe.Analysis {
	q := recipe.Question{
		Labels: []string{f.Label}, Within: f.Within, Filters: recipe.Clone(f.Filters), By: f.Column,
		Path: f.LabelsByURL() && !f.WholeURL, N: max(f.N, 0), Ties: f.Ties, Lowest: f.Lowest,
	}
	for i := range q.Filters {
		if !q.Filters[i].TakesValue() {
			q.Filters[i].Value = ""
		}
	}
	if l := f.Lookup; l.Table != "" && l.Bring != "" {
		q.Lookup = &recipe.Lookup{Table: l.Table, Columns: []string{l.Column}, Keys: []string{l.Key},
			Bring: []string{l.Bring}}
	}
	for _, bound := range [][2]string{{">=", f.From}, {"<", f.To}} {
		if f.Time != "" && bound[1] != "" {
			q.Filters = append(q.Filters, *recipe.NewFilter(f.Time, bound[0], strings.Replace(bound[1], "T", " ", 1)))
		}
	}
	for _, c := range f.Columns() {
		if (c.Name == f.Label || c.Name == f.Within) && c.Type.Kind == table.Array {
			q.Explode = append(q.Explode, c.Name)
		}
	}
	if f.Kind != Rows {
		q.Aggregate = new(f.asAggregate())
	}
	if f.Kind == Line {
		q.Bucket = cmp.Or(f.Bucket, "date")
	}
	a := q.Analysis()
	a.From, a.Title = f.Table, strings.TrimSpace(f.Title)
	return a
}

func (f *QuestionForm) asAggregate() recipe.Aggregate {
	aggregate := recipe.Aggregate{Function: f.Function, Column: f.Column, As: f.Function + "_" + f.Column}
	switch f.Function {
	case "count":
		aggregate.Column, aggregate.As = "", "row_count"
	case "percentile":
		aggregate.Percent, aggregate.As = f.Percent, fmt.Sprint("p", f.Percent, "_", f.Column)
	}
	if aggregate.Function == f.aggregate.Function && aggregate.Column == f.aggregate.Column &&
		aggregate.Percent == f.aggregate.Percent {
		return f.aggregate
	}
	return aggregate
}

// SubmitQuestion puts a form's analysis into the recipe. It is refused if it has no answer.
func (s *Session) SubmitQuestion(f *QuestionForm, done Done) {
	asked, editing := f.Analysis(), f.Editing
	s.submit(func(next *state) (bridge.Required, error) {
		r, a := next.recipe, recipe.Clone(asked)
		old := r.Analysis(editing)
		switch {
		case s.Table(a.From) == nil:
			return bridge.Required{}, gone(a.From)
		case editing != "" && old == nil:
			return bridge.Required{}, gone(editing)
		case editing != "":
			a.ID, a.Card, a.Note = old.ID, old.Card, old.Note
			*old = a
		default:
			a.ID = recipe.Unique("analysis", "-", func(id string) bool { return r.Analysis(id) != nil || r.Table(id) != nil })
			r.Analyses = slices.Insert(r.Analyses, 0, a)
		}
		return bridge.Required{Analysis: a.ID}, nil
	}, done)
}
