package tables

import (
	"bytes"
	"encoding/binary"
	"errors"

	"hiveprep/cmd/build/module"
)

// A memory is what the program's memory holds when it starts, or a part of that.
type memory []byte

func (m memory) uint32(at int) int { return int(binary.LittleEndian.Uint32(m[at:])) }

func (m memory) setUint32(at, n int) { binary.LittleEndian.PutUint32(m[at:], uint32(n)) }

const opEnd = 0x0b

var errLayout = errors.New("the data is not laid out as Go 1.26 does")

// readSegments puts each segment of a data section in its place.
func readSegments(section []byte) (memory, error) {
	r := &module.Reader{Rest: section}
	var m memory
	for range r.Number() {
		isActive := r.Accept(0, module.OpI32Const)
		at := r.Number()
		if !isActive || !r.Accept(opEnd) {
			r.Fail(errLayout)
			break
		}
		content := r.Sized()
		m = append(m, make(memory, max(0, at+len(content)-len(m)))...)
		copy(m[at:], content)
	}
	return m, r.Err
}

// shortestGap is the run of zeros that ends a segment. Go's linker cuts at 8, which makes
// 100,000 segments. Gzip packs zeros far better than it does those segments' addresses.
const shortestGap = 4096

// segments writes a data section.
func (m memory) segments() []byte {
	var written []byte
	count, gap := 0, make([]byte, shortestGap)
	for rest := bytes.TrimLeft(m, "\x00"); len(rest) > 0; count++ {
		content, after, _ := bytes.Cut(rest, gap)
		written = module.AppendConstant(append(written, 0), len(m)-len(rest))
		written = module.AppendSized(append(written, opEnd), content)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(module.AppendNumber(nil, count), written...)
}
