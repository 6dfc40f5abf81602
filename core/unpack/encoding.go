package unpack

import (
	"bufio"
	"bytes"
	"slices"
	"strings"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
		name = source.UTF8
		if !source.IsUTF8(sample) || source.IsBinary(sample) {
			name = detect(sample)
		}
	}
	decoding := lookUp(name)
	if decoding == encoding.Nop && u.encodings.For(file.Name) != "" {
		return notice.New(notice.UnknownEncoding, "encoding", name)
	}
	head, err := file.Head()
	if err != nil {
		return err
	}
	head, _ = decoding.NewDecoder().Bytes(head)
	if source.IsBinary(head) { // decoders replace what they cannot read
		return u.leaveOut(notice.BinaryFile, file)
	}
	if decoding == encoding.Nop {
		return u.leaveOut(notice.UndetectedEncoding, file)
	}
	label, _ := htmlindex.Get(name) // lookUp has found it
	name, _ = htmlindex.Name(label)
	if decoding != unicode.UTF8 {
		u.room += 3 * file.Size // decoding is no expansion to guard against
		if file, err = u.expand(file.Name,
			transform.NewReader(bufio.NewReaderSize(file.Reader(), 1<<20), unpatched{decoding.NewDecoder()})); err != nil {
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
		if odd := slices.IndexFunc(window, func(b byte) bool { return b-1 >= 0x7f }); odd >= 0 &&
			at+int64(odd) < file.Size {
			at += int64(bytes.LastIndexByte(window[:odd], '\n') + 1)
			window = window[:min(source.HeadSize, file.Size-at)]
			return window, file.ReadAt(window, at)
		}
	}
	return nil, nil
}

// unpatched turns the mark that a decoder puts for bytes it cannot read into
// bytes that are no text, so that the row is rejected.
type unpatched struct{ transform.Transformer }

func (u unpatched) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = u.Transformer.Transform(dst, src, atEOF)
	if mark := []byte("\ufffd"); bytes.Contains(dst[:written], mark) {
		copy(dst, bytes.ReplaceAll(dst[:written], mark, []byte("\xc0\xc0\xc0")))
	}
	return written, read, err
}

func detect(sample []byte) string {
	if bytes.IndexByte(sample, 0) < 0 { // UTF-16 has no words that bytes can tell
		sample = distinctWords(sample)
	}
	// The detector ignores an encoding of which it has seen only a few characters.
	return chardet.Detect(bytes.Repeat(sample, 1+256/(len(sample)+1))).Charset
}

// distinctWords keeps the words that are not ASCII, each once, since a sign
// that is in every row would outvote the rest.
func distinctWords(sample []byte) (words []byte) {
	seen := map[string]bool{}
	for end := -1; end+1 < len(sample); {
		start := end + 1
		// GB18030 has digits inside its four-byte characters, and no other encoding has any of what ends a word here.
		for end = start; end < len(sample) && (sample[end] >= '@' || isInFour(sample, end)); {
			end++
		}
		if end == source.HeadSize && words != nil { // the sample may end inside a character
			break
		}
		if word := sample[start:end]; !seen[string(word)] &&
			slices.ContainsFunc(word, func(b byte) bool { return b >= 0x80 }) {
			seen[string(word)], words = true, append(append(words, word...), ' ')
		}
	}
	return words
}

// isInFour reports whether a byte is either digit of a high byte, a digit, a high byte and a digit.
func isInFour(text []byte, at int) bool {
	isPair := func(at int) bool { return at > 0 && at < len(text) && text[at-1] > 0x80 && text[at]-'0' <= 9 }
	return isPair(at) && (isPair(at-2) || isPair(at+2))
}

// lookUp goes by the names that browsers know, under which Latin-1 and GB2312 mean
// the supersets that Windows writes. An unknown name gives encoding.Nop.
func lookUp(name string) encoding.Encoding {
	if found, err := htmlindex.Get(name); err == nil && found != encoding.Replacement {
		if found == simplifiedchinese.GBK {
			return simplifiedchinese.GB18030
		}
		return found
	}
	return encoding.Nop
}
