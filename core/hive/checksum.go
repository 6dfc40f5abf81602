package hive

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math"
	"strings"

	"hiveprep/core/table"
)

// A checksum of rows is worked out twice: here as they are written, and by Hive once they are
// loaded. It uses only functions that every Hive and Spark agree on, and never overflows.
//
// Each cell gives a whole number. A row weighs those by column, and is the square of their sum
// modulo a prime, so that cells cannot change rows unnoticed. Rows then simply add up.

const (
	prime    = 1<<31 - 1
	nullCell = 1 << 33
	// A double counts by its remainder, which is exact, to 32 binary places.
	doubleModulus, doubleScale = 1_000_003, 1 << 32
)

// weight is below 2^16, so that the most columns that a table can have still fit a bigint.
func weight(column int) int64 { return int64(column+1)*40_503%65_521 + 1 }

// RowSum is the HiveQL for one row's part in the checksum, before Squared.
func RowSum(columns []table.Column) string {
	terms := make([]string, len(columns))
	for i, c := range columns {
		terms[i] = fmt.Sprintf("%d * %s", weight(i), cellSQL(Name(c.Name), c.Type, 0))
	}
	return fmt.Sprintf("(1 + %s) %% %d", added(terms), prime)
}

// Squared finishes a RowSum.
func Squared(rowSum string) string { return fmt.Sprintf("%s * %[1]s %% %d", rowSum, prime) }

// added nests a long sum evenly, since the engines walk expressions by
// recursion. The remainders keep Spark from unnesting it.
func added(terms []string) string {
	if len(terms) <= 16 {
		return strings.Join(terms, "\n    + ")
	}
	return fmt.Sprintf("(%s) %% %d\n    + (%s) %% %[2]d", added(terms[:len(terms)/2]), prime, added(terms[len(terms)/2:]))
}

// cellSQL is the number of a value that lies at some depth in arrays and maps.
func cellSQL(value string, t table.Type, depth int) string {
	if t.IsNested() {
		return nestedSQL(value, t.Stored(), depth)
	}
	return fmt.Sprintf("coalesce(%s, %d)", scalarSQL(value, t.Stored()), nullCell)
}

func scalarSQL(value string, t table.Type) string {
	text := "CAST(" + value + " AS string)"
	switch t.Kind {
	case table.String:
		return "crc32(" + value + ")"
	case table.Varchar:
		return "crc32(" + text + ")"
	case table.Char: // Spark keeps the padding
		return "crc32(rtrim(" + text + "))"
	case table.Binary:
		return "crc32(lower(hex(" + value + ")))"
	case table.Boolean:
		value = "CAST(" + value + " AS int)"
	case table.Float:
		return scalarSQL("CAST("+value+" AS double)", table.Double.Type())
	case table.Double: // NaN and the infinities have no remainder, and count by their names
		return fmt.Sprintf("IF(abs(%s) <= %v, CAST(%[1]s %% %[3]d * %d AS bigint) %% %d, crc32(%s))",
			value, math.MaxFloat64, doubleModulus, doubleScale, prime, text)
	case table.Decimal:
		if t.Precision > table.MaxPrecision {
			text = "CAST(" + value + " AS varchar(50))" // on the way to a string, Hive makes it a decimal(38,18)
			return fmt.Sprintf("crc32(regexp_replace(translate(%s, '-.', ''), '^0+|0*(E.*)?$', ''))"+
				" + length(regexp_extract(%[1]s, '^-?[0-9]*', 0))", text)
		}
		value = fmt.Sprintf("CAST(%s * 1%s AS bigint)", value, strings.Repeat("0", t.Scale))
	case table.Date, table.Timestamp: // by its digits, which no calendar or time zone changes
		return fmt.Sprintf("CAST(CAST(rpad(translate(%s, '- :.', ''), 20, '0') AS decimal(20,0)) %% %d AS bigint)",
			text, prime)
	}
	return fmt.Sprintf("%s %% %d", value, prime)
}

// RowSums gives each row's part in the checksum.
func RowSums(columns []*table.Vector, arena *table.Arena) []int64 {
	sums := arena.Ints(columns[0].Len())
	for row := range sums {
		sums[row] = 1
	}
	cells := arena.Ints(len(sums))
	for i, column := range columns {
		fillCells(column, cells, 0, arena)
		w := weight(i)
		for row, cell := range cells {
			sums[row] += w * cell
		}
	}
	for row, sum := range sums {
		sum %= prime
		sums[row] = sum * sum % prime
	}
	return sums
}

// fillCells works out for each row what cellSQL does.
func fillCells(v *table.Vector, cells []int64, depth int, arena *table.Arena) {
	switch {
	case v.Type.IsNested() && v.Type.Stored() == table.Array.Type():
		stringArrayCells(v, cells)
	case v.Type.Kind == table.Struct:
		structCells(v, cells, depth, arena)
	case v.Type.IsNested():
		collectionCells(v, cells, depth, arena)
	case v.Type.IsText():
		textCells(v, cells)
	case v.Type.Precision > table.MaxPrecision:
		longDecimalCells(v, cells, arena)
	default:
		numberCells(v, cells)
	}
}

func textCells(v *table.Vector, cells []int64) {
	for row := range cells {
		cells[row] = nullCell
		if text := v.Text(row); !table.IsNullText(text) {
			cells[row] = int64(crc32.ChecksumIEEE(text))
		}
	}
}

// longDecimalCells goes by the significant digits and the length of the whole part. Arithmetic could
// overflow, and the engines differ in the zeros and the exponent that they print.
func longDecimalCells(v *table.Vector, cells []int64, arena *table.Arena) {
	texts := table.Format(v.Flat(arena), table.NullText, arena)
	var digits []byte
	for row := range cells {
		cells[row] = nullCell
		if !texts.IsNull(row) {
			whole, fraction, _ := bytes.Cut(texts.Text(row), []byte{'.'})
			digits = append(append(digits[:0], whole...), fraction...)
			cells[row] = int64(crc32.ChecksumIEEE(bytes.Trim(digits, "-0"))) + int64(len(whole))
		}
	}
}

func numberCells(v *table.Vector, cells []int64) {
	for row := range cells {
		x := v.Int(row)
		switch {
		case x == table.Null:
			cells[row] = nullCell
			continue
		case v.Type.IsFloating() && !(math.Abs(table.ToFloat(x)) <= math.MaxFloat64):
			cells[row] = int64(crc32.ChecksumIEEE(table.AppendValue(nil, v.Type, x)))
			continue
		case v.Type.IsFloating():
			x = int64(math.Mod(table.ToFloat(x), doubleModulus) * doubleScale)
		case v.Type.Kind == table.Date:
			x = timeDigits(x, 0)
		case v.Type.Kind == table.Timestamp:
			days := table.FloorDiv(x, table.Day)
			x = timeDigits(days, x-days*table.Day)
		}
		cells[row] = x % prime
	}
}

// timeDigits has the same remainder as yyyyMMddHHmmssSSSSSS read as a number.
func timeDigits(days, micros int64) int64 {
	year, month, day := table.Civil(days)
	seconds := micros / table.Second
	clock := seconds/3600*10_000 + seconds/60%60*100 + seconds%60
	return ((year*10_000+month*100+day)*1_000_000+clock)%prime*table.Second + micros%table.Second
}
