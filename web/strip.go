package web

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/words"
)

// strip shows each table's counts, its filters and its notices, beside its download.
func (p *Page) strip() app.UI {
	return el("section.strip", attrs{"aria-label", p.Say("tables")},
		each(p.session.Shown.Tables, func(_ int, t bridge.Table) app.UI { return p.tableSummary(&t) }))
}

const noticesShown = 3

func (p *Page) tableSummary(t *bridge.Table) app.UI {
	spec, size := p.session.Recipe().Table(t.Name), int64(0)
	for _, f := range t.Files {
		size += f.Size
	}
	about := p.Say("file-count", "count", len(t.Files), "size", size)
	if unit := strings.LastIndexByte(about, ' '); unit >= 0 { // stays on its number's line
		about = about[:unit] + "\u00a0" + about[unit+1:]
	}
	if spec.Job != "" {
		about = p.Say("job."+spec.Job) + " · " + about
	}
	count := func(fate string, n int64) app.UI {
		return p.button("count/"+t.Name+"/"+fate, either(n > 0, "count.some."+fate, "count"), "", func() {
			p.tableName, p.view, p.cleaning.open = t.Name, either(fate == "kept", "data", "cleaning"), clean.Fate(fate)
		}, el("strong", words.Number(n)), " ", el("span", p.Say("fate."+fate)))
	}
	notices := each(t.Notices, func(i int, n *notice.Notice) app.UI {
		worded := n
		if at := table.Find(t.Columns, n.Args["column"]); at >= 0 {
			worded = n.With("column", columnLabel(t.Columns[at]))
		}
		return p.message(fmt.Sprint("notice/", t.Name, "/", i), "hint", p.Notice(worded), p.remedies(n))
	})
	if len(notices) > noticesShown+1 {
		notices = append(notices[:noticesShown:noticesShown],
			el("details.message.hint", el("summary", p.Say("more-notices", "count", len(notices)-noticesShown)),
				notices[noticesShown:]))
	}
	return el("div.table-summary", attrs{"data-table", t.Name},
		el("div.name", el("h2", breakable(t.Name)), el("p", about)),
		el("div.counts", count("kept", t.Kept), count("filtered", t.Filtered), count("rejected", t.Rejected),
			count("skipped", t.Skipped)),
		el("div.row",
			p.downloadButton("download/"+t.Name, "", p.Say("download"), bridge.TableFile, t.Name,
				attrs{"data-action", "download-file", "aria-label", p.Say("download-table", "table", t.Name)}),
			p.button("ddl/"+t.Name, "quiet", "DDL", func() { p.showFileDDL(t.Name) },
				attrs{"aria-label", p.Say("ddl-of", "table", t.Name), "disabled", t.Refusal != nil})),
		el("div.remarks", p.brokenMessages(t, spec), p.filters(t, spec), p.skippedLines(t), notices))
}

// filters names every step that dropped rows, and every one that has been switched, with its switch.
func (p *Page) filters(t *bridge.Table, spec *recipe.Table) []app.UI {
	return each(spec.AllSteps(), func(_ int, step *recipe.Step) app.UI {
		text := ""
		for _, entry := range t.NotKept {
			if entry.Switch == step.ID {
				text = p.Say("filtered-by", "count", entry.Count, "reason", p.Reason(entry.Reason))
			}
		}
		if text == "" && step.DropsRows() && step.Choice != "" {
			text = p.Say("filtered-none", "step", p.describeStep(*step))
		}
		return when(text != "", func() app.UI {
			return el("div.message.plain", el("p", words.Visible(text)), p.stepSwitch("filter/", spec, step))
		})
	})
}

func (p *Page) skippedLines(t *bridge.Table) app.UI {
	count := int64(0)
	for _, entry := range t.NotKept {
		if entry.ID == "title" || entry.ID == "footnote" {
			count += entry.Count
		}
	}
	return when(count > 0, func() app.UI {
		return p.message("skipped/"+t.Name, "plain", p.Say("skipped-lines", "count", count),
			[]remedy{{"show", func() { p.tableName, p.view, p.cleaning.open = t.Name, "cleaning", clean.Skipped }}})
	})
}

func (p *Page) stepSwitch(prefix string, spec *recipe.Table, step *recipe.Step) app.UI {
	var options []option
	for _, choice := range step.Options() {
		label := "switch." + step.ID + "." + cmp.Or(choice, recipe.On)
		if spec.Job == "" && !step.IsMask() || !words.Has(label) {
			label = "switch." + cmp.Or(choice, recipe.On)
		}
		if !words.Has(label) {
			label = choice
		}
		options = append(options, option{choice, p.Say(label)})
	}
	return p.menu(prefix+spec.Name+"/"+step.ID, step.Choice, options, func(choice string) {
		p.session.SwitchStep(spec.Name, step.ID, choice)
	}, attrs{"aria-label", words.Visible(p.describeStep(*step))})
}

func (p *Page) showFileDDL(name string) {
	p.dialog = &dialog{title: p.Say("ddl-of", "table", name), body: func() app.UI {
		reply := p.session.Detail(bridge.Request{FileDDL: name})
		return p.awaited(reply, func() app.UI {
			return el("div.stack", el("p.muted", p.Say("ddl-about")), p.code("copy-ddl", "DDL", reply.Text),
				el("div.row", p.button("save-ddl", "", p.Say("save-hql"), func() { p.browser.Save(reply.Text, name+".hql") })))
		})
	}}
}

// awaited draws a detail once it has come.
func (p *Page) awaited(reply *bridge.Reply, content func() app.UI) app.UI {
	switch {
	case reply == nil:
		return el("p.waiting", p.Say("working"))
	case reply.Fault != nil:
		return p.notice("detail", "fault", reply.Fault)
	}
	return content()
}
