//go:build js && wasm

package blob

import (
	"io"
	"syscall/js"

	"hiveprep/core/notice"
	"hiveprep/core/source"
)

const (
	// A file up to smallFile is read whole, once. A read of at least streamFrom is taken for part of a pass.
	smallFile  = 256 << 10
	streamFrom = 128 << 10
	// maxCached bounds the small files that are held at once.
	maxCached = 128 << 20
)

// A File reads a Blob.
type File struct {
	Blob js.Value
	// Reading, if set, is told how far a pass has come.
	Reading func(offset int64)
	size    int64
	lost    string // the id of the notice for a read that fails
}

// Open makes a source file of a Blob that the user gave.
func Open(name string, blob js.Value) source.File {
	f := &File{Blob: blob, size: int64(blob.Get("size").Float()), lost: "file-changed"}
	return source.File{Name: name, Size: f.size, Data: f}
}

// An extent is bytes that have been asked for, and perhaps have come.
type extent struct {
	lo, hi  int64
	promise js.Value
	data    []byte
}

var (
	cached     = map[*File][]*extent{}
	cachedSize int64
)

// Forget drops all that was read ahead, so that the next read sees whether a file has changed.
func Forget() {
	cached, cachedSize = map[*File][]*extent{}, 0
	current.close()
}

func (f *File) request(lo, hi int64) *extent {
	promise := f.Blob.Call("slice", lo, hi).Call("arrayBuffer")
	promise.Call("catch", js.Global().Get("Boolean")) // nobody may come to ask for it
	return &extent{lo: lo, hi: hi, promise: promise}
}

func (f *File) find(lo, hi int64) *extent {
	for _, e := range cached[f] {
		if e.lo <= lo && hi <= e.hi {
			return e
		}
	}
	return nil
}

// Prefetch starts reading a range, so that many short reads wait for the disk together.
func (f *File) Prefetch(lo, hi int64) {
	hi = min(hi, f.size)
	if f.size <= smallFile {
		lo, hi = 0, f.size
	}
	if cachedSize+hi-lo <= maxCached && f.find(lo, hi) == nil {
		cached[f], cachedSize = append(cached[f], f.request(lo, hi)), cachedSize+hi-lo
	}
}

// ReadAt implements io.ReaderAt.
func (f *File) ReadAt(buf []byte, offset int64) (int, error) {
	n := int(max(0, min(int64(len(buf)), f.size-offset)))
	if n > 0 {
		if err := f.fill(buf[:n], offset); err != nil {
			return 0, notice.New(f.lost, "cause", err)
		}
	}
	if n < len(buf) {
		return n, io.EOF
	}
	return n, nil
}

func (f *File) fill(buf []byte, offset int64) error {
	end := offset + int64(len(buf))
	if f.size <= smallFile {
		f.Prefetch(offset, end)
	}
	e := f.find(offset, end)
	if e == nil && (current.reaches(f, offset) || len(buf) >= streamFrom && current.open(f, offset)) {
		if f.Reading != nil {
			f.Reading(offset)
		}
		return current.fill(buf, offset)
	} else if e == nil {
		e = f.request(offset, end)
	}
	if e.data == nil {
		buffer, err := Await(e.promise)
		if err != nil {
			return err
		}
		data := make([]byte, e.hi-e.lo)
		if js.CopyBytesToGo(data, uint8Array.New(buffer)) < len(data) {
			return io.ErrUnexpectedEOF
		}
		e.data, e.promise = data, js.Undefined()
	}
	copy(buf, e.data[offset-e.lo:])
	return nil
}
