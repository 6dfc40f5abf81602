package web

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/core/notice"
	"hiveprep/web/session"
)

// A dialog is the one modal that can be open. With apply, it is a form.
type dialog struct {
	title string
	wide  bool
	body  func() app.UI
	verb  string
	tidy  func() // after every event
	apply func(session.Done)

	applying bool
}

func (p *Page) closeDialog() {
	if d := p.dialog; d != nil && d.apply != nil {
		if d.applying {
			p.session.Cancel()
		}
		p.session.Dismiss()
	}
	p.dialog = nil
}

// applyDialog submits a form once, and closes it when that has worked.
func (p *Page) applyDialog(d *dialog) {
	if p.dialog != d || d.apply == nil || d.applying {
		return
	}
	d.applying = true
	d.apply(func(made bool) {
		d.applying = false
		if made && p.dialog == d {
			p.dialog = nil
		}
	})
}

// isEnter reports whether a key is Enter in a field, and not the end of a word in an input method.
func isEnter(e app.Event) bool {
	return e.Get("key").String() == "Enter" && !e.Get("isComposing").Truthy() &&
		e.Get("target").Get("tagName").String() == "INPUT"
}

// dialogElement is always there, so that closing it gives the focus back.
func (p *Page) dialogElement() app.UI {
	escape, d := p.on("cancel", "dialog/escape", func(app.Event) { p.closeDialog() }), p.dialog
	if d == nil {
		return el("dialog", escape)
	}
	enter := p.on("keydown", "dialog/enter", func(e app.Event) {
		if isEnter(e) {
			p.ctx.Dispatch(func(app.Context) { p.act(func() { p.applyDialog(d) }) }) // after the field's own change
		}
	})
	fault := p.session.Fault
	return el(either(d.wide, "dialog.wide", "dialog"), attrs{"aria-labelledby", "dialog-title"}, escape,
		el("div.sheet", enter,
			el("div.heading", el("h2", attrs{"id", "dialog-title"}, d.title),
				p.iconButton("dialog/close", "close", p.Say("close"), true, p.closeDialog)),
			el("div.body", p.safely(d.body)),
			el("div.foot", el("div", attrs{"role", "alert"}, when(fault != nil, func() app.UI {
				var remedies []remedy
				if fault.ID == notice.WrongPassphrase {
					remedies = []remedy{{"new-passphrase", p.session.AcceptNewPassphrase}}
				}
				return p.message("dialog/fault", "fault", p.Notice(fault), remedies)
			})),
				when(d.apply != nil, func() app.UI {
					return el("div.row.end", p.button("dialog/cancel", "quiet", p.Say("cancel"), p.closeDialog),
						p.button("dialog/apply", "primary", p.Say(either(d.applying, "working", d.verb)),
							func() { p.applyDialog(d) },
							attrs{"disabled", d.applying}))
				}))))
}

func (p *Page) passphraseField(value *string) app.UI {
	return el("div.stack.tight",
		field(p.Say("field.passphrase"), p.input("passphrase", "password", "input", *value, into(value))),
		el("p.muted", p.Say("passphrase-about")))
}

// askPassphrase tries the change that failed again, with a passphrase.
func (p *Page) askPassphrase() {
	why, typed := p.session.Fault, ""
	p.session.Fault = nil // the dialog says it
	p.dialog = &dialog{title: p.Say("field.passphrase"), verb: "apply",
		body:  func() app.UI { return el("div.stack", el("p", p.Notice(why)), p.passphraseField(&typed)) },
		apply: func(done session.Done) { p.session.GivePassphrase(typed, done) }}
}
