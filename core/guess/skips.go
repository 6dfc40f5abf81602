package guess

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/table"
)

// A count of title or footnote lines is about the files that it was given for.
// In other files, it stops short of the header and of anything that is a row.

// lineHash recognises a line again, and is too short to tell anything of it.
func lineHash(line []byte) string { return fmt.Sprintf("%04x", uint16(crc32.ChecksumIEEE(line))) }

// titleHash is that of the last title line.
func (s *sample) titleHash() string {
	titles := bytes.TrimRight(s.upTo(s.titlesEnd()), "\r\n")
	return lineHash(titles[bytes.LastIndexByte(titles, s.newline)+1:])
}

// footnoteHash leaves out a line's figures, which differ from month to month.
func footnoteHash(r row) string {
	words := bytes.Clone(r.cell(0))
	for field := 1; field < r.fields(); field++ {
		if !isValue(r.cell(field)) {
			words = append(words, r.cell(field)...)
		}
	}
	return lineHash(words)
}

var totalStart = regexp.MustCompile(`(?i)^\s*((grand|sub)[ -]?)?total|^(合\s*计|总\s*计|小\s*计|總計)`)

// isRow reports whether a line has all the fields of a row, fits its types, and does not call itself a total.
func (f frame) isRow(r row, typed typing) bool {
	if f.dialect.Log != nil {
		return r.fields() > 0
	}
	_, misfits := typed.judge(r)
	isTotal := slices.ContainsFunc(r.cells(), totalPattern.MatchString) || totalStart.Match(r.cell(0))
	return r.fields() >= f.width && r.fills(min(2, f.width)) && misfits == 0 && !isTotal
}

// spareTitles returns a sample with fewer title lines, if a saved count would skip the start of a table.
func (a *assigner) spareTitles(s *sample) *sample {
	if s.options.Titles == nil || s.options.TitleCheck == "" || strings.Contains(s.options.TitleCheck, s.titleHash()) {
		return s
	}
	withTitles := func(count *int) *sample {
		other := *s
		other.options.Titles = count
		other.forget()
		return &other
	}
	whole := withTitles(nil)
	for _, t := range a.candidates(s) {
		m, _ := a.match(whole, t) // placing the sample meets any fault again
		if m == nil || m.misfits || len(m.missing) > 0 {
			continue
		}
		first, typed := m.header, typesOf(t, m.fields)
		if first < 0 {
			first = slices.IndexFunc(m.rows, func(r row) bool { return m.isRow(r, typed) })
		}
		if first >= 0 && m.rows[first].offset() < s.titlesEnd() {
			spared := withTitles(new(bytes.Count(s.upTo(m.rows[first].offset()), []byte{s.newline})))
			spared.notices = append(spared.notices,
				notice.New(notice.FewerTitles, "file", s.text.Name, "lines", *s.options.Titles))
			return spared
		}
	}
	return s
}

// maxFootnoteHashes bounds what a recipe keeps of one file's footnotes.
const maxFootnoteHashes = 4

// skipFootnotes applies the count of footnote lines.
func (s *sample) skipFootnotes(f frame, in *clean.Input, typed func() typing) (err error) {
	if in.FootAt, err = s.linesFromEnd(*s.options.Footnotes, in.BodyAt); err != nil {
		return err
	}
	lines, err := scanRows(s.text.File, &in.Dialect, in.FootAt, s.text.Size, true)
	in.FootnoteCheck = s.options.FootnoteCheck
	if in.FootnoteCheck == "" {
		var hashes []string
		for _, line := range lines[:min(len(lines), maxFootnoteHashes)] {
			hashes = append(hashes, footnoteHash(line))
		}
		in.FootnoteCheck = strings.Join(append(hashes, "-"), " ")
		return err
	}
	skipped := in.FootAt
	for _, line := range lines {
		if strings.Contains(in.FootnoteCheck, footnoteHash(line)) || !f.isRow(line, typed()) || f.isSum(line) {
			break
		}
		in.FootAt = line.end()
	}
	if in.FootAt > skipped {
		s.notices = append(s.notices, notice.New(notice.FewerFootnotes, "file", s.text.Name, "lines", *s.options.Footnotes))
	}
	return err
}

// isSum reports whether each number in a line adds up the rows above it or, where only
// the first of those are at hand, is no less than their sum.
func (f frame) isSum(line row) bool {
	above := f.bodyRows()
	at, _ := slices.BinarySearchFunc(above, line.offset(), func(r row, offset int64) int {
		return cmp.Compare(r.offset(), offset)
	})
	above, isPart := above[:at], at == len(above)
	reader := parse.Reader{Type: table.Type{Kind: table.Decimal, Precision: 18, Scale: 4}, Spelling: parse.ThousandsComma}
	sums := 0
	for field := 0; field < line.fields() && len(above) > 2; field++ {
		rest, _ := reader.Value(line.cell(field))
		if rest == table.Null {
			continue
		}
		onlyGrows := true
		for i := 0; i < len(above) && (rest >= 0 || !onlyGrows || i < judgedRows/4); i++ {
			if x, _ := reader.Value(above[i].cell(field)); x != table.Null {
				rest, onlyGrows = rest-x, onlyGrows && x >= 0
			}
		}
		if rest < 0 || rest > 0 && !isPart {
			return false
		}
		sums++
	}
	return sums > 0
}
