package query

import (
	"slices"
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// maxJoinRows bounds a join that multiplies rows.
const maxJoinRows = 100_000_000

// join pairs each row with the rows of another table that have its key, and brings some of their columns.
func join(r *run, in *relation, step *recipe.Join, other *relation, leadsToOther bool) (*relation, error) {
	if other == nil || len(step.Columns) == 0 || len(step.Columns) != len(step.Keys) {
		return nil, notice.New("missing-setting", "setting", "keys")
	}
	leftKeys, err := in.keys(step.Columns)
	if err != nil {
		return nil, err
	}
	rightKeys, err := other.keys(step.Keys)
	if err != nil {
		return nil, err
	}
	var on []string
	for i, left := range leftKeys {
		right := rightKeys[i]
		if !left.Type.Matches(right.Type) || max(left.Type.Precision, right.Type.Precision) > table.MaxPrecision {
			return nil, notice.New("key-types", "column", left.Name, "type", left.Type, "key", right.Name, "other", right.Type)
		}
		on = append(on, "a."+hive.Name(left.Name)+" = b."+hive.Name(right.Name))
	}
	keys, err := values(r.ctx, slices.Concat(leftKeys, rightKeys), nil)
	if err != nil {
		return nil, err
	}
	leftRows, rightRows, err := pairRows(keys[:len(on)], keys[len(on):], step.Left)
	if err != nil {
		return nil, err
	}

	out, right := in.take(leftRows), other.take(rightRows)
	for i, c := range out.columns {
		out.columns[i].sql = "a." + hive.Name(c.Name)
	}
	for _, name := range step.Bring {
		c, err := right.column(name)
		if err != nil {
			return nil, err
		}
		c.sql = "b." + hive.Name(name)
		out = out.with(c)
	}
	kind := "JOIN"
	if step.Left {
		kind = leftJoin
	}
	out.sql = selection{from: in.asSource(), join: &joined{other.asSource(), kind, strings.Join(on, " AND ")}}
	out.order, out.cutTie = nil, false
	if leadsToOther {
		out.behind = right.behind
	}
	return out, nil
}

func pairRows(left, right []*table.Vector, keepLeft bool) (leftRows, rightRows []uint32, err error) {
	leftIDs, rightIDs, count := table.Match(left, right)
	rows, starts := table.Buckets(rightIDs, count)
	partners := func(id uint32) []uint32 {
		if id != table.Absent && starts[id] < starts[id+1] {
			return rows[starts[id]:starts[id+1]]
		}
		if keepLeft {
			return noPartner
		}
		return nil
	}
	total := 0
	for _, id := range leftIDs {
		total += len(partners(id))
	}
	if total > max(maxJoinRows, len(leftIDs)) {
		return nil, nil, notice.New("join-limit", "limit", maxJoinRows)
	}
	leftRows, rightRows = make([]uint32, 0, total), make([]uint32, 0, total)
	for row, id := range leftIDs {
		for _, partner := range partners(id) {
			leftRows, rightRows = append(leftRows, uint32(row)), append(rightRows, partner)
		}
	}
	return leftRows, rightRows, nil
}

var noPartner = []uint32{table.Absent}

// lookup is a left join that never repeats a row: where the other table has a
// key twice, it brings the least value. Without that table it does nothing.
func lookup(r *run, in *relation, step *recipe.Lookup, other *relation) (*relation, error) {
	if other == nil {
		out := *in
		out.optional = slices.Concat(in.optional, step.Bring)
		return &out, nil
	}
	oneEach := &recipe.Group{Columns: step.Keys}
	for _, name := range step.Bring {
		oneEach.Aggregates = append(oneEach.Aggregates, recipe.Aggregate{Function: "min", Column: name, As: name})
	}
	other, err := group(r, other, oneEach)
	if err != nil {
		return nil, err
	}
	return join(r, in, &recipe.Join{Columns: step.Columns, Keys: step.Keys, Bring: step.Bring, Left: true}, other, false)
}
