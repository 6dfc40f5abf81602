// Package orc writes ORC files, version 0.12, with Snappy.
//
// Rows gather in memory until there are enough for a stripe, and each column is
// then encoded whole. Field numbers are those of orc_proto.proto in the ORC specification.
package orc

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/golang/snappy"

	"hiveprep/core/table"
)

// StripeSize is the memory that rows take before they are written as a stripe.
const StripeSize = 16 << 20

const (
	magic       = "ORC"
	blockSize   = 64 << 10
	snappyKind  = 2
	javaVersion = 6 // of the reference writer whose fixes this one has: timestamp statistics are in UTC
)

// A Writer writes one file.
type Writer struct {
	out     io.Writer
	columns []table.Column
	pending []*table.Builder
	rows    int // pending

	offset, total uint64
	stripes       message // the footer's list
	stripeStats   message
	stats         []statistics // of the file, by ORC's column number
}

// NewWriter starts a file.
func NewWriter(out io.Writer, columns []table.Column) *Writer {
	w := &Writer{out: out, columns: columns, stats: []statistics{{kind: table.Array}}}
	for _, c := range columns {
		if w.stats = append(w.stats, statistics{kind: c.Type.Kind, scale: c.Type.Scale}); c.Type.Kind == table.Array {
			w.stats = append(w.stats, statistics{kind: table.String})
		}
		w.pending = append(w.pending, table.NewBuilder(c.Type, false))
	}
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
	for i, b := range w.pending {
		b.Append(columns[i]) // a stripe is far too small to overflow
	}
	if w.rows += columns[0].Len(); w.Pending() < StripeSize {
		return nil
	}
	return w.flush(false)
}

// Flush writes the pending rows as a stripe, and gives up their memory.
func (w *Writer) Flush() error { return w.flush(true) }

func (w *Writer) flush(release bool) error {
	if w.rows == 0 {
		return nil
	}
	s := stripes.Get().(*stripe)
	defer stripes.Put(s)
	s.start(w.offset == 0, w.rows)
	for i, b := range w.pending {
		if s.column(b.Vector()); release {
			w.pending[i] = table.NewBuilder(w.columns[i].Type, false)
		} else {
			b.Reset()
		}
	}
	dataSize := len(s.out) - s.lead
	s.out = compress(s.out, s.footer())
	w.stripes = w.stripes.message(3, message{}.uint(1, w.offset+uint64(s.lead)).uint(2, 0).uint(3, uint64(dataSize)).
		uint(4, uint64(len(s.out)-s.lead-dataSize)).uint(5, uint64(w.rows)))
	var stats message
	for id := range s.stats {
		stats = stats.message(1, s.stats[id].encode())
		w.stats[id].merge(&s.stats[id])
	}
	w.stripeStats = w.stripeStats.message(1, stats)
	w.offset, w.total, w.rows = w.offset+uint64(len(s.out)), w.total+uint64(w.rows), 0
	_, err := w.out.Write(s.out)
	return err
}

// Close writes the last stripe and the file's tail. It does not close the file.
func (w *Writer) Close() error {
	if err := w.Flush(); err != nil {
		return err
	}
	var tail []byte
	if w.offset == 0 {
		tail, w.offset = []byte(magic), uint64(len(magic))
	}
	footer := append(append(message{}.uint(1, uint64(len(magic))).uint(2, w.offset), w.stripes...), w.types()...).uint(6, w.total)
	for id := range w.stats {
		footer = footer.message(7, w.stats[id].encode())
	}
	metadata, footer := compress(nil, w.stripeStats), compress(nil, footer.uint(8, 0))
	postscript := message{}.uint(1, uint64(len(footer))).uint(2, snappyKind).uint(3, blockSize).message(4, []byte{0, 12}).
		uint(5, uint64(len(metadata))).uint(6, javaVersion).message(8000, []byte(magic))
	_, err := w.out.Write(slices.Concat(tail, metadata, footer, postscript, []byte{byte(len(postscript))}))
	return err
}

const structKind = 12

var typeKinds = map[table.Kind]uint64{
	table.Boolean: 0, table.Int: 3, table.BigInt: 4, table.Double: 6, table.String: 7,
	table.Timestamp: 9, table.Array: 10, table.Decimal: 14, table.Date: 15,
}

// types lists the row's struct and its fields, depth first.
func (w *Writer) types() message {
	var names, fields message
	var children []byte
	id := uint64(1)
	for _, c := range w.columns {
		children, names = binary.AppendUvarint(children, id), names.message(3, []byte(c.Name))
		field := message{}.uint(1, typeKinds[c.Type.Kind])
		switch id++; c.Type.Kind {
		case table.Decimal:
			fields = fields.message(4, field.uint(5, uint64(c.Type.Precision)).uint(6, uint64(c.Type.Scale)))
		case table.Array:
			fields = fields.message(4, field.message(2, binary.AppendUvarint(nil, id))).message(4, message{}.uint(1, typeKinds[table.String]))
			id++
		default:
			fields = fields.message(4, field)
		}
	}
	return append(message{}.message(4, append(message{}.uint(1, structKind).message(2, children), names...)), fields...)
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
