package unpack

import (
	"bufio"
	"bytes"
	"slices"
	"strings"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"hiveprep/core/notice"
	"hiveprep/core/source"
)

// text adds a file that is no archive.
func (u *unpacker) text(file source.File, notices []*notice.Notice) error {
	name := u.encodings.For(file.Name)
	if name == "" {
		sample, err := telling(file)
		if err != nil {
			return err
		}
		if name = source.UTF8; !source.IsUTF8(sample) || source.IsBinary(sample) {
			name = detect(sample)
		}
	}
	decoding := lookUp(name)
	if decoding == encoding.Nop && u.encodings.For(file.Name) != "" {
		return notice.New("unknown-encoding", "encoding", name)
	}
	head, err := file.Head()
	if err != nil {
		return err
	}
	if head, _ = decoding.NewDecoder().Bytes(head); source.IsBinary(head) { // decoders replace what they cannot read
		return u.leaveOut("binary-file", file)
	}
	if decoding == encoding.Nop {
		return u.leaveOut("undetected-encoding", file)
	}
	if name, _ = htmlindex.Name(decoding); decoding != unicode.UTF8 { // lookUp took it from the same index
		u.room += 3 * file.Size // decoding is no expansion to guard against
		if file, err = u.expand(file.Name, decoding.NewDecoder().Reader(bufio.NewReaderSize(file.Reader(), 1<<20))); err != nil {
			return err
		}
	}
	u.opened.Texts = append(u.opened.Texts, &source.Text{File: file, Encoding: strings.ToUpper(name), Notices: notices})
	return nil
}

// telling returns text from the first line that is not plain ASCII, which is all that can tell an encoding.
func telling(file source.File) ([]byte, error) {
	window := make([]byte, min(source.HeadSize, file.Size))
	for at := int64(0); at < file.Size; at += source.HeadSize {
		if err := file.ReadAt(window[:min(source.HeadSize, file.Size-at)], at); err != nil {
			return nil, err
		}
		if odd := slices.IndexFunc(window, func(b byte) bool { return b-1 >= 0x7f }); odd >= 0 && at+int64(odd) < file.Size {
			at += int64(bytes.LastIndexByte(window[:odd], '\n') + 1)
			window = window[:min(source.HeadSize, file.Size-at)]
			return window, file.ReadAt(window, at)
		}
	}
	return nil, nil
}

func detect(sample []byte) string {
	// The detector ignores an encoding of which it has seen only a few characters.
	return chardet.Detect(bytes.Repeat(sample, 1+256/len(sample))).Charset
}

// lookUp goes by the names that browsers know, under which Latin-1 and GB2312 mean
// the supersets that Windows writes. An unknown name gives encoding.Nop.
func lookUp(name string) encoding.Encoding {
	if found, err := htmlindex.Get(name); err == nil && found != encoding.Replacement {
		return found
	}
	return encoding.Nop
}
