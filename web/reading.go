package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/bridge"
	"hiveprep/core/answer"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/web/session"
	"hiveprep/words"
)

var (
	encodings = []string{
		"UTF-8", "GBK", "GB18030", "BIG5", "UTF-16LE", "UTF-16BE", "WINDOWS-1252", "WINDOWS-1250", "WINDOWS-1251",
		"WINDOWS-1253", "WINDOWS-1254", "WINDOWS-1255", "WINDOWS-1256", "WINDOWS-1257", "WINDOWS-1258", "WINDOWS-874",
		"SHIFT_JIS", "EUC-JP", "EUC-KR", "KOI8-R", "KOI8-U", "IBM866", "ISO-8859-2", "ISO-8859-15", "MACINTOSH",
	}
	delimiters = []option{{",", "comma"}, {"\t", "tab"}, {";", "semicolon"}, {"|", "bar"}, {" ", "space"},
		{recipe.Spaces, "spaces"}, {"\x01", "ctrl-a"}, {recipe.None, "none"}}
)

func withValue(options []option, value string) []option {
	if slices.ContainsFunc(options, func(o option) bool { return o.value == value }) {
		return options
	}
	return append(options, option{value, strconv.Quote(value)})
}

// readingFields show how a file is read, and report each change as an option.
func (p *Page) readingFields(f answer.FileSummary, chosen recipe.Options, set func(recipe.Options)) app.UI {
	var encodingOptions, delimiterOptions []option
	for _, name := range encodings {
		encodingOptions = append(encodingOptions, option{name, name})
	}
	for _, d := range delimiters {
		delimiterOptions = append(delimiterOptions, option{d.value, p.Say("delimiter." + d.label)})
	}
	lines := func(key string, value *int, option func(*int) recipe.Options) app.UI {
		return field(p.Say("field."+key),
			p.count("reading/"+key, *cmp.Or(value, new(recipe.AsFound)), 0, func(n int) { set(option(&n)) },
				attrs{"placeholder", p.Say("found")}))
	}
	delimiter, delimited := cmp.Or(f.Delimiter, recipe.None), !f.Sheet && f.LogFormat == ""
	if f.Runs && delimiter == " " {
		delimiter = recipe.Spaces
	}
	quotes := []option{{`"`, p.Say("quote.double")}, {`"\`, p.Say("quote.backslash")},
		{`"` + recipe.MySQL, p.Say("quote.mysql")}, {"'", p.Say("quote.single")}, {"", p.Say("none")}}
	return el("div.stack",
		el("div.fields",
			when(!f.Sheet, func() app.UI {
				return field(p.Say("field.encoding"),
					p.menu("reading/encoding", f.Encoding, withValue(encodingOptions, f.Encoding), func(name string) {
						set(recipe.Options{Encoding: name})
					}))
			}),
			when(delimited, func() app.UI {
				return field(p.Say("field.delimiter"),
					p.menu("reading/delimiter", delimiter, withValue(delimiterOptions, delimiter), func(d string) {
						set(recipe.Options{Delimiter: d})
					}))
			}),
			when(delimited, func() app.UI {
				typed := either(slices.ContainsFunc(delimiters, func(o option) bool { return o.value == delimiter }),
					"", delimiter)
				return field(p.Say("field.other-delimiter"),
					p.input("reading/other-delimiter", "text", "change", typed, func(text string) {
						if text != "" {
							set(recipe.Options{Delimiter: text})
						}
					}, attrs{"placeholder", "::", "maxlength", 8}))
			}),
			when(delimited, func() app.UI {
				return field(p.Say("field.quote"),
					p.menu("reading/quote", f.Quote+f.Escape, withValue(quotes, f.Quote+f.Escape), func(q string) {
						set(recipe.Options{
							Quote: cmp.Or(q[:min(len(q), 1)], recipe.None), Escape: cmp.Or(q[min(len(q), 1):], recipe.None),
						})
					}))
			}),
			when(f.LogFormat == "", func() app.UI {
				return lines("titles", chosen.Titles, func(n *int) recipe.Options { return recipe.Options{Titles: n} })
			}),
			when(f.LogFormat == "", func() app.UI {
				return lines("footnotes", chosen.Footnotes, func(n *int) recipe.Options { return recipe.Options{Footnotes: n} })
			})),
		when(f.LogFormat == "", func() app.UI {
			return p.checkbox("reading/header", p.Say("field.header"), f.Header, func(on bool) {
				set(recipe.Options{Header: &on})
			})
		}),
		when(!f.Sheet, func() app.UI {
			return el("details", attrs{"open", f.LogFormat != ""}, el("summary", p.Say("field.log-format")),
				el("textarea", attrs{"rows", 3, "aria-label", p.Say("field.log-format"), "spellcheck", "false", "placeholder",
					`log_format main '$remote_addr - $remote_user [$time_local] "$request" …';`},
					shown("reading/log-format", f.LogFormat),
					p.on("change", "reading/log-format", func(e app.Event) { set(recipe.Options{LogFormat: valueOf(e)}) })))
		}))
}

// spellingField chooses between two rival spellings, for all of a table's columns.
func (p *Page) spellingField(key string, chosen recipe.Options, set func(recipe.Options),
	rivals ...parse.Spelling) app.UI {
	current, options := "", []option{}
	for _, spelling := range rivals {
		options = append(options, option{string(spelling), p.Say("spelling." + string(spelling))})
		if slices.Contains(chosen.Spellings, spelling) {
			current = string(spelling)
		}
	}
	if current == "" {
		options = slices.Insert(options, 0, option{"", p.Say("found")})
	}
	return field(p.Say("field."+key), p.menu("reading/"+key, current, options, func(spelling string) {
		if spelling != "" {
			set(recipe.Options{Spellings: []parse.Spelling{parse.Spelling(spelling)}})
		}
	}))
}

// askTimeZone reads a column as Unix times, in a zone that starts as the browser's own.
func (p *Page) askTimeZone(name, column string) {
	zone := app.Window().Get("Intl").Call("DateTimeFormat").Call("resolvedOptions").Get("timeZone").String()
	p.dialog = &dialog{title: column, verb: "apply",
		apply: func(done session.Done) { p.session.ReadAsUnixTimes(name, column, zone, done) }, body: func() app.UI {
			return field(p.Say("field.time-zone"), p.text("time-zone", &zone))
		}}
}

const filesShown = 100

func (p *Page) reading(t *bridge.Table, spec *recipe.Table) app.UI {
	chosen := p.session.Recipe().OptionsFor(t.Files[0].Name)
	set := func(options recipe.Options) { p.session.SetOptions(t.Name, options) }
	return section(p.Say("reading"),
		scroller(p.Say("files"),
			el("ul.files", each(t.Files[:min(len(t.Files), filesShown)], func(i int, f answer.FileSummary) app.UI {
				dropped := slices.ContainsFunc(p.session.Files(), func(other bridge.File) bool { return other.Name == f.Name })
				return el("li", el("span", words.Visible(f.Name)), el("span.muted", words.Bytes(f.Size)),
					p.iconButton("remove-file/"+f.Name, "close", p.Say("remove")+": "+f.Name, dropped, func() {
						p.session.RemoveFile(f.Name)
					}))
			}))),
		when(len(t.Files) > filesShown, func() app.UI {
			return el("p.notes", p.Say("more-files", "count", len(t.Files)-filesShown))
		}),
		p.readingFields(t.Files[0], chosen, set),
		el("div.fields",
			p.spellingField("numbers", chosen, set, parse.ThousandsComma, parse.DecimalComma),
			p.spellingField("dates", chosen, set, parse.DayFirst, parse.MonthFirst),
			field(p.Say("field.time-zone"),
				p.input("reading/time-zone", "text", "change", chosen.TimeZone, func(zone string) {
					set(recipe.Options{TimeZone: cmp.Or(strings.TrimSpace(zone), "UTC")})
				}, attrs{"placeholder", "UTC"}))),
		when(spec.Job == "", func() app.UI {
			return p.checkbox("reading/keep-totals", p.Say("field.keep-totals"), recipe.Is(chosen.KeepTotals), func(on bool) {
				set(recipe.Options{KeepTotals: &on})
			})
		}),
		when(spec.Job == "", func() app.UI {
			return p.checkbox("reading/fill-short", p.Say("field.fill-short"), spec.Layout.MinFields > 0, func(on bool) {
				set(recipe.Options{FillShort: &on})
			})
		}),
		p.checkbox("reading/source-file", p.Say("field.source-file"), spec.SourceFile, func(on bool) {
			p.session.SetSourceFile(t.Name, on)
		}),
		when(len(t.Files) > 1 || spec.Only != "", func() app.UI {
			return p.checkbox("reading/apart", p.Say("field.apart"), spec.Only != "", func(on bool) {
				p.session.SetApart(t.Name, on)
			})
		}),
		when(spec.Job != "" || recipe.Is(chosen.Plain), func() app.UI {
			return p.checkbox("reading/plain", p.Say("field.plain"), spec.Job == "", func(on bool) {
				set(recipe.Options{Plain: &on})
			})
		}))
}

// askReading lets a person say how to read a file that was left out.
func (p *Page) askReading(file string) {
	r := new(recipe.Recipe)
	r.SetOptions(recipe.Options{Delimiter: ","})
	p.dialog = &dialog{title: words.Visible(file), verb: "apply",
		apply: func(done session.Done) { p.session.SetFileOptions(file, r.OptionsFor(""), done) }, body: func() app.UI {
			o := r.OptionsFor("")
			layout := recipe.Layout{Delimiter: o.Delimiter, Quote: strings.TrimSuffix(cmp.Or(o.Quote, `"`), recipe.None),
				Escape: strings.TrimSuffix(o.Escape, recipe.None), LogFormat: o.LogFormat, Header: recipe.Is(o.Header)}
			return p.readingFields(answer.FileSummary{Encoding: cmp.Or(o.Encoding, source.UTF8), Layout: layout},
				o, r.SetOptions)
		}}
}
