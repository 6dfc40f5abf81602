package query

import (
	"cmp"
	"context"

	expr "hiveprep/core/oldexpr"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// derive adds a column that is a part of another, or a test of it.
func derive(r *run, in *relation, step *recipe.Derive) (*relation, error) {
	in = in.open()
	c, err := in.column(step.Column)
	if err != nil {
		return nil, err
	}
	zone := ""
	if step.Test == "" {
		if c, zone, err = in.atCommonestOffset(r.ctx, c); err != nil {
			return nil, err
		}
	}
	e, err := expr.Compile(step, c.Type)
	if err == nil {
		err = recipe.CheckName(step.As)
	}
	if err == nil && e.SQL == nil {
		err = expr.WrongType(step.Part, c.Name, c.Type)
	}
	if err != nil {
		return nil, err
	}
	if e.Misjudges != nil {
		v, err := c.get(r.ctx, nil)
		if err != nil {
			return nil, err
		}
		if misjudgesAny(e, v) {
			return nil, expr.ComparesText(c.Name)
		}
	}
	sql := e.SQL(c.sql)
	if step.Test != "" {
		sql = "(" + sql + ")"
	}
	var all *table.Vector
	out := in.with(column{Column: table.Column{Name: step.As, Type: e.Type}, sql: sql, get: func(ctx context.Context, rows []uint32) (*table.Vector, error) {
		if all != nil {
			return all.Take(rows, nil), nil
		}
		v, err := c.get(ctx, rows)
		if err != nil {
			return nil, err
		}
		if rows != nil || v.Codes != nil && v.Entries() < v.Len() {
			return e.Eval(v, nil), nil
		}
		// It is derived to be grouped by, and as codes it takes half the memory.
		dict, codes, arena := table.NewDict(e.Type), make([]uint32, v.Len()), new(table.Arena)
		for first, chunk := range v.Chunks {
			arena.Reset()
			dict.Add(e.Eval(chunk, arena), codes[first:])
		}
		all = dict.Values().WithCodes(codes)
		return all, nil
	}})
	out.zone = cmp.Or(zone, in.zone)
	return out, nil
}
