package clean

import (
	"cmp"
	"encoding/binary"
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// Bring adds columns from the first row of another table that has the same key, as that table is before its
// own table steps. It never adds a row, and one with no partner gets NULL.
type Bring struct {
	Columns []string `json:"columns,omitempty"`
	Table   string   `json:"table,omitempty"`
	Keys    []string `json:"keys,omitempty"` // the other table's columns that match Columns
	Bring   []string `json:"bring,omitempty"`
	Into    []string `json:"into,omitempty"` // their names here, if not the same
	recipe.Release
}

func (*Bring) Name() string        { return "bring" }
func (op *Bring) Reads() []*string { return recipe.Each(op.Columns) }
func (*Bring) NeedsOtherRows()     {}

func (op *Bring) Link() recipe.Link {
	return recipe.Link{Table: &op.Table, Keys: op.Keys, Bring: op.Bring}
}

func (op *Bring) Makes() (made []recipe.Made) {
	for i, name := range op.Bring {
		made = append(made, recipe.Made{Name: &op.Bring[i], Tag: " " + name})
		if i < len(op.Into) {
			made[i].Name = &op.Into[i]
		}
	}
	return made
}

// maxPartners bounds the other table, whose keys are indexed in memory.
const maxPartners = 5_000_000

func bring(c *compiler, op *Bring) error {
	var names []string
	for _, made := range op.Makes() {
		names = append(names, *made.Name)
	}
	if err := cmp.Or(op.checkLists(), c.checkNew(names...)); err != nil {
		return err
	}
	if c.settings.Others == nil {
		return notice.New(notice.MissingTable, "table", op.Table)
	}
	others, vectors, err := c.settings.Others(op.Table, slices.Concat(op.Keys, op.Bring))
	if err != nil {
		return err
	}
	own, keys := c.allNamed(op.Columns), len(op.Keys)
	for i, cover := range c.coversOf(own) {
		if why := CheckMatch(own[i].Name, cover, op.Table, others[i].Name, others[i].cover); why != nil {
			return why
		}
	}
	if err := op.checkColumns(own, others, vectors[0].Len()); err != nil {
		return err
	}
	index, firsts := indexRows(vectors[:keys])
	step := c.step
	partners := c.compute(slotsOf(own), func(b *Batch, in []*table.Vector) *table.Vector {
		return b.findPartners(step, in, index)
	})
	c.lastStage().judges, c.lastStage().aside = true, true
	for i, v := range vectors[keys:] {
		values := table.Concat(v.Type, table.Nulls(v.Type, 1), v.Take(firsts, nil))
		slot := c.compute([]int{own[0].slot, partners}, func(b *Batch, in []*table.Vector) *table.Vector {
			return b.byTurns(values, func(row int) int { return int(in[1].Ints[row]) }).Flat(b.arena)
		})
		c.lastStage().aside = i > 0
		c.add(names[i], v.Type, slot)
		c.named(names[i]).Unit = others[keys+i].Unit
		c.arrive(names[i], others[keys+i].cover)
	}
	return nil
}

func (op *Bring) checkLists() error {
	switch {
	case len(op.Columns) == 0 || len(op.Columns) != len(op.Keys):
		return notice.New(notice.MissingSetting, "setting", "keys")
	case len(op.Bring) == 0:
		return notice.New(notice.MissingSetting, "setting", "bring")
	case len(op.Into) > 0 && len(op.Into) != len(op.Bring):
		return notice.New(notice.MissingSetting, "setting", "into")
	}
	return nil
}

func (op *Bring) checkColumns(own, others []Column, rows int) error {
	for i, other := range others {
		switch {
		case i >= len(own) && other.Dropped:
			return notice.New(notice.BringsDropped, "column", other.Name, "other", op.Table)
		case i < len(own) && (!own[i].Type.Matches(other.Type) || other.Type.IsNested()):
			return notice.New(notice.KeyTypes, "column", own[i].Name, "type", own[i].Type, "key", other.Name, "other",
				other.Type)
		}
	}
	if rows > maxPartners {
		return notice.New(notice.PartnerLimit, "other", op.Table, "limit", maxPartners)
	}
	return nil
}

// indexRows numbers the distinct keys from 1, and lists the first row of each.
func indexRows(keys []*table.Vector) (index map[string]uint32, firsts []uint32) {
	index, firsts = map[string]uint32{}, []uint32{}
	var key []byte
	for row := range keys[0].Len() {
		key = appendKey(key[:0], keys, row)
		if len(key) > 0 && index[string(key)] == 0 {
			firsts = append(firsts, uint32(row))
			index[string(key)] = uint32(len(firsts))
		}
	}
	return index, firsts
}

// appendKey spells a row's key into an empty buffer. One with a NULL or an empty text matches nothing, and is left
// empty.
func appendKey(key []byte, columns []*table.Vector, row int) []byte {
	for _, v := range columns {
		switch {
		case v.IsNull(row) || v.Type.IsText() && len(v.Text(row)) == 0:
			return key[:0]
		case v.Type.IsText():
			key = append(append(key, v.Text(row)...), table.ItemMark)
		case v.Type.Kind == table.Decimal: // a wide one is held differently in each vector
			key = append(append(key, *v.Cell(row)...), table.ItemMark)
		default:
			key = binary.LittleEndian.AppendUint64(key, uint64(v.Int(row)))
		}
	}
	return key
}

// findPartners gives each row the number of its key in the index, or 0, and counts the keys that are not there.
func (b *Batch) findPartners(step int, keys []*table.Vector, index map[string]uint32) *table.Vector {
	partners := &table.Vector{Type: table.BigInt.Type(), Ints: b.arena.Ints(len(b.records))}
	var key []byte
	for row := range partners.Ints {
		key = appendKey(key[:0], keys, row)
		partners.Ints[row] = int64(index[string(key)])
		if partners.Ints[row] == 0 && len(key) > 0 && b.isLive(row) {
			b.countNull(step, row, keys)
		}
	}
	return partners
}
