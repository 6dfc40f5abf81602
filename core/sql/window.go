package sql

import (
	"strconv"
	"strings"

	"hiveprep/core/notice"
)

// window reads what follows OVER, or AS in a WINDOW clause.
func (p *parser) window() *Window {
	w, start := &Window{}, p.start()
	if p.take("(") {
		p.windowParts(w)
		p.expect(")")
	} else {
		w.Base = p.name()
	}
	w.Pos = p.since(start)
	return w
}

func (p *parser) windowParts(w *Window) {
	if p.seesAlias() {
		w.Base = p.name()
	}
	if p.take("partition") {
		w.PartitionBy = p.keys()
	} else {
		w.PartitionBy, w.OrderBy = p.distribution()
	}
	if w.OrderBy == nil && (p.sees("order") || p.sees("sort")) {
		p.advance()
		w.OrderBy = p.orderings()
	}
	if p.sees("rows") || p.sees("range") {
		w.Frame = p.frame()
	}
}

func (p *parser) frame() *Frame {
	first := p.advance()
	f := &Frame{Range: first.Text == "range"}
	hasEnd := p.take("between")
	f.Start = p.bound()
	if hasEnd {
		p.expect("and")
		f.End = p.bound()
	}
	if f.Start > f.End || f.Start == Unbounded || f.End == -Unbounded {
		panic(Fault(p.since(first.Start), notice.SQLFrameOrder))
	}
	return f
}

func (p *parser) bound() int64 {
	if p.take("current", "row") {
		return 0
	}
	offset := int64(Unbounded)
	if !p.take("unbounded") {
		offset = int64(p.count())
	}
	if p.take("following") {
		return offset
	}
	p.expect("preceding")
	return -offset
}

func printWindow(w *Window) string {
	var parts []string
	if w.Base != "" {
		parts = append(parts, printQualifier(w.Base))
	}
	if len(w.PartitionBy) > 0 {
		parts = append(parts, "PARTITION BY "+printList(w.PartitionBy))
	}
	if len(w.OrderBy) > 0 {
		parts = append(parts, "ORDER BY "+printOrderings(w.OrderBy))
	}
	if f := w.Frame; f != nil {
		unit := "ROWS"
		if f.Range {
			unit = "RANGE"
		}
		parts = append(parts, unit+" BETWEEN "+printBound(f.Start)+" AND "+printBound(f.End))
	}
	if w.Base != "" && len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func printBound(offset int64) string {
	side := " FOLLOWING"
	if offset < 0 {
		offset, side = -offset, " PRECEDING"
	}
	switch offset {
	case 0:
		return "CURRENT ROW"
	case Unbounded:
		return "UNBOUNDED" + side
	}
	return strconv.FormatInt(offset, 10) + side
}
