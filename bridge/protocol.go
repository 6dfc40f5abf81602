// Package bridge is the protocol between the page and its engine, and the engine's end of it.
//
// The page's thread only draws. Every load carries the whole state, files and
// recipe, so an engine that has died is replaced by starting another.
package bridge

import (
	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/store"
	"hiveprep/core/table"
	"hiveprep/core/work"
	"hiveprep/words"
)

// A Request has an id and one of the other fields.
type Request struct {
	ID       int                 `json:"id"`
	Cancel   bool                `json:"cancel,omitempty"` // the request with this id
	Load     *Load               `json:"load,omitempty"`
	Sort     []File              `json:"sort,omitempty"` // into a recipe and data
	Page     *answer.PageRequest `json:"page,omitempty"`
	Save     bool                `json:"save,omitempty"` // the recipe, to be kept in the browser
	Download *Download           `json:"download,omitempty"`
	Trial    *Trial              `json:"trial,omitempty"`

	// These give way to the others, and start again after them.
	Profile *answer.PageRequest `json:"profile,omitempty"`
	Audit   string              `json:"audit,omitempty"`
	Output  string              `json:"output,omitempty"`
	FileDDL string              `json:"fileDDL,omitempty"`
	WarmUp  bool                `json:"warmUp,omitempty"`
}

// A File is one that the user gave, or one of a sample. The bytes travel beside the request.
type File struct {
	ID     int    `json:"id"`
	Name   string `json:"name"`
	Sample string `json:"sample,omitempty"`
}

// Load asks for files to be read by a recipe.
type Load struct {
	Files      []File         `json:"files"`
	Recipe     *recipe.Recipe `json:"recipe,omitempty"`
	Passphrase string         `json:"passphrase,omitempty"`
	Required   Required       `json:"required,omitzero"`
}

// Required is what a form has just written. The load fails unless it can run, so that the form can show why.
type Required struct {
	Analysis string `json:"analysis,omitempty"`
	Table    string `json:"table,omitempty"`
	Step     string `json:"step,omitempty"`
}

// Carried lists the files whose bytes travel beside a request.
func (r Request) Carried() []File {
	if r.Load != nil {
		return r.Load.Files
	}
	return r.Sort
}

// A Trial asks what a row step would do to a table's first rows.
type Trial struct {
	Table string      `json:"table"`
	Step  recipe.Step `json:"step"` // with an id, in the place of the step that has it
}

// Download asks for a file.
type Download struct {
	Kind     string         `json:"kind"`
	Name     string         `json:"name,omitempty"` // of a table or an analysis
	Language words.Language `json:"language"`
}

// The kinds of download.
const (
	TableFile = "table"
	Kit       = "kit"
	NotKept   = "not-kept"
	CSV       = "csv"
	Recipe    = "recipe"
)

// A Reply is the progress of a request, or its end.
type Reply struct {
	ID       int            `json:"id"`
	Progress *work.Progress `json:"progress,omitempty"`

	Fault   *notice.Notice   `json:"fault,omitempty"`
	LeftOut []*notice.Notice `json:"leftOut,omitempty"`

	Files  []File         `json:"files,omitempty"` // of a sorting: those that are no recipe
	Recipe *recipe.Recipe `json:"recipe,omitempty"`

	Generation int             `json:"generation,omitempty"` // it changes when the tables do
	Tables     []Table         `json:"tables,omitempty"`
	Answers    []answer.Answer `json:"answers,omitempty"`

	Page       *answer.Page              `json:"page,omitempty"`
	Profiles   map[string]answer.Profile `json:"profiles,omitempty"`
	Preview    *clean.Preview            `json:"preview,omitempty"`
	Audit      *answer.Audit             `json:"audit,omitempty"`
	Partitions []store.Partition         `json:"partitions,omitempty"`
	Text       string                    `json:"text,omitempty"` // a DDL, a recipe file, or a download's name
}

// A Table is a summary with what editing its steps needs.
type Table struct {
	answer.Summary
	Before  [][]table.Column `json:"before,omitempty"` // the columns that each row step sees
	Dropped []table.Column   `json:"dropped,omitempty"`
	Refusal *notice.Notice   `json:"refusal,omitempty"` // why it cannot be downloaded
}

// Unpack asks the unpacking worker to open the file beside the message.
type Unpack struct {
	Name      string           `json:"name"`
	Encodings source.Encodings `json:"encodings"`
}

// Unpacked is that worker's progress, or its end with a Blob beside it for each text.
type Unpacked struct {
	Read   int64          `json:"read,omitempty"`
	Opened *source.Opened `json:"opened,omitempty"`
	Fault  *notice.Notice `json:"fault,omitempty"`
}
