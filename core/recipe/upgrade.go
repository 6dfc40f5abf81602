package recipe

import (
	"encoding/json"
	"slices"

	"hiveprep/core/table"
)

// unknownLines is the check of a count of lines that was saved without one. No hash equals it.
const unknownLines = "?"

func (r *Recipe) upgradeVersion1() {
	r.Version = 2
	for step := range r.EveryStep {
		step.dropHarmlessKeys()
	}
	for _, t := range r.Tables {
		for i, c := range t.Columns {
			// No guess gives these types, so a person chose them, and 01 was meant to be 1.
			isChosen := c.Type.Kind == table.Int || c.Type.Kind == table.Decimal && c.Type.Precision < table.MaxPrecision
			t.Columns[i].Cast = isChosen && t.Job == ""
		}
	}
	for i := 0; i < len(r.Reading) && len(r.Tables) > 0; i++ {
		options := &r.Reading[i]
		if options.Titles != nil {
			options.TitleCheck = unknownLines
		}
		if options.Footnotes != nil {
			options.FootnoteCheck = unknownLines
		}
	}
}

// misleading lists, for each operation, the keys that it ignored although they read as asking for another result.
var misleading = map[string][]string{
	"rename":  {"columns", "type"},
	"retype":  {"columns", "as"},
	"trim":    {"columns", "as"},
	"replace": {"columns", "as", "value"},
	"split":   {"columns", "as", "type"},
	"gather":  {"columns", "as", "type"},
	"filter":  {"columns", "part", "type", "table"},
	"derive":  {"columns", "type", "part"},
	"mask":    {"columns", "as"},
	"dedupe":  {"column", "keys", "within", "lowest"},
	"rekey":   {"columns", "as", "within"},
	"exists":  {"column", "left", "bring"},
	"explode": {"columns", "as", "left"},
	"join":    {"column", "as"},
	"lookup":  {"column", "as"},
	"group":   {"column", "within", "n", "part"},
	"top":     {"as", "totals"},
	"sort":    {"column", "n", "within"},
}

// dropHarmlessKeys removes the keys that version 1 passed over. One that misleads stays, and breaks the step.
func (s *Step) dropHarmlessKeys() {
	var named struct {
		Column, As string
		Columns    []string
	}
	if json.Unmarshal(Key(s), &named) != nil {
		return // a stray key of the wrong type stays too
	}
	namesOneColumn := named.Column != "" && slices.Equal(named.Columns, []string{named.Column})
	s.dropKeys(slices.DeleteFunc(s.StrayKeys(), func(key string) bool {
		saysTheSame := namesOneColumn && (key == "column" || key == "columns") || key == "as" && named.As == named.Column
		return slices.Contains(misleading[s.Name()], key) && !saysTheSame
	}))
}
