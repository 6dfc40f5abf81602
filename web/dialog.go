package web

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/core/notice"
)

// A dialog is the one modal that can be open. With apply, it is a form.
type dialog struct {
	title string
	wide  bool
	body  func() app.UI
	verb  string
	apply func()
}

func (p *Page) closeDialog() {
	if p.dialog != nil && p.dialog.apply != nil {
		p.fault = nil
	}
	p.dialog = nil
}

// dialogElement is always there, so that closing it gives the focus back.
func (p *Page) dialogElement() app.UI {
	escape, d := p.on("cancel", "dialog/escape", func(app.Event) { p.closeDialog() }), p.dialog
	if d == nil {
		return el("dialog", escape)
	}
	enter := p.on("keydown", "dialog/enter", func(e app.Event) {
		if d.apply != nil && e.Get("key").String() == "Enter" && !e.Get("isComposing").Bool() && e.Get("target").Get("tagName").String() == "INPUT" {
			p.ctx.Dispatch(func(app.Context) { d.apply(); p.update() }) // after the field's own change
		}
	})
	return el(either(d.wide, "dialog.wide", "dialog"), attrs{"aria-labelledby", "dialog-title"}, escape, el("div.sheet", enter,
		el("div.heading", el("h2", attrs{"id", "dialog-title"}, d.title), p.iconButton("dialog/close", "close", p.Say("close"), true, p.closeDialog)),
		el("div.body", d.body()),
		el("div", attrs{"role", "alert"}, when(p.fault != nil, func() app.UI { return p.message("dialog/fault", "fault", p.Notice(p.fault), nil) })),
		when(d.apply != nil, func() app.UI {
			return el("div.row.end", p.button("dialog/cancel", "quiet", p.Say("cancel"), func() { cancel(p.work.loading); p.closeDialog() }),
				p.button("dialog/apply", "primary", p.Say(either(p.work.loading != 0, "working", d.verb)), d.apply, attrs{"disabled", p.work.loading != 0}))
		})))
}

func (p *Page) passphraseField(value *string) app.UI {
	return el("div.stack.tight", field(p.Say("field.passphrase"), p.input("passphrase", "password", "input", *value, func(typed string) { *value = typed })),
		el("p.muted", p.Say("passphrase-about")))
}

// askPassphrase tries the load that failed again, with a passphrase.
func (p *Page) askPassphrase(why *notice.Notice, then func()) {
	if p.dialog != nil {
		return // its own form has the field
	}
	tried, typed := p.work.tried, ""
	p.fault = nil
	p.dialog = &dialog{title: p.Say("field.passphrase"), verb: "apply",
		body: func() app.UI { return el("div.stack", el("p", p.Notice(why)), p.passphraseField(&typed)) },
		apply: func() {
			p.work.passphrase = typed
			p.load(tried, func() {
				p.dialog = nil
				if then != nil {
					then()
				}
			})
		}}
}
