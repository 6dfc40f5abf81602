package tables

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

// The start of the runtime's pcHeader, and where in it the offset of the functions' names is.
const (
	headerStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"
	headerNames = 32
)

// Places in the runtime's moduledata. A slice is its address and then its length.
const (
	moduleUnits     = 4 * 8  // cutab
	moduleFiles     = 7 * 8  // filetab
	modulePCTables  = 10 * 8 // pctab
	moduleFunctions = 13 * 8 // pclntable
	moduleIndex     = 16 * 8 // ftab
	moduleBuckets   = 19 * 8 // findfunctab
	moduleFuncData  = 40 * 8 // gofunc
)

// Places in the runtime's _func, which its lists of pcdata and of funcdata follow.
const (
	funcStackSizes    = 16 // pcsp
	funcFiles         = 20 // pcfile
	funcLines         = 24 // pcln
	funcPCDataCount   = 28
	funcUnit          = 32 // cuOffset
	funcStartLine     = 36
	funcID            = 40
	funcFuncDataCount = 43
	funcSize          = 44
)

// Positions in those lists, from internal/abi.
const (
	pcUnsafePoints = 0 // for preemption by signals, which WebAssembly lacks
	pcInlinedCalls = 2
	pcLiveArgs     = 3

	dataInlinedCalls = 3
	dataArgs         = 5
	dataLiveArgs     = 6
)

// symbols are the runtime's tables about functions.
type symbols struct {
	units, files       memory
	functions          []memory // each starts with a _func
	pcTables, funcData pool
}

func findSymbols(m memory) (*symbols, error) {
	header := bytes.Index(m, []byte(headerStart))
	if header < 0 {
		return nil, errLayout
	}
	moduleStart := binary.LittleEndian.AppendUint64(nil, uint64(header))
	moduleStart = binary.LittleEndian.AppendUint64(moduleStart, uint64(header+m.uint32(header+headerNames)))
	at := bytes.Index(m, moduleStart)
	if at < 0 {
		return nil, errLayout
	}
	fields := m[at:]
	slice := func(field, itemSize int) memory { return m[fields.uint32(field):][:fields.uint32(field+8)*itemSize] }

	// The funcdata has no length, but lies between the functions and the buckets.
	functions := slice(moduleFunctions, 1)
	start, end := fields.uint32(moduleFuncData), fields.uint32(moduleBuckets)
	if padding := start - fields.uint32(moduleFunctions) - len(functions); padding < 0 || padding >= 32 || end < start {
		return nil, errLayout
	}
	s := &symbols{
		units:    slice(moduleUnits, 4),
		files:    slice(moduleFiles, 1),
		pcTables: pool{content: slice(modulePCTables, 1), first: 1, none: 0},
		funcData: pool{content: m[start:end], first: 0, none: math.MaxUint32},
	}
	// An entry of the index is a function's pc and its place. The last one only marks the end.
	for index := slice(moduleIndex, 8); len(index) > 8; index = index[8:] {
		s.functions = append(s.functions, functions[index.uint32(4):])
	}
	return s, nil
}

func (s *symbols) trim() {
	for _, f := range s.functions {
		s.trimFunction(f)
	}
	s.pcTables.compact()
	s.funcData.compact()
	clear(s.units)
	clear(s.files)
}

func (s *symbols) trimFunction(f memory) {
	unusedPC, unusedData := []int{pcUnsafePoints, pcLiveArgs}, []int{dataArgs, dataLiveArgs}
	// recover counts the calls between itself and the panic, but not wrappers. It must still see what
	// was inlined into those, and they are among the functions that have an id.
	if f[funcID] == 0 {
		unusedPC, unusedData = append(unusedPC, pcInlinedCalls), append(unusedData, dataInlinedCalls)
	}
	f.setUint32(funcUnit, 0)
	f.setUint32(funcStartLine, 0)
	s.pcTables.add(f[funcStackSizes:], true)
	s.pcTables.add(f[funcFiles:], false)
	s.pcTables.add(f[funcLines:], false)
	pcCount := f.uint32(funcPCDataCount)
	for i := range pcCount {
		s.pcTables.add(f[funcSize+4*i:], !slices.Contains(unusedPC, i))
	}
	for i := range int(f[funcFuncDataCount]) {
		s.funcData.add(f[funcSize+4*(pcCount+i):], !slices.Contains(unusedData, i))
	}
}
