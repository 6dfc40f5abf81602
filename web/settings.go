package web

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/words"
)

// What the page keeps in the browser, besides the session's recipes.
const (
	languageKey = "hiveprep.language"
	themeKey    = "hiveprep.theme"
)

func (p *Page) loadSettings() {
	p.Language = words.ByTag(cmp.Or(p.browser.Stored(languageKey),
		app.Window().Get("navigator").Get("language").String()))
	p.theme = p.browser.Stored(themeKey)
	root().Set("lang", p.Tag())
}

func root() app.Value { return app.Window().Get("document").Get("documentElement") }

func (p *Page) setLanguage(l words.Language) {
	p.Language = l
	root().Set("lang", l.Tag())
	p.browser.Store(languageKey, l.Tag())
}

// switchTheme goes to the other theme. If that is the system's, the page follows the system again.
func (p *Page) switchTheme() {
	other := either(app.Window().Call("matchMedia", "(prefers-color-scheme: dark)").Get("matches").Bool(),
		"light", "dark")
	if p.theme == other {
		other = ""
	}
	p.theme = other
	root().Get("dataset").Set("theme", p.theme)
	p.browser.Store(themeKey, p.theme)
}
