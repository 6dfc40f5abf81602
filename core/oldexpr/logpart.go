package oldexpr

import (
	"bytes"
	"fmt"
	"strconv"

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

// clockHour is the hour of a time of day that is text, and NULL for other text. Spark would fail on a cast of that.
var clockHour = Expr{
	Type: table.Int.Type(),
	SQL: func(c string) string {
		return fmt.Sprintf("IF(%s RLIKE '^[0-9][0-9]?:', CAST(substring_index(%[1]s, ':', 1) AS int), NULL)", c)
	},
	flat: func(v *table.Vector, arena *table.Arena) *table.Vector {
		out := &table.Vector{Type: table.Int.Type(), Ints: arena.Ints(v.Len())}
		for row := range out.Ints {
			digits, _, hasColon := bytes.Cut(v.Text(row), []byte(":"))
			hour, err := strconv.ParseUint(string(digits), 10, 8)
			out.Ints[row] = int64(hour)
			if err != nil || !hasColon || len(digits) > 2 {
				out.Ints[row] = table.Null
			}
		}
		return out
	},
}
