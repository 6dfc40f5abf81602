package orc

import (
	"bytes"
	"encoding/binary"
	"strings"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// statistics describe one column of a stripe or of the file. Readers skip stripes by them.
type statistics struct {
	kind            table.Kind
	scale           int
	values          uint64 // that are not NULL
	hasNull         bool
	least, greatest int64
	first, last     string
	sum             int64 // of the lengths of texts, or of booleans
}

// maxBound keeps a long text out of the footer. A bound need not be a value.
const maxBound = 1024

// bound finds the least and the greatest text.
func (s *statistics) bound(v *table.Vector) {
	if v.Len() == 0 {
		return
	}
	first, last, text := v.Text(0), v.Text(0), swar.Open(v.Buf)
	// Only a text whose first eight bytes reach those of a bound needs comparing.
	low, high := uint64(1<<64-1), uint64(0)
	for _, span := range v.Spans {
		prefix := swar.Reverse(text.Word(uint64(span.Start)) & swar.First(uint64(span.End-span.Start)))
		if prefix > low && prefix < high {
			continue
		}
		value := v.Buf[span.Start:span.End]
		if prefix <= low && bytes.Compare(value, first) <= 0 {
			first, low = value, prefix
		}
		if prefix >= high && bytes.Compare(value, last) >= 0 {
			last, high = value, prefix
		}
	}
	s.first, s.last = strings.ToValidUTF8(string(first[:min(len(first), maxBound)]), ""), string(last)
	if len(last) > maxBound {
		s.last = strings.ToValidUTF8(s.last[:maxBound], "") + "\U0010ffff"
	}
}

func (s *statistics) merge(other *statistics) {
	switch {
	case s.values == 0:
		s.least, s.greatest, s.first, s.last = other.least, other.greatest, other.first, other.last
	case other.values > 0:
		s.least, s.greatest = min(s.least, other.least), max(s.greatest, other.greatest)
		s.first, s.last = min(s.first, other.first), max(s.last, other.last)
	}
	s.values, s.sum, s.hasNull = s.values+other.values, s.sum+other.sum, s.hasNull || other.hasNull
}

func (s *statistics) encode() message {
	m := message{}.uint(1, s.values)
	var bounds message
	field := uint64(0)
	switch s.kind {
	case table.Int, table.BigInt:
		field, bounds = 2, bounds.signed(1, s.least).signed(2, s.greatest)
	case table.Double:
		field, bounds = 3, bounds.double(1, table.ToFloat(s.least)).double(2, table.ToFloat(s.greatest))
	case table.String:
		field, bounds = 4, bounds.message(1, []byte(s.first)).message(2, []byte(s.last)).signed(3, s.sum)
	case table.Boolean:
		m = m.message(5, bounds.message(1, binary.AppendUvarint(nil, uint64(s.sum))))
	case table.Decimal:
		t := table.Type{Kind: table.Decimal, Scale: s.scale}
		field, bounds = 6, bounds.message(1, table.AppendValue(nil, t, s.least)).message(2, table.AppendValue(nil, t, s.greatest))
	case table.Date:
		field, bounds = 7, bounds.signed(1, s.least).signed(2, s.greatest)
	case table.Timestamp:
		field, bounds = 9, bounds.signed(3, table.FloorDiv(s.least, 1000)).signed(4, -table.FloorDiv(-s.greatest, 1000))
	}
	if s.values == 0 {
		bounds = nil
	}
	if field != 0 {
		m = m.message(field, bounds)
	}
	return m.uint(10, swar.Bit(s.hasNull))
}
