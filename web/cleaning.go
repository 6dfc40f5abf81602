package web

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/clean"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/words"
)

type cleaningState struct {
	open        clean.Fate // whose rows are unfolded
	firstColumn int
}

func section(title string, parts ...any) app.UI {
	return el("section.card", append([]any{el("h3", title)}, parts...)...)
}

func (p *Page) cleaningView() app.UI {
	t := p.table()
	spec := p.session.Recipe().Table(t.Name)
	return el("div.stack", p.tableChips(), el("div.halves",
		el("div.stack", p.notKept(t, spec), p.steps(t, spec)),
		el("div.stack", p.reading(t, spec), p.columnSettings(spec))))
}

func (p *Page) notKept(t *bridge.Table, spec *recipe.Table) app.UI {
	entries := slices.Clone(t.NotKept)
	order := []clean.Fate{clean.Rejected, clean.Filtered, clean.Skipped}
	slices.SortStableFunc(entries, func(a, b clean.Entry) int {
		return slices.Index(order, a.Fate) - slices.Index(order, b.Fate)
	})
	return section(p.Say("not-kept"), el("p.muted", p.Counts(t.Counts)),
		p.part("not-kept/"+t.Name+string(p.cleaning.open), fmt.Sprint(p.session.Shown.Generation), func() app.UI {
			return el("div", each(entries[:min(len(entries), 40)], func(i int, entry clean.Entry) app.UI {
				return el("details.entry",
					attrs{"open", entry.Fate == p.cleaning.open && entry.ID != "blank" && entry.ID != "header"},
					el("summary", el("span.fate."+string(entry.Fate), p.Say("fate."+string(entry.Fate))),
						el("span.reason", words.Visible(p.Reason(entry.Reason))), el("strong", words.Number(entry.Count))),
					when(entry.ID == "short" && spec.Job == "", func() app.UI {
						return p.button("fill-short", "small", p.Say("remedy.fill-short"), func() {
							p.session.SetOptions(t.Name, recipe.Options{FillShort: new(true)})
						})
					}),
					when(entry.ID == "title" || entry.ID == "footnote", func() app.UI {
						none := either(entry.ID == "title", recipe.Options{Titles: new(0)}, recipe.Options{Footnotes: new(0)})
						return p.button("keep/"+entry.ID, "small", p.Say("remedy.keep-lines"), func() {
							p.session.SetOptions(t.Name, none)
						})
					}),
					scroller(p.Reason(entry.Reason), p.problemList(entry.Examples)),
					when(int64(len(entry.Examples)) < entry.Count, func() app.UI {
						return el("p.notes", p.Say("more-rows", "shown", len(entry.Examples), "total", entry.Count))
					}))
			}))
		}),
		when(t.Rejected+t.Filtered > 0, func() app.UI {
			return el("div.row", p.downloadButton("not-kept", "", p.Say("download-not-kept"), bridge.NotKept, t.Name),
				when(spec.HidesText(), func() app.UI { return el("p.muted", p.Say("without-text")) }))
		}))
}

const settingsRows = 30

func typeOptions(current table.Type) (options []option) {
	names := []string{"string", "boolean", "int", "bigint", "decimal(18,2)", "decimal(18,4)", "decimal(18,8)", "double",
		"date", "timestamp"}
	if !slices.Contains(names, current.String()) {
		names = slices.Insert(names, 4, current.String())
	}
	for _, name := range names {
		options = append(options, option{name, name})
	}
	return options
}

func typeNamed(name string) (t table.Type) {
	_ = t.UnmarshalText([]byte(name)) // it comes from typeOptions
	return t
}

func (p *Page) spellingOptions(t table.Type) (options []option) {
	for _, spelling := range parse.Spellings(t) {
		id := cmp.Or(string(spelling), either(t.IsTime(), "standard-time", "standard-number"))
		options = append(options, option{string(spelling), p.Say("spelling." + id)})
	}
	return options
}

// columnSpellings starts with leaving the spelling to each file.
func (p *Page) columnSpellings(t table.Type) []option {
	options := p.spellingOptions(t)
	options[0].value = string(parse.Plain)
	return slices.Insert(options, 0, option{string(parse.Standard), p.Say("spelling.found")})
}

func (p *Page) columnSettings(spec *recipe.Table) app.UI {
	t := p.table()
	// A built-in table lists every column that it could have.
	read := slices.DeleteFunc(slices.Clone(spec.Columns), func(c recipe.Column) bool {
		return c.Empty || c.Zone || c.Optional && len(t.Before) > 0 && table.Find(t.Before[0], c.Name) < 0
	})
	if p.cleaning.firstColumn >= len(read) {
		p.cleaning.firstColumn = 0
	}
	first := p.cleaning.firstColumn
	return section(p.Say("columns"),
		when(len(read) > settingsRows, func() app.UI {
			return p.pager("settings", "columns", first, settingsRows, len(read), func(first int) {
				p.cleaning.firstColumn = first
			})
		}),
		el("ul.columns", each(read[first:min(first+settingsRows, len(read))], func(_ int, c recipe.Column) app.UI {
			labelled := func(what string) attrs { return attrs{"aria-label", p.Say("field."+what) + ": " + c.Name} }
			guess := option{"", p.Say("guess-type")}
			chosen := c.Type.String()
			if c.Guessed {
				guess.label, chosen = p.Say("guessed", "value", c.Type), ""
			}
			return el("li", el("span.name", columnLabel(table.Column{Name: c.Name, Header: c.Header, Unit: c.Unit})),
				p.menu("type/"+c.Name, chosen, append([]option{guess}, typeOptions(c.Type)...), func(name string) {
					if name == "" {
						p.session.GuessType(spec.Name, c.Name)
					} else {
						p.session.SetType(spec.Name, c.Name, typeNamed(name))
					}
				}, labelled("type")),
				when(parse.Converts(c.Type) && (!c.Guessed || c.Misfits != "" || c.Spelling != parse.Standard), func() app.UI {
					return el("div.row.tight",
						when(c.Type.Kind != table.Boolean, func() app.UI {
							return p.menu("spelling/"+c.Name, string(c.Spelling), p.columnSpellings(c.Type), func(spelling string) {
								p.session.SetSpelling(spec.Name, c.Name, parse.Spelling(spelling))
							}, labelled("spelling"))
						}),
						p.menu("misfits/"+c.Name, cmp.Or(c.Misfits, recipe.MisfitsReject),
							p.options("misfits.", recipe.MisfitsReject, recipe.MisfitsNull), func(policy string) {
								p.session.SetMisfits(spec.Name, c.Name, policy)
							}, labelled("misfits")))
				}))
		})))
}
