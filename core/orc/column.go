package orc

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"slices"
	"unicode/utf8"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// column encodes a flat vector, which it may change, and then the columns inside it.
func (s *encoder) column(v *table.Vector) {
	if v.Type.Kind == table.Void {
		v = table.Nulls(v.Type.Stored(), v.Len()).Flat(&s.arena)
	}
	s.stats = append(s.stats, statistics{Kind: v.Type.Kind, Scale: v.Type.Scale})
	stats := &s.stats[len(s.stats)-1]
	stats.HasNull = s.leaveOutNulls(v)
	stats.Values = uint64(v.Len())
	switch {
	case v.Type.IsNested():
		s.nested(v)
	case v.Type.IsText():
		s.texts(storedTexts(v, &s.arena), stats)
	default:
		s.numbers(v, stats)
	}
}

// leaveOutNulls says in a stream which rows are NULL, if some are, and takes those out of the vector.
func (s *encoder) leaveOutNulls(v *table.Vector) (hasNull bool) {
	isNull := func(span table.Span) bool { return span.End-span.Start == 1 && v.Buf[span.Start] == table.NullMark }
	for _, span := range v.Spans {
		hasNull = hasNull || isNull(span)
	}
	if !hasNull && !slices.Contains(v.Ints, table.Null) {
		return false
	}
	s.stream(presentStream, appendBits(s.raw[:0], v.Len(), func(row int) bool { return !v.IsNull(row) }), inBits)
	v.Ints = slices.DeleteFunc(v.Ints, func(x int64) bool { return x == table.Null })
	v.Spans = slices.DeleteFunc(v.Spans, isNull)
	return true
}

func (s *encoder) nested(v *table.Vector) {
	children, starts := v.Children(&s.arena)
	if v.Type.Kind == table.Struct {
		s.encoding(direct, 0)
	} else {
		lengths := s.arena.Ints(v.Len())
		for i := range lengths {
			lengths[i] = int64(starts[i+1] - starts[i])
		}
		s.ints(lengthStream, lengths, false)
		s.encoding(directV2, 0)
	}
	for _, child := range children {
		s.column(child)
	}
}

func (s *encoder) numbers(v *table.Vector, stats *statistics) {
	stats.Least, stats.Greatest = v.Range()
	s.raw = s.raw[:0]
	encoding := uint64(direct)
	switch v.Type.Kind {
	case table.Boolean:
		for _, x := range v.Ints {
			stats.Sum += x
		}
		s.stream(dataStream, appendBits(s.raw, len(v.Ints), func(i int) bool { return v.Ints[i] != 0 }), inBits)
	case table.TinyInt:
		values := s.arena.Bytes(len(v.Ints))
		for i, x := range v.Ints {
			values[i] = byte(x)
		}
		s.stream(dataStream, appendBytes(s.raw, values), inRuns)
	case table.Float:
		for _, x := range v.Ints {
			s.raw = binary.LittleEndian.AppendUint32(s.raw, math.Float32bits(float32(table.ToFloat(x))))
		}
		s.stream(dataStream, s.raw, inBytes)
	case table.Double:
		for _, x := range v.Ints {
			s.raw = binary.LittleEndian.AppendUint64(s.raw, math.Float64bits(table.ToFloat(x)))
		}
		s.stream(dataStream, s.raw, inBytes)
	case table.Decimal:
		s.decimals(v, stats)
		encoding = directV2
	case table.Timestamp:
		s.timestamps(v.Ints)
		encoding = directV2
	default:
		s.ints(dataStream, v.Ints, true)
		encoding = directV2
	}
	s.encoding(encoding, 0)
}

func (s *encoder) decimals(v *table.Vector, stats *statistics) {
	if len(v.Ints) > 0 {
		bounds := &table.Vector{Type: v.Type, Ints: []int64{stats.Least, stats.Greatest}, Wide: v.Wide}
		stats.Decimals = bounds.AppendBigs(nil)
	}
	for i, x := range v.Ints {
		if v.Wide == nil {
			s.raw = binary.AppendUvarint(s.raw, zigzag(x))
		} else {
			s.raw = appendBigVarint(s.raw, v.Wide[x])
		}
		v.Ints[i] = int64(v.Type.Scale)
	}
	s.stream(dataStream, s.raw, inBytes)
	s.ints(secondaryStream, v.Ints, true)
}

// appendBigVarint is binary.AppendVarint for a number of any size.
func appendBigVarint(dst []byte, x *big.Int) []byte {
	rest := new(big.Int).Lsh(x, 1)
	if x.Sign() < 0 {
		rest.Not(rest)
	}
	for ; !rest.IsUint64(); rest.Rsh(rest, 7) {
		dst = append(dst, byte(rest.Bits()[0])|0x80)
	}
	return binary.AppendUvarint(dst, rest.Uint64())
}

var orcEpoch = table.Days(2015, 1, 1) * 86_400

func (s *encoder) timestamps(values []int64) {
	nanos := s.arena.Ints(len(values))
	for i, x := range values {
		seconds := table.FloorDiv(x, table.Second)
		micros := x - seconds*table.Second
		// The reference writer rounds milliseconds towards zero, and readers undo that.
		if micros >= 1000 && seconds < 0 {
			seconds++
			s.hasLostTime = s.hasLostTime || seconds == 0
		}
		values[i], nanos[i] = seconds-orcEpoch, 0
		if micros != 0 {
			zeros := int64(3)
			for ; micros%10 == 0; micros /= 10 {
				zeros++
			}
			nanos[i] = micros<<3 | (zeros - 1)
		}
	}
	s.ints(dataStream, values, true)
	s.ints(secondaryStream, nanos, false)
}

// storedTexts gives the bytes that ORC holds: a binary's own, and a char's with its padding.
func storedTexts(v *table.Vector, arena *table.Arena) *table.Vector {
	if v.Type.Kind != table.Binary && v.Type.Kind != table.Char {
		return v
	}
	buf, spans := arena.Bytes(table.TextSize(v.Spans) + v.Len()*v.Type.Precision)[:0], arena.Spans(v.Len())
	for row := range spans {
		start, text := len(buf), v.Text(row)
		if v.Type.Kind == table.Binary {
			buf, _ = hex.AppendDecode(buf, text) // so it is held
		} else {
			buf = append(buf, text...)
		}
		for range v.Type.Precision - utf8.RuneCount(text) {
			buf = append(buf, ' ')
		}
		spans[row] = table.Span{Start: uint32(start), End: uint32(len(buf))}
	}
	return &table.Vector{Buf: buf, Spans: spans}
}

// Hive's own rule: a dictionary, if at most four in five of the first values are distinct.
const dictionaryTrial = 10_000

func (s *encoder) texts(v *table.Vector, stats *statistics) {
	n := v.Len()
	stats.Sum = int64(table.TextSize(v.Spans))
	dict, codes, trial := s.arena.Dict(v.Type), s.arena.Codes(n), min(n, dictionaryTrial)
	dict.Add(v.Slice(0, trial), codes)
	content, textPosition, lengthPosition := uint64(dataStream), inBytes, inRuns
	if n > 0 && dict.Len()*5 <= trial*4 && stats.Kind != table.Binary { // ORC has no dictionary of binaries
		dict.Add(v.Slice(trial, n), codes[trial:])
		wide := s.arena.Ints(n)
		for i, code := range codes {
			wide[i] = int64(code)
		}
		s.ints(dataStream, wide, false)
		v, content, textPosition, lengthPosition = dict.Values(), wordsStream, unplaced, unplaced
		s.encoding(dictionaryV2, v.Len())
	} else {
		s.encoding(directV2, 0)
	}
	if stats.Kind != table.Binary {
		stats.bound(v)
	}
	joined, lengths := s.arena.Bytes(table.TextSize(v.Spans)), s.arena.Ints(v.Len())
	from, to, at := swar.Open(v.Buf), swar.Open(joined), uint64(0)
	for i, span := range v.Spans[:len(lengths)] {
		size := uint64(span.End - span.Start)
		for k := uint64(0); k < size; k += 16 {
			to.SetWord(at+k, from.Word(uint64(span.Start)+k))
			to.SetWord(at+k+8, from.Word(uint64(span.Start)+k+8))
		}
		at, lengths[i] = at+size, int64(size)
	}
	s.stream(content, joined, textPosition)
	s.raw = appendInts(s.raw[:0], lengths, false)
	s.stream(lengthStream, s.raw, lengthPosition)
}
