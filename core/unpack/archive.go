package unpack

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"

	"hiveprep/core/notice"
	"hiveprep/core/source"
	"hiveprep/core/unpack/xlsx"
)

func (u *unpacker) gzip(file source.File, depth int, notices []*notice.Notice) error {
	stream, err := gzip.NewReader(bufio.NewReaderSize(file.Reader(), 1<<20))
	if err != nil {
		return u.leaveOut(notice.DamagedArchive, file, "cause", err)
	}
	inner, err := u.expand(file.Name, stream)
	switch {
	case err == nil:
		return u.open(inner, depth+1, notices)
	case !isDamage(err):
		return err
	case errors.Is(err, gzip.ErrHeader):
		return u.open(inner, depth+1, append(notices, notice.New(notice.GzipTrailing, "file", file.Name)))
	case !errors.Is(err, io.ErrUnexpectedEOF):
		return u.leaveOut(notice.DamagedArchive, file, "cause", err)
	}
	// The last line is cut too, and could pass for a whole one with a shorter number.
	if inner.Size, err = wholeLines(inner); err != nil {
		return err
	} else if inner.Size == 0 {
		return u.leaveOut(notice.DamagedArchive, file, "cause", io.ErrUnexpectedEOF)
	}
	return u.open(inner, depth+1, append(notices, notice.New(notice.GzipCutOff, "file", file.Name, "bytes", inner.Size)))
}

// wholeLines is the size of a file up to its last line break.
func wholeLines(file source.File) (int64, error) {
	head, err := file.Head()
	if err != nil {
		return 0, err
	}
	lineEnds := []string{"\n", "\r"}
	if bytes.HasPrefix(head, []byte("\xff\xfe")) { // the UTF-16 that Windows writes
		lineEnds = []string{"\n\x00", "\r\x00"}
	}
	for end := file.Size; end > 0; end -= source.HeadSize - 1 { // the windows overlap, for a break of two bytes
		window := head[:min(end, source.HeadSize)]
		start := end - int64(len(window))
		if err := file.ReadAt(window, start); err != nil {
			return 0, err
		}
		if at := max(bytes.LastIndex(window, []byte(lineEnds[0])), bytes.LastIndex(window, []byte(lineEnds[1]))); at >= 0 {
			return start + int64(at+len(lineEnds[0])), nil
		}
	}
	return 0, nil
}

func (u *unpacker) zip(file source.File, depth int) error {
	archive, err := zip.NewReader(file.Data, file.Size)
	if archive == nil {
		return u.leaveOut(notice.DamagedArchive, file, "cause", err)
	}
	archive.RegisterDecompressor(zip.Deflate, func(r io.Reader) io.ReadCloser {
		return flate.NewReader(bufio.NewReaderSize(r, 256<<10))
	})
	if err := u.count(file, len(archive.File)); err != nil {
		return err
	}
	var declared uint64
	for _, entry := range archive.File {
		declared += min(entry.UncompressedSize64, 1<<60)
		if declared > uint64(u.room) {
			return u.tooLarge
		}
	}
	if xlsx.Is(u.ctx, archive) {
		return u.workbook(file, archive, declared)
	}
	var names []byte
	for _, entry := range archive.File {
		if entry.NonUTF8 && len(names) < source.HeadSize {
			names = append(append(names, entry.Name...), '\n')
		}
	}
	decoding := decodingOfNames(names) // one name is too short to tell it
	for _, entry := range archive.File {
		if entry.FileInfo().IsDir() {
			continue
		}
		member := source.File{Name: memberName(file, entry.Name, encoding.Nop)}
		if entry.NonUTF8 {
			member.Name = memberName(file, entry.Name, decoding)
		}
		if entry.Flags&1 != 0 {
			err = u.leaveOut(notice.Encrypted, member)
		} else if stream, openErr := entry.Open(); openErr != nil {
			err = u.leaveOut(notice.DamagedArchive, member, "cause", openErr)
		} else {
			err = u.member(member, stream, depth, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) tar(file source.File, depth int, notices []*notice.Notice) error {
	for archive := tar.NewReader(file.Reader()); ; {
		entry, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if entry == nil {
			return u.leaveOut(notice.DamagedArchive, file, "cause", err)
		}
		if err = u.count(file, 1); err == nil && entry.Typeflag == tar.TypeReg {
			err = u.member(source.File{Name: memberName(file, entry.Name, decodingOfNames([]byte(entry.Name)))}, archive,
				depth, notices)
			notices = nil
		}
		if err != nil {
			return err
		}
	}
}

func (u *unpacker) count(archive source.File, entries int) error {
	u.entries += entries
	if u.entries > maxEntries {
		return notice.New(notice.EntryLimit, "file", archive.Name, "limit", maxEntries)
	}
	return nil
}

func (u *unpacker) member(member source.File, stream io.Reader, depth int, notices []*notice.Notice) error {
	if u.members[member.Name] { // tar -u adds a file's new content after the old
		isOlder := func(t *source.Text) bool { return strings.HasPrefix(t.Name+"/", member.Name+"/") }
		u.opened.Texts = slices.DeleteFunc(u.opened.Texts, isOlder)
		u.opened.LeftOut = append(u.opened.LeftOut, notice.New(notice.OlderCopy, "file", member.Name))
	}
	u.members[member.Name] = true
	inner, err := u.expand(member.Name, stream)
	if isDamage(err) {
		return u.leaveOut(notice.DamagedArchive, member, "cause", err)
	} else if err != nil {
		return err
	}
	return u.open(inner, depth+1, notices)
}

// decodingOfNames finds the code page in which Windows has written names.
func decodingOfNames(names []byte) encoding.Encoding {
	if utf8.Valid(names) {
		return encoding.Nop
	}
	return lookUp(detect(names))
}

// memberName is for showing and sorting only: nothing is ever written under it.
func memberName(archive source.File, name string, decoding encoding.Encoding) string {
	name, _ = decoding.NewDecoder().String(name) // decoders replace what they cannot read
	return archive.Name + path.Clean("/"+strings.ToValidUTF8(strings.ReplaceAll(name, `\`, "/"), "\ufffd"))
}
