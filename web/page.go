// Package web is the page: go-app components that draw a session.
//
// The files, the recipe and every change to them are the session's. The page
// holds only how they are being looked at, and the form that is open.
package web

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/web/session"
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

	browser *browser
	session *session.Session
	dialog  *dialog
	faulted *notice.Notice // the last fault that was brought into view

	view      string
	tableName string
	setup     string // whose commands Export shows
	cards     map[string]*cardState
	data      grid
	cleaning  cleaningState
	copied    string

	theme   string
	upgrade app.Value
}

// OnInit implements app.Initializer.
func (p *Page) OnInit() {
	p.actions, p.parts, p.cards, p.view = map[string]func(app.Event){}, map[string]func() app.UI{},
		map[string]*cardState{}, "charts"
	p.browser = &browser{blobs: map[int]app.Value{}}
	p.session = session.New(p.browser)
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
		if !p.session.CanUndo() && !p.session.CanRedo() && !p.session.IsBusy() {
			upgrade.Invoke()
		}
	})
	p.session.Start()
	p.update()
}

// act runs what an event asks for, and draws the result.
func (p *Page) act(do func()) {
	p.session.Guard(func() {
		do()
		p.followSession()
	})
	p.update()
}

// followSession brings the dialog and the scroll position up to date.
func (p *Page) followSession() {
	if p.dialog == nil && p.session.NeedsPassphrase() {
		p.askPassphrase()
	}
	if p.dialog != nil && p.dialog.tidy != nil {
		p.dialog.tidy()
	}
	if fault := p.session.Fault; fault != p.faulted && fault != nil && p.dialog == nil {
		app.Window().Call("scrollTo", 0, 0)
	}
	p.faulted = p.session.Fault
}

// safely draws a part of the page, or a message in its place if that panics.
func (p *Page) safely(draw func() app.UI) (drawn app.UI) {
	defer func() {
		if failure := recover(); failure != nil {
			drawn = el("div.message.fault", attrs{"data-panic", true}, el("p", p.Notice(session.PageFault(failure))))
		}
	}()
	return draw()
}

func (p *Page) update() {
	p.ctx.Update()
	p.ctx.Defer(func(app.Context) { host().Call("settle") })
}

// state is the value of data-state.
func (p *Page) state() string {
	switch s := p.session; {
	case s.IsBusy():
		return "working"
	case s.Fault != nil:
		return "error"
	case s.Shown != nil:
		return "ready"
	case s.IsReady():
		return "idle"
	}
	return "starting"
}

// Render implements app.Composer.
func (p *Page) Render() app.UI {
	defer p.session.Sweep()
	var content app.UI
	switch {
	case p.session.Shown != nil:
		content = p.safely(p.workbench)
	case !p.session.IsBusy():
		content = p.welcome()
	}
	return el("div.page", attrs{"data-state", p.state()},
		p.masthead(),
		el("main", p.safely(p.banners), content),
		p.progress(), p.dialogElement(),
		el("div.drop-veil", attrs{"aria-hidden", true}, el("p", p.Say("drop-now"))),
		el("input",
			attrs{"type", "file", "multiple", true, "hidden", true, "id", "open-files", "data-action", "open-files"}),
		el("input", attrs{"type", "file", "webkitdirectory", "true", "hidden", true, "id", "open-folder"}))
}

func (p *Page) masthead() app.UI {
	s := p.session
	other := words.Chinese - p.Language
	return el("header.masthead",
		el("h1", el("img", attrs{"src", "./web/icon.svg", "aria-hidden", true, "width", 26, "height", 26}), "hiveprep"),
		when(s.CanUndo() || s.CanRedo(), func() app.UI {
			return el("div.tools",
				p.iconButton("undo", "undo", p.Say("undo"), s.CanUndo(), s.Undo),
				p.iconButton("redo", "redo", p.Say("redo"), s.CanRedo(), s.Redo),
				p.button("add-files", "quiet", p.Say("add-files"), pick("open-files")),
				p.button("start-over", "quiet", p.Say("start-over"), p.startOver))
		}),
		el("div.settings",
			p.button("language", "quiet", other.Say("language"), func() { p.setLanguage(other) }, attrs{"lang", other.Tag()}),
			p.iconButton("theme", "theme", p.Say("theme"), true, p.switchTheme)))
}

func (p *Page) startOver() {
	p.dialog, p.view, p.cards, p.data = nil, "charts", map[string]*cardState{}, grid{}
	clear(p.browser.blobs)
	p.session.StartOver()
}

func (p *Page) download(kind, name string) {
	p.session.Download(bridge.Download{Kind: kind, Name: name, Language: p.Language})
}

// downloadButton is off while a broken step stops its tables.
func (p *Page) downloadButton(key, class, label, kind, name string, parts ...any) app.UI {
	stopped := slices.ContainsFunc(p.session.Shown.Tables, func(t bridge.Table) bool {
		return t.Refusal != nil && (name == "" || t.Name == name)
	})
	if stopped {
		parts = append(parts, attrs{"disabled", true, "title", p.Say("downloads-stopped")})
	}
	return p.button(key, class, label, func() { p.download(kind, name) }, parts...)
}

func pick(input string) func() {
	return func() { app.Window().GetElementByID(input).Call("click") }
}

func (p *Page) workbench() app.UI {
	views := map[string]func() app.UI{"charts": p.charts, "data": p.dataView, "cleaning": p.cleaningView,
		"export": p.exportView}
	return el("div.workbench", p.safely(p.strip),
		el("div.view-bar",
			el("nav", attrs{"aria-label", p.Say("views")},
				p.segments("view", "tabs", p.Say("views"), p.view, p.options("view.", "charts", "data", "cleaning", "export"),
					func(view string) { p.view = view })),
			p.downloadButton("kit", "primary", p.Say("download-kit"), bridge.Kit, "", attrs{"data-action", "download-kit"})),
		el("h2.unseen", p.Say("view."+p.view)),
		p.safely(views[p.view]))
}

// table is the one that the Data, Cleaning and Export views show.
func (p *Page) table() *bridge.Table {
	tables := p.session.Shown.Tables
	return &tables[max(0, slices.IndexFunc(tables, func(t bridge.Table) bool { return t.Name == p.tableName }))]
}

func (p *Page) tableChips() app.UI {
	return when(len(p.session.Shown.Tables) > 1, func() app.UI {
		return p.segments("table", "chips", p.Say("tables"), p.table().Name, tableOptions(p.session.Shown.Tables, ""),
			func(name string) { p.tableName = name })
	})
}
