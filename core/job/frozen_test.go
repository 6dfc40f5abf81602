package job_test

import (
	"fmt"
	"strings"
	"testing"

	"hiveprep/core/job"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/internal/must"
)

func loadWith(options recipe.Options, file string) (*job.Job, error) {
	return load(&recipe.Recipe{Reading: []recipe.Options{options}}, files("t.csv", file)...)
}

func spelled(spelling parse.Spelling) recipe.Options {
	return recipe.Options{Spellings: []parse.Spelling{spelling}}
}

func TestSavedRecipeBendsNoValue(t *testing.T) {
	const times = "a;2024-02-01T10:00:00+08:00\nb;2024-02-01T10:00:00Z\nc;2024-02-01T10:00:00-05:00\n"
	for about, c := range map[string]struct {
		options          recipe.Options
		first, next, got string
	}{
		"leading zeros": {first: "a;98765\n", next: "a;01234\nb;5\nc;+8613800138000\n", got: "b|5 misfit×2"},
		"digits":        {first: "a;1e-7\n", next: "a;12345678901234567891\nb;2.5\n", got: "b|2.5 misfit×1"},
		"one offset":    {first: "a;2024-01-01T10:00:00Z\n", next: times, got: "b|2024-02-01 10:00:00 misfit×2"},
		"no offset":     {first: "a;2024-01-01 10:00:00\n", next: times, got: "a|2024-02-01 10:00:00 misfit×2 one-zone"},
		"a code":        {first: "a;5\n", next: "a;12E3\nb;5\n", got: "b|5 misfit×1"},
		"an exponent":   {first: "a;1e-7\n", next: "a;1E3\n", got: "a|1000"},
		"one or 1,000":  {first: "a;5\n", next: "a;1.000\nb;250\n", got: "ambiguous-number-file"},
		"thousands":     {first: "a;5\n", next: "a;1.000\nb;1.250.000\n", got: "a|1000 b|1250000"},
		"day first":     {first: "a;31/01/2024\n", next: "a;01/02/2024\nb;02/13/2024\n", got: "a|2024-02-01 misfit×1"},
		"as was set": {spelled(parse.DayFirst), "a;01/01/2024\n", "a;01/02/2024\nb;02/13/2024\nc;02/14/2024\n",
			"a|2024-02-01 misfit×2"},
		"decimal comma": {first: "a;1.250,5\n", next: "a;1.250\nb;12.5\n", got: "a|1250.0 misfit×1"},
		"decimal point": {first: "a;0.125\n", next: "a;1.250\nb;12,5\nc;7,5\n", got: "a|1.250 misfit×2"},
		"another file":  {first: "a;2024-01-31\n", next: "a;01/02/2024\nb;13/02/2024\n", got: "a|2024-02-01 b|2024-02-13"},
	} {
		first := must.Get(loadWith(c.options, "k;v\n"+c.first))
		wantEqual(t, about, outcome(replay(first, "next.csv", "k;v\n"+c.next)), c.got)
	}
}

func TestChosenTypeSaysWhatItCosts(t *testing.T) {
	as := func(kind table.Kind) func(*recipe.Table) {
		return func(t *recipe.Table) { t.Columns[1].Fix(kind.Type(), nil) }
	}
	padded := must.Get(edited("k,v\na,01\n", as(table.BigInt)))
	wantEqual(t, "padded", outcome(padded, nil), "a|1 cast")
	wantEqual(t, "padded, replayed", outcome(replay(padded, "t.csv", "k,v\na,02\n")), "a|2 cast")
	wantEqual(t, "not padded, replayed",
		outcome(replay(must.Get(edited("k,v\na,1\n", as(table.BigInt))), "t.csv", "k,v\na,02\n")), "misfit×1")
	wantEqual(t, "offsets",
		outcome(edited("k,v\na,2024-02-01T10:00:00+08:00\nb,2024-02-01T10:00:00Z\n", as(table.Timestamp))),
		"a|2024-02-01 10:00:00|+08:00 b|2024-02-01 10:00:00|+00:00")
}

func TestGuessNeverOutvotesASpelling(t *testing.T) {
	wantEqual(t, "dates", outcome(loadWith(spelled(parse.DayFirst), "k,v\na,01/02/2024\nb,02/13/2024\n")),
		"a|01/02/2024 b|02/13/2024 against-spelling")
	wantEqual(t, "numbers", outcome(loadWith(spelled(parse.DecimalComma), "k;v\na;1.250\nb;12.5\n")),
		"a|1.250 b|12.5 against-spelling")
	wantEqual(t, "another column's", outcome(loadWith(spelled(parse.DecimalComma), "k;v\n1,5;48.85\n2,5;2.35\n")),
		"1.5|48.85 2.5|2.35")
}

func TestSavedLineCountsSkipNoRow(t *testing.T) {
	const body = "k,v\na,1\nb,2\nc,4\n"
	footed := must.Get(loadWith(recipe.Options{Footnotes: new(1)}, body+"Mean,2\n"))
	for last, want := range map[string]string{
		"d,5\n": "d|5 fewer-footnotes", "Mean,3\n": "footnote×1", "Total for March,9\n": "footnote×1",
		"Gesamt,7\n": "footnote×1", "Made today\n": "footnote×1",
	} {
		wantEqual(t, last, outcome(replay(footed, "next.csv", body+last)), "a|1 b|2 c|4 "+want)
	}
	wantEqual(t, "a total above", said(replay(footed, "next.csv", body+"Total,7\nMade today\n")),
		"footnote×1 total×1 totals-skipped")
	titled := must.Get(loadWith(recipe.Options{Titles: new(2)}, "Report\nx,y\n"+body))
	wantEqual(t, "the same titles", outcome(replay(titled, "next.csv", "Another\nx,z\n"+body)), "a|1 b|2 c|4 title×2")
	wantEqual(t, "no titles", outcome(replay(titled, "next.csv", body)), "a|1 b|2 c|4 fewer-titles")
}

func TestComparisons(t *testing.T) {
	const times = "1,2024-01-14 23:59:59\n2,2024-01-15 00:00:00\n3,2024-01-15 23:59:59\n4,2024-01-16 00:00:00\n"
	for _, c := range [][4]string{
		{times, "<=", "2024-01-15", "123"}, {times, "<", "2024-01-15", "1"}, {times, "=", "2024-01-15", "23"},
		{times, "!=", "2024-01-15", "14"}, {times, ">", "2024-01-15", "4"}, {times, "<=", "2024-01-15 00:00", "12"},
		{"1,7\n2,100\n3,tbc\n", ">", "50", "compares-text"},
		{"1,5.00\n2,tbc\n", "=", "5", "compares-text"},
		{"1,31/01/2024\n2,tbc\n", "<", "2024-02-01", "compares-text"},
		{"1,007\n2,100\n3,A1\n", ">", "050", "23"},
	} {
		j, err := edited("k,v\n"+c[0], withSteps(recipe.Step{Op: recipe.NewFilter("v", c[1], c[2])}))
		got := said(j, err)
		if err == nil {
			got = ""
			for _, row := range strings.Split(rows(j.Tables[0]), "\n")[1:] {
				got += row[:1]
			}
		}
		wantEqual(t, fmt.Sprint(c), got, c[3])
	}
	asText := recipe.Step{Op: &recipe.Filter{
		Column: "v", Condition: recipe.Condition{Test: ">", Value: "50", AsText: true},
	}}
	wantEqual(t, "as text", outcome(edited("k,v\n1,7\n2,100\n3,tbc\n", withSteps(asText))),
		"1|7 3|tbc filter×1 near-miss")
}

func TestBlankKeyIsNoRepeat(t *testing.T) {
	byMail := recipe.Step{Op: &recipe.Dedupe{Columns: []string{"mail"}, Method: "first"}}
	const file = "n,mail\n1,\n2,a@b.org\n3,\n4,a@b.org\n5,\" \"\n6,\" \"\n"
	wantEqual(t, "rows", outcome(edited(file, withSteps(byMail))), "1| 2|a@b.org 3| 5|  6|  dedupe×1")
}

func TestStrayKeys(t *testing.T) {
	const form = `{"hiveprep": %d, "tables": [{"name": "t", "layout": {"delimiter": ",", "header": true},
		"columns": [{"name": "id", "type": "bigint"}, {"name": "v", "type": "string"}], %s}], "analyses": [%s]}`
	const rows = "1|a 1|b"
	for _, c := range []struct{ steps, analysis, inFirst string }{
		{`"tableSteps": [{"op": "dedupe", "column": "id", "method": "first"}]`, "", "stray-key"},
		{`"tableSteps": [{"op": "dedupe", "column": "id"}]`, "", "stray-key"},
		{`"steps": [{"op": "mask", "column": "id", "columns": ["v"], "method": "md5"}]`, "", "stray-key"},
		{`"steps": []`, `{"id": "a", "from": "t", "plan": [{"op": "sort", "column": "v"}]}`, "stray-key"},
		{`"steps": [{"op": "trim", "column": "v", "separator": ";"}]`, "", rows},
		{`"steps": [{"op": "trim", "column": "v", "columns": ["v"], "as": "v"}]`, "", rows},
		{`"steps": [{"op": "filter", "column": "v", "test": "not-null", "value": "x"}]`, "", rows},
		{`"steps": []`, `{"id": "a", "from": "t", "plan": [{"op": "sort", "columns": ["v"], "ties": "rank"}]}`, rows},
	} {
		for version, want := range map[int]string{1: c.inFirst, 2: "stray-key"} {
			r := must.Get(recipe.Load(fmt.Appendf(nil, form, version, c.steps, c.analysis)))
			wantEqual(t, fmt.Sprint(version, c), outcome(load(r, files("t.csv", "id,v\n1,a\n1,b\n")...)), want)
		}
	}
}
