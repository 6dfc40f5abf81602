// Package recipe defines a job as data: how its tables are laid out, cleaned,
// written and analysed. docs/recipes.md is the reference for the file format.
package recipe

import (
	"encoding/json"
	"slices"

	"hiveprep/core/parse"
	"hiveprep/core/table"
)

// A Recipe is a whole job.
type Recipe struct {
	Version  int        `json:"hiveprep"`
	Saved    bool       `json:"saved,omitempty"` // a file that nearly fits is then an error, not a new table
	Database string     `json:"database,omitempty"`
	Format   string     `json:"format,omitempty"`
	Existing string     `json:"existing,omitempty"` // what a load does about rows that are there already
	Reading  []Options  `json:"reading,omitempty"`
	Tables   []Table    `json:"tables"`
	Analyses []Analysis `json:"analyses,omitempty"`

	PassphraseCheck string   `json:"passphraseCheck,omitempty"` // of the passphrase that its keyed masks were made with
	Dismissed       []string `json:"dismissed,omitempty"`       // the suggested analyses that were removed
}

// DefaultDatabase is where a kit's scripts put their tables.
const DefaultDatabase = "hiveprep"

// The output formats.
const (
	Text = "text"
	ORC  = "orc"
)

// What a load does about rows that are already in a table or partition which it fills.
const (
	ExistingStop    = "stop"
	ExistingAdd     = "add"
	ExistingReplace = "replace"
)

// A Table says how files of one layout become one Hive table.
type Table struct {
	Name    string   `json:"name"`
	Job     string   `json:"job,omitempty"`     // the built-in job that it came from
	Beside  string   `json:"beside,omitempty"`  // without a header, it is recognised only with this table
	Only    string   `json:"only,omitempty"`    // the one file that it takes
	Guessed bool     `json:"guessed,omitempty"` // its layout is still open to the evidence
	Layout  Layout   `json:"layout"`
	Columns []Column `json:"columns"`
	// The column in each field, where that is not their order; only the mapper reads it.
	Fields     []string `json:"fields,omitempty"`
	SourceFile bool     `json:"sourceFile,omitempty"` // adds the column source_file
	Steps      []Step   `json:"steps,omitempty"`
	TableSteps []Step   `json:"tableSteps,omitempty"`
	Output     Output   `json:"output,omitzero"`

	// Lost holds the columns that decisions name and that the files, as they are now read, lack.
	Lost []Column `json:"lost,omitempty"`

	// The rest is never saved.
	Recognised bool       `json:"recognised,omitempty"` // a built-in or saved table was guessed to be this one
	Seen       []Sighting `json:"seen,omitempty"`
	Bare       []string   `json:"bare,omitempty"` // columns that take no mask or drop from a table like this

	brought map[[2]string][]string // the methods that mask the columns which steps bring, by table and name
}

// Layout is how records and fields are written.
type Layout struct {
	Delimiter string `json:"delimiter,omitempty"`
	Quote     string `json:"quote,omitempty"`
	// A backslash, MySQL, a double quote that escapes itself, or nothing for doubled quotes.
	Escape    string `json:"escape,omitempty"`
	Runs      bool   `json:"runs,omitempty"`    // the delimiter is spaces, and takes any more with it
	Ruler     string `json:"ruler,omitempty"`   // the widths of fields that one space parts, as "11 20 6"
	Spare     bool   `json:"spare,omitempty"`   // a row that is too wide may drop empty fields
	Wrapped   bool   `json:"wrapped,omitempty"` // a line may be one quoted cell that holds the row
	Comment   string `json:"comment,omitempty"` // lines that start with it are skipped
	Bare      bool   `json:"bare,omitempty"`    // a quote that is out of place may be only a character
	Guards    string `json:"guards,omitempty"`  // characters that were added to cells for a spreadsheet's sake
	LogFormat string `json:"logFormat,omitempty"`
	Header    bool   `json:"header,omitempty"`
	// MinFields lets rows with this many fields or more be filled with NULL. With 0, a short row is rejected.
	MinFields int `json:"minFields,omitempty"`
}

// MySQL, as an Escape, is a backslash before any delimiter, quote, line break or backslash.
const MySQL = "mysql"

// A Column is one field of the input.
type Column struct {
	Name     string         `json:"name"`
	Type     table.Type     `json:"type"`
	Header   string         `json:"header,omitempty"` // the file's name for it, or a log format's variable
	Spelling parse.Spelling `json:"spelling,omitempty"`
	Unit     string         `json:"unit,omitempty"`     // the currency or the percent sign that its numbers may have
	TimeZone string         `json:"timeZone,omitempty"` // in which its Unix times are given
	Misfits  string         `json:"misfits,omitempty"`
	// A value may lose its leading zeros, last digits or offset to fit.
	Cast   bool   `json:"cast,omitempty"`
	Offset string `json:"offset,omitempty"` // the one offset that its timestamps may have
	Zone   bool   `json:"zone,omitempty"`   // it is the offset of the timestamp in the column before it
	// A regular expression by which a file without a header is recognised.
	Pattern  string           `json:"pattern,omitempty"`
	Holds    parse.Identifier `json:"holds,omitempty"` // what most of its values are, if the table hides a column
	Optional bool             `json:"optional,omitempty"`
	Empty    bool             `json:"empty,omitempty"`   // it is padding and is left out; a value in it rejects the row
	Guessed  bool             `json:"guessed,omitempty"` // its type follows the evidence
}

// What a cell that does not fit its type does. With neither, it rejects its row,
// or turns a guessed column into text.
const (
	MisfitsReject = "reject"
	MisfitsNull   = "null"
)

// Output is how a table is written.
type Output struct {
	Name      string    `json:"name,omitempty"`     // in Hive, if not the table's
	Exact     bool      `json:"exact,omitempty"`    // the name takes no _orc
	Location  string    `json:"location,omitempty"` // it makes the table external
	Drop      []string  `json:"drop,omitempty"`
	Partition []string  `json:"partition,omitempty"`
	Fields    string    `json:"fields,omitempty"` // delimiters of the text format
	Items     string    `json:"items,omitempty"`
	Exploded  *Exploded `json:"exploded,omitempty"`
	Lent      []string  `json:"lent,omitempty"` // those of Drop that a table like this one drops; never saved
}

// Exploded asks for a second Hive table with a row for each item of an array.
type Exploded struct {
	Column string `json:"column"`
	As     string `json:"as"`
}

// overlay copies the fields that are set in from.
func overlay[T any](onto *T, from T) { mustDecode(Key(from), onto) }

func mustDecode(key []byte, onto any) {
	if err := json.Unmarshal(key, onto); err != nil {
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
	for i := range r.Tables { // find would copy each
		if r.Tables[i].Name == name {
			return &r.Tables[i]
		}
	}
	return nil
}

// Analysis finds an analysis by id, or returns nil.
func (r *Recipe) Analysis(id string) *Analysis {
	for i := range r.Analyses {
		if r.Analyses[i].ID == id {
			return &r.Analyses[i]
		}
	}
	return nil
}

// Column finds an input column by name, or returns nil.
func (t *Table) Column(name string) *Column {
	return find(t.Columns, func(c Column) bool { return c.Name == name })
}

// HasZoneColumn reports whether the offsets of the column at a position have a column of their own.
func (t *Table) HasZoneColumn(at int) bool { return at+1 < len(t.Columns) && t.Columns[at+1].Zone }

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

// TargetName is that of the Hive table which ends up with the rows.
func (t *Table) TargetName() string {
	if t.Output.Exact {
		return t.HiveName()
	}
	return t.HiveName() + "_orc"
}

// The suffixes of the tables that a load makes on its way, and drops without asking.
const (
	StagingSuffix = "_ori"
	NullKeySuffix = "_nullkey"
	NewSuffix     = "_hiveprep_new"
	PlanSuffix    = "_hiveprep_plan"
	RawSuffix     = "_raw"
	RowsSuffix    = "_rows"
)

// LoadsTable is where the loads into a database keep their checks.
const LoadsTable = "hiveprep_loads"
