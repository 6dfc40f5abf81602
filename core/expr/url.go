package expr

import (
	"strconv"
	"strings"
)

func urlFunctions() []function {
	return []function{
		{"parse_url", "parse_url('http://a.org/p?q=1', 'HOST') → a.org",
			dear(simple("string string string? → string", parseURL))},
	}
}

func parseURL(c *call) {
	part, isThere := urlParts(string(trimControls(c.text(0))))[c.string(1)]
	if len(c.args) == 2 {
		if isThere {
			c.putString(part)
		}
		return
	}
	for pair := range strings.SplitSeq(part, "&") {
		if value, isKey := strings.CutPrefix(pair, c.string(2)+"="); isKey && c.string(1) == "QUERY" {
			c.putString(value)
			return
		}
	}
}

// urlParts follows java.net.URL, which knows few protocols and decodes nothing. It gives nil for what is no URL.
func urlParts(url string) map[string]string {
	protocol, rest, hasProtocol := strings.Cut(url, ":")
	protocol = strings.ToLower(protocol)
	if !hasProtocol || !strings.Contains(":http:https:ftp:file:", ":"+protocol+":") {
		return nil
	}
	parts := map[string]string{"PROTOCOL": protocol, "HOST": ""}
	rest, reference, hasReference := strings.Cut(rest, "#")
	if hasReference {
		parts["REF"] = reference
	}
	if strings.HasPrefix(rest, "//") && !strings.HasPrefix(rest, "////") {
		end := strings.IndexAny(rest[2:]+"/", "/?") + 2
		if !splitAuthority(rest[2:end], parts) {
			return nil
		}
		rest = rest[end:]
	}
	path, query, hasQuery := strings.Cut(rest, "?")
	parts["FILE"], parts["PATH"] = rest, path
	if hasQuery {
		parts["QUERY"] = query
	}
	return parts
}

func splitAuthority(authority string, parts map[string]string) (ok bool) {
	parts["AUTHORITY"] = authority
	switch strings.Count(authority, "@") {
	case 0:
	case 1:
		parts["USERINFO"], authority, _ = strings.Cut(authority, "@")
	default:
		return true
	}
	host, port, _ := strings.Cut(authority, ":")
	if strings.HasPrefix(authority, "[") {
		end := strings.IndexByte(authority, ']') + 1
		host, port = authority[:end], strings.TrimPrefix(authority[end:], ":")
	}
	parts["HOST"] = host
	number, err := strconv.ParseInt(port, 10, 32)
	return port == "" || err == nil && number >= -1
}
