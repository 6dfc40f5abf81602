// Package scan finds the records and fields in a block of text.
//
// A delimited record ends at a line end outside quotes. A cell is quoted if its
// first character after any spaces is the quote, and must then end with one:
//
//	1,"two
//	lines","a ""quoted"" word",5" disk
//
// A record with a quote that is not closed like that is broken. It costs only
// its first line: scanning goes on with the next.
//
// Tabs beside a quoted cell, and an = before it, are guards against a spreadsheet, and no part of it.
package scan

import (
	"bytes"
	"errors"
	"slices"
	"unicode/utf8"

	"hiveprep/core/notice"
	"hiveprep/core/source"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// MaxRecord bounds a record, in bytes.
const MaxRecord = 16 << 20

// Lookahead is how far past its range Scan reads at first, for the end of the last record.
const Lookahead = 4 << 10

// A Dialect is how a text is cut into records and fields.
type Dialect struct {
	Delimiter string     // with a space after it, that space is optional and no part of the next cell
	Runs      bool       // the delimiter is spaces and takes any more with it; [square brackets] quote too
	Gaps      []int      // the places, in characters, of the spaces that part fields of fixed widths
	Quote     byte       // 0 for none
	Backslash bool       // a backslash escapes a quote inside quotes
	Doubles   bool       // inside single quotes, a double one is written twice
	Escapes   bool       // it also escapes a delimiter or a line break, anywhere, as MySQL writes
	Wrapped   bool       // a line may be one quoted cell that holds the record
	Guards    string     // which of ` ' and tab were added to cells for a spreadsheet's sake
	Newline   byte       // LF, which may follow a CR, or CR alone
	Log       *LogFormat `json:"-"`
	// A record that spans lines is believed only if its field count is in this range. 0 sets no bound.
	MinFields, MaxFields int
	// Wary also disbelieves one of three lines or more, if each has the fields of a record by itself.
	Wary bool
	// Bare means that the text is not known to quote, so a quote may be only a character.
	Bare bool
	// Spare lets a record with more than MaxFields drop empty ones. Numeric says which fields start like numbers.
	Spare   bool
	Numeric []bool
}

// Counts of a Row that has no fields.
const (
	Broken  = 0
	NotUTF8 = -1
)

// A Row is one record.
type Row struct {
	first  uint32 // the mark just before its first field
	Fields int32
	Start  uint32 // in the block's Buf
	Line   uint32 // lines before it in the block
}

// A Block is the records that start in a range of a text.
type Block struct {
	Buf        []byte
	Rows       []Row
	Start, End int64 // of those records, in the text
	Lines      int
	ASCII      bool
	Strays     int // rows in which a quote was taken as a character

	dialect *Dialect
	origin  int64 // of Buf in the text
	// A field lies between two marks. They are delimiters and line ends in
	// delimited text; in a log each field has two of its own.
	marks  []uint32
	stride uint32
	null   table.Span
}

// A Scanner scans blocks one after another, reusing its memory.
type Scanner struct {
	block    Block
	rowEnds  []uint32
	size     int    // of the text in Buf; cells that had to be rewritten follow it
	complete bool   // no more of the text can or may be read
	inner    []byte // the record that a wrapped line holds
}

var (
	errShort = errors.New("scan: record runs past the buffer")
	errLong  = errors.New("scan: a quoted cell is over the limit")
)

// Scan finds the records that start from lo up to hi. Unless lo is known to be
// the start of one, it begins at the first line start. The block is valid until
// the next call.
func (s *Scanner) Scan(file source.File, d *Dialect, lo, hi int64, known bool) (*Block, error) {
	for beyond := int64(Lookahead); ; beyond = min(beyond*8, MaxRecord) {
		if err := s.read(file, d, lo, min(hi+beyond, file.Size), known); err != nil {
			return nil, err
		}
		s.complete = hi+beyond >= file.Size || beyond == MaxRecord
		err := s.records(int(hi - s.block.origin))
		b := &s.block
		b.Start, b.End = min(b.Start, file.Size), min(b.End, file.Size)
		if err == nil && (b.End-b.Start <= MaxRecord || !b.hasLongRecord()) {
			b.Buf = swar.Pad(b.Buf)
			return b, nil
		}
		if err == nil || s.complete {
			return nil, notice.New(notice.RecordLimit, "file", file.Name, "limit", MaxRecord)
		}
	}
}

func (b *Block) hasLongRecord() bool {
	for i := range b.Rows {
		if len(b.Raw(i)) > MaxRecord {
			return true
		}
	}
	return false
}

// read loads the text with the byte before lo, so that a line start can be
// told, and with a line end after its last line.
func (s *Scanner) read(file source.File, d *Dialect, lo, end int64, known bool) error {
	b := &s.block
	s.size = int(end-lo) + 1
	b.Buf = slices.Grow(b.Buf[:0], s.size+s.size/16+2*swar.Slack)[:s.size]
	b.dialect, b.origin, b.Rows, b.marks, b.Lines, b.Strays = d, lo-1, b.Rows[:0], b.marks[:0], 0, 0
	b.Buf[0] = d.Newline
	from := int(swar.Bit(known || lo == 0))
	if err := file.ReadAt(b.Buf[from:], b.origin+int64(from)); err != nil {
		return err
	}
	if end == file.Size && b.Buf[s.size-1] != d.Newline {
		b.Buf = append(b.Buf, d.Newline)
		s.size++
	}
	b.ASCII = swar.IsASCII(b.Buf)
	b.Buf = append(b.Buf, table.NullMark)
	b.null = table.Span{Start: uint32(s.size), End: uint32(s.size + 1)}
	return nil
}

// lineEnd returns the position of the first line end from at on, or s.size.
func (s *Scanner) lineEnd(at int) int {
	newline := s.block.dialect.Newline
	return swar.Open(s.block.Buf).Find(at, s.size, newline, newline)
}

func (s *Scanner) records(hi int) (err error) {
	b, d := &s.block, s.block.dialect
	at, limit := s.lineEnd(0)+1, s.lineEnd(hi-1)+1
	if limit > s.size {
		return errShort
	}
	b.Start, b.stride = b.origin+int64(at), 1
	simple := len(d.separator()) == 1 && !d.Backslash && !d.Doubles && !d.Runs && !d.Wrapped && d.Gaps == nil
	for at < limit && err == nil {
		if d.Log != nil {
			b.stride, at = 2, s.logRecord(at)
			continue
		}
		if simple {
			at = s.simpleRecords(at, limit)
		}
		if at < limit {
			at, err = s.carefulRecord(at)
		}
	}
	b.End = b.origin + int64(at)
	if d.Spare {
		b.dropSpares()
	}
	if d.Log != nil {
		b.unescapeLog()
	}
	if err == nil && !b.ASCII && !utf8.Valid(b.Buf[b.Start-b.origin:at]) {
		for i := range b.Rows {
			if !utf8.Valid(b.Raw(i)) {
				b.Rows[i].Fields = NotUTF8
			}
		}
	}
	return err
}

// separator is the delimiter without its optional space.
func (d *Dialect) separator() string {
	if len(d.Delimiter) == 2 && d.Delimiter[1] == ' ' && !d.Runs {
		return d.Delimiter[:1]
	}
	return d.Delimiter
}

// Offset is where row i starts in the text. One past the last row is the block's end.
func (b *Block) Offset(i int) int64 {
	if i == len(b.Rows) {
		return b.End
	}
	return b.origin + int64(b.Rows[i].Start)
}

// Raw is row i as it was written, without its line end.
func (b *Block) Raw(i int) []byte {
	raw := b.Buf[b.Rows[i].Start : b.Offset(i+1)-b.origin]
	return bytes.TrimSuffix(bytes.TrimSuffix(raw, []byte{'\n'}), []byte{'\r'})
}
