package guess

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
)

// Each file of a table spells its numbers and dates in its own way. The other files only break a tie.

// A rivalry is two forms that read the same cell as different values.
type rivalry struct {
	usual, other parse.Form
	of           func(*parse.Convention) *parse.Spelling
}

var rivalries = []rivalry{
	{parse.AsThousandsComma, parse.AsDecimalComma, func(c *parse.Convention) *parse.Spelling { return &c.Numbers }},
	{parse.AsDayFirst, parse.AsMonthFirst, func(c *parse.Convention) *parse.Spelling { return &c.Dates }},
}

// hasCommas reports whether the rivalry is about numbers, in a text that commas delimit.
func (r rivalry) hasCommas(in *clean.Input) bool {
	return r.usual < parse.AsTime && strings.HasPrefix(in.Layout.Delimiter, ",")
}

// A showing is what a text's cells tell of a rivalry.
type showing struct {
	proved   parse.Spelling
	isNeeded bool // some cell could be either
}

// A witness takes in the rows of one text.
type witness struct {
	rivalry
	fields    []int
	hasCommas bool // there, one 1.250 outweighs a decimal comma
	showing
}

// see drops a field at its first cell that fits neither form, and stops at the first that fits only one.
func (w *witness) see(r row) (goOn bool) {
	w.fields = slices.DeleteFunc(w.fields, func(field int) bool {
		cell := r.cell(field)
		if w.isSure() || parse.IsNullWord(cell) {
			return false
		}
		if len(bytes.TrimLeft(cell, "0123456789")) == 0 {
			return w.usual > parse.AsTime
		}
		var e parse.Evidence
		e.Add(cell)
		usual, other := e.Allows(w.usual), e.Allows(w.other)
		switch {
		case usual && other && (e.Allows(parse.AsTime) || w.usual < parse.AsTime && !bytes.ContainsAny(cell, ",.")):
			return w.usual > parse.AsTime // a field of ISO dates is not looked at again
		case usual && other && w.hasCommas && e.Pointed > 0:
			w.proved = w.usual.Spelling()
		case usual && other:
			w.isNeeded = true
		case usual:
			w.proved = w.usual.Spelling()
		case other:
			w.proved = w.other.Spelling()
		}
		return !usual && !other
	})
	return !w.isSure() && len(w.fields) > 0
}

func (w *witness) isSure() bool {
	return w.proved == w.usual.Spelling() || w.proved != parse.Standard && !w.hasCommas
}

// show reads a text up to a place.
func (a *assigner) show(r rivalry, in *clean.Input, until int64) (showing, error) {
	chosen := a.recipe.OptionsFor(in.Text.Name).Spellings
	if at := slices.IndexFunc(chosen, func(s parse.Spelling) bool {
		return s == r.usual.Spelling() || s == r.other.Spelling()
	}); at >= 0 {
		return showing{proved: chosen[at]}, nil
	}
	return source.Remember(in.Text, fmt.Sprint("showing", r.usual, in.Layout, in.BodyAt, until), func() (showing, error) {
		w := &witness{rivalry: r, fields: slices.Sorted(maps.Values(in.Fields))}
		w.hasCommas = r.hasCommas(in)
		err := a.eachRow(in.Text.File, &in.Dialect, in.BodyAt, until, func(r row, _ int64) bool {
			return r.fields() != in.Width || w.see(r)
		})
		return w.showing, err
	})
}

// findConventions gives each text of a table its own spellings, where one for the whole table could be wrong for some.
func (a *assigner) findConventions(t *recipe.Table, found *Found) error {
	if len(found.Inputs) < 2 || t.Job != "" {
		return nil
	}
	for _, r := range rivalries {
		if err := a.settleRivalry(r, found); err != nil {
			return err
		}
	}
	if first := found.Inputs[0]; first.Convention != (parse.Convention{}) {
		rows, err := scanRows(first.Text.File, &first.Dialect, first.BodyAt, found.sampled[first], true)
		found.Evidence = evidence(t, first, slices.DeleteFunc(rows, func(r row) bool { return !isPlainRow(r, first) }))
		return err
	}
	return nil
}

func (a *assigner) settleRivalry(r rivalry, found *Found) (err error) {
	showings, proofs, isNeeded := make([]showing, len(found.Inputs)), map[parse.Spelling]bool{}, false
	for i, in := range found.Inputs {
		if showings[i], err = a.show(r, in, found.sampled[in]); err != nil {
			return err
		}
		proofs[showings[i].proved], isNeeded = true, isNeeded ||
			showings[i].isNeeded && showings[i].proved == parse.Standard
	}
	usual, other := r.usual.Spelling(), r.other.Spelling()
	if !isNeeded && (!proofs[other] || len(proofs) == 1) &&
		(r.usual < parse.AsTime || !proofs[usual] || len(proofs) == 1) {
		return nil
	}
	for i, in := range found.Inputs {
		hasCommas := r.hasCommas(in)
		if showings[i].proved == parse.Standard && (!hasCommas || proofs[other]) {
			if showings[i], err = a.show(r, in, in.FootAt); err != nil {
				return err
			}
		}
		if showings[i].proved == parse.Standard && showings[i].isNeeded && hasCommas {
			showings[i].proved = usual
		}
		proofs[showings[i].proved] = true
	}
	if !proofs[usual] && !proofs[other] {
		return nil
	}
	for i, in := range found.Inputs {
		own := showings[i].proved
		if own == parse.Standard {
			own = map[bool]parse.Spelling{true: usual, false: other}[proofs[usual]]
		}
		*r.of(&in.Convention) = own
		if showings[i].proved != parse.Standard || !showings[i].isNeeded {
			continue
		}
		if proofs[usual] && proofs[other] {
			return notice.New(notice.SpellingsDiffer, "file", in.Text.Name, "spelling", usual, "other", other)
		}
		if !slices.ContainsFunc(found.Notices, func(n *notice.Notice) bool {
			return n.ID == notice.SpellingBorrowed && n.Args["spelling"] == string(own)
		}) {
			found.Notices = append(found.Notices, notice.New(notice.SpellingBorrowed, "file", in.Text.Name, "spelling", own))
		}
	}
	return nil
}

// isPlainRow reports whether a row is whole, and neither a total nor the header again.
func isPlainRow(r row, in *clean.Input) bool {
	_, isTotal := slices.BinarySearch(in.Totals, r.offset())
	return r.fields() == in.Width && !isTotal && (len(in.Header) < 2 || !strings.EqualFold(r.text(1), in.Header[1]))
}
