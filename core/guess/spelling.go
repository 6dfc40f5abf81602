package guess

import (
	"context"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// findSpellings settles how one text spells the columns whose types the recipe
// fixes. Where the sample cannot tell, it reads on.
func (s *sample) findSpellings(ctx context.Context, t *recipe.Table, in *clean.Input, rows []row) error {
	for _, c := range t.Columns {
		field, has := in.Fields[c.Name]
		if !has || c.Guessed || len(parse.Spellings(c.Type)) == 1 {
			continue
		}
		preferred := slices.Concat(s.options.Spellings, []parse.Spelling{c.Spelling})
		if in.Dialect.Delimiter == "," {
			preferred = append(preferred, parse.ThousandsComma)
		}
		v := newVote(c.Type, preferred)
		if !v.acclaim(rows, field) {
			v.count(rows, field)
		}
		for at := in.BodyAt; len(v.leaders()) > 1 && at < in.FootAt && ctx.Err() == nil; at += 1 << 20 {
			more, err := scanRows(in.Text.File, &in.Dialect, at, min(at+1<<20, in.FootAt), at == in.BodyAt)
			if err != nil {
				return err
			}
			v.count(more, field)
		}
		leaders := v.leaders()
		if len(leaders) > 1 && v.example != "" {
			return notice.New(ambiguity(c.Type)+"-file", "file", s.text.Name, "column", c.Name, "example", v.example)
		}
		if leaders[0] != c.Spelling {
			if in.Spellings == nil {
				in.Spellings = map[string]parse.Spelling{}
			}
			in.Spellings[c.Name] = leaders[0]
		}
	}
	return ctx.Err()
}

func ambiguity(t table.Type) string {
	if t.IsTime() {
		return "ambiguous-date"
	}
	return "ambiguous-number"
}

// A vote counts the cells that each spelling of a type can read.
type vote struct {
	of        table.Type
	spellings []parse.Spelling
	preferred []parse.Spelling
	fits      []int
	example   string // a cell that two of them read differently
}

func newVote(t table.Type, preferred []parse.Spelling) *vote {
	spellings := parse.Spellings(t)
	return &vote{of: t, spellings: spellings, preferred: append(preferred, parse.Standard), fits: make([]int, len(spellings))}
}

// acclaim spares the count if the most preferred spelling reads every cell, for then no other can beat it.
func (v *vote) acclaim(rows []row, field int) bool {
	favourite := v.preferred[slices.IndexFunc(v.preferred, func(s parse.Spelling) bool { return slices.Contains(v.spellings, s) })]
	reader := parse.Reader{Type: v.of, Spelling: favourite}
	for _, r := range rows {
		if _, fits := reader.Value(r.cell(field)); !fits {
			return false
		}
	}
	v.fits[slices.Index(v.spellings, favourite)] = len(rows)
	return true
}

func (v *vote) count(rows []row, field int) {
	for _, r := range rows {
		cell, first := r.cell(field), int64(table.Null)
		for i, spelling := range v.spellings {
			value, _ := parse.Reader{Type: v.of, Spelling: spelling}.Value(cell)
			if value == table.Null {
				continue
			}
			if v.fits[i]++; first != table.Null && value != first && v.example == "" {
				v.example = string(cell)
			}
			first = value
			if i == 0 && !slices.Contains(cell, '.') { // all the others read it the same
				for other := range v.fits[1:] {
					v.fits[other+1]++
				}
				break
			}
		}
	}
}

// leaders lists the spellings that read the most cells, or the one of them that is preferred.
func (v *vote) leaders() (leaders []parse.Spelling) {
	for i, spelling := range v.spellings {
		if v.fits[i] == slices.Max(v.fits) {
			leaders = append(leaders, spelling)
		}
	}
	for _, spelling := range v.preferred {
		if slices.Contains(leaders, spelling) {
			return []parse.Spelling{spelling}
		}
	}
	// One odd cell among many is damage, not another spelling.
	if most := slices.Max(v.fits); v.example == "" && most > 20 {
		for _, spelling := range v.preferred {
			if at := slices.Index(v.spellings, spelling); at >= 0 && v.fits[at] == most-1 {
				return []parse.Spelling{spelling}
			}
		}
	}
	return leaders
}
