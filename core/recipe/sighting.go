package recipe

import (
	"cmp"
	"slices"
	"strings"
)

// A Sighting says where a table's columns lay in some files. By it, decisions find
// their columns again when the same files are read with another header or encoding.
type Sighting struct {
	Files     []string `json:"files"`
	Delimiter string   `json:"delimiter"`
	Fields    []string `json:"fields"` // the column in each, or nothing
}

func (s Sighting) isCutLike(other Sighting) bool {
	return s.Delimiter == other.Delimiter && len(s.Fields) == len(other.Fields)
}

// See notes how one file's fields are a table's columns.
func (t *Table) See(file, delimiter string, fields []string) {
	seen := Sighting{[]string{file}, delimiter, fields}
	if same := find(t.Seen, func(s Sighting) bool {
		return s.isCutLike(seen) && slices.Equal(s.Fields, fields)
	}); same != nil {
		same.Files = append(same.Files, file)
	} else {
		t.Seen = append(t.Seen, seen)
	}
}

func (t *Table) files() map[string]bool {
	files := map[string]bool{}
	for _, s := range t.Seen {
		for _, file := range s.Files {
			files[file] = true
		}
	}
	return files
}

// Label is what files call a column, or nothing if it goes by its position.
func (c Column) Label() string {
	if c.Header == "" && strings.HasPrefix(c.Name, "col_") {
		return ""
	}
	return strings.ToLower(cmp.Or(c.Header, c.Name))
}

func (t *Table) hasSameColumns(other *Table) bool {
	isZone := func(c Column) bool { return c.Zone }
	own, others := slices.DeleteFunc(slices.Clone(t.Columns), isZone),
		slices.DeleteFunc(slices.Clone(other.Columns), isZone)
	return slices.EqualFunc(own, others, func(a, b Column) bool { return a.Label() == b.Label() && a.Label() != "" })
}

// counterpart names the heir's column that holds what one of the table's did, or gives nothing.
func (t *Table) counterpart(c Column, heir *Table) string {
	if same := heir.Column(c.Name); same != nil && same.Label() == c.Label() && c.Label() != "" {
		return same.Name
	}
	if same := find(heir.Columns, func(h Column) bool { return h.Label() == c.Label() && !h.Zone }); same != nil &&
		c.Label() != "" {
		return same.Name
	}
	// A position is the same column only where the same file is cut the same way.
	var names []string
	for _, before := range t.Seen {
		field := slices.Index(before.Fields, c.Name)
		for _, now := range heir.Seen {
			if field >= 0 && now.isCutLike(before) && sharesAny(before.Files, now.Files) &&
				!slices.Contains(names, now.Fields[field]) {
				names = append(names, now.Fields[field])
			}
		}
	}
	if len(names) != 1 {
		return ""
	}
	return names[0]
}

func sharesAny(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return slices.Contains(b, item) })
}
