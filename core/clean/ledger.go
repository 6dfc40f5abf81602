package clean

import (
	"slices"
	"strings"
)

// A Fate is what became of a record that was not kept.
type Fate string

// Rejected rows are malformed, filtered rows were dropped by a rule, and skipped lines were never rows.
const (
	Rejected Fate = "rejected"
	Filtered Fate = "filtered"
	Skipped  Fate = "skipped"
)

// A Reason says why records were not kept.
type Reason struct {
	Fate   Fate   `json:"fate"`
	ID     string `json:"reason"`
	Column string `json:"column,omitempty"`
	Detail string `json:"detail,omitempty"` // a type, a condition or a table
	Switch string `json:"switch,omitempty"` // the step that dropped them
}

type reasonID uint16

const (
	keptRow reasonID = iota
	blankLine
	titleLine
	headerLine
	footnote
	ruleLine
	commentLine
	totalRow
	shortRow
	longRow
	brokenQuote
	badLogLine
	badEncoding
	otherHeader
	shiftedRow
	swallowedRow
)

var shapeReasons = []Reason{
	blankLine:    {Fate: Skipped, ID: "blank"},
	titleLine:    {Fate: Skipped, ID: "title"},
	headerLine:   {Fate: Skipped, ID: "header"},
	footnote:     {Fate: Skipped, ID: "footnote"},
	ruleLine:     {Fate: Skipped, ID: "rule"},
	commentLine:  {Fate: Skipped, ID: "comment"},
	totalRow:     {Fate: Skipped, ID: "total"},
	shortRow:     {Fate: Rejected, ID: "short"},
	longRow:      {Fate: Rejected, ID: "long"},
	brokenQuote:  {Fate: Rejected, ID: "broken-quote"},
	badLogLine:   {Fate: Rejected, ID: "not-the-format"},
	badEncoding:  {Fate: Rejected, ID: "encoding"},
	otherHeader:  {Fate: Rejected, ID: "other-header"},
	shiftedRow:   {Fate: Rejected, ID: "shifted"},
	swallowedRow: {Fate: Rejected, ID: "swallowed"},
}

// A Problem is one record that was not kept.
type Problem struct {
	File  string `json:"file"`
	Line  int64  `json:"line"`
	Value string `json:"value,omitempty"` // the cell that did not fit
	Text  string `json:"text,omitempty"`
}

// An Entry is the records lost for one reason, with the first few of them.
type Entry struct {
	Reason
	Count    int64     `json:"count"`
	Examples []Problem `json:"examples,omitempty"`
}

// Bounds on the examples that a ledger holds.
const (
	MaxExamples    = 50
	maxExampleText = 600
)

// Counts balance: Read and Added come to the sum of the others.
type Counts struct {
	Read     int64 `json:"read"`
	Kept     int64 `json:"kept"`
	Filtered int64 `json:"filtered"`
	Rejected int64 `json:"rejected"`
	Skipped  int64 `json:"skipped"`
	Added    int64 `json:"added,omitempty"` // by steps that multiply rows
}

// A Ledger accounts for every record of a table.
type Ledger struct {
	read, kept, added int64
	entries           []Entry // by reasonID, then one for each table step
}

// NewLedger starts the account of a pass.
func (p *Program) NewLedger() *Ledger {
	l := &Ledger{entries: make([]Entry, len(p.Reasons))}
	for i, reason := range p.Reasons {
		l.entries[i].Reason = reason
	}
	return l
}

// Add accounts for a batch whose block starts on the given line. Batches come in file order.
func (l *Ledger) Add(b *Batch, firstLine int64) {
	l.read, l.kept = l.read+int64(len(b.Block.Rows)), l.kept+int64(len(b.Kept))
	l.added += int64(len(b.parents))
	for _, record := range b.lost {
		entry := &l.entries[b.fates[record]]
		entry.Count++
		if entry.Count <= MaxExamples {
			entry.Examples = append(entry.Examples, b.Problem(record, firstLine).Short())
		}
	}
}

// Join accounts for the next stretch of a text, from the counts and entries of a ledger that numbered its lines from 0.
func (l *Ledger) Join(counts Counts, entries []Entry, firstLine int64) {
	l.read, l.kept, l.added = l.read+counts.Read, l.kept+counts.Kept, l.added+counts.Added
	for _, next := range entries {
		entry := &l.entries[slices.IndexFunc(l.entries, func(e Entry) bool { return e.Reason == next.Reason })]
		entry.Count += next.Count
		for _, p := range next.Examples[:min(len(next.Examples), MaxExamples-len(entry.Examples))] {
			p.Line += firstLine
			entry.Examples = append(entry.Examples, p)
		}
	}
}

// With returns a ledger in which a table step has taken some of the kept rows.
func (l *Ledger) With(entry Entry) *Ledger {
	return &Ledger{l.read, l.kept - entry.Count, l.added, append(slices.Clip(l.entries), entry)}
}

// Entries lists the reasons that occurred.
func (l *Ledger) Entries() []Entry {
	return slices.DeleteFunc(slices.Clone(l.entries), func(e Entry) bool { return e.Count == 0 })
}

// Counts totals the ledger.
func (l *Ledger) Counts() Counts {
	byFate := map[Fate]int64{}
	for _, entry := range l.entries {
		byFate[entry.Fate] += entry.Count
	}
	return Counts{l.read, l.kept, byFate[Filtered], byFate[Rejected], byFate[Skipped], l.added}
}

// Problem describes one of the block's records.
func (b *Batch) Problem(record uint32, firstLine int64) Problem {
	line := b.parentOf(record)
	return Problem{
		File: b.Range.Input.Text.Name, Line: firstLine + int64(b.Block.Rows[line].Line),
		Value: string(b.misfits[record]), Text: strings.ToValidUTF8(string(b.Block.Raw(int(line))), "\ufffd"),
	}
}

// Short cuts a problem's texts to a length that can be shown.
func (p Problem) Short() Problem {
	p.Text, p.Value = Shorten(p.Text, maxExampleText), Shorten(p.Value, maxExampleText/4)
	return p
}

// Shorten cuts text to about limit bytes.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// HasBadText reports whether the batch has a row that is not UTF-8.
func (b *Batch) HasBadText() bool {
	return !b.Block.ASCII && slices.Contains(b.fates, badEncoding)
}
