package clean

import (
	"math"
	"strconv"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// MinStride is the least step between the copies of an id.
const MinStride = 10_000

// rekey gives repeated ids new ones: the nth in file order gets (n-1)*stride + id.
// The stride is the least power of ten above the ids' range, so no new id collides.
func rekey(p *patcher, step recipe.Step) error {
	columns, err := p.current(step.Column)
	if err != nil {
		return err
	}
	key := columns[0]
	if !key.Type.IsWhole() {
		return expr.WrongType(step.Op, step.Column, key.Type)
	}
	least, greatest := key.Flat(nil).Range()
	stride, limit := int64(MinStride), int64(math.MaxInt64)
	if key.Type.Kind == table.Int {
		limit = math.MaxInt32
	}
	width := uint64(greatest - min(least, 0))
	for uint64(stride) <= width && stride < 1e18 {
		stride *= 10
	}
	dense := key.Dense()
	seen, r := make([]uint32, dense.Entries()), Replacement{Column: p.Find(step.Column)}
	for row, code := range dense.Codes {
		earlier := int64(seen[code])
		if seen[code]++; earlier == 0 {
			continue
		}
		id := dense.Ints[code]
		if id == table.Null {
			continue
		}
		if uint64(stride) <= width || earlier > (limit-max(id, 0))/stride {
			return notice.New("rekey-overflow", "column", step.Column, "type", key.Type)
		}
		r.Rows, r.Values = append(r.Rows, p.Row(row)), append(r.Values, earlier*stride+id)
		if change := &p.outcome.Change; len(change.Examples) < maxSamples {
			change.Examples = append(change.Examples, [2]*string{key.Cell(row), new(strconv.FormatInt(earlier*stride+id, 10))})
		}
	}
	if p.outcome.Change.Rows = int64(len(r.Rows)); len(r.Rows) > 0 {
		for row, code := range dense.Codes {
			if seen[code] > 1 {
				p.outcome.Alike = append(p.outcome.Alike, p.Row(row))
			}
		}
		p.Replaced = append(p.Replaced, r)
		p.outcome.Notices = append(p.outcome.Notices, notice.New("rekeyed", "column", step.Column, "count", len(r.Rows), "stride", stride))
	}
	return nil
}
