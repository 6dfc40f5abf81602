package clean

import (
	"slices"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/scan"
	"hiveprep/core/source"
	"hiveprep/core/table"
)

// An Input is one text of a table, with how it is read.
type Input struct {
	Text    *source.Text
	Layout  recipe.Layout
	Dialect scan.Dialect
	ByLine  bool // no record spans lines
	// The text has titles from Top, a header from HeaderAt, rows from BodyAt and footnotes from FootAt.
	Top, HeaderAt, BodyAt, FootAt int64

	Header     []string                  // its cells; a row that repeats them is skipped
	Width      int                       // the fields of a full row
	Padding    []int                     // fields that no column reads, and that must be empty
	Fields     map[string]int            // where each of the recipe's columns is
	Spellings  map[string]parse.Spelling // where this text differs from the recipe
	Convention parse.Convention          // of its guessed columns, where the table's texts do not all have one
	TimeZone   string                    // of Unix times, where the recipe does not say
	Totals     []int64                   // where the rows start that add up others, in order
	Offsets    map[string]string         // what timestamps are found to have, where the recipe does not say

	// If some column is hidden, the classes of each field's first cells, and the identifying one that most of them have.
	Classes, Holds []parse.Classes

	TitleCheck, FootnoteCheck string // for saving the counts of lines that were given
}

// Spell says how the text spells a column.
func (in *Input) Spell(column string, spelling parse.Spelling) {
	if in.Spellings == nil {
		in.Spellings = map[string]parse.Spelling{}
	}
	in.Spellings[column] = spelling
}

// ExpectHoldings takes what each field holds from the recipe, where that says.
func (in *Input) ExpectHoldings(t *recipe.Table) {
	if in.Holds == nil {
		in.Holds = make([]parse.Classes, in.Width)
	}
	if t.IsOpen() || !slices.ContainsFunc(t.Columns, func(c recipe.Column) bool { return c.Holds != "" }) {
		return
	}
	for _, c := range t.Columns {
		if field, has := in.Fields[c.Name]; has && field < in.Width && (c.Holds != "" || in.Header == nil) {
			in.Holds[field] = c.Holds.Class()
		}
	}
}

// A Range is the records that start in a stretch of one region of an input.
type Range struct {
	Input  *Input
	Lo, Hi int64
	Known  bool    // Lo is the start of a record
	Above  Carried // what the rows before Lo leave, for a program that Carries
}

// Carried has a row for each step that takes values from the rows above, or nil while there has been none.
type Carried []*table.Vector

// Carries reports whether a range's result depends on its Above, so that a first pass must go in order.
func (p *Program) Carries() bool { return p.carries > 0 }

// Ranges cuts an input into blocks.
func (in *Input) Ranges(blockSize int64) (ranges []Range) {
	edges := []int64{in.Top, in.BodyAt, in.FootAt, in.Text.Size}
	for i, start := range edges[:3] {
		for lo := start; lo < edges[i+1]; lo += blockSize {
			ranges = append(ranges, Range{Input: in, Lo: lo, Hi: min(lo+blockSize, edges[i+1]), Known: lo == start})
		}
	}
	return ranges
}

// InBody reports whether the range holds rows, and not titles or footnotes.
func (r Range) InBody() bool { return r.Lo >= r.Input.BodyAt && r.Lo < r.Input.FootAt }

// A shape is how many fields the rows of one input have.
type shape struct {
	least, full, most int
	dialect           scan.Dialect
	secrets           []secret
}

func (p *Program) shapeOf(in *Input) *shape {
	s := &shape{most: in.Width, dialect: in.Dialect}
	for _, f := range p.fields {
		if position, has := in.Fields[f.from]; has && !f.Empty && f.rest == nil {
			s.full = max(s.full, position+1)
		}
	}
	s.least = s.full
	if p.Table.Layout.MinFields > 0 {
		s.least = min(s.full, p.Table.Layout.MinFields)
	}
	s.least = max(s.least, 1)
	if p.gathered {
		s.most = 1 << 30
	}
	s.dialect.MinFields, s.dialect.MaxFields = s.least, s.most
	if in.ByLine {
		s.dialect.MinFields = 1 << 30
	}
	s.secrets = p.secretsOf(in)
	s.dialect.Wary = len(s.secrets) > 0
	return s
}

// scan finds a range's records. No record reaches from one region into the next.
func (p *Program) scan(scanner *scan.Scanner, r Range) (*scan.Block, error) {
	in := r.Input
	file, dialect := in.Text.File, &p.shapes[in].dialect
	if r.InBody() {
		file.Size = in.FootAt
	} else {
		dialect = &scan.Dialect{Delimiter: (in.Dialect.Delimiter + ",")[:1], Newline: in.Dialect.Newline}
	}
	return scanner.Scan(file, dialect, r.Lo, r.Hi, r.Known)
}
