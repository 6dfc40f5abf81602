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
	// With many spools open, as for the partitions of a kit, each gets a buffer that Chromium sends in one message.
	fewSpools, smallPart = 16, 250_000
	// inFlight is how many of a spool's parts may be on their way to the browser's store.
	inFlight = 3
)

var openSpools int

// A spool gathers bytes into a Blob. The browser pages Blobs to disk and removes
// them with the tab, so nothing of the user's stays behind in its storage.
type spool struct {
	first      []byte // all of a small file, which is soon read back
	buffer     js.Value
	used, room int
	parts      []any // Blobs, and promises of them
	sending    []transfer
	size       int64
}

// A transfer is a part whose buffer the browser is still reading.
type transfer struct {
	promise, buffer js.Value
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
			if err := s.renewBuffer(); err != nil {
				return 0, err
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

// flush makes a part of the buffer. Chromium takes a large one from a stream in half the time.
func (s *spool) flush() {
	switch {
	case s.used > smallPart:
		promise := js.Global().Call("streamToBlob", s.buffer.Call("subarray", 0, s.used))
		promise.Call("catch", js.Global().Get("Boolean")) // nobody may come to ask for it
		s.parts, s.sending, s.room = append(s.parts, promise), append(s.sending, transfer{promise, s.buffer}), 0
	case s.used > 0:
		s.parts = append(s.parts, js.Global().Get("Blob").New([]any{s.buffer.Call("subarray", 0, s.used)}))
	}
	s.used = 0
}

// renewBuffer gets an empty buffer, which grows with the file. Fresh memory is dear, so one that has been sent is used again.
func (s *spool) renewBuffer() error {
	if s.flush(); len(s.sending) >= inFlight {
		oldest := s.sending[0]
		if _, err := Await(oldest.promise); err != nil {
			return notice.New("storage-full")
		}
		s.sending, s.buffer, s.room = s.sending[1:], oldest.buffer, oldest.buffer.Length()
	}
	want := min(s.size, partSize)
	if openSpools > fewSpools {
		want = min(want, smallPart)
	}
	if int(want) > s.room {
		s.buffer, s.room = uint8Array.New(want), int(want)
	}
	return nil
}

func (s *spool) Finish() (io.ReaderAt, error) {
	defer func() { *s = spool{} }()
	openSpools--
	s.flush()
	parts, err := Await(js.Global().Get("Promise").Call("all", s.parts))
	if err != nil {
		return nil, notice.New("storage-full")
	}
	f := &File{Blob: js.Global().Get("Blob").New(parts), size: s.size, lost: "storage-full"}
	if int64(len(s.first)) == s.size && cachedSize+s.size <= maxCached {
		cached[f], cachedSize = []*extent{{hi: s.size, data: s.first}}, cachedSize+s.size
		return f, nil
	}
	// A Blob that the browser had no room for looks whole until it is read.
	if _, err := Await(f.Blob.Call("slice", -1).Call("arrayBuffer")); err != nil {
		return nil, notice.New("storage-full")
	}
	return f, nil
}
