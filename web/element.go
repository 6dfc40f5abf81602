package web

import (
	"fmt"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/chart"
)

// attrs are an element's attributes: names and values by turns.
type attrs []any

// A listener is what to do on an event. go-app keeps a handler for as long as its
// key stays the same, so the key leads to the function of the latest render.
type listener struct {
	event, key string
	page       *Page
}

func (l listener) handle(ctx app.Context, e app.Event) {
	ctx.PreventUpdate()
	l.page.act(func() { l.page.actions[l.key](e) })
}

func (p *Page) on(event, key string, action func(app.Event)) listener {
	p.actions[key] = action
	return listener{event, key, p}
}

// el makes a go-app element from a tag with classes, such as "div.card.wide". Its parts
// are attrs, listeners, strings (as text) and elements. A nil part holds its
// place, so that what follows it keeps its state and its focus.
func el(tag string, parts ...any) app.UI {
	tag, classes, _ := strings.Cut(tag, ".")
	all, listeners, children := attrs{"class", strings.ReplaceAll(classes, ".", " ")}, []listener{}, []app.UI{}
	for _, part := range parts {
		switch part := part.(type) {
		case attrs:
			all = append(all, part...)
		case listener:
			listeners = append(listeners, part)
		case string:
			children = append(children, app.Text(part))
		case app.UI:
			children = append(children, part)
		case []app.UI:
			children = append(children, part...)
		case nil:
			children = append(children, app.Text(""))
		default:
			panic(fmt.Sprintf("el: %T", part))
		}
	}
	if tag == "input" || tag == "img" {
		return configure(app.ElemSelfClosing(tag), all, listeners)
	}
	return configure(app.Elem(tag), all, listeners).Body(children...)
}

type configurable[T any] interface {
	Attr(string, any) T
	On(string, app.EventHandler, ...app.EventOption) T
}

func configure[T configurable[T]](element T, all attrs, listeners []listener) T {
	for i := 0; i < len(all); i += 2 {
		// A boolean attribute is there or not, but ARIA's are spelled out.
		if name := all[i].(string); all[i+1] != false || strings.HasPrefix(name, "aria-") {
			element = element.Attr(name, all[i+1])
		}
	}
	for _, l := range listeners {
		element = element.On(l.event, l.handle, app.EventScope(l.key))
	}
	return element
}

// when is an element that is there only on a condition.
func when(condition bool, element func() app.UI) app.UI {
	if condition {
		return element()
	}
	return nil
}

// either is the first value on a condition, and else the second.
func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func each[T any](items []T, element func(int, T) app.UI) (elements []app.UI) {
	for i, item := range items {
		if e := element(i, item); e != nil {
			elements = append(elements, e)
		}
	}
	return elements
}

// svg mounts a chart as real SVG nodes.
func svg(n chart.Node) app.UI {
	element := app.Elem(n.Tag).XMLNS("http://www.w3.org/2000/svg")
	for i := 0; i < len(n.Attrs); i += 2 {
		element = element.Attr(n.Attrs[i], n.Attrs[i+1])
	}
	if n.Text != "" {
		return element.Text(n.Text)
	}
	return element.Body(each(n.Children, func(_ int, child chart.Node) app.UI { return svg(child) })...)
}

// A part is a component that is drawn again only when its stamp changes, and mounted afresh when its key does.
type part struct {
	app.Compo
	Stamp string
	key   string
	page  *Page
}

func (c *part) CompoID() string { return c.key }
func (c *part) Render() app.UI  { return c.page.safely(c.page.parts[c.key]) }

func (p *Page) part(key, stamp string, render func() app.UI) app.UI {
	p.parts[key] = render
	return &part{Stamp: stamp + p.Tag(), key: key, page: p}
}

// breakable lets a long name wrap after its underscores.
func breakable(name string) (parts []app.UI) {
	for part := range strings.SplitAfterSeq(name, "_") {
		parts = append(parts, app.Text(part), app.Wbr())
	}
	return parts
}
