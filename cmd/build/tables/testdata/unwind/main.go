// Unwind does what makes the runtime read its tables, and ends in a panic.
package main

import "runtime"

type link struct {
	next  *link
	value int
}

// deep has pointers to and in frames that move, while the collector runs.
func deep(depth int, parent *link) (sum int) {
	onStack, onHeap := link{parent, depth}, make([]int, depth+1)
	onHeap[depth] = depth
	if depth%100 == 0 {
		runtime.GC()
	}
	if depth > 0 {
		sum = deep(depth-1, &onStack)
	}
	return sum + onStack.next.value + onHeap[depth]
}

func catch(caught *bool) { *caught = recover() != nil }

// tooFar is inlined into the wrapper that defer makes. Its catch is one call too deep to recover.
func tooFar(caught *bool) { catch(caught) }

func recovers() (near, far bool) {
	defer catch(&near)
	defer tooFar(&far)
	panic("thrown")
}

//go:noinline
func pick(list []int, at int) int { return list[at] }

func main() {
	near, far := recovers()
	println(deep(1000, &link{}), near, far)
	pick(make([]int, 3), 7)
}
