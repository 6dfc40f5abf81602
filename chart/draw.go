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
	// maxStops is the most points of a line that can each be chosen.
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
	return element("svg", "class", "chart "+kind, "width", "100%", "height", strconv.Itoa(height), "role", "group", "aria-label", name).with(children...), height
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
	return element("text", append(attrs, "class", "tick")...).looking(muted + ` font-size="11" stroke="#fff" stroke-width="4" paint-order="stroke"`).saying(text)
}

// niceStep is a round step that cuts a span into about four.
func niceStep(span float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(span/4)))
	steps := []float64{1, 2, 2.5, 5, 10}
	return unit * steps[max(0, slices.IndexFunc(steps, func(step float64) bool { return step*unit*4 >= span }))]
}

func line(p Panel) (nodes []Node) {
	const top, bottom = 18, lineHeight - 24
	p.Points = slices.DeleteFunc(slices.Clone(p.Points), func(point Point) bool { return point.IsNull })
	if len(p.Points) == 0 {
		return nil
	}
	low, high := p.Extent()
	step := niceStep(high - low)
	low, high = math.Floor(low/step)*step, math.Ceil(high/step)*step
	first, last := p.Points[0], p.Points[len(p.Points)-1]
	y := func(value float64) float64 { return bottom - (bottom-top)*(value-low)/(high-low) }
	x := func(i int) float64 {
		if last.At == first.At {
			return 0.5
		}
		return (p.Points[max(0, min(i, len(p.Points)-1))].At - first.At) / (last.At - first.At)
	}

	var trace strings.Builder
	for i, point := range p.Points {
		trace.WriteString("L" + number(1000*x(i)) + " " + number(y(point.Value)))
	}
	base := " " + number(y(0))
	nodes = append(nodes, element("svg", "viewBox", "0 0 1000 "+strconv.Itoa(lineHeight), "preserveAspectRatio", "none", "width", "100%", "height", strconv.Itoa(lineHeight), "overflow", "visible").with(
		element("path", "class", "area", "d", "M"+number(1000*x(0))+base+trace.String()+"L"+number(1000*x(len(p.Points)))+base+"Z").looking(`fill-opacity="0.12" fill="`+amber+`"`),
		element("path", "class", "trace", "vector-effect", "non-scaling-stroke", "d", "M"+trace.String()[1:]).
			looking(`fill="none" stroke-width="2" stroke-linejoin="round" stroke="`+amber+`"`)))
	for i := 0.0; i <= math.Round((high-low)/step); i++ {
		value := low + i*step
		text := strconv.FormatFloat(value, 'f', max(0, min(12, 1-int(math.Floor(math.Log10(step))))), 64)
		if strings.Contains(text, ".") {
			text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
		}
		nodes = slices.Insert(nodes, 0, element("line", "class", "grid", "x2", "100%", "y1", number(y(value)), "y2", number(y(value))).looking(`stroke="#e6e3dc"`))
		nodes = append(nodes, tick(words.Number(text), "y", number(y(value)-5)))
	}
	under := strconv.Itoa(lineHeight - 6)
	nodes = append(nodes, tick(first.Label, "y", under), tick(last.Label, "x", "100%", "y", under, "text-anchor", "end"))
	for i := 0; i < len(p.Points) && len(p.Points) <= maxStops; i++ {
		point, from, to := p.Points[i], (x(i-1)+x(i))/2, (x(i)+x(i+1))/2
		if len(p.Points) == 1 {
			from, to = 0, 1
		}
		m := mark(point, i == 0).with(element("rect", "x", percent(from), "width", percent(to-from), "height", strconv.Itoa(bottom)).looking(`fill-opacity="0"`),
			element("title").saying(point.Label+": "+point.Amount))
		if len(p.Points) <= 40 {
			m = m.with(element("circle", "cx", percent(x(i)), "cy", number(y(point.Value)), "r", "3").looking(`fill="` + amber + `"`))
		}
		nodes = append(nodes, m)
	}
	return nodes
}
