package orc

import (
	"slices"
	"sync"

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

	hasLostTime bool // a time would be read back as another
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

func (s *encoder) start(rows int) {
	s.out, s.streams, s.positions, s.hasLostTime = s.out[:0], nil, map[int]int{}, false
	s.encodings = message{}.message(2, message{}.uint(1, direct))
	s.stats = []statistics{{Kind: rowType.Kind, Values: uint64(rows)}}
}

func (s *encoder) footer() message {
	return slices.Concat(s.streams, s.encodings).message(3, []byte("UTC"))
}

// How many numbers a position in a stream takes: a compressed block and a byte
// in it, then a place in a run, then a bit.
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
