package job

import (
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
)

// A Sheet writes CSV that a spreadsheet opens as UTF-8. It keeps its first error for Close.
type Sheet struct {
	csv *csv.Writer
	err error
}

// NewSheet starts with the byte-order mark, without which Excel garbles Chinese.
func NewSheet(w io.Writer) *Sheet {
	s := &Sheet{csv: csv.NewWriter(w)}
	_, s.err = io.WriteString(w, "\ufeff")
	return s
}

// Row writes one row.
func (s *Sheet) Row(cells ...string) {
	if s.err == nil {
		s.err = s.csv.Write(cells)
	}
}

// Close flushes the sheet.
func (s *Sheet) Close() error {
	s.csv.Flush()
	return cmp.Or(s.err, s.csv.Error())
}

// Inert puts an apostrophe before text that a spreadsheet would run as a formula.
// That holds after a semicolon or a tab too, at which some spreadsheets split.
func Inert(text string) string {
	return formulaStart.ReplaceAllString(text, "$1'$2")
}

var formulaStart = regexp.MustCompile(`(^|[;\t])([ "\r\n]*[=+\-@＝＋－＠])`)
