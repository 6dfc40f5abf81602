package guess

import (
	"bytes"
	"regexp"
	"strings"
)

var markupPattern = regexp.MustCompile(
	`^\s*(?:(\{\s*"|\[\s*[{\["]|\[\s*\n)|(?i:(<(?:!doctype|\?xml|html|table)\b))|<[A-Za-z][^\n]*>[^\n]*)`)

// otherFormat names a text format that is not delimited.
func (s *sample) otherFormat() string {
	start := s.upTo(min(s.headEnd(), s.top+2000))
	found := markupPattern.FindSubmatch(start)
	switch {
	case s.options.Delimiter != "" || s.text.Sheet:
		return ""
	case found == nil:
		return ""
	case found[1] != nil:
		return "JSON"
	// A header may begin with a tag too, but then its line has a delimiter.
	case found[2] != nil || bytes.Contains(s.head, []byte("</")) && !bytes.ContainsAny(found[0], ",;|\t"):
		return "HTML/XML"
	}
	return ""
}

func (m *match) readsAsSentences() bool {
	words, parted := 0, 0
	for _, r := range m.rows {
		words += len(bytes.Fields(r.raw()))
		if r.afterBlank {
			parted++
		}
	}
	return words > 6*len(m.rows) || parted > 1
}

func (s *sample) isSQL() bool {
	return s.options.Delimiter == "" && !s.text.Sheet && sqlPattern.Match(s.upTo(min(s.headEnd(), s.top+8000)))
}

// sqlPattern is comments, and then a statement of the kind that a dump has.
var sqlPattern = regexp.MustCompile(
	`^(?:\s|(?:--|#)[^\n]*\n|(?s:/\*.*?\*/);?)*(?i:insert +(ignore +)?into\s|(create|drop|alter) +(table|database|` +
		`schema)\s|lock tables\s|` +
		`(set|use|pragma) [^\n]*;|begin( transaction)?;|start transaction;)`)

const (
	logTime = `\d{2,4}[-/]\d\d[-/]\d{2,4}[ T]\d\d:\d\d:\d\d|\d\d:\d\d:\d\d|\w{3} +\d+ \d\d:\d\d:\d\d|` +
		`\d\d-\w{3}-\d{4} \d\d:\d\d:\d\d`
	logLevel = `(?i:trace|debug|info|notice|note|warn|warning|error|fatal|severe|critical)`
)

// logLinePattern is a time and a level between spaces, in either order, or a line of syslog.
var logLinePattern = regexp.MustCompile(`^\[?(\w{3} )?(` + logTime + `)([.,]\d+)?[^,;|\t]{0,60}[ \[:]` +
	logLevel + `[\] :]|` +
	`^\[?` + logLevel + `\]?[ :]+\S{0,30} ?\[?(` + logTime +
	`)|^(DEBUG|INFO|WARNING|ERROR|CRITICAL):\S+:|^\w{3} +\d+ \d\d:\d\d:\d\d \S+ \S+: `)

// timedWords is a line that has words after a time, which is a message unless a delimiter divides such lines evenly.
var timedWords = regexp.MustCompile(`^(.{0,40}\d\d:\d\d:\d\d|\[ *\d+\.\d+\])\S* .*\pL\pL.*[ =]\pL`)

// keyedMessage is a line of logfmt.
var keyedMessage = regexp.MustCompile(`^(time|ts|t|level|lvl)=\S.* (msg|message|event)=`)

// isProgramLog reports whether most lines are a program's messages, which no delimiter of their own divides.
func (m *match) isProgramLog(typed typing) bool {
	f := m.fit()
	if m.header >= 0 && len(typed) > 0 && !logLinePattern.Match(m.rows[m.header].raw()) && f.even > 0.9 {
		return false
	}
	isDivided := f.even > 0.9 && (f.width > 3 || strings.ContainsAny(m.layout.Delimiter, ",;|\t\x01"))
	messages, lines := 0, 0
	for _, r := range m.rows[:min(len(m.rows), judgedRows)] {
		raw := r.raw()
		start := raw[:min(len(raw), 200)]
		if logLinePattern.Match(start) || keyedMessage.Match(start) || !isDivided && timedWords.Match(start) {
			messages++
		}
		if raw[0] > ' ' && !bytes.HasPrefix(raw, []byte("at ")) { // not of a stack trace
			lines++
		}
	}
	return messages*2 > lines
}
