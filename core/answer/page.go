package answer

import (
	"hiveprep/core/clean"
	"hiveprep/core/table"
)

// A PageRequest asks for a page of a table, or of the rows behind one row of an analysis.
type PageRequest struct {
	Table    string `json:"table,omitempty"`
	Analysis string `json:"analysis,omitempty"`
	Row      int    `json:"row,omitempty"`
	View
	FirstColumn int `json:"firstColumn"`
	Columns     int `json:"columns"`
}

// A Page is some rows of a table, with the lines that they came from.
type Page struct {
	Table   string          `json:"table"`
	Columns []table.Column  `json:"columns"`
	Rows    [][]*string     `json:"rows"`
	Origins []clean.Problem `json:"origins"`
	Total   int             `json:"total"`
}
