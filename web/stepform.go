package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/clean"
	"hiveprep/core/lower"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/web/session"
)

// A stepForm draws a step that is being written.
type stepForm struct {
	*Page
	*session.StepForm
	trial session.Trial
}

func (p *Page) askNewStep(name string, start recipe.Operation) {
	p.askStep(func() *session.StepForm { return p.session.NewStep(name, start) })
}

func (p *Page) askToEditStep(name, id string) {
	p.askStep(func() *session.StepForm { return p.session.EditStep(name, id) })
}

// askStep opens the form of a step, once the changes under way are made.
func (p *Page) askStep(open func() *session.StepForm) {
	p.session.Then(func() {
		if f := open(); f != nil {
			p.dialog = &dialog{title: p.Say(either(f.Editing == "", "add-step", "edit-step")), verb: "apply",
				tidy: f.Tidy,
				body: stepForm{Page: p,
					StepForm: f}.render, apply: func(done session.Done) { p.session.SubmitStep(f, done) }}
		}
	})
}

func (f stepForm) render() app.UI {
	name := f.Op.Name()
	if f.HasTrial() {
		f.trial = f.session.Try(f.StepForm)
	}
	kind := f.menu("step/op", name, f.options("op.", f.Ops()...), f.SetOp, attrs{"disabled", f.Editing != ""})
	return el("div.stack", field(f.Say("field.step"), kind), el("p.muted", f.Say("op."+name+".about")),
		el("div.fields", each(recipe.FieldsOf(f.Op), f.declared), f.dependent()), when(f.HasTrial(), f.preview))
}

// declared draws a field that the operation itself lists.
func (f stepForm) declared(_ int, spec recipe.Field) app.UI {
	key, label := "step/"+spec.Key, f.Say("field."+spec.Key)
	switch {
	case spec.Kind == recipe.ColumnKind:
		return field(label, f.columnMenu(key, *spec.Text, session.Only(f.Seen, spec.Takes), into(spec.Text)))
	case spec.Kind == recipe.ColumnsKind:
		return f.boxes(key, label, session.Only(f.Seen, spec.Takes), spec.List, nil)
	case spec.Kind == recipe.NameKind:
		return field(label, f.text(key, spec.Text, attrs{"placeholder", f.DefaultName(spec)}))
	case spec.Kind == recipe.NamesKind:
		return el("div.whole",
			field(label, f.input(key, "text", "input", strings.Join(*spec.List, ", "), func(typed string) {
				*spec.List = strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(", ，、", r) })
			})))
	case spec.Kind == recipe.SwitchKind:
		return el("div.whole", f.checkbox(key, label, *spec.On, into(spec.On)))
	case spec.Kind == recipe.FormulaKind:
		return f.formulaField(key, label, spec.Formula)
	case slices.Contains(recipe.ValuesOf(f.Op), spec.Text):
		return field(label, f.stepText(key, recipe.SealOf(f.Op), spec.Text))
	}
	return f.typed(spec.Key, spec.Text)
}

// dependent draws the further fields of the steps whose choices depend on each other.
func (f stepForm) dependent() []app.UI {
	switch op := f.Op.(type) {
	case *recipe.Filter:
		return f.testFields("step", f.ColumnType(), &op.Condition)
	case *recipe.Derive:
		return f.derive(op)
	case *recipe.Mask:
		return f.mask(op)
	case *clean.Retype:
		return f.retype(op)
	case *recipe.Dedupe:
		return f.dedupe(op)
	case *recipe.Exists:
		return f.keyFields(&op.Table, &op.Columns, &op.Keys)
	case *clean.Bring:
		return f.bring(op)
	case *session.Partition:
		menu := f.partitionMenu("step/partition", f.Seen, f.Partitionings, op.By, into(&op.By))
		return []app.UI{field(f.Say("field.partition"), menu)}
	}
	return nil
}

func (f stepForm) typed(name string, value *string) app.UI {
	return field(f.Say("field."+name), f.text("step/"+name, value))
}

func (f stepForm) chosen(name, prefix string, value *string, values ...string) app.UI {
	return field(f.Say("field."+name), f.bound("step/"+name, value, f.options(prefix, values...)))
}

func (f stepForm) mask(op *recipe.Mask) []app.UI {
	fields := []app.UI{f.chosen("method", "mask.", &op.Method, recipe.MaskMethods...)}
	if op.Method == recipe.Keyed {
		return append(fields, el("div.whole", f.passphraseField(&f.Passphrase)))
	}
	return append(fields, el("p.muted.whole", f.Say("mask."+op.Method+".about")))
}

func (f stepForm) retype(op *clean.Retype) []app.UI {
	fields := []app.UI{field(f.Say("field.type"),
		f.menu("step/type", op.Type.String(), typeOptions(op.Type), func(name string) { op.Type = typeNamed(name) }))}
	if len(parse.Spellings(op.Type)) > 1 {
		spellings := f.menu("step/spelling", string(op.Spelling), f.spellingOptions(op.Type),
			func(s string) { op.Spelling = parse.Spelling(s) })
		fields = append(fields, field(f.Say("field.spelling"), spellings))
	}
	if !op.Type.IsText() {
		policies := f.options("misfits.", recipe.MisfitsReject, recipe.MisfitsNull)
		fields = append(fields, field(f.Say("field.misfits"),
			f.menu("step/misfits", cmp.Or(op.Misfits, recipe.MisfitsReject), policies, into(&op.Misfits))))
	}
	return fields
}

func (f stepForm) derive(op *recipe.Derive) []app.UI {
	parts := append(f.options("part.", lower.Parts(f.ColumnType())...), option{"", f.Say("part.test")})
	fields := []app.UI{field(f.Say("field.part"),
		f.menu("step/part", either(op.Test == "", op.Part, ""), parts, func(part string) {
			op.Part, op.Test = part, either(part == "", "=", "")
		}))}
	if op.Test != "" {
		fields = append(fields, f.testFields("step", f.ColumnType(), &op.Condition)...)
	}
	return append(fields, f.typed("as", &op.As))
}

// boxes ticks some columns. One that has gone is listed too, to be unticked.
func (f stepForm) boxes(key, legend string, columns []table.Column, ticked, matches *[]string) app.UI {
	box := func(name, label string) app.UI {
		return f.checkbox(key+"/"+name, label, slices.Contains(*ticked, name), func(on bool) {
			session.Tick(ticked, matches, name, on)
		})
	}
	boxes := each(columns, func(_ int, c table.Column) app.UI { return box(c.Name, columnLabel(c)) })
	for _, name := range *ticked {
		if table.Find(columns, name) < 0 {
			boxes = append(boxes, box(name, f.Say("unfit-column", "column", name)))
		}
	}
	return el("fieldset.whole", el("legend", legend), el("div.boxes", boxes))
}

func (f stepForm) dedupe(op *recipe.Dedupe) []app.UI {
	fields := []app.UI{f.boxes("step/key", f.Say("field.keys"), f.Seen, &op.Columns, nil),
		f.chosen("keep", "keep.", &op.Method, recipe.KeepRules...)}
	if op.Method == "highest" {
		fields = append(fields, f.declared(0, recipe.ColumnField(&op.Column, recipe.IsScalar)))
	}
	return fields
}

// keyFields choose another table, and the columns by which its rows are matched.
func (f stepForm) keyFields(other *string, columns, keys *[]string) []app.UI {
	tables := f.menu("step/table", *other, withValue(tableOptions(f.Others, ""), *other), func(name string) {
		*other, *keys = name, nil
		if bring, brings := f.Op.(*clean.Bring); brings {
			bring.Bring, bring.Into = nil, nil
		}
	})
	fields := []app.UI{field(f.Say("field.table"), tables),
		f.boxes("step/key", f.Say("field.keys"), session.Only(f.Seen, recipe.IsScalar), columns, keys)}
	offered := session.Only(cmp.Or(f.Other(), new(bridge.Table)).Columns, recipe.IsScalar)
	for i, name := range *columns {
		menu := f.columnMenu("step/match/"+name, (*keys)[i], offered, into(&(*keys)[i]))
		fields = append(fields, field(f.Say("field.matches", "column", name), menu))
	}
	return fields
}

func (f stepForm) bring(op *clean.Bring) []app.UI {
	offered := cmp.Or(f.Other(), new(bridge.Table)).Columns
	fields := f.keyFields(&op.Table, &op.Columns, &op.Keys)
	fields = append(fields, f.boxes("step/bring", f.Say("field.brought"), offered, &op.Bring, &op.Into))
	for i, name := range op.Bring {
		fields = append(fields,
			field(f.Say("field.brought-as", "column", name), f.text("step/into/"+name, &op.Into[i])))
	}
	return fields
}
