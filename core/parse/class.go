package parse

import "bytes"

// Classes is a set of the rough kinds of text that cells have. It tells a card
// number from a city, and so where a value belongs, without knowing any type.
type Classes uint8

// The classes. A blank cell has none.
const (
	ShortNumber Classes = 1 << iota
	LongNumber          // a phone or a card, also with spaces or dashes
	LongCode            // letters with many digits, as in an IBAN
	Address             // for e-mail
	Time
	Words
	AnyClass = Words<<1 - 1

	// Identifying are the classes whose values each name one person or account.
	Identifying = LongNumber | LongCode | Address
)

// longDigits is the length of a short phone number.
const longDigits = 7

// ClassOf is the class of one cell.
func ClassOf(text []byte) Classes {
	text = trim(text)
	if IsNullWord(text) {
		return 0
	}
	if _, isTime := readMoment(text); isTime {
		return Time
	}
	digits, letters := 0, 0
	for _, b := range text {
		if b-'0' <= 9 {
			digits++
		} else if b|0x20-'a' < 26 || b >= 0x80 {
			letters++
		}
	}
	at := bytes.IndexByte(text, '@')
	switch {
	case at > 0 && bytes.IndexByte(text[at:], '.') > 1:
		return Address
	case digits >= longDigits && letters == 0:
		return LongNumber
	case digits >= longDigits:
		return LongCode
	case digits > 0 && letters == 0:
		return ShortNumber
	}
	return Words
}

// IsIdentifierAmong reports whether a supposed header is rather one more of the identifiers below it.
func IsIdentifierAmong(header []byte, below Classes) bool {
	class := ClassOf(header)
	isDay := class == LongNumber && len(header) <= len("20240131") // which may well head a column of amounts
	return class&below&Identifying != 0 && !isDay
}

// An Identifier is the name of an identifying class in a recipe.
type Identifier string

var identifiers = map[Classes]Identifier{LongNumber: "long-number", LongCode: "long-code", Address: "e-mail"}

// Identifier names one identifying class, and gives nothing for any other.
func (c Classes) Identifier() Identifier { return identifiers[c] }

// Class is the class of that name, or none.
func (id Identifier) Class() Classes {
	for class, name := range identifiers {
		if name == id {
			return class
		}
	}
	return 0
}
