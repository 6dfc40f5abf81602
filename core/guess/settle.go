package guess

import (
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// Learnt is the evidence about a table from its samples and from every pass so far.
type Learnt struct {
	Columns   map[string]*parse.Evidence
	Cast      map[string]bool // the columns in which some value lost something to a chosen type
	FillShort bool
	tried     bool // filling short rows, and found them no habit
}

// Learn starts from what the samples showed, and from what was learnt earlier about some of the same texts.
func (f *Found) Learn(earlier *Learnt) *Learnt {
	l := &Learnt{Columns: map[string]*parse.Evidence{}, Cast: map[string]bool{}}
	for name, e := range f.Evidence {
		l.column(name).Merge(e)
	}
	if earlier != nil {
		l.FillShort = earlier.FillShort
		for name, e := range earlier.Columns {
			l.column(name).Merge(e)
		}
	}
	return l
}

func (l *Learnt) column(name string) *parse.Evidence {
	if l.Columns[name] == nil {
		l.Columns[name] = new(parse.Evidence)
	}
	return l.Columns[name]
}

// Add takes in a pass over the whole table.
func (l *Learnt) Add(tally *clean.Tally, counts clean.Counts) {
	for name, doubts := range tally.Columns {
		l.column(name).Merge(&doubts.Evidence)
	}
	for name := range tally.Cast {
		l.Cast[name] = true
	}
	// Short rows are a habit of the file if there are several, and one in twenty or more.
	habit := tally.Short >= 2 && tally.Short*20 >= counts.Read-counts.Skipped && tally.OtherHeaders == 0
	// Filling can join short lines into one quoted record, so that each answer leads to the other.
	l.tried = l.tried || l.FillShort && !habit
	l.FillShort = habit && !l.tried
}

// A Verdict is how the guessed columns are tested in the next pass, and what to tell the user if it holds.
type Verdict struct {
	Proofs  map[string]clean.Proof
	Notices []*notice.Notice
	near    map[string]table.Type
}

// Settle gives a table's guessed columns the types that the evidence allows.
func (f *Found) Settle(t *recipe.Table, l *Learnt) *Verdict {
	v := &Verdict{Proofs: map[string]clean.Proof{}, near: map[string]table.Type{}}
	if fill := f.Options.FillShort; fill != nil && t.Layout.LogFormat == "" || t.Guessed {
		t.Layout.MinFields = 0
		if recipe.Is(fill) || fill == nil && l.FillShort && !f.isRagged {
			t.Layout.MinFields = 1
		}
	}
	known := f.conventions(t, l)
	for i := 0; i < len(t.Columns); i++ {
		c := &t.Columns[i]
		if !c.Guessed {
			if t.Guessed && c.Type.Kind == table.Timestamp && l.Cast[c.Name] { // its offsets differ
				setZoneColumn(t, i, true)
			}
			continue
		}
		e := l.column(c.Name)
		isRest := t.Layout.LogFormat != "" && c.Name == "extra" // of a line, however many fields that has, so it stays text
		var proof clean.Proof
		if !isRest || e.Values == 0 {
			proof = v.prove(c, e, f.Evidence[c.Name], known)
		}
		c.Type, c.Spelling, v.Proofs[c.Name] = proof.Reader.Type, proof.Reader.Spelling, proof
		c.Unit = proof.Reader.Unit
		c.Empty = e.Values+e.Words == 0 && len(t.Columns) > 1 &&
			(c.Header == "" && i > 0 || c.Header == "" && t.Layout.Header || isRest)
		setZoneColumn(t, i, proof.Reader.Zone == parse.AnyZone)
		if zone := proof.Reader.Zone; zone != "" && zone != parse.AnyZone {
			v.Notices = append(v.Notices, notice.New(notice.OneZone, "column", t.Columns[i].Name, "zone", zone))
		}
	}
	return v
}

// setZoneColumn adds or removes the column for the offsets of the timestamps at a position.
func setZoneColumn(t *recipe.Table, at int, wanted bool) {
	switch has := t.HasZoneColumn(at); {
	case wanted && !has:
		name := recipe.Unique(t.Columns[at].Name+"_offset", "_", func(name string) bool { return t.Column(name) != nil })
		t.Columns = slices.Insert(t.Columns, at+1, recipe.Column{Name: name, Zone: true})
	case has && !wanted:
		t.Columns = slices.Delete(t.Columns, at+1, at+2)
	}
}

// conventions is the forms that win where a column alone cannot tell.
type conventions struct {
	set            []parse.Form // by the user
	chosen, proved []parse.Form
	hasCommas      bool // they delimit the text, or it is a sheet, where a point is seldom a thousands mark
	doubtsPoints   bool // 1.234 may be a thousand here
}

func (f *Found) conventions(t *recipe.Table, l *Learnt) (k conventions) {
	for form := range parse.Forms {
		if form.Spelling() != parse.Standard && slices.Contains(f.Options.Spellings, form.Spelling()) {
			k.chosen = append(k.chosen, form)
		}
	}
	k.set = slices.Clone(k.chosen)
	prove := func(e *parse.Evidence, a, b parse.Form) {
		if e.Allows(b) && !e.Allows(a) {
			a, b = b, a
		}
		if e.Values > 0 && e.Allows(a) && !e.Allows(b) && !slices.Contains(k.proved, a) {
			k.proved = append(k.proved, a)
		}
	}
	for _, e := range l.Columns {
		prove(e, parse.AsThousandsComma, parse.AsDecimalComma)
		prove(e, parse.AsDayFirst, parse.AsMonthFirst)
	}
	isDisproved := slices.Contains(k.proved, parse.AsDecimalComma) && !slices.Contains(k.proved, parse.AsThousandsComma)
	k.hasCommas = strings.HasPrefix(t.Layout.Delimiter, ",")
	if k.hasCommas && !isDisproved {
		k.chosen = append(k.chosen, parse.AsThousandsComma)
	}
	k.doubtsPoints = strings.HasPrefix(t.Layout.Delimiter, ";") || slices.Contains(k.proved, parse.AsDecimalComma) ||
		slices.Contains(k.chosen, parse.AsDecimalComma)
	k.doubtsPoints = k.doubtsPoints && f.Inputs[0].Convention.Numbers == parse.Standard && !f.Inputs[0].Text.Sheet
	return k
}

// between picks one of two forms, if the user or the rest of the file has.
func (k conventions) between(a, b parse.Form) (parse.Form, bool) {
	if at := slices.IndexFunc(k.chosen, func(f parse.Form) bool { return f == a || f == b }); at >= 0 {
		return k.chosen[at], true
	}
	if slices.Contains(k.proved, b) {
		a, b = b, a
	}
	return a, slices.Contains(k.proved, a) && !slices.Contains(k.proved, b)
}

// overrule gives the form that the user set, in place of a rival that reads more of the cells.
func (k conventions) overrule(best parse.Form, e, sampled *parse.Evidence) parse.Form {
	for _, set := range k.set {
		// A column that has points throughout, as coordinates do, was not meant by a decimal comma.
		hasOddPoints := set == parse.AsDecimalComma && best == parse.AsNumber && 2*sampled.Forms[set].Fits >= sampled.Values
		if (best.Spelling() == set.Spelling().Rival() || hasOddPoints) && e.Forms[set].Fits < e.Forms[best].Fits {
			return set
		}
	}
	return best
}

func (v *Verdict) prove(c *recipe.Column, e, sampled *parse.Evidence, known conventions) clean.Proof {
	if e.Values == 0 {
		return clean.Proof{Probes: []parse.Reader{{}}}
	}
	if sampled == nil || sampled.Values == 0 {
		sampled = e
	}
	best := known.overrule(e.Best(), e, sampled)
	holds := func(form parse.Form) bool {
		return e.Allows(form) ||
			c.Misfits != "" && e.Codes == 0 && e.Forms[form].Fits == e.Forms[best].Fits && e.Forms[form].Fits > 0
	}
	if !holds(best) && best != e.Best() {
		v.Notices = append(v.Notices, notice.New(notice.AgainstSpelling, "column", c.Name, "spelling", best.Spelling()))
		return clean.Proof{}
	}
	if !holds(best) {
		return v.nearMiss(c, e, sampled)
	}
	rivals := []parse.Form{best}
	switch {
	case holds(parse.AsDecimalComma) &&
		(best == parse.AsThousandsComma || best == parse.AsNumber && e.Forms[best].Places > 0 && known.doubtsPoints):
		rivals = []parse.Form{parse.AsThousandsComma, parse.AsDecimalComma}
	case best == parse.AsDayFirst && holds(parse.AsMonthFirst):
		rivals = []parse.Form{parse.AsDayFirst, parse.AsMonthFirst}
	}
	form, settled := best, true
	if len(rivals) > 1 {
		form, settled = known.between(rivals[0], rivals[1])
	}
	// A few commas, here or in another column, do not turn the points of this one into thousands marks.
	isOutnumbered := known.hasCommas || best == parse.AsDecimalComma && 2*sampled.Pointed > sampled.Values
	if form == parse.AsDecimalComma && e.Pointed > 0 && isOutnumbered && !slices.Contains(known.set, form) {
		rivals, settled = []parse.Form{parse.AsThousandsComma, parse.AsDecimalComma}, false
	}
	// A year of two digits could be a day, and in either century.
	shortYear := best >= parse.AsTime && e.ShortYear &&
		!slices.ContainsFunc(known.chosen, func(f parse.Form) bool { return f > parse.AsTime })
	if reader, ok := e.Reader(form); !ok {
		if e.Unit == parse.AnyUnit || e.Unit == parse.Percent && e.HasBare {
			v.Notices = append(v.Notices, notice.New(notice.MixedUnits, "column", c.Name))
		}
		return clean.Proof{}
	} else if settled && !shortYear {
		return clean.Proof{Reader: reader}
	}
	var proof clean.Proof
	for _, rival := range rivals {
		if reader, ok := e.Reader(rival); ok {
			proof.Probes = append(proof.Probes, reader)
		}
	}
	id := ambiguity(proof.Probes[0].Type)
	if shortYear {
		id = notice.ShortYear
	}
	v.Notices = append(v.Notices, notice.New(id, "column", c.Name))
	return proof
}

// nearMiss keeps a column as text. If most of its sample is typed, it counts the cells that are not.
func (v *Verdict) nearMiss(c *recipe.Column, e, sampled *parse.Evidence) clean.Proof {
	best := sampled.Best()
	reader, _ := sampled.Reader(best)
	if reader.Type.IsText() || sampled.Forms[best].Fits*2 < sampled.Values || e.Codes > 0 {
		return clean.Proof{}
	}
	v.near[c.Name] = reader.Type
	probe := parse.Reader{Type: reader.Type, Spelling: reader.Spelling, Unit: reader.Unit,
		Strict: best == parse.AsBoolean}
	if reader.Type.IsNumber() {
		probe.Type = table.Double.Type()
	} else if reader.Type.IsTime() {
		probe.Type = table.Timestamp.Type()
	}
	return clean.Proof{Probes: []parse.Reader{probe}}
}

// NearMisses names the columns that only a few cells keep from being typed.
func (v *Verdict) NearMisses(t *recipe.Table, tally *clean.Tally, rows int64) (notices []*notice.Notice) {
	for _, c := range t.Columns {
		near, isNear := v.near[c.Name]
		if doubts := tally.Columns[c.Name]; isNear && doubts != nil && doubts.Count <= max(3, rows/10) {
			notices = append(notices,
				notice.New(notice.NearMiss, "column", c.Name, "type", near, "count", doubts.Count, "examples",
					strings.Join(doubts.Examples, " · ")))
		}
	}
	return notices
}
