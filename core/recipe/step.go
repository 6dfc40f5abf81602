package recipe

import (
	"slices"
	"strings"

	"hiveprep/core/parse"
	"hiveprep/core/table"
)

// Row steps.
const (
	Rename  = "rename"
	Retype  = "retype"
	Trim    = "trim"
	Replace = "replace"
	Split   = "split"
	Gather  = "gather"
	Filter  = "filter"
	Derive  = "derive"
	Mask    = "mask"
)

// Table steps.
const (
	Dedupe = "dedupe"
	Rekey  = "rekey"
	Exists = "exists"
)

// TableOps lists the table steps.
var TableOps = []string{Dedupe, Rekey, Exists}

// Operations of an analysis, besides Filter and Derive.
const (
	Explode = "explode"
	Join    = "join"
	Lookup  = "lookup"
	Group   = "group"
	Top     = "top"
	Sort    = "sort"
)

// Off is the Choice that turns a step off.
const Off = "off"

// A Step is one cleaning step, or one operation of an analysis. Op says which
// of the other fields it reads.
type Step struct {
	Op      string   `json:"op"`
	ID      string   `json:"id,omitempty"`
	Column  string   `json:"column,omitempty"`
	Columns []string `json:"columns,omitempty"`
	As      string   `json:"as,omitempty"`
	First   bool     `json:"first,omitempty"` // a new column goes first, not last

	Type     table.Type     `json:"type,omitzero"`
	Spelling parse.Spelling `json:"spelling,omitempty"`
	Misfits  string         `json:"misfits,omitempty"`

	Find      string `json:"find,omitempty"`
	With      string `json:"with,omitempty"`
	Separator string `json:"separator,omitempty"`
	Method    string `json:"method,omitempty"` // of a mask, or which duplicate to keep

	Part  string `json:"part,omitempty"`
	Test  string `json:"test,omitempty"`
	Value string `json:"value,omitempty"`
	Pick  string `json:"pick,omitempty"` // an analysis whose labels are the choices for Value

	AsText bool   `json:"asText,omitempty"` // text is compared byte by byte, even where it reads as numbers or dates
	Masked string `json:"masked,omitempty"` // Value is as this mask leaves it, or Withheld
	Typed  *Typed `json:"typed,omitempty"`  // never saved
	Lent   string `json:"lent,omitempty"`   // the table that this mask was taken from, for being like it; never saved

	Table string   `json:"table,omitempty"` // or, in an analysis, another analysis
	Keys  []string `json:"keys,omitempty"`  // the other table's columns that match Columns
	Bring []string `json:"bring,omitempty"`
	Left  bool     `json:"left,omitempty"`

	Totals []Total `json:"totals,omitempty"`

	Within []string `json:"within,omitempty"`
	N      int      `json:"n,omitempty"`
	Ties   string   `json:"ties,omitempty"`
	Lowest bool     `json:"lowest,omitempty"`

	Choice  string `json:"choice,omitempty"` // empty, Off, or the id of one of Choices
	Choices []Step `json:"choices,omitempty"`
}

// Typed is a step's texts as they were typed, while a mask keeps them out of all that is written.
type Typed struct {
	Value string `json:"value,omitempty"`
	Find  string `json:"find,omitempty"`
	With  string `json:"with,omitempty"`
}

// Withheld, as a step's Masked, says that its texts were values of a hidden column, and are left out.
const Withheld = "withheld"

// MaskedBy is the method of the mask that the step's value went through, if any.
func (s Step) MaskedBy() string {
	method, _, _ := strings.Cut(s.Masked, ":")
	return method
}

// Reveal puts the typed texts back.
func (s *Step) Reveal() {
	if s.Typed != nil {
		s.Value, s.Find, s.With, s.Masked = s.Typed.Value, s.Typed.Find, s.Typed.With, ""
	}
}

// KeepTyped notes the step's texts as typed ones, before they are masked.
func (s *Step) KeepTyped() {
	if s.Typed == nil && s.Masked == "" {
		s.Typed = &Typed{s.Value, s.Find, s.With}
	}
}

// Chosen is the alternative that the step's switch names, or else the step itself, also when that is off.
func (s *Step) Chosen() *Step {
	if chosen := find(s.Choices, func(c Step) bool { return c.ID == s.Choice }); chosen != nil && s.Choice != "" {
		return chosen
	}
	return s
}

// Active is the step as its switch leaves it. A step that is off has no Op.
func (s Step) Active() Step {
	if s.Choice == Off {
		return Step{}
	}
	return *s.Chosen()
}

// IsTableStep reports whether the step compares rows with each other.
func (s Step) IsTableStep() bool { return slices.Contains(TableOps, s.Op) }

// DropsRows reports whether the step filters rows, rather than changing them.
func (s Step) DropsRows() bool { return s.Op == Filter || s.Op == Dedupe || s.Op == Exists }

// The tie rules, by their names in HiveQL.
const (
	RowNumber = "row_number"
	Rank      = "rank"
	DenseRank = "dense_rank"
)

// The settings that a step can have, for checking and for menus.
var (
	TieRules    = []string{RowNumber, Rank, DenseRank}
	Tests       = []string{"=", "!=", "<", "<=", ">", ">=", "contains", "starts-with", "null", "not-null"}
	TimeParts   = []string{"year", "month", "day", "hour", "date", "year-month", "month-start", "hour-start", "minute-start"}
	TextParts   = []string{"path", "clock", "request-path", "address", "clock-hour"}
	MaskMethods = []string{Keyed, LastFour, "md5", Base64}
	KeepRules   = []string{"first", "last", "highest"}
	Functions   = []string{"count", "distinct", "sum", "avg", "min", "max", "percentile", "share"}
)

// A Total is one aggregate of a group.
type Total struct {
	Function string `json:"function"`
	Column   string `json:"column,omitempty"`
	Percent  int    `json:"percent,omitempty"`
	As       string `json:"as"`
}

// An Analysis is a question: a plan over a table, or over another analysis's rows.
type Analysis struct {
	ID       string   `json:"id"`
	Title    string   `json:"title,omitempty"`
	Question string   `json:"question,omitempty"` // the built-in analysis whose wording it takes
	From     string   `json:"from"`
	Plan     []Step   `json:"plan"`
	Columns  []string `json:"columns,omitempty"`

	Chart Chart  `json:"chart,omitzero"` // without one, it only serves other analyses
	Card  string `json:"card,omitempty"` // analyses with the same card are readings of one question
	Note  string `json:"note,omitempty"` // an analysis whose one count is shown under the chart

	Suggested bool `json:"suggested,omitempty"` // it is made again when its table's columns change

	Choice  string     `json:"choice,omitempty"`
	Choices []Analysis `json:"choices,omitempty"` // each gives another From and Plan
}

// Active is the analysis as its switch leaves it.
func (a Analysis) Active() Analysis {
	if chosen := find(a.Choices, func(c Analysis) bool { return c.ID == a.Choice }); chosen != nil {
		a.From, a.Plan = chosen.From, chosen.Plan
	}
	return a
}

// Chart says how an analysis's rows are drawn.
type Chart struct {
	Kind  string   `json:"kind"`
	Label []string `json:"label,omitempty"`
	Value string   `json:"value"`
	Panel string   `json:"panel,omitempty"` // a small chart for each value of this column
}

// The kinds of chart.
const (
	Bars = "bars"
	Line = "line"
)
