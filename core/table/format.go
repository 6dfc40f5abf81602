package table

import (
	"math"
	"math/bits"
	"strconv"

	"hiveprep/core/swar"
)

// MaxValueBytes bounds the text of a value that is neither text nor a decimal of more than MaxPrecision digits.
const MaxValueBytes = 32

// AppendValue appends a held value that is not NULL, as Hive spells it.
func AppendValue(dst []byte, t Type, x int64) []byte {
	switch t.Kind {
	case Boolean:
		return strconv.AppendBool(dst, x != 0)
	case Decimal:
		var digits [20]byte
		return appendDecimal(dst, strconv.AppendInt(digits[:0], x, 10), t.Scale)
	case Float:
		return appendDouble(dst, ToFloat(x), 32)
	case Double:
		return appendDouble(dst, ToFloat(x), 64)
	case Date:
		return appendDate(dst, x)
	case Timestamp:
		days := FloorDiv(x, Day)
		return AppendClock(append(appendDate(dst, days), ' '), x-days*Day)
	default:
		return strconv.AppendInt(dst, x, 10)
	}
}

func appendDecimal(dst, digits []byte, scale int) []byte {
	if digits[0] == '-' {
		dst, digits = append(dst, '-'), digits[1:]
	}
	whole := len(digits) - scale
	if whole > 0 {
		dst, digits = append(dst, digits[:whole]...), digits[whole:]
	} else {
		dst = append(dst, '0')
	}
	if scale > 0 {
		dst = append(dst, '.')
	}
	for ; whole < 0; whole++ {
		dst = append(dst, '0')
	}
	return append(dst, digits...)
}

func appendDouble(dst []byte, f float64, bitSize int) []byte {
	size := math.Abs(f)
	switch {
	case math.IsInf(f, 0):
		return append(dst, "-Infinity"[swar.Bit(f > 0):]...)
	case size != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.AppendFloat(dst, f, 'E', -1, bitSize)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, bitSize)
}

func appendDate(dst []byte, days int64) []byte {
	year, month, day := Civil(days)
	return append(dst, byte('0'+year/1000), byte('0'+year/100%10), byte('0'+year/10%10), byte('0'+year%10),
		'-', byte('0'+month/10), byte('0'+month%10), '-', byte('0'+day/10), byte('0'+day%10))
}

// AppendClock appends a time of day as HH:mm:ss, with a fraction if it has one.
func AppendClock(dst []byte, micros int64) []byte {
	s := micros / Second
	dst = append(dst, byte('0'+s/36000), byte('0'+s/3600%10), ':', byte('0'+s/600%6), byte('0'+s/60%10), ':',
		byte('0'+s/10%6), byte('0'+s%10))
	micros %= Second
	if micros != 0 {
		dst = append(dst, '.')
	}
	for unit := int64(Second / 10); micros != 0; micros, unit = micros%unit, unit/10 {
		dst = append(dst, byte('0'+micros/unit))
	}
	return dst
}

// Format returns a flat vector's values as Cell spells them, with null in place of NULL.
func Format(v *Vector, null []byte, arena *Arena) *Vector {
	if v.Type.IsText() || v.Wide != nil || v.Type.Scale > MaxPrecision {
		return formatCells(v, null, arena)
	}
	n := len(v.Ints)
	out := &Vector{Buf: arena.Bytes((n + 1) * MaxValueBytes), Spans: arena.Spans(n)}
	nullSpan := Span{0, uint32(copy(out.Buf, null))}
	f := formatter{to: swar.Open(out.Buf), at: MaxValueBytes, spans: out.Spans, rest: arena.Codes(n)}
	switch v.Type.Kind {
	case TinyInt, SmallInt, Int, BigInt:
		f.wholes(v.Ints)
	case Decimal:
		f.decimals(v.Ints, uint64(v.Type.Scale), false)
	case Double:
		f.decimals(millionths(v.Ints, arena), 6, true)
	case Date:
		f.times(v.Ints, 1)
	case Timestamp:
		f.times(v.Ints, Day)
	case Boolean:
		f.booleans(v.Ints)
	default:
		f.rest = Sequence(n)
	}
	out.Buf = out.Buf[:f.at]
	for _, row := range f.rest {
		out.Spans[row] = nullSpan
		if x := v.Ints[row]; x != Null {
			start := len(out.Buf)
			out.Buf = AppendValue(out.Buf, v.Type, x)
			out.Spans[row] = Span{uint32(start), uint32(len(out.Buf))}
		}
	}
	out.Buf = swar.Pad(out.Buf)
	return out
}

// A formatter's loops spell the common values, and leave the rows of the rest for AppendValue.
type formatter struct {
	to    swar.Memory
	at    uint64
	spans []Span
	rest  []uint32
}

func (f *formatter) booleans(values []int64) {
	const falseTrue = 'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32 | 't'<<40 | 'r'<<48 | 'u'<<56
	f.to.SetWord(f.at, falseTrue)
	f.to.SetByte(f.at+8, 'e')
	at, spans, rest, n := uint32(f.at), f.spans[:len(values)], swar.OpenList(f.rest), uint64(0)
	for i, x := range values {
		spans[i] = Span{at + 5*uint32(x&1), at + 5 + 4*uint32(x&1)}
		rest.Set(n, uint64(i))
		n += swar.Bit(x == Null)
	}
	f.at, f.rest = f.at+9*swar.Bit(n < uint64(len(values))), f.rest[:n]
}

// leadingZeros counts the zero digits that can be left off the front of eight.
func leadingZeros(digits uint64) uint64 { return uint64(bits.TrailingZeros64(digits|1<<56)) >> 3 }

func (f *formatter) wholes(values []int64) {
	to, at, spans, rest, n := f.to, f.at, f.spans[:len(values)], swar.OpenList(f.rest), uint64(0)
	for i, x := range values {
		if uint64(x) >= 1e8 {
			rest.Set(n, uint64(i))
			n++
			continue
		}
		digits := swar.Digits(uint64(x))
		to.SetWord(at, digits|swar.Zeros)
		spans[i] = Span{uint32(at + leadingZeros(digits)), uint32(at + 8)}
		at += 8
	}
	f.at, f.rest = at, f.rest[:n]
}

// millionths returns each double as a count of millionths where that is exact, and Null elsewhere.
func millionths(values []int64, arena *Arena) []int64 {
	out := arena.Ints(len(values))
	for i, x := range values {
		f := ToFloat(x)
		scaled := math.RoundToEven(f * 1e6)
		out[i] = Null
		if x != Null && math.Abs(f) < 1e8 && scaled/1e6 == f {
			out[i] = int64(scaled)
		}
	}
	return out
}

func (f *formatter) decimals(values []int64, scale uint64, dropZeros bool) {
	to, at, spans, rest, n := f.to, f.at, f.spans[:len(values)], swar.OpenList(f.rest), uint64(0)
	unit, limit := uint64(Pow10[scale]), uint64(0)
	if scale <= 8 {
		limit = 1e8 * unit
	}
	for i, x := range values {
		negative := uint64(x) >> 63
		size := uint64(x) ^ -negative + negative
		if size >= limit {
			rest.Set(n, uint64(i))
			n++
			continue
		}
		whole := size / unit
		digits, fraction := swar.Digits(whole), swar.Digits(size-whole*unit)>>((64-8*scale)&63)
		to.SetWord(at+1, digits|swar.Zeros)
		to.SetByte(at+9, '.')
		to.SetWord(at+10, fraction|swar.Zeros)
		start, places := at+leadingZeros(digits), scale
		to.SetByte(start, '-')
		if dropZeros {
			places = uint64(bits.Len64(fraction)+7) >> 3
		}
		spans[i] = Span{uint32(start + 1 - negative), uint32(at + 9 + places + swar.Bit(places > 0))}
		at += 18
	}
	f.at, f.rest = at, f.rest[:n]
}

func (f *formatter) times(values []int64, perDay int64) {
	to, at, spans, rest, n := f.to, f.at, f.spans[:len(values)], swar.OpenList(f.rest), uint64(0)
	length := 10 + 9*swar.Bit(perDay > 1)
	today, date := int64(Null), uint64(0)
	for i, x := range values {
		days, seconds := x, uint64(0)
		if perDay > 1 {
			days = FloorDiv(x, Day)
			seconds = uint64(x-days*Day) / Second
		}
		if x == Null || days*perDay+int64(seconds)*Second != x {
			rest.Set(n, uint64(i))
			n++
			continue
		}
		if days != today {
			year, month, day := Civil(days)
			today, date = days, swar.Digits(uint64(year*10000+month*100+day))|swar.Zeros
		}
		to.SetWord(at, date&0xffffffff|(date>>32&0xffff)<<40|'-'<<32|'-'<<56)
		to.SetWord(at+8, date>>48|' '<<16)
		if perDay > 1 {
			clock := swar.Digits(seconds/3600*1_000_000 + seconds/60%60*1000 + seconds%60)
			to.SetWord(at+11, clock+swar.Zeros+(':'-'0')<<16+(':'-'0')<<40)
		}
		spans[i] = Span{uint32(at), uint32(at + length)}
		at += length
	}
	f.at, f.rest = at, f.rest[:n]
}
