package session_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"hiveprep/bridge"
	"hiveprep/chart"
	"hiveprep/core/answer"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/unpack"
	"hiveprep/internal/must"
	"hiveprep/web/session"
	"hiveprep/words"
)

// A tab is a session with a real engine, which answers only when the test lets it.
type tab struct {
	*session.Session
	storage map[string]string
	engine  *bridge.Engine
	inbox   []bridge.Request
	blobs   map[int]string
	saved   []string
}

func openTab(storage map[string]string) *tab {
	b := &tab{storage: storage, blobs: map[int]string{}}
	b.RestartEngine()
	b.Session = session.New(b)
	b.Start()
	b.settle()
	return b
}

func newTab() *tab { return openTab(map[string]string{}) }

func overTheWire[T any](value T) (copied T) {
	must.Do(json.Unmarshal(recipe.Key(value), &copied))
	return copied
}

func (b *tab) Send(r bridge.Request)    { b.inbox = append(b.inbox, overTheWire(r)) }
func (b *tab) Stored(key string) string { return b.storage[key] }
func (b *tab) Store(key, value string)  { b.storage[key] = value }

func (b *tab) Save(file any, _ string) {
	b.saved = append(b.saved, string(must.Get(io.ReadAll(file.(*source.File).Reader()))))
}

func (b *tab) RestartEngine() {
	scratch := source.InMemory(1 << 30)
	host := job.Host{Unpack: unpack.Into(scratch, unpack.MaxWorkbook), Scratch: scratch, Workers: 1}
	b.engine, b.inbox = &bridge.Engine{Host: host, Files: map[int]source.File{}}, nil
}

// answer has the engine answer the oldest request.
func (b *tab) answer() {
	r := b.inbox[0]
	b.inbox = b.inbox[1:]
	if r.Cancel {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if r.WarmUp || slices.ContainsFunc(b.inbox, func(later bridge.Request) bool {
		return later.Cancel && later.ID == r.ID
	}) {
		cancel()
	}
	for _, f := range r.Carried() {
		if _, has := b.engine.Files[f.ID]; !has && f.Sample == "" {
			b.engine.Files[f.ID] = source.FromBytes(f.Name, []byte(b.blobs[f.ID]))
		}
	}
	reply, file := b.engine.Answer(ctx, r)
	b.Receive(new(overTheWire(reply)), file)
}

func (b *tab) settle() {
	for len(b.inbox) > 0 {
		b.answer()
	}
}

// startDrop takes names and contents by turns.
func (b *tab) startDrop(namesAndContents ...string) {
	var files []bridge.File
	for i := 0; i < len(namesAndContents); i += 2 {
		files = append(files, b.NewFile(namesAndContents[i]))
		b.blobs[files[len(files)-1].ID] = namesAndContents[i+1]
	}
	b.Drop(files)
}

func (b *tab) drop(namesAndContents ...string) *tab {
	b.startDrop(namesAndContents...)
	b.settle()
	return b
}

// add puts a step into the first table through its form.
func (b *tab) add(step recipe.Step) *tab {
	b.settle()
	form := b.NewStep(b.first(), recipe.CloneOp(step.Op))
	form.Passphrase = "key"
	b.SubmitStep(form, nil)
	b.settle()
	return b
}

func (b *tab) first() string { return b.Shown.Tables[0].Name }

func (b *tab) spec() *recipe.Table {
	b.settle()
	return b.Recipe().Table(b.first())
}

// download returns a file, or the id of the refusal.
func (b *tab) download(kind, name string) string {
	before := len(b.saved)
	b.Download(bridge.Download{Kind: kind, Name: name})
	b.settle()
	if len(b.saved) == before {
		return b.fault()
	}
	return b.saved[before]
}

func (b *tab) recipeFile() string { return b.download(bridge.Recipe, "") }

// text is the first table's download, with commas between the cells and spaces between the rows.
func (b *tab) text() string {
	b.settle()
	return strings.TrimSpace(strings.NewReplacer("\x01", ",", "\n", " ").Replace(b.download(bridge.TableFile, b.first())))
}

func (b *tab) fault() string {
	b.settle()
	if b.Fault == nil {
		return ""
	}
	return b.Fault.ID
}

func (b *tab) notices() (ids []string) {
	for _, t := range b.Shown.Tables {
		for _, n := range t.Notices {
			ids = append(ids, n.ID)
		}
	}
	return ids
}

// outputs is everything that can be saved.
func (b *tab) outputs() string {
	b.settle()
	var all bytes.Buffer
	all.WriteString(b.download(bridge.Kit, "") + b.download(bridge.Recipe, ""))
	for _, t := range b.Shown.Tables {
		all.WriteString(b.download(bridge.TableFile, t.Name) + b.download(bridge.NotKept, t.Name))
	}
	for _, a := range b.Shown.Answers {
		all.WriteString(b.download(bridge.CSV, a.ID))
		b.SaveAnswer(a.ID, func(answer *answer.Answer) { all.WriteString(chart.SVG(words.English, b.Recipe(), answer)) })
	}
	b.SaveAll(func(tables []answer.Summary, answers []answer.Answer) {
		all.WriteString(chart.Report(words.English, b.Recipe(), tables, answers))
	})
	b.Dismiss()
	return all.String()
}

func (b *tab) rowsOf(id string) string {
	b.settle()
	for _, a := range b.Shown.Answers {
		if a.ID == id && a.Problem != nil {
			return a.Problem.ID
		} else if a.ID == id {
			return strings.ReplaceAll(string(recipe.Key(a.Rows)), `"`, "")
		}
	}
	return "none"
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s:\n got %.600v\nwant %.600v", what, got, wanted)
	}
}

func wantNone(t *testing.T, what, text string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if at := strings.Index(text, secret); at >= 0 {
			t.Errorf("%s: %q is in %q", what, secret, text[max(0, at-150):min(len(text), at+60)])
		}
	}
}
