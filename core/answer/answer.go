package answer

import (
	"hiveprep/core/clean"
	"hiveprep/core/lower"
	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// An Answer is an analysis's rows, ready to be drawn.
type Answer struct {
	ID      string         `json:"id"`
	Columns []table.Column `json:"columns,omitempty"`
	Rows    [][]*string    `json:"rows,omitempty"`
	Total   int            `json:"total"` // rows, of which these may be the first
	SQL     string         `json:"sql,omitempty"`
	CutTie  bool           `json:"cutTie,omitempty"`
	Picks   []lower.Pick   `json:"picks,omitempty"`
	Zone    string         `json:"zone,omitempty"` // the offset at which times are given, if they had several
	Note    *string        `json:"note,omitempty"`
	Period  *Period        `json:"period,omitempty"`  // of a line
	Problem *notice.Notice `json:"problem,omitempty"` // why it has no rows
}

// Cells spells columns as rows, cutting each text to a length that can be shown.
func Cells(columns []*table.Vector, limit int) [][]*string {
	if len(columns) == 0 {
		return nil
	}
	rows := make([][]*string, columns[0].Len())
	for row := range rows {
		for _, column := range columns {
			cell := column.Cell(row)
			if cell != nil {
				*cell = clean.Shorten(*cell, limit)
			}
			rows[row] = append(rows[row], cell)
		}
	}
	return rows
}
