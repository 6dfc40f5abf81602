//go:build js && wasm

package blob

import (
	"io"
	"syscall/js"

	"hiveprep/core/notice"
	"hiveprep/core/source"
)

const (
	partSize = 4 << 20
	// With many spools open, as for the partitions of a kit, each gets a smaller buffer.
	fewSpools, smallPart = 16, 256 << 10
	// inFlight is how many parts may be on their way to the browser's store.
	inFlight = 8
)

var openSpools int

// A spool gathers bytes into a Blob. The browser pages Blobs to disk and removes
// them with the tab, so nothing of the user's stays behind in its storage.
type spool struct {
	first  []byte // all of a small file, which is soon read back
	buffer js.Value
	used   int
	room   int
	parts  []any
	size   int64
}

// Scratch is a source.Scratch of Blobs.
func Scratch() (source.Spool, error) {
	openSpools++
	return new(spool), nil
}

func (s *spool) Write(data []byte) (int, error) {
	if s.size += int64(len(data)); s.size <= smallFile && openSpools <= fewSpools {
		s.first = append(s.first, data...)
	}
	for rest := data; len(rest) > 0; {
		if s.used == s.room {
			if err := s.flush(); err != nil {
				return 0, err
			}
			if want := s.bufferSize(); want > s.room {
				s.buffer, s.room = uint8Array.New(want), want
			}
		}
		n := js.CopyBytesToJS(s.buffer.Call("subarray", s.used), rest)
		s.used, rest = s.used+n, rest[n:]
	}
	return len(data), nil
}

// ReadFrom takes a stretch of another Blob by reference.
func (s *spool) ReadFrom(r io.Reader) (int64, error) {
	if section, ok := r.(*io.SectionReader); ok {
		data, offset, size := section.Outer()
		if f, ok := data.(*File); ok {
			err := s.flush()
			s.parts, s.size = append(s.parts, f.Blob.Call("slice", offset, offset+size)), s.size+size
			return size, err
		}
	}
	return io.Copy(struct{ io.Writer }{s}, r)
}

func (s *spool) bufferSize() int {
	if openSpools > fewSpools {
		return int(min(s.size, smallPart))
	}
	return int(min(s.size, partSize))
}

func (s *spool) flush() error {
	if s.used == 0 {
		return nil
	}
	s.parts, s.used = append(s.parts, js.Global().Get("Blob").New([]any{s.buffer.Call("subarray", 0, s.used)})), 0
	if late := len(s.parts) - inFlight; late >= 0 && late%(inFlight/2) == 0 {
		return stored(s.parts[late].(js.Value))
	}
	return nil
}

// stored waits until the browser has a Blob. One that it had no room for looks whole until it is read.
func stored(blob js.Value) error {
	if _, err := Await(blob.Call("slice", -1).Call("arrayBuffer")); err != nil {
		return notice.New("storage-full")
	}
	return nil
}

func (s *spool) Finish() (io.ReaderAt, error) {
	openSpools--
	err := s.flush()
	f := &File{Blob: js.Global().Get("Blob").New(s.parts), size: s.size, lost: "storage-full"}
	if int64(len(s.first)) == s.size && cachedSize+s.size <= maxCached {
		cached[f], cachedSize = []*extent{{hi: s.size, data: s.first}}, cachedSize+s.size
	} else if err == nil {
		err = stored(f.Blob)
	}
	*s = spool{}
	return f, err
}
