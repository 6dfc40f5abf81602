package job

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
)

func (t *Table) readingNotices() []*notice.Notice {
	counts := t.Contents.Ledger.Counts()
	notices := slices.Concat(t.found.Notices, t.verdict.Notices, t.verdict.NearMisses(t.Recipe, &t.Tally, counts.Kept))
	decoded := map[string]bool{source.UTF8: true}
	for _, in := range t.Inputs {
		if !decoded[in.Text.Encoding] {
			decoded[in.Text.Encoding] = true
			notices = append(notices,
				notice.New(notice.Decoded, "file", in.Text.Name, "encoding", in.Text.Encoding, "example", decodedWords(in)))
		}
	}
	for _, entry := range t.Contents.Ledger.Entries() {
		if entry.ID == "total" {
			notices = append(notices, notice.New(notice.TotalsSkipped, "count", entry.Count))
		}
	}
	if t.Recipe.Job == "" && t.Recipe.Layout.MinFields > 0 && t.Tally.Short > t.Tally.Shifted {
		notices = append(notices, notice.New(notice.Filled, "count", t.Tally.Short-t.Tally.Shifted))
	}
	for _, column := range slices.Sorted(maps.Keys(t.Tally.Cast)) {
		notices = append(notices, notice.New(notice.Cast, "column", column, "count", *t.Tally.Cast[column]))
	}
	return slices.Concat(notices, t.nullNotices(), t.valueNotices())
}

// nullNotices says which steps gave NULL for rows that had values.
func (t *Table) nullNotices() (notices []*notice.Notice) {
	for _, at := range slices.Sorted(maps.Keys(t.Tally.Nulls)) {
		op, nulls := t.Recipe.Steps[at].Active().Op, t.Tally.Nulls[at]
		var made []string
		for _, column := range recipe.MadeOf(op) {
			made = append(made, *column.Name)
		}
		if made == nil {
			made = recipe.ColumnsOf(op)
		}
		id := notice.MadeNull
		if len(nulls.Examples) == 0 {
			id = notice.LeftNull
		}
		notices = append(notices, notice.New(id, "op", op.Name(), "columns", strings.Join(made, ", "),
			"count", nulls.Rows, "examples", nulls.Shown()))
	}
	return notices
}

// valueNotices says what columns seem to hold, and how far their masks protect that.
func (t *Table) valueNotices() (notices []*notice.Notice) {
	masked, touched := map[int]bool{}, map[int]bool{}
	for _, written := range t.Recipe.Steps {
		column := recipe.ColumnOf(written.Active().Op)
		at := t.Program.Find(column)
		touched[at] = true
		if !written.Active().IsMask() || t.isBroken(written.ID) {
			continue
		}
		masked[at] = true
		if written.MaskMethod() == "md5" {
			notices = append(notices, notice.New(notice.PlainMD5, "column", column))
		} else if written.Choice == "" && slices.Contains(written.Options(), "md5") {
			notices = append(notices, notice.New(notice.LastFour, "column", column, "switch", written.ID))
		}
	}
	told := map[int]bool{} // several columns may have gone into one
	for _, hint := range t.found.Hints {
		origin := hint.Column
		if hint.ID == guess.CardNumbers && t.Recipe.Hidden()[origin].IsNone() {
			origin = t.Recipe.Heir(origin)
		}
		at := t.Program.Find(t.Recipe.NameOf(origin))
		if told[at] {
			continue
		}
		told[at] = true
		isOpen := t.Recipe.Column(hint.Column).Guessed && !touched[at]
		if at >= 0 && at < t.Program.Written && !masked[at] && (hint.ID == guess.CardNumbers || isOpen) {
			notices = append(notices, notice.New(hint.ID, "column", t.Program.Columns[at].Name, "example", hint.Example))
		}
	}
	return notices
}

var foreignWord = regexp.MustCompile(`\pL*[^\x00-\x7f\x{feff}\x{fffd}]\pL*`)

// decodedWords shows what a decoding gave.
func decodedWords(in *clean.Input) string {
	head, err := in.Text.Head()
	words := foreignWord.FindAllString(string(head), 3)
	if err != nil || words == nil { // the pass has met any fault
		return "—"
	}
	return clean.Shorten(strings.Join(words, " "), 60)
}
