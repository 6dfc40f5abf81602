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
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
)

const (
	header      = "\x00asm\x01\x00\x00\x00"
	codeSection = 10
)

// StraightenFile straightens a program in place.
func StraightenFile(path string) error {
	program, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if program, err = straighten(program); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, program, 0o666)
}

// straighten returns the program with direct branches. It fails on code that it does not
// fully understand, as a new Go might bring.
func straighten(program []byte) ([]byte, error) {
	rest, isWasm := bytes.CutPrefix(program, []byte(header))
	if !isWasm {
		return nil, errors.New("not a WebAssembly program")
	}
	r, out := &reader{rest: rest}, []byte(header)
	for len(r.rest) > 0 {
		id, section := r.byte(), r.sized()
		if id == codeSection && r.err == nil {
			var err error
			if section, err = straightenAll(section); err != nil {
				return nil, err
			}
		}
		out = appendSized(append(out, id), section)
	}
	return out, r.err
}

func straightenAll(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	count := r.number()
	out := appendNumber(nil, count)
	for i := range count {
		body := r.sized()
		f, err := parse(body)
		if err != nil {
			return nil, fmt.Errorf("function %d: %w", i, err)
		}
		if f != nil {
			body = f.encode()
		}
		out = appendSized(out, body)
	}
	return out, r.err
}

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}
