package orc

import (
	"encoding/binary"

	"hiveprep/core/table"
)

// rowType stands for the struct of a file's columns, which is ORC's column 0. The others are numbered depth first.
var rowType = table.Struct.Type()

var typeKinds = [...]uint64{
	table.Boolean: 0, table.TinyInt: 1, table.SmallInt: 2, table.Int: 3, table.BigInt: 4, table.Float: 5,
	table.Double: 6, table.String: 7, table.Binary: 8, table.Timestamp: 9, table.Array: 10, table.Map: 11,
	table.Struct: 12, table.Decimal: 14, table.Date: 15, table.Varchar: 16, table.Char: 17,
}

// appendTypes describes a type, which has the number last, and then those inside it.
func appendTypes(list message, t table.Type, members []table.Column, last *uint64) message {
	var names, inside message
	var numbers []byte
	for _, member := range members {
		*last++
		numbers, names = binary.AppendUvarint(numbers, *last), names.message(3, []byte(member.Name))
		inside = appendTypes(inside, member.Type.Stored(), member.Type.Members(), last)
	}
	own := message{}.uint(1, typeKinds[t.Kind])
	switch t.Kind {
	case table.Char, table.Varchar:
		own = own.uint(4, uint64(t.Precision))
	case table.Decimal:
		own = own.uint(5, uint64(t.Precision)).uint(6, uint64(t.Scale))
	case table.Array, table.Map:
		own = own.message(2, numbers)
	case table.Struct:
		own = append(own.message(2, numbers), names...)
	}
	return append(list.message(4, own), inside...)
}
