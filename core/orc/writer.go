// Package orc writes ORC files, version 0.12, with Snappy.
//
// Rows gather in memory until there are enough for a stripe, and each column is
// then encoded whole. Field numbers are those of orc_proto.proto in the ORC specification.
package orc

import (
	"io"
	"slices"

	"github.com/golang/snappy"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// StripeSize is the memory that rows take before they are written as a stripe.
const StripeSize = 16 << 20

const (
	magic       = "ORC"
	blockSize   = 64 << 10
	snappyKind  = 2
	javaVersion = 4 // of the reference writer; CDH 6 cannot read a later one
	proleptic   = 2 // the calendar: Gregorian, also before it began
	leastStride = 10_000
)

// A Writer writes one file, or a stretch of one.
type Writer struct {
	// Stripes are those written so far. Who copies a stretch into the file, after EndStripe, adds its stripes here.
	Stripes []Stripe

	out     io.Writer
	begun   bool // the file's magic is written, or is another writer's to write
	columns []table.Column
	pending []*table.Builder
	rows    int // pending
}

// A Stripe is what the file's tail says of one.
type Stripe struct {
	Rows, IndexSize, DataSize, FooterSize uint64
	Stats                                 []statistics // by ORC's column number
}

// NewWriter starts a file.
func NewWriter(out io.Writer, columns []table.Column) *Writer {
	w := &Writer{out: out, columns: columns}
	for _, c := range columns {
		w.pending = append(w.pending, table.NewBuilder(c.Type, false))
	}
	return w
}

// NewStretch starts stripes for the middle of a file. It is ended with EndStripe, and not closed.
func NewStretch(out io.Writer, columns []table.Column) *Writer {
	w := NewWriter(out, columns)
	w.begun = true
	return w
}

// Pending is the memory that unwritten rows take.
func (w *Writer) Pending() (size int64) {
	for _, b := range w.pending {
		size += b.Size()
	}
	return size
}

// Write adds rows.
func (w *Writer) Write(columns []*table.Vector) error {
	growth := 1 + float64(columns[0].Len())/float64(max(w.rows, 1))
	for i, b := range w.pending {
		b.Reserve(growth, 2*growth) // append's own growth leaves several times the rows behind as garbage
		b.Append(columns[i])        // a stripe is far too small to overflow
	}
	w.rows += columns[0].Len()
	if w.Pending() < StripeSize {
		return nil
	}
	return w.EndStripe()
}

// Release ends the stripe and gives up its rows' memory.
func (w *Writer) Release() error {
	err := w.EndStripe()
	for i, c := range w.columns {
		w.pending[i] = table.NewBuilder(c.Type, false)
	}
	return err
}

// EndStripe writes the pending rows.
func (w *Writer) EndStripe() error {
	if !w.begun {
		if _, err := io.WriteString(w.out, magic); err != nil {
			return err
		}
		w.begun = true
	}
	if w.rows == 0 {
		return nil
	}
	s := encoders.Get().(*encoder)
	defer encoders.Put(s)
	s.start(w.rows)
	for i, b := range w.pending {
		s.arena.Reset()
		s.column(b.Vector())
		if s.hasLostTime {
			return notice.New(notice.ORCLastSecond, "column", w.columns[i].Name)
		}
		b.Reset()
	}
	index := s.rowIndex()
	dataSize := len(s.out)
	s.out = compress(s.out, s.footer())
	stripe := Stripe{uint64(w.rows), uint64(len(index)), uint64(dataSize), uint64(len(s.out) - dataSize), s.stats}
	w.Stripes, w.rows = append(w.Stripes, stripe), 0
	if _, err := w.out.Write(index); err != nil {
		return err
	}
	_, err := w.out.Write(s.out)
	return err
}

var gregorianStart = table.Days(1582, 10, 15)

// HasOldDates reports whether a stripe has a date or a time before the Gregorian calendar began.
func (w *Writer) HasOldDates() bool {
	isOld := func(s statistics) bool {
		return s.Values > 0 &&
			(s.Kind == table.Date && s.Least < gregorianStart ||
				s.Kind == table.Timestamp && s.Least < gregorianStart*table.Day)
	}
	return slices.ContainsFunc(w.Stripes, func(s Stripe) bool { return slices.ContainsFunc(s.Stats, isOld) })
}

// Close writes the last stripe and the file's tail. It does not close the file.
func (w *Writer) Close() error {
	if err := w.Release(); err != nil {
		return err
	}
	var list, stripeStats message
	stride := uint64(leastStride) // each stripe is one group of rows
	offset, rows, fileStats := uint64(len(magic)), uint64(0), appendEmptyStatistics(nil, rowType, w.columns)
	for _, s := range w.Stripes {
		list = list.message(3,
			message{}.uint(1, offset).uint(2, s.IndexSize).uint(3, s.DataSize).uint(4, s.FooterSize).uint(5, s.Rows))
		var stats message
		for id := range s.Stats {
			stats = stats.message(1, s.Stats[id].encode())
			fileStats[id].merge(&s.Stats[id])
		}
		stripeStats, offset, rows = stripeStats.message(1, stats), offset+s.IndexSize+s.DataSize+s.FooterSize, rows+s.Rows
		stride = max(stride, s.Rows)
	}
	types := appendTypes(nil, rowType, w.columns, new(uint64))
	footer := slices.Concat(message{}.uint(1, uint64(len(magic))).uint(2, offset), list, types).uint(6, rows)
	for id := range fileStats {
		footer = footer.message(7, fileStats[id].encode())
	}
	metadata, footer := compress(nil, stripeStats), compress(nil, footer.uint(8, stride).uint(11, proleptic))
	postscript := message{}.uint(1, uint64(len(footer))).uint(2, snappyKind).uint(3, blockSize).message(4, []byte{0, 12}).
		uint(5, uint64(len(metadata))).uint(6, javaVersion).message(8000, []byte(magic))
	_, err := w.out.Write(slices.Concat(metadata, footer, postscript, []byte{byte(len(postscript))}))
	return err
}

// compress appends data in Snappy blocks, each stored as it is if that is smaller. This
// Snappy gives the same bytes in assembly as in Go, so the page and the command line agree.
func compress(dst, data []byte) []byte {
	for block := range slices.Chunk(data, blockSize) {
		start := len(dst) + 3
		dst = slices.Grow(dst, 3+snappy.MaxEncodedLen(len(block)))
		size, original := len(snappy.Encode(dst[start:cap(dst)], block)), 0
		if size >= len(block) {
			size, original = copy(dst[start:cap(dst)], block), 1
		}
		header := size<<1 | original
		dst = append(dst, byte(header), byte(header>>8), byte(header>>16))[:start+size]
	}
	return dst
}
