package hive

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math/bits"
	"strings"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// HiveQL has no loop over an array, and only one of strings can be joined into a text. So any other array
// counts by its size and its first items. Hive does not keep the order of a map, which therefore counts by
// its size and, if it is small, all its entries. A struct counts by all its fields; a NULL one has NULLs.

// counted is how many members count. Each is written out in the query, so deep values have fewer.
func counted(depth int) int { return max(8>>(2*depth), 1) }

// keyModulus keeps the product of a key and its value inside a bigint.
const keyModulus = 65_521

func nestedSQL(value string, t table.Type, depth int) string {
	members := t.Members()
	var terms []string
	switch {
	case t == table.Array.Type():
		return stringArraySQL(value)
	case t.Kind == table.Struct:
		for i, field := range members {
			terms = append(terms, fmt.Sprintf("%d * %s", weight(i), cellSQL(value+"."+Name(field.Name), field.Type, depth)))
		}
		return fmt.Sprintf("((%s) %% %d)", added(terms), prime)
	}
	for i := range counted(depth) {
		if t.Kind == table.Array {
			item := cellSQL(fmt.Sprintf("%s[%d]", value, i), members[0].Type, depth+1)
			terms = append(terms, fmt.Sprintf("IF(size(%s) > %d, %d * %s, 0)", value, i, weight(i), item))
			continue
		}
		key := cellSQL(fmt.Sprintf("map_keys(%s)[%d]", value, i), members[0].Type, depth+1)
		held := cellSQL(fmt.Sprintf("map_values(%s)[%d]", value, i), members[1].Type, depth+1)
		terms = append(terms, fmt.Sprintf("IF(size(%s) BETWEEN %d AND %d, (%s %% %d + %[5]d) * (%s + 1), 0)",
			value, i+1, counted(depth), key, keyModulus, held))
	}
	return fmt.Sprintf("IF(%s, %d, (size(%s) + %s) %% %d)",
		IsNull(value, t), nullCell, value, strings.Join(terms, "\n      + "), prime)
}

// stringArraySQL counts all the items. For a NULL one, concat_ws gives "null" in Hive and not even a comma in
// Spark, where array_contains tells of it. In an array that may have one, neither that word nor a comma counts.
func stringArraySQL(value string) string {
	joined := "concat_ws(',', " + value + ")"
	mayHaveNull := fmt.Sprintf("coalesce(array_contains(%s, 'null'), true) OR instr(concat(',', %s, ','), ',null,') > 0",
		value, joined)
	return fmt.Sprintf("IF(%s, %d, crc32(IF(%s,\n      concat(regexp_replace(%s, 'null|,', ''), '?'), %[4]s)) + size(%s))",
		IsNull(value, table.Array.Type()), nullCell, mayHaveNull, joined, value)
}

// collectionCells is for arrays and maps.
func collectionCells(v *table.Vector, cells []int64, depth int, arena *table.Arena) {
	children, starts := v.Children(arena)
	members := cellsOf(children[0], depth+1, arena)
	if v.Type.Kind == table.Map {
		for at, value := range cellsOf(children[1], depth+1, arena) {
			members[at] = (members[at]%keyModulus + keyModulus) * (value + 1)
		}
	}
	for row := range cells {
		own := members[starts[row]:starts[row+1]]
		sum := int64(len(own))
		for i, member := range own[:min(len(own), counted(depth))] {
			if v.Type.Kind == table.Array {
				sum += weight(i) * member
			} else if len(own) <= counted(depth) {
				sum += member
			}
		}
		cells[row] = sum % prime
		if v.IsNull(row) {
			cells[row] = nullCell
		}
	}
}

func cellsOf(v *table.Vector, depth int, arena *table.Arena) []int64 {
	cells := arena.Ints(v.Len())
	fillCells(v, cells, depth, arena)
	return cells
}

func structCells(v *table.Vector, cells []int64, depth int, arena *table.Arena) {
	fields, starts := v.Children(arena)
	clear(cells)
	for i, field := range fields {
		values, null := cellsOf(field, depth, arena), cellsOf(table.Nulls(field.Type, 1), depth, arena)[0]
		for row := range cells {
			cell := null
			if starts[row] < starts[row+1] {
				cell = values[starts[row]]
			}
			cells[row] += weight(i) * cell
		}
	}
	for row := range cells {
		cells[row] %= prime
	}
}

var nullWord, comma = []byte("null"), []byte(",")

func stringArrayCells(v *table.Vector, cells []int64) {
	var joined []byte
	for row := range cells {
		text := v.Text(row)
		if table.IsNullText(text) {
			cells[row] = nullCell
			continue
		}
		joined = swar.Pad(append(joined[:0], text...))
		items := putCommas(joined)
		if table.HasMarkedMembers(joined) || bytes.Contains(joined, nullWord) {
			joined = joinCarefully(v.Slice(row, row+1))
		}
		cells[row] = int64(crc32.ChecksumIEEE(joined)) + items
	}
}

// putCommas puts a comma for each ItemMark, and counts the items.
func putCommas(array []byte) (items int64) {
	text, end := swar.Open(array), uint64(len(array))
	for at := uint64(0); at < end; at += 8 {
		word := text.Word(at)
		marks := swar.Equal(word, table.ItemMark*swar.Ones) & swar.First(end-at)
		text.SetWord(at, word^marks>>7*(table.ItemMark^','))
		items += int64(bits.OnesCount64(marks))
	}
	return items + int64(swar.Bit(end > 0))
}

// joinCarefully gives the text that counts for one array, whose items may be empty or NULL.
func joinCarefully(array *table.Vector) []byte {
	children, _ := array.Children(nil)
	items, joined := table.Format(children[0], nullWord, nil), []byte(",")
	for i := range items.Len() {
		joined = append(append(joined, items.Text(i)...), ',')
	}
	if bytes.Contains(joined, []byte(",null,")) {
		return append(bytes.ReplaceAll(bytes.ReplaceAll(joined, nullWord, nil), comma, nil), '?')
	}
	return joined[1 : len(joined)-1]
}
