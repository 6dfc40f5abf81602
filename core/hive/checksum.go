package hive

import (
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
		terms[i] = fmt.Sprintf("%d * coalesce(%s, %d)", weight(i), cellSQL(c), nullCell)
	}
	return fmt.Sprintf("(1 + %s) %% %d", added(terms), prime)
}

// Squared finishes a RowSum.
func Squared(rowSum string) string { return fmt.Sprintf("%s * %[1]s %% %d", rowSum, prime) }

// added nests a long sum evenly, since the engines walk expressions by recursion. The remainders keep Spark from unnesting it.
func added(terms []string) string {
	if len(terms) <= 16 {
		return strings.Join(terms, "\n    + ")
	}
	return fmt.Sprintf("(%s) %% %d\n    + (%s) %% %[2]d", added(terms[:len(terms)/2]), prime, added(terms[len(terms)/2:]))
}

func cellSQL(c table.Column) string {
	name := Name(c.Name)
	switch c.Type.Kind {
	case table.String:
		return "crc32(" + name + ")"
	case table.Array:
		return fmt.Sprintf(`IF(%s, NULL, crc32(concat_ws(',', %s)) + size(%[2]s))`, IsNull(name, c.Type), name)
	case table.Boolean:
		name = "CAST(" + name + " AS int)"
	case table.Double:
		name = fmt.Sprintf("CAST(%s %% %d * %d AS bigint)", name, doubleModulus, doubleScale)
	case table.Decimal:
		name = fmt.Sprintf("CAST(%s * 1%s AS bigint)", name, strings.Repeat("0", c.Type.Scale))
	case table.Date, table.Timestamp: // by its digits, which no calendar or time zone changes
		return fmt.Sprintf("CAST(CAST(rpad(translate(CAST(%s AS string), '- :.', ''), 20, '0') AS decimal(20,0)) %% %d AS bigint)", name, prime)
	}
	return fmt.Sprintf("%s %% %d", name, prime)
}

// RowSums gives each row's part in the checksum.
func RowSums(columns []*table.Vector, arena *table.Arena) []int64 {
	sums := arena.Ints(columns[0].Len())
	for row := range sums {
		sums[row] = 1
	}
	cells := arena.Ints(len(sums))
	for i, column := range columns {
		if column.Type.IsText() {
			textCells(column, cells)
		} else {
			numberCells(column, cells)
		}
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

func textCells(v *table.Vector, cells []int64) {
	var joined []byte
	for row := range cells {
		text, items := v.Text(row), 0
		if table.IsNullText(text) {
			cells[row] = nullCell
			continue
		}
		if v.Type.Kind == table.Array && len(text) > 0 {
			joined, items = append(joined[:0], text...), 1
			for at, b := range joined {
				if b == table.ItemMark {
					joined[at] = ','
					items++
				}
			}
			text = joined
		}
		cells[row] = int64(crc32.ChecksumIEEE(text)) + int64(items)
	}
}

func numberCells(v *table.Vector, cells []int64) {
	for row := range cells {
		x := v.Int(row)
		switch {
		case x == table.Null:
			cells[row] = nullCell
			continue
		case v.Type.Kind == table.Double:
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
