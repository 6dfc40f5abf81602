package query

import (
	"context"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Profile describes a column's values or, of an array, its items.
type Profile struct {
	Nulls    int64    `json:"nulls"`
	Distinct int64    `json:"distinct"`
	Repeats  int64    `json:"repeats"` // values that an earlier row has too
	Min      *string  `json:"min"`
	Max      *string  `json:"max"`
	Common   []Common `json:"common"`
}

// Common is one of the commonest values.
type Common struct {
	Value string `json:"value"`
	Count int64  `json:"count"`
}

const commonValues = 5

// Describe profiles a column.
func Describe(ctx context.Context, v *table.Vector) (Profile, error) {
	var p Profile
	if v.Type.Kind == table.Array {
		for row := range v.Len() {
			if v.IsNull(row) {
				p.Nulls++
			}
		}
		_, v = arrayItems(v)
	}
	v = v.Dense()
	counts, entries := make([]int64, v.Entries()), v.WithCodes(nil)
	for _, code := range v.Codes {
		counts[code]++
	}
	used, least, greatest := make([]uint32, 0, len(counts)), -1, -1
	for entry, n := range counts {
		if n == 0 || entries.IsNull(entry) {
			p.Nulls += n
			continue
		}
		used, p.Repeats = append(used, uint32(entry)), p.Repeats+n-1
		if least < 0 || entries.Compare(entry, least) < 0 {
			least = entry
		}
		if greatest < 0 || entries.Compare(entry, greatest) > 0 {
			greatest = entry
		}
	}
	p.Distinct = int64(len(used))
	if p.Distinct == 0 {
		return p, nil
	}
	p.Min, p.Max = entries.Cell(least), entries.Cell(greatest)
	k := &ranker{by: &table.Vector{Type: table.BigInt.Type(), Ints: counts}, keys: []*table.Vector{entries}, n: commonValues, rule: recipe.RowNumber}
	k.rankGroup(used)
	for _, c := range k.best {
		p.Common = append(p.Common, Common{*entries.Cell(int(c.row)), c.score})
	}
	return p, ctx.Err()
}
