package expr

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func jsonFunctions() []function {
	return []function{
		{"get_json_object", `get_json_object('{"a":[{"b":7}]}', '$.a[0].b') → 7`,
			dear(simple("string string → string", getJSONObject))},
	}
}

func getJSONObject(c *call) {
	path, isRooted := strings.CutPrefix(c.string(1), "$")
	reader := jsonReader{rest: c.text(0)}
	value := reader.value(0)
	if !isRooted || reader.isBroken || value.kind != '{' && value.kind != '[' {
		return
	}
	switch {
	case strings.HasPrefix(path, ".["):
		path = path[1:]
	case path != "" && path[0] != '.' && path[0] != '[':
		return
	}
	if path != "" && (path[0] == '[') != (value.kind == '[') {
		return
	}
	for i, step := range strings.Split(path, ".") {
		value = value.follow(step, i > 0)
	}
	switch value.kind {
	case 0:
	case '"':
		c.putString(value.text)
	default:
		c.putAppended(value.appendTo(c.buf()))
	}
}

// follow takes one step of a path: a key, and then any indexes in brackets.
func (v jsonValue) follow(step string, hasKey bool) jsonValue {
	if hasKey {
		const keyCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-: \t\n\v\f\r"
		key := step[:len(step)-len(strings.TrimLeft(step, keyCharacters))]
		if key == "" {
			return jsonValue{}
		}
		v = v.member(key)
	}
	found, isIndexed := []jsonValue{v}, false
	for _, piece := range strings.Split(step, "[")[1:] {
		index, _, isClosed := strings.Cut(piece, "]")
		if isClosed && (index == "*" || index != "" && areDigits([]byte(index))) {
			found, isIndexed = itemsAt(found, index), true
		}
	}
	switch {
	case !isIndexed:
		return v
	case len(found) == 0:
		return jsonValue{}
	case len(found) == 1:
		return found[0]
	}
	return jsonValue{kind: '[', items: found}
}

func itemsAt(lists []jsonValue, index string) (found []jsonValue) {
	at, err := strconv.Atoi(index)
	for _, list := range lists {
		switch {
		case list.kind != '[':
		case index == "*":
			found = append(found, list.items...)
		case err == nil && at < len(list.items):
			found = append(found, list.items[at])
		}
	}
	return found
}

// member is an object's value for a key. Of an array, it is those of the objects in it, joined in one array.
func (v jsonValue) member(key string) (found jsonValue) {
	if at := slices.Index(v.keys, key); at >= 0 {
		return v.items[at]
	}
	for _, item := range v.items {
		if v.kind != '[' || item.kind != '{' {
			continue
		}
		if value := item.member(key); value.kind == '[' {
			found.items = append(found.items, value.items...)
		} else if value.kind != 0 {
			found.items = append(found.items, value)
		}
	}
	if found.items != nil {
		found.kind = '['
	}
	return found
}

// A jsonValue keeps the order of an object's keys. The zero value is null.
type jsonValue struct {
	kind  byte // the character that it starts with, or '0' for a number or a boolean
	text  string
	keys  []string
	items []jsonValue
}

func (v jsonValue) appendTo(dst []byte) []byte {
	switch v.kind {
	case 0:
		return append(dst, "null"...)
	case '0':
		return append(dst, v.text...)
	case '"':
		return appendJSONString(dst, v.text)
	}
	dst = append(dst, v.kind)
	for i, item := range v.items {
		if i > 0 {
			dst = append(dst, ',')
		}
		if v.kind == '{' {
			dst = append(appendJSONString(dst, v.keys[i]), ':')
		}
		dst = item.appendTo(dst)
	}
	return append(dst, closerOf(v.kind))
}

func closerOf(opener byte) byte { return opener + ']' - '[' }

const (
	jsonEscaped = "\b\f\n\r\t\"\\"
	jsonEscapes = `bfnrt"\`
)

func appendJSONString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for _, b := range []byte(text) {
		if at := strings.IndexByte(jsonEscaped, b); at >= 0 {
			dst = append(dst, '\\', jsonEscapes[at])
		} else if b < ' ' {
			dst = fmt.Appendf(dst, `\u%04X`, b)
		} else {
			dst = append(dst, b)
		}
	}
	return append(dst, '"')
}
