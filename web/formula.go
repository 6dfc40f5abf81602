package web

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/core/clean"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/words"
)

// maxChips bounds the column names that are offered under a formula.
const maxChips = 200

// formulaField is a text area over a copy of its text, in which a fault is marked. The copy also gives it its height.
func (f stepForm) formulaField(key, label string, formula *recipe.Formula) app.UI {
	text := formula.String()
	set := func(typed string) {
		*formula, *recipe.SealOf(f.Op) = recipe.NewFormula(typed), recipe.Seal{}
		f.session.Dismiss() // why it was last refused
	}
	before, at, after, isMarked := f.trial.Mark(text)
	mark := when(isMarked, func() app.UI { return el("mark", either(at == "", " ", at)) })
	area := el("textarea", shown(key, text), f.on("input", key, func(e app.Event) { set(valueOf(e)) }), attrs{
		"id", "formula", "rows", 1, "spellcheck", "false", "autocapitalize", "off", "autocomplete", "off",
		"placeholder", f.Say("op." + f.Op.Name() + ".example"),
		"aria-invalid", f.trial.Fault != nil, "aria-describedby", "step-fault",
	})
	chips := each(f.Seen[:min(len(f.Seen), maxChips)], func(_ int, c table.Column) app.UI {
		insert := func() { set(insertAtCaret(app.Window().GetElementByID("formula"), recipe.Quote(c.Name))) }
		return f.button("step/insert/"+c.Name, "", c.Name, insert,
			attrs{"title", columnLabel(c) + ": " + c.Type.String()})
	})
	return el("div.whole.stack.tight",
		field(label, el("span.formula", el("span.echo", attrs{"aria-hidden", true}, before, mark, after+"\n"), area)),
		el("div.chips.small.names", attrs{"role", "group", "aria-label", f.Say("insert-column")}, chips))
}

// insertAtCaret types a text into a field, gives that the focus, and returns all that it then holds.
func insertAtCaret(area app.Value, text string) string {
	area.Call("setRangeText", text, area.Get("selectionStart"), area.Get("selectionEnd"), "end")
	area.Call("focus")
	return area.Get("value").String()
}

// preview shows what the step does to the first rows, or why it cannot run. Its size stays while a person types.
func (f stepForm) preview() app.UI {
	trial, status := f.trial, ""
	body := el("p.vacant", f.Say("preview.empty"))
	switch shown := trial.Preview; {
	case shown != nil && shown.Tried == 0:
		body = el("p.vacant", f.Say("preview.no-rows"))
	case shown != nil:
		body, status = scroller(f.Say("preview"), f.previewRows(shown)), f.previewStatus(shown)
	}
	if trial.Fault != nil {
		status = either(f.session.Fault == nil, f.Notice(trial.Fault), "") // the dialog tells a refusal itself
	}
	return el(either(trial.Fault != nil, "div.preview.faulty", "div.preview"), attrs{"aria-busy", trial.IsStale},
		el("p.status", attrs{"id", "step-fault", "role", "status"}, words.Visible(status)), el("div.frame", body))
}

func (f stepForm) previewStatus(shown *clean.Preview) string {
	switch {
	case shown.Kept < shown.Tried || recipe.Has[recipe.Dropper](f.Op):
		return f.Say("preview.kept", "kept", shown.Kept, "tried", shown.Tried)
	case shown.Nulls.Rows > 0 && len(shown.Nulls.Examples) == 0:
		return f.Say("preview.null-count", "count", shown.Nulls.Rows, "tried", shown.Tried)
	case shown.Nulls.Rows > 0:
		return f.Say("preview.nulls", "count", shown.Nulls.Rows, "tried", shown.Tried, "examples", shown.Nulls.Shown())
	}
	return ""
}

func (f stepForm) previewRows(shown *clean.Preview) app.UI {
	class := func(i int) string {
		return either(shown.Columns[i].Type.IsNumber(), ".number", "") + either(i >= shown.Read, ".made", "")
	}
	tellsFates := shown.Kept < shown.Tried || recipe.Has[recipe.Dropper](f.Op)
	head := each(shown.Columns, func(i int, c table.Column) app.UI {
		return el("th"+class(i), attrs{"scope", "col"}, c.Name, el("span.type", c.Type.String()))
	})
	rows := each(shown.Rows, func(at int, row []*string) app.UI {
		fate := shown.Fates[at]
		cells := each(row, func(i int, cell *string) app.UI {
			return el("td"+class(i)+either(cell == nil || *cell == "", ".null", ""), f.Cell(cell))
		})
		return el(either(fate == "", "tr", "tr.lost"), cells, when(tellsFates, func() app.UI {
			return el("td.made", f.Say(either(fate == "", "preview.stays", "fate."+string(fate))))
		}))
	})
	fates := when(tellsFates, func() app.UI { return el("th.made", attrs{"scope", "col"}, f.Say("preview.row")) })
	return el("table.rows", el("thead", el("tr", head, fates)), el("tbody", rows))
}
