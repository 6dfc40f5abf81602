package expr

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

func collections() []function {
	return []function{
		{"array", "array(1, 2) → [1,2]", bindArray},
		{"map", `map('a', 1, 'b', 2) → {"a":1,"b":2}`, bindMap},
		{"struct", `struct(1, 'a') → {"col1":1,"col2":"a"}`, bindStruct},
		{"named_struct", `named_struct('x', 1, 'y', 2) → {"x":1,"y":2}`, bindStruct},
		{"[]", "split('a,b', ',')[1] → b", either(table.Map, lookUp, ofKind(table.Array, "_ int", bindItem))},
		{"size", "size(array(1, 2)) → 2", bindSize},
		{"array_contains", "array_contains(array(1, 2), 2) → true", ofKind(table.Array, "_ _", bindContains)},
		{"sort_array", "sort_array(array(3, 1, 2)) → [1,2,3]", ofKind(table.Array, "_", bindSort)},
		{"map_keys", `map_keys(map('a', 1)) → ["a"]`, mapHalf(0)},
		{"map_values", "map_values(map('a', 1)) → [1]", mapHalf(1)},
	}
}

// ofKind binds a function whose first argument is of a nested kind. The binder is given the type of its first member.
//
//go:noinline
func ofKind(kind table.Kind, parameters string, bind func(e *Expr, member table.Type) (*Expr, error)) binder {
	return func(e *Expr) (*Expr, error) {
		if err := e.takes(parameters); err != nil {
			return nil, err
		}
		if e.Args[0].Type.Kind != kind {
			return nil, e.wrongTypes()
		}
		return bind(e, e.Args[0].Type.Members()[0].Type)
	}
}

// memberType unifies some arguments as the members of an array or a map, which are strings if nothing says otherwise.
func (e *Expr) memberType(positions []int) (table.Type, error) {
	t, err := e.unify(positions...)
	if t.Kind == table.Void {
		return table.String.Type(), e.castArgs(table.String.Type(), positions...)
	}
	return t, err
}

// builds ends the binding of a value whose members are the arguments that a function lists for each row.
func (e *Expr) builds(t table.Type, members func(c *call) []int) (*Expr, error) {
	if t.Depth() > table.MaxDepth {
		return nil, notice.New(notice.NestedTooDeep, "limit", table.MaxDepth)
	}
	return e.gives(t, everyRow(func(c *call) {
		buf := c.buf()
		for _, arg := range members(c) {
			if len(buf) <= maxChunkBytes {
				buf = table.AppendMember(buf, len(c.buf()), c.args[arg].Vector, c.at(arg))
			}
		}
		c.putAppended(buf)
	}))
}

func bindArray(e *Expr) (*Expr, error) {
	all := e.every(0, 1)
	item, err := e.memberType(all)
	if err != nil {
		return nil, err
	}
	return e.builds(table.ArrayOf(item), func(*call) []int { return all })
}

func bindMap(e *Expr) (*Expr, error) {
	if len(e.Args)%2 == 1 {
		return nil, e.wrongCount()
	}
	key, keyErr := e.memberType(e.every(0, 2))
	value, valueErr := e.memberType(e.every(1, 2))
	if err := cmp.Or(keyErr, valueErr); err != nil {
		return nil, err
	}
	if key.IsNested() {
		return nil, e.wrongTypes()
	}
	return e.builds(table.MapOf(key, value), distinctPairs)
}

// distinctPairs keeps a repeated key where it first was, with its last value.
func distinctPairs(c *call) (members []int) {
	for arg := 0; arg < len(c.args); arg += 2 {
		at := 0
		for at < len(members) && !c.areSame(members[at], arg) {
			at += 2
		}
		if at == len(members) {
			members = append(members, arg, 0)
		}
		members[at+1] = arg + 1
	}
	return members
}

func bindStruct(e *Expr) (*Expr, error) {
	isNamed, values := e.Name == "named_struct", e.every(0, 1)
	if isNamed {
		values = e.every(1, 2)
	}
	if len(values) == 0 || isNamed && len(e.Args)%2 == 1 {
		return nil, e.wrongCount()
	}
	fields := make([]table.Column, len(values))
	for i, arg := range values {
		fields[i] = table.Column{Name: "col" + strconv.Itoa(i+1), Type: e.Args[arg].Type}
		if !isNamed {
			continue
		}
		name := e.Args[arg-1]
		if !name.isKnown() || !name.Type.IsString() {
			return nil, e.needsConstant(arg - 1)
		}
		fields[i].Name = strings.ToLower(string(name.Value.Text(0)))
		if !table.IsFieldName(fields[i].Name) {
			return nil, notice.New(notice.BadFieldName, "field", fields[i].Name)
		}
	}
	return e.builds(table.StructOf(fields...), func(*call) []int { return values })
}

func bindItem(e *Expr, item table.Type) (*Expr, error) {
	return e.gives(item, eachOpened(func(c *call, items []*table.Vector, first, end int) {
		if at := c.int(1); at >= 0 && at < int64(end-first) {
			c.putFrom(items[0], first+int(at))
		}
	}))
}

// indexOf finds the second argument among some rows of a vector, or gives -1.
func (c *call) indexOf(v *table.Vector, first, end int) int {
	for i := first; i < end; i++ {
		if !v.IsNull(i) && compareRows(v, i, c.args[1].Vector, c.at(1)) == 0 {
			return i
		}
	}
	return -1
}

func lookUp(e *Expr) (*Expr, error) {
	members := e.Args[0].Type.Members()
	if err := e.takes("_ _"); err != nil {
		return nil, err
	}
	key := members[0].Type
	if t, ok := Common(key, e.Args[1].Type); !ok || t.Kind != key.Kind && !key.IsString() && key != double {
		return nil, e.wrongTypes()
	}
	if err := e.castArgs(key, 1); err != nil {
		return nil, err
	}
	return e.gives(members[1].Type, eachOpened(func(c *call, pairs []*table.Vector, first, end int) {
		if at := c.indexOf(pairs[0], first, end); at >= 0 {
			c.putFrom(pairs[1], at)
		}
	}))
}

// bindSize gives -1 for NULL, as Hive does.
func bindSize(e *Expr) (*Expr, error) {
	if len(e.Args) == 1 && !slices.Contains([]table.Kind{table.Array, table.Map, table.Void}, e.Args[0].Type.Kind) {
		return nil, e.wrongTypes()
	}
	return typed("_ → int", everyRow(func(c *call) {
		if c.isNull(0) {
			c.put(-1)
			return
		}
		members := min(len(c.text(0)), 1) + bytes.Count(c.text(0), []byte{table.ItemMark})
		if c.args[0].Type.Kind == table.Map {
			members /= 2
		}
		c.put(int64(members))
	}))(e)
}

// bindContains gives false where either argument is NULL, as Hive does.
func bindContains(e *Expr, item table.Type) (*Expr, error) {
	wanted := e.Args[1].Type
	if wanted.Kind != item.Kind && wanted.Kind != table.Void || item.IsNested() && wanted != item {
		return nil, e.wrongTypes()
	}
	item, _ = Common(item, wanted)
	if err := cmp.Or(e.castArgs(table.ArrayOf(item), 0), e.castArgs(item, 1)); err != nil {
		return nil, err
	}
	// Equal values are equal as members, so the array need not be opened.
	var member []byte
	if e.Args[1].Value != nil {
		member = table.AppendMember(nil, 0, e.Args[1].Value, 0)
	}
	return e.gives(boolean, everyRow(func(c *call) {
		sought := member
		if sought == nil {
			sought = table.AppendMember(nil, 0, c.args[1].Vector, c.at(1))
		}
		c.putBool(!c.isNull(1) && hasMember(c.text(0), sought))
	}))
}

func hasMember(array, member []byte) bool {
	for more := true; more; {
		var item []byte
		item, array, more = bytes.Cut(array, []byte{table.ItemMark})
		if bytes.Equal(item, member) {
			return true
		}
	}
	return false
}

func bindSort(e *Expr, _ table.Type) (*Expr, error) {
	return e.gives(e.Args[0].Type, func(c *call) *table.Vector {
		o := c.open(0)
		order, compare := table.Sequence(o.children[0].Len()), ordering(o.children[0])
		sorted := []*table.Vector{o.children[0].WithCodes(order)}
		return c.loop(func(c *call) {
			first, end := o.of(c.row)
			slices.SortFunc(order[first:end], compare)
			c.putMembers(sorted, first, end)
		}, c.args)
	})
}

//go:noinline
func mapHalf(half int) binder {
	return ofKind(table.Map, "_", func(e *Expr, _ table.Type) (*Expr, error) {
		t := table.ArrayOf(e.Args[0].Type.Members()[half].Type)
		return e.gives(t, func(c *call) *table.Vector {
			o := c.open(0)
			return c.regroup(o, o.children[half:half+1], nil) // Hive gives [] for NULL
		})
	})
}
