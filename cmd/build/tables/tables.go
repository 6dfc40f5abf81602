// Package tables makes the data of a compiled Go WebAssembly program smaller to download.
//
// Most of that data describes the program's functions to the runtime. The part that only
// adorns a traceback is taken out: files, lines, arguments and inlined calls. A panic
// still prints its message and the names of the functions on the stack.
package tables

import "hiveprep/cmd/build/module"

// Trim takes out what only tracebacks read. It fails on tables that it does not recognise,
// as a new Go might bring.
var Trim = module.Pass{Section: module.Data, Rewrite: trim}

func trim(section []byte) ([]byte, error) {
	m, err := readSegments(section)
	if err != nil {
		return nil, err
	}
	symbols, err := findSymbols(m)
	if err != nil {
		return nil, err
	}
	symbols.trim()
	return m.segments(), nil
}
