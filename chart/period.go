package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"hiveprep/core/answer"
	"hiveprep/core/table"
)

// maxAdded is the most empty periods that each get a point. Beyond it, a run of them gets
// only its first and its last, which draw the same line.
const maxAdded = 400

// A calendar numbers the periods of a line, so that neighbours differ by one.
type calendar struct {
	unit  answer.Unit
	types []table.Type // of the label's columns: a number, a time, a date and an hour, or the parts from the year down
}

var unitSeconds = map[answer.Unit]int64{answer.Minute: 60, answer.Hour: 3600, answer.Day: 86_400}

// number finds a label's period. It fails for a label that is none, such as a thirteenth month.
func (c calendar) number(label []string) (n int64, ok bool) {
	if c.unit == answer.Whole {
		n, err := strconv.ParseInt(label[0], 10, 64)
		return n, err == nil
	}
	year, month, day, hour := 1, 1, 1, 0
	parts := []*int{&year, &month, &day, &hour}
	if c.types[0].IsTime() {
		parts = []*int{nil, &hour}
	}
	for i, cell := range label {
		if parts[i] != nil {
			*parts[i], _ = strconv.Atoi(cell) // the check at the end catches a failure
		}
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if c.types[0].IsTime() {
		t, _ = time.Parse(layout(c.types[0]), label[0]) // as above
	}
	t = t.Add(time.Duration(hour) * time.Hour)
	switch c.unit {
	case answer.Year:
		n = int64(t.Year())
	case answer.Month:
		n = int64(t.Year())*12 + int64(t.Month()-1)
	default:
		n = table.FloorDiv(t.Unix(), unitSeconds[c.unit])
	}
	return n, slices.Equal(c.label(n), label)
}

func layout(t table.Type) string {
	if t.Kind == table.Date {
		return time.DateOnly
	}
	return time.DateTime
}

func (c calendar) start(n int64) time.Time {
	switch c.unit {
	case answer.Year:
		return time.Date(int(n), 1, 1, 0, 0, 0, 0, time.UTC)
	case answer.Month:
		return time.Date(0, time.Month(n+1), 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Unix(n*unitSeconds[c.unit], 0).UTC()
}

// label is the cells that a row for a period would have.
func (c calendar) label(n int64) []string {
	if c.unit == answer.Whole {
		return []string{strconv.FormatInt(n, 10)}
	}
	t := c.start(n)
	if c.types[0].IsTime() {
		return []string{t.Format(layout(c.types[0])), strconv.Itoa(t.Hour())}[:len(c.types)]
	}
	var cells []string
	for _, part := range []int{t.Year(), int(t.Month()), t.Day(), t.Hour()}[:len(c.types)] {
		cells = append(cells, strconv.Itoa(part))
	}
	return cells
}

// place is where a period lies along the line. It goes by time, since months differ in length.
func (c calendar) place(n int64) float64 {
	if c.unit == answer.Whole {
		return float64(n)
	}
	return float64(c.start(n).Unix())
}

// withEmptyPeriods gives a line's panels points for the periods that have no row.
// They all get the same span, so that a panel whose rows stop early shows it.
func withEmptyPeriods(panels []Panel, labels []string, answer *answer.Answer) []Panel {
	c, periods, ok := numberPeriods(panels, labels, answer)
	if !ok || len(periods) == 0 {
		return panels
	}
	first, last := int64(math.MaxInt64), int64(math.MinInt64)
	for _, n := range periods {
		first, last = min(first, n), max(last, n)
	}
	isCut := len(answer.Rows) < answer.Total
	// The span of a bigint overflows unless it is unsigned, and its product unless that is a float.
	isSparse := (float64(uint64(last-first))+1)*float64(len(panels))-float64(len(periods)) > maxAdded
	inOrder := func(a, b Point) int { return cmp.Compare(periods[a.Row], periods[b.Row]) }

	for i, panel := range panels {
		placed := slices.DeleteFunc(slices.Clone(panel.Points), func(p Point) bool { return p.noPlace })
		unplaced := slices.DeleteFunc(slices.Clone(panel.Points), func(p Point) bool { return !p.noPlace })
		if len(placed) == 0 {
			continue
		}
		// The rows that were cut off come after these. Unless that means later, any period could be among them.
		isZero := answer.Period.Zero && (!isCut || slices.IsSortedFunc(placed, inOrder))
		slices.SortStableFunc(placed, inOrder)

		var points []Point
		addEmpty := func(from, to int64) {
			for n := from; ; n++ {
				points = append(points, c.emptyPoint(n, isZero))
				if n == to {
					return
				}
				if isSparse {
					n = to - 1
				}
			}
		}
		previous := periods[placed[0].Row]
		if first < previous {
			addEmpty(first, previous-1)
		}
		for _, p := range placed {
			n := periods[p.Row]
			if n > previous && n-1 > previous {
				addEmpty(previous+1, n-1)
			}
			p.At = c.place(n)
			points, previous = append(points, p), n
		}
		if previous < last && !isCut {
			addEmpty(previous+1, last)
		}
		panels[i].Points = append(points, unplaced...)
	}
	return panels
}

// numberPeriods finds the period of each row that has a place. It fails if a label is no period.
func numberPeriods(panels []Panel, labels []string,
	answer *answer.Answer) (c calendar, periods map[int]int64, ok bool) {
	c, periods = calendar{unit: answer.Period.Unit}, map[int]int64{}
	var columns []int
	for _, name := range labels {
		at := table.Find(answer.Columns, name)
		columns, c.types = append(columns, at), append(c.types, answer.Columns[at].Type)
	}
	label := make([]string, len(columns))
	for _, panel := range panels {
		for _, p := range panel.Points {
			if p.noPlace {
				continue
			}
			for i, at := range columns {
				label[i] = *answer.Rows[p.Row][at]
			}
			periods[p.Row], ok = c.number(label)
			if !ok {
				return c, nil, false
			}
		}
	}
	return c, periods, true
}

func (c calendar) emptyPoint(n int64, isZero bool) Point {
	p := Point{Row: NoRow, Label: timeLabel(c.label(n)), At: c.place(n), Amount: "0"}
	if !isZero {
		p.IsNull, p.Amount = true, noAmount
	}
	return p
}
