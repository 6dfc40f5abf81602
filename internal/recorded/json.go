package recorded

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/table"
)

// JSON is taken apart as text here, which keeps every digit of a number and the order of a map.

// members gives the items of a JSON array, or the keys and values of an object by turns.
func members(value string) (list []string) {
	depth, start := 0, 0
	for _, at := range jsonToken.FindAllStringIndex(value, -1) {
		mark := value[at[0]:at[1]]
		member := strings.TrimSpace(value[start:at[0]])
		if depth == 1 && member != "" && strings.Contains(",:]}", mark) {
			list, start = append(list, member), at[1]
		}
		switch mark {
		case "[", "{":
			depth++
			if depth == 1 {
				start = at[1]
			}
		case "]", "}":
			depth--
		}
	}
	return list
}

// jsonToken matches a string, a bare word or number, or one mark.
var jsonToken = regexp.MustCompile(`"(?:\\.|[^"\\])*"|[^"\[\]{},:]+|.`)

// values is members, without the names of a struct's fields.
func values(t table.Type, value string) (list []string) {
	for i, member := range members(value) {
		if t.Kind != table.Struct || i%2 == 1 {
			list = append(list, member)
		}
	}
	return list
}

// scalar is the text of a JSON string, or any other value as it is spelled.
func scalar(value string) string {
	var text string
	if json.Unmarshal([]byte(value), &text) != nil {
		return value
	}
	return text
}

func quote(text string) string { return string(table.AppendQuoted(nil, []byte(text))) }

// FromHive spells Hive's answer to a query, given its types and the text of its cells.
func FromHive(query string, types []string, rows [][]*string) *Result {
	r := &Result{Types: types}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = hiveCell(types[i], cell)
		}
		r.Rows = append(r.Rows, "["+strings.Join(cells, ",")+"]")
	}
	if !IsOrdered(query) {
		slices.Sort(r.Rows)
	}
	return r
}

func hiveCell(typeName string, cell *string) string {
	var t table.Type
	_ = t.UnmarshalText([]byte(typeName)) // one that hiveprep lacks is text
	switch {
	case cell == nil:
		return "null"
	case strings.HasSuffix(typeName, ">") || t.IsNumber() || t.Kind == table.Boolean:
		return mendJSON(*cell)
	case t.Kind == table.Char:
		return quote(strings.TrimRight(*cell, " "))
	case t.Kind == table.Timestamp:
		return quote(strings.TrimSuffix(*cell, ".0"))
	}
	return quote(*cell)
}

// mendJSON quotes what Hive leaves bare and JSON cannot: a map's key, NaN and infinity.
func mendJSON(text string) string {
	tokens := jsonToken.FindAllString(text, -1)
	for i, token := range tokens {
		isKey := i+1 < len(tokens) && tokens[i+1] == ":"
		if !strings.ContainsAny(token[:1], `"[]{},:`) && (isKey || !json.Valid([]byte(token))) {
			tokens[i] = quote(token)
		}
	}
	return strings.Join(tokens, "")
}
