package table

import "hiveprep/core/swar"

// Dense returns the same rows as codes into distinct entries, some of which may
// be unused. The result is remembered.
func (v *Vector) Dense() *Vector {
	if v.Distinct && v.Codes != nil {
		return v
	}
	if v.dense == nil {
		v.dense = v.encode()
	}
	return v.dense
}

func (v *Vector) encode() *Vector {
	codes := make([]uint32, v.Len())
	if !v.Type.IsText() && (v.Codes == nil || v.Entries() >= v.Len()) {
		least, greatest := v.Range()
		if width := uint64(greatest-least) + 1; width <= directWidth(len(codes)) && width > 0 {
			for first, chunk := range v.Chunks {
				offsets(chunk.Ints, least, codes[first:])
			}
			return &Vector{Type: v.Type, Codes: codes, Ints: ramp(least, int(width)), Distinct: true, Wide: v.Wide}
		}
	}
	dict, places := NewDict(v.Type), v.WithCodes(v.Codes)
	places.Wide = nil // within one vector, the places stand for the values
	dict.Add(places, codes)
	dense := dict.Values().WithCodes(codes)
	dense.Wide = v.Wide
	return dense
}

// directWidth is the widest range of numbers that can serve as their own codes, with no hashing.
func directWidth(rows int) uint64 { return min(2*uint64(rows)+1024, 1<<31) }

// offsets codes each value by its distance from least, plus one; NULL is 0. It
// returns the greatest code, uncut.
func offsets(values []int64, least int64, codes []uint32) (greatest uint64) {
	codes = codes[:len(values)]
	for i, x := range values {
		distance := uint64(x - least)
		code := (distance + 1 | distance&(1<<63)) & -swar.Bit(x != Null)
		codes[i] = uint32(code)
		if code > greatest {
			greatest = code
		}
	}
	return greatest
}

// ramp is the entries that offsets refers to.
func ramp(least int64, width int) []int64 {
	entries := make([]int64, width+1)
	for i := range entries {
		entries[i] = least + int64(i) - 1
	}
	entries[0] = Null
	return entries
}

// Groups numbers the rows so that two have the same id exactly when they agree
// in every key. Ids are below count, and not all need be used. Without keys all
// rows are one group.
func Groups(rows int, keys ...*Vector) (ids []uint32, count int) {
	if len(keys) == 0 {
		return make([]uint32, rows), 1
	}
	first := keys[0].Dense()
	ids, count = first.Codes, first.Entries()
	for _, key := range keys[1:] {
		key = key.Dense()
		ids, count = combine(ids, count, key.Codes, key.Entries())
	}
	return ids, count
}

// Repeats is Groups for only the rows that agree with another in every key. Most
// rows differ early, and their later keys are not looked at.
func Repeats(keys ...*Vector) (rows, ids []uint32, count int) {
	for k, key := range keys {
		key = key.Take(rows, nil).Dense()
		if k == 0 {
			ids, count = key.Codes, key.Entries()
		} else {
			ids, count = combine(ids, count, key.Codes, key.Entries())
		}
		sizes, shared := make([]uint8, count), []uint32{}
		for _, id := range ids {
			sizes[id] = min(sizes[id]+1, 2)
		}
		for at, id := range ids {
			if sizes[id] > 1 {
				shared = append(shared, uint32(at))
			}
		}
		ids = Pick(ids, shared, make([]uint32, len(shared)))
		if k == 0 {
			rows = shared
		} else {
			rows = Pick(rows, shared, make([]uint32, len(shared)))
		}
	}
	return rows, ids, count
}

func combine(a []uint32, aCount int, b []uint32, bCount int) ([]uint32, int) {
	ids := make([]uint32, len(a))
	b = b[:len(a)]
	if uint64(aCount)*uint64(bCount) <= directWidth(len(a)) {
		for i := range ids {
			ids[i] = a[i]*uint32(bCount) + b[i]
		}
		return ids, aCount * bCount
	}
	dict, pairs := NewDict(BigInt.Type()), make([]int64, 16*chunkRows)
	for lo := 0; lo < len(a); lo += len(pairs) {
		pairs = pairs[:min(len(pairs), len(a)-lo)]
		for i := range pairs {
			pairs[i] = int64(a[lo+i])<<32 | int64(b[lo+i])
		}
		dict.Add(&Vector{Type: BigInt.Type(), Ints: pairs}, ids[lo:])
	}
	return ids, dict.values.Entries()
}

// Buckets sorts rows by id, keeping their order within each. The rows of id g
// are rows[starts[g]:starts[g+1]]. Rows whose id is Absent are left out.
func Buckets(ids []uint32, count int) (rows, starts []uint32) {
	starts = make([]uint32, count+2)
	for _, id := range ids {
		if id != Absent {
			starts[id+2]++
		}
	}
	for g := range count {
		starts[g+2] += starts[g+1]
	}
	rows = make([]uint32, starts[count+1])
	for row, id := range ids {
		if id != Absent {
			rows[starts[id+1]] = uint32(row)
			starts[id+1]++
		}
	}
	return rows, starts[:count+1]
}

// Match numbers the rows of two tables so that rows with equal keys have the
// same id, below count. A row with a NULL key is Absent, as SQL's = has it, and
// so may be a row that has no partner.
func Match(left, right []*Vector) (leftIDs, rightIDs []uint32, count int) {
	leftIDs, rightIDs, count = matchKey(left[0], right[0])
	for k := 1; k < len(left); k++ {
		l, r, _ := matchKey(left[k], right[k])
		leftIDs, rightIDs, count = matchKey(pair(leftIDs, l), pair(rightIDs, r))
	}
	return leftIDs, rightIDs, count
}

func pair(a, b []uint32) *Vector {
	pairs := make([]int64, len(a))
	for i := range pairs {
		pairs[i] = int64(a[i])<<32 | int64(b[i])
		if a[i] == Absent || b[i] == Absent {
			pairs[i] = Null
		}
	}
	return &Vector{Type: BigInt.Type(), Ints: pairs}
}

func matchKey(left, right *Vector) (leftIDs, rightIDs []uint32, count int) {
	if left.Len() > right.Len() {
		rightIDs, leftIDs, count = matchKey(right, left)
		return leftIDs, rightIDs, count
	}
	// The smaller side makes the dictionary.
	present := make([]uint32, 0, left.Len())
	for row := range left.Len() {
		if !left.IsNull(row) {
			present = append(present, uint32(row))
		}
	}
	dict := NewDict(left.Type)
	leftIDs, rightIDs = make([]uint32, left.Len()), make([]uint32, right.Len())
	dict.Add(left.Take(present, nil).Flat(nil), leftIDs)
	dict.Find(left, leftIDs)
	dict.Find(right, rightIDs)
	return leftIDs, rightIDs, dict.Len()
}
