package parse

import (
	"bytes"
	"unicode"
)

// The units of a Reader, besides a currency's sign.
const (
	Percent  = "%"
	AnyUnit  = "*"        // in evidence, it means that the units differ
	Fraction = "fraction" // a percentage stands for its hundredths
)

// units pairs each way to write a unit with its one name. Of two that start or end alike, the longer is first.
var units = [][2]string{
	{"%", Percent}, {"％", Percent}, {"US$", "$"}, {"HK$", "HK$"}, {"NT$", "NT$"}, {"R$", "R$"}, {"A$", "A$"},
	{"C$", "C$"}, {"$", "$"},
	{"＄", "$"}, {"USD", "$"}, {"美元", "$"}, {"€", "€"}, {"EUR", "€"}, {"£", "£"}, {"￡", "£"}, {"GBP", "£"},
	{"¥", "¥"}, {"￥", "¥"},
	{"元", "¥"}, {"CNY", "¥"}, {"RMB", "¥"}, {"円", "円"}, {"₹", "₹"}, {"₩", "₩"}, {"₽", "₽"}, {"₺", "₺"}, {"zł", "zł"},
	{"CHF", "CHF"},
}

// An amount is a number with what was written round it.
type amount struct {
	number
	unit       string
	markedLoss bool // it is negative by brackets or by a minus at its end
}

// readAmount reads 12, $12, -$12, $-12, ($12), $(12), 12-, 12 € and 12%, and the '-12 that guards a spreadsheet.
func readAmount(text []byte, spelling Spelling) (a amount, ok bool) {
	if len(text) > 0 && text[len(text)-1]-'0' <= 9 &&
		(text[0]-'0' <= 9 || len(text) > 1 && text[0] == '-' && text[1]-'0' <= 9) {
		a.number, ok = readNumber(text, spelling)
		return a, ok
	}
	if !bytes.ContainsFunc(text, unicode.IsDigit) {
		return a, false
	}
	if len(text) > 1 && text[0] == '\'' && (text[1] == '-' || text[1] == '+') {
		text = text[1:]
	}
	signs, negative := 0, false
	if sign := len(text) - len(bytes.TrimLeft(text, "-+−")); sign > 0 && sign <= len("−") {
		if rest, unit := cutUnit(text[sign:], bytes.CutPrefix); unit != "" {
			signs, negative, text, a.unit = 1, text[0] != '+', rest, unit
		}
	}
	for range 2 { // the unit may be inside the brackets or outside them
		if a.unit == "" {
			text, a.unit = cutEitherUnit(text)
		}
		if rest, isMarked := cutLoss(text); isMarked {
			signs, negative, text, a.markedLoss = signs+1, true, rest, true
		}
	}
	a.number, ok = readNumber(text, spelling)
	if signs > 0 {
		ok = ok && signs == 1 && !a.negative && text[0] != '+'
		a.negative = negative
	}
	return a, ok
}

func cutLoss(text []byte) (rest []byte, found bool) {
	for _, marks := range [][2]string{{"(", ")"}, {"（", "）"}, {"", "-"}} {
		if len(text) > len(marks[0])+len(marks[1]) && bytes.HasPrefix(text, []byte(marks[0])) &&
			bytes.HasSuffix(text, []byte(marks[1])) {
			return text[len(marks[0]) : len(text)-len(marks[1])], true
		}
	}
	return text, false
}

func cutEitherUnit(text []byte) (rest []byte, unit string) {
	if len(text) > 0 && text[0]-'0' > 9 {
		rest, unit = cutUnit(text, bytes.CutPrefix)
		if unit != "" && unit != Percent {
			return rest, unit
		}
	}
	if len(text) > 0 && text[len(text)-1]-'0' > 9 {
		return cutUnit(text, bytes.CutSuffix)
	}
	return text, ""
}

func cutUnit(text []byte, cut func(text, unit []byte) ([]byte, bool)) (rest []byte, unit string) {
	for _, u := range units {
		if text[0] != u[0][0] && text[len(text)-1] != u[0][len(u[0])-1] {
			continue
		}
		if rest, found := cut(text, []byte(u[0])); found {
			return bytes.TrimSpace(rest), u[1]
		}
	}
	return text, ""
}

// UnitOf is the unit of a cell that is an amount, or nothing.
func UnitOf(text []byte) string {
	for _, spelling := range []Spelling{ThousandsComma, DecimalComma} {
		if a, ok := readAmount(trim(text), spelling); ok {
			return a.unit
		}
	}
	return ""
}

// isBare reports whether it has no unit where one would matter. Among percentages, 0.5 could be 50%.
func (a amount) isBare() bool { return a.unit == "" && a.digits != 0 }

func (r Reader) takesUnit(a amount) bool {
	switch r.Unit {
	case AnyUnit:
		return true
	case Percent:
		return a.unit == Percent || a.unit == "" && !a.isBare()
	case Fraction:
		return a.unit == Percent || a.unit == ""
	}
	return a.unit == r.Unit || a.unit == ""
}
