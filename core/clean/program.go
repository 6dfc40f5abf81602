// Package clean turns blocks of records into batches of typed rows, and accounts for every other record.
//
// A table's recipe compiles to a Program. Each column that is read and each
// step's result has a slot of its own, so a step changes nothing in place, and
// one whose result nobody wants does not run.
package clean

import (
	"cmp"
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Column is a column of the cleaned table.
type Column struct {
	table.Column
	Was     []string // its names before it was renamed
	Dropped bool     // table steps can use it, but it is never written
	slot    int
	origin  string
	cover   Cover // as all row steps leave it
}

// A Proof is how a column whose type is guessed is tested during a pass.
type Proof struct {
	Reader parse.Reader   // of a column that is held as typed
	Probes []parse.Reader // of one that is held as text; a probe of type string fits only null words
}

// Settings are what a Program needs besides the recipe.
type Settings struct {
	Proofs     map[string]Proof
	Passphrase string
	Raw        bool // every field as the text that was read, with no steps but masks
	// Others gives columns of another table as its row steps leave them. It is nil where there is none.
	Others func(name string, columns []string) ([]Column, []*table.Vector, error) `json:"-"`
}

// A Program cleans the blocks of one table.
type Program struct {
	Table *recipe.Table
	// Columns are the written ones, with the partition keys last, and then the dropped ones.
	Columns []Column
	Written int
	Reasons []Reason
	// Before holds, for each row step, the columns that it sees.
	Before [][]table.Column

	settings Settings
	hidden   map[string]recipe.Hiding
	arrivals map[string]Cover // of the columns that are masked from the start, by origin
	types    []table.Type     // of the column that each row step names
	broken   []Broken
	watches  []watch
	keys     int
	shapes   map[*Input]*shape
	fields   []field
	stages   []stage
	slots    int
	copies   int // the rows that one becomes, or 0
	carries  int // the values that a block takes from the rows above it
	last     lastStep
	gathered bool // the last field read takes the rest of the row
}

// A field is a column of the input. Its slot is its position in Program.fields.
type field struct {
	recipe.Column
	from   string // the column whose position it has
	misfit reasonID
	rest   *recipe.Gather

	hasZoneColumn bool
}

// A stage is a compiled row step.
type stage struct {
	step   int // its position in the recipe; -1 for one that an output setting implies
	in     []int
	out    int  // -1 for none
	aside  bool // an audit does not count its result
	quiet  bool // an audit takes no examples from it, as their order would depend on the blocks
	judges bool // it runs in every pass, for it drops rows or counts something
	run    func(b *Batch, in []*table.Vector) *table.Vector
}

type compiler struct {
	*Program
	step      int
	reasonIDs map[Reason]reasonID
}

// sourceFileColumn names each row's file.
const sourceFileColumn = "source_file"

// Compile checks a table's recipe against the columns that its inputs have.
// It passes over the steps and settings that cannot apply, and Broken lists them.
func Compile(t *recipe.Table, inputs []*Input, settings Settings) (*Program, error) {
	c := &compiler{
		Program:   &Program{Table: t, Reasons: slices.Clone(shapeReasons), settings: settings, hidden: t.Hidden()},
		reasonIDs: map[Reason]reasonID{},
	}
	c.expectArrivals()
	c.readFields(inputs)
	c.checkHeaders(inputs)
	for i, step := range t.Steps {
		c.step, c.Before, c.types = i, append(c.Before, Plain(c.Columns)), append(c.types, table.Type{})
		if at := c.Find(recipe.ColumnOf(step.Chosen().Op)); at >= 0 {
			c.types[i] = c.Columns[at].Type
		}
		stages, watches := len(c.stages), len(c.watches)
		if i == len(t.Steps)-1 {
			c.last = lastStep{slices.Clone(c.Columns), c.slots, reasonID(len(c.Reasons))}
		}
		err := c.compileStep(step.Active())
		if err != nil && notice.From(err, "").ID == notice.NeedsPassphrase {
			return nil, notice.From(err, "").With("table", t.Name)
		} else if err != nil {
			c.stages, c.watches = c.stages[:stages], c.watches[:watches]
			c.broken = append(c.broken, c.brokenStep(step.ID, err))
		}
	}
	c.step = -1
	if err := c.arrange(); err != nil {
		return nil, notice.From(err, notice.BadRecipe).With("table", t.Name)
	}
	c.checkExposures()
	for i, column := range c.Columns {
		c.Columns[i].cover = c.CoverOf(column.origin, len(t.Steps))
	}
	c.shapes = map[*Input]*shape{}
	for _, in := range inputs {
		c.shapes[in] = c.shapeOf(in)
	}
	return c.Program, nil
}

func (c *compiler) readFields(inputs []*Input) {
	for _, lost := range c.Table.Lost {
		if !lost.Guessed || lost.Misfits != "" {
			c.breakSetting(TypeSetting, lost.Name, c.unknown(lost.Name))
		}
	}
	for i, column := range c.Table.Columns {
		f := field{Column: column, from: column.Name, hasZoneColumn: c.Table.HasZoneColumn(i)}
		f.Cast = f.Cast || c.Table.Job != "" // a tutorial's columns are known to be counts and amounts
		if column.Zone {
			f.from = c.Table.Columns[i-1].Name
		}
		if !slices.ContainsFunc(inputs, func(in *Input) bool { _, has := in.Fields[f.from]; return has }) ||
			column.Zone && c.settings.Raw {
			continue
		}
		if c.settings.Raw {
			f.Type, f.Empty = table.Type{}, false
		}
		if !f.Type.IsNumber() {
			f.Unit = ""
		}
		if parse.Converts(f.Type) {
			f.misfit = c.reason(Reason{Fate: Rejected, ID: "misfit", Column: f.Name, Detail: f.Type.String()})
		}
		c.fields = append(c.fields, f)
		if !f.Empty {
			c.Columns = append(c.Columns,
				Column{Column: table.Column{Name: f.Name, Type: f.Type, Header: f.Header, Unit: f.Unit}, slot: c.slots,
					origin: f.Name})
		}
		c.slots++
	}
	if c.Table.SourceFile && !c.settings.Raw {
		name := recipe.Unique(sourceFileColumn, "_", func(name string) bool { return c.Find(name) >= 0 })
		c.Columns = append(c.Columns, Column{Column: table.Column{Name: name}, slot: c.slots, origin: name})
		c.stages = append(c.stages, stage{step: -1, out: c.slots, run: func(b *Batch, _ []*table.Vector) *table.Vector {
			codes := b.arena.Codes(len(b.rows))
			clear(codes)
			return table.Texts(b.Range.Input.Text.Name).WithCodes(codes)
		}})
		c.slots++
	}
}

// Find returns the position of the column that has or had a name, or -1.
func (p *Program) Find(name string) int {
	if at := slices.IndexFunc(p.Columns, func(c Column) bool { return c.Name == name }); at >= 0 {
		return at
	}
	return slices.IndexFunc(p.Columns, func(c Column) bool { return slices.Contains(c.Was, name) })
}

// OffsetsOf returns the position of the written column that has the offsets of one's timestamps, or -1.
func (p *Program) OffsetsOf(at int) int {
	times := p.Columns[at]
	if times.Type.Kind != table.Timestamp || times.slot >= len(p.fields) || !p.fields[times.slot].hasZoneColumn {
		return -1
	}
	return slices.IndexFunc(p.Columns[:p.Written], func(c Column) bool {
		return c.slot == times.slot+1 && c.Type.Kind == table.String
	})
}

func (p *Program) column(name string) (*Column, error) {
	if at := p.Find(name); at >= 0 {
		return &p.Columns[at], nil
	}
	return nil, p.unknown(name)
}

// unknown is the refusal of a name that no column has.
func (p *Program) unknown(name string) error {
	origin := p.Table.Origin(name)
	if at := slices.IndexFunc(p.Table.Lost, func(c recipe.Column) bool { return c.Name == origin }); at >= 0 {
		return notice.New(notice.LostColumn, "column", cmp.Or(p.Table.Lost[at].Header, name))
	}
	return notice.New(notice.UnknownColumn, "column", name)
}

// Plain returns the columns' names and types.
func Plain(columns []Column) []table.Column {
	plain := make([]table.Column, len(columns))
	for i, c := range columns {
		plain[i] = c.Column
	}
	return plain
}

func (c *compiler) reason(r Reason) reasonID {
	id, isKnown := c.reasonIDs[r]
	if !isKnown {
		id = reasonID(len(c.Reasons))
		c.Reasons, c.reasonIDs[r] = append(c.Reasons, r), id
	}
	return id
}
