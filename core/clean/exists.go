package clean

import (
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// exists keeps the rows whose key is in another table, as that was before its own table steps.
func exists(p *patcher, op *recipe.Exists) error {
	if len(op.Columns) == 0 || len(op.Columns) != len(op.Keys) {
		return notice.New(notice.MissingSetting, "setting", "keys")
	}
	own, err := p.current(op.Columns...)
	if err != nil {
		return err
	}
	keys, other, err := p.tables.Other(op.Table, op.Keys)
	if err != nil {
		return err
	}
	if other == nil {
		p.outcome.Notices = append(p.outcome.Notices, notice.New(notice.Unchecked, "other", op.Table))
		return nil
	}
	for i, name := range op.Columns {
		if why := CheckMatch(name, p.Columns[p.Find(name)].cover, op.Table, op.Keys[i], keys[i].cover); why != nil {
			return why
		}
		if !own[i].Type.Matches(other[i].Type) || own[i].Type.IsNested() {
			return notice.New(notice.KeyTypes, "column", op.Columns[i], "type", own[i].Type, "key", op.Keys[i], "other",
				other[i].Type)
		}
	}
	ownIDs, otherIDs, count := table.Match(own, other)
	present := make([]bool, count)
	for _, id := range otherIDs {
		if id != table.Absent {
			present[id] = true
		}
	}
	p.outcome.Reason.Column, p.outcome.Reason.Detail = strings.Join(op.Columns, ", "), op.Table
	p.keep(len(ownIDs), func(row int) bool { return ownIDs[row] != table.Absent && present[ownIDs[row]] })
	return nil
}
