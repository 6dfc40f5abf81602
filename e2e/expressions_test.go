//go:build !js

package e2e

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"hiveprep/core/notice"
	"hiveprep/internal/recorded"
	"hiveprep/internal/selectlist"
)

// A form is one way to make a value of a sort. In it, <sort> stands for another value.
// Before ‖ are the forms that end an expression, and after it those that go deeper.
// They keep clear of the differences that docs/formulas.md lists.
var expressionForms = map[string]string{
	"bool": `bo ¦ (i > 3) ¦ (g = 'a') ‖
		<num> <cmp> <num> ¦ <exact> <cmp> <exact> ¦ <str> <cmp> <str> ¦ <time> <cmp> <time> ¦ <int> < <str> ¦
		<str> = <int> ¦ <time> <cmp> '2020-12-31' ¦ <bool> AND <bool> ¦ <bool> OR <bool> ¦ NOT <bool> ¦
		<str> IS NULL ¦ nullif(<int>, 7) IS NOT NULL ¦ <bool> IS NOT TRUE ¦
		<exact> BETWEEN <exact> AND <exact> ¦ <int> IN (0, 7, 100) ¦ <str> NOT IN ('a', '', 'hello') ¦
		<int> IN (<int>, <int>) ¦ <str> LIKE <like> ¦ <str> RLIKE <regex> ¦ array_contains(<list>, <str>) ¦
		CAST(<exact> AS boolean) ¦ if(<bool>, <bool>, <bool>)`,
	"int": `ti ¦ si ¦ i ¦ id ¦ st.age ¦ ints[1] ¦ m['a'] ¦ 0 ¦ 1 ¦ 3 ¦ -2 ¦ 100 ¦ CAST(2 AS tinyint) ‖
		<int> <op> <int> ¦ -(<int>) ¦ pmod(<int>, <int>) ¦ abs(<int>) ¦ <int> & <int> ¦ round(<int>, -1) ¦
		length(<str>) ¦ instr(<str>, <str>) ¦ locate(<str>, <str>, <small>) ¦ ascii(<str>) ¦
		find_in_set(<str>, <str>) ¦ size(<list>) ¦ hash(<exact>, <str>) ¦ year(<time>) ¦ quarter(<time>) ¦
		month(<time>) ¦ day(<time>) ¦ hour(<time>) ¦ minute(<time>) ¦ second(<time>) ¦ weekofyear(<time>) ¦
		dayofweek(<time>) ¦ datediff(<time>, <time>) ¦ CAST(<num> AS int) ¦ CAST(<str> AS smallint) ¦
		CAST(<bool> AS tinyint) ¦ coalesce(<int>, <int>) ¦ greatest(<int>, <int>) ¦ if(<bool>, <int>, <int>) ¦
		CASE <int> WHEN 7 THEN <int> WHEN 0 THEN <int> END`,
	"big": `bi ¦ CAST(5 AS bigint) ¦ 4000000000 ‖
		<big> <op> <int> ¦ <int> <op> <big> ¦ <big> DIV 7 ¦ <big> ^ <int> ¦ floor(<int> / 3) ¦ ceil(abs(<float>)) ¦
		unix_timestamp(<time>) ¦ CAST(<dec> AS bigint) ¦ CAST(<str> AS bigint) ¦ nvl(<big>, <int>)`,
	"dec": `de ¦ de ¦ wide ¦ 1.5 ¦ 0.25 ¦ -12.345 ‖
		<dec> <op> <exact> ¦ <exact> <op> <dec> ¦ <dec> / <exact> ¦ <exact> / <dec> ¦ -(<dec>) ¦ abs(<dec>) ¦
		round(<dec>, <small>) ¦ bround(<dec>, 1) ¦ floor(<dec>) ¦ ceil(<dec>) ¦ pmod(<dec>, <exact>) ¦
		CAST(<num> AS decimal(12,3)) ¦ CAST(<str> AS decimal(38,6)) ¦ least(<dec>, <exact>) ¦
		coalesce(<dec>, <exact>) ¦ CASE WHEN <bool> THEN <dec> ELSE <exact> END`,
	"float": `f ¦ d ¦ d ¦ 2.5D ¦ 1e-3 ‖
		<float> + <num> ¦ <num> - <float> ¦ <float> * <num> ¦ <num> / <float> ¦ <int> / <int> ¦ <str> + <num> ¦
		abs(<float>) ¦ round(<float>, <small>) ¦ bround(<float>) ¦ sqrt(<num>) ¦ sign(<float>) ¦
		CAST(<num> AS double) ¦ CAST(<num> AS float) ¦ CAST(<str> AS double) ¦ months_between(<time>, <time>) ¦
		if(<bool>, <float>, <num>) ¦ nvl(<float>, <num>)`,
	"inexact": `exp(<small>) ‖
		ln(<num>) ¦ log10(<num>) ¦ log2(<num>) ¦ log(<int>, <num>) ¦ pow(<num>, <small>) ¦ <float> % <int>`,
	"str": `s ¦ s ¦ g ¦ num ¦ st.name ¦ 'a' ¦ '' ¦ '12' ¦ 'l' ¦ '数据' ¦ ' x,y ' ‖
		concat(<str>, <plain>) ¦ <str> || <str> ¦ concat_ws(<str>, <str>, <str>) ¦ concat_ws('-', <list>) ¦
		lower(<str>) ¦ upper(<str>) ¦ initcap(<str>) ¦ trim(<str>) ¦ ltrim(<str>) ¦ rtrim(<chars>) ¦
		reverse(<str>) ¦ substr(<str>, <int> % 9) ¦ substr(<str>, <small>, <int>) ¦
		substring_index(<str>, <str>, <small>) ¦ lpad(<str>, id, <str>) ¦ rpad(<plain>, 6, <str>) ¦
		repeat(<str>, <small>) ¦ replace(<str>, 'l', <str>) ¦ translate(<str>, <str>, <str>) ¦
		regexp_replace(<str>, <regex>, '[$0]') ¦ regexp_extract(<str>, <regex>, 0) ¦ <list>[1] ¦ md5(<str>) ¦
		hex(<str>) ¦ hex(<int>) ¦ format_number(<dec>, 2) ¦ CAST(<plain> AS string) ¦
		substr(CAST(<time> AS string), 1, 13) ¦ date_format(<time>, <format>) ¦
		from_unixtime(<int> + 1, <format>) ¦ add_months(<time>, <small>) ¦ last_day(<time>) ¦
		next_day(<time>, 'WE') ¦ trunc(<time>, 'MM') ¦ nullif(<str>, <str>) ¦ coalesce(<str>, <str>) ¦
		least(<str>, <str>) ¦ if(<bool>, <str>, <exact>) ¦
		CASE WHEN <bool> THEN <str> WHEN <bool> THEN <str> END`,
	"chars": `c ¦ vc ‖
		CAST(<plain> AS varchar(4)) ¦ CAST(<str> AS char(3)) ¦ upper(<chars>) ¦ concat(<chars>, <chars>)`,
	"date": `dt ¦ dt ¦ DATE '2020-12-31' ‖
		to_date(<time>) ¦ CAST(<time> AS date) ¦ date_add(<time>, <small>) ¦ date_sub(<time>, ti) ¦
		<date> + INTERVAL 13 MONTH ¦ to_date(last_day(<time>)) ¦ coalesce(<date>, <date>)`,
	"stamp": `ts ¦ ts ¦ TIMESTAMP '2021-01-03 08:05:09' ‖
		CAST(<time> AS timestamp) ¦ <time> - INTERVAL 100 HOUR ¦ from_utc_timestamp(<time>, 'GMT+08:00') ¦
		to_utc_timestamp(<time>, 'GMT-03:30') ¦ greatest(<stamp>, <time>) ¦
		CAST(concat(substr(CAST(<stamp> AS string), 1, 16), ':00') AS timestamp) ¦ if(<bool>, <stamp>, <time>)`,
	"list": `strs ¦ sort_array(map_keys(m)) ‖
		split(<str>, <regex>) ¦ array(<str>, <str>) ¦ sort_array(<list>) ¦ map_values(map(1, <str>))`,

	"exact": `<int> ¦ <int> ¦ <big> ¦ <dec> ¦ <dec>`,
	"num":   `<exact> ¦ <exact> ¦ <float>`,
	"time":  `<date> ¦ <stamp>`,
	"plain": `<str> ¦ <exact> ¦ <time> ¦ <chars>`,
	"any": `<bool> ¦ <bool> ¦ <int> ¦ <big> ¦ <dec> ¦ <dec> ¦ <float> ¦ <str> ¦ <str> ¦ <chars> ¦ <time> ¦
		<list> ¦ <inexact>`,

	"cmp":    `= ¦ != ¦ < ¦ <= ¦ > ¦ >= ¦ <=>`,
	"op":     `+ ¦ - ¦ * ¦ %`,
	"small":  `-2 ¦ -1 ¦ 0 ¦ 1 ¦ 2 ¦ 3`,
	"like":   `'%l%' ¦ 'a%' ¦ '_' ¦ '%2' ¦ '%_,%' ¦ '__据%'`,
	"regex":  `'l+' ¦ '\\d' ¦ '^.' ¦ '[,;]' ¦ '\\s+$' ¦ '[^a-z]+' ¦ '(e|o).'`,
	"format": `'yyyy-MM' ¦ 'YYYY-ww' ¦ 'HH:mm' ¦ 'E h a' ¦ 'D ss.SSS'`,
}

var (
	sortInForm    = regexp.MustCompile(`<[a-z]+>`)
	awkwardColumn = regexp.MustCompile(`[^'\\]\b(id|g|bo|ti|si|i|bi|f|d|de|wide|s|num|c|vc|dt|ts|ints|strs|m|st)\b`)
)

func randomExpression(random *rand.Rand, sort string, depth int) string {
	forms, deeper, isValue := strings.Cut(expressionForms[sort], "‖")
	goesDeeper := isValue && random.IntN(4) < 2*depth
	if goesDeeper {
		forms, depth = deeper, depth-1
	}
	choices := strings.Split(forms, "¦")
	form := strings.TrimSpace(choices[random.IntN(len(choices))])
	text := sortInForm.ReplaceAllStringFunc(form, func(inner string) string {
		return randomExpression(random, strings.Trim(inner, "<>"), depth)
	})
	switch {
	case !goesDeeper:
		return text
	case !awkwardColumn.MatchString(" " + text):
		// Hive's planner folds constants, and does not always keep their meaning.
		return randomExpression(random, sort, depth+1)
	}
	return "(" + text + ")"
}

func TestRandomExpressions(t *testing.T) {
	withRecordedTables(t, func(t *testing.T, ask func(string) *recorded.Result) {
		compareRandomExpressions(t, ask, 1, orAll(150, 2000))
	})
}

func compareRandomExpressions(t *testing.T, ask func(string) *recorded.Result, seed uint64, count int) {
	const batch = 25
	random, awkward := rand.New(rand.NewPCG(seed, 1)), selectlist.Awkward()
	for done := 0; done < count; done += batch {
		// The least and greatest values come into every fourth batch.
		from, hasExtremes := " FROM awkward WHERE id NOT IN (10, 11)", done%(4*batch) == 0
		if hasExtremes {
			from = " FROM awkward"
		}
		var items []string
		for len(items) < batch {
			item := randomExpression(random, "any", 2+random.IntN(2))
			_, _, err := selectlist.Run("SELECT "+item+from, awkward)
			refusal, _ := errors.AsType[*notice.Notice](err)
			switch {
			case refusal != nil && refusal.ID == notice.IntegerOverflow:
			case hasExtremes && usesExtremesBadly.MatchString(item):
			case err != nil:
				t.Fatalf("%s: %v", item, err)
			default:
				items = append(items, item)
			}
		}
		compareItems(t, ask, items, from)
	}
}

// usesExtremesBadly matches what would leave the calendar, or round at a 38th digit.
var usesExtremesBadly = regexp.MustCompile(`\b(dt|ts|wide)\b`)

// compareItems halves a batch that Hive refuses, until it has the expression at fault.
func compareItems(t *testing.T, ask func(string) *recorded.Result, items []string, from string) {
	query := "SELECT id, " + strings.Join(items, ", ") + from
	want := ask(query)
	if want.Types == nil && len(items) > 1 {
		compareItems(t, ask, items[:len(items)/2], from)
		compareItems(t, ask, items[len(items)/2:], from)
		return
	}
	if strings.Contains(want.Reason, "AssertionError") {
		t.Logf("Hive's planner crashes on %s", items[0])
		return
	}
	columns, vectors, err := selectlist.Run(query, selectlist.Awkward())
	if err != nil {
		t.Fatal(err)
	}
	for _, difference := range selectlist.Differences(query, recorded.ResultOf(columns, vectors), want) {
		t.Error(difference)
	}
}
