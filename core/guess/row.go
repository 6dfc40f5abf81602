package guess

import (
	"slices"
	"strings"

	"hiveprep/core/scan"
	"hiveprep/core/source"
)

// A row is a record that is not blank, or a header that was put together from records.
type row struct {
	block      *scan.Block
	record     int
	afterBlank bool
	afterRule  bool
	joined     *joinedHeader // nil for a record as it stands
}

type joinedHeader struct {
	names []string
	more  int // records that it takes after the first
}

func scanRows(file source.File, dialect *scan.Dialect, lo, hi int64, known bool) (rows []row, err error) {
	if lo >= hi {
		return nil, nil
	}
	block, err := new(scan.Scanner).Scan(file, dialect, lo, hi, known)
	if err != nil {
		return nil, err
	}
	return rowsOf(block, new(row), len(block.Rows)), nil
}

// rowsOf lists a block's first rows. Next carries what precedes a row from one block to the following one.
func rowsOf(block *scan.Block, next *row, limit int) []row {
	rows := make([]row, 0, min(limit, len(block.Rows)))
	for i := 0; i < len(block.Rows) && len(rows) < limit; i++ {
		switch {
		case block.IsBlank(i):
			next.afterBlank = true
		case block.IsRule(i):
			next.afterRule = true
		default:
			next.block, next.record = block, i
			rows, *next = append(rows, *next), row{}
		}
	}
	return rows
}

// eachRow reads on through a text until visit has had enough. It also gives the
// number of lines before each row, from lo.
func (a *assigner) eachRow(file source.File, dialect *scan.Dialect, lo, hi int64, visit func(r row,
	line int64) (goOn bool)) error {
	var next row
	file.Size = hi
	for lines, size := int64(0), int64(512); lo < hi && a.ctx.Err() == nil; size = min(8*size, 256<<10) {
		block, err := new(scan.Scanner).Scan(file, dialect, lo, min(lo+size, hi), true)
		if err != nil {
			return err
		}
		for _, r := range rowsOf(block, &next, len(block.Rows)) {
			if !visit(r, lines+int64(block.Rows[r.record].Line)) {
				return nil
			}
		}
		lo, lines = block.End, lines+int64(block.Lines)
	}
	return a.ctx.Err()
}

func (r row) fields() int {
	if r.joined != nil {
		return len(r.joined.names)
	}
	return max(int(r.block.Rows[r.record].Fields), 0)
}

func (r row) offset() int64 { return r.block.Offset(r.record) }
func (r row) raw() []byte   { return r.block.Raw(r.record) }

func (r row) end() int64 {
	if r.joined != nil {
		return r.block.Offset(r.record + r.joined.more + 1)
	}
	return r.block.Offset(r.record + 1)
}

func (r row) lines() int {
	if r.record+1 == len(r.block.Rows) {
		return r.block.Lines - int(r.block.Rows[r.record].Line)
	}
	return int(r.block.Rows[r.record+1].Line - r.block.Rows[r.record].Line)
}

// cell is a field's text, or nothing where the row has none.
func (r row) cell(field int) []byte {
	switch {
	case field >= r.fields():
		return nil
	case r.joined != nil:
		return []byte(r.joined.names[field])
	}
	return r.block.Cell(r.block.Rows[r.record], field, false)
}

// reach is the number of fields up to the last that is not empty.
func (r row) reach() int {
	count := r.fields()
	for count > 0 && len(r.cell(count-1)) == 0 {
		count--
	}
	return count
}

// cells is the row up to its last field that is not empty.
func (r row) cells() []string {
	cells := make([]string, r.reach())
	for i := range cells {
		cells[i] = r.text(i)
	}
	return cells
}

func (r row) text(field int) string { return strings.ToValidUTF8(string(r.cell(field)), `\N`) }

// has reports whether some cell that is not empty passes a test.
func (r row) has(test func(cell []byte) bool) bool {
	for field := range r.fields() {
		if cell := r.cell(field); len(cell) > 0 && test(cell) {
			return true
		}
	}
	return false
}

// fills reports whether at least so many cells are not empty.
func (r row) fills(least int) bool {
	for field := 0; field < r.fields() && least > 0; field++ {
		if len(r.cell(field)) > 0 {
			least--
		}
	}
	return least <= 0
}

// usualWidth is the commonest field count, and how many rows have it. Of two that
// are about as common, the one that comes first wins: it is the header's.
func usualWidth(rows []row) (width, count int) {
	if len(rows) > 0 && rows[0].fields() > 1 &&
		!slices.ContainsFunc(rows, func(r row) bool { return r.fields() != rows[0].fields() }) {
		return rows[0].fields(), len(rows)
	}
	counts := map[int]int{}
	for _, r := range rows {
		counts[r.fields()]++
	}
	for _, r := range rows {
		if n := r.fields(); n > 1 && counts[n]*10 > count*11 {
			width, count = n, counts[n]
		}
	}
	if width == 0 {
		return 1, counts[1]
	}
	return width, count
}
