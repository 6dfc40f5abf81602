package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/answer"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/words"
)

// NoRow is the Row of a point that stands for an empty period.
const NoRow = -1

const noAmount = "—"

// A Point is one row of an answer, or a period without one, ready to be drawn.
type Point struct {
	Row         int
	Rank, Label string
	Amount      string
	Value, At   float64 // At is its place along a line
	IsNull      bool    // it has no value, so a line breaks here
	noPlace     bool    // its label is NULL, so a line passes over it
}

// A Panel is the points of one small chart, or of the only one.
type Panel struct {
	Title  string
	Points []Point
}

// Rows counts the points that are rows of the answer.
func (p Panel) Rows() (rows int) {
	for _, point := range p.Points {
		if point.Row != NoRow {
			rows++
		}
	}
	return rows
}

// Panels arranges an answer's rows as its chart says. A line also gets points for its empty periods.
func Panels(l words.Language, c recipe.Chart, answer *answer.Answer) (panels []Panel) {
	find := func(name string) int { return table.Find(answer.Columns, name) }
	value, panel, rank := find(c.Value), find(c.Panel), len(answer.Columns)-1
	if value < 0 {
		return nil
	}
	if rank == value || !strings.HasPrefix(answer.Columns[rank].Name, "rank") ||
		slices.Contains(c.Label, answer.Columns[rank].Name) {
		rank = -1
	}
	byTitle := map[string]int{}
	for row, cells := range answer.Rows {
		p := Point{Row: row, Amount: l.Amount(cells[value], answer.Columns[value].Type), IsNull: cells[value] == nil,
			At: float64(row)}
		p.Value = position(cells[value], answer.Columns[value].Type)
		if p.IsNull {
			p.Amount = noAmount
		}
		if rank >= 0 && cells[rank] != nil {
			p.Rank = *cells[rank]
		}
		var labels []string
		for _, name := range c.Label {
			if at := find(name); at >= 0 && (cells[at] != nil || len(labels) == 0) {
				labels = append(labels, l.Cell(cells[at]))
				if t := answer.Columns[at].Type; len(c.Label) == 1 && !t.IsText() {
					p.At = position(cells[at], t)
				}
			}
			if at := find(name); c.Kind == recipe.Line && at >= 0 && cells[at] == nil {
				p.noPlace = true
			}
		}
		p.Label = strings.Join(labels, " · ")
		if c.Kind == recipe.Line {
			p.Label = timeLabel(labels)
		}
		title := ""
		if panel >= 0 {
			title = l.Cell(cells[panel])
			if !answer.Columns[panel].Type.IsText() { // a bare number says little
				title = c.Panel + " " + title
			}
		}
		// Rows in order of time take turns among the panels, and a line needs all of its own.
		at, isKnown := byTitle[title]
		if !isKnown || c.Kind != recipe.Line && at != len(panels)-1 {
			at = len(panels)
			panels, byTitle[title] = append(panels, Panel{Title: title}), at
		}
		panels[at].Points = append(panels[at].Points, p)
	}
	if c.Kind == recipe.Line && answer.Period != nil {
		return withEmptyPeriods(panels, c.Label, answer)
	}
	return panels
}

// position places a value on an axis.
func position(cell *string, t table.Type) float64 {
	if cell == nil {
		return 0
	}
	if t.IsTime() {
		micros, _ := parse.Reader{Type: table.Timestamp.Type()}.Value([]byte(*cell))
		return float64(micros)
	}
	if number, err := strconv.ParseFloat(*cell, 64); err == nil && !t.IsText() && !math.IsNaN(number) &&
		!math.IsInf(number, 0) {
		return number
	}
	return 0
}

// timeLabel joins the parts of a time as a timestamp does, and drops a time's zero seconds.
func timeLabel(parts []string) string {
	for i := 1; i < len(parts); i++ {
		if len(parts[i]) == 1 {
			parts[i] = "0" + parts[i]
		}
	}
	label := strings.Join(parts, "-")
	if day := len("2020-08-10"); len(parts) > 1 && len(label) == day+len("-23") && label[day] == '-' {
		return label[:day] + " " + label[day+1:] + ":00"
	}
	if len(label) == len("2020-08-10 00:00:00") {
		return strings.TrimSuffix(label, ":00")
	}
	return label
}

// Extent is the least and the greatest value, with zero between them.
func (p Panel) Extent() (low, high float64) {
	for _, point := range p.Points {
		low, high = min(low, point.Value), max(high, point.Value)
	}
	if low == high {
		high = 1
	}
	return low, high
}

// Width estimates the columns that text takes, with two for a wide character.
func Width(text string) (width int) {
	for _, r := range text {
		width++
		if r >= 0x2e80 {
			width++
		}
	}
	return width
}

// Fit cuts text to a width.
func Fit(text string, width int) string {
	if Width(text) <= width {
		return text
	}
	used := 0
	for at, r := range text {
		used += Width(string(r))
		if used >= width {
			return text[:at] + "…"
		}
	}
	return text
}
