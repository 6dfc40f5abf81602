package web

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/expr"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// Output settings, which the form offers as steps.
const (
	dropOp      = "drop"
	partitionOp = "partition"
)

// A stepForm is a step being written. Each kind of step starts from a blank one, so it has only its own fields.
type stepForm struct {
	*Page
	recipe.Step
	table      *bridge.Table
	columns    []table.Column // that the step will see
	passphrase string
	partition  string
	matched    []string // the columns that Keys were chosen for
}

func isString(t table.Type) bool { return t.Kind == table.String }

// stepForms has the fields of each kind of step, in the order of the menu.
var stepForms = []struct {
	op     string
	takes  func(table.Type) bool // the columns that it works on; nil if it has none, or lists its own
	fields func(*stepForm) []app.UI
}{
	{recipe.Filter, anyType, func(f *stepForm) []app.UI { return f.testFields("step", f.columnType(), &f.Step) }},
	{recipe.Dedupe, nil, (*stepForm).dedupe},
	{recipe.Mask, isScalar, (*stepForm).mask},
	{recipe.Rename, anyType, func(f *stepForm) []app.UI { return []app.UI{f.typed("as", &f.As)} }},
	{dropOp, anyType, nil},
	{recipe.Retype, isScalar, (*stepForm).retype},
	{recipe.Trim, isString, nil},
	{recipe.Replace, isString, func(f *stepForm) []app.UI { return []app.UI{f.typed("find", &f.Find), f.typed("with", &f.With)} }},
	{recipe.Split, isString, func(f *stepForm) []app.UI { return []app.UI{f.typed("separator", &f.Separator)} }},
	{recipe.Gather, anyType, nil},
	{recipe.Derive, anyType, (*stepForm).derive},
	{recipe.Rekey, table.Type.IsWhole, nil},
	{recipe.Exists, nil, (*stepForm).exists},
	{partitionOp, nil, func(f *stepForm) []app.UI {
		return []app.UI{field(f.Say("field.partition"), f.bound("step/partition", &f.partition, f.partitionOptions(f.table)[1:]))}
	}},
}

func anyType(table.Type) bool { return true }

// askStep opens the form for a new step, or for the one at a position in its list.
func (p *Page) askStep(t *bridge.Table, step recipe.Step, at int) {
	f := &stepForm{Page: p, Step: recipe.Clone(step), table: t, columns: slices.Concat(t.Columns, t.Dropped), passphrase: p.work.passphrase}
	if active := step.Active(); active.Op != "" && step.Choice != "" {
		f.Step = recipe.Clone(active)
		f.ID = step.ID
	}
	if at >= 0 && !step.IsTableStep() {
		f.columns = t.Before[at]
	}
	p.dialog = &dialog{title: p.Say(either(at < 0, "add-step", "edit-step")), verb: "apply", body: func() app.UI { return f.render(at < 0) }, apply: func() {
		p.work.passphrase, f.Choice = f.passphrase, ""
		p.editTable(t.Name, func(spec *recipe.Table) {
			switch list := listOf(spec, f.Step); {
			case f.Op == dropOp:
				spec.Output.Drop = append(spec.Output.Drop, f.Column)
				spec.Output.Partition = slices.DeleteFunc(spec.Output.Partition, func(key string) bool { return key == f.Column })
			case f.Op == partitionOp:
				setPartition(spec, t, f.partition)
			case at >= 0:
				(*list)[at] = f.Step
			case f.Op == recipe.Gather, f.Op == recipe.Dedupe && slices.ContainsFunc(*list, func(s recipe.Step) bool { return s.Op == recipe.Rekey }):
				*list = slices.Insert(*list, 0, f.Step) // later, they would find nothing to do
			default:
				*list = append(*list, f.Step)
			}
		})
	}}
}

func (f *stepForm) render(isNew bool) app.UI {
	var kinds []option
	var fields []app.UI
	for _, form := range stepForms {
		columns := columnOptions(f.columns, form.takes)
		if len(columns) == 0 || form.op == recipe.Exists && len(f.work.shown.Tables) == 1 {
			continue
		}
		kinds = append(kinds, option{form.op, f.Say("op." + form.op)})
		if form.op != f.Op {
			continue
		}
		if form.takes != nil {
			fields = append(fields, field(f.Say("field.column"), f.bound("step/column", &f.Column, columns)))
		}
		if form.fields != nil {
			fields = append(fields, form.fields(f)...)
		}
	}
	return el("div.stack",
		field(f.Say("field.step"), f.menu("step/op", f.Op, kinds, func(op string) { f.Step = recipe.Step{Op: op} }, attrs{"disabled", !isNew})),
		el("p.muted", f.Say("op."+f.Op+".about")), el("div.fields", fields))
}

func (f *stepForm) columnType() table.Type { return f.columns[table.Find(f.columns, f.Column)].Type }

func (f *stepForm) typed(name string, value *string) app.UI {
	return field(f.Say("field."+name), f.text("step/"+name, value))
}

func (f *stepForm) chosen(name, prefix string, value *string, values ...string) app.UI {
	return field(f.Say("field."+name), f.bound("step/"+name, value, f.options(prefix, values...)))
}

func (f *stepForm) mask() []app.UI {
	fields := []app.UI{f.chosen("method", "mask.", &f.Method, recipe.MaskMethods...)}
	if f.Method == "hmac" {
		return append(fields, el("div.whole", f.passphraseField(&f.passphrase)))
	}
	return append(fields, el("p.muted.whole", f.Say("mask."+f.Method+".about")))
}

func (f *stepForm) retype() []app.UI {
	fields := []app.UI{field(f.Say("field.type"), f.menu("step/type", f.Type.String(), typeOptions(f.Type), func(name string) { f.Type, f.Spelling = typeNamed(name), parse.Standard }))}
	if len(parse.Spellings(f.Type)) > 1 {
		fields = append(fields, field(f.Say("field.spelling"), f.menu("step/spelling", string(f.Spelling), f.spellingOptions(f.Type), func(s string) { f.Spelling = parse.Spelling(s) })))
	}
	if !f.Type.IsText() {
		fields = append(fields, f.chosen("misfits", "misfits.", &f.Misfits, recipe.MisfitsReject, recipe.MisfitsNull))
	}
	return fields
}

func (f *stepForm) derive() []app.UI {
	parts := append(f.options("part.", expr.Parts(f.columnType())...), option{"", f.Say("part.test")})
	if f.Part == "" && f.Test == "" {
		f.Part = parts[0].value
	}
	fields := []app.UI{field(f.Say("field.part"), f.menu("step/part", f.Part, parts, func(part string) { f.Part, f.Test = part, "=" }))}
	if !slices.ContainsFunc(parts, func(o option) bool { return o.value == f.Part }) {
		f.Part = parts[0].value
	}
	if f.Part == "" {
		fields = append(fields, f.testFields("step", f.columnType(), &f.Step)...)
	} else {
		f.Test, f.Value = "", ""
	}
	return append(fields, f.typed("as", &f.As))
}

// keyBoxes ticks the columns of a key.
func (f *stepForm) keyBoxes(columns []table.Column) app.UI {
	return el("fieldset.whole", el("legend", f.Say("field.columns")), el("div.boxes", each(columns, func(_ int, c table.Column) app.UI {
		return f.checkbox("step/key/"+c.Name, columnLabel(c), slices.Contains(f.Columns, c.Name), func(on bool) {
			f.Columns = slices.DeleteFunc(f.Columns, func(name string) bool { return name == c.Name })
			if on {
				f.Columns = append(f.Columns, c.Name)
			}
		})
	})))
}

func (f *stepForm) dedupe() []app.UI {
	fields := []app.UI{f.keyBoxes(f.columns), f.chosen("keep", "keep.", &f.Method, recipe.KeepRules...)}
	if f.Method != "highest" {
		f.Column = ""
		return fields
	}
	return append(fields, field(f.Say("field.column"), f.bound("step/column", &f.Column, columnOptions(f.columns, isScalar))))
}

func (f *stepForm) exists() []app.UI {
	fields := []app.UI{field(f.Say("field.table"), f.bound("step/table", &f.Table, slices.DeleteFunc(f.tableOptions(), func(o option) bool { return o.value == f.table.Name })))}
	other := f.tableNamed(f.Table)
	fields = append(fields, f.keyBoxes(slices.DeleteFunc(slices.Clone(f.columns), func(c table.Column) bool { return !isScalar(c.Type) })))
	if !slices.Equal(f.matched, f.Columns) && (f.matched != nil || len(f.Keys) != len(f.Columns)) {
		f.Keys = slices.Clone(f.Columns)
	}
	f.matched = append([]string{}, f.Columns...)
	for i, name := range f.Columns {
		fields = append(fields, field(f.Say("field.matches", "column", name), f.bound("step/match/"+name, &f.Keys[i], columnOptions(other.Columns, isScalar))))
	}
	return fields
}
