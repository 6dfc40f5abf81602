// Package parse turns the text of cells into typed values, and gathers the
// evidence from which a column's type and spelling are guessed.
package parse

import (
	"bytes"
	"math"
	"slices"
	"time"

	"hiveprep/core/table"
)

// A Spelling settles what a cell's text leaves open.
type Spelling string

// The spellings. A date that starts with its year or names its month is read under all of them.
const (
	Standard       Spelling = ""                // 1234.5, 1 234.5
	Plain          Spelling = "plain"           // the same, chosen, so that no file's own spelling takes its place
	ThousandsComma Spelling = "thousands-comma" // 1,234.5
	DecimalComma   Spelling = "decimal-comma"   // 1234,5, 1.234,5
	DayFirst       Spelling = "day-first"       // 31/1/2024
	MonthFirst     Spelling = "month-first"     // 1/31/2024
	Serial         Spelling = "serial"          // any of the following, value by value; a guess goes on to pick one
	DayCount       Spelling = "day-count"       // 45322, a spreadsheet's
	Digits         Spelling = "digits"          // 20240131, 20240131143000
	UnixSeconds    Spelling = "unix-seconds"    // 1706659200
	UnixMillis     Spelling = "unix-millis"
	UnixMicros     Spelling = "unix-micros"
)

// Rival is the spelling that reads the same texts as other values, or else the spelling itself.
func (s Spelling) Rival() Spelling {
	switch s {
	case DayFirst:
		return MonthFirst
	case MonthFirst:
		return DayFirst
	case ThousandsComma:
		return DecimalComma
	case DecimalComma:
		return ThousandsComma
	}
	return s
}

// Spellings lists the spellings that a type can have, the plainest first.
func Spellings(t table.Type) []Spelling {
	if t.IsTime() {
		return append(Rivals(t), DayCount, Digits, UnixSeconds, UnixMillis, UnixMicros)
	}
	return Rivals(t)
}

// Rivals lists those of them that compete to read a column.
func Rivals(t table.Type) []Spelling {
	switch {
	case t.IsNumber():
		return []Spelling{Standard, ThousandsComma, DecimalComma}
	case t.IsTime():
		return []Spelling{Standard, DayFirst, MonthFirst, Serial}
	}
	return []Spelling{Standard}
}

// Converts reports whether cells must go through a Reader to have a type. Only strings, and arrays of them, need not.
func Converts(t table.Type) bool { return t.Kind != table.String && !t.IsNested() }

// A Reader reads cells as one type, of those that Converts.
type Reader struct {
	Type     table.Type
	Spelling Spelling
	// Strict is for a type that was guessed. It also refuses a cell that has the
	// right value but speaks for another type, such as 007 or 12.0 among whole numbers.
	Strict bool
	// Exact is for a type that a recipe fixes. It refuses a cell of which the type would
	// lose something: the zeros of 007, a double's last digits, an offset other than Zone.
	Exact bool
	// Zone is the offset that a strict or exact reader expects of timestamps: none, one, or AnyZone.
	Zone string
	// ShortYears lets a strict reader take years of two digits.
	ShortYears bool
	// Unit is the one currency, or the percent sign, that numbers may have.
	Unit string
	// Location is the time zone in which Unix times are given. Nil is UTC.
	Location *time.Location `json:"-"`
}

// AnyZone is a Reader's Zone when offsets may differ.
const AnyZone = "*"

// Read converts a flat vector of cells. It returns the rows that do not fit,
// and those in which a word stood for NULL. Both kinds are NULL.
func (r Reader) Read(cells *table.Vector, arena *table.Arena) (values *table.Vector, misfits, nulled []uint32) {
	switch {
	case r.Type.IsText():
		return r.readTexts(cells, arena)
	case r.Type.Precision > table.MaxPrecision:
		return r.readWide(cells, arena)
	}
	return r.readInts(cells, arena)
}

// Fits reports whether Read would take one cell.
func (r Reader) Fits(text []byte) bool {
	if r.isHeldAsInt() {
		_, fits := r.Value(text)
		return fits
	}
	_, misfits, _ := r.Read(table.Texts(string(text)), nil)
	return len(misfits) == 0
}

func (r Reader) isHeldAsInt() bool { return !r.Type.IsText() && r.Type.Precision <= table.MaxPrecision }

// Cast gives the misfits of an exact Read, whose values it may change, a second try in which they may lose something.
func (r Reader) Cast(cells, values *table.Vector, misfits []uint32, arena *table.Arena) (*table.Vector, []uint32) {
	r.Exact = false
	if !r.isHeldAsInt() {
		values, misfits, _ = r.Read(cells, arena)
		return values, misfits
	}
	return values, slices.DeleteFunc(misfits, func(row uint32) (fits bool) {
		values.Ints[row], fits = r.Value(cells.Text(int(row)))
		return fits
	})
}

func (r Reader) readInts(cells *table.Vector, arena *table.Arena) (values *table.Vector, misfits, nulled []uint32) {
	values = &table.Vector{Type: r.Type, Ints: arena.Ints(len(cells.Spans))}
	var previous []byte
	var value int64
	var fits bool
	for _, row := range r.readCommon(cells, values.Ints, arena.Codes(len(cells.Spans))) {
		text := cells.Text(int(row))
		if previous == nil || !bytes.Equal(text, previous) { // a log repeats its times
			value, fits = r.Value(text)
			previous = text
		}
		values.Ints[row] = value
		if !fits {
			misfits = append(misfits, row)
		} else if value == table.Null && len(text) > 0 && !table.IsNullText(text) {
			nulled = append(nulled, row)
		}
	}
	return values, misfits, nulled
}

// Value reads one cell as an int64, so never as text or as a wide decimal. A null word fits, as NULL.
func (r Reader) Value(text []byte) (value int64, fits bool) {
	text = trim(text)
	switch r.Type.Kind {
	case table.Boolean:
		value, fits = r.boolean(text)
	case table.Date, table.Timestamp:
		value, fits = r.time(text)
	default:
		value, fits = r.number(text)
	}
	if !fits {
		return table.Null, IsNullWord(text)
	}
	return value, true
}

func trim(text []byte) []byte {
	if n := len(text); n > 0 && text[0]-'!' < 0x5e && text[n-1]-'!' < 0x5e {
		return text
	}
	return bytes.TrimSpace(text)
}

// IsNullWord reports whether text means NULL in a typed column.
func IsNullWord(text []byte) bool {
	if table.IsNullText(text) || len(bytes.TrimLeft(text, "*")) == 0 {
		return true
	}
	if bytes.HasPrefix(text, []byte("0000-00-00")) { // MySQL's
		return len(bytes.Trim(text, "0-:. ")) == 0
	}
	var word [7]byte
	switch string(lower(word[:], text)) {
	case "null", "n/a", "na", "nan", `\n`, "-", "--", "—", "–", "..", "...", "…",
		"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!":
		return true
	}
	return false
}

// lower copies text into buf in lower case; text that is too long gives nothing.
func lower(buf, text []byte) []byte {
	if len(text) > len(buf) {
		return nil
	}
	for i, b := range text {
		if 'A' <= b && b <= 'Z' {
			b += 'a' - 'A'
		}
		buf[i] = b
	}
	return buf[:len(text)]
}

func (r Reader) boolean(text []byte) (int64, bool) {
	var word [5]byte
	switch string(lower(word[:], text)) {
	case "true":
		return 1, true
	case "false":
		return 0, true
	case "1", "yes", "y", "t", "是":
		return 1, !r.Strict
	case "0", "no", "n", "f", "否":
		return 0, !r.Strict
	}
	return 0, false
}

// amount reads a number, unless the way in which it is written rules it out.
func (r Reader) amount(text []byte) (n amount, ok bool) {
	n, ok = readAmount(text, r.Spelling)
	if r.Unit == Fraction && n.unit == Percent {
		n.exponent -= 2
	}
	if !ok || !r.takesUnit(n) || r.Strict && n.mayBeID() || r.Exact && (n.code || n.raised && r.Type.IsWhole()) {
		return n, false
	}
	return n, !r.Strict || r.Type.IsFloating() || !n.scientific && n.places <= r.Type.Scale
}

func (r Reader) number(text []byte) (int64, bool) {
	n, ok := r.amount(text)
	if !ok {
		return 0, false
	}
	if r.Type.IsFloating() {
		f, exact := n.float()
		if r.Type.Kind == table.Float {
			f, exact = n.single()
		}
		isInRange := !math.IsInf(f, 0) && (r.Type.Kind == table.Double || f != 0 || n.digits == 0)
		return table.FromFloat(f), isInRange && (exact || !r.Strict && !r.Exact)
	}
	value, ok := n.scaled(r.Type.Scale)
	switch r.Type.Kind {
	case table.TinyInt:
		return value, ok && int64(int8(value)) == value
	case table.SmallInt:
		return value, ok && int64(int16(value)) == value
	case table.Int:
		return value, ok && int64(int32(value)) == value
	case table.Decimal:
		return value, ok && max(value, -value) < table.Pow10[min(r.Type.Precision, table.MaxPrecision)]
	}
	return value, ok
}

func (r Reader) time(text []byte) (int64, bool) {
	m, ok := readMoment(text)
	if !ok {
		m, ok = r.counted(text)
	}
	if !ok {
		return 0, false
	}
	days, ok := m.days(r.Spelling)
	if r.Strict && (m.shortYear && !r.ShortYears || m.hasClock && !r.expectsZone(m)) {
		return 0, false
	}
	if r.Exact && m.hasZone && !r.expectsZone(m) {
		return 0, false
	}
	if r.Type.Kind == table.Date {
		return days, ok && m.micros == 0 && (!r.Strict || !m.hasClock)
	}
	// The ORC writer of Hive and Spark moves a time inside the last second of 1969 to the first of 1970.
	micros := days*table.Day + m.micros
	return micros, ok && (micros >= 0 || micros <= -table.Second)
}

func (r Reader) expectsZone(m moment) bool {
	return r.Zone == AnyZone || string(m.appendZone(make([]byte, 0, 6))) == r.Zone
}
