package answer

import (
	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Summary is what there is to say of a table without reading it again.
type Summary struct {
	Name string `json:"name"`
	clean.Counts
	Columns []table.Column   `json:"columns"`
	Files   []FileSummary    `json:"files"`
	NotKept []clean.Entry    `json:"notKept,omitempty"`
	Notices []*notice.Notice `json:"notices,omitempty"`
	Broken  []clean.Broken   `json:"broken,omitempty"`
}

// A FileSummary says how one text was read.
type FileSummary struct {
	Name     string `json:"name"`
	Size     int64  `json:"size"`
	Encoding string `json:"encoding"`
	Sheet    bool   `json:"sheet,omitempty"`
	recipe.Layout
}

// An Audit says what each step did.
type Audit struct {
	Trimmed    int64          `json:"trimmed"`
	Nulled     int64          `json:"nulled"`
	Steps      []clean.Change `json:"steps"`
	TableSteps []clean.Change `json:"tableSteps"`
}
