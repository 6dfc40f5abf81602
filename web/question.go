package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/expr"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A question is the form for a new analysis.
type question struct {
	Table, Kind      string
	Label, Within    string
	WholeURL         bool
	Function, Column string
	Percent, N       int
	Ties, Order      string
	Bucket           string
	Filters          []recipe.Step
	Time, From, To   string
	filled           bool // From and To have been given their first values
	Lookup           struct{ Table, Column, Key, Bring string }
	Title            string
}

// askQuestion opens the form, empty or to change the analysis with an id.
func (p *Page) askQuestion(old *question, id string) {
	q := &question{Table: p.table().Name, Kind: "groups", N: 10, Percent: 95}
	if old != nil {
		q = new(recipe.Clone(*old))
	}
	p.dialog = &dialog{title: p.Say(either(old == nil, "new-analysis", "edit-analysis")), verb: "draw", body: func() app.UI { return p.questionForm(q) }}
	p.dialog.apply = func() {
		a := p.analysisOf(q)
		a.ID = cmp.Or(id, recipe.Unique("analysis", "-", func(id string) bool { return p.work.recipe.Analysis(id) != nil || p.work.recipe.Table(id) != nil }))
		r := recipe.Clone(*p.work.recipe)
		if existing := r.Analysis(a.ID); existing != nil {
			*existing = a
		} else {
			r.Analyses = slices.Insert(r.Analyses, 0, a)
		}
		p.cardState(a.ID).question = q
		p.editRequiring(a.ID, func(edited *recipe.Recipe) { *edited = r })
	}
}

// columnsOf lists the columns that a question can use: its table's, and the one that it looks up.
func (p *Page) columnsOf(q *question) []table.Column {
	columns := slices.Clone(p.tableNamed(q.Table).Columns)
	if other := p.tableNamed(q.Lookup.Table); other != nil && table.Find(other.Columns, q.Lookup.Bring) >= 0 && table.Find(columns, q.Lookup.Bring) < 0 {
		columns = append(columns, other.Columns[table.Find(other.Columns, q.Lookup.Bring)])
	}
	return columns
}

func isURL(c table.Column) bool {
	return c.Type.Kind == table.String && slices.ContainsFunc([]string{"url", "uri", "path", "referer"}, func(word string) bool { return strings.Contains(c.Name, word) })
}

func (p *Page) analysisOf(q *question) recipe.Analysis {
	columns := p.columnsOf(q)
	asked := recipe.Question{Labels: []string{q.Label}, Within: q.Within, Filters: slices.Clone(q.Filters), By: q.Column, N: max(q.N, 0), Ties: q.Ties, Lowest: q.Order == "lowest"}
	if len(columns) > len(p.tableNamed(q.Table).Columns) {
		asked.Lookup = &recipe.Step{Op: recipe.Lookup, Table: q.Lookup.Table, Columns: []string{q.Lookup.Column}, Keys: []string{q.Lookup.Key}, Bring: []string{q.Lookup.Bring}}
	}
	for _, bound := range [][2]string{{">=", q.From}, {"<", q.To}} {
		if q.Time != "" && bound[1] != "" {
			asked.Filters = append(asked.Filters, recipe.Step{Op: recipe.Filter, Column: q.Time, Test: bound[0], Value: strings.Replace(bound[1], "T", " ", 1)})
		}
	}
	for _, c := range columns {
		if (c.Name == q.Label || c.Name == q.Within) && c.Type.Kind == table.Array {
			asked.Explode = append(asked.Explode, c.Name)
		}
		asked.Path = asked.Path || c.Name == q.Label && isURL(c) && !q.WholeURL
	}
	switch {
	case q.Kind == "rows":
	case q.Function == "count":
		asked.Total = &recipe.Total{Function: "count", As: "row_count"}
	case q.Function == "percentile":
		asked.Total = &recipe.Total{Function: q.Function, Column: q.Column, Percent: q.Percent, As: fmt.Sprint("p", q.Percent, "_", q.Column)}
	default:
		asked.Total = &recipe.Total{Function: q.Function, Column: q.Column, As: q.Function + "_" + q.Column}
	}
	if q.Kind == "line" {
		asked.Bucket = q.Bucket
	}
	a := asked.Analysis()
	a.From, a.Title = q.Table, strings.TrimSpace(q.Title)
	return a
}

func isScalar(t table.Type) bool { return t.Kind != table.Array }

func (p *Page) questionForm(q *question) app.UI {
	tableField := when(len(p.work.shown.Tables) > 1, func() app.UI {
		return field(p.Say("field.table"), p.menu("question/table", q.Table, p.tableOptions(), func(name string) { *q = question{Table: name, Kind: "groups", N: q.N, Percent: q.Percent} }))
	})
	lookup := p.lookupFields(q)
	columns := p.columnsOf(q)
	times, numbers := columnOptions(columns, table.Type.IsTime), columnOptions(columns, table.Type.IsNumber)
	kinds, functions := []string{"groups"}, []string{"count", "distinct"}
	if len(numbers) > 0 {
		kinds, functions = append(kinds, "rows"), append(functions, "sum", "avg", "min", "max", "percentile")
	}
	labels := slices.Concat(columnOptions(columns, table.Type.IsText), columnOptions(columns, func(t table.Type) bool { return !t.IsText() }))
	if len(times) > 0 {
		kinds = append(kinds, "line")
	}
	if q.Kind == "line" {
		labels = times
	}
	label := field(p.Say("field.label-"+q.Kind), p.bound("question/label", &q.Label, labels))
	labelColumn := columns[table.Find(columns, q.Label)]
	function := when(q.Kind != "rows", func() app.UI {
		return field(p.Say("field.function"), p.bound("question/function", &q.Function, p.options("function.", functions...)))
	})
	if q.Kind != "rows" && q.Function == "distinct" {
		numbers = columnOptions(columns, isScalar)
	}
	others := slices.DeleteFunc(columnOptions(columns, nil), func(o option) bool { return o.value == q.Label })
	return el("div.stack", tableField,
		p.segments("question/kind", "switcher", p.Say("field.kind"), q.Kind, p.options("kind.", kinds...), func(kind string) { q.Kind = kind }),
		el("div.fields", label,
			when(q.Kind == "line", func() app.UI {
				buckets := slices.DeleteFunc([]string{"date", "minute-start", "hour-start", "month-start", "year"}, func(part string) bool { return !slices.Contains(expr.Parts(labelColumn.Type), part) })
				return field(p.Say("field.bucket"), p.bound("question/bucket", &q.Bucket, p.options("bucket.", buckets...)))
			}), function,
			when(q.Kind == "rows" || q.Function != "count", func() app.UI {
				return field(p.Say(either(q.Kind == "rows", "field.function", "field.of")), p.bound("question/column", &q.Column, numbers))
			}),
			when(q.Kind != "rows" && q.Function == "percentile", func() app.UI {
				return field(p.Say("field.percent"), p.count("question/percent", q.Percent, 1, func(n int) { q.Percent = n }, attrs{"max", 100}))
			}),
			field(p.Say("field.within"), p.menu("question/within", q.Within, append([]option{{"", p.Say("whole-table")}}, others...), func(name string) {
				q.Within, q.Ties = name, either(name == "", recipe.RowNumber, recipe.Rank)
			}))),
		when(isURL(labelColumn), func() app.UI {
			return p.checkbox("question/path", p.Say("without-query"), !q.WholeURL, func(on bool) { q.WholeURL = !on })
		}),
		when(q.Kind != "line", func() app.UI {
			return el("div.fields", field("N", p.count("question/n", q.N, 1, func(n int) { q.N = n }, attrs{"placeholder", p.Say("all")})),
				field(p.Say("field.order"), p.bound("question/order", &q.Order, p.options("order.", "highest", "lowest"))),
				field(p.Say("ties"), p.bound("question/ties", &q.Ties, p.options("ties.", recipe.TieRules...))))
		}),
		el("fieldset", el("legend", p.Say("only-rows")), p.timeFields(q, columns, times),
			each(q.Filters, func(i int, _ recipe.Step) app.UI {
				return el("div.fields.removable", p.conditionFields(fmt.Sprint("question/filter/", i), columns, &q.Filters[i]),
					p.iconButton(fmt.Sprint("question/unfilter/", i), "close", p.Say("remove"), true, func() { q.Filters = slices.Delete(q.Filters, i, i+1) }))
			}),
			el("div.row", p.button("question/add-filter", "small", p.Say("add-filter"), func() { q.Filters = append(q.Filters, recipe.Step{Op: recipe.Filter}) }),
				when(len(times) > 0 && q.Time == "", func() app.UI {
					return p.button("question/add-time", "small", p.Say("add-time-range"), func() { q.Time = times[0].value })
				}))),
		lookup,
		field(p.Say("field.title"), p.text("question/title", &q.Title, attrs{"placeholder", p.draftTitle(q)})))
}

func (p *Page) draftTitle(q *question) string {
	a := p.analysisOf(q)
	a.ID, a.Title = "draft", ""
	return p.Title(&recipe.Recipe{Tables: p.work.recipe.Tables, Analyses: []recipe.Analysis{a}}, a, &job.Answer{Total: a.Plan[len(a.Plan)-1].N})
}

// timeFields start at the first and the last time in the data, so that a picker opens in the right week.
func (p *Page) timeFields(q *question, columns []table.Column, times []option) app.UI {
	if q.Time == "" || len(times) == 0 {
		return nil
	}
	menu := p.menu("question/time", q.Time, times, func(name string) { q.Time, q.From, q.To, q.filled = name, "", "", false })
	at, kind, length := table.Find(columns, q.Time), "date", len("2024-01-31")
	if at >= 0 && columns[at].Type.Kind == table.Timestamp {
		kind, length = "datetime-local", len("2024-01-31T14:00")
	}
	if reply := p.detail(bridge.Request{Profile: &job.Look{Table: q.Table, FirstColumn: at, Columns: 1}}); reply != nil && !q.filled {
		if profile := reply.Profiles[q.Time]; profile.Min != nil {
			end, _ := time.Parse(time.DateOnly, (*profile.Max)[:len(time.DateOnly)]) // the core wrote it
			q.From = cmp.Or(q.From, ((*profile.Min)[:len(time.DateOnly)] + "T00:00")[:length])
			q.To = cmp.Or(q.To, end.AddDate(0, 0, 1).Format("2006-01-02T15:04")[:length])
		}
		q.filled = true
	}
	return el("div.fields.removable.period", field(p.Say("field.column"), menu),
		field(p.Say("field.from"), p.input("question/from", kind, "input", q.From, func(typed string) { q.From = typed })),
		field(p.Say("field.to"), p.input("question/to", kind, "input", q.To, func(typed string) { q.To = typed })),
		p.iconButton("question/untime", "close", p.Say("remove"), true, func() { q.Time = "" }))
}

func (p *Page) lookupFields(q *question) app.UI {
	own, l := p.tableNamed(q.Table), &q.Lookup
	tables := slices.DeleteFunc(p.tableOptions(), func(o option) bool { return o.value == q.Table })
	if len(tables) == 0 {
		return nil
	}
	fields := []app.UI{field(p.Say("field.table"), p.menu("question/lookup", l.Table, append([]option{{"", p.Say("none")}}, tables...), func(name string) {
		l.Table, l.Column, l.Key = name, sharedColumn(own, p.tableNamed(name)), sharedColumn(own, p.tableNamed(name))
	}))}
	if other := p.tableNamed(l.Table); other != nil {
		further := slices.DeleteFunc(slices.Clone(other.Columns), func(c table.Column) bool { return table.Find(own.Columns, c.Name) >= 0 })
		fields = append(fields, field(p.Say("field.bring"), p.bound("question/bring", &l.Bring, columnOptions(further, isScalar))),
			field(p.Say("field.own-key"), p.bound("question/own-key", &l.Column, columnOptions(own.Columns, isScalar))),
			field(p.Say("field.other-key"), p.bound("question/other-key", &l.Key, columnOptions(other.Columns, isScalar))))
	}
	return el("fieldset", el("legend", p.Say("look-up")), el("div.fields", fields))
}

// sharedColumn is the first name that two tables both have.
func sharedColumn(a, b *bridge.Table) string {
	for _, c := range cmp.Or(b, new(bridge.Table)).Columns {
		if table.Find(a.Columns, c.Name) >= 0 {
			return c.Name
		}
	}
	return ""
}
