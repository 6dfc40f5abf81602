package exec

import (
	"cmp"
	"slices"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/plan"
	"hiveprep/core/sql"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// A matching is, for each left row, the right rows that have its keys.
type matching struct {
	ids          []uint32 // by left row
	rows, starts []uint32
}

func (m *matching) partners(left int) []uint32 {
	if id := m.ids[left]; id != table.Absent {
		return m.rows[m.starts[id]:m.starts[id+1]]
	}
	return nil
}

func (r *run) match(left, right *relation, keys []plan.JoinKey) (*matching, error) {
	leftIDs, rightIDs, count := make([]uint32, left.count), make([]uint32, right.count), 1
	var lefts, rights []*table.Vector
	for _, key := range keys {
		own, err := left.eval(r.ctx, key.Left, nil)
		if err != nil {
			return nil, err
		}
		other, err := right.eval(r.ctx, key.Right, nil)
		if err != nil {
			return nil, err
		}
		if key.NullsMatch {
			own, other = asCodes(own, other)
		}
		lefts, rights = append(lefts, own), append(rights, other)
	}
	if len(keys) > 0 {
		leftIDs, rightIDs, count = table.Match(lefts, rights)
	}
	m := &matching{ids: leftIDs}
	m.rows, m.starts = table.Buckets(rightIDs, count)
	return m, nil
}

// asCodes numbers the values of two vectors alike, so that NULL is a value as any other.
func asCodes(left, right *table.Vector) (leftCodes, rightCodes *table.Vector) {
	both := table.Concat(left.Type, left, right).Dense()
	codes := &table.Vector{Type: table.BigInt.Type(), Ints: make([]int64, both.Len())}
	for row, code := range both.Codes {
		codes.Ints[row] = int64(code)
	}
	return codes.Slice(0, left.Len()), codes.Slice(left.Len(), both.Len())
}

// Pairs are tested a batch at a time, so that memory goes only to those that pass.
const (
	pairBatch = 1 << 18
	maxTested = 10 * maxRows
)

// pairs lists the rows that go together, by left row.
func (r *run) pairs(left, right *relation, m *matching, rest *expr.Expr) (lefts, rights []uint32, err error) {
	var total int64
	for row := range m.ids {
		total += int64(len(m.partners(row)))
	}
	if total > maxTested || rest == nil && checkRows(int(total), left.count) != nil {
		return nil, nil, notice.New(notice.JoinLimit, "limit", maxRows)
	}
	if rest != nil {
		total = min(total, pairBatch)
	}
	lefts, rights = make([]uint32, 0, total), make([]uint32, 0, total)
	tested := 0
	for row := range m.ids {
		for _, partner := range m.partners(row) {
			lefts, rights = append(lefts, uint32(row)), append(rights, partner)
		}
		if rest == nil || len(lefts)-tested < pairBatch && row < len(m.ids)-1 {
			continue
		}
		passes, err := left.take(lefts[tested:]).beside(right.take(rights[tested:])).eval(r.ctx, rest, nil)
		if err != nil {
			return nil, nil, err
		}
		start := uint32(tested)
		for _, at := range expr.True(passes, nil) {
			lefts[tested], rights[tested] = lefts[start+at], rights[start+at]
			tested++
		}
		lefts, rights = lefts[:tested], rights[:tested]
		if err := cmp.Or(r.ctx.Err(), checkRows(tested, left.count)); err != nil {
			return nil, nil, err
		}
	}
	return lefts, rights, nil
}

func (r *run) join(left, right *relation, op plan.Join) (*relation, error) {
	m, err := r.match(left, right, op.Keys)
	if err != nil {
		return nil, err
	}
	if op.Marks && op.Rest == nil {
		return marked(left, func(row int) bool { return len(m.partners(row)) > 0 }), nil
	}
	lefts, rights, err := r.pairs(left, right, m, op.Rest)
	if err != nil {
		return nil, err
	}
	if op.Marks {
		isPaired := flags(lefts, left.count)
		return marked(left, func(row int) bool { return isPaired[row] }), nil
	}
	if op.Single && len(slices.Compact(slices.Clone(lefts))) < len(lefts) {
		return nil, notice.New(notice.SubqueryRows)
	}
	if op.Kind == sql.Left || op.Kind == sql.Full {
		lefts, rights = withLoneLefts(lefts, rights, left.count)
	}
	if op.Kind == sql.Right || op.Kind == sql.Full {
		for row, isPaired := range flags(rights, right.count) {
			if !isPaired {
				lefts, rights = append(lefts, table.Absent), append(rights, uint32(row))
			}
		}
	}
	right = right.take(rights)
	out := left.take(lefts).beside(right)
	out.cutTie = false
	if op.RightExplains {
		out.lineage = right.lineage
	}
	return out, nil
}

func flags(rows []uint32, count int) []bool {
	isListed := make([]bool, count)
	for _, row := range rows {
		if row != table.Absent {
			isListed[row] = true
		}
	}
	return isListed
}

func marked(in *relation, isMarked func(row int) bool) *relation {
	codes := make([]uint32, in.count)
	for row := range codes {
		codes[row] = uint32(swar.Bit(isMarked(row)))
	}
	marks := &table.Vector{Type: table.Boolean.Type(), Ints: []int64{0, 1}, Codes: codes, Distinct: true}
	return in.same().beside(held(in.count, marks))
}

// withLoneLefts gives each left row that is in no pair an Absent partner, in its place.
func withLoneLefts(lefts, rights []uint32, count int) (allLefts, allRights []uint32) {
	allLefts, allRights = make([]uint32, 0, max(count, len(lefts))), make([]uint32, 0, max(count, len(lefts)))
	next := 0
	for row := range uint32(count) {
		if next == len(lefts) || lefts[next] != row {
			allLefts, allRights = append(allLefts, row), append(allRights, table.Absent)
		}
		for ; next < len(lefts) && lefts[next] == row; next++ {
			allLefts, allRights = append(allLefts, row), append(allRights, rights[next])
		}
	}
	return allLefts, allRights
}
