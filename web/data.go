package web

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/chart"
	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/web/session"
	"hiveprep/words"
)

const (
	pageRows    = 50
	pageColumns = 16
)

// A grid is a paged look at rows.
type grid struct {
	answer.PageRequest
	last       *bridge.Reply // shown until the next has come
	asLines    bool
	generation int
	condition  recipe.Filter // being written
}

func (p *Page) rowsTable(columns []table.Column, rows [][]*string, header func(table.Column) app.UI) app.UI {
	aligned := func(tag string, c table.Column) string {
		return either(c.Type.IsNumber(), tag+".number", tag)
	}
	return el("table.rows",
		el("thead", el("tr", each(columns, func(_ int, c table.Column) app.UI {
			if header != nil {
				return header(c)
			}
			return el(aligned("th", c), attrs{"scope", "col"}, columnLabel(c))
		}))),
		el("tbody", each(rows, func(_ int, row []*string) app.UI {
			return el("tr", each(row, func(i int, cell *string) app.UI {
				if cell == nil || *cell == "" {
					return el(aligned("td.null", columns[i]), p.Cell(cell))
				}
				if text := p.Cell(cell); len(text) > 36 {
					return el("td", attrs{"title", text}, text)
				}
				return el(aligned("td", columns[i]), p.Cell(cell))
			}))
		})))
}

// gridElement draws a grid, with profiles in its header if it is a whole table's.
func (p *Page) gridElement(key string, g *grid, profiles *bridge.Reply) app.UI {
	g.Limit, g.Columns = pageRows, pageColumns
	look := g.PageRequest
	if reply := p.session.Detail(bridge.Request{Page: &look}); reply != nil {
		g.last = reply
	}
	return p.awaited(g.last, func() app.UI {
		page, width := g.last.Page, 0
		if t := p.session.Table(page.Table); t != nil {
			width = len(t.Columns)
		}
		content := p.part(key, fmt.Sprintf("%p %p %v %v %v", page, profiles, g.asLines, g.Sort, g.Descending),
			func() app.UI {
				if g.asLines {
					return p.problemList(page.Origins)
				}
				return scroller(page.Table,
					p.rowsTable(page.Columns, page.Rows, func(c table.Column) app.UI {
						return p.columnHeader(key, g, c, profiles)
					}))
			})
		return el("div.stack.tight.grid",
			el("div.row.spread",
				p.segments(key+"/as", "switcher", p.Say("show-as"), fmt.Sprint(g.asLines), p.options("lines.", "false", "true"),
					func(lines string) { g.asLines = lines == "true" }),
				when(width > pageColumns && !g.asLines, func() app.UI {
					return p.pager(key+"/columns", "columns", g.FirstColumn, pageColumns, width, func(first int) {
						g.FirstColumn = first
					})
				}),
				p.pager(key+"/rows", "rows", g.Offset, pageRows, page.Total, func(first int) { g.Offset = first })),
			content)
	})
}

func (p *Page) columnHeader(key string, g *grid, c table.Column, profiles *bridge.Reply) app.UI {
	order := "none"
	if g.Sort == c.Name {
		order = either(g.Descending, "descending", "ascending")
	}
	return el(either(c.Type.IsNumber() && g.Analysis != "", "th.number", "th"), attrs{"scope", "col", "aria-sort", order},
		p.button(key+"/sort/"+c.Name, "sorter", columnLabel(c), func() {
			g.Offset = 0
			if order == "descending" {
				g.Sort = ""
			} else {
				g.Sort, g.Descending = c.Name, order == "ascending"
			}
		}, attrs{"disabled", c.Type.IsNested(), "title", p.Say("sort")}),
		el("span.type", c.Type.String()),
		when(g.Analysis == "", func() app.UI {
			switch {
			case profiles == nil:
				return el("div.profile", el("p.waiting", p.Say("working")))
			case profiles.Fault != nil:
				return nil
			}
			return p.profile(c, profiles.Profiles[c.Name])
		}))
}

func (p *Page) profile(c table.Column, profile answer.Profile) app.UI {
	t := p.table()
	short := func(value *string) string { return chart.Fit(p.Cell(value), 22) }
	// A column that is nearly unique is an id, and its repeats are worth a look.
	isID := profile.Repeats > 0 && profile.Repeats <= profile.Distinct && !c.Type.IsNested() &&
		(strings.HasSuffix(c.Name, "id") || c.Name == t.Columns[0].Name) && !c.Type.IsTime()
	return el("div.profile",
		el("p", p.Say("profile.counts", "distinct", profile.Distinct, "nulls", profile.Nulls)),
		when(profile.Min != nil, func() app.UI { return el("p", short(profile.Min)+" – "+short(profile.Max)) }),
		when(profile.Repeats > 0, func() app.UI {
			return el("ul", attrs{"aria-label", p.Say("profile.common")},
				each(profile.Common[:min(3, len(profile.Common))], func(_ int, common answer.Common) app.UI {
					return el("li", el("span", short(&common.Value)), " ", el("span", "×"+words.Number(common.Count)))
				}))
		}),
		when(isID, func() app.UI {
			return p.button("dedupe/"+c.Name, "link", p.Say("profile.repeats", "count", profile.Repeats), func() {
				p.askNewStep(t.Name, &recipe.Dedupe{Columns: []string{c.Name}})
			})
		}))
}

func (p *Page) dataView() app.UI {
	t, g := p.table(), &p.data
	has := func(name string) bool { return table.Find(t.Columns, name) >= 0 }
	if g.Table != t.Name || g.generation != p.session.Shown.Generation {
		kept := g.View
		*g = grid{PageRequest: answer.PageRequest{Table: t.Name}, generation: p.session.Shown.Generation}
		if has(kept.Sort) {
			g.Sort, g.Descending = kept.Sort, kept.Descending
		}
	}
	profiles := p.session.Detail(
		bridge.Request{Profile: &answer.PageRequest{Table: t.Name, FirstColumn: g.FirstColumn, Columns: pageColumns}})
	session.TidyCondition(&g.condition.Column, &g.condition.Condition, t.Columns)
	add := func() {
		// A second Enter finds the same test, with its value cleared.
		isRepeat := g.condition.Value == "" && slices.ContainsFunc(g.Filters, func(step recipe.Filter) bool {
			return step.Column == g.condition.Column && step.Test == g.condition.Test
		})
		if !isRepeat {
			g.Filters, g.Offset, g.condition.Value = append(slices.Clip(g.Filters), g.condition), 0, ""
		}
	}
	return el("div.stack", p.tableChips(),
		el("div.row.bottom", p.conditionFields("data/filter", t.Columns, &g.condition),
			p.button("data/filter", "", p.Say("add-filter"), add),
			p.on("keydown", "data/enter", func(e app.Event) {
				if isEnter(e) {
					add()
				}
			})),
		when(len(g.Filters) > 0, func() app.UI {
			return el("div.chips", each(g.Filters, func(i int, step recipe.Filter) app.UI {
				text := words.Visible(p.Condition(step.Column, step.Condition))
				return p.button(fmt.Sprint("data/unfilter/", i), "removable", text, func() {
					g.Filters = slices.DeleteFunc(slices.Clone(g.Filters), func(other recipe.Filter) bool {
						return bytes.Equal(recipe.Key(other), recipe.Key(step))
					})
					g.Offset = 0
				},
					attrs{"aria-label", p.Say("remove") + ": " + text})
			}), el("span.muted", p.Say("view-only")))
		}),
		when(profiles != nil && profiles.Fault != nil, func() app.UI {
			return p.notice("profiles", "plain", profiles.Fault)
		}),
		p.gridElement("data", g, profiles))
}

func (p *Page) showBehind(a recipe.Analysis, shown *answer.Answer, row int) {
	title := ""
	for _, panel := range chart.Panels(p.Language, a.Chart, shown) {
		for _, point := range panel.Points {
			if point.Row == row {
				title = strings.TrimPrefix(panel.Title+" · "+point.Label, " · ")
			}
		}
	}
	g := &grid{PageRequest: answer.PageRequest{Analysis: a.ID, Row: row}}
	p.dialog = &dialog{title: p.Say("rows-behind", "label", chart.Fit(title, 80)), wide: true,
		body: func() app.UI { return p.gridElement("behind", g, nil) }}
}

// problemList shows lines as they are in their files.
func (p *Page) problemList(problems []clean.Problem) app.UI {
	return el("ol.lines", each(problems, func(_ int, problem clean.Problem) app.UI {
		return el("li", el("p", words.Visible(p.Say("at-line", "file", problem.File, "line", problem.Line)),
			when(problem.Value != "", func() app.UI { return el("mark", words.Visible(problem.Value)) })),
			el("code", words.Visible(strings.ReplaceAll(problem.Text, "\t", " ⇥ "))))
	}))
}
