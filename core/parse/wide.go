package parse

import (
	"bytes"
	"math/big"
	"slices"
	"strconv"

	"hiveprep/core/table"
)

// readWide reads decimals that may be too long for an int64. Most are not, and are read as any others.
func (r Reader) readWide(cells *table.Vector, arena *table.Arena) (values *table.Vector, misfits, nulled []uint32) {
	values, misfits, nulled = r.readInts(cells, arena)
	if len(misfits) == 0 {
		return values, nil, nulled
	}
	all := values.AppendBigs(nil)
	misfits = slices.DeleteFunc(misfits, func(row uint32) bool {
		all[row] = r.wide(trim(cells.Text(int(row))))
		return all[row] != nil
	})
	return table.FromBigs(r.Type, all), misfits, nulled
}

// wide is a cell's number times 10^scale, or nil if it does not fit.
func (r Reader) wide(text []byte) *big.Int {
	n, ok := r.amount(text)
	if !ok {
		return nil
	}
	// n has only the first digits, so they are all taken again. No unit or mark has any.
	digits := slices.DeleteFunc(bytes.Clone(narrow(text)), func(b byte) bool { return b-'0' > 9 })
	digits = bytes.Trim(digits[:n.whole+n.places], "0")
	length := len(strconv.FormatUint(n.digits, 10)) + n.exponent + r.Type.Scale
	if length < len(digits) || length > r.Type.Precision {
		return nil
	}
	value, _ := new(big.Int).SetString(string(append(digits, bytes.Repeat([]byte{'0'}, length-len(digits))...)), 10)
	if n.negative {
		value.Neg(value)
	}
	return value
}
