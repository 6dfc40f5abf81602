package web

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/words"
)

// Every control has a key, which names its action and is its data-key in the page.

// button acts once on a double click, whose second half may land on what the first has moved there.
func (p *Page) button(key, class, label string, action func(), parts ...any) app.UI {
	repeats := slices.ContainsFunc(strings.Split(class, "."), func(name string) bool {
		return slices.Contains(repeating, name)
	})
	click := p.on("click", key, func(e app.Event) {
		if repeats || e.Get("detail").Int() < 2 {
			action()
		}
	})
	return el("button."+class, append(parts, attrs{"type", "button", "data-key", key}, click, label)...)
}

// repeating lists the classes of the buttons that people press several times in a row.
var repeating = []string{"undo", "redo", "next", "previous", "theme", "sorter"}

// iconButton shows a symbol and says its label.
func (p *Page) iconButton(key, symbol, label string, enabled bool, action func()) app.UI {
	return p.button(key, "icon."+symbol, "", action, attrs{"aria-label", label, "title", label, "disabled", !enabled})
}

// shown carries a control's value for host.js to put in place after each render.
func shown(key string, value any) attrs {
	return attrs{"data-key", key, "data-value", string(recipe.Key(value))}
}

func valueOf(e app.Event) string { return e.Get("target").Get("value").String() }

func field(label string, control app.UI) app.UI { return el("label.field", el("span", label), control) }

// An option is one entry of a menu.
type option struct{ value, label string }

func (p *Page) options(prefix string, values ...string) (options []option) {
	for _, value := range values {
		options = append(options, option{value, p.Say(prefix + value)})
	}
	return options
}

// columnMenu lists columns, with their headers where those say more. A chosen one that is not among them stays.
func (p *Page) columnMenu(key, chosen string, columns []table.Column, choose func(string), first ...option) app.UI {
	options := first
	for _, c := range columns {
		options = append(options, option{c.Name, columnLabel(c)})
	}
	if chosen != "" && table.Find(columns, chosen) < 0 {
		options = append(options, option{chosen, p.Say("unfit-column", "column", chosen)})
	}
	return p.menu(key, chosen, options, choose)
}

// into is a function that sets a value.
func into[T any](value *T) func(T) { return func(chosen T) { *value = chosen } }

func columnLabel(c table.Column) string {
	if c.Header == "" || strings.EqualFold(strings.ReplaceAll(c.Header, " ", "_"), c.Name) ||
		strings.Contains(c.Header, "_") {
		return c.Name
	}
	return words.Visible(c.Header) + " (" + c.Name + ")"
}

func (p *Page) menu(key, value string, options []option, choose func(string), parts ...any) app.UI {
	entries := each(options, func(i int, o option) app.UI { return el("option", attrs{"value", i}, o.label) })
	chosen := slices.IndexFunc(options, func(o option) bool { return o.value == value })
	return el("select", append(parts, shown(key, strconv.Itoa(chosen)), entries, p.on("change", key, func(e app.Event) {
		if i, err := strconv.Atoi(valueOf(e)); err == nil && i >= 0 && i < len(options) {
			choose(options[i].value)
		}
	}))...)
}

// bound is a menu for a value of a form.
func (p *Page) bound(key string, value *string, options []option) app.UI {
	return p.menu(key, *value, options, into(value))
}

// input calls set on an event: "input" for each key, or "change" once the person has finished.
func (p *Page) input(key, kind, event, value string, set func(string), parts ...any) app.UI {
	return el("input", append(parts, attrs{"type", kind, "autocomplete", "off", "spellcheck", "false"}, shown(key, value),
		p.on(event, key, func(e app.Event) { set(valueOf(e)) }))...)
}

func (p *Page) text(key string, value *string, parts ...any) app.UI {
	return p.input(key, "text", "input", *value, into(value), parts...)
}

// count is a field for a whole number. An empty one gives -1.
func (p *Page) count(key string, value, least int, set func(int), parts ...any) app.UI {
	text := ""
	if value >= least {
		text = strconv.Itoa(value)
	}
	return p.input(key, "number", "change", text, func(typed string) {
		if n, err := strconv.Atoi(typed); err == nil && n >= least {
			set(min(n, 1e9))
		} else if typed == "" {
			set(-1)
		}
	}, append(parts, attrs{"min", least, "inputmode", "numeric"})...)
}

func (p *Page) checkbox(key, label string, checked bool, set func(bool), parts ...any) app.UI {
	return el("label.check", el("input", append(parts, attrs{"type", "checkbox"}, shown(key, checked),
		p.on("change", key, func(e app.Event) { set(e.Get("target").Get("checked").Bool()) }))...), label)
}

// segments is a row of buttons of which one is pressed.
func (p *Page) segments(key, class, label, value string, options []option, choose func(string)) app.UI {
	return el("div."+class, attrs{"role", "group", "aria-label", label}, each(options, func(_ int, o option) app.UI {
		return p.button(key+"/"+o.value, "", o.label, func() { choose(o.value) }, attrs{"aria-pressed", o.value == value})
	}))
}

// pager moves through total things, size at a time.
func (p *Page) pager(key, what string, first, size, total int, move func(first int)) app.UI {
	return el("div.pager", attrs{"role", "group", "aria-label", p.Say("pager." + what)},
		el("span", p.Say("range."+what, "from", min(first+1, total), "to", min(first+size, total), "total", total)),
		p.iconButton(key+"/first", "first", p.Say("pager.first"), first > 0, func() { move(0) }),
		p.iconButton(key+"/previous", "previous", p.Say("pager.previous"), first > 0, func() { move(max(0, first-size)) }),
		p.iconButton(key+"/next", "next", p.Say("pager.next"), first+size < total, func() { move(first + size) }),
		p.iconButton(key+"/last", "last", p.Say("pager.last"), first+size < total, func() {
			move((total - 1) / size * size)
		}))
}

// scroller lets a wide thing scroll, by keyboard too.
func scroller(label string, content app.UI) app.UI {
	return el("div.scroll", attrs{"tabindex", "0", "role", "group", "aria-label", label}, content)
}

func (p *Page) code(key, label, text string) app.UI {
	copied := p.copied == key
	return el("div.code", scroller(label, el("pre", text)),
		p.button(key, "small", p.Say(either(copied, "copied", "copy")), func() {
			if clipboard := app.Window().Get("navigator").Get("clipboard"); clipboard.Truthy() {
				clipboard.Call("writeText", text)
				p.copied = key
				p.ctx.After(2*time.Second, func(app.Context) { p.copied = ""; p.update() })
			}
		}))
}
