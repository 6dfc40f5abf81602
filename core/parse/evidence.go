package parse

import (
	"bytes"
	"cmp"
	"math"

	"hiveprep/core/table"
)

// A Form is a way to read a cell: a family of types with a spelling.
type Form int

// The forms, in the order of preference.
const (
	AsBoolean Form = iota
	AsNumber
	AsThousandsComma
	AsDecimalComma
	AsTime
	AsDayFirst
	AsMonthFirst
	Forms
)

// Spelling is the form's spelling.
func (f Form) Spelling() Spelling {
	return [Forms]Spelling{AsThousandsComma: ThousandsComma, AsDecimalComma: DecimalComma, AsDayFirst: DayFirst,
		AsMonthFirst: MonthFirst}[f]
}

// Evidence is what some cells of a column say about its type. Two pieces of
// evidence merge to the same result in either order.
type Evidence struct {
	Values int // cells that are not null words
	Words  int // null words that are not empty
	Codes  int // digits written as an id, such as 007
	Forms  [Forms]FormEvidence
	// Of numbers:
	Unit         string // as a Reader's
	Pointed      int    // cells such as 1.250, which a decimal comma would make a thousand times as much
	HasBare      bool   // some has no unit
	MarkedLosses int    // negative by brackets or a minus at the end
	// Of times:
	HasClock, ShortYear bool
	Zone                string // as a Reader's
}

// FormEvidence is about the cells that fit one form.
type FormEvidence struct {
	Fits          int
	Whole, Places int  // the most digits before and after the point
	Scientific    bool // some cell has an exponent
	NoBigInt      bool // some cell is no bigint
	NoDouble      bool // a double would change some cell's digits
}

// Add takes in one cell.
func (e *Evidence) Add(text []byte) { e.AddSpelled(text, Convention{}) }

// A Convention is how one text spells what could be read two ways. Standard leaves that open.
type Convention struct{ Numbers, Dates Spelling }

// For is the spelling that it gives a type, or else the one that is offered.
func (c Convention) For(t table.Type, offered Spelling) Spelling {
	switch {
	case t.IsNumber():
		return cmp.Or(c.Numbers, offered)
	case t.IsTime():
		return cmp.Or(c.Dates, offered)
	}
	return offered
}

// AddSpelled takes in a cell of a text with a convention of its own. If that reads it, it fits every rival form.
func (e *Evidence) AddSpelled(text []byte, own Convention) {
	text = trim(text)
	if IsNullWord(text) {
		if len(text) > 0 && !table.IsNullText(text) {
			e.Words++
		}
		return
	}
	e.Values++
	if _, ok := (Reader{Strict: true}).boolean(text); ok {
		e.Forms[AsBoolean].Fits++
		return
	}
	if len(text) > 400 || !bytes.ContainsAny(narrow(text), "0123456789") {
		return
	}
	var read amount
	isNumber := false
	var found FormEvidence
	marks := bytes.TrimFunc(text, func(r rune) bool { return r >= '0' && r <= '9' })
	for form := AsNumber; form <= AsDecimalComma; form++ {
		// It reads as in the form before.
		if isNumber && (len(marks) == 0 || string(marks) == "." && form == AsThousandsComma) {
			e.Forms[form].merge(found)
		} else if n, ok := readAmount(text, cmp.Or(own.Numbers, form.Spelling())); ok && !n.mayBeID() {
			_, whole := n.scaled(0)
			f, exact := n.float()
			read, isNumber, found = n, true, FormEvidence{
				1, n.whole, n.places, n.scientific, !whole, !exact || math.IsInf(f, 0),
			}
			e.Forms[form].merge(found)
		} else if ok && form == AsNumber {
			e.Codes++
		}
	}
	if !isNumber {
		e.addTime(text, own.Dates)
		return
	}
	e.mergeUnit(read.unit, read.isBare())
	if own.Numbers == Standard && read.places == 0 && bytes.IndexByte(text, '.') >= 0 &&
		bytes.Count(text, []byte(".")) == 1 && !read.scientific {
		e.Pointed++
	}
	if read.markedLoss {
		e.MarkedLosses++
	}
}

func (e *Evidence) mergeUnit(unit string, isBare bool) {
	if unit != "" && e.Unit != "" && unit != e.Unit {
		unit = AnyUnit
	}
	e.Unit, e.HasBare = cmp.Or(unit, e.Unit), e.HasBare || isBare
}

func (e *Evidence) addTime(text []byte, own Spelling) {
	m, ok := readMoment(text)
	if !ok {
		return
	}
	for form := AsTime; form <= AsMonthFirst; form++ {
		if _, real := m.days(cmp.Or(own, form.Spelling())); real {
			e.Forms[form].Fits++
		}
	}
	e.Merge(&Evidence{HasClock: m.hasClock, ShortYear: m.shortYear, Zone: string(m.appendZone(nil))})
}

// Merge takes in other evidence.
func (e *Evidence) Merge(other *Evidence) {
	e.Values, e.Words, e.Codes = e.Values+other.Values, e.Words+other.Words, e.Codes+other.Codes
	for form := range Forms {
		e.Forms[form].merge(other.Forms[form])
	}
	switch {
	case !e.HasClock:
		e.HasClock, e.Zone = other.HasClock, other.Zone
	case other.HasClock && other.Zone != e.Zone:
		e.Zone = AnyZone
	}
	e.ShortYear, e.MarkedLosses = e.ShortYear || other.ShortYear, e.MarkedLosses+other.MarkedLosses
	e.Pointed += other.Pointed
	e.mergeUnit(other.Unit, other.HasBare)
}

func (f *FormEvidence) merge(other FormEvidence) {
	*f = FormEvidence{
		f.Fits + other.Fits, max(f.Whole, other.Whole), max(f.Places, other.Places),
		f.Scientific || other.Scientific, f.NoBigInt || other.NoBigInt, f.NoDouble || other.NoDouble,
	}
}

// Allows reports whether every cell fits a form.
func (e *Evidence) Allows(form Form) bool { return e.Forms[form].Fits == e.Values }

// Best is the form that most cells fit.
func (e *Evidence) Best() (best Form) {
	for form := range Forms {
		if e.Forms[form].Fits > e.Forms[best].Fits {
			best = form
		}
	}
	return best
}

// Reader is the strict reader of the narrowest type that holds, unchanged, the
// cells that fit a form. It reports false if no type does.
func (e *Evidence) Reader(form Form) (Reader, bool) {
	r, f := Reader{Spelling: form.Spelling(), Strict: true, ShortYears: e.ShortYear}, e.Forms[form]
	if form >= AsNumber && form < AsTime {
		r.Unit = e.Unit
	}
	switch {
	case form == AsBoolean:
		r.Type.Kind = table.Boolean
	case form >= AsTime && e.HasClock:
		r.Type.Kind, r.Zone = table.Timestamp, e.Zone
	case form >= AsTime:
		r.Type.Kind = table.Date
	case e.Unit == AnyUnit, e.Unit == Percent && e.HasBare: // they cannot be added up
		return Reader{}, false
	case e.Unit == "" && f.Places == 0 && e.MarkedLosses == f.Fits: // labels, such as (1) and (2)
		return Reader{}, false
	case f.Places == 0 && !f.Scientific:
		r.Type.Kind = table.BigInt
		return r, !f.NoBigInt
	case !f.Scientific && f.Whole+f.Places <= table.MaxPrecision:
		// Always the full precision, so that next month's larger amounts fit the same table.
		r.Type = table.Type{Kind: table.Decimal, Precision: table.MaxPrecision, Scale: f.Places}
	default:
		r.Type.Kind = table.Double
		return r, !f.NoDouble
	}
	return r, true
}

// AddCodes records that cells which read as numbers are known to be codes.
func (e *Evidence) AddCodes() { e.Values, e.Codes = e.Values+1, e.Codes+1 }
