package web

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/core/recipe"
	"hiveprep/words"
)

func (p *Page) welcome() app.UI {
	waiting := attrs{"disabled", !p.session.IsReady()}
	return el("div.welcome",
		// host.js shows this if the wasm never starts, so it cannot wait for a language.
		el("p.message.fault.unstarted", attrs{"hidden", true},
			words.English.Say("engine-failed")+" "+words.Chinese.Say("engine-failed")),
		el("section.drop-zone",
			el("h2", p.Say("headline")),
			el("p.lead", p.Say("tagline")),
			el("div.row", p.button("choose-files", "primary.large", p.Say("choose-files"), pick("open-files"), waiting),
				p.button("choose-folder", "large", p.Say("choose-folder"), pick("open-folder"), waiting)),
			el("p.muted", p.Say("formats")),
			el("p.private", p.Say("private"))),
		el("section.samples", el("h3", p.Say("samples")),
			el("div", each(recipe.Jobs, func(_ int, job string) app.UI {
				return p.button("sample/"+job, "sample", "", func() { p.session.OpenSample(job) }, waiting,
					el("strong", p.Say("sample."+job)), el("span", p.Say("sample."+job+".about")))
			}))),
		el("p.version", "hiveprep "+version))
}
