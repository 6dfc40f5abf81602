package orc

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// Kinds of stream.
const (
	presentStream   = 0
	dataStream      = 1
	lengthStream    = 2
	wordsStream     = 3
	secondaryStream = 5
	indexStream     = 6
)

// Kinds of column encoding.
const (
	direct       = 0
	directV2     = 2
	dictionaryV2 = 3
)

// An encoder makes one stripe at a time.
type encoder struct {
	out       []byte
	streams   message
	encodings message
	stats     []statistics
	positions map[int]int // how many numbers say where a column starts in its streams
	raw       []byte
	arena     table.Arena
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

func (s *encoder) start(rows int) {
	s.out, s.streams, s.positions = s.out[:0], nil, map[int]int{}
	s.encodings, s.stats = message{}.message(2, message{}.uint(1, direct)), []statistics{{Kind: table.Array, Values: uint64(rows)}}
}

func (s *encoder) footer() message {
	return slices.Concat(s.streams, s.encodings).message(3, []byte("UTC"))
}

// How many numbers a position in a stream takes: a compressed block and a byte in it, then a place in a run, then a bit.
const (
	unplaced = 0 // a dictionary is read whole
	inBytes  = 2
	inRuns   = 3
	inBits   = 4
)

// stream adds one stream of the column whose statistics were added last.
func (s *encoder) stream(kind uint64, raw []byte, position int) {
	start, column := len(s.out), len(s.stats)-1
	s.out = compress(s.out, raw)
	s.streams = s.streams.message(1, describeStream(kind, column, len(s.out)-start))
	s.positions[column] += position
}

func describeStream(kind uint64, column, size int) message {
	return message{}.uint(1, kind).uint(2, uint64(column)).uint(3, uint64(size))
}

func (s *encoder) ints(kind uint64, values []int64, signed bool) {
	s.raw = appendInts(s.raw[:0], values, signed)
	s.stream(kind, s.raw, inRuns)
}

// rowIndex returns the streams that go before the data. The stripe is one group of rows, so every position is zero.
func (s *encoder) rowIndex() (index []byte) {
	var streams message
	for column := range s.stats {
		var entry message
		if count := s.positions[column]; count > 0 {
			entry = entry.message(1, make([]byte, count))
		}
		start := len(index)
		index = compress(index, message{}.message(1, entry.message(2, s.stats[column].encode())))
		streams = streams.message(1, describeStream(indexStream, column, len(index)-start))
	}
	s.streams = append(streams, s.streams...)
	return index
}

func (s *encoder) encoding(kind uint64, dictionarySize int) {
	s.encodings = s.encodings.message(2, message{}.uint(1, kind).uint(2, uint64(dictionarySize)))
}

// column encodes a flat vector, which it may change.
func (s *encoder) column(v *table.Vector) {
	s.arena.Reset()
	s.stats = append(s.stats, statistics{Kind: v.Type.Kind, Scale: v.Type.Scale})
	stats := &s.stats[len(s.stats)-1]
	isNull := func(span table.Span) bool { return table.IsNullText(v.Buf[span.Start:span.End]) }
	if stats.HasNull = slices.Contains(v.Ints, table.Null) || swar.Open(swar.Pad(v.Buf)).Find(0, len(v.Buf), table.NullMark, table.NullMark) < len(v.Buf); stats.HasNull {
		s.stream(presentStream, appendBits(s.raw[:0], v.Len(), func(row int) bool { return !v.IsNull(row) }), inBits)
		v.Ints, v.Spans = slices.DeleteFunc(v.Ints, func(x int64) bool { return x == table.Null }), slices.DeleteFunc(v.Spans, isNull)
	}
	stats.Values = uint64(v.Len())
	switch v.Type.Kind {
	case table.String:
		s.texts(v)
	case table.Array:
		s.arrays(v)
	default:
		s.numbers(v, stats)
	}
}

func (s *encoder) numbers(v *table.Vector, stats *statistics) {
	stats.Least, stats.Greatest = v.Range()
	encoding := uint64(directV2)
	switch v.Type.Kind {
	case table.Boolean:
		for _, x := range v.Ints {
			stats.Sum += x
		}
		s.stream(dataStream, appendBits(s.raw[:0], len(v.Ints), func(i int) bool { return v.Ints[i] != 0 }), inBits)
		encoding = direct
	case table.Double:
		s.raw = s.raw[:0]
		for _, x := range v.Ints {
			s.raw = binary.LittleEndian.AppendUint64(s.raw, math.Float64bits(table.ToFloat(x)))
		}
		s.stream(dataStream, s.raw, inBytes)
		encoding = direct
	case table.Decimal:
		s.raw = s.raw[:0]
		for i, x := range v.Ints {
			s.raw, v.Ints[i] = binary.AppendUvarint(s.raw, zigzag(x)), int64(v.Type.Scale)
		}
		s.stream(dataStream, s.raw, inBytes)
		s.ints(secondaryStream, v.Ints, true)
	case table.Timestamp:
		s.timestamps(v.Ints)
	default:
		s.ints(dataStream, v.Ints, true)
	}
	s.encoding(encoding, 0)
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

func (s *encoder) arrays(v *table.Vector) {
	items, starts := v.SplitItems(&s.arena)
	lengths := s.arena.Ints(v.Len())
	for i := range lengths {
		lengths[i] = int64(starts[i+1] - starts[i])
	}
	s.ints(lengthStream, lengths, false)
	s.encoding(directV2, 0)
	s.stats = append(s.stats, statistics{Kind: table.String, Values: uint64(items.Len())})
	s.texts(items)
}

// Hive's own rule: a dictionary, if at most four in five of the first values are distinct.
const dictionaryTrial = 10_000

func (s *encoder) texts(v *table.Vector) {
	stats, n := &s.stats[len(s.stats)-1], v.Len()
	stats.Sum = int64(table.TextSize(v.Spans))
	dict, codes, trial := s.arena.Dict(v.Type), s.arena.Codes(n), min(n, dictionaryTrial)
	dict.Add(v.Slice(0, trial), codes)
	content, textPosition, lengthPosition := uint64(dataStream), inBytes, inRuns
	if n > 0 && dict.Values().Entries()*5 <= trial*4 {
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
	stats.bound(v)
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
