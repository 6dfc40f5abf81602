package module

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
)

// A Reader takes bytes from the front. After a failure it has none left, and gives zeros.
type Reader struct {
	Rest []byte
	Err  error
}

// Fail keeps the first failure.
func (r *Reader) Fail(err error) { r.Rest, r.Err = nil, cmp.Or(r.Err, err) }

// Take takes n bytes.
func (r *Reader) Take(n int) []byte {
	if n > len(r.Rest) {
		r.Fail(io.ErrUnexpectedEOF)
		return []byte{0}
	}
	taken := r.Rest[:n]
	r.Rest = r.Rest[n:]
	return taken
}

// Accept takes the given bytes if they come next.
func (r *Reader) Accept(next ...byte) (found bool) {
	r.Rest, found = bytes.CutPrefix(r.Rest, next)
	return found
}

// Byte takes one byte.
func (r *Reader) Byte() byte { return r.Take(1)[0] }

// Sized takes a length, and then that many bytes.
func (r *Reader) Sized() []byte { return r.Take(r.Number()) }

// Number reads LEB128. Of a negative one, it only gets the length right.
func (r *Reader) Number() int {
	size := 1
	for size <= len(r.Rest) && r.Rest[size-1] >= 0x80 {
		size++
	}
	n, _ := binary.Uvarint(r.Take(size))
	return int(n)
}
