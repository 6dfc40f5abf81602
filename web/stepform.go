package web

import (
	"cmp"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	expr "hiveprep/core/oldexpr"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/web/session"
)

// A stepForm draws a step that is being written.
type stepForm struct {
	*Page
	*session.StepForm
}

// stepFields has the fields of each kind of step, after its column.
var stepFields = map[string]func(stepForm) []app.UI{
	recipe.Filter:  func(f stepForm) []app.UI { return f.testFields("step", f.ColumnType(), &f.Step) },
	recipe.Dedupe:  stepForm.dedupe,
	recipe.Mask:    stepForm.mask,
	recipe.Rename:  func(f stepForm) []app.UI { return []app.UI{f.typed("as", &f.As)} },
	recipe.Retype:  stepForm.retype,
	recipe.Replace: stepForm.replace,
	recipe.Split:   func(f stepForm) []app.UI { return []app.UI{f.typed("separator", &f.Separator)} },
	recipe.Derive:  stepForm.derive,
	recipe.Exists:  stepForm.exists,
	session.PartitionOp: func(f stepForm) []app.UI {
		menu := f.partitionMenu("step/partition", f.Seen, f.Partitionings, f.Partitioning, into(&f.Partitioning))
		return []app.UI{field(f.Say("field.partition"), menu)}
	},
}

func (p *Page) askNewStep(name string, start recipe.Step) {
	p.askStep(func() *session.StepForm { return p.session.NewStep(name, start) })
}

func (p *Page) askToEditStep(name, id string) {
	p.askStep(func() *session.StepForm { return p.session.EditStep(name, id) })
}

// askStep opens the form of a step, once the changes under way are made.
func (p *Page) askStep(open func() *session.StepForm) {
	p.session.Then(func() {
		if f := open(); f != nil {
			p.dialog = &dialog{title: p.Say(either(f.Editing == "", "add-step", "edit-step")), verb: "apply", tidy: f.Tidy,
				body: stepForm{p, f}.render, apply: func(done session.Done) { p.session.SubmitStep(f, done) }}
		}
	})
}

func (f stepForm) render() app.UI {
	var fields []app.UI
	if f.HasColumn() && f.Op != recipe.Dedupe {
		fields = append(fields, f.columnField())
	}
	if more := stepFields[f.Op]; more != nil {
		fields = append(fields, more(f)...)
	}
	kind := f.menu("step/op", f.Op, f.options("op.", f.Ops()...), func(op string) { f.Step = recipe.Step{Op: op} }, attrs{"disabled", f.Editing != ""})
	return el("div.stack", field(f.Say("field.step"), kind), el("p.muted", f.Say("op."+f.Op+".about")), el("div.fields", fields))
}

func (f stepForm) columnField() app.UI {
	return field(f.Say("field.column"), f.columnMenu("step/column", f.Column, f.Fit(), into(&f.Column)))
}

func (f stepForm) typed(name string, value *string) app.UI {
	return field(f.Say("field."+name), f.text("step/"+name, value))
}

func (f stepForm) chosen(name, prefix string, value *string, values ...string) app.UI {
	return field(f.Say("field."+name), f.bound("step/"+name, value, f.options(prefix, values...)))
}

func (f stepForm) replace() []app.UI {
	return []app.UI{
		field(f.Say("field.find"), f.stepText("step/find", &f.Step, &f.Find)),
		field(f.Say("field.with"), f.stepText("step/with", &f.Step, &f.With)),
	}
}

func (f stepForm) mask() []app.UI {
	fields := []app.UI{f.chosen("method", "mask.", &f.Method, recipe.MaskMethods...)}
	if f.Method == recipe.Keyed {
		return append(fields, el("div.whole", f.passphraseField(&f.Passphrase)))
	}
	return append(fields, el("p.muted.whole", f.Say("mask."+f.Method+".about")))
}

func (f stepForm) retype() []app.UI {
	fields := []app.UI{field(f.Say("field.type"), f.menu("step/type", f.Type.String(), typeOptions(f.Type), func(name string) { f.Type = typeNamed(name) }))}
	if len(parse.Spellings(f.Type)) > 1 {
		spellings := f.menu("step/spelling", string(f.Spelling), f.spellingOptions(f.Type), func(s string) { f.Spelling = parse.Spelling(s) })
		fields = append(fields, field(f.Say("field.spelling"), spellings))
	}
	if !f.Type.IsText() {
		policies := f.options("misfits.", recipe.MisfitsReject, recipe.MisfitsNull)
		fields = append(fields, field(f.Say("field.misfits"), f.menu("step/misfits", cmp.Or(f.Misfits, recipe.MisfitsReject), policies, into(&f.Misfits))))
	}
	return fields
}

func (f stepForm) derive() []app.UI {
	parts := append(f.options("part.", expr.Parts(f.ColumnType())...), option{"", f.Say("part.test")})
	fields := []app.UI{field(f.Say("field.part"), f.menu("step/part", either(f.Test == "", f.Part, ""), parts, func(part string) {
		f.Part, f.Test = part, either(part == "", "=", "")
	}))}
	if f.Test != "" {
		fields = append(fields, f.testFields("step", f.ColumnType(), &f.Step)...)
	}
	return append(fields, f.typed("as", &f.As))
}

// keyBoxes ticks the columns of a key. One that has gone is listed too, to be unticked.
func (f stepForm) keyBoxes(columns []table.Column) app.UI {
	box := func(name, label string) app.UI {
		return f.checkbox("step/key/"+name, label, slices.Contains(f.Columns, name), func(on bool) { f.SetKey(name, on) })
	}
	boxes := each(columns, func(_ int, c table.Column) app.UI { return box(c.Name, columnLabel(c)) })
	for _, name := range f.Columns {
		if table.Find(columns, name) < 0 {
			boxes = append(boxes, box(name, f.Say("unfit-column", "column", name)))
		}
	}
	return el("fieldset.whole", el("legend", f.Say("field.columns")), el("div.boxes", boxes))
}

func (f stepForm) dedupe() []app.UI {
	fields := []app.UI{f.keyBoxes(f.Seen), f.chosen("keep", "keep.", &f.Method, recipe.KeepRules...)}
	if f.HasColumn() {
		fields = append(fields, f.columnField())
	}
	return fields
}

func (f stepForm) exists() []app.UI {
	tables := f.menu("step/table", f.Table, withValue(tableOptions(f.Others, ""), f.Table), func(name string) { f.Table, f.Keys = name, nil })
	fields := []app.UI{field(f.Say("field.table"), tables), f.keyBoxes(f.Fit())}
	keys := session.Only(cmp.Or(f.Other(), new(bridge.Table)).Columns, session.IsScalar)
	for i, name := range f.Columns {
		fields = append(fields, field(f.Say("field.matches", "column", name), f.columnMenu("step/match/"+name, f.Keys[i], keys, into(&f.Keys[i]))))
	}
	return fields
}
