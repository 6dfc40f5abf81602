package recipe

import (
	"reflect"
	"slices"
)

// An Operation is what a step does: a pointer to a struct whose fields are the step's keys in a file.
// Each is omitted when empty. The code that follows columns, masks and decisions knows an operation only
// by this interface and by those below, which it may have as well.
type Operation interface {
	// Name is the step's "op".
	Name() string
	// Reads lists where it names the columns that come into it, the main one first.
	Reads() []*string
}

// A Maker adds columns, or puts one in the place of a column that it reads.
type Maker interface{ Makes() []Made }

// Made is a column that an operation makes.
type Made struct {
	Name       *string
	Copies     string // a column whose values it may have, in whole or in part
	Tag        string // tells it from the step's other columns, whatever they are called
	Overwrites bool   // it takes the place of any column that has its name
	Repeats    bool   // it is the one column that is read, unchanged
	Absorbs    bool   // it has all values of the columns that are read, and they go; so to hide it is to hide them
}

// A Dropper leaves rows out.
type Dropper interface{ DropsRows() }

// A TableOperation compares rows with each other, and so runs after all row steps.
type TableOperation interface{ ComparesRows() }

// A Multiplier gives several rows for one.
type Multiplier interface{ MultipliesRows() }

// An Unsplittable row step needs more than its own line, and so cannot run in a mapper.
type Unsplittable interface{ NeedsOtherRows() }

// A Linker looks in another table or, in an analysis, in another analysis.
type Linker interface{ Link() Link }

// A Link is where an operation names the other table and its columns.
type Link struct {
	Table *string
	Keys  []string // those that are matched
	Bring []string // those that are taken
}

// A Variant is worded in several ways. Its words are under "step.", its name and this suffix.
type Variant interface{ Variant() string }

// An idler has keys that it reads only beside others. It lists those that it would not read now.
type idler interface{ idleKeys() []string }

// Has reports whether an operation, which may be nil, is a T.
func Has[T any](op Operation) bool {
	_, has := op.(T)
	return has
}

// ColumnsOf names the columns that an operation reads.
func ColumnsOf(op Operation) (names []string) {
	if op == nil {
		return nil
	}
	for _, name := range op.Reads() {
		names = append(names, *name)
	}
	return names
}

// ColumnOf names the main one, or gives nothing.
func ColumnOf(op Operation) string { return append(ColumnsOf(op), "")[0] }

// MadeOf lists the columns that an operation makes.
func MadeOf(op Operation) []Made {
	if maker, makes := op.(Maker); makes {
		return maker.Makes()
	}
	return nil
}

// LinkOf is an operation's link. Its table has no name if there is none.
func LinkOf(op Operation) Link {
	if linker, links := op.(Linker); links {
		return linker.Link()
	}
	return Link{Table: new(string)}
}

// Gives reports whether an operation gives some column a name.
func Gives(op Operation, name string) bool {
	if rename, renames := op.(*Rename); renames {
		return rename.As == name
	}
	return slices.ContainsFunc(MadeOf(op), func(made Made) bool { return *made.Name == name })
}

// known has an empty operation of each kind. Package clean registers the row steps that only it deals with.
var known = []Operation{
	new(Rename), new(Gather), new(Filter), new(Derive), new(Mask),
	new(Dedupe), new(Rekey), new(Exists),
	new(Explode), new(Join), new(Lookup), new(Group), new(Top), new(Sort),
}

// Register lets files have an operation, given an empty one. It is for a package's init function.
func Register(op Operation) {
	if New(op.Name()) == nil {
		known = append(known, op)
	}
}

// New returns an empty operation by its name, or nil.
func New(name string) Operation {
	if op := find(known, func(op Operation) bool { return op.Name() == name }); op != nil {
		return emptyLike(*op)
	}
	return nil
}

// TableOps names the table steps.
func TableOps() (names []string) {
	for _, op := range known {
		if Has[TableOperation](op) {
			names = append(names, op.Name())
		}
	}
	return names
}

func emptyLike(op Operation) Operation {
	return reflect.New(reflect.TypeOf(op).Elem()).Interface().(Operation)
}

// CloneOp copies an operation deeply.
func CloneOp(op Operation) Operation {
	if u, isUnknown := op.(Unknown); isUnknown {
		return u
	}
	clone := emptyLike(op)
	mustDecode(Key(op), clone)
	return clone
}

// Unknown is an operation that this release does not have. Its step is broken, and keeps all its keys.
type Unknown string

// Name is the "op" as it was written.
func (op Unknown) Name() string { return string(op) }

// Reads lists nothing.
func (Unknown) Reads() []*string { return nil }
