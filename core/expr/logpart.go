package expr

import (
	"bytes"
	"fmt"

	"hiveprep/core/table"
)

// A logPart is a piece of a field that logs write as one text.
type logPart struct {
	sql string
	of  func(text []byte) []byte
}

var logParts = map[string]logPart{
	"request-path": {"substring_index(substring_index(substring_index(%s, ' ', 2), ' ', -1), '?', 1)", func(request []byte) []byte {
		if _, rest, hasMethod := bytes.Cut(request, []byte(" ")); hasMethod {
			request = before(rest, " ")
		}
		return before(request, "?")
	}},
	"address": {`regexp_replace(%s, ':[0-9]+\\z', '')`, func(client []byte) []byte {
		if rest := bytes.TrimRight(client, "0123456789"); len(rest) < len(client) && bytes.HasSuffix(rest, []byte(":")) {
			return rest[:len(rest)-1]
		}
		return client
	}},
	"clock-hour": {"substring_index(%s, ':', 1)", func(clock []byte) []byte { return before(clock, ":") }},
}

func before(text []byte, mark string) []byte {
	head, _, _ := bytes.Cut(text, []byte(mark))
	return head
}

func (p logPart) expr() Expr {
	return Expr{
		SQL: func(c string) string { return fmt.Sprintf(p.sql, c) },
		flat: func(v *table.Vector, arena *table.Arena) *table.Vector {
			return v.Rewrite(arena, true, func(dst, text []byte) []byte { return append(dst, p.of(text)...) })
		},
	}
}
