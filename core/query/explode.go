package query

import (
	"fmt"
	"slices"

	"hiveprep/core/hive"
	expr "hiveprep/core/oldexpr"
	"hiveprep/core/recipe"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// explode gives a row for each item of an array, with the item in the array's place.
func explode(r *run, in *relation, step *recipe.Explode) (*relation, error) {
	in = in.open()
	if in.sql.join != nil { // a lateral view belongs to one side of a join
		in = in.nested()
	}
	c, err := in.column(step.Column)
	if err != nil {
		return nil, err
	}
	if c.Type.Kind != table.Array {
		return nil, expr.WrongType(step.Name(), c.Name, c.Type)
	}
	arrays, err := c.get(r.ctx, nil)
	if err != nil {
		return nil, err
	}
	rows, items := arrayItems(arrays)
	item := hive.Name(recipe.Unique(c.Name+"_item", "_", func(name string) bool { _, err := in.column(name); return err == nil }))
	out := in.take(rows).with(column{Column: table.Column{Name: c.Name}, get: held(items), sql: item})
	out.order = nil
	out.sql.laterals = append(slices.Clip(in.sql.laterals), fmt.Sprintf("LATERAL VIEW explode(%s) e%d AS %s", c.sql, len(in.sql.laterals)+1, item))
	return out, nil
}

// arrayItems returns every item of every array, and the row that each came from.
func arrayItems(arrays *table.Vector) (rows []uint32, items *table.Vector) {
	if arrays.Codes == nil || arrays.Entries() > arrays.Len() {
		arrays = arrays.Flat(nil).WithCodes(table.Sequence(arrays.Len()))
	}
	// Each distinct array is cut up once.
	pieces, starts := arrays.WithCodes(nil).SplitItems(nil)
	pieces = pieces.Dense()

	total := 0
	for _, code := range arrays.Codes {
		total += int(starts[code+1] - starts[code])
	}
	rows, codes, n := make([]uint32, total+2), make([]uint32, total+2), uint64(0)
	toRows, toCodes, from := swar.OpenList(rows), swar.OpenList(codes), swar.OpenList(slices.Grow(pieces.Codes, 2))
	for row, code := range arrays.Codes {
		// Two items at a time spares short arrays a branch that cannot be predicted.
		start, count := uint64(starts[code]), uint64(starts[code+1]-starts[code])
		for k := uint64(0); k < count; k += 2 {
			toRows.Set(n+k, uint64(row))
			toRows.Set(n+k+1, uint64(row))
			toCodes.Set(n+k, from.At(start+k))
			toCodes.Set(n+k+1, from.At(start+k+1))
		}
		n += count
	}
	return rows[:total], pieces.WithCodes(codes[:total])
}
