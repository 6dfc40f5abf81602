package recipe

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/pinyin"
	"hiveprep/core/table"
)

// MaxColumns bounds a table's width.
const MaxColumns = 4096

// maxName leaves room for a suffix within the 128 characters of Hive's metastore.
const maxName = 100

// HiveName turns a header or a file's name into a Hive name. It may be empty.
func HiveName(text string) string {
	words := strings.FieldsFunc(strings.Map(unaccented, strings.ToLower(pinyin.Spell(text))), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	name := strings.Join(words, "_")
	return strings.TrimRight(name[:min(len(name), maxName-10)], "_")
}

// unaccented maps the letters of Latin-1 to their plain ones, and drops accents that stand apart.
func unaccented(r rune) rune {
	switch {
	case r >= 'ß' && r <= 'ÿ':
		return rune("saaaaaaaceeeeiiiidnooooo_ouuuuyty"[r-'ß'])
	case r >= 0x300 && r < 0x370:
		return -1
	}
	return r
}

// Unique returns name, or name with the first number that makes it free.
func Unique(name, separator string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = name + separator + strconv.Itoa(n)
	}
	return free
}

// CheckName refuses a name that is not safe in HiveQL and in a path.
func CheckName(name string) error {
	if name == "" || len(name) > maxName || name[0] == '_' ||
		strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
		return notice.New(notice.BadName, "name", name)
	}
	return nil
}

// CheckSetting refuses a value that is not among the allowed ones.
func CheckSetting[T ~string](setting string, value T, allowed ...T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	var list []string
	for _, a := range allowed {
		if a != "" {
			list = append(list, string(a))
		}
	}
	return notice.New(notice.BadSetting, "setting", setting, "value", value, "allowed", strings.Join(list, ", "))
}

// CheckType refuses a type that cells cannot be read as.
func CheckType(t table.Type) error {
	if t.IsNested() || t.Kind == table.Void {
		return notice.New(notice.UnknownType, "type", t)
	}
	return nil
}

// locationPattern is a folder below the root, with or without a file system before it.
var locationPattern = regexp.MustCompile(`^([a-z][a-z0-9]*://[\w.:@-]*)?(/[\p{L}\d_][\p{L}\d_.=-]*)+/?$`)

// checker keeps the first fault.
type checker struct {
	locations []string
	err       error
	seen      map[string]bool
}

func (c *checker) add(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *checker) once(scope, name string) {
	if c.seen[scope+" "+name] {
		c.add(notice.New(notice.RepeatedName, "name", name))
	}
	c.seen[scope+" "+name] = true
}

// Check refuses a recipe whose names or settings are unsafe. Steps and plans are
// checked later, against their columns.
func (r *Recipe) Check() error {
	c := checker{seen: map[string]bool{}}
	if r.Database != "" {
		c.add(CheckName(r.Database))
	}
	c.add(CheckSetting("format", r.Format, "", Text, ORC))
	c.add(CheckSetting("existing", r.Existing, "", ExistingStop, ExistingAdd, ExistingReplace))
	c.once("loaded table", LoadsTable)
	for _, options := range r.Reading {
		c.timeZone(options.TimeZone)
		c.layout(Layout{Delimiter: options.Delimiter, Quote: strings.TrimSuffix(options.Quote, None),
			Escape: strings.TrimSuffix(options.Escape, None)})
	}
	for _, t := range r.Tables {
		c.table(t)
	}
	for _, a := range r.Analyses {
		if CheckName(strings.ReplaceAll(a.ID, "-", "_")) != nil {
			c.add(notice.New(notice.BadName, "name", a.ID))
		}
		c.once("", a.ID)
		c.add(CheckSetting("chart", a.Chart.Kind, "", Bars, Line))
	}
	return c.err
}

func (c *checker) timeZone(name string) {
	if name != "" {
		_, err := parse.Location(name)
		c.add(err)
	}
}

func (c *checker) layout(l Layout) {
	c.add(CheckSetting("quote", l.Quote, "", `"`, "'"))
	c.add(CheckSetting("escape", l.Escape, "", `\`, `"`, MySQL))
	c.add(CheckSetting("comment", l.Comment, "", "#"))
	if strings.Trim(l.Guards, "`'\t") != "" || len(l.Guards) > 3 {
		c.add(notice.New(notice.BadSetting, "setting", "guards", "value", strconv.Quote(l.Guards), "allowed", "` ' \\t"))
	}
	if l.Runs && (l.Delimiter == "" || strings.Trim(l.Delimiter, " ") != "") {
		c.add(notice.New(notice.BadDelimiter, "value", strconv.Quote(l.Delimiter)))
	}
	if len(l.Delimiter) > 8 || strings.ContainsAny(l.Delimiter, "\r\n\x00\"'\\") {
		c.add(notice.New(notice.BadDelimiter, "value", strconv.Quote(l.Delimiter)))
	}
}

func (c *checker) table(t Table) {
	c.add(CheckName(t.Name))
	c.add(CheckName(t.HiveName()))
	c.once("", t.Name)
	c.once("hive table", t.HiveName())
	c.layout(t.Layout)
	if len(t.Columns) == 0 || len(t.Columns) > MaxColumns {
		c.add(notice.New(notice.ColumnCount, "file", t.Name, "count", len(t.Columns), "limit", MaxColumns))
	}
	for i, column := range t.Columns {
		c.add(CheckName(column.Name))
		c.add(CheckType(column.Type))
		c.timeZone(column.TimeZone)
		c.add(CheckSetting("misfits", column.Misfits, "", MisfitsReject, MisfitsNull))
		c.once("column of "+t.Name, column.Name)
		if column.Zone && (i == 0 || column.Type.Kind != table.String) {
			c.add(notice.New(notice.BadSetting, "setting", "zone", "value", column.Name, "allowed", "string"))
		}
	}
	// A delimiter that numbers, dates or escapes use would split them.
	delimiters := []string{"", "\x01", "\x02", "\x03", "\t", ",", "|", ";", "&"}
	for _, delimiter := range []string{t.Output.Fields, t.Output.Items} {
		if !slices.Contains(delimiters, delimiter) || t.Output.FieldDelimiter() == t.Output.ItemDelimiter() {
			c.add(notice.New(notice.BadDelimiter, "value", strconv.Quote(delimiter)))
		}
	}
	if location := t.Output.Location; location != "" {
		c.location(location)
	}
	// A load drops its work tables and the exploded one, so none of those may be one that keeps earlier loads.
	c.once("loaded table", t.TargetName())
	for _, suffix := range []string{StagingSuffix, NullKeySuffix, NewSuffix, PlanSuffix, RawSuffix, RowsSuffix} {
		c.once("loaded table", t.HiveName()+suffix)
	}
	if exploded := t.Output.Exploded; exploded != nil {
		c.add(CheckName(exploded.As))
		c.once("loaded table", t.HiveName()+"_"+exploded.Column)
	}
}

// FieldDelimiter is the byte between fields in the text format.
func (o Output) FieldDelimiter() byte { return (o.Fields + "\x01")[0] }

// ItemDelimiter is the byte between an array's items in the text format.
func (o Output) ItemDelimiter() byte { return (o.Items + "\x02")[0] }

// location refuses a folder that is no full path, or that overlaps another table's.
func (c *checker) location(path string) {
	if !locationPattern.MatchString(path) {
		c.add(notice.New(notice.BadLocation, "value", path))
	}
	path = strings.TrimRight(path, "/") + "/"
	for _, other := range c.locations {
		if strings.HasPrefix(path, other) || strings.HasPrefix(other, path) {
			c.add(notice.New(notice.SharedLocation, "value", path, "other", other))
		}
	}
	c.locations = append(c.locations, path)
}
