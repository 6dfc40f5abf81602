package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/words"
)

// engine is the page's end of the bridge.
type engine struct {
	ready    bool
	lastID   int
	calls    []*call            // in the order in which they were made
	details  map[string]*detail // by request
	wanted   map[string]bool    // the details that the last render asked for
	restarts int                // since the engine last answered
}

type call struct {
	id       int
	visible  bool // a person is waiting for it, and can cancel it
	progress *job.Progress
	done     func(reply *bridge.Reply, file app.Value)
}

// A detail is the answer to a request that a view makes as it is drawn.
type detail struct {
	call  *call
	reply *bridge.Reply
}

func post(r bridge.Request, blobs []any) {
	host().Get("engine").Call("postMessage", map[string]any{"json": string(recipe.Key(r)), "blobs": blobs})
}

func (p *Page) send(r bridge.Request, visible bool, blobs []any, done func(*bridge.Reply, app.Value)) *call {
	p.engine.lastID++
	r.ID = p.engine.lastID
	c := &call{id: r.ID, visible: visible, done: done}
	p.engine.calls = append(p.engine.calls, c)
	post(r, blobs)
	return c
}

func cancel(id int) { post(bridge.Request{ID: id, Cancel: true}, nil) }

func (p *Page) startEngine() {
	p.send(bridge.Request{Load: new(bridge.Load)}, false, nil, func(reply *bridge.Reply, _ app.Value) {
		p.engine.ready = reply.Fault == nil
		if p.engine.ready {
			host().Call("goOffline")
		}
		if p.engine.ready && len(p.engine.calls) == 0 {
			p.send(bridge.Request{WarmUp: true}, false, nil, func(*bridge.Reply, app.Value) {})
		}
	})
}

func (p *Page) receive(message app.Value) {
	reply := new(bridge.Reply)
	if message.Get("json").IsUndefined() || json.Unmarshal([]byte(message.Get("json").String()), reply) != nil {
		p.engineStopped()
		return
	}
	at := slices.IndexFunc(p.engine.calls, func(c *call) bool { return c.id == reply.ID })
	if at < 0 {
		return
	}
	c := p.engine.calls[at]
	c.progress = reply.Progress
	if reply.Progress == nil {
		p.engine.calls = slices.Delete(p.engine.calls, at, at+1)
		c.done(reply, message.Get("blobs"))
	}
}

// engineStopped fails what was under way, and starts another engine with what was shown.
func (p *Page) engineStopped() {
	stopped := notice.New("engine-stopped")
	if !p.engine.ready {
		stopped = notice.New("engine-failed")
	}
	p.engine.calls, p.engine.details, p.dialog = nil, nil, nil
	w := &p.work
	w.loading, w.shown, p.fault = 0, nil, stopped
	p.engine.restarts++
	if !p.engine.ready {
		return
	}
	host().Call("startEngine")
	if len(w.files) > 0 && p.engine.restarts == 1 {
		p.load(w.state, func() { p.told = notice.New("engine-restarted") })
	}
}

// detail returns the answer to a request, or nil while it is on its way.
func (p *Page) detail(r bridge.Request) *bridge.Reply {
	e, key := &p.engine, string(recipe.Key(r))
	e.wanted[key] = true
	if e.details == nil {
		e.details = map[string]*detail{}
	}
	if e.details[key] == nil && p.work.loading == 0 {
		d := new(detail)
		e.details[key] = d
		d.call = p.send(r, r.Look != nil, nil, func(reply *bridge.Reply, _ app.Value) { d.reply = reply })
	}
	return cmp.Or(e.details[key], new(detail)).reply
}

// dropUnwanted cancels the details that no view shows any more, and forgets pages of rows and faults.
func (p *Page) dropUnwanted() {
	for key, d := range p.engine.details {
		if p.engine.wanted[key] || d.reply != nil && d.reply.Page == nil && d.reply.Fault == nil {
			continue
		}
		delete(p.engine.details, key)
		if d.reply == nil {
			cancel(d.call.id)
		}
	}
}

func (p *Page) download(kind, name string) {
	p.fault, p.told = nil, nil
	p.send(bridge.Request{Download: &bridge.Download{Kind: kind, Name: name, Language: p.Language}}, true, nil, func(reply *bridge.Reply, file app.Value) {
		if !p.failed(reply) {
			host().Call("save", file, reply.Text)
		}
	})
}

// failed shows a reply's fault, if it has one.
func (p *Page) failed(reply *bridge.Reply) bool {
	switch {
	case reply.Fault == nil:
		return false
	case reply.Fault.ID == "cancelled":
		p.told = reply.Fault
	default:
		p.fault = reply.Fault
		app.Window().Call("scrollTo", 0, 0)
	}
	return true
}

func saveText(text, name string) { host().Call("save", text, name) }

func (p *Page) progress() app.UI {
	at := slices.IndexFunc(p.engine.calls, func(c *call) bool { return c.visible })
	if at < 0 {
		return el("div.progress.done", attrs{"role", "status"})
	}
	c := p.engine.calls[at]
	stage, amount, bar := p.Say("working"), "", attrs{"aria-label", p.Say("working")}
	if now := c.progress; now != nil {
		stage = p.Say("stage."+now.Stage, "name", words.Visible(now.Name))
		if now.Total > 0 {
			bar, amount = append(bar, "max", 1000, "value", 1000*now.Done/now.Total), p.Say("progress.bytes", "done", now.Done, "total", now.Total)
		}
		if now.Rows > 0 {
			amount += " · " + p.Say("progress.rows", "rows", now.Rows)
		}
	}
	class := either(p.work.shown == nil, "div.progress.alone", "div.progress")
	return el(class, attrs{"role", "status"},
		el("p.stage", stage), p.part("progress/"+fmt.Sprint(len(bar)), fmt.Sprint(bar), func() app.UI { return el("progress", bar) }),
		el("p.amount", attrs{"aria-live", "off"}, amount),
		p.button("cancel", "", p.Say("cancel"), func() {
			for _, c := range p.engine.calls {
				if c.visible {
					cancel(c.id)
				}
			}
		}))
}
