// Package source turns the files of a drop into seekable UTF-8 texts.
//
// Plain UTF-8 is read where it lies. Everything else goes through an Unpacker,
// which the page loads only when a file needs it.
package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"unicode/utf8"

	"hiveprep/core/notice"
)

// A File is a name with bytes. Folders in the name are separated by slashes.
type File struct {
	Name string      `json:"name"`
	Size int64       `json:"size"`
	Data io.ReaderAt `json:"-"`
}

// A Text is a file, an archive's member or a sheet, as UTF-8.
type Text struct {
	File
	Encoding string           `json:"encoding"` // that it was decoded from
	Sheet    bool             `json:"sheet,omitempty"`
	Notices  []*notice.Notice `json:"notices,omitempty"`
	// A file may hold several tables. Each is then a text, from Start to Size.
	Start       int64 `json:"start,omitempty"`
	LinesBefore int64 `json:"linesBefore,omitempty"`

	remembered map[string]any
}

// Until is the text up to a place.
func (t *Text) Until(end int64) *Text {
	part := *t
	part.Size, part.remembered = end, nil
	return &part
}

// From is the rest of the text under another name, from a place with so many lines before it.
func (t *Text) From(start, lines int64, name string) *Text {
	return &Text{File: File{name, t.Size, t.Data}, Encoding: t.Encoding, Sheet: t.Sheet, Start: start, LinesBefore: lines}
}

// Remember keeps what a reading of a whole text has found, so that the next load of it need not read it again.
func Remember[T any](t *Text, key string, find func() (T, error)) (T, error) {
	if known, ok := t.remembered[key].(T); ok {
		return known, nil
	}
	found, err := find()
	if err != nil {
		return found, err
	}
	if t.remembered == nil {
		t.remembered = map[string]any{}
	}
	t.remembered[key] = found
	return found, nil
}

// UTF8 is the Encoding of a text that needed no decoding.
const UTF8 = "UTF-8"

// Opened is what one dropped file holds.
type Opened struct {
	Texts   []*Text          `json:"texts"`
	LeftOut []*notice.Notice `json:"leftOut,omitempty"`
}

// Encodings maps a text's name to the encoding that the user chose. The empty name stands for all.
type Encodings map[string]string

// For is the encoding chosen for a text, if any.
func (e Encodings) For(name string) string {
	if chosen, ok := e[name]; ok {
		return chosen
	}
	return e[""]
}

// An Unpacker opens a file that is not plain UTF-8.
type Unpacker func(ctx context.Context, file File, encodings Encodings) (Opened, error)

// A Spool takes bytes that may not fit in memory, and then gives them back.
type Spool interface {
	io.Writer
	Finish() (io.ReaderAt, error)
}

// Scratch makes spools. The host decides where they live, and removes them.
type Scratch func() (Spool, error)

// FromBytes makes a file in memory.
func FromBytes(name string, data []byte) File {
	return File{Name: name, Size: int64(len(data)), Data: bytes.NewReader(data)}
}

// Reader reads the file from its start.
func (f File) Reader() *io.SectionReader { return io.NewSectionReader(f.Data, 0, f.Size) }

// ReadAt fills buf from an offset. A file that has shrunk or gone is an error.
func (f File) ReadAt(buf []byte, offset int64) error {
	n, err := f.Data.ReadAt(buf, offset)
	switch {
	case n == len(buf):
		return nil
	case errors.Is(err, io.EOF):
		return notice.New(notice.FileChanged, "file", f.Name)
	case errors.Is(err, context.Canceled):
		return err
	}
	return notice.From(err, notice.Unreadable).With("file", f.Name)
}

// HeadSize is how much of a file decides what kind it is.
const HeadSize = 64 << 10

// Head reads the start of the file.
func (f File) Head() ([]byte, error) {
	head := make([]byte, min(f.Size, HeadSize))
	return head, f.ReadAt(head, 0)
}

// Open finds the texts in a file.
func Open(ctx context.Context, file File, encodings Encodings, unpack Unpacker) (Opened, error) {
	head, err := file.Head()
	if err != nil {
		return Opened{}, err
	}
	if chosen := encodings.For(file.Name); (chosen == "" || chosen == UTF8) && Format(head) == "" && !IsBinary(head) &&
		IsUTF8(head) {
		return Opened{Texts: []*Text{{File: file, Encoding: UTF8}}}, nil
	}
	return unpack(ctx, file, encodings)
}

var signatures = []struct{ magic, format string }{
	{"\x1f\x8b", "gzip"}, {"PK\x03\x04", "zip"}, {"PK\x05\x06", "zip"}, {"\xd0\xcf\x11\xe0", "xls"}, {"%PDF-", "PDF"},
	{"\x89PNG", "PNG"}, {"\xff\xd8\xff", "JPEG"}, {"PAR1\x15", "Parquet"}, {"7z\xbc\xaf", "7z"}, {"Rar!\x1a", "RAR"},
	{"\xfd7zXZ", "xz"}, {"\x28\xb5\x2f\xfd", "zstd"}, {"BZh91AY", "bzip2"}, {"SQLite format 3", "SQLite"},
}

// Format names the binary format that head starts with, if it knows it.
func Format(head []byte) string {
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.magic)) {
			return s.format
		}
	}
	if len(head) > 262 && string(head[257:262]) == "ustar" {
		return "tar"
	}
	return ""
}

// IsBinary reports whether head has too many control characters to be text.
// Those that serve as delimiters do not count.
func IsBinary(head []byte) bool {
	const usual = 1<<1 | 1<<2 | 1<<3 | 1<<'\t' | 1<<'\n' | 1<<'\f' | 1<<'\r' | 1<<0x1b | 1<<0x1e | 1<<0x1f
	controls := 0
	for _, b := range head {
		if b < ' ' && uint32(usual)>>b&1 == 0 {
			controls++
		}
	}
	return controls > 2 && controls*20 > len(head)
}

// IsUTF8 reports whether sample is UTF-8, allowing for a few damaged characters among many whole ones.
func IsUTF8(sample []byte) bool {
	if utf8.Valid(sample) {
		return true
	}
	whole, damaged := 0, 0
	for cut := len(sample) >= HeadSize; len(sample) > 0 && (!cut || utf8.FullRune(sample)); {
		r, size := utf8.DecodeRune(sample)
		sample = sample[size:]
		if size > 1 {
			whole++
		} else if r == utf8.RuneError {
			damaged++
		}
	}
	return damaged*4 <= whole
}
