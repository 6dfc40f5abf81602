package expr

import (
	"hiveprep/core/notice"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// An opened value is the members of an argument that is an array, a map or a struct.
type opened struct {
	children []*table.Vector
	starts   []uint32
	mask     int
}

func (c *call) open(arg int) opened {
	children, starts := c.args[arg].Children(c.arena)
	return opened{children, starts, c.args[arg].mask}
}

// of gives the range of a row's members in each child.
func (o opened) of(row int) (first, end int) {
	return int(o.starts[row&o.mask]), int(o.starts[row&o.mask+1])
}

// eachOpened is eachRow for a function of the members of its first argument, from first up to end in each child.
//
//go:noinline
func eachOpened(f func(c *call, children []*table.Vector, first, end int)) kernel {
	return func(c *call) *table.Vector {
		o := c.open(0)
		return c.loop(func(c *call) {
			first, end := o.of(c.row)
			f(c, o.children, first, end)
		}, c.args)
	}
}

// putMembers gives the array, map or struct of the children's rows from first up to end.
func (c *call) putMembers(children []*table.Vector, first, end int) {
	buf := c.buf()
	for i := first; i < end; i++ {
		for _, child := range children {
			buf = table.AppendMember(buf, len(c.buf()), child, i)
		}
	}
	c.putAppended(buf)
}

// regroup makes values of the same sizes as some that were opened, from other children.
func (c *call) regroup(o opened, children []*table.Vector, required []argument) *table.Vector {
	return c.loop(func(c *call) {
		first, end := o.of(c.row)
		c.putMembers(children, first, end)
	}, required)
}

// ordering compares the rows of a vector of any type, with NULL first, and nested values member by member.
func ordering(v *table.Vector) func(a, b uint32) int {
	var members []func(a, b uint32) int
	var starts []uint32
	if v.Type.IsNested() {
		var children []*table.Vector
		children, starts = v.Children(nil)
		for _, child := range children {
			members = append(members, ordering(child))
		}
	}
	return func(a, b uint32) int {
		isNullA, isNullB := v.IsNull(int(a)), v.IsNull(int(b))
		switch {
		case isNullA || isNullB:
			return int(swar.Bit(isNullB)) - int(swar.Bit(isNullA))
		case members == nil:
			return v.Compare(int(a), int(b))
		}
		sizeA, sizeB := starts[a+1]-starts[a], starts[b+1]-starts[b]
		for i := range min(sizeA, sizeB) {
			for _, compare := range members {
				if order := compare(starts[a]+i, starts[b]+i); order != 0 {
					return order
				}
			}
		}
		return int(sizeA) - int(sizeB)
	}
}

// nestedConverter casts each member by itself.
//
//go:noinline
func nestedConverter(from, to table.Type) kernel {
	if from.Kind != to.Kind || len(from.Members()) != len(to.Members()) {
		return nil
	}
	casts := make([]*Expr, len(to.Members()))
	for i, member := range to.Members() {
		cast, err := Cast(Column(i, from.Members()[i].Type), member.Type)
		if err != nil {
			return nil
		}
		casts[i] = cast
	}
	return func(c *call) *table.Vector {
		o := c.open(0)
		members := Input{o.children[0].Len(), func(id int) *table.Vector { return o.children[id] }, c.arena}
		for i := 0; i < len(casts) && c.err == nil; i++ {
			o.children[i], c.err = casts[i].Eval(members)
		}
		if c.err != nil {
			return table.Nulls(to, c.rows)
		}
		return c.regroup(o, o.children, c.args)
	}
}

// Field takes a field of a struct, or of each struct in an array.
func Field(of *Expr, name string) (*Expr, error) {
	holder := of.Type
	if holder.Kind == table.Array {
		holder = holder.Members()[0].Type
	}
	at := table.Find(holder.Members(), name)
	if holder.Kind != table.Struct || at < 0 {
		return nil, notice.New(notice.NoSuchField, "field", name, "type", of.Type)
	}
	e, t := newCall(".", of, text(name)), holder.Members()[at].Type
	if of.Type.Kind == table.Struct {
		return e.gives(t, eachOpened(func(c *call, fields []*table.Vector, first, _ int) {
			c.putFrom(fields[at], first)
		}))
	}
	return e.gives(table.ArrayOf(t), func(c *call) *table.Vector {
		o := c.open(0)
		fields, starts := o.children[0].Children(c.arena)
		// A struct that is NULL has no fields, so it takes the NULL that is put after them.
		codes := make([]uint32, len(starts)-1)
		for i := range codes {
			codes[i] = starts[i]
			if starts[i] == starts[i+1] {
				codes[i] = uint32(fields[at].Len())
			}
		}
		items := []*table.Vector{table.Concat(t, fields[at], table.Nulls(t, 1)).WithCodes(codes)}
		return c.regroup(o, items, c.args)
	})
}
