package parse

import (
	"bytes"
	"math"
	"strconv"

	"hiveprep/core/table"
)

// A number is a cell read as digits times a power of ten.
type number struct {
	digits     uint64
	exponent   int
	negative   bool
	lost       bool // it has more significant digits than digits holds
	whole      int  // digits written before the point
	places     int  // and after it
	scientific bool
	code       bool // it is written as ids are: 007, +8613800138000
	raised     bool // it has a bare exponent, as some ids do: 12E3
	spaced     bool // a whole number in groups, which may be an id too: 555 123 456
}

func (n number) mayBeID() bool { return n.code || n.raised || n.spaced }

// readNumber reads a decimal number. Thousands marks must each precede three digits.
func readNumber(text []byte, spelling Spelling) (n number, ok bool) {
	point, mark := byte('.'), byte(' ')
	switch spelling {
	case ThousandsComma:
		mark = ','
	case DecimalComma:
		point, mark = ',', '.'
	}
	text = narrow(text)
	plus := len(text) > 0 && text[0] == '+'
	n.negative = len(text) > 0 && text[0] == '-'
	if n.negative || plus {
		text = text[1:]
	}
	zeroFirst, spaced := len(text) > 0 && text[0] == '0', false
	text, n.whole = n.run(text, 0)
	for first := n.whole; len(text) > 0 && (text[0] == mark || text[0] == ' ' || text[0] == '\''); {
		spaced = spaced || text[0] == ' '
		var group int
		text, group = n.run(text[1:], 0)
		if group != 3 || first == 0 || first > 3 || zeroFirst {
			return n, false
		}
		n.whole += 3
	}
	if len(text) > 0 && text[0] == point {
		text, n.places = n.run(text[1:], 1)
		if n.places == 0 {
			return n, false
		}
	}
	n.code = zeroFirst && n.whole > 1 || n.places == 0 && plus && n.whole > 6
	n.spaced = spaced && n.places == 0
	if len(text) > 1 && text[0]|0x20 == 'e' {
		power, err := strconv.ParseInt(string(text[1:]), 10, 16)
		if err != nil {
			return n, false
		}
		n.raised = n.places == 0 && text[1] != '+' && text[1] != '-'
		n.exponent, n.scientific, text = n.exponent+int(power), true, nil
	}
	return n, len(text) == 0 && n.whole+n.places > 0
}

// run takes in a run of digits, each of which lowers the exponent by shift.
func (n *number) run(text []byte, shift int) (rest []byte, count int) {
	for ; count < len(text) && text[count]-'0' <= 9; count++ {
		if n.digits < 1e18 {
			n.digits = n.digits*10 + uint64(text[count]-'0')
		} else {
			n.lost = n.lost || text[count] != '0'
			n.exponent++
		}
		n.exponent -= shift
	}
	return text[count:], count
}

// narrow respells full-width characters and the typographic minus in ASCII, and
// no-break spaces as the apostrophe, which is a thousands mark in every spelling.
func narrow(text []byte) []byte {
	var all byte
	for _, b := range text {
		all |= b
	}
	if all < 0x80 {
		return text
	}
	return bytes.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case r == '−':
			return '-'
		case r == '\u00a0', r == '\u202f', r == '’':
			return '\''
		}
		return r
	}, text)
}

// scaled is the number times 10^scale, where that is a whole number that fits.
func (n number) scaled(scale int) (int64, bool) {
	digits, shift := n.digits, n.exponent+scale
	for ; shift < 0 && digits != 0 && digits%10 == 0; shift++ {
		digits /= 10
	}
	if digits == 0 {
		return 0, true
	}
	if n.lost || shift < 0 || shift > table.MaxPrecision || digits > uint64(math.MaxInt64/table.Pow10[shift]) {
		return 0, false
	}
	value := int64(digits) * table.Pow10[shift]
	if n.negative {
		value = -value
	}
	return value, true
}

// float is the nearest double, and whether it gives back every digit that was written.
func (n number) float() (f float64, exact bool) {
	if n.digits < 1e15 && n.exponent <= 0 && n.exponent >= -table.MaxPrecision {
		f, exact = float64(n.digits)/float64(table.Pow10[-n.exponent]), true
	} else {
		var space [64]byte
		digits := strconv.AppendUint(space[:0], n.digits, 10)
		// Out of range is ±Inf.
		f, _ = strconv.ParseFloat(string(strconv.AppendInt(append(digits, 'e'), int64(n.exponent), 10)), 64)
		digits = bytes.TrimRight(digits, "0")
		exact = !n.lost && (len(digits) == 0 || len(digits) <= 15 && f > 1e-300 ||
			spells(f, digits, -1, 64) || spells(f, digits, len(digits)-1, 64))
	}
	if n.negative {
		f = -f
	}
	return f, exact
}

// single is float for 32 bits.
func (n number) single() (f float64, exact bool) {
	var space [64]byte
	digits := strconv.AppendUint(space[:0], n.digits, 10)
	f, _ = strconv.ParseFloat(string(strconv.AppendInt(append(digits, 'e'), int64(n.exponent), 10)), 32)
	digits = bytes.TrimRight(digits, "0")
	exact = !n.lost && (len(digits) == 0 || spells(f, digits, -1, 32))
	if n.negative {
		f = -f
	}
	return f, exact
}

// spells reports whether f, printed to a precision, has exactly these digits.
func spells(f float64, digits []byte, precision, bitSize int) bool {
	var space [40]byte
	mantissa, _, _ := bytes.Cut(strconv.AppendFloat(space[:0], f, 'e', precision, bitSize), []byte{'e'})
	return mantissa[0] == digits[0] && bytes.Equal(mantissa[min(2, len(mantissa)):], digits[1:])
}
