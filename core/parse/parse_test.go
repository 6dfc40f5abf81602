package parse_test

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hiveprep/core/parse"
	"hiveprep/core/table"
)

func typeNamed(name string) (t table.Type) {
	if err := t.UnmarshalText([]byte(name)); err != nil {
		panic(err)
	}
	return t
}

func TestSpellings(t *testing.T) {
	const misfit = "misfit"
	for _, c := range [][4]string{ // type, spelling, cell, value
		{"int", "", " 0 ", "0"}, {"int", "", "12.0", "12"}, {"int", "", "3.9", misfit}, {"int", "", "2147483648", misfit},
		{"int", "", "１２", "12"},
		{"int", "", "1,000", misfit}, {"int", "thousands-comma", "1,000", "1000"},
		{"int", "thousands-comma", "1,00", misfit}, {"int", "", "1.2E+3", "1200"},
		{"bigint", "", "-9223372036854775807", "-9223372036854775807"}, {"bigint", "", "9223372036854775808", misfit},
		{"bigint", "", "N/A", "NULL"},
		{"bigint", "", "***", "NULL"}, {"decimal(4,2)", "", "-.5", "-0.50"}, {"decimal(4,2)", "", "100", misfit},
		{"decimal(4,2)", "", "1.005", misfit},
		{"decimal(9,2)", "decimal-comma", "1.234,5", "1234.50"},
		{"decimal(9,2)", "decimal-comma", "1\u00a0234,5", "1234.50"},
		{"double", "", "0.30000000000000004", "0.30000000000000004"}, {"double", "", "1e999", misfit},
		{"boolean", "", "TRUE", "true"},
		{"date", "", "2018-02-30", misfit}, {"date", "", "2020年2月29日", "2020-02-29"},
		{"date", "", "Jan 31, 2024", "2024-01-31"}, {"date", "", "1/2/2024", misfit},
		{"date", "day-first", "1/2/2024", "2024-02-01"}, {"date", "month-first", "1/2/24", "2024-01-02"},
		{"date", "serial", "45322", "2024-01-31"},
		{"date", "", "2024-01-31 00:00:00", "2024-01-31"}, {"date", "", "2024-01-31 00:00:01", misfit},
		{"date", "", "1582-10-10", misfit},
		{"timestamp", "", "10/Aug/2020:00:00:00 +0800", "2020-08-10 00:00:00"},
		{"timestamp", "", "2020/8/1 下午 2:05", "2020-08-01 14:05:00"},
		{"timestamp", "", "2020-08-01T12:00:00.250Z", "2020-08-01 12:00:00.25"},
		{"timestamp", "", "2020-08-01 12:00:00.1234567", misfit},
		{"timestamp", "", "Sat, 01 Aug 2020 12:30 AM", "2020-08-01 00:30:00"},
		{"timestamp", "", "2020年8月1日 9时5分3秒", "2020-08-01 09:05:03"},
		{"timestamp", "serial", "1596283200.5", "2020-08-01 12:00:00.5"}, {"timestamp", "", "2020-08-01 24:00:00", misfit},
		{"tinyint", "", "-128", "-128"}, {"tinyint", "", "128", misfit}, {"smallint", "", "32767", "32767"},
		{"smallint", "", "-32769", misfit}, {"float", "", "0.1", "0.1"}, {"float", "", "3.5e38", misfit},
		{"float", "", "1e-50", misfit}, {"char(2)", "", "名😀  ", "名😀"}, {"char(2)", "", "abc", misfit},
		{"varchar(2)", "", "NA", "NA"}, {"varchar(2)", "", "", ""}, {"varchar(2)", "", "ab ", misfit},
		{"binary", "", " AP8= ", "AP8="}, {"binary", "", "AP8", misfit}, {"binary", "", "AP9=", misfit},
		{"binary", "", "NULL", "NULL"}, {"binary", "", "", ""}, {"decimal(38,0)", "", "1e38", misfit},
		{"decimal(38,0)", "", "-9223372036854775808", "-9223372036854775808"}, {"decimal(38,38)", "", "1", misfit},
		{"decimal(22,2)", "thousands-comma", "(12,345,678,901,234,567,890.1)", "-12345678901234567890.10"},
		{"decimal(22,2)", "", "12345678901234567890.123", misfit}, {"decimal(22,2)", "", "N/A", "NULL"},
		{"decimal(30,25)", "", "１.５e-3", "0.0015000000000000000000000"},
		{"timestamp", "", "1969-12-31 23:59:59.5", misfit}, // Hive's ORC writer would move it by a second
	} {
		values, misfits, _ := parse.Reader{Type: typeNamed(c[0]), Spelling: parse.Spelling(c[1])}.Read(table.Texts(c[2]),
			nil)
		got := "NULL"
		if cell := values.Cell(0); cell != nil {
			got = *cell
		} else if len(misfits) > 0 {
			got = misfit
		}
		if got != c[3] {
			t.Errorf("%q as %s %s is %s, want %s", c[2], c[0], c[1], got, c[3])
		}
	}
}

var types = strings.Fields("boolean tinyint smallint int bigint decimal(18,0) decimal(12,3) decimal(18,10)" +
	" decimal(3,3) float double date timestamp")

// checkCell holds for any text: the quick loops agree with the plain reader, a value
// survives being written and read, and a guess made from a cell fits that cell exactly.
func checkCell(t interface{ Fatalf(string, ...any) }, text string) {
	for _, name := range types {
		for _, spelling := range parse.Spellings(typeNamed(name)) {
			for _, strict := range []bool{false, true} {
				r := parse.Reader{Type: typeNamed(name), Spelling: spelling, Strict: strict}
				want, fits := r.Value([]byte(text))
				values, misfits, _ := r.Read(table.Texts(text, "12345678901234567890"), nil)
				if values.Ints[0] != want || slices.Contains(misfits, 0) == fits {
					t.Fatalf("%q by %+v: %d and %v, but plainly %d, %v", text, r, values.Ints[0], misfits, want, fits)
				}
				if again, _ := (parse.Reader{Type: r.Type}).Value(table.Format(values, nil, nil).Text(0)); again != want {
					t.Fatalf("%q by %+v is written as %q", text, r, table.Format(values, nil, nil).Text(0))
				}
			}
		}
	}
	checkWide(t, text)
	var e parse.Evidence
	e.Add([]byte(text))
	for form := range parse.Forms {
		r, ok := e.Reader(form)
		if !ok || e.Values == 0 || !e.Allows(form) {
			continue
		}
		value, fits := r.Value([]byte(text))
		if !fits {
			t.Fatalf("%q does not fit its own guess, %+v", text, r)
		}
		if exact, plain := new(big.Rat), form == parse.AsNumber && r.Type.Kind != table.Double &&
			strings.Trim(text, "-.0123456789") == ""; plain {
			if _, ok := exact.SetString(text); ok && exact.Cmp(big.NewRat(value, table.Pow10[r.Type.Scale])) != 0 {
				t.Fatalf("%q became %d at scale %d", text, value, r.Type.Scale)
			}
		}
	}
}

var plainNumber = regexp.MustCompile(`^-?[0-9]+(\.[0-9]+)?(e-?[0-9]{1,2})?$`)

// checkWide holds long decimals to exact arithmetic.
func checkWide(t interface{ Fatalf(string, ...any) }, text string) {
	for name := range strings.FieldsSeq("decimal(38,0) decimal(38,10) decimal(19,18) decimal(38,30)") {
		of := typeNamed(name)
		values, _, _ := parse.Reader{Type: of}.Read(table.Texts(text), nil)
		if !plainNumber.MatchString(text) {
			continue
		}
		exact, _ := new(big.Rat).SetString(text)
		unit, _ := new(big.Rat).SetString(fmt.Sprint("1e", of.Scale))
		want := exact.Mul(exact, unit).Num()
		if !exact.IsInt() || len(new(big.Int).Abs(want).String()) > of.Precision {
			want = nil
		}
		if got := values.Big(0); got.String() != want.String() {
			t.Fatalf("%q as %s is %v, want %v", text, of, got, want)
		}
	}
}

func TestOnlyACastRoundsAFloat(t *testing.T) {
	r, cells := parse.Reader{Type: table.Float.Type(), Exact: true}, table.Texts("16777216", "16777217", "x")
	values, misfits, _ := r.Read(cells, nil)
	if !slices.Equal(misfits, []uint32{1, 2}) {
		t.Fatalf("the misfits are %v", misfits)
	}
	values, misfits = r.Cast(cells, values, misfits, nil)
	if !slices.Equal(misfits, []uint32{2}) || *values.Cell(1) != "16777216" {
		t.Errorf("cast to %s, with misfits %v", *values.Cell(1), misfits)
	}
}

func TestQuickEqualsPlain(t *testing.T) {
	cells := rapid.OneOf(rapid.StringMatching(`-?[0-9]{0,11}([.,][0-9]{0,10})?`),
		rapid.StringMatching(`[-+ 0-9.,eE]{0,20}`), rapid.StringMatching(`(?i)true|false|t\x12ue`),
		rapid.StringMatching(`-?[0-9]{1,9}[09]{0,30}(\.[0-9]{1,12}0{0,25})?(e-?[0-9]{1,2})?`),
		rapid.StringMatching(`[12][0-9]{3}-[01][0-9]-[0-3][0-9]([ T][0-2][0-9]:[0-6][0-9]:[0-6][0-9])?`))
	rapid.Check(t, func(t *rapid.T) {
		for _, cell := range rapid.SliceOfN(cells, 20, 20).Draw(t, "cells") {
			checkCell(t, cell)
		}
	})
}

func FuzzNumbersAndDates(f *testing.F) {
	for _, seed := range []string{"-1,234.50", "1.5e-7", "true", "31/01/2024 2:42 PM", "2020-02-29T23:59:59.123+08:00",
		"2020年1月2日"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkCell(t, text) })
}
