package web

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/web/session"
)

// conditionFields edit a test of a column.
func (p *Page) conditionFields(key string, columns []table.Column, filter *recipe.Filter) []app.UI {
	column := field(p.Say("field.column"), p.columnMenu(key+"/column", filter.Column, columns, into(&filter.Column)))
	return append([]app.UI{column}, p.testFields(key, session.TypeOf(columns, filter.Column), &filter.Condition)...)
}

func (p *Page) testFields(key string, t table.Type, test *recipe.Condition) []app.UI {
	example := map[table.Kind]string{table.Date: "2024-01-31", table.Timestamp: "2024-01-31 14:00",
		table.Boolean: "true"}[t.Kind]
	fields := []app.UI{
		field(p.Say("field.test"), p.bound(key+"/test", &test.Test, p.options("test.", session.Tests(t)...))),
		field(p.Say("field.value"),
			p.stepText(key+"/value", &test.Seal, &test.Value, attrs{"placeholder", example, "disabled", !test.TakesValue()})),
	}
	if session.MayCompareAsText(test, t) {
		fields = append(fields,
			el("div.whole", p.checkbox(key+"/as-text", p.Say("field.as-text"), test.AsText, into(&test.AsText))))
	}
	return fields
}

// stepText is a field for one of a step's texts.
func (p *Page) stepText(key string, seal *recipe.Seal, text *string, parts ...any) app.UI {
	return p.input(key, "text", "input", *text, func(typed string) {
		*text = typed
		*seal = recipe.Seal{}
	}, parts...)
}
