package table

import "hiveprep/core/swar"

// An Arena hands out scratch slices and takes them all back at once, so that a
// pass over a file leaves nothing for the collector. The slices are not zeroed.
// A nil arena allocates from the heap.
type Arena struct {
	ints  pool[int64]
	spans pool[Span]
	codes pool[uint32]
	bytes pool[byte]
	dicts []*Dict
	inUse int // of the dicts
}

type pool[T any] struct {
	space []T
	used  int // can pass len(space), and then sizes the next round
}

func (p *pool[T]) get(n int) []T {
	p.used += n
	if p.used >= len(p.space) {
		return make([]T, n)
	}
	return p.space[p.used-n : p.used : p.used]
}

func (p *pool[T]) reset() {
	if p.used >= len(p.space) {
		p.space = make([]T, p.used+p.used/4+1)
	}
	p.used = 0
}

// Reset ends the life of every slice handed out.
func (a *Arena) Reset() {
	a.ints.reset()
	a.spans.reset()
	a.codes.reset()
	a.bytes.reset()
	a.inUse = 0
}

// Ints returns n int64s.
func (a *Arena) Ints(n int) []int64 {
	if a == nil {
		return make([]int64, n)
	}
	return a.ints.get(n)
}

// Spans returns n spans.
func (a *Arena) Spans(n int) []Span {
	if a == nil {
		return make([]Span, n)
	}
	return a.spans.get(n)
}

// Codes returns n uint32s, never nil.
func (a *Arena) Codes(n int) []uint32 {
	if a == nil {
		return make([]uint32, n)
	}
	return a.codes.get(n)
}

// Bytes returns n bytes with swar.Slack after them.
func (a *Arena) Bytes(n int) []byte {
	if a == nil {
		return make([]byte, n, n+swar.Slack)
	}
	return a.bytes.get(n + swar.Slack)[:n]
}

// Dict returns an empty dictionary.
func (a *Arena) Dict(t Type) *Dict {
	if a == nil {
		return NewDict(t)
	}
	a.inUse++
	if a.inUse > len(a.dicts) {
		a.dicts = append(a.dicts, NewDict(t))
	}
	d := a.dicts[a.inUse-1]
	d.values = Vector{Type: t, Distinct: true, Ints: d.values.Ints[:0], Spans: d.values.Spans[:0], Buf: d.values.Buf[:0]}
	d.digits = nil
	clear(d.slots)
	return d
}
