package table_test

import (
	"math/big"
	"testing"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// nest makes one value of all the rows of some vectors, by turns.
func nest(t table.Type, members ...*table.Vector) *table.Vector {
	var value []byte
	for row := range members[0].Len() {
		for _, member := range members {
			value = table.AppendMember(value, 0, member, row)
		}
	}
	return &table.Vector{Type: t, Buf: swar.Pad(value), Spans: []table.Span{{End: uint32(len(value))}}}
}

func TestNestedValues(t *testing.T) {
	texts, null := table.Array.Type(), string(table.NullText)
	arrays := table.Concat(texts, nest(texts, table.Texts()), nest(texts, table.Texts("")),
		nest(texts, table.Texts(null)),
		table.Nulls(texts, 1), nest(texts, table.Texts("a", "", "名")))
	huge := table.FromBigs(table.DecimalOf(38, 2), []*big.Int{new(big.Int).Lsh(big.NewInt(-1), 100), nil})
	inner := nest(table.ArrayOf(texts), arrays)
	byKey := nest(table.MapOf(table.Type{}, huge.Type), table.Texts("k", ""), huge)
	whole := nest(table.StructOf(table.Column{Name: "a", Type: inner.Type}, table.Column{Name: "m", Type: byKey.Type}),
		inner, byKey)

	const want = `{"a":[[],[""],[null],null,["a","","名"]],"m":{"k":-12676506002282294014967032053.76,"":null}}`
	if got := *whole.Cell(0); got != want {
		t.Errorf("got %s", got)
	}
	var read table.Type
	const spelled = "struct<a:array<array<string>>,m:map<string,decimal(38,2)>>"
	if err := read.UnmarshalText([]byte(spelled)); err != nil || read != whole.Type || read.String() != spelled {
		t.Errorf("%s, %v", read, err)
	}
	for _, bad := range []string{"array", "array<>", "map<int>", "map<array<int>,int>", "struct<int>", "char(0)",
		"int(3)", "array<int"} {
		if read.UnmarshalText([]byte(bad)) == nil {
			t.Errorf("%s is read as %s", bad, read)
		}
	}
}
