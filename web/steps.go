package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/chart"
	"hiveprep/core/clean"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/words"
)

func (p *Page) describeStep(step recipe.Step) string {
	if active := step.Active(); active.Op != "" {
		step = active
	}
	id := "step." + step.Op
	switch {
	case step.Op == recipe.Derive && step.Test != "":
		id += "-test"
	case step.Op == recipe.Replace && step.With == "":
		id += "-nothing"
	case step.Op == recipe.Dedupe && len(step.Columns) == 0:
		id += "-all"
	}
	return p.Say(id, "column", step.Column, "columns", strings.Join(step.Columns, ", "), "as", step.As, "type", step.Type, "find", spaced(step.Find), "with", spaced(step.With),
		"separator", spaced(step.Separator), "method", step.Method, "part", step.Part, "table", step.Table, "condition", p.Condition(step.Column, step))
}

// spaced shows spaces, which could not be counted between quotes.
func spaced(text string) string { return strings.ReplaceAll(text, " ", "␣") }

// listOf is the list in which a step goes.
func listOf(t *recipe.Table, step recipe.Step) *[]recipe.Step {
	if step.IsTableStep() {
		return &t.TableSteps
	}
	return &t.Steps
}

func (p *Page) steps(t *bridge.Table, spec *recipe.Table) app.UI {
	reply := p.detail(bridge.Request{Audit: t.Name})
	audit := cmp.Or(cmp.Or(reply, new(bridge.Reply)).Audit, new(job.Audit))
	list := func(steps []recipe.Step, changes []clean.Change) app.UI {
		return el("ol.steps", each(steps, func(i int, step recipe.Step) app.UI {
			var change *clean.Change
			if i < len(changes) {
				change = &changes[i]
			}
			return p.step(t, spec, i, len(steps), step, change)
		}))
	}
	var output []app.UI
	setting := func(op, text string, remove func(*recipe.Output)) {
		output = append(output, el("li", el("p.what", text), el("div.row.tight",
			p.iconButton("remove/"+op, "close", p.Say("remove")+": "+text, true, func() { p.editTable(t.Name, func(t *recipe.Table) { remove(&t.Output) }) }))))
	}
	for i, name := range spec.Output.Drop {
		setting("drop/"+name, p.Say("step.drop", "column", name), func(o *recipe.Output) { o.Drop = slices.Delete(o.Drop, i, i+1) })
	}
	if keys := spec.Output.Partition; len(keys) > 0 {
		setting("partition", p.Say("step.partition", "columns", strings.Join(keys, ", ")), func(o *recipe.Output) { o.Partition = nil })
	}
	heading := func(id string, count int) app.UI {
		return when(count > 0, func() app.UI { return el("h4", p.Say(id)) })
	}
	return section(p.Say("steps"),
		p.awaited(reply, func() app.UI {
			return el("p.muted", p.Say("reading-changed", "trimmed", audit.Trimmed, "nulled", audit.Nulled))
		}),
		heading("row-steps", len(spec.Steps)), list(spec.Steps, audit.Steps),
		heading("table-steps", len(spec.TableSteps)), list(spec.TableSteps, audit.TableSteps),
		heading("output-steps", len(output)), el("ol.steps", output),
		el("div.row", p.button("add-step", "", "", func() { p.askStep(t, recipe.Step{Op: recipe.Filter}, -1) }, el("span.plus"), p.Say("add-step"))))
}

func (p *Page) step(t *bridge.Table, spec *recipe.Table, i, count int, step recipe.Step, change *clean.Change) app.UI {
	text := words.Visible(p.describeStep(step))
	tool := func(symbol, verb string, enabled bool, alter func(*[]recipe.Step)) app.UI {
		return p.iconButton(verb+"/"+step.ID, symbol, p.Say(verb)+": "+text, enabled, func() { p.editTable(t.Name, func(t *recipe.Table) { alter(listOf(t, step)) }) })
	}
	swap := func(j int) func(*[]recipe.Step) {
		return func(list *[]recipe.Step) { (*list)[i], (*list)[j] = (*list)[j], (*list)[i] }
	}
	return el(either(step.Choice == recipe.Off, "li.off", "li"), attrs{"data-step", step.ID},
		el("p.what", text),
		el("div.row.tight", p.stepSwitch("switch/", spec, &step),
			tool("up", "move-up", i > 0, swap(i-1)), tool("down", "move-down", i+1 < count, swap(i+1)),
			p.iconButton("edit/"+step.ID, "edit", p.Say("edit")+": "+text, true, func() { p.askStep(t, step, i) }),
			tool("close", "remove", true, func(list *[]recipe.Step) { *list = slices.Delete(*list, i, i+1) })),
		when(change != nil && step.Choice != recipe.Off, func() app.UI {
			examples := slices.CompactFunc(slices.Clone(change.Examples), func(a, b [2]*string) bool { return p.Cell(a[0]) == p.Cell(b[0]) })
			return el("div.effect", el("span", p.Say(either(step.DropsRows(), "rows-dropped", "rows-touched"), "count", change.Rows)),
				each(examples[:min(2, len(examples))], func(_ int, pair [2]*string) app.UI {
					return el("span.example", el("del", chart.Fit(p.Cell(pair[0]), 28)), " → ", el("ins", chart.Fit(p.Cell(pair[1]), 28)))
				}))
		}))
}
