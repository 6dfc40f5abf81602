package expr

import (
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// A parameter is a word of a signature: the type that an argument is cast to, and the types that may be.
type parameter struct {
	kind    table.Kind
	accepts func(t table.Type) bool
}

func parameterNamed(name string) parameter {
	switch name {
	case "boolean":
		return parameter{table.Boolean, func(t table.Type) bool { return t.Kind == table.Boolean }}
	case "int":
		return parameter{table.Int, func(t table.Type) bool { return t.IsWhole() && t.Kind != table.BigInt }}
	case "whole": // where Hive takes a bigint too, and keeps its low bits
		return parameter{table.Int, table.Type.IsWhole}
	case "bigint":
		return parameter{table.BigInt, table.Type.IsWhole}
	case "double", "real": // a real keeps every digit of a wide decimal, and a double those that asHiveReads does
		return parameter{table.Double, func(t table.Type) bool { return t.IsNumber() || t.IsString() }}
	case "date", "day": // a day is read from text by to_date, which takes fewer spellings than a cast
		return parameter{table.Date, func(t table.Type) bool { return t.IsTime() || t.IsString() }}
	case "timestamp":
		return parameter{table.Timestamp, func(t table.Type) bool { return t.IsTime() || t.IsString() }}
	case "binary":
		return parameter{table.Binary, func(t table.Type) bool { return t.Kind == table.Binary }}
	case "text": // only what is a string already
		return parameter{table.String, table.Type.IsString}
	case "string":
		return parameter{table.String, func(t table.Type) bool { return t.IsString() || t.IsNumber() || t.IsTime() }}
	case "any":
		return parameter{table.String, func(t table.Type) bool { return !t.IsNested() }}
	}
	panic("no parameter is called " + name)
}

// simple binds a function that is written a row at a time, as for eachRow. Its signature is like
// "string int int? → string", where ? marks an argument that may be left out, and ... one that may be repeated.
//
//go:noinline
func simple(signature string, f func(c *call)) binder { return typed(signature, eachRow(f)) }

// typed is simple for any kernel.
//
//go:noinline
func typed(signature string, k kernel) binder {
	return func(e *Expr) (*Expr, error) {
		parameters, result, _ := strings.Cut(signature, "→ ")
		if err := e.takes(parameters); err != nil {
			return nil, err
		}
		var t table.Type
		if err := t.UnmarshalText([]byte(result)); err != nil {
			return nil, err
		}
		return e.gives(t, k)
	}
}

// either binds a function in one way if its first argument is of a kind, and otherwise in another.
//
//go:noinline
func either(kind table.Kind, ifSo, otherwise binder) binder {
	return func(e *Expr) (*Expr, error) {
		if len(e.Args) > 0 && e.Args[0].Type.Kind == kind {
			return ifSo(e)
		}
		return otherwise(e)
	}
}

// dear marks a function as slow enough to be worth running once for each distinct first argument.
//
//go:noinline
func dear(bind binder) binder {
	return func(e *Expr) (*Expr, error) {
		e.isDear = true
		return bind(e)
	}
}

// takes checks the arguments against a signature's parameters, and casts them. One called _ takes anything as it is.
func (e *Expr) takes(parameters string) error {
	words := strings.Fields(parameters)
	most := len(words)
	if strings.Contains(parameters, "...") {
		most = maxNodes
	}
	if len(e.Args) < len(words)-strings.Count(parameters, "?") || len(e.Args) > most {
		return e.wrongCount()
	}
	for i, arg := range e.Args {
		name := strings.TrimRight(words[min(i, len(words)-1)], "?.")
		if name == "_" {
			continue
		}
		p := parameterNamed(name)
		if arg.Type.Kind != table.Void && !p.accepts(arg.Type) {
			return notice.New(notice.WrongArgument, "function", e.Name, "number", i+1,
				"type", arg.Type, "wanted", p.kind.Type())
		}
		if name == "double" {
			e.Args[i] = asHiveReads(arg)
		}
		var err error
		if name == "day" && arg.Type.IsString() {
			e.Args[i], err = Call("to_date", arg)
		} else {
			err = e.castArgs(p.kind.Type(), i)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// castArgs casts the arguments at some positions.
func (e *Expr) castArgs(to table.Type, positions ...int) (err error) {
	for _, i := range positions {
		e.Args[i], err = Cast(e.Args[i], to)
		if err != nil {
			return err
		}
	}
	return nil
}

// every lists the positions of the arguments from first on, a step apart.
func (e *Expr) every(first, step int) (positions []int) {
	for i := first; i < len(e.Args); i += step {
		positions = append(positions, i)
	}
	return positions
}

func (e *Expr) wrongCount() error {
	f := Functions()[registry.byName[e.Name]]
	return notice.New(notice.WrongArgumentCount, "function", e.Name, "count", len(e.Args), "example", f.Example)
}

func (e *Expr) wrongTypes() error {
	types := make([]string, len(e.Args))
	for i, arg := range e.Args {
		types[i] = arg.Type.String()
	}
	return notice.New(notice.WrongArgumentTypes, "function", e.Name, "types", strings.Join(types, ", "))
}

func (e *Expr) needsConstant(arg int) error {
	return notice.New(notice.NeedsConstant, "function", e.Name, "number", arg+1)
}
