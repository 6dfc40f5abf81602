// Package jumps gives a compiled Go WebAssembly program direct branches.
//
// So that a goroutine can resume anywhere, Go lays a function out as one loop around a
// table of its basic blocks, and every jump goes through that table:
//
//	loop { switch pc { case 0: …; pc = 2; continue; case 1: …; case 2: …; pc = 1; continue } }
//
// The browser's compiler then sees no real loops, and keeps few values in registers.
// This package turns forward jumps into branches and backward ones into loops. A table
// remains only where a function is resumed, or a loop is entered in its middle.
// No instruction but a jump changes, and nothing is reordered.
package jumps

import (
	"fmt"

	"hiveprep/cmd/build/module"
)

// Straighten gives a program direct branches. It fails on code that it does not fully
// understand, as a new Go might bring.
var Straighten = module.Pass{Section: module.Code, Rewrite: straightenAll}

func straightenAll(section []byte) ([]byte, error) {
	r := &module.Reader{Rest: section}
	count := r.Number()
	out := module.AppendNumber(nil, count)
	for i := range count {
		body := r.Sized()
		f, err := parse(body)
		if err != nil {
			return nil, fmt.Errorf("function %d: %w", i, err)
		}
		if f != nil {
			body = f.encode()
		}
		out = module.AppendSized(out, body)
	}
	return out, r.Err
}
