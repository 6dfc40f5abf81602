package recipe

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
