package guess

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/source"
)

// A server that is told to log other fields goes on in the same file, under a new #Fields line.

// fieldLists returns a block for each run of rows that have the same fields. It starts with the comments above them.
func (a *assigner) fieldLists(s *sample) (blocks []*block, err error) {
	lines := bufio.NewReaderSize(io.NewSectionReader(s.text.Data, s.top, s.text.Size-s.top), source.HeadSize)
	var current, listed []string
	var comments *block // those since the last row
	for at, line, isLineStart := s.top, int64(0), true; a.ctx.Err() == nil; {
		text, err := lines.ReadSlice(s.newline)
		switch {
		case !isLineStart || len(bytes.TrimSpace(text)) == 0:
		case text[0] == '#':
			comments = cmp.Or(comments, &block{start: at, line: line})
			if names := listedFields(text); names != nil {
				listed = names
			}
		case comments != nil:
			if !slices.Equal(listed, current) {
				current, blocks = listed, append(blocks, comments)
			}
			comments = nil
		}
		at, isLineStart = at+int64(len(text)), err == nil
		switch {
		case err == nil:
			line++
		case errors.Is(err, io.EOF):
			return blocks, nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return nil, cmp.Or(a.ctx.Err(), error(notice.From(err, notice.Unreadable).With("file", s.text.Name)))
		}
	}
	return nil, a.ctx.Err()
}

var fieldsLine = regexp.MustCompile(`(?i)(?:^|[\r\n])#fields:?[ \t]+([^\r\n]*\S)`)

// listedFields is the names in a #Fields line, and nil for any other.
func listedFields(line []byte) []string {
	if !bytes.HasPrefix(line, []byte("#")) {
		return nil
	}
	if listed := fieldsLine.FindSubmatch(line); listed != nil {
		return strings.Fields(string(listed[1]))
	}
	return nil
}
