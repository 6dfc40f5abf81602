// Package web is the page: go-app components that draw what the engine answers.
//
// The page holds the files and the recipe. Every change is an edit of the recipe,
// sent to the engine with the files; its reply replaces what is shown.
package web

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/words"
)

// version is set by cmd/build.
var version = "dev"

// Route serves the page at every path, so that the site works under any.
func Route() { app.RouteWithRegexp(".*", func() app.Composer { return new(Page) }) }

// Page is the root component.
type Page struct {
	app.Compo
	words.Language
	ctx     app.Context
	actions map[string]func(app.Event)
	parts   map[string]func() app.UI

	engine engine
	work   work
	fault  *notice.Notice // of the last thing tried
	told   *notice.Notice // news that is no fault
	dialog *dialog

	view      string
	tableName string
	cards     map[string]*cardState
	data      grid
	cleaning  cleaningState
	copied    string

	theme   string
	offer   string // a stored recipe that fits the files
	upgrade app.Value
}

// OnInit implements app.Initializer.
func (p *Page) OnInit() {
	p.actions, p.parts, p.cards, p.view = map[string]func(app.Event){}, map[string]func() app.UI{}, map[string]*cardState{}, "charts"
	p.work.blobs = map[int]app.Value{}
	if app.IsClient {
		p.loadSettings()
	}
}

// OnMount implements app.Mounter.
func (p *Page) OnMount(ctx app.Context) {
	p.ctx = ctx
	p.listen("replies", p.receive)
	p.listen("files", p.takeFiles)
	p.listen("updates", func(upgrade app.Value) {
		p.upgrade = upgrade
		if len(p.work.files) == 0 && p.work.loading == 0 {
			upgrade.Invoke()
		}
	})
	p.startEngine()
	p.update()
}

func host() app.Value { return app.Window().Get("hiveprep") }

// listen takes the calls of one of host.js's mailboxes.
func (p *Page) listen(mailbox string, handle func(app.Value)) {
	host().Get(mailbox).Call("listen", app.FuncOf(func(_ app.Value, args []app.Value) any {
		p.ctx.Dispatch(func(app.Context) {
			handle(args[0])
			p.update()
		})
		return nil
	}))
}

func (p *Page) update() {
	p.ctx.Update()
	p.ctx.Defer(func(app.Context) { host().Call("settle") })
}

// state is the value of data-state.
func (p *Page) state() string {
	switch {
	case p.work.loading != 0:
		return "working"
	case p.fault != nil:
		return "error"
	case p.work.shown != nil:
		return "ready"
	case p.engine.ready:
		return "idle"
	}
	return "starting"
}

// Render implements app.Composer.
func (p *Page) Render() app.UI {
	p.engine.wanted = map[string]bool{}
	defer p.dropUnwanted()
	var content app.UI
	switch {
	case p.work.shown != nil:
		content = p.workbench()
	case p.work.loading == 0:
		content = p.welcome()
	}
	return el("div.page", attrs{"data-state", p.state()},
		p.masthead(),
		el("main", el("div.messages", p.banners()), content),
		p.progress(), p.dialogElement(),
		el("div.drop-veil", attrs{"aria-hidden", true}, el("p", p.Say("drop-now"))),
		el("input", attrs{"type", "file", "multiple", true, "hidden", true, "id", "open-files", "data-action", "open-files"}),
		el("input", attrs{"type", "file", "webkitdirectory", "true", "hidden", true, "id", "open-folder"}))
}

func (p *Page) masthead() app.UI {
	w := &p.work
	other := words.Chinese - p.Language
	return el("header.masthead",
		el("h1", el("img", attrs{"src", "./web/icon.svg", "aria-hidden", true, "width", 26, "height", 26}), "hiveprep"),
		when(w.shown != nil || len(w.past) > 0, func() app.UI {
			return el("div.tools",
				p.iconButton("undo", "undo", p.Say("undo"), len(w.past) > 0, p.undo),
				p.iconButton("redo", "redo", p.Say("redo"), len(w.future) > 0, p.redo),
				p.button("add-files", "quiet", p.Say("add-files"), pick("open-files")),
				p.button("start-over", "quiet", p.Say("start-over"), p.startOver))
		}),
		el("div.settings",
			p.button("language", "quiet", other.Say("language"), func() { p.setLanguage(other) }, attrs{"lang", other.Tag()}),
			p.iconButton("theme", "theme", p.Say("theme"), true, p.switchTheme)))
}

func pick(input string) func() {
	return func() { app.Window().GetElementByID(input).Call("click") }
}

func (p *Page) workbench() app.UI {
	views := map[string]func() app.UI{"charts": p.charts, "data": p.dataView, "cleaning": p.cleaningView, "export": p.exportView}
	return el("div.workbench", p.strip(),
		el("div.view-bar",
			el("nav", attrs{"aria-label", p.Say("views")}, p.segments("view", "tabs", p.Say("views"), p.view, p.options("view.", "charts", "data", "cleaning", "export"), func(view string) { p.view = view })),
			p.button("kit", "primary", p.Say("download-kit"), func() { p.download(bridge.Kit, "") }, attrs{"data-action", "download-kit"})),
		el("h2.unseen", p.Say("view."+p.view)),
		views[p.view]())
}

// table is the one that the Data, Cleaning and Export views show.
func (p *Page) table() *bridge.Table {
	tables := p.work.shown.Tables
	return &tables[max(0, slices.IndexFunc(tables, func(t bridge.Table) bool { return t.Name == p.tableName }))]
}

func (p *Page) tableOptions() (options []option) {
	for _, t := range p.work.shown.Tables {
		options = append(options, option{t.Name, t.Name})
	}
	return options
}

func (p *Page) tableChips() app.UI {
	return when(len(p.work.shown.Tables) > 1, func() app.UI {
		return p.segments("table", "chips", p.Say("tables"), p.table().Name, p.tableOptions(), func(name string) { p.tableName = name })
	})
}

func (p *Page) tableNamed(name string) *bridge.Table {
	for i, t := range p.work.shown.Tables {
		if t.Name == name {
			return &p.work.shown.Tables[i]
		}
	}
	return nil
}
