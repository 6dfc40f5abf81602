package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/recipe"
	"hiveprep/words"
)

const (
	barPitch   = 34
	lineHeight = 320
	lineTop    = 18
	lineBottom = lineHeight - 24
	// maxStops is the most rows of a line that can each be chosen.
	maxStops = 400
)

func number(x float64) string  { return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64) }
func percent(x float64) string { return number(100*x) + "%" }

// Draw makes a panel's chart. It takes the width that it is given; columns is about how many characters that holds.
func Draw(kind string, p Panel, name string, columns int) (svg Node, height int) {
	children, height := bars(p, columns), barPitch*len(p.Points)
	if kind == recipe.Line {
		children, height = line(p), lineHeight
	}
	return element("svg", "class", "chart "+kind, "width", "100%", "height", strconv.Itoa(height), "role", "group",
		"aria-label", name).with(children...), height
}

// mark is the group of one point. Only the first is a tab stop; the arrow keys reach the others.
func mark(p Point, first bool, attrs ...string) Node {
	stop := "-1"
	if first {
		stop = "0"
	}
	return element("g", append(attrs, "data-row", strconv.Itoa(p.Row), "role", "button", "tabindex", stop)...)
}

// bars gives each point a group of five: its hit area, its bar, its rank, its label and its value.
func bars(p Panel, columns int) (marks []Node) {
	low, high := p.Extent()
	indent := 0
	if len(p.Points) > 0 && p.Points[0].Rank != "" {
		indent = 10 + 8*max(2, len(p.Points[len(p.Points)-1].Rank))
	}
	for i, point := range p.Points {
		length := math.Abs(point.Value) / (high - low)
		if length > 0 {
			length = max(length, 0.004)
		}
		bar := element("rect", "width", percent(length)).looking(`y="22" height="6" rx="2" fill="` + amber + `"`)
		if low < 0 {
			bar.Attrs = append(bar.Attrs, "x", percent((min(point.Value, 0)-low)/(high-low)))
		}
		label := Fit(point.Label, max(8, columns-len(point.Amount)-indent/7-2))
		m := mark(point, i == 0, "transform", "translate(0 "+strconv.Itoa(i*barPitch)+")").with(
			element("rect"), bar,
			element("text").looking(`y="16" `+muted).saying(point.Rank),
			element("text", "x", strconv.Itoa(indent)).looking(`y="16"`).saying(label),
			element("text", "x", "100%").looking(`y="16" text-anchor="end"`).saying(point.Amount))
		if label != point.Label {
			m = m.with(element("title").saying(point.Label))
		}
		marks = append(marks, m)
	}
	return marks
}

func tick(text string, attrs ...string) Node {
	return element("text", append(attrs, "class", "tick")...).looking(muted +
		` font-size="11" stroke="#fff" stroke-width="4" paint-order="stroke"`).saying(text)
}

// niceStep is a round step that cuts a span into about four.
func niceStep(span float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(span/4)))
	steps := []float64{1, 2, 2.5, 5, 10}
	return unit * steps[max(0, slices.IndexFunc(steps, func(step float64) bool { return step*unit*4 >= span }))]
}

func line(p Panel) (nodes []Node) {
	p.Points = slices.DeleteFunc(slices.Clone(p.Points), func(point Point) bool { return point.noPlace })
	if !slices.ContainsFunc(p.Points, hasValuedRow) {
		return nil
	}
	low, high := p.Extent()
	step := niceStep(high - low)
	low, high = math.Floor(low/step)*step, math.Ceil(high/step)*step
	f := frame{p.Points, low, high}

	nodes = append(nodes, f.paths())
	for i := 0.0; i <= math.Round((high-low)/step); i++ {
		value := low + i*step
		text := strconv.FormatFloat(value, 'f', max(0, min(12, 1-int(math.Floor(math.Log10(step))))), 64)
		if strings.Contains(text, ".") {
			text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
		}
		y := number(f.y(value))
		grid := element("line", "class", "grid", "x2", "100%", "y1", y, "y2", y).looking(`stroke="#e6e3dc"`)
		nodes = slices.Insert(nodes, 0, grid)
		nodes = append(nodes, tick(words.Number(text), "y", number(f.y(value)-5)))
	}
	first, last, under := p.Points[0], p.Points[len(p.Points)-1], strconv.Itoa(lineHeight-6)
	nodes = append(nodes, tick(first.Label, "y", under), tick(last.Label, "x", "100%", "y", under, "text-anchor", "end"))
	return append(nodes, f.stops()...)
}

func hasValuedRow(p Point) bool { return p.Row != NoRow && !p.IsNull }

// A frame is a line's points with the range of its vertical axis.
type frame struct {
	points    []Point
	low, high float64
}

// x is how far across a point is, from 0 to 1. An index past either end means that end.
func (f frame) x(i int) float64 {
	first, last := f.points[0], f.points[len(f.points)-1]
	if last.At == first.At {
		return 0.5
	}
	return (f.points[max(0, min(i, len(f.points)-1))].At - first.At) / (last.At - first.At)
}

func (f frame) y(value float64) float64 {
	return lineBottom - (lineBottom-lineTop)*(value-f.low)/(f.high-f.low)
}

// paths draws each stretch of points that have values, and leaves the gaps between them blank.
func (f frame) paths() Node {
	// A stretch this narrow would be lost to the eye, so it also gets a dot.
	const narrow = 0.003
	across := func(i int) string { return number(1000 * f.x(i)) }
	spot := func(i int) string { return across(i) + " " + number(f.y(f.points[i].Value)) }
	base := " " + number(f.y(0))
	var area, trace, dots strings.Builder
	for from := 0; from < len(f.points); from++ {
		if f.points[from].IsNull {
			continue
		}
		to, spots := from, []string{spot(from)}
		for to+1 < len(f.points) && !f.points[to+1].IsNull {
			to++
			spots = append(spots, spot(to))
		}
		stretch := strings.Join(spots, "L")
		trace.WriteString("M" + stretch)
		area.WriteString("M" + across(from) + base + "L" + stretch + "L" + across(to) + base + "Z")
		if math.Abs(f.x(to)-f.x(from)) < narrow {
			dots.WriteString("M" + spot(from) + "h0")
		}
		from = to
	}
	height := strconv.Itoa(lineHeight)
	stroke := func(class, path, look string) Node {
		return element("path", "class", class, "vector-effect", "non-scaling-stroke", "d", path).
			looking(`fill="none" ` + look + ` stroke="` + amber + `"`)
	}
	svg := element("svg", "viewBox", "0 0 1000 "+height, "preserveAspectRatio", "none",
		"width", "100%", "height", height, "overflow", "visible").with(
		element("path", "class", "area", "d", area.String()).looking(`fill-opacity="0.12" fill="`+amber+`"`),
		stroke("trace", trace.String(), `stroke-width="2" stroke-linejoin="round"`))
	if dots.Len() > 0 {
		// One path with round ends, since thousands of circles would be slow to mount.
		svg = svg.with(stroke("dots", dots.String(), `stroke-width="6" stroke-linecap="round"`))
	}
	return svg
}

// stops lets each row be chosen. An empty period has no rows behind it, so it gets no stop.
func (f frame) stops() (marks []Node) {
	const maxCircles = 40
	var rows []int
	for i, point := range f.points {
		if hasValuedRow(point) {
			rows = append(rows, i)
		}
	}
	if len(rows) > maxStops {
		return nil
	}
	for n, i := range rows {
		point, x := f.points[i], f.x(i)
		// A stop reaches halfway to the next point. Among very short periods that is too thin
		// to press, so it takes a little more of a gap, but never what is nearer to another row.
		const least = 0.01
		from := max(0, min((f.x(i-1)+x)/2, x-least))
		to := min(1, max((x+f.x(i+1))/2, x+least))
		if n > 0 {
			from = max(from, (f.x(rows[n-1])+x)/2)
		}
		if n+1 < len(rows) {
			to = min(to, (x+f.x(rows[n+1]))/2)
		}
		if len(f.points) == 1 {
			from, to = 0, 1
		}
		hit := element("rect", "x", percent(from), "width", percent(to-from), "height", strconv.Itoa(lineBottom))
		m := mark(point, n == 0).with(hit.looking(`fill-opacity="0"`),
			element("title").saying(point.Label+": "+point.Amount))
		if len(rows) <= maxCircles {
			circle := element("circle", "cx", percent(x), "cy", number(f.y(point.Value)), "r", "3")
			m = m.with(circle.looking(`fill="` + amber + `"`))
		}
		marks = append(marks, m)
	}
	return marks
}
