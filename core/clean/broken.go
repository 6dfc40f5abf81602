package clean

import (
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// A Broken is a decision that cannot apply. The table is cleaned without it, to be looked at, and is never written.
type Broken struct {
	Step    string         `json:"step,omitempty"`    // its id, or else
	Setting string         `json:"setting,omitempty"` // one of the constants below,
	Column  string         `json:"column,omitempty"`  // with its column
	Why     *notice.Notice `json:"why"`
}

// The settings that can be broken.
const (
	DropSetting      = "drop"
	PartitionSetting = "partition"
	TypeSetting      = "type"
)

func (p *Program) brokenStep(id string, why error) Broken {
	return Broken{Step: id, Why: notice.From(why, notice.BadRecipe).With("table", p.Table.Name, "step", id)}
}

func (c *compiler) breakSetting(setting, column string, why error) {
	c.broken = append(c.broken,
		Broken{Setting: setting, Column: column, Why: notice.From(why, notice.BadRecipe).With("table", c.Table.Name)})
}

// A watch is something about a step that only the rows can show.
type watch struct {
	step   int
	value  int            // which of a formula's values it is about
	breaks *notice.Notice // why it then cannot apply; nil if its texts are then values of a hidden column
}

// watch has every pass look for a cell that trips the current step.
func (c *compiler) watch(column *Column, breaks *notice.Notice, trips func(text []byte) bool) {
	c.watchRows(watch{step: c.step, breaks: breaks}, []int{column.slot}, func(texts []*table.Vector, row int) bool {
		return trips(texts[0].Text(row))
	})
}

// watchRows is watch for the texts of several slots, of which the first is not NULL.
func (c *compiler) watchRows(w watch, slots []int, trips func(texts []*table.Vector, row int) bool) {
	at := len(c.watches)
	c.watches = append(c.watches, w)
	c.judge(slots, func(b *Batch, in []*table.Vector) {
		for i, v := range in {
			in[i] = asText(v, b.arena)
		}
		for row := range b.records {
			if b.isLive(row) && !in[0].IsNull(row) && trips(in, row) {
				*entry(&b.Tally.Tripped, at) = true
				break
			}
		}
	})
}

// Broken lists the row steps and settings that cannot apply, given the tally of a whole pass.
func (p *Program) Broken(tally *Tally) []Broken {
	broken := slices.Clone(p.broken)
	for at, w := range p.watches {
		if tally.Tripped[at] != nil && w.breaks != nil {
			broken = append(broken, p.brokenStep(p.Table.Steps[w.step].ID, w.breaks))
		}
	}
	return broken
}

// HoldsValue reports whether a pass found a text of a row step to be a whole value of its hidden column.
func (p *Program) HoldsValue(step, value int, tally *Tally) bool {
	for at := range tally.Tripped {
		if p.watches[at] == (watch{step: step, value: value}) {
			return true
		}
	}
	return false
}
