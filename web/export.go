package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/clean"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// periods are the ways to partition by a time, as the parts that each derives.
var periods = map[string][]string{"year": {"year"}, "month": {"year", "month"}, "day": {"date"}}

// partitionOptions are "COLUMN", or "COLUMN/PERIOD" for a time. The first is none.
func (p *Page) partitionOptions(t *bridge.Table) []option {
	options := []option{{"", p.Say("no-partitions")}}
	for _, c := range t.Columns {
		for _, period := range []string{"month", "day", "year"} {
			if c.Type.IsTime() {
				options = append(options, option{c.Name + "/" + period, p.Say("partition."+period, "column", columnLabel(c))})
			}
		}
	}
	return append(options, columnOptions(t.Columns, func(t table.Type) bool { return clean.CanPartition(t) && !t.IsTime() })...)
}

// derived is the step that already takes a part of a column, if there is one.
func derived(spec *recipe.Table, column, part string) string {
	for _, step := range spec.Steps {
		step = step.Active()
		if step.Op == recipe.Derive && step.Column == column && step.Part == part {
			return step.As
		}
	}
	return ""
}

func setPartition(spec *recipe.Table, t *bridge.Table, choice string) {
	column, period, _ := strings.Cut(choice, "/")
	spec.Output.Partition = nil
	if column != "" && period == "" {
		spec.Output.Partition = []string{column}
	}
	for _, part := range periods[period] {
		name := derived(spec, column, part)
		if name == "" {
			name = recipe.Unique(strings.Replace(part, "date", "day", 1), "_", func(name string) bool { return table.Find(slices.Concat(t.Columns, t.Dropped), name) >= 0 })
			spec.Steps = append(spec.Steps, recipe.Step{Op: recipe.Derive, Column: column, Part: part, As: name})
		}
		spec.Output.Partition = append(spec.Output.Partition, name)
	}
}

func (p *Page) exportView() app.UI {
	r, t := p.work.recipe, p.table()
	spec := r.Table(t.Name)
	options, chosen := p.partitionOptions(t), strings.Join(spec.Output.Partition, ", ")
	for _, o := range options {
		trial := recipe.Table{Steps: slices.Clip(spec.Steps)}
		setPartition(&trial, t, o.value)
		if slices.Equal(trial.Output.Partition, spec.Output.Partition) {
			chosen = o.value
			break
		}
	}
	reply := p.detail(bridge.Request{Output: t.Name})
	return el("div.halves",
		el("div.stack",
			section(p.Say("kit"), el("p.muted", p.Say("kit-about")),
				el("div.fields",
					field(p.Say("field.format"), p.menu("format", cmp.Or(r.Format, recipe.Text), p.options("format.", recipe.Text, recipe.ORC), func(format string) {
						p.edit(func(r *recipe.Recipe) { r.Format = format })
					})),
					field(p.Say("field.database"), p.input("database", "text", "change", r.Database, func(name string) {
						p.edit(func(r *recipe.Recipe) { r.Database = strings.TrimSpace(name) })
					}, attrs{"placeholder", recipe.DefaultDatabase}))),
				el("div.row", p.button("export/kit", "primary", p.Say("download-kit"), func() { p.download(bridge.Kit, "") })),
				el("p.muted", p.Say("then-run")), p.code("copy-commands", p.Say("kit"), "hive -f load.hql\nhive -f analyses.hql")),
			section(p.Say("recipe"), el("p.muted", p.Say("recipe-about")),
				el("div.row", p.button("save-recipe", "", p.Say("save-recipe"), func() {
					p.send(bridge.Request{Save: true}, false, nil, func(reply *bridge.Reply, _ app.Value) {
						if !p.failed(reply) {
							saveText(reply.Text, "recipe.json")
						}
					})
				})), p.code("copy-replay", p.Say("recipe"), "hiveprep clean FILES --recipe recipe.json -o kit"))),
		section(p.Say("hive-table"), p.tableChips(),
			el("div.fields",
				field(p.Say("field.hive-name"), p.input("hive-name", "text", "change", spec.Output.Name, func(name string) {
					p.editTable(t.Name, func(t *recipe.Table) { t.Output.Name = strings.TrimSpace(name) })
				}, attrs{"placeholder", t.Name})),
				field(p.Say("field.partition"), p.menu("partition", chosen, withValue(options, chosen), func(choice string) {
					p.editTable(t.Name, func(spec *recipe.Table) { setPartition(spec, t, choice) })
				}))),
			p.awaited(reply, func() app.UI {
				return el("div.stack", when(len(spec.Output.Partition) > 0, func() app.UI { return p.partitions(t, reply.Partitions) }), p.code("copy-ddl", "DDL", reply.Text))
			})))
}

func (p *Page) partitions(t *bridge.Table, partitions []job.Partition) app.UI {
	label := p.Say("partition-count", "count", len(partitions))
	return el("div.stack.tight", el("h4", label), p.part("partitions", fmt.Sprint(p.work.shown.Generation, t.Name), func() app.UI {
		return scroller(label, el("ul.files", each(partitions, func(_ int, partition job.Partition) app.UI {
			var folders []string
			for i, key := range partition.Keys {
				folders = append(folders, t.Columns[len(t.Columns)-len(partition.Keys)+i].Name+"="+p.Cell(key))
			}
			return el("li", el("code", strings.Join(folders, "/")), el("span.muted", p.Say("progress.rows", "rows", partition.Rows)))
		})))
	}))
}
