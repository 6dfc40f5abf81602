package expr

import (
	"bytes"
	"encoding/hex"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

func numberSpellings() []function {
	return []function{
		{"format_number", "format_number(1234567.891, 2) → 1,234,567.89",
			compiling(1, compileNumberFormat, formatNumber)},
		{"hex", "hex(255) → FF", bindHex},
		{"conv", "conv('ff', 16, 2) → 11111111", simple("string int int → string", conv)},
	}
}

func bindHex(e *Expr) (*Expr, error) {
	if len(e.Args) == 1 && e.Args[0].Type.IsWhole() {
		return simple("bigint → string", func(c *call) {
			c.putString(strings.ToUpper(strconv.FormatUint(uint64(c.int(0)), 16)))
		})(e)
	}
	return ofBytes("string", "→ string", func(c *call) {
		c.putString(strings.ToUpper(hex.EncodeToString(c.binary(0))))
	})(e)
}

// conv reads digits up to the first that the base lacks, as 64 bits without a sign. A negative base writes a sign.
func conv(c *call) {
	from, to := c.int(1), c.int(2)
	digits, isNegative := bytes.CutPrefix(c.text(0), []byte("-"))
	if from < 2 || from > 36 || abs(to) < 2 || abs(to) > 36 {
		return
	}
	x := uint64(0)
	for _, character := range digits {
		digit, err := strconv.ParseUint(string(rune(character)), int(from), 8)
		if err != nil {
			break
		}
		high, low := bits.Mul64(x, uint64(from))
		x = low + digit
		if high > 0 || x < low {
			x = math.MaxUint64
			break
		}
	}
	isHigh := int64(x) < 0
	switch {
	case isNegative && to > 0 && isHigh:
		x = math.MaxUint64
	case isNegative && to > 0, to < 0 && isHigh:
		x = -x
	}
	spelled := strings.ToUpper(strconv.FormatUint(x, int(abs(to))))
	if to < 0 && (isNegative || isHigh) {
		spelled = "-" + spelled
	}
	c.putString(spelled)
}

// A numberFormat is the part of Java's DecimalFormat that has digits, groups, a point, a percent sign and plain text.
type numberFormat struct {
	prefix, suffix          string
	leastWhole, group       int
	leastPlaces, mostPlaces int
}

func compileNumberFormat(pattern string) (any, error) {
	const marks = "#0,."
	start, end := strings.IndexAny(pattern, marks), strings.LastIndexAny(pattern, marks)+1
	if start < 0 || strings.Trim(pattern[start:end], marks) != "" || strings.ContainsAny(pattern, ";'‰¤") {
		return nil, notice.New(notice.BadFormat, "pattern", pattern)
	}
	whole, fraction, _ := strings.Cut(pattern[start:end], ".")
	if strings.ContainsAny(fraction, ",.") {
		return nil, notice.New(notice.BadFormat, "pattern", pattern)
	}
	f := numberFormat{prefix: pattern[:start], suffix: pattern[end:], leastWhole: strings.Count(whole, "0")}
	f.leastPlaces, f.mostPlaces = strings.Count(fraction, "0"), len(fraction)
	if comma := strings.LastIndexByte(whole, ','); comma >= 0 {
		f.group = len(whole) - comma - 1
	}
	if f.leastWhole+f.leastPlaces == 0 && whole != "" {
		f.leastWhole = 1
	}
	return f, nil
}

func formatNumber(e *Expr) (*Expr, error) {
	if len(e.Args) > 0 && !e.Args[0].Type.IsNumber() && e.Args[0].Type.Kind != table.Void {
		return nil, e.wrongTypes()
	}
	if e.ready != nil {
		return simple("_ text → string", func(c *call) { c.putFormatted(c.ready.(numberFormat)) })(e)
	}
	return simple("_ int → string", func(c *call) {
		places := int(min(c.int(1), 340)) // the most that Java writes for a double
		if places < 0 {
			c.err = notice.New(notice.BadFormat, "pattern", places)
			return
		}
		c.putFormatted(numberFormat{leastWhole: 1, group: 3, leastPlaces: places, mostPlaces: places})
	})(e)
}

func (c *call) putFormatted(f numberFormat) {
	spelled, isNegative := strings.CutPrefix(c.roundedDigits(f), "-")
	whole, fraction, _ := strings.Cut(spelled, ".")
	whole, fraction = strings.TrimLeft(whole, "0"), strings.TrimRight(fraction, "0")
	if spelled == "∞" || spelled == "\ufffd" {
		f.leastWhole, f.leastPlaces, f.group = 0, 0, 0
	}
	whole = strings.Repeat("0", max(f.leastWhole-len(whole), 0)) + whole
	fraction += strings.Repeat("0", max(f.leastPlaces-len(fraction), 0))
	buf := c.buf()
	if isNegative {
		buf = append(buf, '-')
	}
	buf = append(buf, f.prefix...)
	for i := range len(whole) {
		if f.group > 0 && i > 0 && (len(whole)-i)%f.group == 0 {
			buf = append(buf, ',')
		}
		buf = append(buf, whole[i])
	}
	if fraction != "" {
		buf = append(append(buf, '.'), fraction...)
	}
	c.putAppended(append(buf, f.suffix...))
}

// roundedDigits spells the first argument with no more than a format's places, rounding a half to the even neighbour.
func (c *call) roundedDigits(f numberFormat) string {
	shift := 0
	if strings.Contains(f.prefix+f.suffix, "%") {
		shift = 2
	}
	if t := c.args[0].Type; !t.IsFloating() {
		digits := roundDigits(c.big(0), t.Scale-shift, f.mostPlaces, true)
		spelled := strings.Repeat("0", f.mostPlaces) + strings.TrimPrefix(digits.String(), "-")
		point := len(spelled) - f.mostPlaces
		return "-"[:max(-c.big(0).Sign(), 0)] + spelled[:point] + "." + spelled[point:]
	}
	x := c.float(0) * float64(table.Pow10[shift])
	spelled := strconv.FormatFloat(x, 'f', -1, 64)
	if _, fraction, _ := strings.Cut(spelled, "."); len(fraction) > f.mostPlaces {
		return strconv.FormatFloat(x, 'f', f.mostPlaces, 64)
	}
	if strange, is := map[string]string{"+Inf": "∞", "-Inf": "-∞", "NaN": "\ufffd"}[spelled]; is {
		return strange
	}
	return spelled
}
