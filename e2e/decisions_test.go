//go:build !js

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"hiveprep/e2e/browser"
	"hiveprep/internal/must"
)

const holders = "name,card,qty\nAnn,4111111111111111,7\nBob,5500005555555559,100\n"

// slowOrders is about 30 MB, so that a second click comes before the first has been answered.
var slowOrders = sync.OnceValue(func() string {
	var file strings.Builder
	file.WriteString("Order ID,Day,Region,Note,Revenue\n")
	for i := range 750_000 {
		fmt.Fprintf(&file, "%d,2024-%02d-%02d,region %d,note %d,%d.50\n", i, i%12+1, i%28+1, i%7, i%1000, i%977)
	}
	return write(scratch+"/slow/orders.csv", file.String())
})

// doubleClick presses the place of a control twice, with time for the page to change in between.
func doubleClick(tab *browser.Tab, key string) {
	tab.Await(browser.Key(key))
	at := browser.Eval[[2]float64](tab, `s => {
		document.querySelector(s).scrollIntoView({block: "center"});
		const box = document.querySelector(s).getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	}`, browser.Key(key))
	mouse(tab, at, 1)
	tab.Frames()
	mouse(tab, at, 2)
}

func mouse(tab *browser.Tab, at [2]float64, count int64) {
	for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		must.Get(chromedp.Call(tab.Ctx, input.DispatchMouseEvent,
			input.DispatchMouseEventParams{Type: kind, X: at[0], Y: at[1], Button: "left", ClickCount: count}))
	}
}

func wantSteps(t *testing.T, tab *browser.Tab, wanted ...string) {
	t.Helper()
	tab.State("ready")
	if got := tab.Texts("[data-step] .what"); !slices.Equal(got, wanted) {
		t.Errorf("the steps are %q, want %q", got, wanted)
	}
}

func TestADropCountsJustAfterThePointerEntersAnElement(t *testing.T) {
	defer must.Contain(t)
	tab, path := newPage(t), write(t.TempDir()+"/small.csv", small)
	tab.Drag("dragEnter", 2, 2, path)
	tab.Drag("dragOver", 2, 2, path)
	tab.Drag("drop", 680, 300, path)
	tab.State("ready")
}

func TestBrokenStepStopsDownloads(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	drop(tab, write(t.TempDir()+"/holders.csv", holders))
	do(tab, "view/cleaning")
	addStep(tab, "Mask", "step/column", "card", "step/method", "last four")
	set(tab, "reading/encoding", "GBK")
	do(tab, "reading/header")
	wantSteps(t, tab, "Mask col_2: last four characters")
	do(tab, "reading/header")

	set(tab, "reading/delimiter", "Semicolon")
	wantContains(t, tab.Text(".strip"), "Downloads are stopped", "no column card")
	if off := tab.Texts("[data-action^=download]:disabled"); len(off) != 2 || len(tab.Texts("li.broken")) != 1 {
		t.Errorf("only %q are off", off)
	}
	set(tab, "reading/delimiter", "Comma")
	if _, content := download(tab, "download/holders"); content != "Ann\x01****1111\x017\nBob\x01****5559\x01100\n" {
		t.Errorf("saved %q", content)
	}
}

func TestDoubledClicksAndKeys(t *testing.T) {
	defer must.Contain(t)
	for _, file := range []string{slowOrders(), write(t.TempDir()+"/orders.csv", read(slowOrders())[:2000])} {
		tab := newPage(t)
		drop(tab, file)
		do(tab, "view/cleaning")
		addStep(tab, "Trim", "step/column", "region")
		addStep(tab, "Trim", "step/column", "note")
		tab.Press("add-step")
		tab.Set("step/op", "Replace")
		tab.Set("step/find", "x")
		browser.Eval[any](tab,
			`s => { for (const _ of [1, 2]) document.querySelector(s).dispatchEvent(new KeyboardEvent("keydown", {key: `+
				`"Enter", bubbles: true})) }`, browser.Key("step/find"))
		wantSteps(t, tab, "Trim region", "Trim note", "In region, remove “x”")

		doubleClick(tab, "remove/trim")
		wantSteps(t, tab, "Trim note", "In region, remove “x”")
		browser.Eval[any](tab, `s => { for (const _ of [1, 2]) document.querySelector(s).click() }`,
			browser.Key("remove/trim-2"))
		wantSteps(t, tab, "In region, remove “x”")

		doubleClick(tab, "download/orders")
		tab.Downloaded()
		tab.State("ready") // the tab fails the test on a second download
	}
}

func TestFormsAndPicturesFollowTheRecipe(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	drop(tab, slowOrders())
	tab.Press("new-analysis")
	tab.Set("question/within", "day")
	tab.Press("question/kind/line")
	do(tab, "dialog/apply")
	wantContains(t, tab.Text(card("analysis")+" h3"), "day")

	browser.Eval[any](tab, "s => { document.querySelector(s).focus(); document.querySelector(s).select() }",
		browser.Key("n/top-revenue"))
	tab.Keys("3")
	if _, picture := download(tab, "svg/top-revenue"); !strings.Contains(picture, "The 3 rows") {
		t.Errorf("the picture is of the chart before: %.600s", picture)
	}
	tab.State("ready")
	tab.Press("edit/top-revenue")
	if n := browser.Eval[string](tab, "s => document.querySelector(s).value", browser.Key("question/n")); n != "3" {
		t.Errorf("the form opens with N = %s", n)
	}
}

func TestPanicShowsAMessage(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	drop(tab, write(t.TempDir()+"/small.csv", small))
	do(tab, "view/cleaning")
	addStep(tab, "Trim", "step/column", "a")
	browser.Eval[any](tab,
		`() => { const save = hiveprep.save; hiveprep.save = () => { hiveprep.save = save; throw new Error("no disk") } }`)
	tab.Press("download/small")
	tab.AwaitText("[role=alert]", "Something went wrong in the page")
	stillWorks(t, tab)
	wantSteps(t, tab, "Trim a")
}
