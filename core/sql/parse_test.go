package sql_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/internal/must"
	"hiveprep/words"
)

// marked is the text with « and » round the place of a fault.
func marked(text string, err error) string {
	args := notice.From(err, "").Args
	start, end := must.Get(strconv.Atoi(args["start"])), must.Get(strconv.Atoi(args["end"]))
	return text[:start] + "«" + text[start:end] + "»" + text[end:]
}

var faults = []struct{ text, says string }{
	{"«»", "ends where SELECT should"},
	{"select a, «from» t", "Expected a column or a value, but found from."},
	{"select a b «c»", "Expected the end, but found c."},
	{"select 1; «select» 2", "Expected the end"},
	{"select (1«»", "ends where ) should"},
	{"select 1 < 2 «<» 3", "found <"},
	{"select 1 = «not» 2", "reserved"},
	{"select a is «1»", "Expected NULL"},
	{"select t.«Date» from t", "write `Date`"},
	{"select 1 from t limit «-»1", "a whole number"},
	{"select 1 limit 1 «union» select 2", "found union"},
	{"select 1 from t lateral view «1»", "a function"},
	{"select cast(1 as «array»<int>)", "a type"},
	{"select cast(1 as «decimal(39)»)", "decimal(39,0) is out of range"},
	{"select interval 1 «week»", "a unit"},
	{"select interval «a» day", "a value in brackets"},
	{"select «'a\\'»", "This ' is never closed"},
	{"select «`a»\n`", "This ` is never closed"},
	{"select 1 «/* a»", "This /* is never closed"},
	{"select a«，»b", "， is a full-width or typographic character. Type , instead."},
	{"select count«（»*)", "Type ( instead"},
	{"select «‘»a’", "Type ' instead"},
	{"select«\u3000»1", "special space"},
	{"select 1 as «总分2» from t", "`总分2` for a name"},
	{"select «$»{a}", "$ has no meaning"},
	{"select «128Y»", "128Y is not a valid tinyint"},
	{"select «1e39BD»", "not a valid decimal"},
	{"select «date '2021-02-29'»", "not a valid date"},
	{"select 1 from «(select 1)» where true", "needs a name"},
	{"select 1 group by a grouping sets ((a, «b»))", "b is in GROUPING SETS"},
	{"select 1 group «by cube(1,2,3,4,5,6,7,8,9,10,11,12,13)»", "at most 12 keys"},
	{"select sum(1) over («rows 1 following»)", "no rows"},
	{"select «transform»(a) using 'cat'", "TRANSFORM is not supported"},
	{"«update» t set a = 1", "UPDATE is not"},
	{"with «recursive» a as (select 1) select 1", "RECURSIVE is not"},
	{"select 1 from t «tablesample»(1 rows)", "TABLESAMPLE is not"},
	{"select 1 from t «natural join» u", "NATURAL JOIN is not"},
	{"select 1 from t «left anti join» u", "LEFT ANTI JOIN is not"},
	{"select 1 from t join («u join v»)", "JOIN (… JOIN …) is not"},
	{"select 1 > «all» (select 1)", "ANY/ALL is not"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		text := strings.NewReplacer("«", "", "»", "").Replace(c.text)
		_, err := sql.ParseQuery(text)
		if err == nil {
			t.Errorf("%s is accepted", text)
			continue
		}
		says := words.English.Notice(notice.From(err, ""))
		if marked(text, err) != c.text || !strings.Contains(says, c.says) {
			t.Errorf("%s: %s", marked(text, err), says)
		}
	}
}

func TestDepthIsLimited(t *testing.T) {
	for _, shape := range [][4]string{ // the start, what repeats before the middle, the middle, what repeats after it
		{"select ", "(", "1", ")"},
		{"select ", "f(", "1", ")"},
		{"select ", "not ", "1", ""},
		{"select ", "- ", "1", ""},
		{"select ", "", "1", " + 1"},
		{"select ", "", "1", " and 1"},
		{"select ", "", "a", ".b"},
		{"select ", "(", "1", " + 1 + 1)"},
		{"", "(", "select 1", ")"},
		{"", "", "select 1", " union select 1"},
		{"select 1 from ", "(", "t", ")"},
		{"select 1 from ", "", "t", ", t"},
		{"select 1 from ", "", "t", " lateral view f() t"},
		{"select 1 from ", "(select 1 from ", "t", ") t"},
	} {
		for times, isDeep := range map[int]bool{sql.MaxDepth / 4: false, sql.MaxDepth: true, 20_000: true} {
			before, after := strings.Repeat(shape[1], times), strings.Repeat(shape[3], times)
			_, err := sql.ParseQuery(shape[0] + before + shape[2] + after)
			if isDeep != (err != nil) || isDeep && notice.From(err, "").ID != notice.SQLTooDeep {
				t.Errorf("%q %d times: %v", shape, times, err)
			}
		}
	}
	chain := strings.Repeat(" + 1", sql.MaxDepth*2/3)
	if _, err := sql.ParseExpr("(1" + chain + ")" + chain); err == nil {
		t.Error("a chain on top of a chain is accepted")
	}
	if _, err := sql.ParseExpr("1 in (1" + strings.Repeat(", 1 + 1", 5000) + ")"); err != nil {
		t.Errorf("a long list: %v", err)
	}
}

func TestLex(t *testing.T) {
	const text = "Select 01_a,1.5e3BD<=>`b` -- c\n'd'，\"e"
	var got []string
	for _, token := range sql.Lex(text) {
		got = append(got, fmt.Sprint(token.Kind, " ", text[token.Start:token.End]))
	}
	if want := "2 Select|1 01_a|6 ,|5 1.5e3BD|6 <=>|3 `b`|7 -- c|4 'd'|9 ，|8 \"e|0 "; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

const everyNode = "case a when (b + 1) * 2 then cast(c.d as int) else e in (select x) end" +
	" or sum(interval (f) day) over (partition by g order by h)"

func TestWalkGivesPlaces(t *testing.T) {
	var got []string
	sql.Walk(must.Get(sql.ParseExpr(everyNode)), func(e sql.Expr) bool {
		got = append(got, everyNode[e.Where().Start:e.Where().End])
		_, isCast := e.(*sql.Cast)
		return !isCast
	})
	want := "a|(b + 1) * 2|b + 1|b|1|2|cast(c.d as int)|e in (select x)|e|" +
		"sum(interval (f) day) over (partition by g order by h)|interval (f) day|f|g|h"
	if strings.Join(got[2:], "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestRewriteCopies(t *testing.T) {
	e := must.Get(sql.ParseExpr(everyNode))
	before := sql.PrintExpr(e)
	rewritten := sql.Rewrite(e, func(e sql.Expr) sql.Expr {
		if name, isName := e.(*sql.Name); isName {
			name.Name = "z"
		}
		return e
	})
	want := "case z when (z + 1) * 2 then cast(z.d as int) else z in (select x) end" +
		" or sum(interval (z) day) over (partition by z order by z)"
	if sql.PrintExpr(rewritten) != sql.PrintExpr(must.Get(sql.ParseExpr(want))) || sql.PrintExpr(e) != before {
		t.Errorf("%s became %s", sql.PrintExpr(e), sql.PrintExpr(rewritten))
	}
}
