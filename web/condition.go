package web

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/web/session"
)

// conditionFields edit a test of a column.
func (p *Page) conditionFields(key string, columns []table.Column, step *recipe.Step) []app.UI {
	column := field(p.Say("field.column"), p.columnMenu(key+"/column", step.Column, columns, into(&step.Column)))
	return append([]app.UI{column}, p.testFields(key, session.TypeOf(columns, step.Column), step)...)
}

func (p *Page) testFields(key string, t table.Type, step *recipe.Step) []app.UI {
	example := map[table.Kind]string{table.Date: "2024-01-31", table.Timestamp: "2024-01-31 14:00", table.Boolean: "true"}[t.Kind]
	fields := []app.UI{
		field(p.Say("field.test"), p.bound(key+"/test", &step.Test, p.options("test.", session.Tests(t)...))),
		field(p.Say("field.value"), p.stepText(key+"/value", step, &step.Value, attrs{"placeholder", example, "disabled", strings.HasSuffix(step.Test, "null")})),
	}
	if session.MayCompareAsText(step, t) {
		fields = append(fields, el("div.whole", p.checkbox(key+"/as-text", p.Say("field.as-text"), step.AsText, into(&step.AsText))))
	}
	return fields
}

// stepText is a field for one of a step's texts.
func (p *Page) stepText(key string, step *recipe.Step, text *string, parts ...any) app.UI {
	return p.input(key, "text", "input", *text, func(typed string) {
		*text = typed
		session.Retyped(step)
	}, parts...)
}
