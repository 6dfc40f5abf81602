package job

import (
	"cmp"
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
)

// SaveRecipe returns the recipe as a file for other data, with what these files showed frozen into it.
func (j *Job) SaveRecipe() []byte {
	r := recipe.Clone(*j.Recipe)
	r.Reading = j.savedReading()
	for _, t := range j.Tables {
		t.freeze(r.Table(t.Name()))
	}
	r.PassphraseCheck = ""
	if r.NeedsPassphrase() {
		r.PassphraseCheck = j.Recipe.PassphraseCheck
		if j.request.Passphrase != "" {
			r.PassphraseCheck = recipe.CheckOf(j.request.Passphrase)
		}
	}
	return r.Save()
}

// savedReading makes options that every file has into options for any file, and drops those of files that have gone.
func (j *Job) savedReading() (reading []recipe.Options) {
	distinct := map[string]bool{}
	var titles, footnotes []string
	for _, t := range j.Tables {
		for _, in := range t.Inputs {
			options := j.Recipe.OptionsFor(in.Text.Name)
			options.File, options.TitleCheck, options.FootnoteCheck = "", "", ""
			key := string(recipe.Key(options))
			distinct[key] = true
			if key != "{}" {
				options.File, options.TitleCheck, options.FootnoteCheck = in.Text.Name, in.TitleCheck, in.FootnoteCheck
				reading, titles, footnotes = append(reading, options), append(titles, in.TitleCheck), append(footnotes,
					in.FootnoteCheck)
			}
		}
	}
	if len(distinct) == 1 && len(reading) > 0 {
		reading = reading[:1]
		reading[0].File, reading[0].TitleCheck, reading[0].FootnoteCheck = "", joinChecks(titles), joinChecks(footnotes)
	}
	return reading
}

func joinChecks(checks []string) string {
	hashes := strings.Fields(strings.Join(checks, " "))
	slices.Sort(hashes)
	return strings.Join(slices.Compact(hashes), " ")
}

// freeze writes into a copy of the table's recipe the spellings and offsets that its texts agree on.
func (t *Table) freeze(spec *recipe.Table) {
	for i := range spec.Columns {
		c, first := &spec.Columns[i], t.Inputs[0]
		if zone := t.verdict.Proofs[c.Name].Reader.Zone; c.Guessed && zone != parse.AnyZone {
			c.Offset = zone
		} else if !c.Guessed && c.Offset == "" && spec.Job == "" && !spec.HasZoneColumn(i) {
			c.Offset = first.Offsets[c.Name]
		}
		isShared := !slices.ContainsFunc(t.Inputs, func(in *clean.Input) bool {
			return in.Spellings[c.Name] != first.Spellings[c.Name]
		})
		if c.Spelling == parse.Standard && isShared {
			c.Spelling = first.Spellings[c.Name]
		}
		if c.Guessed && !c.Type.IsText() &&
			!slices.ContainsFunc(t.Inputs, func(in *clean.Input) bool { return in.Convention != first.Convention }) {
			c.Spelling = first.Convention.For(c.Type, c.Spelling)
		}
		if c.Spelling.IsUnix() {
			c.TimeZone = cmp.Or(c.TimeZone, first.TimeZone)
		}
		if field, has := first.Fields[c.Name]; has && field < len(first.Holds) && spec.HidesText() && spec.Job == "" {
			c.Holds = cmp.Or(first.Holds[field].Identifier(), c.Holds)
		}
		// That a type was chosen for these values says nothing of 01234 next month.
		c.Cast = c.Cast && (t.Tally.Cast[c.Name] != nil || !spec.IsOpen())
	}
}
