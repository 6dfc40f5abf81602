// Package unpack opens gzip, zip, tar and xlsx files, and decodes text that is not UTF-8.
package unpack

import (
	"context"
	"errors"
	"io"

	"hiveprep/core/notice"
	"hiveprep/core/source"
)

// Limits on archives.
const (
	maxEntries = 20_000
	maxDepth   = 4
	// An archive may expand to maxRatio times its size, or to freeExpansion bytes if that is more.
	maxRatio      = 500
	freeExpansion = 256 << 20
)

// Into returns an unpacker that keeps what it decodes in scratch. A workbook's strings and one
// sheet's text are held in memory, so it is refused if it expands past maxWorkbook bytes.
func Into(scratch source.Scratch, maxWorkbook int64) source.Unpacker {
	return func(ctx context.Context, file source.File, encodings source.Encodings) (source.Opened, error) {
		limit := max(freeExpansion, maxRatio*file.Size)
		u := &unpacker{ctx: ctx, scratch: scratch, encodings: encodings, room: limit, maxWorkbook: maxWorkbook,
			buf:     make([]byte, 256<<10),
			members: map[string]bool{}, tooLarge: notice.New(notice.ExpansionLimit, "file", file.Name, "limit", limit)}
		err := u.open(file, 0, nil)
		return u.opened, err
	}
}

type unpacker struct {
	ctx         context.Context
	scratch     source.Scratch
	encodings   source.Encodings
	opened      source.Opened
	entries     int
	members     map[string]bool
	room        int64 // bytes that may still be expanded
	tooLarge    error
	maxWorkbook int64
	buf         []byte
}

// open adds a file's texts. An error ends the whole drop's file; a member that cannot be read is only left out.
func (u *unpacker) open(file source.File, depth int, notices []*notice.Notice) error {
	if depth > maxDepth {
		return notice.New(notice.NestingLimit, "file", file.Name, "limit", maxDepth)
	}
	head, err := file.Head()
	if err != nil {
		return err
	}
	switch format := source.Format(head); format {
	case "":
		return u.text(file, notices)
	case "gzip":
		return u.gzip(file, depth, notices)
	case "zip":
		return u.zip(file, depth)
	case "tar":
		return u.tar(file, depth, notices)
	case "xls":
		return u.leaveOut(notice.OldWorkbook, file)
	default:
		return u.leaveOut(notice.OtherFormat, file, "format", format)
	}
}

func (u *unpacker) leaveOut(id string, file source.File, args ...any) error {
	u.opened.LeftOut = append(u.opened.LeftOut, notice.New(id, "file", file.Name).With(args...))
	return nil
}

// damage is a fault in what was being expanded, as against one in storing it.
type damage struct{ error }

func (d damage) Unwrap() error { return d.error }

// expand stores a stream. After damage, the file holds what came before it.
func (u *unpacker) expand(name string, from io.Reader) (source.File, error) {
	return u.scratch.Write(name, func(to io.Writer) error {
		for u.ctx.Err() == nil {
			n, readErr := fill(u.buf, from)
			u.room -= int64(n)
			if u.room < 0 {
				return u.tooLarge
			}
			if _, err := to.Write(u.buf[:n]); err != nil {
				return err
			}
			if errors.Is(readErr, io.EOF) {
				return nil
			} else if readErr != nil {
				return damage{readErr}
			}
		}
		return u.ctx.Err()
	})
}

// fill gathers reads, because decoders give a few kilobytes at a time and each write to a store is dear.
// Unlike io.ReadFull, it keeps the end of a stream apart from one that was cut off.
func fill(buf []byte, from io.Reader) (filled int, err error) {
	for filled < len(buf) && err == nil {
		var n int
		n, err = from.Read(buf[filled:])
		filled += n
	}
	return filled, err
}

func isDamage(err error) bool { return errors.As(err, new(damage)) }
