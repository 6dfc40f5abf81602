package job

import (
	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/store"
)

// A Table is the cleaned rows of some texts, with all that was learnt and is to be told of them.
type Table struct {
	store.Table
	Ledger  *clean.Ledger // with the table steps
	Notices []*notice.Notice
	Broken  []clean.Broken

	job       *Job
	found     *guess.Found
	learnt    *guess.Learnt
	verdict   *guess.Verdict
	suggested []string // the ids of its first charts
}

func (j *Job) newTable(spec *recipe.Table, found *guess.Found) *Table {
	t := &Table{job: j, found: found}
	t.Table = store.Table{
		Recipe: spec, Inputs: found.Inputs,
		Pool: j.host.pool(), Budget: j.budget, BlockSize: j.host.BlockSize, MayWrite: t.Refusal,
	}
	return t
}
