package clean

import (
	"bytes"
	"regexp"
	"strconv"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/scan"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// Separate cuts a text into several new columns. The pieces are trimmed, the last takes all
// that is left, and one that is missing is NULL.
type Separate struct {
	Column    string   `json:"column,omitempty"`
	Separator string   `json:"separator,omitempty"`
	Regex     bool     `json:"regex,omitempty"` // Separator is one, and any groups in it are the pieces
	Into      []string `json:"into,omitempty"`
	recipe.Release
}

func (*Separate) Name() string        { return "separate" }
func (op *Separate) Reads() []*string { return []*string{&op.Column} }

func (op *Separate) Makes() (made []recipe.Made) {
	for i := range op.Into {
		made = append(made, recipe.Made{Name: &op.Into[i], Copies: op.Column, Tag: " " + strconv.Itoa(i)})
	}
	return made
}

func (op *Separate) Fields() []recipe.Field {
	return []recipe.Field{
		recipe.ColumnField(&op.Column, table.Type.IsString),
		recipe.TextField("separator", &op.Separator),
		recipe.SwitchField("regex", &op.Regex),
		recipe.NamesField("into", &op.Into),
	}
}

// A cutter appends the start and the end of each piece that a text has. Those of a group that took no part are -1.
type cutter func(bounds []int, text []byte) []int

func separate(c *compiler, op *Separate) error {
	cut, err := op.cutter()
	if err == nil {
		err = c.checkNew(op.Into...)
	}
	if err != nil {
		return err
	}
	source, step, count := *c.named(op.Column), c.step, len(op.Into)
	// One stage cuts each text once, and fills the slots that follow its own with the further pieces.
	first := c.slots
	c.compute([]int{source.slot}, func(b *Batch, in []*table.Vector) *table.Vector {
		pieces := cutAll(in[0].Flat(b.arena), cut, count, b.arena)
		for row := range b.records {
			if hasNull(pieces, row) && b.isLive(row) && !in[0].IsNull(row) && len(in[0].Text(row)) > 0 {
				b.countNull(step, row, in)
			}
		}
		copy(b.slots[first:], pieces)
		for i := range pieces {
			b.doubts.settle(first+i, []int{source.slot})
		}
		return pieces[0]
	})
	c.lastStage().judges = true
	c.slots += count - 1
	for i, name := range op.Into {
		c.add(name, table.String.Type(), first+i)
		c.watchForIdentifiers(op.Release, []Column{source}, *c.named(name))
	}
	return nil
}

func (op *Separate) cutter() (cutter, error) {
	if !op.Regex {
		separator := []byte(op.Separator)
		return func(bounds []int, text []byte) []int {
			start := 0
			for range len(op.Into) - 1 {
				size := bytes.Index(text[start:], separator)
				if size < 0 {
					break
				}
				bounds = append(bounds, start, start+size)
				start += size + len(separator)
			}
			return append(bounds, start, len(text))
		}, nil
	}
	pattern, err := regexp.Compile(op.Separator)
	switch {
	case err != nil:
		return nil, notice.New(notice.BadSeparator, "pattern", op.Separator)
	case pattern.NumSubexp() == len(op.Into):
		return func(bounds []int, text []byte) []int {
			match := pattern.FindSubmatchIndex(text)
			return append(bounds, match[min(2, len(match)):]...)
		}, nil
	case pattern.NumSubexp() > 0:
		return nil, notice.New(notice.GroupCount, "groups", pattern.NumSubexp(), "columns", len(op.Into))
	case pattern.MatchString(""):
		return nil, notice.New(notice.EmptySeparator, "pattern", op.Separator)
	}
	return func(bounds []int, text []byte) []int {
		bounds = append(bounds, 0)
		for _, match := range pattern.FindAllIndex(text, len(op.Into)-1) {
			bounds = append(bounds, match...)
		}
		return append(bounds, len(text))
	}, nil
}

// cutAll cuts every text of a flat vector. The pieces share one copy of the texts, which begins with a NULL.
func cutAll(in *table.Vector, cut cutter, count int, arena *table.Arena) []*table.Vector {
	buf := append(arena.Bytes(table.TextSize(in.Spans) + 1)[:0], table.NullMark)
	pieces := make([]*table.Vector, count)
	for i := range pieces {
		pieces[i] = &table.Vector{Spans: arena.Spans(in.Len())}
	}
	var bounds []int
	for row := range in.Len() {
		text, start := in.Text(row), len(buf)
		buf, bounds = append(buf, text...), bounds[:0]
		if !table.IsNullText(text) {
			bounds = cut(bounds, text)
		}
		for i, piece := range pieces {
			piece.Spans[row] = table.Span{End: 1}
			if 2*i < len(bounds) && bounds[2*i] >= 0 {
				whole := table.Span{Start: uint32(start + bounds[2*i]), End: uint32(start + bounds[2*i+1])}
				piece.Spans[row] = scan.Trim(buf, whole)
			}
		}
	}
	buf = swar.Pad(buf)
	for _, piece := range pieces {
		piece.Buf = buf
	}
	return pieces
}
