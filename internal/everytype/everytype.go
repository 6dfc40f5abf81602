// Package everytype makes a small table with awkward values of every type, for tests.
package everytype

import (
	"encoding/base64"
	"encoding/hex"
	"math/big"
	"strconv"
	"strings"
	"time"

	"hiveprep/core/swar"
	"hiveprep/core/table"
	"hiveprep/internal/must"
)

// L is the members of an array or a struct, or a map's keys and values by turns.
type L = []any

// Type reads a type's name.
func Type(name string) (t table.Type) {
	must.Do(t.UnmarshalText([]byte(name)))
	return t
}

// Vector makes a vector. A value is nil, an L, or a scalar as table.Vector.Cell spells it.
func Vector(t table.Type, values ...any) *table.Vector {
	parts := make([]*table.Vector, len(values))
	for i, value := range values {
		switch value := value.(type) {
		case string:
			parts[i] = scalar(t, value)
		case L:
			parts[i] = nested(t, value)
		default:
			parts[i] = table.Nulls(t, 1)
		}
	}
	return table.Concat(t, parts...)
}

func nested(t table.Type, members L) *table.Vector {
	var held []byte
	for i, member := range members {
		held = table.AppendMember(held, 0, Vector(t.Members()[i%len(t.Members())].Type, member), 0)
	}
	return &table.Vector{Type: t, Buf: swar.Pad(held), Spans: []table.Span{{End: uint32(len(held))}}}
}

func scalar(t table.Type, text string) *table.Vector {
	var held int64
	switch {
	case t.Kind == table.Binary:
		return table.Texts(hex.EncodeToString(must.Get(base64.StdEncoding.DecodeString(text))))
	case t.IsText():
		return table.Texts(text)
	case t.Kind == table.Boolean:
		held = int64(swar.Bit(text == "true"))
	case t.Kind == table.Float:
		held = table.FromFloat(must.Get(strconv.ParseFloat(text, 32)))
	case t.Kind == table.Double:
		held = table.FromFloat(must.Get(strconv.ParseFloat(text, 64)))
	case t.Kind == table.Date:
		held = must.Get(time.Parse(time.DateOnly, text)).Unix() / 86_400
	case t.Kind == table.Timestamp:
		held = must.Get(time.Parse(time.DateTime, text)).UnixMicro()
	default:
		whole, fraction, _ := strings.Cut(text, ".")
		digits, _ := new(big.Int).SetString(whole+fraction+strings.Repeat("0", t.Scale-len(fraction)), 10)
		return table.FromBigs(t, []*big.Int{digits})
	}
	return &table.Vector{Type: t, Ints: []int64{held}}
}

// Rows is the length of the table. Its last row is NULL in every column but the first, id.
const Rows = 6

const (
	nines   = "99999999999999999999999999999999999999"
	awkward = "a\\N\x01\x02\x03\x04\x05\x06\x07\x08\n\r\t,|名😀\\"
)

type column struct {
	name, spelled string
	values        L
}

func strung(words string) (members L) {
	for word := range strings.FieldsSeq(words) {
		members = append(members, word)
	}
	return members
}

func columns() []column {
	return []column{
		{"id", "int", L{"0", "1", "2", "3", "4", "5"}},
		{"tiny", "tinyint", L{"-128", "127", "0", "0", "0"}},
		{"small", "smallint", L{"-32768", "32767", "1"}},
		{"single", "float", L{"0.1", "-3.4028235E+38", "1E-45", "NaN", "-Infinity"}},
		{"double", "double", L{"NaN", "Infinity", "-Infinity", "1.7976931348623157E+308", "-0.1"}},
		{"wide", "decimal(38,10)", L{"-" + nines[10:] + "." + nines[:10], "0.0000000001", "0", "100",
			"1" + nines[12:] + ".5"}},
		{"whole", "decimal(38,0)", L{nines, "-9223372036854775808", "10"}},
		{"part", "decimal(38,38)", L{"0." + nines, "-0." + strings.Repeat("0", 37) + "1", "0"}},
		{"narrow", "decimal(30,25)", L{"0.0000000000000000000000123", "-0.0000001"}},
		{"fixed", "char(9)", L{"", "a", " 名😀", "a\n\\\x01", "a"}},
		{"bounded", "varchar(30)", L{"", "a ", awkward, `\N`}},
		{"bytes", "binary", L{"", "AP8KAQ==", "XE4=", "YWJjZA==", "YWJjZA=="}},
		{"date", "date", L{"0001-01-01", "9999-12-31", "1970-01-01"}},
		{"time", "timestamp", L{"0001-01-01 00:00:00", "9999-12-31 23:59:59.999999", "1969-12-31 23:59:58.5"}},
		{"nothing", "void", nil},
		{"texts", "array<string>", L{L{}, L{"a", nil, ""}, L{"", ""}, L{awkward, "null"}, L{nil, nil}}},
		{"words", "array<string>", L{L{"z", "annulled"}, L{"nu", nil, "ll", "null"}, L{"b,null"}, L{"b", "a"}}},
		{"numbers", "array<bigint>", L{L{}, L{"-1", nil}, strung("1 2 3 4 5 6 7 8 9 10")}},
		{"voids", "array<void>", L{L{}, L{nil, nil}}},
		{"grid", "array<array<string>>", L{L{L{}, L{}}, L{nil, L{awkward, ""}}, L{L{"a"}}}},
		{"lookup", "map<string,decimal(38,2)>", L{L{}, L{"z", nines[2:], "", nil, awkward, "-0.01"}, L{"", "1"}}},
		{"by_flag", "map<boolean,array<double>>", L{L{"true", L{"NaN", "1.5"}, "false", L{}}, L{"true", nil}}},
		{"by_number", "map<tinyint,map<varchar(3),boolean>>", L{L{"10", L{"b", "true", "a", nil},
			"-2", L{}, "9", nil}}},
		{"many", "map<int,int>", L{strung("1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9"), strung("40 1 -3 2 17 3 16 4")}},
		{"by_bytes", "map<binary,int>", L{L{"/w==", "1", "AA==", "2"}}},
		{"by_char", "map<char(3),float>", L{L{"b", "0.1"}}},
		{"by_decimal", "map<decimal(5,2),timestamp>", L{L{"10", "2020-01-02 03:04:05.678", "9.5", nil}}},
		{"lone", "struct<a:string>", L{L{""}, L{"x"}}},
		{"record", "struct<date:date,c:char(2),b:binary,t:tinyint,m:map<int,string>," +
			"s:struct<x:float,y:array<smallint>>>", L{
			L{"2020-01-01", "a", "AP8=", "-1", L{"1", ""}, L{"0.5", L{"7"}}}, L{nil, nil, nil, nil, nil, nil},
			L{nil, "", "", nil, L{}, L{nil, L{}}},
		}},
		{"records", "array<struct<k:string,v:decimal(20,1)>>", L{L{L{awkward, "-" + nines[:19]}, nil, L{nil, nil}}}},
		{"deep", "array<map<int,array<array<array<array<string>>>>>>",
			L{L{L{"1", L{L{L{L{awkward, "b"}, L{}}}}}, L{}}}},
	}
}

// beyondText has what only ORC can hold, and what Hive 2 or Spark damages when it turns text into ORC.
func beyondText() []column {
	return []column{
		{"by_day", "map<date,int>", L{L{"2024-02-29", "1", "1999-01-01", "2"}}},
		{"full", "char(2)", L{"名😀"}},
		{"brim", "varchar(2)", L{"名😀"}},
		{"lonely", "array<string>", L{L{""}, L{nil}}},
		{"hollow", "array<array<int>>", L{L{L{}}, L{nil}, L{L{nil}}}},
		{"blank", "struct<a:int>", L{L{nil}}},
		{"deeper", "map<int,map<int,map<int,map<int,array<array<array<int>>>>>>>", L{
			L{"1", L{"2", L{"3", L{"4", L{L{L{"5", nil}}}}}}},
		}},
	}
}

// Table gives the columns and their values, with or without those that Hive's text format cannot hold.
func Table(fitsText bool) (list []table.Column, vectors []*table.Vector) {
	all := columns()
	if !fitsText {
		all = append(all, beyondText()...)
	}
	for _, c := range all {
		values := append(c.values, make(L, Rows-len(c.values))...)
		list = append(list, table.Column{Name: c.name, Type: Type(c.spelled)})
		vectors = append(vectors, Vector(Type(c.spelled), values...))
	}
	return list, vectors
}
