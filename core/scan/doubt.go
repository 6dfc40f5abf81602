package scan

import "bytes"

// believes reports whether a record that spans lines can be one.
func (d *Dialect) believes(record []byte, lines, fields int) bool {
	if len(record) > MaxRecord || fields < d.MinFields || d.MaxFields > 0 && fields > d.MaxFields {
		return false
	}
	if !d.Wary || lines < 3 || fields < 2 {
		return true
	}
	for line := range bytes.SplitSeq(record, []byte{d.Newline}) {
		if len(bytes.TrimSpace(line)) > 0 && d.countFields(line) < fields {
			return true
		}
	}
	return false
}

func (d *Dialect) countFields(line []byte) int { return bytes.Count(line, []byte(d.separator())) + 1 }

// swallows reports whether a record is several that stray quotes have joined: without the quotes, nearly all its lines
// have one width and start alike. Where quoting is a habit, it takes three lines of three fields to show that.
func (d *Dialect) swallows(record []byte, lines, fields int) bool {
	first, _, _ := bytes.Cut(record, []byte{d.Newline})
	width := d.countFields(first)
	if width < max(fields, d.MinFields, 2) || !d.Bare && (lines < 3 || width < 3) {
		return false
	}
	unlike := 0
	for line := range bytes.SplitSeq(record, []byte{d.Newline}) {
		if len(bytes.TrimSpace(line)) > 0 &&
			(d.countFields(line) != width || StartsLikeNumber(first) && !StartsLikeNumber(line)) {
			unlike++
		}
	}
	return unlike*10 < lines
}

// hasRecords reports whether most of the first lines of a text have the fields of a record.
func (d *Dialect) hasRecords(text []byte) bool {
	const judged = 20
	records := 0
	for _, line := range bytes.SplitN(text[:min(len(text), 1<<20)], []byte{d.Newline}, judged+1) {
		if width := d.countFields(line); width >= d.MinFields && (d.MaxFields == 0 || width <= d.MaxFields) {
			records++
		}
	}
	return records*2 > judged
}

// StartsLikeNumber is the test by which a stray quote or a spare delimiter is told.
func StartsLikeNumber(text []byte) bool {
	text = bytes.TrimLeft(text, "-+ ")
	return len(text) > 0 && text[0]-'0' <= 9
}
