package guess

import (
	"context"
	"regexp"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// findSpellings settles how one text spells the columns that have a fixed type and
// no spelling of their own. Where its first rows cannot tell, it reads on.
func findSpellings(ctx context.Context, t *recipe.Table, in *clean.Input, chosen []parse.Spelling, rows []row) error {
	for _, c := range t.Columns {
		field, has := in.Fields[c.Name]
		// A sheet's numbers are stored as numbers, whatever the spelling of last month's text.
		isSet := c.Spelling != parse.Standard && (!in.Text.Sheet || c.Spelling != parse.DecimalComma)
		if !has || c.Guessed || isSet || len(parse.Rivals(c.Type)) == 1 {
			continue
		}
		v := newVote(c, chosen, in.Dialect.Delimiter)
		doubts := v.doubtPoints(rows, field)
		if c.Type.IsNumber() && t.Job == "" { // that 1.255 has too many places for the type does not make it 1255
			v.of = table.Double.Type()
		}
		if doubts || !v.acclaim(rows, field) {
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
		if own := in.Convention.For(c.Type, parse.Standard); len(leaders) > 1 && own != parse.Standard &&
			slices.Contains(leaders, own) {
			leaders = []parse.Spelling{own}
		}
		if len(leaders) > 1 && v.example != "" {
			return notice.New(ambiguity(c.Type)+"-file", "file", in.Text.Name, "column", c.Name, "example", v.example)
		}
		isFrozen := !t.IsOpen() && t.Job == ""
		spelling := v.uphold(leaders[0], rows, field, isFrozen)
		if spelling == parse.Serial {
			spelling = countOf(rows, field)
		}
		if spelling != c.Spelling {
			in.Spell(c.Name, spelling)
		}
	}
	return ctx.Err()
}

// countOf is the way to count time that most of a field's numbers have. It holds for all of them.
func countOf(rows []row, field int) parse.Spelling {
	counts, usual := map[parse.Spelling]int{}, parse.Serial
	for _, r := range rows {
		if spelling := parse.CountOf(r.cell(field)); spelling != parse.Standard {
			counts[spelling]++
			if counts[spelling] > counts[usual] {
				usual = spelling
			}
		}
	}
	return usual
}

func ambiguity(t table.Type) string {
	if t.IsTime() {
		return notice.AmbiguousDate
	}
	return notice.AmbiguousNumber
}

// A vote counts the cells that each spelling of a type can read.
type vote struct {
	of        table.Type
	spellings []parse.Spelling
	preferred []parse.Spelling
	fits      []int
	example   string // a cell that two of them read differently
}

// newVote prefers a spelling that was chosen for the text, and then leaves its rival out.
func newVote(c recipe.Column, chosen []parse.Spelling, delimiter string) *vote {
	v := &vote{of: c.Type, spellings: parse.Rivals(c.Type)}
	if at := slices.IndexFunc(chosen, func(s parse.Spelling) bool { return slices.Contains(v.spellings, s) }); at >= 0 {
		v.preferred = chosen[at : at+1 : at+1]
		v.spellings = slices.DeleteFunc(v.spellings, func(s parse.Spelling) bool {
			return s != chosen[at] && s == chosen[at].Rival()
		})
	}
	v.preferred = append(v.preferred, parse.Standard)
	if c.Spelling != parse.Standard {
		v.preferred = []parse.Spelling{parse.Standard, c.Spelling}
	} else if delimiter == "," {
		v.preferred = append(v.preferred, parse.ThousandsComma)
	}
	v.fits = make([]int, len(v.spellings))
	return v
}

func (v *vote) reader(spelling parse.Spelling) parse.Reader {
	return parse.Reader{Type: v.of, Spelling: spelling, Unit: parse.AnyUnit}
}

var groupedByPoint = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}\.000$`)

// doubtPoints leaves no favourite where whole numbers are written like 1.000, which may be one or a thousand.
func (v *vote) doubtPoints(rows []row, field int) bool {
	isGrouped := func(r row) bool { return groupedByPoint.Match(r.cell(field)) }
	if len(v.preferred) > 1 || v.preferred[0] != parse.Standard || !v.of.IsWhole() ||
		!slices.ContainsFunc(rows, isGrouped) {
		return false
	}
	v.preferred = nil
	return true
}

// uphold returns the favourite in place of a winner that would give some cell another value:
// a few odd cells must not turn 1.250 into a thousand times that. Unless it is frozen, the
// favourite does give way where it cannot read most of the cells.
func (v *vote) uphold(winner parse.Spelling, rows []row, field int, isFrozen bool) parse.Spelling {
	if len(v.preferred) == 0 || winner == v.preferred[0] {
		return winner
	}
	favourite := v.preferred[0]
	read, unread, differs := 0, 0, false
	for _, r := range rows {
		own, fits := v.reader(favourite).Value(r.cell(field))
		other, _ := v.reader(winner).Value(r.cell(field))
		if !fits {
			unread++
		} else if own != table.Null {
			read++
			differs = differs || other != table.Null && other != own
		}
	}
	if differs && (isFrozen && favourite == parse.Standard || read >= unread) {
		return favourite
	}
	return winner
}

// acclaim spares the count if the most preferred spelling reads every cell, for then no other can beat it.
func (v *vote) acclaim(rows []row, field int) bool {
	favourite := v.preferred[0]
	reader := v.reader(favourite)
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
			value, _ := v.reader(spelling).Value(cell)
			if value == table.Null {
				continue
			}
			v.fits[i]++
			if first != table.Null && value != first && v.example == "" {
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
