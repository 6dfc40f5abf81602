// Package must turns errors into panics, so that tests and the benchmark read
// as their steps. The product does not use it.
package must

import "runtime/debug"

// Do panics on an error.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}

// Get returns a value, or panics on its error.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}

// Contain, deferred in a test, makes a panic fail that test alone. A subtest needs its own.
func Contain(t interface{ Errorf(string, ...any) }) {
	if failure := recover(); failure != nil {
		t.Errorf("%v\n%s", failure, debug.Stack())
	}
}
