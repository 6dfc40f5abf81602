package sql

import (
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// literal reads a constant, if one is there.
func (p *parser) literal() *Literal {
	first, l := p.peek(0), &Literal{}
	isValid := true
	switch {
	case first.Kind == String:
		var text strings.Builder
		for p.peek(0).Kind == String { // Hive joins neighbours, so 'it''s' is its
			text.WriteString(unquote(p.advance().Text))
		}
		l.Text = text.String()
	case first.Kind == Number:
		l.Type, l.Text, isValid = number(p.advance().Text)
	case p.take("null"):
		l.Type = table.Void.Type()
	case p.take("true"), p.take("false"):
		l.Type, l.Text = table.Boolean.Type(), first.Text
	case p.peek(1).Kind == String && p.take("date"):
		l.Type = table.Date.Type()
		l.Text, isValid = moment(unquote(p.advance().Text), "2006-1-2", time.DateOnly)
	case p.peek(1).Kind == String && p.take("timestamp"):
		l.Type = table.Timestamp.Type()
		l.Text, isValid = moment(unquote(p.advance().Text), "2006-1-2 15:4:5", time.DateTime+".999999999")
	default:
		return nil
	}
	l.Pos = p.since(first.Start)
	if !isValid {
		panic(Fault(l.Pos, notice.SQLLiteral, "found", shorten(p.source(l.Pos)), "type", l.Type))
	}
	return l
}

// moment checks a date or a time, whose time of day may be left out, and spells it in full.
func moment(text, loose, full string) (spelled string, isValid bool) {
	t, err := time.Parse(loose, text)
	if err != nil {
		t, err = time.Parse("2006-1-2", text)
	}
	return t.Format(full), err == nil && t.Year() > 0
}

// wholeLiterals are the types of whole numbers, in the order of their kinds, and then a long one with no suffix.
var wholeLiterals = []struct {
	suffix string
	kind   table.Kind
	bits   int
}{
	{"Y", table.TinyInt, 8}, {"S", table.SmallInt, 16}, {"", table.Int, 32}, {"L", table.BigInt, 64},
	{"", table.BigInt, 64},
}

// number gives a Number token its type. With no suffix that is the first of int, bigint, decimal and double to fit.
func number(token string) (t table.Type, text string, isValid bool) {
	text = strings.TrimRight(token, "YSLBDyslbd")
	suffix := strings.ToUpper(token[len(text):])
	for _, whole := range wholeLiterals {
		n, err := strconv.ParseInt(text, 10, whole.bits)
		if suffix == whole.suffix && (err == nil || suffix != "") {
			return whole.kind.Type(), strconv.FormatInt(n, 10), err == nil
		}
	}
	if suffix == "BD" || suffix == "" && !strings.ContainsAny(text, "eE") {
		t, digits, fits := decimal(text)
		if fits || suffix == "BD" {
			return t, digits, fits
		}
	}
	_, err := strconv.ParseFloat(text, 64)
	return table.Double.Type(), text, err == nil
}

// decimal spells a number plainly, rounded to 38 digits. As in Hive, zeros at either end count for nothing.
func decimal(text string) (t table.Type, plain string, fits bool) {
	widest := table.DecimalOf(table.MaxDigits, 0)
	_, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	if len(exponent) > 4 || len(text) > 1000 { // either would be slow to expand
		return widest, "", false
	}
	value, _ := new(big.Rat).SetString(text) // the lexer has checked it
	wholeDigits := func(text string) int { return span(strings.TrimLeft(text, "0"), isDigit) }
	plain = value.FloatString(max(0, table.MaxDigits-wholeDigits(value.FloatString(table.MaxDigits))))
	whole, fraction, _ := strings.Cut(plain, ".")
	fraction = strings.TrimRight(fraction, "0")
	precision := max(1, wholeDigits(whole)+len(fraction))
	if precision > table.MaxDigits {
		return widest, "", false
	}
	return table.DecimalOf(precision, len(fraction)), strings.TrimSuffix(whole+"."+fraction, "."), true
}

// unquote is the value of a String token.
func unquote(token string) string {
	var units []uint16 // two escapes can make one character
	for rest := token[1 : len(token)-1]; rest != ""; {
		before, after, isEscape := strings.Cut(rest, `\`)
		units, rest = append(units, utf16.Encode([]rune(before))...), after
		if isEscape {
			units, rest = unescape(units, after)
		}
	}
	return string(utf16.Decode(units))
}

// unescape appends what the text after a backslash stands for, and returns the text that is left.
func unescape(units []uint16, text string) ([]uint16, string) {
	if len(text) >= 5 && text[0] == 'u' {
		if unit, err := strconv.ParseUint(text[1:5], 16, 16); err == nil {
			return append(units, uint16(unit)), text[5:]
		}
	}
	if len(text) >= 3 {
		if unit, err := strconv.ParseUint(text[:3], 8, 7); err == nil {
			return append(units, uint16(unit)), text[3:]
		}
	}
	if at := strings.IndexByte(`0bnrtZ\`, text[0]); at >= 0 {
		return append(units, uint16("\x00\b\n\r\t\x1a\\"[at])), text[1:]
	}
	if text[0] == '%' || text[0] == '_' { // LIKE needs to see these escapes
		return append(units, '\\'), text
	}
	return units, text
}

// printLiteral spells a constant so that every engine gives it its type.
func printLiteral(l *Literal) string {
	switch t := l.Type; {
	case t.Kind == table.Void:
		return "NULL"
	case t.Kind == table.Boolean:
		return strings.ToUpper(l.Text)
	case t.IsWhole():
		return printWhole(l)
	case t.Kind == table.Double && strings.Trim(l.Text, "0123456789+-.eE") == "":
		if strings.ContainsAny(l.Text, "eE") {
			return l.Text
		}
		return l.Text + "D"
	case t.Kind == table.String, t.Kind == table.Decimal, t.IsTime():
		return hive.Literal(t, &l.Text)
	}
	return "CAST(" + hive.String(l.Text) + " AS " + l.Type.String() + ")"
}

func printWhole(l *Literal) string {
	digits := strings.TrimPrefix(l.Text, "-")
	if plain, _, _ := number(digits); plain == l.Type {
		return l.Text
	}
	suffix := wholeLiterals[l.Type.Kind-table.TinyInt].suffix
	if t, _, isValid := number(digits + suffix); isValid && t == l.Type {
		return l.Text + suffix
	}
	// The least value of a type has no literal, since its digits alone do not fit.
	return "CAST(" + l.Text + " AS " + l.Type.String() + ")"
}
