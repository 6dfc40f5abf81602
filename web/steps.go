package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/chart"
	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/web/session"
	"hiveprep/words"
)

// describeStep words a step. Its message takes the step's keys as arguments.
func (p *Page) describeStep(step recipe.Step) string {
	op := recipe.CloneOp(step.Chosen().Op)
	recipe.Reveal(op)
	id := "step." + op.Name()
	if !words.Has(id) {
		return op.Name()
	}
	if variant, varies := op.(recipe.Variant); varies {
		id += variant.Variant()
	}
	for _, f := range recipe.FieldsOf(op) {
		if f.Kind == recipe.TextKind {
			*f.Text = spaced(*f.Text)
		}
	}
	args := []any{"type", table.Type{}, "condition", p.Condition(recipe.ColumnOf(op), *recipe.ConditionOf(op))}
	for key, text := range recipe.Texts(op) {
		args = append(args, key, strings.ReplaceAll(text, "\n", " "))
	}
	return p.Say(id, args...)
}

// spaced shows spaces, which could not be counted between quotes.
func spaced(text string) string { return strings.ReplaceAll(text, " ", "␣") }

func (p *Page) steps(t *bridge.Table, spec *recipe.Table) app.UI {
	reply := p.session.Detail(bridge.Request{Audit: t.Name})
	audit := cmp.Or(cmp.Or(reply, new(bridge.Reply)).Audit, new(answer.Audit))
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
	setting := func(key, text string, broken *clean.Broken, remove func()) {
		output = append(output, el(either(broken != nil, "li.broken", "li"), el("p.what", text),
			el("div.row.tight", p.iconButton("remove/"+key, "close", p.Say("remove")+": "+text, true, remove)),
			p.brokenNote(key, broken)))
	}
	for _, name := range spec.Output.Drop {
		broken := findBroken(t, func(b clean.Broken) bool { return b.Setting == clean.DropSetting && b.Column == name })
		setting("drop/"+name, p.Say("step.drop", "column", name), broken, func() { p.session.Undrop(t.Name, name) })
	}
	if keys := spec.Output.Partition; len(keys) > 0 {
		broken := findBroken(t, func(b clean.Broken) bool { return b.Setting == clean.PartitionSetting })
		setting("partition", p.Say("step.partition", "columns", strings.Join(keys, ", ")), broken, func() {
			p.session.SetPartition(t.Name, session.Partitioning{})
		})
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
		el("div.row", p.button("add-step", "", "", func() { p.askNewStep(t.Name, new(recipe.Filter)) },
			el("span.plus"), p.Say("add-step"))))
}

func (p *Page) step(t *bridge.Table, spec *recipe.Table, i, count int, step recipe.Step, change *clean.Change) app.UI {
	text := words.Visible(p.describeStep(step))
	broken := findBroken(t, func(b clean.Broken) bool { return b.Step == step.ID })
	tool := func(symbol, verb string, enabled bool, action func()) app.UI {
		return p.iconButton(verb+"/"+step.ID, symbol, p.Say(verb)+": "+text, enabled, action)
	}
	class := either(step.Choice == recipe.Off, "li.off", either(broken != nil, "li.broken", "li"))
	return el(class, attrs{"data-step", step.ID},
		el("p.what", text),
		el("div.row.tight", p.stepSwitch("switch/", spec, &step),
			tool("up", "move-up", i > 0, func() { p.session.MoveStep(t.Name, step.ID, -1) }),
			tool("down", "move-down", i+1 < count, func() { p.session.MoveStep(t.Name, step.ID, 1) }),
			tool("edit", "edit", true, func() { p.askToEditStep(t.Name, step.ID) }),
			tool("close", "remove", true, func() { p.session.RemoveStep(t.Name, step.ID) })),
		p.brokenNote(step.ID, broken),
		when(change != nil && step.Choice != recipe.Off && broken == nil, func() app.UI {
			return p.effect(step.Active().Op, change)
		}))
}

// effect says what a step did, with examples.
func (p *Page) effect(op recipe.Operation, change *clean.Change) app.UI {
	id := either(recipe.Has[recipe.Dropper](op), "rows-dropped", "rows-touched")
	id = either(recipe.Has[recipe.Multiplier](op), "rows-made", id)
	example := func(before, after string) app.UI {
		return el("span.example", el("del", chart.Fit(before, 28)), " → ", el("ins", chart.Fit(after, 28)))
	}
	pairs := slices.CompactFunc(slices.Clone(change.Examples), func(a, b [2]*string) bool {
		return p.Cell(a[0]) == p.Cell(b[0])
	})
	parts := []app.UI{el("span", p.Say(id, "count", change.Rows))}
	for _, pair := range pairs[:min(2, len(pairs))] {
		parts = append(parts, example(p.Cell(pair[0]), p.Cell(pair[1])))
	}
	if nulls := change.Nulls; nulls != nil {
		first := when(len(nulls.Examples) > 0, func() app.UI { return example(words.Visible(nulls.Examples[0]), "NULL") })
		parts = append(parts, el("span.effect", el("span", p.Say("rows-null", "count", nulls.Rows)), first))
	}
	if release := recipe.ReleaseOf(op); release != nil && len(release.Released) > 0 {
		parts = append(parts, el("span", p.Say("step-released", "columns", strings.Join(release.Released, ", "))))
	}
	return el("div.effect", parts)
}
