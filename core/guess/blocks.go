package guess

import (
	"bytes"
	"fmt"
	"slices"

	"hiveprep/core/parse"
	"hiveprep/core/source"
)

// A text may have several blocks, each under a blank line and a header of its own. The
// widest is its table, and so is any other long one. The rest are titles or footnotes.

type block struct {
	start, line int64
	rows        int   // of two cells or more
	first       []row // some of those
}

const longBlock = 12

// width is the most fields that two of its rows reach.
func (b *block) width() int {
	var reaches []int
	for _, r := range b.first {
		reaches = append(reaches, r.reach())
	}
	slices.Sort(reaches)
	if len(reaches) < 2 {
		return 0
	}
	return reaches[len(reaches)-2]
}

func (b *block) isLong() bool {
	return b.rows >= 5*longBlock || b.rows >= longBlock && len(typedFields(b.first)) > 0
}

// A splitter finds the blocks in rows that it is given one by one.
type splitter struct {
	blocks []*block
	gap    *block // would start after the last blank line, if what follows is a header and a row
}

func (s *splitter) add(r row, line int64) {
	if s.blocks == nil {
		s.blocks = []*block{{start: r.offset(), line: line}}
	} else if r.afterBlank {
		s.gap = &block{start: r.offset(), line: line}
	}
	if !r.fills(2) || r.joined != nil {
		return
	}
	current := s.blocks[len(s.blocks)-1]
	switch {
	case s.gap != nil && s.gap.rows == 0 && isNames(r):
		s.gap.rows, s.gap.first = 1, []row{r}
	case s.gap != nil && s.gap.rows == 1 && current.rows > 1 && current.endsAt(s.gap.first[0], r):
		current.rows--
		current.first = current.first[:min(len(current.first), current.rows)]
		current, s.blocks, s.gap = s.gap, append(s.blocks, s.gap), nil
	default:
		s.gap = nil
	}
	current.rows++
	if len(current.first) < 30 {
		current.first = append(current.first, r)
	}
}

// endsAt reports whether two rows are the header and the first row of another block.
func (b *block) endsAt(header, first row) bool {
	if !first.has(isValue) || first.reach() > header.reach() {
		return false
	}
	own := b.first[:min(len(b.first), b.rows-1)]
	if slices.ContainsFunc(own, func(r row) bool { return slices.Equal(r.cells(), header.cells()) }) {
		return false
	}
	if width, count := usualWidth(own); first.fields() != width && count*10 >= len(own)*8 &&
		slices.ContainsFunc(own, isNames) {
		return true
	}
	// A torn row, or one with words in place of its numbers, is followed by one like those before it.
	before, after := typedFields(own), typedFields([]row{first})
	_, misfits := before.judge(first)
	isAlike := misfits == 0 && len(before) > 0 && len(after) <= len(before)+len(before)/3
	namesAll := header.reach() == first.reach() && header.fields() == own[0].fields() && isNames(own[0]) &&
		!header.has(parse.IsNullWord)
	return !isAlike || len(after) > 1 && namesAll
}

func blocksOf(rows []row) []*block {
	var s splitter
	for _, r := range rows {
		s.add(r, int64(r.block.Rows[r.record].Line))
	}
	return s.blocks
}

// sections returns a sample for each table in a text.
func (a *assigner) sections(s *sample) ([]*sample, error) {
	find, err := a.sectionFinder(s)
	if find == nil || err != nil {
		return []*sample{s}, err
	}
	tables, err := source.Remember(s.text, fmt.Sprint("blocks", *s.sniffed), find)
	if len(tables) == 0 {
		return []*sample{s}, err
	}
	var samples []*sample
	for i := 0; i < len(tables) && err == nil; i++ {
		var part *sample
		part, err = a.sampleOf(tables[i])
		samples = append(samples, part)
	}
	return samples, err
}

// sectionFinder gives the search of a whole text for its tables, or nil where its ends show no need of one.
func (a *assigner) sectionFinder(s *sample) (func() ([]section, error), error) {
	o, hasComments := s.options, bytes.HasPrefix(s.from(s.top), []byte("#"))
	if o.Titles != nil || o.Footnotes != nil || o.LogFormat != "" || o.Header != nil && !*o.Header {
		return nil, nil
	}
	if !hasComments && !hasGap(s.head) && (s.isWhole() || a.isBuiltin(s)) {
		return nil, nil
	}
	v, err := s.sniff()
	if err != nil || len(v.rows) == 0 {
		return nil, err
	}
	if v.layout.Comment != "" {
		return func() ([]section, error) {
			blocks, err := a.fieldLists(s)
			if len(blocks) < 2 {
				return nil, err
			}
			return sectionsOf(blocks, s.text, "%s#%d", func(*block) bool { return true }), nil
		}, nil
	}
	tail, err := s.tail(v)
	width, count := usualWidth(v.rows)
	lastWidth, lastCount := usualWidth(tail)
	isEven := count*10 > len(v.rows)*9 && lastCount*10 > len(tail)*9
	if len(blocksOf(v.rows)) < 2 && len(blocksOf(tail)) < 2 && (width == lastWidth || !isEven) {
		return nil, err
	}
	return func() ([]section, error) {
		var all splitter
		err := a.eachRow(s.text.File, &v.dialect, s.top, s.text.Size, func(r row, line int64) bool {
			all.add(r, line)
			return true
		})
		if err != nil {
			return nil, err
		}
		return tablesAmong(all.blocks, s.text), nil
	}, err
}

// hasGap reports whether anything follows a line without a cell.
func hasGap(text []byte) bool {
	isAfterBlank := false
	for line := range bytes.Lines(text) {
		isBlank := len(bytes.TrimLeft(line, ",;\t\" \r\n")) == 0
		if isAfterBlank && !isBlank || bytes.Contains(line, []byte("\r\r")) {
			return true
		}
		isAfterBlank = isBlank
	}
	return false
}

// A section is a text with one table, and perhaps short blocks above and below it.
type section struct {
	text  *source.Text
	table stretch
}

func tablesAmong(blocks []*block, text *source.Text) []section {
	// One row under a header sums up the rest, however wide it is.
	size := func(b *block) []int { return []int{min(b.rows, 3) / 3, b.width(), b.rows} }
	widest := slices.MaxFunc(blocks, func(x, y *block) int { return slices.Compare(size(x), size(y)) })
	return sectionsOf(blocks, text, "%s/%d", func(b *block) bool { return b == widest || b.isLong() })
}

// sectionsOf cuts a text before each of its tables but the first. FILE#2 is of one series with FILE, and FILE/2 is not.
func sectionsOf(blocks []*block, text *source.Text, nameFormat string, isTable func(*block) bool) (sections []section) {
	for i, b := range blocks {
		if !isTable(b) {
			continue
		}
		next := section{text, stretch{b.start, text.Size}}
		if i+1 < len(blocks) {
			next.table.end = blocks[i+1].start
		}
		if len(sections) > 0 {
			previous := &sections[len(sections)-1]
			previous.text = previous.text.Until(b.start)
			next.text = text.From(b.start, b.line, fmt.Sprintf(nameFormat, text.Name, len(sections)+1))
		}
		sections = append(sections, next)
	}
	return sections
}

func (a *assigner) sampleOf(part section) (*sample, error) {
	// The head must reach the table.
	head := make([]byte, min(part.table.start+source.HeadSize, part.text.Size)-part.text.Start)
	if err := part.text.ReadAt(head, part.text.Start); err != nil {
		return nil, err
	}
	s, err := newSample(part.text, head, a.recipe.OptionsFor(part.text.Name))
	if err == nil {
		s.table = part.table
	}
	return s, err
}
