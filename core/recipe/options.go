package recipe

import (
	"cmp"
	"slices"

	"hiveprep/core/parse"
)

// Options override what would be guessed about a file.
type Options struct {
	File       string           `json:"file,omitempty"` // empty for every file
	Encoding   string           `json:"encoding,omitempty"`
	Delimiter  string           `json:"delimiter,omitempty"` // text, Spaces or None
	Quote      string           `json:"quote,omitempty"`     // a character, or None
	Escape     string           `json:"escape,omitempty"`    // a backslash, MySQL or None
	LogFormat  string           `json:"logFormat,omitempty"`
	Header     *bool            `json:"header,omitempty"`
	Titles     *int             `json:"titles,omitempty"`    // lines above the table, or AsFound
	Footnotes  *int             `json:"footnotes,omitempty"` // lines below it, or AsFound
	FillShort  *bool            `json:"fillShort,omitempty"`
	KeepTotals *bool            `json:"keepTotals,omitempty"`
	TimeZone   string           `json:"timeZone,omitempty"`  // for the columns of Unix times that have none of their own
	Spellings  []parse.Spelling `json:"spellings,omitempty"` // for the columns that have none of their own
	Plain      *bool            `json:"plain,omitempty"`     // recognise no built-in job
	Apart      *bool            `json:"apart,omitempty"`     // a table of its own

	// A count of lines that was made for other files comes with short hashes of
	// the lines that it skipped there. It skips no row that has another hash.
	TitleCheck    string `json:"titleCheck,omitempty"`
	FootnoteCheck string `json:"footnoteCheck,omitempty"`
}

// None turns an option off.
const None = "none"

// Spaces, as a delimiter, is any run of them.
const Spaces = "spaces"

// AsFound, as a count of lines, leaves it to be guessed whatever an earlier option said.
const AsFound = -1

// Is reports whether an optional switch is set and on.
func Is(option *bool) bool { return option != nil && *option }

// add takes the options that are set in later.
func (o *Options) add(later Options) {
	if later.Titles != nil {
		o.TitleCheck = ""
	}
	if later.Footnotes != nil {
		o.FootnoteCheck = ""
	}
	spellings := slices.Clone(later.Spellings)
	for _, spelling := range o.Spellings {
		if !slices.Contains(spellings, spelling) && !slices.Contains(spellings, spelling.Rival()) {
			spellings = append(spellings, spelling)
		}
	}
	overlay(o, later)
	o.Spellings = spellings
}

// OptionsFor merges the options that apply to a file; later ones win.
func (r *Recipe) OptionsFor(file string) (merged Options) {
	for _, options := range r.Reading {
		if options.File == "" || options.File == file {
			merged.add(options)
		}
	}
	for _, lines := range []**int{&merged.Titles, &merged.Footnotes} {
		if *lines != nil && **lines < 0 {
			*lines = nil
		}
	}
	return merged
}

// SetOptions adds to the options of a file, so that they win over all that are there.
func (r *Recipe) SetOptions(options Options) {
	for i, old := range slices.Backward(r.Reading) {
		if old.File == options.File {
			r.Reading[i].add(options)
			return
		}
		if old.File == "" || options.File == "" {
			break
		}
	}
	r.Reading = append(r.Reading, Clone(options))
}

// ShareOptions gives files of one table the time zone and the choice about totals that
// others of them have, since those are made for a table. It reports whether any file lacked one.
func (r *Recipe) ShareOptions(files []string) (changed bool) {
	isShared := func(o Options) bool { return o.File != "" && (o.TimeZone != "" || o.KeepTotals != nil) }
	if !slices.ContainsFunc(r.Reading, isShared) {
		return false
	}
	var shared Options
	for _, file := range files {
		own := r.OptionsFor(file)
		shared.TimeZone, shared.KeepTotals = cmp.Or(shared.TimeZone, own.TimeZone), cmp.Or(shared.KeepTotals,
			own.KeepTotals)
	}
	for _, file := range files {
		own := r.OptionsFor(file)
		filled := Options{
			File: file, TimeZone: cmp.Or(own.TimeZone, shared.TimeZone),
			KeepTotals: cmp.Or(own.KeepTotals, shared.KeepTotals),
		}
		if filled.TimeZone != own.TimeZone || filled.KeepTotals != own.KeepTotals {
			r.SetOptions(filled)
			changed = true
		}
	}
	return changed
}
