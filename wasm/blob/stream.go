//go:build js && wasm

package blob

import (
	"io"
	"syscall/js"

	"hiveprep/core/scan"
)

const (
	chunkSize = 2 << 20
	// A block's read starts a little before the end of the last one.
	overlap = scan.Lookahead + 1
	// A read this far behind a stream is a long record being read again, not a new pass.
	detour = 2 * scan.MaxRecord
)

// A stream reads one file from front to back. The browser fills its pipe while the
// core works, and with one reused buffer that is over twice as quick as reading slices.
type stream struct {
	file   *File
	reader js.Value
	buffer js.Value // undefined where the browser has no reader that takes one

	chunk            js.Value
	chunkLo, chunkHi int64  // in the file
	tail             []byte // the bytes just before at
	at               int64
}

var current stream

func (s *stream) reaches(f *File, offset int64) bool {
	return s.file == f && offset >= s.at-int64(len(s.tail)) && offset <= s.at+chunkSize
}

func (s *stream) open(f *File, offset int64) bool {
	if s.file == f && s.at < f.size && offset < s.at && offset > s.at-detour {
		return false
	}
	s.close()
	opened := js.Global().Call("openReader", f.Blob.Call("slice", offset))
	*s = stream{file: f, reader: opened.Get("reader"), at: offset, chunkLo: offset, chunkHi: offset, tail: s.tail[:0]}
	if opened.Get("byob").Bool() {
		s.buffer = js.Global().Get("ArrayBuffer").New(min(chunkSize, f.size-offset))
	}
	return true
}

func (s *stream) close() {
	if s.file != nil {
		s.reader.Call("cancel").Call("catch", js.Global().Get("Boolean"))
		*s = stream{tail: s.tail[:0]}
	}
}

func (s *stream) fill(buf []byte, offset int64) error {
	done := 0
	if offset < s.at {
		done = copy(buf, s.tail[len(s.tail)-int(s.at-offset):])
	}
	if done == len(buf) {
		return nil
	}
	for done < len(buf) {
		if at := offset + int64(done); at < s.chunkHi {
			done += js.CopyBytesToGo(buf[done:], s.chunk.Call("subarray", at-s.chunkLo))
		} else if err := s.next(); err != nil {
			s.close()
			return err
		}
	}
	s.at, s.tail = offset+int64(done), append(s.tail[:0], buf[max(0, done-overlap):]...)
	return nil
}

func (s *stream) next() error {
	var view []any
	if !s.buffer.IsUndefined() {
		view = []any{uint8Array.New(s.buffer)}
	}
	result, err := Await(s.reader.Call("read", view...))
	if err != nil {
		return err
	}
	if result.Get("done").Bool() {
		return io.ErrUnexpectedEOF
	}
	s.chunk = result.Get("value")
	if view != nil {
		s.buffer = s.chunk.Get("buffer")
	}
	s.chunkLo, s.chunkHi = s.chunkHi, s.chunkHi+int64(s.chunk.Length())
	return nil
}
