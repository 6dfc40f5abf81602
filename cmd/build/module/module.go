// Package module reads and rewrites the sections of a compiled WebAssembly program.
package module

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
)

// Header starts every program.
const Header = "\x00asm\x01\x00\x00\x00"

// The ids of sections, from the WebAssembly core specification, 5.5.
const (
	Code = 10
	Data = 11
)

// A Pass rewrites one section of a program.
type Pass struct {
	Section byte
	Rewrite func(section []byte) ([]byte, error)
}

// ApplyToFile rewrites a program in place.
func (p Pass) ApplyToFile(path string) error {
	program, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if program, err = p.Apply(program); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, program, 0o666)
}

// Apply returns the program with its section rewritten.
func (p Pass) Apply(program []byte) ([]byte, error) {
	rest, isWasm := bytes.CutPrefix(program, []byte(Header))
	if !isWasm {
		return nil, errors.New("not a WebAssembly program")
	}
	r, out := &Reader{Rest: rest}, []byte(Header)
	for len(r.Rest) > 0 {
		id, section := r.Byte(), r.Sized()
		if id == p.Section && r.Err == nil {
			var err error
			if section, err = p.Rewrite(section); err != nil {
				return nil, err
			}
		}
		out = AppendSized(append(out, id), section)
	}
	return out, r.Err
}

// AppendNumber writes unsigned LEB128.
func AppendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

// AppendSized writes content after its length.
func AppendSized(out, content []byte) []byte {
	return append(AppendNumber(out, len(content)), content...)
}

// OpI32Const is the instruction that AppendConstant writes.
const OpI32Const = 0x41

// AppendConstant writes an i32 that is not negative, in signed LEB128.
func AppendConstant(out []byte, n int) []byte {
	for out = append(out, OpI32Const); n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n))
}
