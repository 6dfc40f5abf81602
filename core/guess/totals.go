package guess

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/source"
	"hiveprep/core/table"
)

// A total has a total word or no label, and each of its numbers is the sum of other rows, within half a last digit
// for each row added. Only a text with such a row near its start or its end is read through for them.

var (
	totalWord = regexp.MustCompile(
		`(?i)\b((sub|grand)[ -]?)?tota(ls?|ux)\b|^(sum|summe|(ins)?gesamt|all|overall|全国)\W*$|[合总總小共累]\s*[计計]|汇总|总和`)
	totalHints = [][]byte{[]byte("otal"), []byte("OTAL"), []byte("otaux"), []byte("OTAUX"), []byte("计"),
		[]byte("計"), []byte("总")}
)

// A measure is a field of numbers.
type measure struct {
	field  int
	reader parse.Reader
	digit  float64 // the worth of its last place
}

// sums is the totals of each measure over some rows, and then how many rows those are.
type sums []float64

func (s sums) minus(other sums) sums {
	s = slices.Clone(s)
	for i := range other {
		s[i] -= other[i]
	}
	return s
}

// A claim is a row that may be a total, with the sums of the plain rows above it.
type claim struct {
	offset  int64
	values  sums // NaN where it has none
	above   sums
	isNamed bool
	name    string
	holds   bool
}

// An adder goes through a table's rows in order.
type adder struct {
	measures    []measure
	labels      []int
	plain       sums // of the rows that claim nothing
	named       sums // of those that are called totals and were not found to be
	group       sums // plain, as it stood when the first label last changed
	label       []byte
	claims      []claim
	unexplained int // rows without a label that add up nothing
}

// nearClaims bounds how many levels and groups back or on a total may reach, short of the whole table.
const nearClaims = 200

func newAdder(rows []row, width int, delimiter string) *adder {
	a := new(adder)
	for field := range width {
		var e parse.Evidence
		for _, r := range rows[:min(len(rows), judgedRows)] {
			e.Add(r.cell(field))
		}
		form := e.Best()
		if e.Forms[parse.AsDecimalComma].Fits == e.Forms[form].Fits && delimiter == ";" {
			form = parse.AsDecimalComma
		} else if form == parse.AsNumber {
			form = parse.AsThousandsComma
		}
		if found := e.Forms[form]; form > parse.AsBoolean && form < parse.AsTime && found.Fits*2 >= e.Values &&
			found.Fits > 0 {
			reader := parse.Reader{Type: table.Double.Type(), Spelling: form.Spelling(), Unit: parse.AnyUnit}
			a.measures = append(a.measures, measure{field, reader, math.Pow10(-found.Places)})
		} else if e.Values > 0 {
			a.labels = append(a.labels, field)
		}
	}
	a.plain, a.named, a.group = make(sums, len(a.measures)+1), make(sums, len(a.measures)+1), make(sums,
		len(a.measures)+1)
	return a
}

func isNamedTotal(r row) bool {
	if hasTotalHint(r.raw()) && r.has(func(cell []byte) bool { return hasTotalHint(cell) && isTotalLabel(cell) }) {
		return true
	}
	first := r.cell(0)
	return len(first) > 0 && len(first) <= len("insgesamt:") &&
		bytes.IndexByte([]byte("sSgGiIaAoO\xe5"), first[0]) >= 0 && isTotalLabel(first)
}

func hasTotalHint(text []byte) bool {
	return slices.ContainsFunc(totalHints, func(hint []byte) bool { return bytes.Contains(text, hint) })
}

func isTotalLabel(cell []byte) bool { return len(cell) > 2 && len(cell) < 80 && totalWord.Match(cell) }

func (a *adder) isUnlabelled(r row) bool {
	hasLabel := slices.ContainsFunc(a.labels, func(field int) bool { return len(r.cell(field)) > 0 })
	return !hasLabel && len(r.cell(0)) == 0
}

func (a *adder) add(r row) {
	isNamed := isNamedTotal(r)
	if !isNamed && !a.isUnlabelled(r) {
		if len(a.labels) > 0 {
			if label := r.cell(a.labels[0]); len(label) > 0 && !bytes.Equal(label, a.label) {
				a.label = append(a.label[:0], label...)
				copy(a.group, a.plain)
			}
		}
		a.count(r, a.plain)
		return
	}
	c := claim{offset: r.offset(), values: make(sums, len(a.measures)), above: slices.Clone(a.plain), isNamed: isNamed}
	for i, m := range a.measures {
		c.values[i] = math.NaN()
		if x, _ := m.reader.Value(r.cell(m.field)); x != table.Null {
			c.values[i] = table.ToFloat(x)
		}
	}
	if at := slices.IndexFunc(r.cells(), totalWord.MatchString); at >= 0 {
		c.name = r.text(at)
	}
	c.holds = a.addsUpAbove(c, 2)
	switch {
	case c.holds:
	case isNamed:
		a.count(r, a.named)
	default:
		a.count(r, a.plain)
		if a.plain[len(a.measures)] > 1 { // only a first row is looked at again, as a total of those below
			a.unexplained++
			return
		}
		c.above = slices.Clone(a.plain)
	}
	a.claims = append(a.claims, c)
}

func (a *adder) count(r row, into sums) {
	for i, m := range a.measures {
		if x, _ := m.reader.Value(r.cell(m.field)); x != table.Null {
			into[i] += table.ToFloat(x)
		}
	}
	into[len(a.measures)]++
}

// equals reports whether each number of a claim is the sum of some rows.
func (a *adder) equals(c claim, rows sums, least float64) bool {
	count, isTold := rows[len(a.measures)], false
	for i, m := range a.measures {
		slack := m.digit * count / 2
		if !c.isNamed { // with no word for it, and in small numbers, a near sum is mostly chance
			slack = min(slack, math.Abs(rows[i])/1000)
		}
		if math.Abs(c.values[i]-rows[i]) > slack+math.Abs(rows[i])*1e-12 {
			return false
		}
		isTold = isTold || math.Abs(c.values[i]) > 0
	}
	return isTold && count >= least
}

func (a *adder) addsUpAbove(c claim, least float64) bool {
	withNamed := slices.Clone(c.above)
	for i := range withNamed {
		withNamed[i] += a.named[i]
	}
	if a.equals(c, c.above, least) ||
		c.isNamed && (a.equals(c, withNamed, least) || a.equals(c, c.above.minus(a.group), least)) {
		return true
	}
	return slices.ContainsFunc(a.claims[max(0, len(a.claims)-nearClaims):], func(earlier claim) bool {
		return a.equals(c, c.above.minus(earlier.above), least)
	})
}

// finish judges the claims that stand above their rows. Beside true subtotals, that of a group with one row is one too.
func (a *adder) finish() (offsets []int64) {
	least := 2.0
	for range 2 {
		for i := range a.claims {
			c, later := &a.claims[i], a.claims[i+1:min(len(a.claims), i+1+nearClaims)]
			c.holds = c.holds || a.equals(*c, a.plain.minus(c.above), least) ||
				c.isNamed && slices.ContainsFunc(later, func(next claim) bool {
					return a.equals(*c, next.above.minus(c.above), least)
				}) ||
				c.isNamed && least == 1 && a.equals(*c, c.above.minus(a.before(i)), least)
		}
		if slices.ContainsFunc(a.claims, func(c claim) bool { return c.holds }) {
			least = 1
		}
	}
	// Where most rows with a label add up nothing, it is a firm's name, or labels are just missing here and there.
	lead := map[string]int{"": -a.unexplained}
	for _, c := range a.claims {
		if c.holds {
			lead[c.name]++
		} else {
			lead[c.name]--
		}
	}
	for _, c := range a.claims {
		if c.holds && (lead[c.name] > 0 || lead[c.name] == 0 && c.isNamed) {
			offsets = append(offsets, c.offset)
		}
	}
	return offsets
}

// before is the sums above the claim before one.
func (a *adder) before(claim int) sums {
	if claim == 0 {
		return nil
	}
	return a.claims[claim-1].above
}

// findTotals lists where a text's totals start, and tells of a row that only bears the name.
func (a *assigner) findTotals(m *match, in *clean.Input, last []row) (told []*notice.Notice, err error) {
	first := m.bodyRows()
	for len(first) > 0 && first[len(first)-1].offset() >= in.FootAt {
		first = first[:len(first)-1]
	}
	if len(first) < 3 || len(last) == 0 || !mayHaveTotals(first) && (m.isWhole || !mayHaveTotals(last)) {
		return nil, nil
	}
	start := func() *adder { return newAdder(first, m.width, in.Layout.Delimiter) }
	if !start().isWorthReading(first, last) {
		return nil, nil
	}
	in.Totals, err = source.Remember(in.Text, fmt.Sprint("totals", in.Layout, in.BodyAt, in.FootAt),
		func() ([]int64, error) {
			all := start()
			err := a.eachRow(in.Text.File, &in.Dialect, in.BodyAt, in.FootAt, func(r row, _ int64) bool {
				if r.fields() > 1 && r.fields() <= m.width &&
					!slices.Equal(in.Header[:min(len(in.Header), 1)], []string{r.text(0)}) {
					all.add(r)
				}
				return true
			})
			return all.finish(), err
		})
	for _, r := range first {
		_, isTotal := slices.BinarySearch(in.Totals, r.offset())
		if !isTotal && r.offset() < last[len(last)-1].offset() && r.has(totalPattern.Match) {
			return []*notice.Notice{notice.New(notice.NamedTotal, "file", in.Text.Name, "text",
				clean.Shorten(string(r.raw()), 60))}, err
		}
	}
	return nil, err
}

// mayHaveTotals is a quick look at the rows of one block, which spares most texts the rest.
func mayHaveTotals(rows []row) bool {
	return hasTotalHint(rows[0].block.Buf) || isNamedTotal(rows[0]) || isNamedTotal(rows[len(rows)-1]) ||
		slices.ContainsFunc(rows, func(r row) bool {
			return r.block.IsEmpty(r.block.Rows[r.record], 0) && len(r.cell(0)) == 0
		})
}

// isWorthReading reports whether the ends of a text suggest totals.
func (a *adder) isWorthReading(first, last []row) bool {
	if len(a.measures) == 0 || len(last) == 0 {
		return false
	}
	unlabelled := 0
	for _, r := range first {
		a.add(r)
		if a.isUnlabelled(r) {
			unlabelled++
		}
	}
	isFramed := unlabelled <= 1+len(first)/50 && (a.isUnlabelled(first[0]) || a.isUnlabelled(last[len(last)-1]))
	isCalledSo := func(r row) bool { return isNamedTotal(r) && r.has(totalPattern.Match) }
	return isFramed || len(a.finish()) > 0 || isNamedTotal(first[0]) || isNamedTotal(last[len(last)-1]) ||
		slices.ContainsFunc(first, isCalledSo) || slices.ContainsFunc(last, isCalledSo)
}
