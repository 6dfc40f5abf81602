package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/job"
	"hiveprep/core/kit"
	"hiveprep/core/recipe"
	"hiveprep/core/store"
	"hiveprep/core/table"
	"hiveprep/web/session"
)

// partitionMenu offers some ways to partition a table.
func (p *Page) partitionMenu(key string, columns []table.Column, ways []session.Partitioning,
	chosen session.Partitioning, choose func(session.Partitioning)) app.UI {
	var options []option
	for i, way := range ways {
		label := either(way.Column == "", p.Say("no-partitions"), way.Column)
		if at := table.Find(columns, way.Column); at >= 0 {
			label = columnLabel(columns[at])
		}
		if way.Period != "" {
			label = p.Say("partition."+way.Period, "column", label)
		}
		options = append(options, option{strconv.Itoa(i), label})
	}
	return p.menu(key, strconv.Itoa(slices.Index(ways, chosen)), options, func(value string) {
		at, _ := strconv.Atoi(value) // it is one of those above
		choose(ways[at])
	})
}

func (p *Page) partitionField(t *bridge.Table, spec *recipe.Table) app.UI {
	ways := append([]session.Partitioning{{}}, p.session.Partitionings(t.Name)...)
	chosen, isOffered := p.session.Partitioning(t.Name)
	if !isOffered {
		chosen.Column = strings.Join(spec.Output.Partition, ", ")
		ways = append(ways, chosen)
	}
	return field(p.Say("field.partition"),
		p.partitionMenu("partition", t.Columns, ways, chosen, func(way session.Partitioning) {
			if way != chosen || isOffered {
				p.session.SetPartition(t.Name, way)
			}
		}))
}

func (p *Page) exportView() app.UI {
	r, t := p.session.Recipe(), p.table()
	spec, existing := r.Table(t.Name), cmp.Or(r.Existing, recipe.ExistingStop)
	reply := p.session.Detail(bridge.Request{Output: t.Name})
	return el("div.halves",
		el("div.stack",
			section(p.Say("kit"), el("p.muted", p.Say("kit-about")),
				el("div.fields",
					field(p.Say("field.format"),
						p.menu("format", cmp.Or(r.Format, recipe.Text), p.options("format.", recipe.Text, recipe.ORC),
							p.session.SetFormat)),
					field(p.Say("field.database"), p.input("database", "text", "change", r.Database, func(name string) {
						p.session.SetDatabase(strings.TrimSpace(name))
					}, attrs{"placeholder", recipe.DefaultDatabase})),
					field(p.Say("field.existing"), p.menu("existing", existing,
						p.options("existing.", recipe.ExistingStop, recipe.ExistingAdd, recipe.ExistingReplace),
						p.session.SetExisting))),
				el("p.muted", p.Say("existing."+existing+".about")),
				el("div.row", p.downloadButton("export/kit", "primary", p.Say("download-kit"), bridge.Kit, "")),
				p.commands()),
			section(p.Say("recipe"), el("p.muted", p.Say("recipe-about")),
				el("div.row", p.downloadButton("save-recipe", "", p.Say("save-recipe"), bridge.Recipe, "")),
				p.code("copy-replay", p.Say("recipe"), "hiveprep clean FILES --recipe recipe.json -o kit"))),
		section(p.Say("hive-table"), p.tableChips(),
			el("div.fields",
				field(p.Say("field.hive-name"), p.input("hive-name", "text", "change", spec.Output.Name, func(name string) {
					p.session.SetHiveName(t.Name, strings.TrimSpace(name))
				}, attrs{"placeholder", t.Name})),
				p.partitionField(t, spec),
				field(p.Say("field.location"), p.input("location", "text", "change", spec.Output.Location, func(folder string) {
					p.session.SetLocation(t.Name, strings.TrimSpace(folder))
				}, attrs{"placeholder", p.Say("managed")}))),
			p.checkbox("exact-name", p.Say("field.exact"), spec.Output.Exact, func(on bool) {
				p.session.SetExact(t.Name, on)
			}),
			p.awaited(reply, func() app.UI {
				return el("div.stack",
					when(len(spec.Output.Partition) > 0, func() app.UI { return p.partitions(t, reply.Partitions) }),
					p.code("copy-ddl", "DDL", reply.Text))
			})))
}

// commands shows how to load the kit in the set-up that is chosen.
func (p *Page) commands() app.UI {
	chosen := kit.Setups[0]
	var options []option
	for _, setup := range kit.Setups {
		options = append(options, option{setup.ID, p.Say("setup." + setup.ID)})
		if setup.ID == p.setup {
			chosen = setup
		}
	}
	return el("div.stack.tight", el("h4", p.Say("then-run")),
		p.segments("setup", "chips", p.Say("then-run"), chosen.ID, options, func(id string) { p.setup = id }),
		el("p.muted", p.Say("setup."+chosen.ID+".about")), p.code("copy-commands", p.Say("kit"), chosen.Commands))
}

func (p *Page) partitions(t *bridge.Table, partitions []store.Partition) app.UI {
	label := p.Say("partition-count", "count", len(partitions))
	warning := job.KeyWarning(partitions)
	return el("div.stack.tight", el("h4", label),
		when(warning != nil, func() app.UI { return el("p.muted", p.Notice(warning)) }),
		p.part("partitions", fmt.Sprint(p.session.Shown.Generation, t.Name), func() app.UI {
			return scroller(label, el("ul.files", each(partitions, func(_ int, partition store.Partition) app.UI {
				var folders []string
				for i, key := range partition.Keys {
					folders = append(folders, t.Columns[len(t.Columns)-len(partition.Keys)+i].Name+"="+p.Cell(key))
				}
				return el("li", el("code", strings.Join(folders, "/")),
					el("span.muted", p.Say("progress.rows", "rows", partition.Rows)))
			})))
		}))
}
