// Package aggregate holds the functions of many rows. Each is written once, for groups and for a window's frames.
package aggregate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// A function checks a call's arguments, may cast them, and sets its type and its kernel.
type function func(c *Call) (ok bool)

var functions = map[string]function{
	"count": count, "sum": sum, "avg": average, "min": extreme(-1), "max": extreme(1),
	"collect_list": collect(false), "collect_set": collect(true),
	"percentile": percentile, "percentile_approx": approximatePercentile,
	"var_pop": spread(0, false), "var_samp": spread(1, false), "variance": spread(0, false),
	"stddev_pop": spread(0, true), "stddev_samp": spread(1, true), "stddev": spread(0, true), "std": spread(0, true),
	"corr": correlation,
}

// Names lists the functions.
func Names() []string { return slices.Sorted(maps.Keys(functions)) }

// Is reports whether a function is an aggregate.
func Is(name string) bool { return functions[name] != nil }

// A Call is a function with its arguments.
type Call struct {
	Name     string
	Args     []*expr.Expr
	Distinct bool
	Type     table.Type
	kernel   func(sets Sets, args []*table.Vector) (*table.Vector, error)
}

// Bind checks a call. That of count(*) has no arguments.
func Bind(at sql.Pos, name string, args []*expr.Expr, distinct bool) (*Call, error) {
	c := &Call{Name: name, Args: slices.Clone(args), Distinct: distinct}
	if !functions[name](c) {
		return nil, BadArguments(at, name, args)
	}
	return c, nil
}

// BadArguments is the refusal of a call for the types or the number of its arguments.
func BadArguments(at sql.Pos, name string, args []*expr.Expr) error {
	var types []string
	for _, arg := range args {
		types = append(types, arg.Type.String())
	}
	return sql.Fault(at, notice.WrongArgumentTypes, "function", name, "types", "("+strings.Join(types, ", ")+")")
}

// Key is equal for equal calls.
func (c *Call) Key() string {
	key := fmt.Sprint(c.Name, " ", c.Distinct)
	for _, arg := range c.Args {
		key += fmt.Sprintf(" %q", arg.Key())
	}
	return key
}

// Run gives a value for each set, from those of the arguments in each row.
func (c *Call) Run(ctx context.Context, sets Sets, args []*table.Vector) (*table.Vector, error) {
	if c.Distinct {
		sets = distinctRows(ctx, sets, args)
	}
	v, err := c.kernel(sets, args)
	if err == nil {
		v.Type, err = c.Type, ctx.Err()
	}
	return v, err
}

// OfNoRows is the call's value where there is no row.
func (c *Call) OfNoRows() *table.Vector {
	var args []*table.Vector
	for _, arg := range c.Args {
		args = append(args, table.Nulls(arg.Type, 0))
	}
	groups, _ := NewGroups(context.Background(), 0, nil)
	v, _ := c.Run(context.Background(), groups, args) // nothing can overflow
	return v.Flat(nil)
}

// asDoubles casts the first arguments, if each is a number, a text or a timestamp.
func (c *Call) asDoubles(count int) (ok bool) {
	for i, arg := range c.Args[:count] {
		if t := arg.Type; !t.IsNumber() && !t.IsString() && t.Kind != table.Void && t.Kind != table.Timestamp {
			return false
		}
		c.Args[i], _ = expr.Cast(arg, table.Double.Type()) // those all can be
	}
	c.Type = table.Double.Type()
	return true
}

func count(c *Call) bool {
	c.Type = table.BigInt.Type()
	c.kernel = func(sets Sets, args []*table.Vector) (*table.Vector, error) {
		if c.Distinct || len(args) == 0 { // no distinct row has a NULL
			return &table.Vector{Ints: sets.sizes()}, nil
		}
		return &table.Vector{Ints: sets.filled(args[0])}, nil
	}
	return len(c.Args) <= 1 || c.Distinct
}

// extreme is min or max.
func extreme(sign int) function {
	return func(c *Call) bool {
		if len(c.Args) != 1 || !c.Args[0].Type.HasOrder() {
			return false
		}
		c.Type, c.Distinct = c.Args[0].Type, false
		c.kernel = func(sets Sets, args []*table.Vector) (*table.Vector, error) {
			return args[0].TakeOrNull(sets.extremes(args[0].Sortable(), sign)), nil
		}
		return true
	}
}

func collect(distinct bool) function {
	return func(c *Call) bool {
		if len(c.Args) != 1 || c.Args[0].Type.Depth() == table.MaxDepth {
			return false
		}
		c.Type, c.Distinct = table.ArrayOf(c.Args[0].Type), c.Distinct || distinct
		c.kernel = func(sets Sets, args []*table.Vector) (*table.Vector, error) {
			return arrays(sets, func(dst []byte, rows []uint32) []byte {
				start := len(dst)
				for _, row := range rows {
					if !args[0].IsNull(int(row)) {
						dst = table.AppendMember(dst, start, args[0], int(row))
					}
				}
				return dst
			})
		}
		return true
	}
}

// maxCollected bounds the bytes of a column of collected arrays. A window's frames can make their size quadratic.
const maxCollected = 1 << 30

// arrays makes one for each set.
func arrays(sets Sets, appendArray func(dst []byte, rows []uint32) []byte) (*table.Vector, error) {
	out := &table.Vector{Spans: make([]table.Span, sets.count())}
	for id, rows := range sets.each {
		start := len(out.Buf)
		out.Buf = appendArray(out.Buf, rows)
		if len(out.Buf) > maxCollected {
			return nil, notice.New(notice.CollectLimit, "limit", maxCollected)
		}
		out.Spans[id] = table.Span{Start: uint32(start), End: uint32(len(out.Buf))}
	}
	out.Buf = swar.Pad(out.Buf)
	return out, nil
}
