package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/chart"
	"hiveprep/core/answer"
	"hiveprep/core/lower"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/web/session"
	"hiveprep/words"
)

// cardState is how one card is being looked at.
type cardState struct {
	reading  string // the analysis that it shows
	mode     string
	expanded bool
}

func (p *Page) cardState(card string) *cardState {
	if p.cards[card] == nil {
		p.cards[card] = &cardState{mode: "chart"}
	}
	return p.cards[card]
}

func (p *Page) charts() app.UI {
	r, shown := p.session.Recipe(), p.session.Shown
	var order []string
	readings := map[string][]*answer.Answer{}
	for i, answer := range shown.Answers {
		card := cmp.Or(r.Analysis(answer.ID).Card, answer.ID)
		if readings[card] == nil {
			order = append(order, card)
		}
		readings[card] = append(readings[card], &shown.Answers[i])
	}
	var cards, picked []app.UI
	var pick *lower.Pick
	for _, card := range order {
		if answer := readings[card][0]; len(answer.Picks) > 0 {
			pick, picked = &answer.Picks[0], append(picked, p.card(card, readings[card]))
			continue
		}
		cards, picked = append(cards, p.pickGroup(pick, picked)...), nil
		cards = append(cards, p.card(card, readings[card]))
	}
	return el("div.stack",
		el("div.row", p.button("new-analysis", "", "", p.askNewQuestion, el("span.plus"), p.Say("new-analysis")),
			p.button("save-report", "quiet", p.Say("save-report"), p.saveReport)),
		el("div.cards", cards, p.pickGroup(pick, picked)))
}

// pickGroup puts the chips above the cards that they drive.
func (p *Page) pickGroup(pick *lower.Pick, cards []app.UI) []app.UI {
	if len(cards) == 0 {
		return nil
	}
	var options []option
	for _, value := range pick.Options {
		options = append(options, option{value, p.Cell(&value)})
	}
	chips := p.segments("pick", "chips", p.Say("category"), pick.Value, options, func(value string) {
		p.session.Pick(pick.ID, value)
	})
	return []app.UI{el("div.pick-group.wide", chips, el("div.cards", cards))}
}

func (p *Page) saveReport() {
	p.session.SaveAll(func(tables []answer.Summary, answers []answer.Answer) {
		p.browser.Save(chart.Report(p.Language, p.session.Recipe(), tables, answers), "hiveprep-report.html")
	})
}

// savePicture has a function of host.js save an analysis's SVG.
func (p *Page) savePicture(id, function, extension string) func() {
	return func() {
		p.session.SaveAnswer(id, func(answer *answer.Answer) {
			host().Call(function, chart.SVG(p.Language, p.session.Recipe(), answer), id+extension)
		})
	}
}

func (p *Page) card(card string, readings []*answer.Answer) app.UI {
	r, s := p.session.Recipe(), p.cardState(card)
	answer := readings[max(0, slices.IndexFunc(readings, func(a *answer.Answer) bool { return a.ID == s.reading }))]
	a := *r.Analysis(answer.ID)
	stamp := fmt.Sprint(p.session.Shown.Generation, answer.ID, answer.SQL, answer.Problem, string(recipe.Key(a)),
		len(readings), s.mode, s.expanded, p.copied, p.columns())
	return p.part("card/"+card, stamp, func() app.UI {
		title := words.Visible(p.Title(r, a, answer))
		class := "article.card"
		if a.Chart.Panel != "" {
			class += ".wide"
		} else if a.Chart.Kind == recipe.Line {
			class += ".double"
		}
		head := el("h3", title)
		if answer.Problem != nil {
			return el("article.card", attrs{"data-analysis", a.ID}, head, p.unanswered(a, answer),
				el("div.card-tools", p.ownTools(a)))
		}
		return el(class, attrs{"data-analysis", a.ID}, head,
			when(len(readings) > 1, func() app.UI {
				var ids []string
				for _, other := range readings {
					ids = append(ids, other.ID)
				}
				return p.segments("reading/"+card, "chips.small", p.Say("readings"), a.ID, p.options("reading.", ids...),
					func(id string) { s.reading = id })
			}),
			p.limits(a),
			el("div.card-body", p.cardBody(s, a, answer, title)),
			el("div.notes", each(chart.Remarks(p.Language, r, answer), func(_ int, remark string) app.UI {
				return el("p", remark)
			}), p.choiceNote(a)),
			el("div.card-tools",
				p.segments("mode/"+card, "switcher", p.Say("show-as"), s.mode, p.options("mode.", "chart", "table", "hiveql"),
					func(mode string) { s.mode = mode }),
				el("div.row.tight", attrs{"role", "group", "aria-label", p.Say("save-as")}, el("span.save-mark"),
					p.button("png/"+a.ID, "quiet.small", "PNG", p.savePicture(a.ID, "savePNG", ".png")),
					p.button("svg/"+a.ID, "quiet.small", "SVG", p.savePicture(a.ID, "save", ".svg")),
					p.button("csv/"+a.ID, "quiet.small", "CSV", func() { p.download(bridge.CSV, a.ID) }), p.ownTools(a))))
	})
}

// ownTools changes or removes an analysis that is not built in.
func (p *Page) ownTools(a recipe.Analysis) []app.UI {
	if p.session.Recipe().JobOf(a) != "" {
		return nil
	}
	var tools []app.UI
	if p.session.EditQuestion(a.ID) != nil {
		tools = append(tools, p.iconButton("edit/"+a.ID, "edit", p.Say("edit-analysis"), true, func() {
			p.askQuestion(func() *session.QuestionForm { return p.session.EditQuestion(a.ID) })
		}))
	}
	return append(tools,
		p.iconButton("remove/"+a.ID, "close", p.Say("remove-analysis"), true, func() { p.session.RemoveAnalysis(a.ID) }))
}

func (p *Page) choose(a recipe.Analysis, choice string) func() {
	return func() { p.session.Choose(a.ID, choice) }
}

func (p *Page) unanswered(a recipe.Analysis, answer *answer.Answer) app.UI {
	problem := answer.Problem
	if root := p.session.Recipe().Root(a); problem.ID == notice.ComparesText && root != nil {
		problem = problem.With("table", root.Name)
	}
	text, remedies := p.Notice(problem), p.remedies(problem)
	if asking := "needs." + a.ID; answer.Problem.ID == notice.MissingTable && words.Has(asking) {
		text = p.Say(asking)
	}
	for _, choice := range a.Choices {
		remedies = append(remedies, remedy{choice.ID, p.choose(a, choice.ID)})
	}
	return el("div.card-body.vacant", p.message("problem/"+a.ID, "bare", text, remedies))
}

func (p *Page) choiceNote(a recipe.Analysis) app.UI {
	return when(a.Choice != "" && words.Has("chosen."+a.Choice), func() app.UI {
		return el("p", p.Say("chosen."+a.Choice)+" ",
			p.button("unchoose/"+a.ID, "link", p.Say("chosen."+a.Choice+".undo"), p.choose(a, "")))
	})
}

// limits has N and the tie rule of the list, and the limits inside the question.
func (p *Page) limits(a recipe.Analysis) app.UI {
	tops := p.session.Recipe().Tops(a.ID)
	if len(tops) == 0 {
		return nil
	}
	last := len(tops) - 1
	return el("div.limits", each(tops, func(i int, top *recipe.Top) app.UI {
		label, key := "N", "n/"+a.ID
		if i < last {
			label, key = p.Say("inner-limit", "column", top.Column), fmt.Sprint(key, "/", i)
		}
		// A list whose question has no number shows all its rows, and can go back to that.
		needsN := i < last || strings.Contains(words.Catalogue()[words.QuestionID(p.session.Recipe(), a)][0],
			fmt.Sprint("{n", i+1, "}"))
		return el("label", el("span", label), p.count(key, top.N, 1, func(n int) {
			if n > 0 || !needsN {
				p.session.SetLimit(a.ID, i, max(n, 0))
			}
		}, attrs{"placeholder", p.Say("all")}))
	}), el("label", el("span", p.Say("ties")),
		p.menu("ties/"+a.ID, tops[last].Ties, p.options("ties.", recipe.TieRules...), func(rule string) {
			p.session.SetTies(a.ID, rule)
		})))
}

// columns is about how many characters fit across the narrowest that a card can be at the window's width.
func (p *Page) columns() int {
	width, _ := app.Window().Size()
	return min(max(width-72, 288), 356) * 2 / 15
}

// What a card shows before it is expanded, and after.
const (
	fewPanels, fewBars   = 30, 300
	manyPanels, manyBars = 200, 1000
)

func (p *Page) cardBody(s *cardState, a recipe.Analysis, answer *answer.Answer, title string) app.UI {
	if s.mode == "hiveql" {
		return p.code("copy/"+a.ID, "HiveQL", answer.SQL+";")
	}
	panels, room, panelRoom := chart.Panels(p.Language, a.Chart, answer), fewBars, fewPanels
	if s.expanded {
		room, panelRoom = manyBars, manyPanels
	}
	shown := 0
	content := each(panels[:min(len(panels), panelRoom)], func(_ int, panel chart.Panel) app.UI {
		if a.Chart.Kind == recipe.Bars {
			panel.Points = panel.Points[:max(0, min(len(panel.Points), room-shown, room/6))]
		}
		shown += panel.Rows()
		if len(panel.Points) == 0 || s.mode == "table" {
			return nil
		}
		columns := p.columns()
		if panel.Title != "" {
			columns = 32
		}
		drawing, _ := chart.Draw(a.Chart.Kind, panel, cmp.Or(panel.Title, title), columns)
		return el("div.panel", when(panel.Title != "", func() app.UI { return el("h4", panel.Title) }), svg(drawing))
	})
	body := el(either(a.Chart.Panel != "", "div.panels", "div"), content, p.on("click", "bar/"+a.ID, func(e app.Event) {
		if mark := e.Get("target").Call("closest", "[data-row]"); mark.Truthy() {
			row, _ := strconv.Atoi(mark.Call("getAttribute", "data-row").String()) // the chart wrote it
			p.showBehind(a, answer, row)
		}
	}))
	if s.mode == "table" {
		shown = min(len(answer.Rows), room)
		body = scroller(title, p.rowsTable(answer.Columns, answer.Rows[:shown], nil))
	}
	return el("div", body, when(shown < answer.Total, func() app.UI {
		return el("p.notes", p.Say("more-rows", "shown", shown, "total", answer.Total)+" ",
			when(!s.expanded, func() app.UI {
				return p.button("more/"+a.ID, "link", p.Say("show-more"), func() { s.expanded = true })
			}))
	}))
}
