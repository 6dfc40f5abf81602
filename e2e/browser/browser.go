//go:build !js

// Package browser drives the page in real Chromium, for the tests and the benchmark.
//
// Its methods panic on a failure, so that a script reads as the steps a person takes.
package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"hiveprep/internal/must"
)

// A Browser is one Chromium with a profile on disk, as a user has.
type Browser struct {
	ctx       context.Context
	stop      func()
	downloads chan Download
}

// A Download is a file that the browser has saved.
type Download struct {
	Name, Path string
	Began      time.Time
}

// Launch starts the Chromium that CHROMIUM names, or the one on the PATH. It
// keeps its files in dir, and reaches only loopback.
func Launch(dir string, options ...chromedp.ExecAllocatorOption) *Browser {
	options = append(append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium")),
		chromedp.UserDataDir(filepath.Join(dir, "profile")), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)), options...)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	b := &Browser{
		ctx: ctx, downloads: make(chan Download, 100), stop: func() { _ = chromedp.Cancel(ctx); stopAllocator() },
	}
	saved := filepath.Join(dir, "downloads")
	must.Get(chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior,
		cdpbrowser.SetDownloadBehaviorParams{Behavior: "allowAndName", DownloadPath: saved, EventsEnabled: new(true)}))
	begun := map[string]Download{}
	must.Do(chromedp.ListenBrowser(ctx, func(event any) {
		switch e := event.(type) {
		case *cdpbrowser.EventDownloadWillBegin:
			begun[e.GUID] = Download{e.SuggestedFilename, filepath.Join(saved, e.GUID), time.Now()}
		case *cdpbrowser.EventDownloadProgress:
			if e.State == "completed" {
				b.downloads <- begun[e.GUID]
			}
		}
	}))
	return b
}

// Close ends the browser.
func (b *Browser) Close() { b.stop() }

// Downloaded waits for the next file to be saved.
func (b *Browser) Downloaded() Download {
	select {
	case d := <-b.downloads:
		return d
	case <-time.After(patience):
		panic("nothing was downloaded")
	}
}

// Unclaimed counts the downloads that nobody has waited for.
func (b *Browser) Unclaimed() int { return len(b.downloads) }

const patience = 3 * time.Minute

// A Tab is one open page.
type Tab struct {
	*Browser
	Ctx      context.Context
	Close    func()
	Patience time.Duration
	GiveUp   func(why ...any) // when patience ends; it must not return

	mu     sync.Mutex
	errors []string
}

// NewTab opens an empty tab.
func (b *Browser) NewTab() *Tab {
	ctx, cancel := chromedp.NewContext(b.ctx)
	t := &Tab{Browser: b, Ctx: ctx, Close: cancel, Patience: time.Minute, GiveUp: log.Panic}
	t.Resize(1366, 900)
	messages := chromedp.Console(ctx)
	go func() {
		for m, err := range messages {
			if err == nil && (m.Type == "error" || m.Type == "exception" || strings.HasPrefix(m.Text, "panic")) {
				t.mu.Lock()
				t.errors = append(t.errors, m.Text)
				t.mu.Unlock()
			}
		}
	}()
	return t
}

// Errors lists what the page has logged as errors, which includes what its security policy blocked.
func (t *Tab) Errors() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.errors
}

// Resize sets the window's size.
func (t *Tab) Resize(width, height int64) {
	must.Do(chromedp.Do(t.Ctx, chromedp.EmulateViewport(width, height)))
}

// Prefer sets the system's colour scheme.
func (t *Tab) Prefer(scheme string) {
	must.Get(chromedp.Call(t.Ctx, emulation.SetEmulatedMedia,
		emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{
			Name: "prefers-color-scheme", Value: scheme,
		}}}))
}

// Go opens an address.
func (t *Tab) Go(url string) { must.Do(chromedp.Do(t.Ctx, chromedp.Navigate(url))) }

// Eval runs a JavaScript function with arguments, and waits for its result.
func Eval[T any](t *Tab, function string, args ...any) T {
	call := fmt.Sprintf("(async () => (await (%s)(...%s)) ?? null)()", function,
		must.Get(json.Marshal(append([]any{}, args...))))
	var value T
	if raw, err := chromedp.Run(t.Ctx, chromedp.Evaluate[json.RawMessage](call, chromedp.EvalAwaitPromise)); err != nil &&
		!strings.Contains(err.Error(), "null value") {
		panic(fmt.Sprintf("%.300s: %v", call, err))
	} else if len(raw) > 0 {
		must.Do(json.Unmarshal(raw, &value))
	}
	return value
}

// Until waits for a JavaScript function to give something true.
func (t *Tab) Until(function string, args ...any) {
	for deadline := time.Now().Add(t.Patience); !Eval[bool](t,
		"async (...args) => Boolean(await ("+function+")(...args))", args...); time.Sleep(15 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.GiveUp(fmt.Sprintf("timed out on %s %v\n%.1500s\n%v", function, args, t.Text("body"), t.Errors()))
		}
	}
}

// Await waits for an element.
func (t *Tab) Await(selector string) { t.Until("s => document.querySelector(s)", selector) }

// AwaitText waits for an element to hold a text.
func (t *Tab) AwaitText(selector, text string) {
	t.Until("(s, text) => document.querySelector(s)?.textContent.includes(text)", selector, text)
}

// State waits for the page to be in a state, with nothing under way.
func (t *Tab) State(state string) {
	t.Frames()
	t.Await("[data-state=" + state + "]:not(:has(.waiting)) .progress.done")
	t.Frames()
}

// Frames lets the page draw what it has been told.
func (t *Tab) Frames() { Eval[any](t, "() => new Promise(done => setTimeout(done, 45))") }

// Text is an element's text, or nothing if it is not there.
func (t *Tab) Text(selector string) string {
	return Eval[string](t, "s => document.querySelector(s)?.textContent", selector)
}

// Texts lists the texts of the elements that match.
func (t *Tab) Texts(selector string) []string {
	return Eval[[]string](t, "s => [...document.querySelectorAll(s)].map(e => e.textContent)", selector)
}

// Key selects the control with a data-key.
func Key(key string) string { return fmt.Sprintf("[data-key=%q]", key) }

// Click presses an element with the mouse.
func (t *Tab) Click(selector string) {
	t.Await(selector + ":not(:disabled)")
	at := Eval[[2]float64](t, `async s => {
		const e = document.querySelector(s);
		let box, before;
		do { // a dialog that closes gives the focus back, which may scroll
			before = box;
			e.scrollIntoView({block: "center"});
			await new Promise(requestAnimationFrame);
			box = e.getBoundingClientRect();
		} while (before?.y !== box.y);
		return [box.x + box.width / 2, box.y + box.height / 2];
	}`, selector)
	must.Do(chromedp.Do(t.Ctx, chromedp.MouseClickXY(at[0], at[1])))
	t.Frames()
}

// Press clicks the control with a data-key.
func (t *Tab) Press(key string) { t.Click(Key(key)) }

// Keys sends key strokes to whatever has the focus.
func (t *Tab) Keys(keys string) {
	must.Do(chromedp.Do(t.Ctx, chromedp.KeyEvent(keys)))
	t.Frames()
}

// Type replaces a field's text, and leaves the field.
func (t *Tab) Type(key, text string) {
	t.Await(Key(key))
	Eval[any](t, "s => { const e = document.querySelector(s); e.focus(); e.select() }", Key(key))
	must.Get(chromedp.Call(t.Ctx, input.InsertText, input.InsertTextParams{Text: text}))
	Eval[any](t, "() => document.activeElement.blur()")
	t.Frames()
}

// Set gives a control a value as its picker would. In a menu, it takes the first option whose label has the text.
func (t *Tab) Set(key, text string) {
	t.Until(`(s, text) => {
		const e = document.querySelector(s), options = [...e?.options ?? []];
		const value = e?.options
			? (options.find(o => o.text === text) ?? options.find(o => o.text.includes(text)))?.value : text;
		if (!e || value === undefined) return false;
		e.value = value;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
		return true;
	}`, Key(key), text)
	t.Frames()
}

// Drop drags files and folders onto the page.
func (t *Tab) Drop(paths ...string) {
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		t.Drag(kind, 150, 200, paths...)
	}
}

// Drag is one moment of dragging files.
func (t *Tab) Drag(kind input.DispatchDragEventType, x, y float64, paths ...string) {
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	must.Get(chromedp.Call(t.Ctx, input.DispatchDragEvent,
		input.DispatchDragEventParams{Type: kind, X: x, Y: y, Data: data}))
}

// Choose gives files to a file input.
func (t *Tab) Choose(selector string, paths ...string) {
	must.Do(chromedp.Do(t.Ctx, chromedp.SetUploadFiles(chromedp.CSS(selector), paths)))
}

// Screenshot saves the window, or the whole page, as PNG.
func (t *Tab) Screenshot(path string, whole bool) {
	shot := chromedp.CaptureScreenshot()
	if whole {
		shot = chromedp.FullScreenshot(100)
	}
	must.Do(os.WriteFile(path, must.Get(chromedp.Run(t.Ctx, shot)), 0o666))
}

// ForgetErrors clears the errors that a test caused on purpose.
func (t *Tab) ForgetErrors() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.errors = nil
}

// ToFront shows the tab.
func (t *Tab) ToFront() { must.Get(chromedp.Call(t.Ctx, page.BringToFront, cdp.Empty{})) }
