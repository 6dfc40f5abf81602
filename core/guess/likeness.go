package guess

import (
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// A likeness is the built-in table that a text's header nearly names. The text is
// read as a plain table, but the user hears why, and what the job masks stays masked.
type likeness struct {
	table   *recipe.Table
	missing []string
}

func (l *likeness) consider(t *recipe.Table, m *match) {
	if l.table == nil && t.Job != "" && len(m.fields) >= 4 && len(m.fields) >= 2*len(m.missing) &&
		(m.misfits || len(m.missing) > 0) {
		*l = likeness{t, m.missing}
	}
}

// tell explains why a text went to the plain table t.
func (a *assigner) tell(l likeness, s *sample, t *recipe.Table) {
	found := a.found[t.Name]
	if l.table == nil || t.Job != "" || found == nil || len(found.Inputs) > 1 {
		return
	}
	found.like = l.table
	id := notice.LikeJobValues
	if len(l.missing) > 0 {
		id = notice.LikeJobColumns
	}
	found.Notices = append(found.Notices,
		notice.New(id, "file", s.text.Name, "like", l.table.Name, "missing", strings.Join(l.missing, ", ")))
}
