package expr

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"hiveprep/core/notice"
)

// respell turns a pattern of Java's into one of Go's, with some text for $. It refuses by name what Go's engine lacks.
func respell(source, dollar string) (string, error) {
	var out strings.Builder
	flags := []string{""} // those that are on, in each group that is open
	inClass, follows := false, byte(0)
	for rest := source; rest != ""; {
		if feature := missingFeature(rest, inClass, follows); feature != "" {
			return "", notice.New(notice.PatternUnsupported, "pattern", source, "feature", feature)
		}
		piece, size := rest[:1], 1
		follows = rest[0]
		switch on := flags[len(flags)-1]; {
		case strings.HasPrefix(rest, `\Z`):
			piece, size = dollar, 2
		case rest[0] == '\\' && len(rest) > 1:
			piece, size = respellEscape(rest, inClass)
		case rest[0] == '[':
			// A bracket straight after the opening one is a member.
			size = len(rest) - len(strings.TrimPrefix(strings.TrimPrefix(rest[1:], "^"), "]"))
			piece, inClass = rest[:size], true
		case rest[0] == ']':
			inClass = false
		case inClass:
		case rest[0] == '.' && !strings.Contains(on, "s"):
			piece = notBreak
		case rest[0] == '$' && !strings.Contains(on, "m"):
			piece = dollar
		case rest[0] == '(':
			flags = openGroup(flags, rest)
		case rest[0] == ')' && len(flags) > 1:
			flags = flags[:len(flags)-1]
		}
		out.WriteString(piece)
		rest = rest[size:]
	}
	return out.String(), nil
}

// openGroup adds the flags of the group that rest starts with. A group such as (?s) sets those of the one round it too.
func openGroup(flags []string, rest string) []string {
	on := flags[len(flags)-1]
	letters, isSpecial := strings.CutPrefix(rest, "(?")
	if !isSpecial {
		return append(flags, on)
	}
	after := strings.TrimLeft(letters, "ims-")
	set, cleared, _ := strings.Cut(letters[:len(letters)-len(after)], "-")
	on += set
	for _, letter := range cleared {
		on = strings.ReplaceAll(on, string(letter), "")
	}
	if strings.HasPrefix(after, ")") {
		flags[len(flags)-1] = on
	}
	return append(flags, on)
}

func missingFeature(rest string, inClass bool, follows byte) string {
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(rest, prefix) })
	}
	switch {
	case inClass && starts("[", "&&"):
		return "nested-class"
	case inClass:
	case starts("(?=", "(?!", "(?<=", "(?<!"):
		return "look-around"
	case starts(`\k`), len(rest) > 1 && rest[0] == '\\' && rest[1] >= '1' && rest[1] <= '9':
		return "back-reference"
	case starts("(?U"): // it is Unicode's classes in Java, and lazy repeats in Go
		return "unicode-flag"
	case starts("(?>"), rest[0] == '+' && strings.IndexByte("*+?}", follows) >= 0:
		return "possessive"
	}
	return ""
}

// respellEscape gives Go's form of the escape that rest starts with, and its length there.
func respellEscape(rest string, inClass bool) (piece string, size int) {
	class := func(members string) string {
		if inClass {
			return members
		}
		return "[" + members + "]"
	}
	negation := map[byte]string{'S': "^", 'P': "^"}[rest[1]]
	switch letter := rest[1]; {
	case letter >= utf8.RuneSelf:
		return "", 1
	case letter == 'Q':
		quoted, _, _ := strings.Cut(rest[2:], `\E`)
		return strings.ReplaceAll(regexp.QuoteMeta(quoted), "-", `\-`), min(len(quoted)+4, len(rest))
	case letter == 'u' && len(rest) >= 6:
		return `\x{` + rest[2:6] + "}", 6
	case letter == 's' || letter == 'S':
		return class("[:" + negation + "space:]"), 2
	case letter == 'h':
		return class(`\t\p{Zs}\x{180e}`), 2
	case letter == 'v':
		return class(`\v\f` + lineBreaks), 2
	case letter == 'R':
		return `(?:\r\n|[\v\f` + lineBreaks + "])", 2
	case (letter == 'p' || letter == 'P') && strings.HasPrefix(rest[2:], "{") && strings.Contains(rest, "}"):
		name, _, _ := strings.Cut(rest[3:], "}")
		const posix = " Lower Upper ASCII Alpha Digit Alnum Punct Graph Print Blank Cntrl XDigit Space "
		if strings.Contains(posix, " "+name+" ") {
			return class("[:" + negation + strings.ToLower(name) + ":]"), len(name) + 4
		}
		return rest[:3] + strings.TrimPrefix(strings.TrimPrefix(name, "Is"), "script=") + "}", len(name) + 4
	}
	return rest[:2], 2
}
