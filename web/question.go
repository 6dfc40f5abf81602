package web

import (
	"fmt"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/answer"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/web/session"
)

func (p *Page) askNewQuestion() {
	p.askQuestion(func() *session.QuestionForm { return p.session.NewQuestion(p.table().Name) })
}

// askQuestion opens the form of an analysis, once the changes under way are made.
func (p *Page) askQuestion(open func() *session.QuestionForm) {
	p.session.Then(func() {
		if p.session.Shown == nil {
			return
		}
		if q := open(); q != nil {
			p.dialog = &dialog{title: p.Say(either(q.Editing == "", "new-analysis", "edit-analysis")),
				verb: "draw", tidy: q.Tidy,
				body:  func() app.UI { return p.questionForm(q) },
				apply: func(done session.Done) { p.session.SubmitQuestion(q, done) }}
		}
	})
}

func tableOptions(tables []bridge.Table, except string) (options []option) {
	for _, t := range tables {
		if t.Name != except {
			options = append(options, option{t.Name, t.Name})
		}
	}
	return options
}

func (p *Page) questionForm(q *session.QuestionForm) app.UI {
	isRows, isLine := q.Kind == session.Rows, q.Kind == session.Line
	return el("div.stack",
		when(len(q.Tables) > 1, func() app.UI {
			return field(p.Say("field.table"), p.menu("question/table", q.Table, tableOptions(q.Tables, ""), q.SetTable))
		}),
		p.segments("question/kind", "switcher", p.Say("field.kind"), q.Kind, p.options("kind.", q.Kinds()...),
			into(&q.Kind)),
		el("div.fields",
			field(p.Say("field.label-"+q.Kind), p.columnMenu("question/label", q.Label, q.Labels(), into(&q.Label))),
			when(isLine, func() app.UI {
				return field(p.Say("field.bucket"), p.bound("question/bucket", &q.Bucket, p.options("bucket.", q.Buckets()...)))
			}),
			when(!isRows, func() app.UI {
				return field(p.Say("field.function"),
					p.bound("question/function", &q.Function, p.options("function.", q.Functions()...)))
			}),
			when(isRows || q.Function != "count", func() app.UI {
				return field(p.Say(either(isRows, "field.function", "field.of")),
					p.columnMenu("question/column", q.Column, q.Measures(), into(&q.Column)))
			}),
			when(!isRows && q.Function == "percentile", func() app.UI {
				return field(p.Say("field.percent"),
					p.count("question/percent", q.Percent, 1, into(&q.Percent), attrs{"max", 100}))
			}),
			field(p.Say("field.within"),
				p.columnMenu("question/within", q.Within, q.Panels(), q.SetWithin, option{"", p.Say("whole-table")}))),
		when(q.LabelsByURL(), func() app.UI {
			return p.checkbox("question/path", p.Say("without-query"), !q.WholeURL, func(on bool) { q.WholeURL = !on })
		}),
		when(!isLine, func() app.UI { return p.rankingFields(q) }),
		p.filterFields(q),
		p.lookupFields(q),
		field(p.Say("field.title"), p.text("question/title", &q.Title, attrs{"placeholder", p.draftTitle(q)})))
}

func (p *Page) rankingFields(q *session.QuestionForm) app.UI {
	order := p.menu("question/order", either(q.Lowest, "lowest", "highest"), p.options("order.", "highest", "lowest"),
		func(order string) {
			q.Lowest = order == "lowest"
		})
	return el("div.fields", field("N", p.count("question/n", q.N, 1, into(&q.N), attrs{"placeholder", p.Say("all")})),
		field(p.Say("field.order"), order),
		field(p.Say("ties"), p.bound("question/ties", &q.Ties, p.options("ties.", recipe.TieRules...))))
}

func (p *Page) filterFields(q *session.QuestionForm) app.UI {
	times := q.Times()
	return el("fieldset", el("legend", p.Say("only-rows")), p.timeFields(q),
		each(q.Filters, func(i int, _ recipe.Filter) app.UI {
			fields := p.conditionFields(fmt.Sprint("question/filter/", i), q.Columns(), &q.Filters[i])
			remove := p.iconButton(fmt.Sprint("question/unfilter/", i), "close", p.Say("remove"), true, func() {
				q.Filters = slices.Delete(q.Filters, min(i, len(q.Filters)), min(i+1, len(q.Filters)))
			})
			return el("div.fields.removable", fields, remove)
		}),
		el("div.row", p.button("question/add-filter", "small", p.Say("add-filter"), func() {
			q.Filters = append(q.Filters, recipe.Filter{})
		}),
			when(len(times) > 0 && q.Time == "", func() app.UI {
				return p.button("question/add-time", "small", p.Say("add-time-range"), func() { q.SetTime(times[0].Name) })
			})))
}

func (p *Page) draftTitle(q *session.QuestionForm) string {
	a := q.Analysis()
	a.ID, a.Title = "draft", ""
	return p.Title(&recipe.Recipe{Tables: p.session.Recipe().Tables, Analyses: []recipe.Analysis{a}}, a,
		&answer.Answer{Total: max(q.N, 0)})
}

func (p *Page) timeFields(q *session.QuestionForm) app.UI {
	if q.Time == "" {
		return nil
	}
	look := &answer.PageRequest{Table: q.Table, FirstColumn: table.Find(q.Columns(), q.Time), Columns: 1}
	if reply := p.session.Detail(bridge.Request{Profile: look}); reply != nil {
		q.StartRange(reply.Profiles[q.Time])
	}
	kind := either(session.TypeOf(q.Columns(), q.Time).Kind == table.Timestamp, "datetime-local", "date")
	return el("div.fields.removable.period",
		field(p.Say("field.column"), p.columnMenu("question/time", q.Time, q.Times(), q.SetTime)),
		field(p.Say("field.from"), p.input("question/from", kind, "input", q.From, into(&q.From))),
		field(p.Say("field.to"), p.input("question/to", kind, "input", q.To, into(&q.To))),
		p.iconButton("question/untime", "close", p.Say("remove"), true, func() { q.SetTime("") }))
}

func (p *Page) lookupFields(q *session.QuestionForm) app.UI {
	l, tables := &q.Lookup, tableOptions(q.Tables, q.Table)
	if len(tables) == 0 {
		return nil
	}
	fields := []app.UI{field(p.Say("field.table"),
		p.menu("question/lookup", l.Table, append([]option{{"", p.Say("none")}}, tables...), q.SetLookup))}
	if l.Table != "" {
		fields = append(fields,
			field(p.Say("field.bring"), p.columnMenu("question/bring", l.Bring, q.Bringable(), q.SetBring)),
			field(p.Say("field.own-key"),
				p.columnMenu("question/own-key", l.Column, session.Only(q.Own(), recipe.IsScalar), into(&l.Column))),
			field(p.Say("field.other-key"),
				p.columnMenu("question/other-key", l.Key, session.Only(q.LookedUp(), recipe.IsScalar), into(&l.Key))))
	}
	return el("fieldset", el("legend", p.Say("look-up")), el("div.fields", fields))
}
