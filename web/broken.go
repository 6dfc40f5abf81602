package web

import (
	"fmt"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/web/session"
	"hiveprep/words"
)

func findBroken(t *bridge.Table, match func(clean.Broken) bool) *clean.Broken {
	if at := slices.IndexFunc(t.Broken, match); at >= 0 {
		return &t.Broken[at]
	}
	return nil
}

// brokenNote gives the reason under a step in the list, whose own buttons change or remove it.
func (p *Page) brokenNote(key string, broken *clean.Broken) app.UI {
	return when(broken != nil, func() app.UI {
		return el("p.why", attrs{"data-broken", key}, words.Visible(p.Notice(broken.Why)))
	})
}

// brokenMessages say, beside a table's download, why that is stopped and what mends it.
func (p *Page) brokenMessages(t *bridge.Table, spec *recipe.Table) []app.UI {
	if len(t.Broken) == 0 && t.Refusal != nil {
		return []app.UI{p.message("broken/"+t.Name,
			"fault", p.Say("checked-against-broken", "other", t.Refusal.Args["table"]), nil)}
	}
	return each(t.Broken, func(i int, b clean.Broken) app.UI {
		what, remedies := p.mending(spec, b)
		text := p.Say("broken", "what", what, "why", p.Notice(b.Why))
		if clean.IsExposure(b.Why) { // the step itself is sound
			text, remedies = p.Say("exposed", "why", p.Notice(b.Why)), nil
		}
		return p.message(fmt.Sprint("broken/", t.Name, "/", i), "fault", text, append(p.remedies(b.Why), remedies...))
	})
}

// mending describes a broken decision, and lists what can be done with it whatever the reason.
func (p *Page) mending(spec *recipe.Table, b clean.Broken) (what string, remedies []remedy) {
	s, name := p.session, spec.Name
	switch b.Setting {
	case clean.DropSetting:
		return p.Say("step.drop", "column", b.Column), []remedy{{"remove", func() { s.Undrop(name, b.Column) }}}
	case clean.PartitionSetting:
		return p.Say("step.partition", "columns",
			b.Column), []remedy{{"remove", func() { s.SetPartition(name, session.Partitioning{}) }}}
	case clean.TypeSetting:
		return p.Say("setting.type", "column", b.Column), []remedy{{"remove", func() { s.ForgetLost(name, b.Column) }}}
	}
	if b.Why.ID == notice.ComparesText {
		remedies = append(remedies, remedy{"as-text", func() { s.CompareAsText(name, b.Step) }})
	}
	return p.describeStep(*spec.Step(b.Step)), append(remedies,
		remedy{"edit-step", func() { p.askToEditStep(name, b.Step) }},
		remedy{"remove", func() { s.RemoveStep(name, b.Step) }})
}
