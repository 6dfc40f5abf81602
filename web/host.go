package web

import (
	"encoding/json"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

func host() app.Value { return app.Window().Get("hiveprep") }

// A browser is the session's host. It holds the Blobs of the person's files.
type browser struct{ blobs map[int]app.Value }

func (b *browser) Send(r bridge.Request) {
	var blobs []any
	for _, f := range r.Carried() {
		blobs = append(blobs, b.blobs[f.ID]) // a sample has none
	}
	host().Get("engine").Call("postMessage", map[string]any{"json": string(recipe.Key(r)), "blobs": blobs})
}

func (*browser) RestartEngine()             { host().Call("startEngine") }
func (*browser) Stored(key string) string   { return host().Call("stored", key).String() }
func (*browser) Store(key, value string)    { host().Call("stored", key, value) }
func (*browser) Save(file any, name string) { host().Call("save", file, name) }

// listen takes the calls of one of host.js's mailboxes.
func (p *Page) listen(mailbox string, handle func(app.Value)) {
	host().Get(mailbox).Call("listen", app.FuncOf(func(_ app.Value, args []app.Value) any {
		p.ctx.Dispatch(func(app.Context) { p.act(func() { handle(args[0]) }) })
		return nil
	}))
}

func (p *Page) receive(message app.Value) {
	reply, wasReady := new(bridge.Reply), p.session.IsReady()
	if message.Get("json").IsUndefined() || json.Unmarshal([]byte(message.Get("json").String()), reply) != nil {
		p.dialog = nil
		p.session.EngineStopped()
		return
	}
	p.session.Receive(reply, message.Get("blobs"))
	if p.session.IsReady() && !wasReady {
		host().Call("goOffline")
	}
}

// takeFiles hands dropped or chosen files to the session.
func (p *Page) takeFiles(list app.Value) {
	if list.Type() == app.TypeString {
		p.session.Refuse(notice.New(notice.Unreadable, "file", p.Say("the-folder"), "cause", list.String()))
		return
	}
	if list.Length() == 0 {
		p.session.Refuse(notice.New(notice.EmptyFolder))
		return
	}
	files := make([]bridge.File, list.Length())
	for i := range files {
		files[i] = p.session.NewFile(list.Index(i).Get("name").String())
		p.browser.blobs[files[i].ID] = list.Index(i).Get("file")
	}
	p.dialog = nil
	p.session.Drop(files)
}
