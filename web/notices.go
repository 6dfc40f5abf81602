package web

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/words"
)

// A remedy is what a notice offers to do about itself.
type remedy struct {
	id     string
	action func()
}

func (p *Page) remedies(n *notice.Notice) []remedy {
	s, name, column, file := p.session, n.Args["table"], n.Args["column"], n.Args["file"]
	reading := func(id string, options recipe.Options) remedy {
		if name == "" { // the load has failed, and the other files of the drop would ask the same
			return remedy{id, func() { s.SetFileOptions("", options, nil) }}
		}
		return remedy{id, func() { s.SetOptions(name, options) }}
	}
	spelling := func(a, b parse.Spelling) []remedy {
		return []remedy{reading(string(a), recipe.Options{Spellings: []parse.Spelling{a}}),
			reading(string(b), recipe.Options{Spellings: []parse.Spelling{b}})}
	}
	misfits := func(policy string) remedy {
		return remedy{"misfits-" + policy, func() { s.SetMisfits(name, column, policy) }}
	}
	lines, _ := strconv.Atoi(n.Args["lines"]) // the core gives a whole number, or nothing
	switch strings.TrimSuffix(n.ID, "-file") {
	case notice.AmbiguousDate, notice.ShortYear:
		return spelling(parse.DayFirst, parse.MonthFirst)
	case notice.AmbiguousNumber:
		return spelling(parse.DecimalComma, parse.ThousandsComma)
	case notice.AgainstSpelling:
		rival := parse.Spelling(n.Args["spelling"]).Rival()
		return []remedy{misfits(recipe.MisfitsReject), misfits(recipe.MisfitsNull),
			reading(string(rival), recipe.Options{Spellings: []parse.Spelling{rival}})}
	case notice.NearMiss, notice.ComparesText:
		return either(name == "", nil, []remedy{misfits(recipe.MisfitsReject), misfits(recipe.MisfitsNull)})
	case "serial-dates":
		kind := either(strings.Contains(n.Args["example"], "."), table.Timestamp, table.Date)
		return []remedy{{"as-dates", func() { s.SetType(name, column, kind.Type(), parse.DayCount) }}}
	case "unix-times":
		return []remedy{{"as-times", func() { p.askTimeZone(name, column) }}}
	case notice.WhichTimeZone:
		return []remedy{{"choose-zone", func() { p.askTimeZone(name, column) }}}
	case notice.TotalsSkipped:
		return []remedy{reading("keep-totals", recipe.Options{KeepTotals: new(true)})}
	case notice.HeaderInDoubt:
		return []remedy{reading("is-header", recipe.Options{Header: new(true)}),
			reading("no-header", recipe.Options{Header: new(false)})}
	case notice.ColumnsDiffer:
		return []remedy{{"set-apart", func() { s.SetApart(name, true) }}}
	case notice.ProgramLog, notice.SQLText:
		lines := recipe.Options{Delimiter: recipe.None, Quote: recipe.None, Header: new(false)}
		return []remedy{{"as-lines", func() { s.SetFileOptions(file, lines, nil) }}}
	case notice.TotalRow, notice.FewerFootnotes:
		return []remedy{{"skip-total", func() { s.SetFileOptions(file, recipe.Options{Footnotes: &lines}, nil) }}}
	case notice.FewerTitles:
		return []remedy{{"skip-total", func() { s.SetFileOptions(file, recipe.Options{Titles: &lines}, nil) }}}
	case notice.Filled:
		return []remedy{reading("reject-short", recipe.Options{FillShort: new(false)})}
	case notice.HeaderIsValue:
		return []remedy{reading("no-header", recipe.Options{Header: new(false)})}
	case "card-numbers", notice.PlainMD5:
		return []remedy{{"mask-" + n.ID, func() { s.MaskKeyed(name, column) }}}
	case notice.ExposesMasked, notice.ExposesDropped:
		made := n.Args["copy"]
		return []remedy{{"mask-copy", func() { s.MaskLike(name, made, column) }},
			{"release", func() { s.Release(name, made) }}}
	case notice.KeyIsLastFour:
		return []remedy{{"mask-plain-md5", func() { s.MaskKeyed(name, column) }}}
	case notice.LastFour:
		return []remedy{{"md5", func() { s.SwitchStep(name, n.Args["switch"], "md5") }}}
	case notice.EqualRows:
		return []remedy{{"dedupe", func() { s.DropEqualRows(name) }}}
	case notice.Unchecked, notice.MissingTable, notice.BringsFromNothing:
		return []remedy{{"add-file", pick("open-files")}}
	case notice.FileChanged:
		return []remedy{{"open-again", pick("open-files")}}
	case notice.Decoded, notice.DamagedHeader, notice.Cast, notice.MaskLent, notice.DropLent:
		return []remedy{{"change-reading", func() { p.view, p.tableName = "cleaning", name }}}
	case notice.NoTable, notice.UndetectedEncoding, notice.LogFormatMisfit:
		return []remedy{{"read-as", func() { p.askReading(file) }}}
	case notice.HeaderChanged, notice.RecipeFitsNothing:
		return []remedy{{"without-recipe", s.OpenWithoutRecipe}}
	case notice.EngineStopped:
		return either(len(s.Files()) == 0, nil, []remedy{{"try-again", func() { s.Reload(nil) }}})
	}
	return nil
}

func (p *Page) message(key, class, text string, remedies []remedy) app.UI {
	return el("div.message."+class, el("p", words.Visible(text)), when(len(remedies) > 0, func() app.UI {
		return el("div.row", each(remedies, func(_ int, r remedy) app.UI {
			return p.button(key+"/"+r.id, "small", p.Say("remedy."+r.id), r.action)
		}))
	}))
}

func (p *Page) notice(key, class string, n *notice.Notice) app.UI {
	return p.message(key, class, p.Notice(n), p.remedies(n))
}

const leftOutShown = 3

func (p *Page) banners() app.UI {
	s := p.session
	dismiss := remedy{"dismiss", s.Dismiss}
	leftOut := each(s.LeftOut[:min(len(s.LeftOut), 200)], func(i int, n *notice.Notice) app.UI {
		return p.message(fmt.Sprint("left-out/", i), "plain", p.Say("left-out", "why", p.Notice(n)), p.remedies(n))
	})
	if len(leftOut) > leftOutShown {
		leftOut = []app.UI{el("details.message.plain", el("summary", p.Say("left-out-many", "count", len(s.LeftOut))),
			leftOut)}
	}
	return el("div.messages",
		el("div", attrs{"role", "alert"}, when(s.Fault != nil && p.dialog == nil, func() app.UI {
			return p.message("fault", "fault", p.Refusal(s.Fault), append(p.remedies(s.Fault), dismiss))
		})),
		el("div", attrs{"role", "status"},
			when(s.Told != nil, func() app.UI { return p.message("told", "plain", p.Notice(s.Told), []remedy{dismiss}) }),
			when(s.RecipeWaits() && !s.IsBusy(), func() app.UI {
				return p.message("waiting", "plain", p.Say("recipe-waits"), []remedy{{"forget-recipe", s.ForgetRecipe}})
			}),
			when(s.Offers() > 0, p.offer),
			when(p.upgrade != nil, func() app.UI {
				return p.message("upgrade", "hint", p.Say("new-version"), []remedy{{"reload", func() { p.upgrade.Invoke() }}})
			})),
		el("div", leftOut))
}

func (p *Page) offer() app.UI {
	s := p.session
	remedies := []remedy{{"use-recipe", func() { s.TakeOffer(false) }}}
	if s.Offers() > 1 {
		remedies = append(remedies, remedy{"use-later-recipe", func() { s.TakeOffer(true) }})
	}
	return p.message("offer", "hint", p.Say("recipe-offer"), append(remedies, remedy{"dismiss", s.DeclineOffers}))
}
