package unpack

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"hiveprep/core/notice"
	"hiveprep/core/source"
)

// MaxWorkbook is the bound on a workbook's expanded size in the page and on the command line.
const MaxWorkbook = 1 << 30

// workbook adds each sheet as comma-separated text, with a line for each row.
func (u *unpacker) workbook(file source.File, expanded uint64) error {
	if int64(expanded) > u.maxWorkbook {
		return notice.New("expansion-limit", "file", file.Name, "limit", u.maxWorkbook)
	}
	book, err := excelize.OpenReader(file.Reader(), excelize.Options{UnzipSizeLimit: u.maxWorkbook, UnzipXMLSizeLimit: u.maxWorkbook})
	if err == nil {
		err = showValuesWhole(book)
	}
	if err != nil {
		return u.leaveOut("damaged-archive", file, "cause", err)
	}
	sheets := book.GetSheetList()
	for _, sheet := range sheets {
		name := file.Name
		if len(sheets) > 1 {
			name += "/" + sheet
		}
		text, err := u.scratch.Write(name, func(to io.Writer) error { return u.writeSheet(book, sheet, to) })
		if isDamage(err) {
			err = u.leaveOut("damaged-archive", text, "cause", err)
		} else if err == nil {
			u.opened.Texts = append(u.opened.Texts, &source.Text{File: text, Encoding: source.UTF8, Sheet: true})
		}
		if err != nil {
			return err
		}
	}
	return book.Close()
}

func (u *unpacker) writeSheet(book *excelize.File, sheet string, to io.Writer) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return damage{err}
	}
	// Rows leave off their empty cells, so the lines wait until the widest is known.
	var lines bytes.Buffer
	var ends, widths []int
	for out := csv.NewWriter(&lines); rows.Next() && u.ctx.Err() == nil; {
		cells, err := rows.Columns()
		if err != nil {
			return damage{err}
		}
		for i, cell := range cells {
			if date, isDate := strings.CutPrefix(cell, dateMark); isDate {
				cells[i] = strings.TrimSuffix(strings.TrimSuffix(date, ".000"), " 00:00:00")
			}
		}
		if err := out.WriteAll([][]string{cells}); err != nil {
			return err
		}
		if int64(lines.Len()) > min(u.room, u.maxWorkbook) { // shared strings can expand without bound
			return u.tooLarge
		}
		ends, widths = append(ends, lines.Len()), append(widths, len(cells))
	}
	if rows.Error() != nil {
		return damage{rows.Error()}
	}
	padding, out, start := strings.Repeat(",", slices.Max(append(widths, 0))), bufio.NewWriter(to), 0
	for i, end := range ends {
		line := string(lines.Bytes()[start : end-1])
		if start = end; widths[i] > 0 {
			line += padding[widths[i]:]
		}
		if u.room -= int64(len(line)); u.room < 0 {
			return u.tooLarge
		}
		if _, err := out.WriteString(line + "\n"); err != nil {
			return err
		}
	}
	return cmp.Or(out.Flush(), u.ctx.Err())
}

// dateMark is a private-use character that tells a formatted date from text that looks like one.
const dateMark = "\ue000"

// decoration is the quoted text, escapes, colours and locales of a number format.
var decoration = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|general`)

// showValuesWhole replaces every number format, because formats round values and
// spell dates by locale. Only a format that pads an id with zeros stays.
func showValuesWhole(book *excelize.File) error {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	codes := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = decoration.ReplaceAllString(strings.ToLower(format.FormatCode), "")
		}
	}
	for i := range len(book.Styles.CellXfs.Xf) {
		id := book.Styles.CellXfs.Xf[i].NumFmtID
		if id == nil {
			continue
		}
		replacement := new(-1) // no such format: the cell gives its value
		if code := wholeFormat(*id, codes[*id]); code != "" {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
			if err != nil {
				return err
			}
			replacement = new(*book.Styles.CellXfs.Xf[style].NumFmtID)
		}
		defer func() { book.Styles.CellXfs.Xf[i].NumFmtID = replacement }() // NewStyle may reuse one of these
	}
	return nil
}

// The built-in formats of ECMA-376, part 1, 18.8.30, with the East Asian ones.
var (
	builtinDates  = []int{14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58}
	builtinClocks = []int{18, 19, 20, 21, 32, 33, 34, 35, 45, 46, 47, 55, 56}
)

func wholeFormat(id int, code string) string {
	switch {
	case strings.ContainsAny(code, "yd") || strings.Contains(code, "mmm") || code == "" && slices.Contains(builtinDates, id):
		return `"` + dateMark + `"yyyy-mm-dd hh:mm:ss` + map[bool]string{true: ".000"}[strings.Contains(code, "s.0")]
	case strings.Contains(code, "[h") || id == 46:
		return "[h]:mm:ss"
	case strings.ContainsAny(code, "hs") || code == "" && slices.Contains(builtinClocks, id):
		return "hh:mm:ss"
	case len(code) > 1 && strings.Trim(code, "0") == "":
		return code
	}
	return ""
}
