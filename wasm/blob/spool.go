//go:build js && wasm

package blob

import (
	"io"
	"syscall/js"

	"hiveprep/core/notice"
	"hiveprep/core/source"
)

// With more than fewSpools open, as for the partitions of a kit, each gets a small buffer.
const fewSpools = 16

var openSpools int

// A spool gathers bytes into a Blob. The browser pages Blobs to disk and removes
// them with the tab, so nothing of the user's stays behind in its storage.
type spool struct {
	partSize   int64
	first      []byte // all of a small file, which is soon read back
	buffer     js.Value
	used, room int
	parts      []any // Blobs, and promises of them
	size       int64
	full       bool // the browser had no room for a part
}

// Scratch is a store of Blobs, for what is made from input of a size.
func Scratch(inputSize int64) source.Scratch {
	partSize := int64(memoryPart)
	if inputSize >= diskFrom {
		partSize = diskPart
	}
	return func() (source.Spool, error) {
		openSpools++
		return &spool{partSize: partSize}, nil
	}
}

func (s *spool) Write(data []byte) (int, error) {
	if s.full {
		return 0, notice.New(notice.StorageFull)
	}
	s.size += int64(len(data))
	if s.size <= smallFile && openSpools <= fewSpools {
		s.first = append(s.first, data...)
	}
	for rest := data; len(rest) > 0; {
		if s.used == s.room {
			s.flush()
			if size := s.bufferSize(); size > s.room {
				s.buffer, s.room = newBuffer(size)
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
			s.flush()
			s.parts, s.size = append(s.parts, f.Blob.Call("slice", offset, offset+size)), s.size+size
			return size, nil
		}
	}
	return io.Copy(struct{ io.Writer }{s}, r)
}

// bufferSize grows with the file.
func (s *spool) bufferSize() int {
	if openSpools > fewSpools || s.size <= smallPart {
		return int(min(s.size, smallPart))
	}
	return int(s.partSize)
}

func (s *spool) flush() {
	if s.used > smallPart {
		s.parts, s.room = append(s.parts, send(s.buffer, s.used, func() { s.full = true })), 0
	} else if s.used > 0 {
		s.parts = append(s.parts, js.Global().Get("Blob").New([]any{s.buffer.Call("subarray", 0, s.used)}))
	}
	s.used = 0
}

func (s *spool) Finish() (io.ReaderAt, error) {
	defer func() { *s = spool{} }()
	openSpools--
	s.flush()
	parts, err := Await(js.Global().Get("Promise").Call("all", s.parts))
	if err != nil {
		return nil, notice.New(notice.StorageFull)
	}
	f := &File{Blob: js.Global().Get("Blob").New(parts), size: s.size, lost: "storage-full"}
	if int64(len(s.first)) == s.size && cachedSize+s.size <= maxCached {
		cached[f], cachedSize = []*extent{{hi: s.size, data: s.first}}, cachedSize+s.size
		return f, nil
	}
	// A Blob that the browser had no room for looks whole until it is read.
	if _, err := Await(f.Blob.Call("slice", -1).Call("arrayBuffer")); err != nil {
		return nil, notice.New(notice.StorageFull)
	}
	return f, nil
}
