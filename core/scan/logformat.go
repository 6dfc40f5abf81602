package scan

import (
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/notice"
)

// A LogFormat is an Nginx log_format: variables with literal text between them.
type LogFormat struct {
	// Fields names a record's fields. $request gives four: its method, URL and
	// protocol, and its own text where it is not those three.
	Fields    []string
	prefix    string
	variables []variable
}

type variable struct {
	until       string // the literal text after it
	quoted      bool   // a backslash in it escapes the next character, as Apache writes
	isRequest   bool
	spaces      int  // that its own value holds
	isAddresses bool // it may list those of proxies too: "192.0.2.1, 10.0.0.2"
	isList      bool // as the $upstream_ variables are: "0.1, 0.2 : 0.3"
}

var (
	variablePattern  = regexp.MustCompile(`\$(?:\{(\w+)\}|(\w+))`)
	directivePattern = regexp.MustCompile(`^log_format\s+\S+\s+(?:escape=\w+\s+)?`)
	commentPattern   = regexp.MustCompile(`^(?:\s|#[^\n]*)*`)
	piecePattern     = regexp.MustCompile(`^\s*(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")`)
	unescape         = strings.NewReplacer(`\t`, "\t", `\"`, `"`, `\'`, "'", `\\`, `\`)
)

// synonyms maps a variable to the one that stands for it, where the format lacks that one.
var synonyms = map[string]string{
	"time_iso8601": "time_local", "msec": "time_local", "bytes_sent": "body_bytes_sent",
	"http_host": "host", "server_name": "host", "uri": "request_uri",
}

// ParseLogFormat reads a format, alone or as the whole directive from nginx.conf.
func ParseLogFormat(text string) (*LogFormat, error) {
	f, format := new(LogFormat), unescape.Replace(joinPieces(strings.TrimSpace(text)))
	matches := variablePattern.FindAllStringIndex(format, -1)
	if len(matches) == 0 || len(matches) > 256 || strings.ContainsAny(format, "\r\n") {
		return nil, notice.New(notice.BadLogFormat)
	}
	f.prefix = format[:matches[0][0]]
	for i, m := range matches {
		name, next := strings.ToLower(strings.Trim(format[m[0]:m[1]], "${}")), len(format)
		if i+1 < len(matches) {
			next = matches[i+1][0]
			if next == m[1] {
				return nil, notice.New(notice.LogFormatTouching, "variable", name)
			}
		}
		v := variable{until: format[m[1]:next], isRequest: name == "request", isList: strings.HasPrefix(name, "upstream_")}
		v.isAddresses = name == "remote_addr" || strings.HasSuffix(name, "x_forwarded_for")
		v.quoted = strings.HasPrefix(v.until, `"`)
		if strings.HasPrefix(v.until, " ") {
			v.spaces = map[string]int{"time_local": 1, "request": 2}[name]
		}
		if v.isRequest {
			f.Fields = append(f.Fields, "request_method", "request_uri", "server_protocol")
		}
		f.Fields, f.variables = append(f.Fields, name), append(f.variables, v)
	}
	for i, name := range f.Fields {
		if usual, ok := synonyms[name]; ok && !slices.Contains(f.Fields, usual) {
			f.Fields[i] = usual
		}
	}
	return f, nil
}

// joinPieces joins the quoted strings of a directive. Other text is the format itself.
func joinPieces(text string) string {
	body := directivePattern.ReplaceAllString(withoutComments(text), "")
	if body == withoutComments(text) && !strings.HasPrefix(body, "'") {
		return text
	}
	var joined strings.Builder
	for rest := withoutComments(body); rest != "" && rest[0] != ';'; {
		piece := piecePattern.FindStringSubmatch(rest)
		if piece == nil {
			return strings.TrimSuffix(body, ";")
		}
		joined.WriteString(piece[1] + piece[2])
		rest = withoutComments(rest[len(piece[0]):])
	}
	return joined.String()
}

// withoutComments takes spaces and comments off the start of a text.
func withoutComments(text string) string { return text[len(commentPattern.FindString(text)):] }
