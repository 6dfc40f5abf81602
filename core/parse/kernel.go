package parse

import (
	"math/bits"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// readCommon reads the cells that are spelled the common way, eight bytes at a
// time. It returns the other rows, for Value. Both must agree on every cell.
func (r Reader) readCommon(cells *table.Vector, out []int64, rest []uint32) []uint32 {
	switch {
	case r.Unit == Percent: // a plain number does not fit
	case r.Type.Kind == table.Int || r.Type.Kind == table.BigInt:
		rest = readShortWholes(cells, out, rest)
		return r.readPointed(cells, out, rest)
	case r.Type.Kind == table.Date:
		return readDates(cells, out, rest)
	case r.Type.Kind == table.Timestamp && (!r.Strict || r.Zone == "" || r.Zone == AnyZone):
		return readTimestamps(cells, out, rest)
	case r.Type.Kind == table.Boolean:
		return readBooleans(cells, out, rest)
	}
	for i := range rest {
		rest[i] = uint32(i)
	}
	if r.Type.IsNumber() && r.Type.Kind != table.Float && r.Type.Scale <= table.MaxPrecision && r.Unit != Percent {
		return r.readPointed(cells, out, rest)
	}
	return rest
}

// readShortWholes reads one to eight digits with no sign or leading zero.
func readShortWholes(cells *table.Vector, out []int64, rest []uint32) []uint32 {
	text, others, n := swar.Open(cells.Buf), swar.OpenList(rest), uint64(0)
	for i, s := range cells.Spans[:len(out)] {
		length := uint64(s.End - s.Start)
		word := text.Word(uint64(s.Start)) ^ swar.Zeros
		digits := word << ((64 - 8*length) & 63)
		out[i] = int64(swar.Number(digits))
		flag := swar.Bit(swar.Over9(digits)|(length-1)>>3|swar.Bit(word&0xff == 0)*(length-1) != 0)
		others.Set(uint64(i), flag)
		n += flag
	}
	return swar.Flagged(rest, n)
}

// readPointed reads an optional minus, up to eight digits, an optional point and
// up to eight more digits, from the given rows. An empty cell is NULL.
func (r Reader) readPointed(cells *table.Vector, out []int64, rows []uint32) []uint32 {
	point, isDouble := uint64('.'), r.Type.Kind == table.Double
	if r.Spelling == DecimalComma {
		point = ','
	}
	scale, maxWhole := uint64(r.Type.Scale), uint64(min(r.Type.Precision, table.MaxPrecision)-r.Type.Scale)
	switch r.Type.Kind {
	case table.TinyInt:
		maxWhole = 2
	case table.SmallInt:
		maxWhole = 4
	case table.Int:
		maxWhole = 9
	case table.BigInt:
		maxWhole = 16
	case table.Double:
		scale, maxWhole = 7, 8 // 15 digits are exact in a double
	}
	text, others, n := swar.Open(cells.Buf), swar.OpenList(rows), uint64(0)
	for _, row := range rows {
		s := cells.Spans[row]
		negative := swar.Bit(text.Byte(uint64(s.Start)) == '-')
		at := uint64(s.Start) + negative
		length := uint64(s.End) - at
		word := text.Word(at) ^ swar.Zeros
		head := uint64(bits.TrailingZeros64(swar.Over9(word)|^swar.First(length))) >> 3
		pointed := swar.Bit(text.Byte(at+head) == point) & swar.Bit(head < length)
		tail := length - head - pointed
		digits := (text.Word(at+head+pointed) ^ swar.Zeros) & swar.First(tail) << ((64 - 8*tail) & 63)
		places := tail * pointed
		value := int64(swar.Number(word<<((64-8*head)&63)))*table.Pow10[tail&31] + int64(swar.Number(digits))
		value = (value ^ -int64(negative) + int64(negative)) * table.Pow10[(scale-places)&31]
		if isDouble {
			value = table.FromFloat(float64(value) / 1e7)
		}
		whole := length - pointed - places
		odd := swar.Over9(digits) | (head-1)>>3 | swar.Bit(tail > 8) | swar.Bit(pointed > tail) |
			(scale-places)>>63 | (maxWhole-whole)>>63 | swar.Bit(word&0xff == 0)*(whole-1)
		filled := -swar.Bit(s.Start != s.End)
		out[row] = int64(uint64(value)&filled | ^filled<<63)
		if odd&filled != 0 {
			others.Set(n, uint64(row))
			n++
		}
	}
	return rows[:n]
}

// monthStarts holds the first day of each month from 1900 on, and of the month after.
var monthStarts = func() (starts [4097]int32) {
	for i := range int64(len(starts)) {
		starts[i] = int32(table.Days(1900+i/12, 1+i%12, 1))
	}
	return starts
}()

// The words of "0000-00-" and "00:00:00", and their separators' bytes.
const (
	datePattern, dateMarks   = swar.Zeros ^ ('0'^'-')<<32 ^ ('0'^'-')<<56, 0xff<<32 | 0xff<<56
	clockPattern, clockMarks = swar.Zeros ^ ('0'^':')<<16 ^ ('0'^':')<<40, 0xff<<16 | 0xff<<40
)

// pairs puts in each byte ten times its digit plus the next.
func pairs(digits uint64) uint64 { return digits*10 + digits>>8 }

// splitDate reads yyyy-MM-dd as an index of monthStarts and a day from 0. Odd is not 0 for any other text.
func splitDate(head, tail uint64) (month, day, odd uint64) {
	p := pairs(head)
	month = p>>40&0xff - 1
	return (p&0xff*100+p>>16&0xff-1900)*12 + month, pairs(tail)&0xff - 1, head&dateMarks | swar.Bit(month > 11)
}

func dayOf(month, day uint64) (days int64, odd uint64) {
	start := monthStarts[month&4095]
	return int64(start) + int64(day), month>>12 | swar.Bit(day >= uint64(monthStarts[month&4095+1]-start))
}

func readDates(cells *table.Vector, out []int64, rest []uint32) []uint32 {
	text, others, n := swar.Open(cells.Buf), swar.OpenList(rest), uint64(0)
	for i, s := range cells.Spans[:len(out)] {
		head, tail := text.Word(uint64(s.Start))^datePattern, (text.Word(uint64(s.Start)+8)^swar.Zeros)&0xffff
		month, day, misspelled := splitDate(head, tail)
		days, unreal := dayOf(month, day)
		out[i] = days
		flag := swar.Bit(misspelled|unreal|swar.Over9(head)|swar.Over9(tail)|uint64(s.End-s.Start^10) != 0)
		others.Set(uint64(i), flag)
		n += flag
	}
	return swar.Flagged(rest, n)
}

func readTimestamps(cells *table.Vector, out []int64, rest []uint32) []uint32 {
	text, others, n := swar.Open(cells.Buf), swar.OpenList(rest), uint64(0)
	for i, s := range cells.Spans[:len(out)] {
		at := uint64(s.Start)
		head, tail, clock := text.Word(at)^datePattern, (text.Word(at+8)^swar.Zeros)&0xffff, text.Word(at+11)^clockPattern
		month, day, misspelled := splitDate(head, tail)
		days, unreal := dayOf(month, day)
		p, between := pairs(clock), text.Byte(at+10)
		hour, minute, second := p&0xff, p>>24&0xff, p>>48&0xff
		out[i] = days*table.Day + int64(hour*3600+minute*60+second)*table.Second
		odd := misspelled | unreal | swar.Over9(head) | swar.Over9(tail) | swar.Over9(clock) | clock&clockMarks |
			((23-hour)|(59-minute)|(59-second))>>63 | (between^' ')*(between^'T') | uint64(s.End-s.Start^19)
		flag := swar.Bit(odd != 0)
		others.Set(uint64(i), flag)
		n += flag
	}
	return swar.Flagged(rest, n)
}

func readBooleans(cells *table.Vector, out []int64, rest []uint32) []uint32 {
	const wordTrue, wordFalse = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24, 'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32
	text, others, n := swar.Open(cells.Buf), swar.OpenList(rest), uint64(0)
	for i, s := range cells.Spans[:len(out)] {
		word := (text.Word(uint64(s.Start)) | 0x20*swar.Ones) & swar.First(uint64(s.End-s.Start))
		out[i] = int64(swar.Bit(word == wordTrue))
		flag := swar.Bit(word != wordTrue) & swar.Bit(word != wordFalse)
		others.Set(uint64(i), flag)
		n += flag
	}
	return swar.Flagged(rest, n)
}
