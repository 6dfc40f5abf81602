package sql

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A TokenKind is what a piece of text is.
type TokenKind uint8

// The kinds of token.
const (
	End        TokenKind = iota // of the text
	Word                        // a name, or a keyword that is not reserved
	Keyword                     // a reserved word
	QuotedName                  // in back-quotes
	String                      // in single or double quotes
	Number
	Symbol
	Comment
	Unclosed // a string, a quoted name or a comment that does not end
	Invalid  // one character that HiveQL has no use for
)

// A Token is one piece of the text. Words and keywords are in lower case, and all else is as written.
type Token struct {
	Pos
	Kind TokenKind
	Text string
}

// Lex cuts any text into tokens, of which the last is End. Only white space lies between them.
func Lex(text string) []Token {
	var tokens []Token
	for at := 0; ; {
		at = len(text) - len(strings.TrimLeft(text[at:], " \t\r\n"))
		if at == len(text) {
			return append(tokens, Token{Pos: Pos{at, at}})
		}
		kind, size := scan(text[at:])
		token := Token{Pos{at, at + size}, kind, text[at : at+size]}
		if kind == Word {
			token.Text = strings.ToLower(token.Text)
			if IsReserved(token.Text) {
				token.Kind = Keyword
			}
		}
		tokens, at = append(tokens, token), at+size
	}
}

// scan measures the token that text starts with.
func scan(text string) (kind TokenKind, size int) {
	switch first := text[0]; {
	case strings.HasPrefix(text, "--"):
		return Comment, lineLength(text)
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return Comment, end + 4
		}
		return Unclosed, len(text)
	case first == '\'' || first == '"':
		return scanString(text)
	case first == '`':
		return scanQuotedName(text)
	case isWordByte(first):
		// The longer reading wins, so 01_score is a name and 1L is a number.
		word, number := span(text, isWordByte), numberLength(text)
		if number >= word {
			return Number, number
		}
		return Word, word
	}
	for _, symbol := range []string{"<=>", "<=", ">=", "<>", "!=", "==", "||"} {
		if strings.HasPrefix(text, symbol) {
			return Symbol, len(symbol)
		}
	}
	if strings.IndexByte("()[],.;:+-*/%&|^~=<>!", text[0]) >= 0 {
		return Symbol, 1
	}
	_, size = utf8.DecodeRuneInString(text)
	return Invalid, size
}

func lineLength(text string) int {
	return span(text, func(b byte) bool { return b != '\n' && b != '\r' })
}

func scanString(text string) (TokenKind, int) {
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case text[0]:
			return String, at + 1
		}
	}
	return Unclosed, len(text)
}

func scanQuotedName(text string) (TokenKind, int) {
	at := 1
	for ; at < len(text) && text[at] != '\n' && text[at] != '\r'; at++ {
		if strings.HasPrefix(text[at:], "``") {
			at++
		} else if text[at] == '`' {
			return QuotedName, at + 1
		}
	}
	return Unclosed, at
}

// numberLength measures digits with any fraction, exponent and suffix. Y, S and L follow only whole numbers.
func numberLength(text string) int {
	whole := span(text, isDigit)
	if whole == 0 {
		return 0
	}
	size := whole
	if hasPrefix(text[size:], ".") {
		size += 1 + span(text[size+1:], isDigit)
	}
	for _, exponent := range []string{"e", "e+", "e-"} {
		if rest := text[size:]; hasPrefix(rest, exponent) && span(rest[len(exponent):], isDigit) > 0 {
			size += len(exponent) + span(rest[len(exponent):], isDigit)
			break
		}
	}
	switch rest := text[size:]; {
	case hasPrefix(rest, "bd"):
		return size + 2
	case hasPrefix(rest, "d"), size == whole && (hasPrefix(rest, "y") || hasPrefix(rest, "s") || hasPrefix(rest, "l")):
		return size + 1
	}
	return size
}

// hasPrefix ignores letter case.
func hasPrefix(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// span counts the bytes at the start of text that pass a test.
func span(text string, passes func(byte) bool) (size int) {
	for size < len(text) && passes(text[size]) {
		size++
	}
	return size
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func isWordByte(b byte) bool {
	return b < utf8.RuneSelf && (unicode.IsLetter(rune(b)) || isDigit(b) || b == '_')
}

// reserved is the words that Hive 3.1's parser takes as names only in back-quotes.
const reserved = " all alter and any application array as authorization between bigint binary boolean both by case" +
	" cast char column commit conf constraint create cross cube current current_date current_timestamp cursor" +
	" database date decimal delete describe distinct double drop else end except exchange exists extended external" +
	" extract false fetch float floor following for foreign from full function grant group grouping having if import" +
	" in inner insert int integer intersect interval into is join lateral left less like local macro map merge minus" +
	" more none not null numeric of on only or order out outer over partition percent preceding precision preserve" +
	" primary procedure range reads reduce references regexp revoke right rlike rollback rollup row rows select set" +
	" smallint start sync table tablesample then time timestamp timestamplocaltz to transform trigger true truncate" +
	" unbounded union unique uniquejoin update user using values varchar when where window with "

// IsReserved reports whether a word, in lower case, needs back-quotes to be a name.
func IsReserved(word string) bool { return among(reserved, word) }

// among reports whether a word is in a list that has a space before and after each.
func among(list, word string) bool { return strings.Contains(list, " "+word+" ") }
