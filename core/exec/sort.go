package exec

import (
	"cmp"
	"math"
	"slices"

	"hiveprep/core/plan"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// A sortKey is one key of an order, with its value in every row.
type sortKey struct {
	*table.Vector
	descending, nullsLast bool
}

type order []sortKey

func (r *run) order(in *relation, keys []plan.SortKey) (o order, err error) {
	for _, key := range keys {
		v, err := in.eval(r.ctx, key.Expr, nil)
		if err != nil {
			return nil, err
		}
		o = append(o, sortKey{v.Sortable(), key.Descending, key.NullsLast})
	}
	return o, nil
}

func (k sortKey) compare(a, b uint32) int {
	rising := k.Compare(int(a), int(b)) // it has NULL last
	isReversed := k.descending
	if k.descending == k.nullsLast && (k.IsNull(int(a)) || k.IsNull(int(b))) {
		isReversed = !k.nullsLast
	}
	if isReversed {
		return -rising
	}
	return rising
}

// compare is 0 for peers.
func (o order) compare(a, b uint32) int {
	for _, key := range o {
		if sign := key.compare(a, b); sign != 0 {
			return sign
		}
	}
	return 0
}

// settle orders peers by their positions.
func (o order) settle(a, b uint32) int { return cmp.Or(o.compare(a, b), cmp.Compare(a, b)) }

// scores gives each row of a flat vector a number that is higher the earlier the row sorts.
// That is exact for numbers. Texts are scored by their first eight bytes.
func (k sortKey) scores(chunk *table.Vector, space []int64) []int64 {
	if !chunk.Type.IsText() && k.descending && k.nullsLast {
		return chunk.Ints
	}
	scores, ofNull := space[:chunk.Len()], int64(table.Null)
	if !k.nullsLast {
		ofNull = math.MaxInt64
	}
	sign := 2*int64(swar.Bit(k.descending)) - 1
	for i, x := range chunk.Ints {
		scores[i] = x*sign - int64(swar.Bit(!k.nullsLast)) // makes way for NULL at the top
		if x == table.Null {
			scores[i] = ofNull
		}
	}
	if chunk.Type.IsText() {
		text, flip := swar.Open(chunk.Buf), -swar.Bit(!k.descending)
		for i, s := range chunk.Spans {
			word := text.Word(uint64(s.Start)) & swar.First(uint64(s.End-s.Start))
			scores[i] = int64((swar.Reverse(word) ^ flip) >> 2)
			if word == table.NullMark {
				scores[i] = ofNull
			}
		}
	}
	return scores
}

// A candidate is a row with its score by an order's first key.
type candidate struct {
	score int64
	row   uint32
}

// sortCandidates puts them in order. Most are told apart by their scores, without a look at the rows.
func (o order) sortCandidates(list []candidate) {
	if len(list) < radixLeast {
		slices.SortFunc(list, func(a, b candidate) int {
			if a.score != b.score {
				return cmp.Compare(b.score, a.score)
			}
			return o.settle(a.row, b.row)
		})
		return
	}
	sortByScore(list)
	rest, isExact := o[1:], !o[0].Type.IsText()
	for len(list) > 0 {
		n := 1
		for n < len(list) && list[n].score == list[0].score {
			n++
		}
		switch ties := list[:n]; {
		case n == 1:
		case isExact && len(rest) > 0:
			rest.sortAgain(ties)
		default:
			slices.SortFunc(ties, func(a, b candidate) int { return o.settle(a.row, b.row) })
		}
		list = list[n:]
	}
}

// sortAgain orders candidates that an earlier key left tied, and leaves them their scores.
func (o order) sortAgain(ties []candidate) {
	rows := make([]uint32, len(ties))
	for i, c := range ties {
		rows[i] = c.row
	}
	for i, row := range o.sorted(rows) {
		ties[i].row = row
	}
}

// sorted puts some rows in order, in place.
func (o order) sorted(rows []uint32) []uint32 {
	if len(o) == 0 || len(rows) < 2 {
		return rows
	}
	if len(rows) < 16 {
		slices.SortFunc(rows, o.settle)
		return rows
	}
	list, space := make([]candidate, 0, len(rows)), []int64{}
	for first, chunk := range o[0].Take(rows, nil).Chunks {
		space = slices.Grow(space, chunk.Len())
		for i, score := range o[0].scores(chunk, space) {
			list = append(list, candidate{score, rows[first+i]})
		}
	}
	o.sortCandidates(list)
	for i, c := range list {
		rows[i] = c.row
	}
	return rows
}

// radixLeast is the length from which counting digits is quicker than comparing.
const radixLeast = 512

// sortByScore is a stable radix sort, highest first. It passes over the bytes in which all scores agree.
func sortByScore(list []candidate) {
	var differing uint64
	for _, c := range list {
		differing |= uint64(c.score ^ list[0].score)
	}
	from, to := list, make([]candidate, len(list))
	for shift := 0; shift < 64; shift += 8 {
		if differing>>shift&0xff == 0 {
			continue
		}
		var starts [257]int
		for _, c := range from {
			starts[int(uint8(uint64(c.score^math.MaxInt64)>>shift))+1]++
		}
		for digit := range 256 {
			starts[digit+1] += starts[digit]
		}
		for _, c := range from {
			digit := uint8(uint64(c.score^math.MaxInt64) >> shift)
			to[starts[digit]] = c
			starts[digit]++
		}
		from, to = to, from
	}
	copy(list, from)
}

func (r *run) sort(in *relation, op plan.Sort) (*relation, error) {
	o, err := r.order(in, op.Keys)
	if err != nil {
		return nil, err
	}
	return in.take(o.sorted(table.Sequence(in.count))), nil
}
