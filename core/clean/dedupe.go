package clean

import (
	"bytes"
	"slices"
	"strings"

	"hiveprep/core/lower"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// DedupeKeys is the key of a de-duplicate step: the columns that it names, or else all that are written.
func (p *Program) DedupeKeys(op *recipe.Dedupe) []string {
	if len(op.Columns) > 0 {
		return op.Columns
	}
	return table.Names(Plain(p.Columns[:p.Written]))
}

// dedupe keeps one row of those that agree in a key: the first, the last, or the
// first with the highest value in a column. A row whose named key has a NULL or
// a blank is no repeat of anything, and stays.
func dedupe(p *patcher, op *recipe.Dedupe) error {
	if err := recipe.CheckSetting("method", op.Method, recipe.KeepRules...); err != nil {
		return err
	}
	keys, err := p.current(p.DedupeKeys(op)...)
	if err != nil {
		return err
	}
	blanks := make([][]string, len(op.Columns))
	for i, name := range op.Columns {
		if why := p.Columns[p.Find(name)].cover.checkKey(name); why != nil {
			return why
		}
		blanks[i] = p.Blanks(name)
	}
	lacksKey := func(row int) bool {
		for i, texts := range blanks {
			if keys[i].IsNull(row) || texts != nil && slices.Contains(texts, string(bytes.Trim(keys[i].Text(row), " "))) {
				return true
			}
		}
		return false
	}
	better := func(_, _ int) bool { return op.Method == "last" }
	if op.Method == "highest" {
		by, err := p.current(op.Column)
		if err != nil {
			return err
		}
		if by[0].Type.IsNested() {
			return lower.WrongType(op.Method, op.Column, by[0].Type)
		}
		better = func(row, best int) bool {
			return !by[0].IsNull(row) && (by[0].IsNull(best) || by[0].Compare(row, best) > 0)
		}
	}
	rows, ids, count := table.Repeats(keys...)
	best := make([]uint32, count) // a row plus one
	for i, id := range ids {
		if best[id] == 0 || better(int(rows[i]), int(best[id]-1)) {
			best[id] = rows[i] + 1
		}
	}
	beaten := make([]bool, keys[0].Len())
	for i, row := range rows {
		beaten[row] = best[ids[i]] != row+1
	}
	p.outcome.Reason.Column = strings.Join(p.DedupeKeys(op), ", ")
	p.keep(len(beaten), func(row int) bool { return !beaten[row] || lacksKey(row) })
	return nil
}
