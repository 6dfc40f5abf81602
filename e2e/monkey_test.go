//go:build !js

package e2e

import (
	"cmp"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"hiveprep/e2e/browser"
	"hiveprep/internal/must"
)

// aim brings one of the controls that a person could reach into view. It gives a menu
// another value itself, since a headless browser draws no list for a click to land on.
const aim = `(which, option) => {
	const within = document.querySelector("dialog[open]") ?? document;
	const controls = [...within.querySelectorAll("button, select, input, textarea, summary, g[data-row]")].filter(e =>
		!e.disabled && e.checkVisibility() && !/start-over|png|copy|choose-|add-file/.test(e.dataset.key ?? ""));
	// Each kind of control is as likely as any other, however many there are of it.
	const kinds = Object.values(Object.groupBy(controls,
		e => (e.dataset.key ?? e.tagName).split("/").slice(0, within == document ? 1 : 2)));
	const kind = kinds[which % kinds.length], e = kind?.[option % kind.length];
	if (!e) return {};
	e.scrollIntoView({block: "center"});
	if (e.options?.length) {
		e.selectedIndex = (option >> 8) % e.options.length;
		e.dispatchEvent(new Event("change", {bubbles: true}));
		return {key: e.dataset.key};
	}
	const box = e.getBoundingClientRect();
	return {key: e.dataset.key, at: [box.x + box.width / 2, box.y + box.height / 2],
		types: e.matches("textarea, input:not([type=checkbox])")};
}`

// A panic in drawing or in an event leaves one of these. Past one that nothing caught, nothing answers.
const watchForFaults = `() => {
	window.faults = [];
	new MutationObserver(() => {
		for (const e of document.querySelectorAll(".message.fault"))
			if (/went wrong|stopped unexpectedly/.test(e.textContent)) faults.push(e.textContent);
	}).observe(document.body, {subtree: true, childList: true, characterData: true});
}`

// handOver drops a file and waits until the page has it, which for a folder is some time after the event.
func handOver(tab *browser.Tab, path string) {
	browser.Eval[any](tab, `() => {
		const send = hiveprep.files.send;
		window.handedOver = false;
		hiveprep.files.send = files => {
			(hiveprep.files.send = send)(files);
			handedOver = true;
		};
	}`)
	tab.Drop(path)
	tab.Until("() => handedOver")
}

// startOver empties the page from any state. Until a first load has succeeded, there is no button for that.
func startOver(tab *browser.Tab) {
	tab.Until(`async () => {
		for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
		const button = ["start-over", "cancel", "dismiss"]
			.map(key => document.querySelector("[data-key=" + key + "]")).find(Boolean);
		button?.click();
		return !button && document.querySelector("[data-state=idle]");
	}`)
}

func TestRandomClicksAndKeys(t *testing.T) {
	defer must.Contain(t)
	const actions = 2000
	seed := must.Get(strconv.ParseUint(cmp.Or(os.Getenv("RAPID_SEED"), "1"), 10, 64))
	random, dir := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
	b := browser.Launch(dir)
	t.Cleanup(b.Close)
	_, url := serveSite(t, os.DirFS(builtSite()))
	tab := openTab(t, b, url)
	browser.Eval[any](tab, watchForFaults)
	orders := generate(t, "orders", 300, 1) + "/orders.csv"
	saved := write(dir+"/recipe.json", commandLineKit(t, orders)["recipe.json"])
	drops := []string{orders, slowOrders(), generate(t, "retail", 200, 1), write(dir+"/holders.csv", holders), saved,
		generate(t, "video", 200, 1)}
	texts := []string{"1", "0", "50", "x", "a b", "2024-01-31", "-", "名"}
	keys := []string{kb.Enter, kb.Enter, kb.Escape, kb.Tab, " ", kb.ArrowDown, kb.Backspace}

	whileWorking, reached := 0, map[string]bool{}
	for action := range actions {
		if action%250 == 0 { // else the slow file, once dropped, would leave time for nothing else
			startOver(tab)
			handOver(tab, drops[action/250%len(drops)])
		}
		whileWorking += len(tab.Texts("[data-state=working] h1"))
		switch roll := random.IntN(100); {
		case roll < 1:
			handOver(tab, drops[random.IntN(len(drops))])
		case roll < 12:
			must.Do(chromedp.Do(tab.Ctx, chromedp.KeyEvent(keys[random.IntN(len(keys))])))
		default:
			target := browser.Eval[struct {
				Key   string
				At    *[2]float64
				Types bool
			}](tab, aim, random.IntN(1<<20), random.IntN(1<<20))
			reached[target.Key] = true
			for count := int64(1); target.At != nil && count <= 1+int64(roll/95); count++ {
				mouse(tab, *target.At, count)
			}
			if target.Types {
				must.Do(chromedp.Do(tab.Ctx, chromedp.KeyEvent(texts[random.IntN(len(texts))])))
			}
		}
		for b.Unclaimed() > 0 {
			must.Do(os.Remove(b.Downloaded().Path))
		}
		if faults := browser.Eval[[]string](tab, "() => faults"); len(faults)+len(tab.Errors()) > 0 {
			t.Fatalf("seed %d, action %d: %.400q %.2000q", seed, action, faults, tab.Errors())
		}
	}
	if whileWorking < actions/50 || len(reached) < 100 {
		t.Errorf("only %d actions came during a load, and only %d controls were reached", whileWorking, len(reached))
	}
	t.Logf("%d actions came during a load, and %d controls were reached", whileWorking, len(reached))

	startOver(tab)
	drop(tab, write(dir+"/small.csv", small))
	for b.Unclaimed() > 0 {
		b.Downloaded()
	}
	stillWorks(t, tab)
}
