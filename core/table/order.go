package table

import (
	"cmp"
	"slices"
)

// Sortable gives a vector whose rows Compare as this one's values should. Only the bytes of nested values do not.
func (v *Vector) Sortable() *Vector {
	if !v.Type.IsNested() {
		return v
	}
	v = v.Flat(nil).Dense()
	entries := v.WithCodes(nil)
	children, starts := entries.Children(nil)
	for i := range children {
		children[i] = children[i].Sortable()
	}
	sorted := Sequence(entries.Len())
	slices.SortFunc(sorted, func(a, b uint32) int {
		for i := range min(starts[a+1]-starts[a], starts[b+1]-starts[b]) {
			for _, child := range children {
				if sign := child.compareMembers(int(starts[a]+i), int(starts[b]+i)); sign != 0 {
					return sign
				}
			}
		}
		return cmp.Compare(starts[a+1]-starts[a], starts[b+1]-starts[b])
	})
	places := &Vector{Type: BigInt.Type(), Ints: make([]int64, len(sorted)), Codes: v.Codes}
	for place, entry := range sorted {
		places.Ints[entry] = int64(place)
		if entries.IsNull(int(entry)) {
			places.Ints[entry] = Null
		}
	}
	return places
}

// compareMembers is Compare with NULL first.
func (v *Vector) compareMembers(a, b int) int {
	if v.IsNull(a) || v.IsNull(b) {
		return v.Compare(b, a)
	}
	return v.Compare(a, b)
}

// HasOrder reports whether values can be sorted and told equal. A map's entries are in no order.
func (t Type) HasOrder() bool {
	return t.Kind != Map && !slices.ContainsFunc(t.Members(), func(c Column) bool { return !c.Type.HasOrder() })
}
