package hive

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// HiveQL has no loop over an array, and only one of strings can be joined into a text. So any other array counts
// by its size and its first items, and a map by its size and the entries with the least keys, since Hive
// does not keep their order. A struct counts by all its fields, which a NULL one has as NULLs.

// counted is how many members count. Each is written out in the query, so deep values have fewer.
func counted(depth int) int { return max(8>>(2*depth), 1) }

func sizeSQL(value string) string { return "coalesce(size(" + value + "), -1)" }

func nestedSQL(value string, t table.Type, depth int) string {
	members := t.Members()
	var terms []string
	if t.Kind == table.Struct {
		for i, field := range members {
			terms = append(terms, fmt.Sprintf("%d * %s", weight(i), cellSQL(value+"."+Name(field.Name), field.Type, depth)))
		}
		return fmt.Sprintf("((%s) %% %d)", added(terms), prime)
	}
	for i := range counted(depth) {
		member := fmt.Sprintf("%s[%d]", value, i)
		cell := cellSQL(member, members[0].Type, depth+1)
		if t.Kind == table.Map {
			key := fmt.Sprintf("sort_array(map_keys(%s))[%d]", value, i)
			cell = cellSQL(key, members[0].Type, depth+1)
			if isLookedUp(members[0].Type) {
				cell = fmt.Sprintf("(%s + 3 * %s)", cell, cellSQL(value+"["+key+"]", members[1].Type, depth+1))
			}
		}
		terms = append(terms, fmt.Sprintf("IF(%s > %d, %d * %s, 0)", sizeSQL(value), i, weight(i), cell))
	}
	sum := fmt.Sprintf("(size(%s) + %s) %% %d", value, strings.Join(terms, "\n      + "), prime)
	if t == table.Array.Type() { // of a NULL item, concat_ws makes "null" in Hive and nothing in Spark
		sum = fmt.Sprintf("CASE WHEN size(%s) = 0 THEN 0 WHEN length(sort_array(%[1]s)[0]) >= 0"+
			" THEN crc32(concat_ws(',', %[1]s)) + size(%[1]s)\n      ELSE %s END", value, sum)
	}
	return fmt.Sprintf("IF(%s, %d, %s)", IsNull(value, t), nullCell, sum)
}

// isLookedUp reports whether every engine finds a map's value by a key of this type.
func isLookedUp(key table.Type) bool { return key.Kind != table.Binary }

func nestedCells(v *table.Vector, cells []int64, depth int, arena *table.Arena) {
	if v.Type.Kind == table.Struct {
		structCells(v, cells, depth, arena)
		return
	}
	children, starts := v.Children(arena)
	members := cellsOf(children[0], depth+1, arena)
	order := table.Sequence(len(members))
	if v.Type.Kind == table.Map && isLookedUp(children[0].Type) {
		values := cellsOf(children[1], depth+1, arena)
		noValue := cellsOf(table.Nulls(children[1].Type, 1), depth+1, arena)[0]
		for at, value := range values {
			if children[0].IsNull(at) {
				value = noValue
			}
			members[at] += 3 * value
		}
	}
	for row := range cells {
		own := order[starts[row]:starts[row+1]]
		if v.Type.Kind == table.Map {
			sortKeys(children[0], own)
		}
		sum := int64(len(own))
		for i, at := range own[:min(len(own), counted(depth))] {
			sum += weight(i) * members[at]
		}
		cells[row] = sum % prime
		if v.IsNull(row) {
			cells[row] = nullCell
		}
	}
}

// sortKeys puts NULL first, as sort_array does.
func sortKeys(keys *table.Vector, rows []uint32) {
	slices.SortFunc(rows, func(a, b uint32) int {
		if keys.IsNull(int(a)) || keys.IsNull(int(b)) {
			return keys.Compare(int(b), int(a))
		}
		return keys.Compare(int(a), int(b))
	})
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

// stringArrayCells counts all the items of an array, unless one is NULL.
func stringArrayCells(v *table.Vector, cells []int64, depth int, arena *table.Arena) {
	var joined []byte
	for row := range cells {
		text := v.Text(row)
		if table.IsNullText(text) {
			cells[row] = nullCell
			continue
		}
		joined = append(joined[:0], text...)
		items, isMarked := int64(swar.Bit(len(text) > 0)), false
		for at, b := range joined {
			if b >= table.ItemMark {
				joined[at], isMarked = ',', isMarked || b != table.ItemMark
				items++
			}
		}
		cells[row] = int64(crc32.ChecksumIEEE(joined)) + items
		if isMarked {
			markedArrayCell(v.Slice(row, row+1), cells[row:row+1], depth, arena)
		}
	}
}

// markedArrayCell is for one array of strings that has an empty or a NULL item.
func markedArrayCell(v *table.Vector, cell []int64, depth int, arena *table.Arena) {
	children, _ := v.Children(arena)
	items, joined := children[0], []byte{}
	for i := range items.Len() {
		if items.IsNull(i) {
			nestedCells(v, cell, depth, arena)
			return
		}
		joined = append(append(joined, ','), items.Text(i)...)
	}
	cell[0] = int64(crc32.ChecksumIEEE(joined[1:])) + int64(items.Len())
}
