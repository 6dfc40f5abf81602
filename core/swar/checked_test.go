//go:build checked

package swar_test

import (
	"testing"

	"hiveprep/core/swar"
)

func TestBoundsAreChecked(t *testing.T) {
	memory, list := swar.Open(make([]byte, 10, 1000)), swar.OpenList(make([]uint32, 2, 3))
	exact := swar.OpenExact(make([]uint32, 2, 100))
	const end = 10 + swar.Slack
	for name, c := range map[string]struct {
		last   uint64
		access func(at uint64)
	}{
		"Word":    {end - 8, func(at uint64) { memory.Word(at) }},
		"SetWord": {end - 8, func(at uint64) { memory.SetWord(at, 0) }},
		"Byte":    {end - 1, func(at uint64) { memory.Byte(at) }},
		"SetByte": {end - 1, func(at uint64) { memory.SetByte(at, 0) }},
		"exact":   {7, func(at uint64) { exact.Byte(at) }},
		"At":      {2, func(at uint64) { list.At(at) }},
		"Set":     {2, func(at uint64) { list.Set(at, 0) }},
	} {
		c.access(c.last)
		if !panics(func() { c.access(c.last + 1) }) {
			t.Errorf("%s goes past the end", name)
		}
	}
}

func panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}
