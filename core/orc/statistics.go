package orc

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strings"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// statistics describe one column of a stripe or of the file. Readers skip stripes by them.
type statistics struct {
	Kind            table.Kind
	Scale           int
	Values          uint64 // that are not NULL
	HasNull         bool
	Least, Greatest int64
	First, Last     string
	Decimals        []*big.Int // the least and the greatest, times 10^Scale
	Sum             int64      // of the lengths of texts, or of booleans
}

// appendEmptyStatistics adds one for a type, and one for each inside it.
func appendEmptyStatistics(list []statistics, t table.Type, members []table.Column) []statistics {
	list = append(list, statistics{Kind: t.Kind, Scale: t.Scale})
	for _, member := range members {
		list = appendEmptyStatistics(list, member.Type.Stored(), member.Type.Members())
	}
	return list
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
	s.First, s.Last = strings.ToValidUTF8(string(first[:min(len(first), maxBound)]), ""), string(last)
	if len(last) > maxBound {
		s.Last = strings.ToValidUTF8(s.Last[:maxBound], "") + "\U0010ffff"
	}
}

func (s *statistics) merge(other *statistics) {
	switch {
	case s.Values == 0:
		s.Least, s.Greatest, s.First, s.Last = other.Least, other.Greatest, other.First, other.Last
	case other.Values > 0:
		s.Least, s.Greatest = min(s.Least, other.Least), max(s.Greatest, other.Greatest)
		s.First, s.Last = min(s.First, other.First), max(s.Last, other.Last)
	}
	if both := slices.Concat(s.Decimals, other.Decimals); len(both) > 0 {
		slices.SortFunc(both, (*big.Int).Cmp)
		s.Decimals = []*big.Int{both[0], both[len(both)-1]}
	}
	s.Values, s.Sum, s.HasNull = s.Values+other.Values, s.Sum+other.Sum, s.HasNull || other.HasNull
}

func (s *statistics) encode() message {
	m := message{}.uint(1, s.Values)
	var bounds message
	field := uint64(0)
	switch s.Kind {
	case table.TinyInt, table.SmallInt, table.Int, table.BigInt:
		field, bounds = 2, bounds.signed(1, s.Least).signed(2, s.Greatest)
	case table.Float, table.Double:
		field, bounds = 3, bounds.double(1, table.ToFloat(s.Least)).double(2, table.ToFloat(s.Greatest))
		if math.IsNaN(table.ToFloat(s.Greatest)) { // by such a sum, readers know not to trust the bounds
			bounds = bounds.double(3, math.NaN())
		}
	case table.Binary:
		field, bounds = 8, bounds.signed(1, s.Sum)
	case table.String, table.Char, table.Varchar:
		field, bounds = 4, bounds.message(1, []byte(s.First)).message(2, []byte(s.Last)).signed(3, s.Sum)
	case table.Boolean:
		m = m.message(5, bounds.message(1, binary.AppendUvarint(nil, uint64(s.Sum))))
	case table.Decimal:
		field = 6
		decimals := table.FromBigs(table.DecimalOf(table.MaxDigits, s.Scale), s.Decimals)
		for i := range s.Decimals {
			bounds = bounds.message(uint64(1+i), []byte(*decimals.Cell(i)))
		}
	case table.Date:
		field, bounds = 7, bounds.signed(1, s.Least).signed(2, s.Greatest)
	case table.Timestamp:
		field, bounds = 9, bounds.signed(3, table.FloorDiv(s.Least, 1000)).signed(4, -table.FloorDiv(-s.Greatest, 1000))
	}
	if s.Values == 0 {
		bounds = nil
	}
	if field != 0 {
		m = m.message(field, bounds)
	}
	return m.uint(10, swar.Bit(s.HasNull))
}
