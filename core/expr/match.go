package expr

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

func patternFunctions() []function {
	return []function{
		{"like", "'hive' LIKE 'h_v%' → true",
			compiling(1, compileLike, simple("string string → boolean", func(c *call) {
				if matches, ok := c.prepared(1).(func([]byte) bool); ok {
					c.putBool(matches(c.text(0)))
				}
			}))},
		{"rlike, regexp", "'a12' RLIKE '[0-9]+$' → true", matching("text text → boolean", func(c *call, p *pattern) {
			c.putBool(p.source != "" && p.engine(c.text(0)).Match(c.text(0)))
		})},
		{"regexp_replace", "regexp_replace('a1b22', '[0-9]+', '#') → a#b#", compiling(1, compilePattern, bindReplace)},
		{"regexp_extract", `regexp_extract('Heat (1995)', '\\((\\d+)\\)', 1) → 1995`,
			matching("string string int? → string", regexpExtract)},
		{"split", `split('a|b', '\\|') → ["a","b"]`, matching("any any → array<string>", func(c *call, p *pattern) {
			c.putTexts(p.split(c.text(0), -1))
		})},
		{"str_to_map", `str_to_map('a:1,b:2') → {"a":"1","b":"2"}`, bindToMap},
	}
}

// matching binds a function whose second argument is a regular expression.
//
//go:noinline
func matching(signature string, f func(c *call, p *pattern)) binder {
	return dear(compiling(1, compilePattern, simple(signature, func(c *call) {
		if p, ok := c.prepared(1).(*pattern); ok {
			f(c, p)
		}
	})))
}

// compileLike gives a test of a text. A pattern with % only at its ends needs no regular expression.
func compileLike(like string) (any, error) {
	inner, hasAnyStart := strings.CutPrefix(like, "%")
	hasAnyEnd := strings.HasSuffix(inner, "%") && !strings.HasSuffix(inner, `\%`)
	if hasAnyEnd {
		inner = inner[:len(inner)-1]
	}
	if strings.Count(inner, "%")+strings.Count(inner, "_") == strings.Count(inner, `\%`)+strings.Count(inner, `\_`) {
		part := []byte(strings.ReplaceAll(strings.ReplaceAll(inner, `\%`, "%"), `\_`, "_"))
		test := bytes.Equal
		switch {
		case hasAnyStart && hasAnyEnd:
			test = bytes.Contains
		case hasAnyStart:
			test = bytes.HasSuffix
		case hasAnyEnd:
			test = bytes.HasPrefix
		}
		return func(text []byte) bool { return test(text, part) }, nil
	}
	// In such a pattern Hive's wildcards stop at a line break.
	wildcards := strings.NewReplacer(`\\%`, "%", `\\_`, "_", "%", notBreak+"*", "_", notBreak)
	engine, err := regexp.Compile(`\A` + wildcards.Replace(regexp.QuoteMeta(like)) + `\z`)
	if err != nil {
		return nil, notice.New(notice.BadPattern, "pattern", like)
	}
	return engine.Match, nil
}

func bindReplace(e *Expr) (*Expr, error) {
	p, _ := e.ready.(*pattern)
	if p != nil && p.tail != nil && len(e.Args) == 3 && e.Args[2].key == text("").key {
		return cutting("string string string", func(c *call) []byte { return p.tail.before(c.text(0)) })(e)
	}
	return matching("string string string → string", regexpReplace)(e)
}

func regexpReplace(c *call, p *pattern) {
	text, buf, done := c.text(0), c.buf(), 0
	for _, match := range p.matches(text, -1) {
		buf = c.expand(append(buf, text[done:match[0]]...), p, match)
		done = match[1]
		if c.err != nil {
			return
		}
	}
	c.putAppended(append(buf, text[done:]...))
}

// expand appends the replacement, in which $1 and ${name} are groups, and a backslash escapes.
func (c *call) expand(dst []byte, p *pattern, match []int) []byte {
	for rest := c.text(2); len(rest) > 0 && c.allows(int64(len(dst)-len(c.buf())-len(c.text(0)))); {
		group := -1
		switch {
		case rest[0] == '\\' && len(rest) > 1:
			dst, rest = append(dst, rest[1]), rest[2:]
			continue
		case rest[0] != '$' && rest[0] != '\\':
			dst, rest = append(dst, rest[0]), rest[1:]
			continue
		case rest[0] == '$':
			group, rest = p.cutGroup(rest[1:])
		}
		if group < 0 || 2*group >= len(match) {
			c.err = notice.New(notice.BadGroup, "group", c.string(2), "pattern", p.source)
			break
		}
		if match[2*group] >= 0 {
			dst = append(dst, c.text(0)[match[2*group]:match[2*group+1]]...)
		}
	}
	return dst
}

// cutGroup reads {name}, or as many digits as make the number of a group. It gives -1 for neither.
func (p *pattern) cutGroup(text []byte) (group int, rest []byte) {
	if name, rest, isClosed := bytes.Cut(text, []byte("}")); isClosed && text[0] == '{' {
		return p.plain.SubexpIndex(string(name[1:])), rest
	}
	if len(text) == 0 || !isDigit(text[0]) {
		return -1, nil
	}
	group, rest = int(text[0]-'0'), text[1:]
	for len(rest) > 0 && isDigit(rest[0]) && group*10+int(rest[0]-'0') <= p.plain.NumSubexp() {
		group, rest = group*10+int(rest[0]-'0'), rest[1:]
	}
	return group, rest
}

func regexpExtract(c *call, p *pattern) {
	group, found := c.intOr(2, 1), p.matches(c.text(0), 1)
	switch {
	case found == nil:
		c.putText(nil)
	case group < 0 || group > int64(p.plain.NumSubexp()):
		c.err = notice.New(notice.BadGroup, "group", group, "pattern", p.source)
	case found[0][2*group] >= 0:
		c.putText(c.text(0)[found[0][2*group]:found[0][2*group+1]])
	}
}

// split is Java's, into no more than most parts unless that is -1.
func (p *pattern) split(text []byte, most int) (parts [][]byte) {
	if literal, isAll := p.plain.LiteralPrefix(); isAll && literal != "" && !strings.ContainsAny(p.source, "^A") {
		return bytes.SplitN(text, []byte(literal), most)
	}
	done := 0
	for _, match := range p.matches(text, -1) {
		if match[1] > 0 && len(parts) != most-1 {
			parts, done = append(parts, text[done:match[0]]), match[1]
		}
	}
	return append(parts, text[done:])
}

// putTexts gives an array of strings, or a map of keys and values by turns.
func (c *call) putTexts(parts [][]byte) {
	buf, one := c.buf(), &table.Vector{Spans: make([]table.Span, 1)}
	for _, part := range parts {
		one.Buf, one.Spans[0].End = part, uint32(len(part))
		buf = table.AppendMember(buf, len(c.buf()), one, 0)
	}
	c.putAppended(buf)
}

func bindToMap(e *Expr) (*Expr, error) {
	if err := e.takes("text text? text?"); err != nil {
		return nil, err
	}
	for i, standard := range []string{",", ":"} {
		if len(e.Args) == i+1 {
			e.Args = append(e.Args, text(standard))
		}
		var err error
		e.Args[i+1], err = Call("nvl", e.Args[i+1], text(standard))
		if err != nil {
			return nil, err
		}
	}
	e.compile = compilePattern
	return dear(typed("_ _ _ → map<string,string>", everyRow(toMap)))(e)
}

// toMap gives an empty map for NULL, as Hive does.
func toMap(c *call) {
	between, ok := c.prepared(1).(*pattern)
	if !ok {
		return
	}
	within, ok := c.prepared(2).(*pattern)
	if !ok || c.isNull(0) {
		c.putTexts(nil)
		return
	}
	pairs := between.split(c.text(0), -1)
	for len(c.text(0)) > 0 && len(pairs) > 0 && len(pairs[len(pairs)-1]) == 0 {
		pairs = pairs[:len(pairs)-1]
	}
	var members [][]byte
	places := map[string]int{}
	for _, pair := range pairs {
		halves := append(slices.Clip(within.split(pair, 2)), table.NullText)
		at, isKnown := places[string(halves[0])]
		if isKnown {
			members[at+1] = halves[1]
		} else {
			places[string(halves[0])] = len(members)
			members = append(members, halves[0], halves[1])
		}
	}
	c.putTexts(members)
}
