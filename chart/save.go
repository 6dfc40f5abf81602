package chart

import (
	"strconv"
	"strings"

	"hiveprep/core/answer"
	"hiveprep/core/recipe"
	"hiveprep/words"
)

const fonts = "Inter, system-ui, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"

// maxHeight bounds a picture: its PNG is twice the size, and a canvas ends at 32,767 pixels.
const maxHeight = 15_000

// picture lays a title and its panels out on white.
func picture(l words.Language, title, kind string, panels []Panel, total int) Node {
	const margin, gap, charWidth = 28, 32, 7.4
	across, panelWidth := min(max(len(panels), 1), 3), 300
	if across == 1 {
		panelWidth = 664
	}
	width := 2*margin + across*panelWidth + (across-1)*gap
	text := func(x, y int, content string, attrs ...string) Node {
		return element("text", append(attrs, "x", strconv.Itoa(x), "y", strconv.Itoa(y))...).saying(content)
	}
	var nodes []Node
	y, rowHeight, shown := margin+16, 0, 0
	if title != "" {
		nodes, y = append(nodes,
			text(margin, y, Fit(title, (width-2*margin)*2/17), "font-size", "16", "font-weight", "600")), y+18
	}
	for i, p := range panels {
		if i%across == 0 {
			y, rowHeight = y+rowHeight, 0
		}
		if room := (maxHeight - y) / barPitch; room < 1 {
			break
		} else if kind == recipe.Bars {
			p.Points = p.Points[:min(len(p.Points), room)]
		}
		x, top := margin+i%across*(panelWidth+gap), y
		if p.Title != "" {
			nodes, top = append(nodes, text(x, y+16, Fit(p.Title, 38), "font-weight", "600")), y+24
		}
		svg, height := Draw(kind, p, title, int(float64(panelWidth)/charWidth))
		svg.Attrs = []string{"x", strconv.Itoa(x), "y", strconv.Itoa(top), "width", strconv.Itoa(panelWidth),
			"height", strconv.Itoa(height), "overflow", "visible"}
		nodes, rowHeight, shown = append(nodes, svg), max(rowHeight, top-y+height+16), shown+p.Rows()
	}
	y += rowHeight
	if shown < total {
		nodes, y = append(nodes, text(margin, y+8, l.Say("more-rows", "shown", shown, "total", total)).looking(muted)), y+16
	}
	w, h := strconv.Itoa(width), strconv.Itoa(y+margin-12)
	return element("svg", "xmlns", "http://www.w3.org/2000/svg", "width", w, "height", h, "viewBox", "0 0 "+w+" "+h,
		"font-family", fonts, "font-size", "13", "fill", "#201e1a").
		with(element("rect", "width", "100%", "height", "100%", "fill", "#fff")).with(nodes...)
}

// SVG is an analysis as a picture that stands alone.
func SVG(l words.Language, r *recipe.Recipe, answer *answer.Answer) string {
	a := *r.Analysis(answer.ID)
	var out strings.Builder
	picture(l, l.Title(r, a, answer), a.Chart.Kind, Panels(l, a.Chart, answer), answer.Total).print(&out)
	return out.String()
}

// Remarks lists what must be said under a chart.
func Remarks(l words.Language, r *recipe.Recipe, answer *answer.Answer) (remarks []string) {
	a := *r.Analysis(answer.ID)
	if about := "about." + a.ID; words.QuestionID(r, a) != "" && words.Has(about) {
		remarks = append(remarks, l.Say(about))
	}
	if answer.Note != nil {
		remarks = append(remarks, l.Say("note."+a.Note, "count", *answer.Note))
	}
	if answer.Zone != "" {
		remarks = append(remarks, l.Say("at-offset", "zone", answer.Zone))
	}
	if answer.CutTie {
		remarks = append(remarks, l.Say("cut-tie"))
	}
	if answer.Total == 0 {
		remarks = append(remarks, l.Say("no-rows"))
	}
	return remarks
}

const reportStyle = `body{font:15px/1.5 ` + fonts +
	`;color:#201e1a;background:#fff;max-width:1020px;margin:2rem auto;padding:0 1rem}
section{border-top:1px solid #e6e3dc;padding:1rem 0}section>svg{max-width:100%;height:auto}
p,summary{color:#5d5950;margin:.3rem 0}
pre{overflow:auto;background:#f6f4ef;padding:1rem;border-radius:8px}`

// Report is every chart in one HTML file that needs nothing else and can run nothing.
func Report(l words.Language, r *recipe.Recipe, tables []answer.Summary, answers []answer.Answer) string {
	body := element("main").with(element("h1").saying(l.Say("report")))
	for _, t := range tables {
		body = body.with(element("p").saying(t.Name + " — " + l.Counts(t.Counts)))
	}
	for i := range answers {
		answer := &answers[i]
		if answer.Problem != nil {
			continue
		}
		a := *r.Analysis(answer.ID)
		section := element("section", "data-analysis", a.ID).with(picture(l, l.Title(r, a, answer), a.Chart.Kind,
			Panels(l, a.Chart, answer), answer.Total))
		for _, remark := range Remarks(l, r, answer) {
			section = section.with(element("p").saying(remark))
		}
		body = body.with(section.with(element("details").with(element("summary").saying("HiveQL"),
			element("pre").saying(answer.SQL))))
	}
	var out strings.Builder
	out.WriteString(`<!doctype html><html lang="` + l.Tag() +
		`"><meta charset="utf-8"><meta name="viewport" content="width=device-width">` +
		`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><style>` +
		reportStyle + `</style>`)
	element("title").saying(l.Say("report")).print(&out)
	body.print(&out)
	return out.String() + "</html>\n"
}
