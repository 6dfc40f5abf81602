package expr_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
	"hiveprep/internal/must"
	"hiveprep/internal/selectlist"
	"hiveprep/words"
)

func formula(text string) *expr.Expr { return bind(must.Get(sql.ParseExpr(text))) }

// over gives every column the same values.
func over(v *table.Vector) expr.Input {
	return expr.Input{Rows: v.Len(), Column: func(int) *table.Vector { return v }}
}

func cell(v *table.Vector, row int) string { return *cmp.Or(v.Cell(row), new("NULL")) }

func TestRefusalsNameTheirCauseAndPlace(t *testing.T) {
	for text, want := range map[string]string{
		"1 + lenngth(s)":            "lenngth(s): There is no function called lenngth. The nearest is length.",
		"cuont(i)":                  "cuont(i): There is no function called cuont. The nearest is count.",
		"abs(sum(i))":               "sum(i): sum works on several rows",
		"upper(nope)":               "nope: There is no column called nope.",
		"1 + year(i)":               "year(i): Argument 1 of year must be date, not int.",
		"lpad(s)":                   "lpad(s): lpad does not take 1 argument. An example: lpad('7', 3, '0')",
		"bo OR bi = s":              "bi = s: Hive refuses to compare a bigint with a string",
		"s RLIKE 'a(?!b)'":          "s RLIKE 'a(?!b)': The regular expression a(?!b) has a look-ahead",
		`split(s, '(a)\\1')`:        `split(s, '(a)\\1'): The regular expression (a)\1 has a back-reference`,
		"abs(i) OVER ()":            "abs(i) OVER (): OVER cannot be used here.",
		"INTERVAL 1 DAY - dt":       "INTERVAL 1 DAY: An INTERVAL can only be added",
		"dt + INTERVAL 'x' DAY":     "dt + INTERVAL 'x' DAY: x cannot be held as INTERVAL day.",
		"date_format(ts, 'yyyy-q')": "date_format(ts, 'yyyy-q'): yyyy-q is not a format",
	} {
		_, err := expr.Bind(must.Get(sql.ParseExpr(text)), selectlist.Scope(awkward))
		refusal, isRefusal := errors.AsType[*notice.Notice](err)
		if !isRefusal {
			t.Errorf("%s: %v", text, err)
			continue
		}
		var start, end int
		must.Get(fmt.Sscan(refusal.Args["start"]+" "+refusal.Args["end"], &start, &end))
		if got := text[start:end] + ": " + words.English.Notice(refusal); !strings.HasPrefix(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{
		"repeat(s, 2000000000)", "space(2147483647)", "lpad(s, 2000000000, 'x')", "rpad(s, id * 100000000, g)",
		"replace(space(60000), ' ', space(60000))", "regexp_replace(space(9000), ' ', space(9000))",
		"concat_ws(space(100000), split(space(1000), ''))",
	} {
		_, _, err := selectlist.Run("SELECT "+text+" FROM awkward", awkward)
		if notice.From(err, "").ID != notice.TextTooLong {
			t.Errorf("%s: %v", text, err)
		}
	}
	_, _, err := selectlist.Run("SELECT concat(s"+strings.Repeat(", space(1000000)", 30)+") FROM awkward", awkward)
	if notice.From(err, "").ID != notice.TextTooLong {
		t.Errorf("many long arguments: %v", err)
	}
	doubling := "bo"
	for range 40 {
		doubling = "(" + doubling + ") BETWEEN false AND true"
	}
	_, err = expr.Bind(must.Get(sql.ParseExpr(doubling)), selectlist.Scope(awkward))
	if err == nil || notice.From(err, "").ID != notice.ExpressionTooLarge {
		t.Error(err)
	}
}

// Every function meets every pair of types. It may refuse, but it must not panic or lie about its type.
func TestAnyArguments(t *testing.T) {
	operands := []*expr.Expr{formula("NULL"), formula("'a'"), formula("-1")}
	for id, column := range awkward.Columns {
		if !slices.Contains([]string{"id", "g", "si", "i", "num", "vc"}, column.Name) {
			operands = append(operands, expr.Column(id, column.Type))
		}
	}
	in := input(table.Sequence(awkward.Vectors[0].Len()), (*table.Vector).Flat)
	for _, f := range expr.Functions() {
		try := func(args ...*expr.Expr) {
			e, err := expr.Call(f.Name, args...)
			if err != nil {
				return
			}
			if v, err := e.Eval(in); err == nil && (v.Type != e.Type || v.Len() != in.Rows) {
				t.Errorf("%s gives %d rows of %v", e.Key(), v.Len(), v.Type)
			}
		}
		try()
		for _, a := range operands {
			try(a)
			for _, b := range operands {
				try(a, b)
				try(a, b, a)
				try(a, b, b)
			}
		}
	}
}

func TestAnUnusedEntryCannotFail(t *testing.T) {
	entries := &table.Vector{Type: table.Int.Type(), Ints: []int64{1, 1<<31 - 1}}
	codes := make([]uint32, 9000)
	if v, err := formula("i + 1").Eval(over(entries.WithCodes(codes))); err != nil || cell(v, 8999) != "2" {
		t.Error(err)
	}
	codes[8999] = 1
	if _, err := formula("i + 1").Eval(over(entries.WithCodes(codes))); err == nil {
		t.Error("the last row does not overflow")
	}
}

func TestResultsKeepCodesAndBuffers(t *testing.T) {
	texts := table.Texts("a?x", "b", "c?y")
	coded := texts.WithCodes(slices.Repeat([]uint32{2, 0, 1}, 3000))
	if v := must.Get(formula("upper(concat(s, s))").Eval(over(coded))); v.Entries() != 3 || cell(v, 0) != "C?YC?Y" {
		t.Errorf("%d entries, %s", v.Entries(), cell(v, 0))
	}
	v := must.Get(formula("substring_index(trim(s), '?', 1)").Eval(over(coded.Flat(nil))))
	if &v.Buf[0] != &texts.Buf[0] || cell(v, 8997) != "c" {
		t.Errorf("the text was copied, or is %s", cell(v, 8997))
	}
}

func TestEachPeriodIsWorkedOutOnce(t *testing.T) {
	times := &table.Vector{Type: table.Timestamp.Type()}
	for second := range int64(86400) { // half a day to each side of 1970
		times.Ints = append(times.Ints, (second-43200)*table.Second+1)
	}
	for text, periods := range map[string]int{
		"year(ts) * 100 + month(ts)": 2, "CAST(ts AS date)": 2, "hour(ts)": 24, "date_format(ts, 'HH:mm')": 1440,
		"CAST(concat(substr(CAST(ts AS string), 1, 13), ':00:00') AS timestamp)": 24,
		"to_date(from_utc_timestamp(ts, 'GMT+12'))":                              1,
	} {
		v := must.Get(formula(text).Eval(over(times)))
		if v.Codes == nil || v.Entries() != periods+1 { // one is for NULL
			t.Errorf("%s has %d entries", text, v.Entries())
		}
		for row := 0; row < times.Len(); row += 599 {
			one := expr.Constant(times.Slice(row, row+1))
			want := formula(text).Replace(func(*expr.Expr) *expr.Expr { return one }).Value
			if cell(v, row) != cell(want, 0) {
				t.Fatalf("%s of %s is %s, not %s", text, cell(times, row), cell(v, row), cell(want, 0))
			}
		}
	}
}

func TestSeededNumbersGoOnAcrossChunks(t *testing.T) {
	v := must.Get(formula("rand(1)").Eval(expr.Input{Rows: 10000}))
	if distinct := slices.Compact(slices.Sorted(slices.Values(v.Ints))); len(distinct) != 10000 {
		t.Errorf("%d distinct numbers", len(distinct))
	}
}

func TestKeys(t *testing.T) {
	if a, b := formula("UCASE(s || 'a')"), formula("upper(concat(s, 'a'))"); a.Key() != b.Key() {
		t.Errorf("%s is not %s", a.Key(), b.Key())
	}
	seen := map[string]string{}
	for _, text := range []string{
		"1", "1L", "'1'", "NULL", "'null'", "CAST(NULL AS string)", "''", "i + 1", "i + 2", "1 + i", "si + 1",
		"st.name",
		"CAST(de AS int)", "CAST(de AS bigint)", "dt + INTERVAL 1 DAY", "dt + INTERVAL 1 HOUR", "dt - INTERVAL 1 DAY",
		"concat(s, space(300), 'a')", "concat(s, space(300), 'b')",
	} {
		if other, isSeen := seen[formula(text).Key()]; isSeen {
			t.Errorf("%s has the key of %s", text, other)
		}
		seen[formula(text).Key()] = text
	}
}

func TestBothSidesOfAnEqualityMatch(t *testing.T) {
	for i, a := range awkward.Columns {
		for k, b := range awkward.Columns {
			for _, name := range []string{"=", "<=>"} {
				e, err := expr.Call(name, expr.Column(i, a.Type), expr.Column(k, b.Type))
				if err == nil && !e.Args[0].Type.Matches(e.Args[1].Type) {
					t.Errorf("%s", e.Key())
				}
			}
		}
	}
}

func TestClockAndChance(t *testing.T) {
	if e := formula("year(current_date) + i"); !e.IsClock() || e.IsVolatile() {
		t.Error("a folded clock is forgotten")
	}
	if e := formula("floor(rand() * 6)"); e.IsClock() || !e.IsVolatile() || e.Value != nil {
		t.Error("rand is folded")
	}
	now := time.Date(2024, 3, 16, 1, 2, 3, 0, time.FixedZone("", 8*3600))
	node := must.Get(sql.ParseExpr("concat(current_date, ' ', current_timestamp, ' ', unix_timestamp())"))
	e := must.Get(expr.Bind(node, expr.At(now, selectlist.Scope(awkward))))
	if got := cell(e.Value, 0); got != "2024-03-16 2024-03-16 01:02:03 1710522123" || !e.IsClock() {
		t.Error(got)
	}
}

func TestGoroutinesShareAnExpression(t *testing.T) {
	e := formula("if(s RLIKE g OR i IN (3, 100), date_format(ts, 'MMM'), regexp_replace(s, 'l+', num))")
	rows := slices.Repeat(table.Sequence(12), 400)
	want := must.Get(e.Eval(input(rows, nil)))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			in := input(rows, (*table.Vector).Flat)
			in.Arena = new(table.Arena)
			for range 3 { // an arena hands out used memory from its second round
				in.Arena.Reset()
				got := must.Get(e.Eval(in))
				for row := range rows {
					if cell(got, row) != cell(want, row) {
						t.Errorf("row %d is %s, not %s", row, cell(got, row), cell(want, row))
						return
					}
				}
			}
		})
	}
	group.Wait()
}
