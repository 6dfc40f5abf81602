// Package guess works out, from samples, which table each text belongs to and how
// it is read. Its guesses about types stay open until a whole pass has proved them.
package guess

import (
	"bytes"
	"cmp"
	"io"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/scan"
	"hiveprep/core/source"
)

const (
	sampleLines = 40   // a sample grows until it has this many
	sampleRows  = 1000 // and no more than these are looked at
	maxTitles   = 50
	bom         = "\ufeff"
)

// A sample is the start of a text, in whole lines.
type sample struct {
	text    *source.Text
	options recipe.Options
	head    []byte
	top     int64   // after the byte-order mark
	table   stretch // where it lies, if the text has other blocks too
	newline byte
	views   map[recipe.Layout]*view
	sniffed *recipe.Layout
	tails   map[*view][]row
	notices []*notice.Notice

	series    string // what it shares with texts that may be parts of the same table
	cloudLog  *cloudLog
	precedent *precedent
}

func newSample(text *source.Text, head []byte, options recipe.Options) (*sample, error) {
	s := &sample{text: text, options: options, head: head, top: text.Start, table: stretch{text.Start, text.Size},
		series: seriesOf(text.Name)}
	s.forget()
	for {
		feeds, returns := bytes.Count(s.head, []byte("\n")), bytes.Count(s.head, []byte("\r"))
		s.newline = '\n'
		if returns > 2*feeds {
			s.newline = '\r'
		}
		lines, size := max(feeds, returns), int64(len(s.head))
		if s.isWhole() || lines >= sampleLines+*cmp.Or(options.Titles, new(0)) || lines > 2 && size >= 4<<20 {
			break
		}
		if size > scan.MaxRecord {
			if lines > 0 {
				break
			}
			return nil, notice.New(notice.RecordLimit, "file", text.Name, "limit", scan.MaxRecord)
		}
		s.head = make([]byte, min(max(8*size, source.HeadSize), text.Size-text.Start))
		if err := text.ReadAt(s.head, text.Start); err != nil {
			return nil, err
		}
	}
	if err := s.closeQuote(); err != nil {
		return nil, err
	}
	if !s.isWhole() {
		s.head = s.head[:bytes.LastIndexByte(s.head, s.newline)+1]
	}
	for bytes.HasPrefix(s.from(s.top), []byte(bom)) {
		s.top += int64(len(bom))
	}
	s.noticeCloudLog()
	return s, nil
}

// A stretch is a part of a text.
type stretch struct{ start, end int64 }

func (s *sample) headEnd() int64 { return s.text.Start + int64(len(s.head)) }
func (s *sample) isWhole() bool  { return s.headEnd() == s.text.Size }

// from is the head from a place in the text on.
func (s *sample) from(at int64) []byte { return s.head[min(at, s.headEnd())-s.text.Start:] }

// upTo is the head between the byte-order mark and a place in the text.
func (s *sample) upTo(at int64) []byte { return s.from(s.top)[:at-s.top] }

// forget drops what was worked out from the options and the table's place.
func (s *sample) forget() {
	s.views, s.tails, s.sniffed = map[recipe.Layout]*view{}, map[*view][]row{}, nil
}

// titlesEnd is where the lines end that the options say to skip.
func (s *sample) titlesEnd() int64 {
	end := max(s.top, s.table.start)
	for range *cmp.Or(s.options.Titles, new(0)) {
		next := bytes.IndexByte(s.from(end), s.newline)
		if next < 0 {
			break
		}
		end += int64(next + 1)
	}
	return end
}

// headFile is the head, at its place in the text.
func (s *sample) headFile() source.File {
	return source.File{Name: s.text.Name, Size: s.headEnd(), Data: shifted{bytes.NewReader(s.head), s.text.Start}}
}

type shifted struct {
	from  io.ReaderAt
	start int64
}

func (s shifted) ReadAt(buf []byte, at int64) (int, error) { return s.from.ReadAt(buf, at-s.start) }

// closeQuote lengthens a head that ends inside a long quoted cell, whose lines would pass for rows.
func (s *sample) closeQuote() error {
	const reach = 1 << 20
	inside := s.head[bytes.LastIndexByte(s.head, '"')+1:]
	if s.isWhole() || len(inside) == len(s.head) || len(inside)*8 < len(s.head) ||
		bytes.Count(s.head, []byte(`"`))%2 == 0 {
		return nil
	}
	longer := make([]byte, min(int64(len(s.head))+reach, s.text.Size-s.text.Start))
	if err := s.text.ReadAt(longer, s.text.Start); err != nil {
		return err
	}
	for at, quotes := len(s.head), 1; at < len(longer); at++ {
		if longer[at] == '"' {
			quotes++
		} else if longer[at] == s.newline && quotes%2 == 0 {
			s.head = longer[:min(at+source.HeadSize/4, len(longer))]
			break
		}
	}
	return nil
}
