package clean

import (
	"math"
	"math/bits"
	"strconv"

	"hiveprep/core/lower"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// minStride is the least step between the copies of an id.
const minStride = 10_000

// rekey gives repeated ids new ones: the nth in file order gets (n-1)*stride + id.
// The stride is the least power of ten above the ids' range, so no new id collides.
func rekey(p *patcher, op *recipe.Rekey) error {
	columns, err := p.current(op.Column)
	if err != nil {
		return err
	}
	key := columns[0].Flat(nil)
	if !key.Type.IsWhole() {
		return lower.WrongType(op.Name(), op.Column, key.Type)
	}
	least, greatest := key.Range()
	stride, limit := int64(minStride), int64(math.MaxInt64)
	switch key.Type.Kind {
	case table.TinyInt:
		limit = math.MaxInt8
	case table.SmallInt:
		limit = math.MaxInt16
	case table.Int:
		limit = math.MaxInt32
	}
	width := uint64(greatest - min(least, 0))
	for uint64(stride) <= width && stride < 1e18 {
		stride *= 10
	}
	rows := mayRepeat(key.Ints)
	dense := key.Take(rows, nil).Flat(nil).Dense()
	seen, r := make([]uint32, dense.Entries()), Replacement{Column: p.Find(op.Column)}
	for i, code := range dense.Codes {
		row := int(rows[i])
		earlier := int64(seen[code])
		seen[code]++
		if earlier == 0 {
			continue
		}
		id := dense.Ints[code]
		if id == table.Null {
			continue
		}
		if uint64(stride) <= width || earlier > (limit-max(id, 0))/stride {
			return notice.New(notice.RekeyOverflow, "column", op.Column, "type", key.Type)
		}
		r.Rows, r.Values = append(r.Rows, p.Row(row)), append(r.Values, earlier*stride+id)
		if change := &p.outcome.Change; len(change.Examples) < maxSamples {
			change.Examples = append(change.Examples,
				[2]*string{key.Cell(row), new(strconv.FormatInt(earlier*stride+id, 10))})
		}
	}
	p.outcome.Change.Rows = int64(len(r.Rows))
	if len(r.Rows) > 0 {
		for i, code := range dense.Codes {
			if seen[code] > 1 {
				p.outcome.Alike = append(p.outcome.Alike, p.Row(int(rows[i])))
			}
		}
		p.Replaced = append(p.Replaced, r)
		p.outcome.Notices = append(p.outcome.Notices,
			notice.New(notice.Rekeyed, "column", op.Column, "count", len(r.Rows), "stride", stride))
	}
	return nil
}

// mayRepeat lists the rows whose value shares its low bits with another's. Ids
// mostly count upwards, so that leaves few to look at, for a byte a row.
func mayRepeat(ids []int64) []uint32 {
	words := make([][2]uint64, 1<<bits.Len(uint(len(ids)/32))) // seen once, and seen again
	mask, rows := int64(len(words)-1), []uint32{}
	for _, id := range ids {
		word, bit := &words[id>>6&mask], uint64(1)<<(id&63)
		word[0], word[1] = word[0]|bit, word[1]|word[0]&bit
	}
	for row, id := range ids {
		if words[id>>6&mask][1]>>(id&63)&1 != 0 {
			rows = append(rows, uint32(row))
		}
	}
	return rows
}
