package web

import (
	"cmp"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sample"
)

// A state is all that the engine needs to make what the page shows.
type state struct {
	files  []bridge.File
	recipe *recipe.Recipe
	// required is an analysis without whose answer the load fails, so that a form can show why.
	required string
}

// work is the person's files and recipe, with their history.
type work struct {
	state
	shown        *bridge.Reply
	previous     state // before the last load
	past, future []state
	passphrase   string // held in memory only

	blobs   map[int]app.Value
	lastID  int
	loading int   // the id of the load under way
	tried   state // of that load or of the last that failed: further changes and remedies start from it
	leftOut []*notice.Notice
	layout  string // under which the recipe is remembered
}

const maxUndo = 100

// load asks the engine for a state. If that fails, what is shown stays, and so does its state.
func (p *Page) load(next state, then func()) {
	w := &p.work
	if w.loading != 0 {
		cancel(w.loading)
	}
	blobs := make([]any, len(next.files))
	for i, f := range next.files {
		if f.Sample == "" {
			blobs[i] = w.blobs[f.ID]
		}
	}
	p.fault, p.told, w.tried = nil, nil, next
	var c *call
	c = p.send(bridge.Request{Load: &bridge.Load{Files: next.files, Recipe: next.recipe, Passphrase: w.passphrase, Required: next.required}}, true, blobs, func(reply *bridge.Reply, _ app.Value) {
		if reply.Fault == nil { // even if a later load is under way, which may yet fail
			p.accept(reply, then)
		}
		if w.loading != c.id {
			return
		}
		w.loading = 0
		if reply.Files != nil {
			w.tried = state{files: reply.Files, recipe: reply.Recipe}
		}
		if reply.Fault != nil && reply.Fault.ID == "nothing-read" {
			w.leftOut = reply.LeftOut
		}
		if p.failed(reply) && reply.Fault.ID == "needs-passphrase" {
			p.askPassphrase(reply.Fault, then)
		}
	})
	w.loading = c.id
}

func (p *Page) accept(reply *bridge.Reply, then func()) {
	w := &p.work
	if w.shown == nil || w.shown.Generation != reply.Generation {
		p.engine.details = nil
	}
	before := w.state
	w.state, w.shown, w.leftOut, p.engine.restarts = state{files: reply.Files, recipe: reply.Recipe}, reply, reply.LeftOut, 0
	if len(reply.Tables) == 0 {
		w.shown = nil
		if reply.Recipe != nil {
			p.told = notice.New("recipe-waits")
		}
	}
	w.previous = before
	if then != nil {
		then()
	}
}

// latest is the state that a further change builds on.
func (w *work) latest() state {
	if w.loading != 0 {
		return w.tried
	}
	return w.state
}

// change loads a state as a step that can be undone.
func (p *Page) change(next state, then func()) {
	p.load(next, func() {
		w := &p.work
		w.future = nil
		if len(w.previous.files) > 0 {
			w.past = append(w.past[max(0, len(w.past)-maxUndo):], w.previous)
		}
		then()
	})
}

// edit changes the recipe. A dialog that asked for it closes once that has worked.
func (p *Page) edit(change func(*recipe.Recipe)) { p.editFrom(p.work.latest(), change) }

func (p *Page) editRequiring(analysis string, change func(*recipe.Recipe)) {
	from := p.work.latest()
	from.required = analysis
	p.editFrom(from, change)
}

func (p *Page) editFrom(from state, change func(*recipe.Recipe)) {
	r := recipe.Clone(*cmp.Or(from.recipe, &recipe.Recipe{Version: recipe.Version}))
	change(&r)
	asking := p.dialog
	p.change(state{from.files, &r, from.required}, func() {
		p.offer = ""
		if p.dialog == asking {
			p.dialog = nil
		}
		p.remember()
	})
}

func (p *Page) editTable(name string, change func(*recipe.Table)) {
	p.edit(func(r *recipe.Recipe) {
		if t := r.Table(name); t != nil {
			change(t)
		}
	})
}

func (p *Page) undo() { p.travel(&p.work.past, &p.work.future) }
func (p *Page) redo() { p.travel(&p.work.future, &p.work.past) }

func (p *Page) travel(from, to *[]state) {
	if len(*from) == 0 || p.work.loading != 0 {
		return
	}
	p.load((*from)[len(*from)-1], func() {
		*from, *to = (*from)[:len(*from)-1], append(*to, p.work.previous)
		p.remember()
	})
}

// takeFiles adds dropped or chosen files to those that are there.
func (p *Page) takeFiles(list app.Value) {
	if list.Type() == app.TypeString {
		p.fault = notice.New("unreadable", "file", p.Say("the-folder"), "cause", list.String())
		return
	}
	if list.Length() == 0 {
		p.fault = notice.New("empty-folder")
		return
	}
	w := &p.work
	next := w.latest()
	// A person's own files take the place of a sample.
	if slices.ContainsFunc(next.files, func(f bridge.File) bool { return f.Sample != "" }) {
		next = state{}
	}
	next.files = slices.Clone(next.files)
	for i := range list.Length() {
		w.lastID++
		w.blobs[w.lastID] = list.Index(i).Get("file")
		file := bridge.File{ID: w.lastID, Name: list.Index(i).Get("name").String()}
		// A file that has changed cannot be read any more, so it gives way to its new self.
		if p.fault != nil && p.fault.ID == "file-changed" {
			next.files = slices.DeleteFunc(next.files, func(old bridge.File) bool { return old.Name == file.Name })
		}
		next.files = append(next.files, file)
	}
	p.open(next)
}

func (p *Page) takeSample(job string) {
	var next state
	for _, f := range sample.Kinds[job] {
		p.work.lastID++
		next.files = append(next.files, bridge.File{ID: p.work.lastID, Name: f.Name, Sample: job})
	}
	p.open(next)
}

func (p *Page) open(next state) {
	p.dialog = nil
	p.change(next, func() {
		if p.work.shown != nil {
			p.recall()
		}
	})
}

func (p *Page) removeFile(name string) {
	next := p.work.latest()
	next.files = slices.DeleteFunc(slices.Clone(next.files), func(f bridge.File) bool { return f.Name == name })
	p.change(next, func() {})
}

// startOver also ends the engine, which is the only way to give WebAssembly's memory back.
func (p *Page) startOver() {
	p.work = work{blobs: map[int]app.Value{}, lastID: p.work.lastID}
	p.engine = engine{lastID: p.engine.lastID}
	p.fault, p.told, p.dialog, p.offer, p.view, p.cards, p.data = nil, nil, nil, "", "charts", map[string]*cardState{}, grid{}
	host().Call("startEngine")
	p.startEngine()
}
