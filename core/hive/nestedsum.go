package hive

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"slices"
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
			cell := cellSQL(value+"."+Name(field.Name), field.Type, depth)
			terms = append(terms, fmt.Sprintf("%d * %s", weight(i), cell))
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
	mayHaveNull := "coalesce(array_contains(" + value + ", 'null'), true)" +
		" OR instr(concat(',', " + joined + ", ','), ',null,') > 0"
	stripped := "concat(regexp_replace(" + joined + ", 'null|,', ''), '?')"
	return fmt.Sprintf("IF(%s, %d, crc32(IF(%s,\n      %s, %s)) + size(%s))",
		IsNull(value, table.Array.Type()), nullCell, mayHaveNull, stripped, joined, value)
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
		joined = slices.Grow(joined[:0], len(text)+swar.Slack)[:len(text)]
		items, isPlain := copyWithCommas(joined, text)
		if !isPlain {
			joined = joinCarefully(v.Slice(row, row+1))
		}
		cells[row] = int64(crc32.ChecksumIEEE(joined)) + items
	}
}

// copyWithCommas puts a comma for each ItemMark, and counts the items. They are plain if none is NULL,
// empty or "null".
func copyWithCommas(dst, array []byte) (items int64, isPlain bool) {
	const ns, us = 'n' * swar.Ones, 'u' * swar.Ones
	from, to, end := swar.Open(array), swar.Open(dst), uint64(len(array))
	var count, marked, nu uint64
	for at := uint64(0); at < end; at += 8 {
		word := from.Word(at) & swar.First(end-at)
		marks := swar.Equal(word, table.ItemMark*swar.Ones) >> 7
		to.SetWord(at, word^marks*(table.ItemMark^','))
		count += marks * swar.Ones >> 56
		marked |= table.MarkedMembers(word)
		nu |= swar.Has((word^ns)|(from.Word(at+1)^us), 0)
	}
	hasWord := nu&swar.Highs != 0 && bytes.Contains(array, nullWord)
	return int64(count + swar.Bit(end > 0)), marked == 0 && !hasWord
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
