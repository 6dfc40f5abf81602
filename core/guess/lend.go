package guess

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
)

// A secret is a column that some table masks or drops.
type secret struct {
	table  *recipe.Table
	column recipe.Column
	mask   *recipe.Step // nil if it is only dropped
	found  *Found       // nil if the table has no files
}

func secretsOf(t *recipe.Table, found *Found) (secrets []secret) {
	hidden := t.Hidden()
	for _, c := range slices.Concat(t.Columns, t.Lost) {
		hiding, isHidden := hidden[c.Name]
		switch {
		case len(hiding.Masks) > 0:
			secrets = append(secrets, secret{t, c, new(recipe.Clone(*t.FirmestMask(c.Name))), found})
		case isHidden && !t.DropsAsBuilt(c.Name):
			secrets = append(secrets, secret{t, c, nil, found})
		}
	}
	return secrets
}

// lend hides a column in each guessed table that seems to hold what another table hides.
// A file that just misses its table, as a part without the header does, would else give the values away.
func (a *assigner) lend() {
	var secrets []secret
	for i, t := range a.recipe.Tables {
		secrets = append(secrets, secretsOf(&a.recipe.Tables[i], a.found[t.Name])...)
	}
	for i := range a.recipe.Tables {
		t := &a.recipe.Tables[i]
		found := a.found[t.Name]
		if found == nil || !t.IsOpen() {
			continue
		}
		offered := secrets
		if found.like != nil {
			offered = slices.Concat(secrets, secretsOf(found.like, nil))
		}
		if len(offered) > 0 {
			found.borrow(t, offered)
		}
	}
}

func (f *Found) borrow(t *recipe.Table, secrets []secret) {
	settled := map[string]bool{}
	for origin := range t.Hidden() {
		settled[origin] = true
	}
	for _, name := range t.Bare {
		settled[name] = true
	}
	t.EachStep(func(_ int, step *recipe.Step, origin string) { // also a mask that was switched off
		settled[origin] = settled[origin] || step.IsMask()
	})
	for _, c := range t.Columns {
		at := slices.IndexFunc(secrets, func(s secret) bool { return !settled[c.Name] && s.table != t && s.isIn(t, c, f) })
		if at < 0 {
			continue
		}
		s, name := secrets[at], t.NameOf(c.Name)
		if s.mask == nil {
			t.Output.Drop, t.Output.Lent = append(t.Output.Drop, name), append(t.Output.Lent, name)
			f.Notices = append(f.Notices, notice.New(notice.DropLent, "column", name, "other", s.table.Name))
			continue
		}
		mask := recipe.Clone(*s.mask)
		for _, version := range mask.Versions() {
			for _, column := range version.Op.Reads() {
				*column = name
			}
		}
		mask.Lent = s.table.Name
		if t.Step(mask.ID) != nil {
			mask.ID = ""
		}
		t.Steps = append(t.Steps, mask)
		t.NameSteps()
		f.Notices = append(f.Notices, notice.New(notice.MaskLent, "column", name, "other", s.table.Name))
	}
}

// isIn reports whether a column of another table seems to hold the same values.
func (s secret) isIn(t *recipe.Table, c recipe.Column, f *Found) bool {
	in := f.Inputs[0]
	field, has := in.Fields[c.Name]
	if !has {
		return false
	}
	key := columnKey(t, c)
	if key != "" && (key == s.key() || key == nameKey(s.table.NameOf(s.column.Name))) {
		// Dropping one table's id says nothing of another's, unless the two are alike.
		if s.mask != nil || len(t.Columns) > 1 && 2*s.sharedNames(t) >= max(len(t.Columns), len(s.table.Columns)) {
			return true
		}
	}
	if s.found == nil && s.table.Job != "" { // a built-in table that only came along with its job
		return false
	}
	isUnseen := s.found == nil || s.table.Column(s.column.Name) == nil // it has no files, or they are misread
	if f.holdsCards(c.Name) && (isUnseen && s.mask != nil || s.found != nil && s.found.holdsCards(s.column.Name)) {
		return true
	}
	if slices.ContainsFunc(f.firstRow, s.isNamedBy) { // it has a header after all
		return field < len(f.firstRow) && s.isNamedBy(f.firstRow[field])
	}
	ownField, width, classes := s.place()
	isAlike := in.Classes[field]&classes != 0 || parse.IsIdentifierAmong([]byte(c.Header), classes)
	isUnnamed := !t.Layout.Header && t.Job == "" || s.isOfSeries(in) && s.sharedNames(t) == 0 || s.mayBeGarbledIn(in, c)
	if isUnnamed && in.Width == width && field == ownField && isAlike {
		return true
	}
	holds := s.holdsAt(ownField)
	if own := s.key(); in.Width == 1 && width > 1 && in.Classes[field]&parse.Identifying != 0 {
		// Whole lines, for want of the delimiter.
		return holds != 0 && (s.isOfSeries(in) || own != "" && strings.Contains(key, own))
	}
	return isUnnamed && holds != 0 && in.Holds[field] == holds && (in.Width != width || s.holdsAt(field) != holds)
}

func (s secret) isNamedBy(header string) bool {
	return nameKey(header) != "" && nameKey(header) == s.key()
}

// key is the secret's header, also where its file is read as having none.
func (s secret) key() string {
	if field, _, _ := s.place(); s.found != nil && field >= 0 && field < len(s.found.firstRow) && s.table.Job == "" {
		if cell := s.found.firstRow[field]; s.holdsAt(field) != 0 && parse.ClassOf([]byte(cell)) == parse.Words {
			return nameKey(cell)
		}
	}
	return columnKey(s.table, s.column)
}

// mayBeGarbledIn reports whether another text's header may be the secret's own, in the wrong encoding.
func (s secret) mayBeGarbledIn(in *clean.Input, c recipe.Column) bool {
	isWide := func(r rune) bool { return r >= utf8.RuneSelf }
	return s.found != nil && s.found.Inputs[0].Text.Encoding != in.Text.Encoding &&
		s.found.Options.Encoding != "" && strings.ContainsFunc(s.column.Header, isWide) &&
		strings.ContainsFunc(c.Header, isWide)
}

// holdsAt is the identifying class of a field in the secret's own table, if it has one.
func (s secret) holdsAt(field int) parse.Classes {
	if columns := ownFields(s.table); s.found == nil && field >= 0 && field < len(columns) {
		return columns[field].Holds.Class()
	}
	if s.found == nil || field < 0 || field >= s.found.Inputs[0].Width {
		return 0
	}
	return s.found.Inputs[0].Holds[field]
}

// sharedNames counts the headers that another table has too.
func (s secret) sharedNames(t *recipe.Table) (count int) {
	keys := map[string]bool{}
	for _, c := range s.table.Columns {
		keys[columnKey(s.table, c)] = true
	}
	for _, c := range t.Columns {
		if key := columnKey(t, c); key != "" && keys[key] {
			count++
		}
	}
	return count
}

// place is where the secret lies in its table's rows, and the classes that it may have.
func (s secret) place() (field, width int, classes parse.Classes) {
	if s.found == nil {
		columns := ownFields(s.table)
		return slices.IndexFunc(columns, func(c recipe.Column) bool {
			return c.Name == s.column.Name
		}), len(columns), parse.AnyClass
	}
	in := s.found.Inputs[0]
	field, has := in.Fields[s.column.Name]
	if !has {
		return -1, in.Width, 0
	}
	if in.Classes[field] == 0 {
		return field, in.Width, parse.AnyClass
	}
	return field, in.Width, in.Classes[field]
}

func (s secret) isOfSeries(in *clean.Input) bool {
	return len(s.table.Seen) > 0 && sharedWords([]string{s.table.Seen[0].Files[0], in.Text.Name}) != ""
}

func (f *Found) holdsCards(column string) bool {
	return slices.Contains(f.Hints, Hint{ID: CardNumbers, Column: column})
}
