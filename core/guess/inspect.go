package guess

import (
	"cmp"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// inspectedRows is how many rows of each text show how it writes its values.
const inspectedRows = 200

// inspect reads the first rows of each text for what the recipe's decisions leave open: the
// spellings and offsets of columns whose types are fixed, and what hidden values look like.
func (a *assigner) inspect() error {
	hides := slices.ContainsFunc(a.recipe.Tables, func(t recipe.Table) bool { return t.HidesText() })
	for i := range a.recipe.Tables {
		t := &a.recipe.Tables[i]
		found := a.found[t.Name]
		if found == nil {
			continue
		}
		if err := a.findConventions(t, found); err != nil {
			return err
		}
		needsClasses := hides || found.like != nil
		if !needsClasses && !slices.ContainsFunc(t.Columns, func(c recipe.Column) bool {
			return !c.Guessed && !c.Type.IsText()
		}) {
			continue
		}
		offsets := map[string]string{}
		for _, in := range found.Inputs {
			rows, err := scanRows(in.Text.File, &in.Dialect, in.BodyAt, found.sampled[in], true)
			if err == nil {
				err = findSpellings(a.ctx, t, in, a.recipe.OptionsFor(in.Text.Name).Spellings, rows)
			}
			if err != nil {
				return err
			}
			findOffsets(t, in, rows, offsets)
			findUnits(t, rows, in.Fields)
			if needsClasses {
				findClasses(t, in, rows)
			}
			if in == found.Inputs[0] && !in.Layout.Header && len(rows) > 0 {
				found.firstRow = rows[0].cells()
			}
		}
		for i, c := range t.Columns {
			if first := found.Inputs[0]; cmp.Or(first.Spellings[c.Name], c.Spelling).IsUnix() &&
				cmp.Or(c.TimeZone, first.TimeZone) == "" {
				found.Notices = append(found.Notices, notice.New(notice.WhichTimeZone, "column", c.Name))
			}
			if offsets[c.Name] != "" && c.Offset == "" && !t.IsOpen() && t.Job == "" && !c.Cast && !t.HasZoneColumn(i) {
				found.Notices = append(found.Notices, notice.New(notice.OneZone, "column", c.Name, "zone", offsets[c.Name]))
			}
		}
	}
	return nil
}

// findUnits gives each column of numbers that has no unit yet the commonest one in a text. A saved
// column is not made one of percentages, since its earlier numbers may have been fractions.
func findUnits(t *recipe.Table, rows []row, fields map[string]int) {
	for i, c := range t.Columns {
		field, has := fields[c.Name]
		if !has || c.Guessed || !c.Type.IsNumber() || c.Unit != "" {
			continue
		}
		counts, usual := map[string]int{}, ""
		for _, r := range rows {
			if cell := r.cell(field); len(cell) > 0 && (cell[0]-'0' > 9 || cell[len(cell)-1]-'0' > 9) {
				unit := parse.UnitOf(cell)
				counts[unit]++
				if unit != "" && (usual == "" || counts[unit] > counts[usual]) {
					usual = unit
				}
			}
		}
		if usual != parse.Percent || (t.IsOpen() || c.Cast) && counts[usual]*2 > len(rows)-counts[""] {
			t.Columns[i].Unit = usual
		}
	}
}

// findOffsets gives each column of timestamps that has no offset yet the commonest one in a text.
func findOffsets(t *recipe.Table, in *clean.Input, rows []row, offsets map[string]string) {
	in.Offsets = offsets
	for _, c := range t.Columns {
		field, has := in.Fields[c.Name]
		if !has || c.Guessed || c.Type.Kind != table.Timestamp || offsets[c.Name] != "" {
			continue
		}
		offsets[c.Name] = ""
		counts := map[string]int{}
		for _, r := range rows {
			if offset := string(parse.AppendZone(nil, r.cell(field))); offset != "" {
				counts[offset]++
				if counts[offset] > counts[offsets[c.Name]] {
					offsets[c.Name] = offset
				}
			}
		}
	}
}

// findClasses judges by the rows that are whole, and have each identifier in its place.
func findClasses(t *recipe.Table, in *clean.Input, rows []row) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.fields() < in.Width })
	rows = rows[:min(len(rows), judgedRows)]
	in.Classes, in.Holds = make([]parse.Classes, in.Width), make([]parse.Classes, in.Width)
	for field := range in.Holds {
		in.Holds[field] = usualClass(rows, field) & parse.Identifying
	}
	in.ExpectHoldings(t)
	for field, holds := range in.Holds {
		if holds != 0 {
			rows = slices.DeleteFunc(rows, func(r row) bool { return hasMoved(r, field, holds) })
		}
	}
	for field := range in.Classes {
		in.Classes[field] = classesOf(rows, field)
	}
}

// hasMoved reports whether a row has an identifier of some class, but not in the field that holds those.
func hasMoved(r row, field int, class parse.Classes) bool {
	return parse.ClassOf(r.cell(field)) != class &&
		slices.ContainsFunc(r.cells(), func(cell string) bool { return parse.ClassOf([]byte(cell)) == class })
}

// usualClass is the class of at least half the cells in a field that are not blank, or none.
func usualClass(rows []row, field int) (usual parse.Classes) {
	counts, filled := map[parse.Classes]int{}, 0
	for _, r := range rows {
		if class := parse.ClassOf(r.cell(field)); class != 0 {
			counts[class]++
			filled++
			if counts[class] > counts[usual] {
				usual = class
			}
		}
	}
	if 2*counts[usual] < filled {
		return 0
	}
	return usual
}

// classesOf is the classes of the first cells in a field.
func classesOf(rows []row, field int) (classes parse.Classes) {
	for _, r := range rows[:min(len(rows), judgedRows)] {
		classes |= parse.ClassOf(r.cell(field))
	}
	return classes
}
