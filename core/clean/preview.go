package clean

import (
	"slices"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Preview is what a row step does to the first rows that come to it.
type Preview struct {
	Columns []table.Column `json:"columns"` // some that it reads, and then those that it makes or changes
	Read    int            `json:"read"`    // how many of them it reads
	Rows    [][]*string    `json:"rows"`
	Fates   []Fate         `json:"fates"` // for each row, nothing if it is kept
	Tried   int            `json:"tried"` // rows, of which the first few are listed
	Kept    int            `json:"kept"`
	Nulls   Nulls          `json:"nulls"`
}

// lastStep is how a program stood before its last row step.
type lastStep struct {
	columns []Column
	slots   int
	reasons reasonID
}

// A preview lists so many rows and columns read, of so many bytes.
const previewRows, previewColumns, previewBytes = 6, 4, 64 << 10

// TryStep previews a step at a position among a table's row steps. If the step is broken, the error says why.
func TryStep(t *recipe.Table, at int, op recipe.Operation, inputs []*Input, settings Settings) (*Preview, error) {
	const id = " tried" // no other step has it
	tried := *t
	tried.Steps = append(slices.Clone(t.Steps[:at]), recipe.Step{ID: id, Op: op})
	tried.Output = recipe.Output{}
	p, err := Compile(&tried, inputs, settings)
	if err != nil {
		return nil, err
	}
	in := inputs[0]
	first := Range{Input: in, Lo: in.BodyAt, Hi: min(in.BodyAt+previewBytes, in.FootAt), Known: true}
	b, err := new(Worker).Clean(p.NewPass(nil, true), first)
	if err != nil {
		return nil, err
	}
	for _, broken := range p.Broken(&b.Tally) {
		if broken.Step == id {
			return nil, broken.Why.With("step", "")
		}
	}
	preview := p.preview(b, op)
	preview.Nulls = *entry(&b.Tally.Nulls, at)
	return preview, nil
}

func (p *Program) preview(b *Batch, op recipe.Operation) *Preview {
	shown := p.previewed(op)
	preview := &Preview{Read: len(shown)}
	for _, column := range p.Columns {
		if column.slot >= p.last.slots {
			shown = append(shown, column)
		}
	}
	preview.Columns = Plain(shown)
	for row, record := range b.records {
		fate := b.fates[record]
		if fate != keptRow && fate < p.last.reasons {
			continue
		}
		preview.Tried++
		if fate == keptRow {
			preview.Kept++
		}
		if len(preview.Rows) < previewRows {
			preview.Rows = append(preview.Rows, b.cells(shown, row))
			preview.Fates = append(preview.Fates, p.Reasons[fate].Fate)
		}
	}
	return preview
}

// previewed lists the columns to show beside a step's result: those that it reads, or else the first that it leaves.
func (p *Program) previewed(op recipe.Operation) (columns []Column) {
	before := Program{Columns: p.last.columns}
	for _, name := range recipe.ColumnsOf(op) {
		column := p.last.columns[before.Find(name)]
		if !slices.Contains(slotsOf(columns), column.slot) && p.Find(name) >= 0 && len(columns) < previewColumns {
			columns = append(columns, column)
		}
	}
	if len(columns) == 0 && p.Columns[0].slot < p.last.slots {
		return []Column{p.Columns[0]}
	}
	return columns
}

func (b *Batch) cells(columns []Column, row int) []*string {
	cells := make([]*string, len(columns))
	for i, column := range columns {
		if cell := b.slots[column.slot].Cell(row); cell != nil {
			cells[i] = new(Shorten(*cell, 200))
		}
	}
	return cells
}
