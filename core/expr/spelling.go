package expr

import (
	"bytes"
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"hiveprep/core/table"
)

// This file reads and writes numbers as Hive's casts do. Package parse is for files, and takes far more spellings.

const digitCharacters = "0123456789"

// trimControls is Java's String.trim.
func trimControls(text []byte) []byte {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	for len(text) > 0 && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	return text
}

func isDigit(b byte) bool { return b-'0' <= 9 }

func areDigits(text []byte) bool { return len(bytes.TrimLeft(text, digitCharacters)) == 0 }

func cutSign(text []byte) (rest []byte, isNegative bool) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

// mayBeNumber is the quick test with which Hive turns away some short texts that it could otherwise read.
func mayBeNumber(text []byte) bool {
	return len(text) > 2 || bytes.ContainsAny(text, digitCharacters)
}

// parseWhole drops any fraction. It gives table.Null for what is no number.
func parseWhole(text []byte) int64 {
	unsigned, isNegative := cutSign(bytes.Trim(text, " \t\n\v\f\r"))
	whole, fraction, _ := bytes.Cut(unsigned, []byte("."))
	if len(unsigned) == 0 || !mayBeNumber(text) || !areDigits(fraction) {
		return table.Null
	}
	x := int64(0)
	for _, digit := range whole {
		if !isDigit(digit) || x > (math.MaxInt64-int64(digit-'0'))/10 {
			return table.Null
		}
		x = x*10 + int64(digit-'0')
	}
	if isNegative {
		return -x
	}
	return x
}

func bitSize(kind table.Kind) int {
	if kind == table.Float {
		return 32
	}
	return 64
}

// parseFloat is Java's Double.parseDouble. It gives the value as it is held, or table.Null.
func parseFloat(text []byte, kind table.Kind) int64 {
	text = trimControls(text)
	unsigned, _ := cutSign(text)
	switch {
	case string(unsigned) == "NaN":
		return table.FromFloat(math.NaN())
	case string(unsigned) == "Infinity":
	case len(unsigned) == 0 || !isDigit(unsigned[0]) && unsigned[0] != '.' || bytes.IndexByte(text, '_') >= 0:
		return table.Null
	case strings.IndexByte("dDfF", text[len(text)-1]) >= 0:
		text = text[:len(text)-1]
	}
	f, err := strconv.ParseFloat(string(text), bitSize(kind))
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return table.Null
	}
	return table.FromFloat(f)
}

// appendJavaFloat is Java's Double.toString, or Float.toString.
func appendJavaFloat(dst []byte, f float64, kind table.Kind) []byte {
	size := math.Abs(f)
	if !(size <= math.MaxFloat64) {
		return table.AppendValue(dst, double, table.FromFloat(f))
	}
	format := byte('E')
	if size == 0 || size >= 1e-3 && size < 1e7 {
		format = 'f'
	}
	var room [32]byte
	digits, exponent, hasExponent := bytes.Cut(strconv.AppendFloat(room[:0], f, format, -1, bitSize(kind)), []byte("E"))
	dst = append(dst, digits...)
	if bytes.IndexByte(digits, '.') < 0 {
		dst = append(dst, ".0"...)
	}
	if hasExponent {
		dst = strconv.AppendInt(append(dst, 'E'), parseWhole(exponent), 10)
	}
	return dst
}

// parseDecimal reads a number as digits times 10^-scale. The digits are nil for what is no number.
func parseDecimal(text []byte) (digits *big.Int, scale int) {
	text, isNegative := cutSign(bytes.Trim(text, " "))
	if at := bytes.IndexAny(text, "eE"); at >= 0 {
		exponent, err := strconv.Atoi(string(text[at+1:]))
		if err != nil || exponent > 400 || exponent < -400 {
			return nil, 0
		}
		text, scale = text[:at], -exponent
	}
	whole, fraction, _ := bytes.Cut(text, []byte("."))
	if len(whole)+len(fraction) == 0 || !areDigits(whole) || !areDigits(fraction) {
		return nil, 0
	}
	// No decimal has room for more digits than these, and reading a million would take long.
	whole, fraction = bytes.TrimLeft(whole, "0"), fraction[:min(len(fraction), 500)]
	if len(whole) > 500 {
		return nil, 0
	}
	digits, _ = new(big.Int).SetString("0"+string(whole)+string(fraction), 10)
	if isNegative {
		digits.Neg(digits)
	}
	return digits, scale + len(fraction)
}

func (c *call) putSpelledDecimal(text []byte) {
	x, scale, digits := int64(0), -1, 0
	for _, b := range text { // most are a few digits and a point
		switch {
		case isDigit(b) && digits < table.MaxPrecision:
			x, digits = x*10+int64(b-'0'), digits+1
		case b == '.' && scale < 0:
			scale = digits
		default:
			c.putBig(parseDecimal(text))
			return
		}
	}
	if scale < 0 {
		scale = digits
	}
	if digits > 0 {
		c.putScaled(x, digits-scale)
	}
}
