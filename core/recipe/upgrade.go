package recipe

import (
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
	Rename:  {"columns", "type"},
	Retype:  {"columns", "as"},
	Trim:    {"columns", "as"},
	Replace: {"columns", "as", "value"},
	Split:   {"columns", "as", "type"},
	Gather:  {"columns", "as", "type"},
	Filter:  {"columns", "part", "type", "table"},
	Derive:  {"columns", "type", "part"},
	Mask:    {"columns", "as"},
	Dedupe:  {"column", "keys", "within", "lowest"},
	Rekey:   {"columns", "as", "within"},
	Exists:  {"column", "left", "bring"},
	Explode: {"columns", "as", "left"},
	Join:    {"column", "as"},
	Lookup:  {"column", "as"},
	Group:   {"column", "within", "n", "part"},
	Top:     {"as", "totals"},
	Sort:    {"column", "n", "within"},
}

// dropHarmlessKeys removes the keys that version 1 passed over. One that misleads stays, and breaks the step.
func (s *Step) dropHarmlessKeys() {
	namesOneColumn := s.Column != "" && slices.Equal(s.Columns, []string{s.Column})
	s.dropKeys(slices.DeleteFunc(s.StrayKeys(), func(key string) bool {
		saysTheSame := namesOneColumn && (key == "column" || key == "columns") || key == "as" && s.As == s.Column
		return slices.Contains(misleading[s.Op], key) && !saysTheSame
	}))
}
