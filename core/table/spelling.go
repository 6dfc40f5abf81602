package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"hiveprep/core/notice"
)

// MaxDepth is how deep arrays, maps and structs may be inside each other.
const MaxDepth = 7

// DecimalOf is decimal(precision, scale).
func DecimalOf(precision, scale int) Type {
	return Type{Kind: Decimal, Precision: precision, Scale: scale}
}

// ArrayOf is array<item>.
func ArrayOf(item Type) Type {
	if item == (Type{}) {
		return Array.Type()
	}
	return Type{Kind: Array, members: item.String()}
}

// MapOf is map<key,value>.
func MapOf(key, value Type) Type {
	return Type{Kind: Map, members: key.String() + "," + value.String()}
}

// StructOf is the struct of some fields, whose names are letters, digits and underscores.
func StructOf(fields ...Column) Type {
	list := make([]string, len(fields))
	for i, field := range fields {
		list[i] = field.Name + ":" + field.Type.String()
	}
	return Type{Kind: Struct, members: strings.Join(list, ",")}
}

var knownMembers sync.Map

// Members lists an array's item, a map's key and value, or a struct's fields. The list must not be changed.
func (t Type) Members() []Column {
	if !t.IsNested() {
		return nil
	}
	known, isKnown := knownMembers.Load(t)
	if !isKnown {
		known, _ = parseMembers(t.Kind, cmp.Or(t.members, "string")) // it was spelled from types
		knownMembers.Store(t, known)
	}
	return known.([]Column)
}

// Depth counts the levels of arrays, maps and structs.
func (t Type) Depth() (depth int) {
	for _, member := range t.Members() {
		depth = max(depth, 1+member.Type.Depth())
	}
	return depth
}

// Stored is the type that a table gives such values. No table can have a void, so string stands for it.
func (t Type) Stored() Type {
	members := slices.Clone(t.Members())
	for i := range members {
		members[i].Type = members[i].Type.Stored()
	}
	switch t.Kind {
	case Void:
		return Type{}
	case Array:
		return ArrayOf(members[0].Type)
	case Map:
		return MapOf(members[0].Type, members[1].Type)
	case Struct:
		return StructOf(members...)
	}
	return t
}

// String is the type as HiveQL spells it.
func (t Type) String() string {
	switch name := kindNames[t.Kind]; {
	case t.Kind == Decimal:
		return fmt.Sprintf("decimal(%d,%d)", t.Precision, t.Scale)
	case t.Kind == Char || t.Kind == Varchar:
		return fmt.Sprintf("%s(%d)", name, t.Precision)
	case t.IsNested():
		return name + "<" + cmp.Or(t.members, "string") + ">"
	default:
		return name
	}
}

// MarshalText implements encoding.TextMarshaler.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Type) UnmarshalText(text []byte) error {
	parsed, ok := Type{}, false
	if strings.Count(string(text), "<") <= 1000 {
		parsed, ok = parseType(string(text))
	}
	if !ok || parsed.Depth() > MaxDepth {
		return notice.New(notice.UnknownType, "type", string(text))
	}
	*t = parsed
	return nil
}

// parseType reads what String writes.
func parseType(text string) (t Type, ok bool) {
	name := text[:strings.IndexAny(text+"(", "(<")]
	kind, rest := slices.Index(kindNames, name), text[len(name):]
	switch t.Kind = Kind(kind); {
	case kind < 0:
		return t, false
	case t.Kind == Decimal:
		_, err := fmt.Sscanf(rest, "(%d,%d)", &t.Precision, &t.Scale)
		return t, err == nil && t.Precision >= 1 && t.Precision <= MaxDigits && t.Scale >= 0 && t.Scale <= t.Precision
	case t.Kind == Char || t.Kind == Varchar:
		_, err := fmt.Sscanf(rest, "(%d)", &t.Precision)
		return t, err == nil && t.Precision >= 1 && t.Precision <= map[Kind]int{Char: 255, Varchar: 65535}[t.Kind]
	case !t.IsNested():
		return t, rest == ""
	case !strings.HasPrefix(rest, "<") || !strings.HasSuffix(rest, ">"):
		return t, false
	}
	members, ok := parseMembers(t.Kind, rest[1:len(rest)-1])
	switch {
	case ok && t.Kind == Array && len(members) == 1:
		return ArrayOf(members[0].Type), true
	case ok && t.Kind == Map && len(members) == 2 && !members[0].Type.IsNested():
		return MapOf(members[0].Type, members[1].Type), true
	}
	return StructOf(members...), ok && t.Kind == Struct
}

func parseMembers(kind Kind, text string) (members []Column, ok bool) {
	depth, start := 0, 0
	for at, c := range text + "," {
		switch {
		case c == '<' || c == '(':
			depth++
		case c == '>' || c == ')':
			depth--
		case c == ',' && depth == 0:
			member, spelled := Column{}, text[start:at]
			if kind == Struct {
				member.Name, spelled, _ = strings.Cut(spelled, ":")
			}
			member.Type, ok = parseType(spelled)
			if !ok || kind == Struct && !IsFieldName(member.Name) {
				return nil, false
			}
			members, start = append(members, member), at+1
		}
	}
	return members, depth == 0
}

// IsFieldName reports whether a struct's field can have a name.
func IsFieldName(name string) bool {
	return name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}
