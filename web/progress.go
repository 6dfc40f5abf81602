package web

import (
	"fmt"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/words"
)

func (p *Page) progress() app.UI {
	now, waits := p.session.Progress()
	if !waits {
		return el("div.progress.done", attrs{"role", "status"})
	}
	stage, amount, bar := p.Say("working"), "", attrs{"aria-label", p.Say("working")}
	if now != nil {
		stage = p.Say("stage."+now.Stage, "name", words.Visible(now.Name))
		if now.Total > 0 {
			bar, amount = append(bar, "max", 1000, "value", 1000*now.Done/now.Total), p.Say("progress.bytes",
				"done", now.Done, "total", now.Total)
		}
		if now.Rows > 0 {
			amount += " · " + p.Say("progress.rows", "rows", now.Rows)
		}
	}
	class := either(p.session.Shown == nil, "div.progress.alone", "div.progress")
	return el(class, attrs{"role", "status"},
		el("p.stage", stage),
		p.part("progress/"+fmt.Sprint(len(bar)), fmt.Sprint(bar), func() app.UI { return el("progress", bar) }),
		el("p.amount", attrs{"aria-live", "off"}, amount),
		p.button("cancel", "", p.Say("cancel"), p.session.Cancel))
}
