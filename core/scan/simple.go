package scan

import (
	"math/bits"
	"slices"

	"hiveprep/core/swar"
)

// simpleRecords scans records from at until limit, or until one that needs
// care: a line break or an escape inside quotes, or a quote out of place. It
// returns where it stopped.
func (s *Scanner) simpleRecords(at, limit int) int {
	b := &s.block
	// Each byte is at most one mark, and the kernel writes a few past the last.
	b.marks = append(slices.Grow(b.marks, limit-at+80), uint32(at-1))
	s.rowEnds = slices.Grow(s.rowEnds[:0], limit-at+80)
	first := uint32(len(b.marks) - 1)
	count := findMarks(swar.Open(b.Buf), uint64(at), uint64(limit), b.dialect, b.marks, s.rowEnds)

	old := len(b.Rows)
	b.Rows = slices.Grow(b.Rows, int(count))[:old+int(count)]
	rows, marks, line := b.Rows[old:], swar.OpenList(b.marks), uint32(b.Lines)
	for i, last := range s.rowEnds[:len(rows)] {
		rows[i] = Row{first, int32(last - first), uint32(marks.At(uint64(first)) + 1), line + uint32(i)}
		first = last
	}
	b.marks, b.Lines = b.marks[:first+1], b.Lines+len(rows)
	return int(b.marks[first]) + 1
}

// findMarks appends the positions of delimiters and line ends to the spare
// capacity of markList, and writes to rowList the index of each line end among
// them. It returns the number of rows.
//
// It takes 64 bytes at a time and turns them into one bit a byte for each
// character of interest, so that the only branches are one or two a stretch.
func findMarks(text swar.Memory, at, limit uint64, d *Dialect, markList, rowList []uint32) (rows uint64) {
	delimiter, newline, quote := swar.Repeat(d.Delimiter[0]), swar.Repeat(d.Newline), swar.Repeat(d.Quote)
	marks, rowEnds, count := swar.OpenList(markList), swar.OpenList(rowList), uint64(len(markList))
	quoting := quoteState{afterMark: 1}
	for ; at < limit; at += 64 {
		w0, w1, w2, w3 := text.Word(at), text.Word(at+8), text.Word(at+16), text.Word(at+24)
		w4, w5, w6, w7 := text.Word(at+32), text.Word(at+40), text.Word(at+48), text.Word(at+56)
		ends := match(w0, newline) | match(w1, newline)<<8 | match(w2, newline)<<16 | match(w3, newline)<<24 |
			match(w4, newline)<<32 | match(w5, newline)<<40 | match(w6, newline)<<48 | match(w7, newline)<<56
		found := ends | match(w0,
			delimiter) | match(w1, delimiter)<<8 | match(w2, delimiter)<<16 | match(w3, delimiter)<<24 |
			match(w4, delimiter)<<32 | match(w5, delimiter)<<40 | match(w6, delimiter)<<48 | match(w7, delimiter)<<56
		wanted := uint64(1<<64 - 1)
		if limit-at < 64 {
			wanted = 1<<((limit-at)&63) - 1
		}
		if quote != 0 &&
			(quoting.inside|quoting.afterClose != 0 ||
				(swar.Has(w0, quote)|swar.Has(w1, quote)|swar.Has(w2, quote)|swar.Has(w3, quote)|
					swar.Has(w4, quote)|swar.Has(w5, quote)|swar.Has(w6, quote)|swar.Has(w7, quote))&swar.Highs != 0) {
			quotes := match(w0, quote) | match(w1, quote)<<8 | match(w2, quote)<<16 | match(w3, quote)<<24 |
				match(w4, quote)<<32 | match(w5, quote)<<40 | match(w6, quote)<<48 | match(w7, quote)<<56
			// A running parity of the quotes covers each quoted cell from its first quote up to its last.
			inside := quotes ^ quotes<<1
			inside ^= inside << 2
			inside ^= inside << 4
			inside ^= inside << 8
			inside ^= inside << 16
			inside ^= inside<<32 ^ quoting.inside
			found &^= inside
			closing := quotes &^ inside
			trouble := ends&inside | quotes&inside&^(found<<1|quoting.afterMark)
			unended := (closing<<1 | quoting.afterClose) &^ found
			quoting.inside, quoting.afterClose = -(inside >> 63), closing>>63
			for ; unended != 0; unended &= unended - 1 {
				if uint16(text.Word(at+uint64(bits.TrailingZeros64(unended)))) != '\r'|'\n'<<8 {
					trouble |= unended & -unended
				}
			}
			if trouble != 0 {
				wanted, limit = wanted&(trouble&-trouble-1), 0
			}
		}
		quoting.afterMark, found, ends = found>>63, found&wanted, ends&wanted

		// Writing a fixed number of entries and keeping the real ones beats a loop whose length varies.
		for row, last := rows, rows+uint64(bits.OnesCount64(ends)); ; row += 2 {
			rowEnds.Set(row, count+uint64(bits.OnesCount64(found&(ends&-ends-1))))
			ends &= ends - 1
			rowEnds.Set(row+1, count+uint64(bits.OnesCount64(found&(ends&-ends-1))))
			ends &= ends - 1
			if ends == 0 {
				rows = last
				break
			}
		}
		for next, last := count, count+uint64(bits.OnesCount64(found)); ; next += 10 {
			found = take(marks, next+1, at, take(marks, next, at, found))
			found = take(marks, next+3, at, take(marks, next+2, at, found))
			found = take(marks, next+5, at, take(marks, next+4, at, found))
			found = take(marks, next+7, at, take(marks, next+6, at, found))
			found = take(marks, next+9, at, take(marks, next+8, at, found))
			if found == 0 {
				count = last
				break
			}
		}
	}
	return rows
}

// quoteState carries the last byte of one stretch into the next.
type quoteState struct{ inside, afterMark, afterClose uint64 }

func match(word, pattern uint64) uint64 { return swar.Gather(swar.Equal(word, pattern)) }

// take stores the position of the lowest bit, and clears it.
func take(marks swar.List, index, at, found uint64) uint64 {
	marks.Set(index, at+uint64(bits.TrailingZeros64(found)))
	return found & (found - 1)
}
