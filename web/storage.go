package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/words"
)

// What the page keeps in the browser. Never data, and never a passphrase.
const (
	languageKey = "hiveprep.language"
	themeKey    = "hiveprep.theme"
	recipesKey  = "hiveprep.recipes"
	maxRecipes  = 20
)

// A remembered recipe is the last one made for a layout of columns.
type remembered struct {
	Layout string          `json:"layout"`
	Recipe json.RawMessage `json:"recipe"`
}

func stored(key string) string { return host().Call("stored", key).String() }
func store(key, value string)  { host().Call("stored", key, value) }

func (p *Page) loadSettings() {
	p.Language = words.ByTag(cmp.Or(stored(languageKey), app.Window().Get("navigator").Get("language").String()))
	p.theme = stored(themeKey)
	root().Set("lang", p.Tag())
}

func root() app.Value { return app.Window().Get("document").Get("documentElement") }

func (p *Page) setLanguage(l words.Language) {
	p.Language = l
	root().Set("lang", l.Tag())
	store(languageKey, l.Tag())
}

// switchTheme goes to the other theme. If that is the system's, the page follows the system again.
func (p *Page) switchTheme() {
	other := either(app.Window().Call("matchMedia", "(prefers-color-scheme: dark)").Get("matches").Bool(), "light", "dark")
	if p.theme == other {
		other = ""
	}
	p.theme = other
	root().Get("dataset").Set("theme", p.theme)
	store(themeKey, p.theme)
}

func rememberedRecipes() (list []remembered) {
	_ = json.Unmarshal([]byte(stored(recipesKey)), &list) // nothing stored is an empty list
	return list
}

// recall works out the layout of files that have just been opened, and offers the last recipe made for it.
func (p *Page) recall() {
	w := &p.work
	var tables []string
	for _, t := range w.shown.Tables {
		spec := w.recipe.Table(t.Name)
		columns := spec.Job + " " + t.Name
		if spec.Job == "" {
			columns = ""
			for _, c := range spec.Columns {
				columns += cmp.Or(c.Header, c.Name) + "\n"
			}
		}
		tables = append(tables, columns)
	}
	slices.Sort(tables)
	hash := fnv.New64a()
	_, _ = fmt.Fprintf(hash, "%q", tables) // a hash takes everything
	w.layout, p.offer = fmt.Sprintf("%x", hash.Sum64()), ""
	for _, r := range rememberedRecipes() {
		if r.Layout == w.layout && !w.recipe.Saved && len(w.past) == 0 {
			p.offer = string(r.Recipe)
		}
	}
}

// remember stores the recipe after a change.
func (p *Page) remember() {
	if p.work.layout == "" && p.work.shown != nil {
		p.recall()
		p.offer = ""
	}
	if p.work.shown == nil || p.work.files[0].Sample != "" {
		return
	}
	layout := p.work.layout
	p.send(bridge.Request{Save: true}, false, nil, func(reply *bridge.Reply, _ app.Value) {
		if reply.Fault == nil {
			list := slices.DeleteFunc(rememberedRecipes(), func(r remembered) bool { return r.Layout == layout })
			store(recipesKey, string(recipe.Key(append(list[max(0, len(list)-maxRecipes+1):], remembered{layout, []byte(reply.Text)}))))
		}
	})
}

func (p *Page) takeOffer() {
	saved, err := recipe.Load([]byte(p.offer))
	p.offer = ""
	if err != nil {
		p.fault = notice.From(err, "bad-recipe")
		return
	}
	p.edit(func(r *recipe.Recipe) { *r = *saved })
}
