package guess

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
)

// A Hint is what a column seems to hold. Acting on it would change values, so the user decides.
type Hint struct{ ID, Column, Example string }

// The ids of looks, and of their notices.
const (
	CardNumbers = "card-numbers"
	unixTimes   = "unix-times"
	roundedIDs  = "rounded-ids"
	serialDates = "serial-dates"
)

var (
	roundedID  = regexp.MustCompile(`^\d(\.\d{1,5})?E\+(1[1-9]|[23]\d)$`)
	timeHeader = regexp.MustCompile(`(?i)time|date|epoch|created|updated|(^|[^a-z])(ts|at)($|[^a-z])|时间|日期`)
	unixTime   = regexp.MustCompile(`^([6-9]\d{8}|1\d{9}|2[01]\d{8})(\d{3}|\d{6}|\.\d+)?$`) // 1989 to 2039
	dottedCode = regexp.MustCompile(`^\d+(\.(0|[1-9]\d*))?$`)
	codeHeader = regexp.MustCompile(`(?i)version|release|section|chapter|clause|code|版本|章节|条款|编号|编码|代码|序号`)
	dateHeader = regexp.MustCompile(`(?i)(^|[^a-z])date($|[^a-z])|日期`)
	dayCount   = regexp.MustCompile(`^[34]\d{4}(\.\d+)?$`) // 1982 to 2036
)

// look judges each column of a table, once its texts have shown two cells of it.
// The first text may have too few rows, leave the column blank or lack it.
func (f *Found) look(t *recipe.Table, fields map[string]int, rows []row) {
	for _, c := range t.Columns {
		field, has := fields[c.Name]
		if !has || len(f.shown[c.Name]) >= 2 {
			continue
		}
		var cells [][]byte
		for _, r := range rows[:min(len(rows), 100)] {
			if cell := r.cell(field); len(cell) > 0 {
				cells = append(cells, cell)
			}
		}
		if !slices.ContainsFunc(cells, func(cell []byte) bool { return !parse.IsNullWord(cell) }) {
			continue
		}
		cells = append(f.shown[c.Name], cells...)
		if look, ok := hintOf(c, cells); ok {
			f.Hints = append(f.Hints, look)
		}
		f.shown[c.Name] = nil
		for _, cell := range cells[:min(len(cells), 2)] {
			f.shown[c.Name] = append(f.shown[c.Name], bytes.Clone(cell))
		}
	}
}

// hintOf judges a column by its sampled cells.
func hintOf(c recipe.Column, cells [][]byte) (Hint, bool) {
	all := func(pattern *regexp.Regexp) bool {
		return len(cells) >= 2 &&
			!slices.ContainsFunc(cells, func(cell []byte) bool { return !pattern.Match(cell) && !parse.IsNullWord(cell) })
	}
	isID := idPattern.MatchString(c.Header) || strings.HasSuffix(c.Header, "号")
	rounded := slices.IndexFunc(cells, roundedID.Match)
	switch {
	case holdsCards(cells):
		return Hint{CardNumbers, c.Name, ""}, true
	case !c.Guessed:
	case rounded >= 0 && (isID || all(roundedID)):
		return Hint{roundedIDs, c.Name, string(cells[rounded])}, true
	case all(unixTime) &&
		(timeHeader.MatchString(c.Header) || c.Header == "" && !bytes.Equal(cells[0], cells[len(cells)-1])):
		return Hint{unixTimes, c.Name, string(cells[0])}, true
	case all(dayCount) && dateHeader.MatchString(c.Header):
		return Hint{serialDates, c.Name, string(cells[0])}, true
	}
	return Hint{}, false
}

// holdsCards reports whether most sampled values pass as card numbers. One random number in ten does.
func holdsCards(cells [][]byte) bool {
	cards, values := 0, 0
	for _, cell := range cells {
		if parse.IsNullWord(cell) {
			continue
		}
		values++
		if parse.IsCard(cell) {
			cards++
		}
	}
	return cards >= 2 && 4*cards >= 3*values
}

// holdsDottedCodes reports whether a field counts 1.9, 1.10, 1.11, as versions
// do. No amount has 1.1 beside 1.10 and never 1.05.
func holdsDottedCodes(header string, rows []row, field int) bool {
	isMeasure := moneyWords.MatchString(header) || additiveWords.MatchString(header) || averagedWords.MatchString(header)
	cells, hasShort, hasTen := map[string]bool{}, false, false
	for _, r := range rows {
		if cell := r.cell(field); !parse.IsNullWord(cell) && !dottedCode.Match(cell) {
			return false
		}
		cells[r.text(field)] = true
	}
	isNamed := codeHeader.MatchString(header)
	for cell := range cells {
		_, fraction, _ := strings.Cut(cell, ".")
		isTen := len(fraction) > 1 && strings.HasSuffix(fraction, "0")
		if isTen && cells[cell[:len(cell)-1]] && (isNamed || !isMeasure) {
			return true
		}
		hasShort, hasTen = hasShort || len(fraction) == 1, hasTen || isTen
	}
	return isNamed && hasShort && hasTen
}
