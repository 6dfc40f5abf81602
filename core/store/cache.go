// Package store keeps a table's rows. The file is the store, and memory is a cache.
package store

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// A Cache holds values that can be made again, and knows when each was last used. The zero value is empty.
type Cache struct {
	entries map[any]*entry
	size    int64
}

type entry struct {
	value      any
	size, used int64
}

var clock atomic.Int64

// Now is a moment between two uses of any cache.
func Now() int64 { return clock.Add(1) }

// Get returns a value, or nil.
func (c *Cache) Get(key any) any {
	e := c.entries[key]
	if e == nil {
		return nil
	}
	e.used = Now()
	return e.value
}

// Put adds a value of some bytes.
func (c *Cache) Put(key, value any, size int64) {
	if c.entries == nil {
		c.entries = map[any]*entry{}
	}
	c.Remove(key)
	c.entries[key], c.size = &entry{value, size, Now()}, c.size+size
}

// Remove forgets a value.
func (c *Cache) Remove(key any) {
	if e := c.entries[key]; e != nil {
		c.size -= e.size
		delete(c.entries, key)
	}
}

// All yields the values, without counting that as a use.
func (c *Cache) All(yield func(value any) bool) {
	for _, e := range c.entries {
		if !yield(e.value) {
			return
		}
	}
}

// Has reports whether a value is there, without counting that as a use.
func (c *Cache) Has(key any) bool { return c.entries[key] != nil }

// Sweep forgets what has not been used since a moment.
func (c *Cache) Sweep(since int64) {
	for key, e := range c.entries {
		if e.used < since {
			c.Remove(key)
		}
	}
}

// A Budget is the memory that some caches share.
type Budget struct {
	Limit  int64 // 0 for none
	Caches func() []*Cache
	began  int64
}

// Begin starts a question. What that uses stays until the next one.
func (b *Budget) Begin() {
	b.began = Now()
	b.MakeRoom(0)
}

// MakeRoom forgets what was used least recently until some bytes are free, and returns how many are.
// If that cannot be enough, it forgets nothing, and returns the most that could be free.
func (b *Budget) MakeRoom(need int64) (room int64) {
	if b.Limit == 0 {
		return 1 << 62
	}
	caches := b.Caches()
	room = b.Limit
	for _, c := range caches {
		room -= c.size
	}
	if room >= need {
		return room
	}
	type candidate struct {
		*entry
		cache *Cache
		key   any
	}
	var idle []candidate
	most := room
	for _, c := range caches {
		for key, e := range c.entries {
			if e.used < b.began {
				idle, most = append(idle, candidate{e, c, key}), most+e.size
			}
		}
	}
	if most < need {
		return most
	}
	slices.SortFunc(idle, func(x, y candidate) int { return cmp.Compare(x.used, y.used) })
	for ; room < need; idle = idle[1:] {
		idle[0].cache.Remove(idle[0].key)
		room += idle[0].size
	}
	return room
}
