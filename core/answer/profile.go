package answer

import (
	"context"
	"fmt"

	"hiveprep/core/hive"
	"hiveprep/core/sql"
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

// Describe profiles a column. Of values that have no order it counts only the NULLs.
func Describe(ctx context.Context, t Table, c table.Column) (p Profile, err error) {
	k := NewAsker(unmarked{t}) // so that nothing of this is remembered
	ask := func(text string) ([]*table.Vector, error) {
		q, err := sql.ParseQuery(text)
		if err != nil {
			return nil, err
		}
		return k.values(ctx, q)
	}
	value, from := hive.Name(c.Name), hive.Name(t.TargetName())
	if c.Type.IsNested() {
		filled, err := ask(fmt.Sprintf("SELECT count(%s) FROM %s", value, from))
		if err != nil {
			return p, err
		}
		p.Nulls = int64(t.Rows()) - filled[0].Int(0)
		if c.Type.Kind != table.Array || c.Type.Depth() > 1 {
			return p, nil
		}
		value, from = "`_item`", fmt.Sprintf("%s LATERAL VIEW explode(%s) e AS `_item`", from, value)
	}
	counts := fmt.Sprintf("(SELECT %s AS v, count(*) AS n FROM %s GROUP BY %[1]s) t WHERE v IS NOT NULL", value, from)
	all, err := ask("SELECT count(*), coalesce(sum(n), 0), min(v), max(v) FROM " + counts)
	if err != nil {
		return p, err
	}
	p.Distinct, p.Repeats, p.Min, p.Max = all[0].Int(0), all[1].Int(0)-all[0].Int(0), all[2].Cell(0), all[3].Cell(0)
	if !c.Type.IsNested() {
		p.Nulls = int64(t.Rows()) - all[1].Int(0)
	}
	common, err := ask("SELECT v, n FROM " + counts + " ORDER BY n DESC, v LIMIT 5")
	for row := 0; err == nil && row < common[0].Len(); row++ {
		p.Common = append(p.Common, Common{*common[0].Cell(row), common[1].Int(row)})
	}
	return p, err
}

// unmarked gives copies of a table's vectors, so that the codes which grouping
// finds do not stay on those that are held.
type unmarked struct{ Table }

func (u unmarked) Column(ctx context.Context, name string, rows []uint32) (*table.Vector, error) {
	v, err := u.Table.Column(ctx, name, rows)
	if err != nil {
		return nil, err
	}
	return v.WithCodes(v.Codes), nil
}
