// Tangle prints what some awkward control flow computes.
package main

import "runtime"

// crossed has two loops that overlap, and are both entered in their middles.
func crossed(n int) (sum int) {
	if n%3 == 1 {
		goto second
	} else if n%3 == 2 {
		goto third
	}
first:
	sum += n
second:
	n--
	runtime.Gosched()
third:
	sum = sum*3 + 1
	if n > 0 && n%4 == 0 {
		goto first
	}
	if n > 0 {
		goto second
	}
	return sum
}

// deep grows its stack inside nested loops.
func deep(depth int) (sum int) {
	var frame [64]int
outer:
	for i := range 3 {
		for j := i; j < 4; j++ {
			switch {
			case depth > 0 && i+j == 1:
				frame[j] = deep(depth - 1)
			case j == 2:
				continue outer
			case i == 2:
				break outer
			}
			sum += frame[j]%1000 + j
		}
	}
	return sum
}

// caught panics in a loop, and resumes at its deferred calls.
func caught(list []*int) (sum int) {
	for i := range 2 {
		defer func() {
			if recover() != nil {
				sum = -sum - i
			}
		}()
	}
	for i := 0; ; i++ {
		sum += *list[i]
	}
}

func main() {
	results := make(chan int)
	for range 3 {
		go func() {
			for n := range 20 {
				results <- crossed(n)
				runtime.GC()
			}
		}()
	}
	total := 0
	for range 60 {
		total += <-results
	}
	println(total, deep(500), caught([]*int{new(2), new(3)}), caught([]*int{new(7), nil}))
}
