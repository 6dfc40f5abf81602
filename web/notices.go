package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/words"
)

// A remedy is what a notice offers to do about itself.
type remedy struct {
	id     string
	action func()
}

func (p *Page) remedies(n *notice.Notice) []remedy {
	name, column, file := n.Args["table"], n.Args["column"], n.Args["file"]
	onTable := func(id string, change func(*recipe.Table)) remedy {
		return remedy{id, func() { p.editTable(name, change) }}
	}
	reading := func(id string, options recipe.Options) remedy {
		return remedy{id, func() { p.setOptions(p.filesOf(name, file), options) }}
	}
	spelling := func(a, b parse.Spelling) []remedy {
		return []remedy{reading(string(a), recipe.Options{Spellings: []parse.Spelling{a}}), reading(string(b), recipe.Options{Spellings: []parse.Spelling{b}})}
	}
	misfits := func(policy string) remedy {
		return onTable("misfits-"+policy, func(t *recipe.Table) { t.Column(column).Misfits = policy })
	}
	if strings.HasPrefix(n.ID, "ambiguous") {
		file = "" // the other files of the drop would ask the same
	}
	switch strings.TrimSuffix(n.ID, "-file") {
	case "ambiguous-date", "short-year":
		return spelling(parse.DayFirst, parse.MonthFirst)
	case "ambiguous-number":
		return spelling(parse.DecimalComma, parse.ThousandsComma)
	case "near-miss":
		return []remedy{misfits(recipe.MisfitsReject), misfits(recipe.MisfitsNull)}
	case "serial-dates":
		return []remedy{onTable("as-dates", func(t *recipe.Table) {
			kind := either(strings.Contains(n.Args["example"], "."), table.Timestamp, table.Date)
			t.Column(column).Fix(kind.Type(), []parse.Spelling{parse.Serial})
		})}
	case "total-row":
		return []remedy{{"skip-total", func() { p.skipTotal(file, n.Args["lines"]) }}}
	case "filled":
		return []remedy{reading("reject-short", recipe.Options{FillShort: new(false)})}
	case "card-numbers", "plain-md5":
		return []remedy{onTable("mask-"+n.ID, func(t *recipe.Table) { t.MaskKeyed(column) })}
	case "equal-rows":
		return []remedy{onTable("dedupe", func(t *recipe.Table) {
			t.TableSteps = slices.Insert(t.TableSteps, 0, recipe.Step{Op: recipe.Dedupe, Method: "first"})
		})}
	case "unchecked", "missing-table":
		return []remedy{{"add-file", pick("open-files")}}
	case "file-changed":
		return []remedy{{"open-again", pick("open-files")}}
	case "decoded", "damaged-header", "dressed-numbers":
		return []remedy{{"change-reading", func() { p.view, p.tableName = "cleaning", name }}}
	case "no-table", "undetected-encoding", "log-format-misfit":
		return []remedy{{"read-as", func() { p.askReading(file) }}}
	case "header-changed", "recipe-fits-nothing":
		return []remedy{{"without-recipe", func() { p.open(state{files: p.work.tried.files}) }}}
	case "engine-stopped":
		if len(p.work.files) > 0 {
			return []remedy{{"try-again", func() { p.load(p.work.state, nil) }}}
		}
	}
	return nil
}

// filesOf lists a table's files, or else the one named.
func (p *Page) filesOf(name, file string) (files []string) {
	if p.work.shown == nil || p.tableNamed(name) == nil {
		return []string{file}
	}
	for _, f := range p.tableNamed(name).Files {
		files = append(files, f.Name)
	}
	return files
}

func (p *Page) skipTotal(file, lines string) {
	count, _ := strconv.Atoi(lines) // the core gives a whole number
	p.setOptions([]string{file}, recipe.Options{Footnotes: &count})
}

func (p *Page) message(key, class, text string, remedies []remedy) app.UI {
	return el("div.message."+class, el("p", words.Visible(text)), when(len(remedies) > 0, func() app.UI {
		return el("div.row", each(remedies, func(_ int, r remedy) app.UI { return p.button(key+"/"+r.id, "small", p.Say("remedy."+r.id), r.action) }))
	}))
}

func (p *Page) notice(key, class string, n *notice.Notice) app.UI {
	return p.message(key, class, p.Notice(n), p.remedies(n))
}

const leftOutShown = 3

func (p *Page) banners() []app.UI {
	w := &p.work
	leftOut := each(w.leftOut[:min(len(w.leftOut), 200)], func(i int, n *notice.Notice) app.UI {
		return p.message(fmt.Sprint("left-out/", i), "plain", p.Say("left-out", "why", p.Notice(n)), p.remedies(n))
	})
	if len(leftOut) > leftOutShown {
		leftOut = []app.UI{el("details.message.plain", el("summary", p.Say("left-out-many", "count", len(w.leftOut))), leftOut)}
	}
	return []app.UI{
		el("div", attrs{"role", "alert"}, when(p.fault != nil && p.dialog == nil, func() app.UI {
			return p.message("fault", "fault", p.Notice(p.fault), append(p.remedies(p.fault), remedy{"dismiss", p.dismiss}))
		})),
		el("div", attrs{"role", "status"},
			when(p.told != nil, func() app.UI { return p.message("told", "plain", p.Notice(p.told), []remedy{{"dismiss", p.dismiss}}) }),
			when(p.offer != "", func() app.UI {
				return p.message("offer", "hint", p.Say("recipe-offer"), []remedy{{"use-recipe", p.takeOffer}, {"dismiss", func() { p.offer = "" }}})
			}),
			when(p.upgrade != nil, func() app.UI {
				return p.message("upgrade", "hint", p.Say("new-version"), []remedy{{"reload", func() { p.upgrade.Invoke() }}})
			})),
		el("div", leftOut),
	}
}

func (p *Page) dismiss() {
	p.fault, p.told = nil, nil
	if p.work.shown == nil {
		p.work.leftOut = nil
	}
}
