// Package recipe defines a job as data: how its tables are laid out, cleaned,
// written and analysed. docs/recipes.md is the reference for the file format.
package recipe

import (
	"bytes"
	"encoding/json"
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/table"
)

// Version is the file format that this release writes.
const Version = 1

// MaxFileSize bounds a recipe file, in bytes.
const MaxFileSize = 8 << 20

// A Recipe is a whole job.
type Recipe struct {
	Version  int        `json:"hiveprep"`
	Saved    bool       `json:"saved,omitempty"` // a file that nearly fits is then an error, not a new table
	Database string     `json:"database,omitempty"`
	Format   string     `json:"format,omitempty"`
	Reading  []Options  `json:"reading,omitempty"`
	Tables   []Table    `json:"tables"`
	Analyses []Analysis `json:"analyses,omitempty"`
}

// DefaultDatabase is where a kit's scripts put their tables.
const DefaultDatabase = "hiveprep"

// The output formats.
const (
	Text = "text"
	ORC  = "orc"
)

// A Table says how files of one layout become one Hive table.
type Table struct {
	Name       string   `json:"name"`
	Job        string   `json:"job,omitempty"`     // the built-in job that it came from
	Beside     string   `json:"beside,omitempty"`  // without a header, it is recognised only with this table
	Only       string   `json:"only,omitempty"`    // the one file that it takes
	Guessed    bool     `json:"guessed,omitempty"` // its layout is still open to the evidence
	Layout     Layout   `json:"layout"`
	Columns    []Column `json:"columns"`
	Fields     []string `json:"fields,omitempty"`     // the column in each field, where that is not their order; only the mapper reads it
	SourceFile bool     `json:"sourceFile,omitempty"` // adds the column source_file
	Steps      []Step   `json:"steps,omitempty"`
	TableSteps []Step   `json:"tableSteps,omitempty"`
	Output     Output   `json:"output,omitzero"`
}

// Layout is how records and fields are written.
type Layout struct {
	Delimiter string `json:"delimiter,omitempty"`
	Quote     string `json:"quote,omitempty"`
	Escape    string `json:"escape,omitempty"` // a backslash, or nothing for doubled quotes
	LogFormat string `json:"logFormat,omitempty"`
	Header    bool   `json:"header,omitempty"`
	// MinFields lets rows with this many fields or more be filled with NULL. With 0, a short row is rejected.
	MinFields int `json:"minFields,omitempty"`
}

// A Column is one field of the input.
type Column struct {
	Name     string         `json:"name"`
	Type     table.Type     `json:"type"`
	Header   string         `json:"header,omitempty"` // the file's name for it, or a log format's variable
	Spelling parse.Spelling `json:"spelling,omitempty"`
	Misfits  string         `json:"misfits,omitempty"`
	Zone     bool           `json:"zone,omitempty"`    // it is the offset of the timestamp in the column before it
	Pattern  string         `json:"pattern,omitempty"` // a regular expression by which a file without a header is recognised
	Optional bool           `json:"optional,omitempty"`
	Empty    bool           `json:"empty,omitempty"`   // it is padding and is left out; a value in it rejects the row
	Guessed  bool           `json:"guessed,omitempty"` // its type follows the evidence
}

// What a cell that does not fit its type does. With neither, it rejects its row,
// or turns a guessed column into text.
const (
	MisfitsReject = "reject"
	MisfitsNull   = "null"
)

// Output is how a table is written.
type Output struct {
	Name      string    `json:"name,omitempty"` // in Hive, if not the table's
	Drop      []string  `json:"drop,omitempty"`
	Partition []string  `json:"partition,omitempty"`
	Fields    string    `json:"fields,omitempty"` // delimiters of the text format
	Items     string    `json:"items,omitempty"`
	Exploded  *Exploded `json:"exploded,omitempty"`
}

// Exploded asks for a second Hive table with a row for each item of an array.
type Exploded struct {
	Column string `json:"column"`
	As     string `json:"as"`
}

// Options override what would be guessed about a file.
type Options struct {
	File      string           `json:"file,omitempty"` // empty for every file
	Encoding  string           `json:"encoding,omitempty"`
	Delimiter string           `json:"delimiter,omitempty"`
	Quote     string           `json:"quote,omitempty"`  // a character, or None
	Escape    string           `json:"escape,omitempty"` // a backslash, or None
	LogFormat string           `json:"logFormat,omitempty"`
	Header    *bool            `json:"header,omitempty"`
	Titles    *int             `json:"titles,omitempty"`    // lines above the table
	Footnotes *int             `json:"footnotes,omitempty"` // lines below it
	FillShort *bool            `json:"fillShort,omitempty"`
	Spellings []parse.Spelling `json:"spellings,omitempty"` // these win where the file leaves the choice open
	Plain     *bool            `json:"plain,omitempty"`     // recognise no built-in job
	Apart     *bool            `json:"apart,omitempty"`     // a table of its own
}

// None turns an option off.
const None = "none"

// Is reports whether an optional switch is set and on.
func Is(option *bool) bool { return option != nil && *option }

// OptionsFor merges the options that apply to a file; later ones win.
func (r *Recipe) OptionsFor(file string) (merged Options) {
	for _, options := range r.Reading {
		if options.File == "" || options.File == file {
			overlay(&merged, options)
		}
	}
	return merged
}

// overlay copies the fields that are set in from.
func overlay[T any](onto *T, from T) {
	if err := json.Unmarshal(Key(from), onto); err != nil {
		panic(err) // it was marshalled from the same type
	}
}

// Key is a value's JSON: equal settings have equal keys.
func Key(value any) []byte {
	key, err := json.Marshal(value)
	if err != nil {
		panic(err) // settings hold only strings, numbers and lists
	}
	return key
}

// Clone copies a recipe, or any part of one, deeply.
func Clone[T any](from T) (clone T) {
	overlay(&clone, from)
	return clone
}

// Table finds a table by name, or returns nil.
func (r *Recipe) Table(name string) *Table {
	return find(r.Tables, func(t Table) bool { return t.Name == name })
}

// Analysis finds an analysis by id, or returns nil.
func (r *Recipe) Analysis(id string) *Analysis {
	return find(r.Analyses, func(a Analysis) bool { return a.ID == id })
}

// Column finds an input column by name, or returns nil.
func (t *Table) Column(name string) *Column {
	return find(t.Columns, func(c Column) bool { return c.Name == name })
}

func find[T any](list []T, match func(T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return &list[i]
	}
	return nil
}

// HiveName is the table's name in Hive, without the suffix _orc or _ori.
func (t *Table) HiveName() string {
	if t.Output.Name != "" {
		return t.Output.Name
	}
	return t.Name
}

// HidesText reports whether raw lines must stay out of downloads, because they hold masked or dropped values.
func (t *Table) HidesText() bool {
	return len(t.Output.Drop) > 0 || slices.ContainsFunc(t.Steps, func(s Step) bool { return s.Active().Op == Mask })
}

// Save returns the recipe as a file, with every guess frozen.
func (r *Recipe) Save() []byte {
	saved := Clone(*r)
	saved.Version, saved.Saved = Version, true
	for i := range saved.Tables {
		t := &saved.Tables[i]
		t.Guessed = false
		for j := range t.Columns {
			t.Columns[j].Guessed = false
		}
	}
	for i := range saved.Analyses {
		saved.Analyses[i].Suggested = false
	}
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(saved); err != nil {
		panic(err) // as in Key
	}
	return file.Bytes()
}

// Looks reports whether a file that starts with head is meant as a recipe.
func Looks(head []byte) bool {
	head = bytes.TrimLeft(head, "\ufeff \t\r\n")
	return bytes.HasPrefix(head, []byte("{")) && bytes.Contains(head, []byte(`"hiveprep"`))
}

// Load reads a recipe file.
func Load(file []byte) (*Recipe, error) {
	file = bytes.TrimPrefix(file, []byte("\ufeff"))
	var head struct {
		Version int `json:"hiveprep"`
	}
	if err := json.Unmarshal(file, &head); err != nil {
		return nil, notice.From(err, "bad-recipe")
	}
	if head.Version != Version {
		return nil, notice.New("recipe-version", "version", head.Version, "known", Version)
	}
	decoder, r := json.NewDecoder(bytes.NewReader(file)), new(Recipe)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(r); err != nil {
		return nil, notice.From(err, "bad-recipe")
	}
	return r, r.Check()
}

// NeedsPassphrase reports whether a step masks with the keyed hash.
func (t *Table) NeedsPassphrase() bool {
	return slices.ContainsFunc(t.Steps, func(s Step) bool { return s.Active().Op == Mask && s.Active().Method == "hmac" })
}
