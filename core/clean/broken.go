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
	return Broken{Step: id, Why: notice.From(why, "bad-recipe").With("table", p.Table.Name, "step", id)}
}

func (c *compiler) breakSetting(setting, column string, why error) {
	c.broken = append(c.broken, Broken{Setting: setting, Column: column, Why: notice.From(why, "bad-recipe").With("table", c.Table.Name)})
}

// A watch is something about a step that only the rows can show.
type watch struct {
	step   int
	breaks *notice.Notice // why it then cannot apply; nil if its texts are then values of a hidden column
}

// watch has every pass look for a cell that trips the current step.
func (c *compiler) watch(column *Column, breaks *notice.Notice, trips func(text []byte) bool) {
	at := len(c.watches)
	c.watches = append(c.watches, watch{c.step, breaks})
	c.stages = append(c.stages, stage{step: c.step, in: column.slot, out: -1, judges: true, run: func(b *Batch, in *table.Vector) *table.Vector {
		in = asText(in, b.arena)
		for row, record := range b.records {
			if b.fates[record] == keptRow && !in.IsNull(row) && trips(in.Text(row)) {
				*entry(&b.Tally.Tripped, at) = true
				break
			}
		}
		return nil
	}})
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

// HoldsValue reports whether a pass found the text of a row step to be a whole value of its hidden column.
func (p *Program) HoldsValue(step int, tally *Tally) bool {
	at := slices.Index(p.watches, watch{step: step})
	return at >= 0 && tally.Tripped[at] != nil
}
