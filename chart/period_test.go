package chart_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"hiveprep/chart"
	"hiveprep/core/answer"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/unpack"
	"hiveprep/internal/must"
	"hiveprep/words"
)

var english = words.ByTag("en")

// answered runs a job on one file, and returns an answer as the page gets it: through JSON.
func answered(r *recipe.Recipe, file, id string) (*recipe.Recipe, *answer.Answer) {
	ctx, scratch := context.Background(), source.InMemory(1<<30)
	host := &job.Host{Unpack: unpack.Into(scratch, unpack.MaxWorkbook), Scratch: scratch, Workers: 1}
	j := must.Get(host.Load(ctx,
		job.Request{Files: []source.File{source.FromBytes("t.csv", []byte(file))}, Recipe: r}, nil))
	var answers []answer.Answer
	must.Do(json.Unmarshal(must.Get(json.Marshal(must.Get(j.Answers(ctx)))), &answers))
	answer := &answers[slices.IndexFunc(answers, func(a answer.Answer) bool { return a.ID == id })]
	if answer.Problem != nil {
		panic(answer.Problem)
	}
	return j.Recipe, answer
}

// A lineCase is a line of the column v, over a table whose columns are x, n and g.
type lineCase struct {
	x           string // its type
	rows        string // with a semicolon between them
	steps       string
	earlier     string // the plan of an analysis that this one builds on
	plan        string
	label       string // x if it is empty
	panel, want string
}

func (c lineCase) run() (*recipe.Recipe, *answer.Answer) {
	if c.label == "" {
		c.label = "x"
	}
	file := fmt.Sprintf(`{"hiveprep": 1, "saved": true,
		"tables": [{"name": "t", "layout": {"delimiter": ",", "header": true, "minFields": 1}, "steps": [%s], "columns": [
			{"name": "x", "type": %q}, {"name": "n", "type": "int"}, {"name": "g", "type": "string"}]}],
		"analyses": [{"id": "earlier", "from": "t", "plan": [%s]}, {"id": "line", "from": "earlier", "plan": [%s],
			"chart": {"kind": "line", "label": %s, "value": "v", "panel": %q}}]}`,
		c.steps, c.x, c.earlier, c.plan, recipe.Key(strings.Fields(c.label)), c.panel)
	return answered(must.Get(recipe.Load([]byte(file))), "x,n,g\n"+strings.ReplaceAll(c.rows, ";", "\n")+"\n", "line")
}

func panelsOf(r *recipe.Recipe, answer *answer.Answer) []chart.Panel {
	return chart.Panels(english, r.Analysis(answer.ID).Chart, answer)
}

func derive(part, as string) string {
	return fmt.Sprintf(`{"op": "derive", "column": "x", "part": %q, "as": %q}`, part, as)
}

// group totals n, as v.
func group(function string, keys ...string) string {
	return fmt.Sprintf(`{"op": "group", "columns": %s, "totals": [{"function": %q, "column": "n", "as": "v"}]}`,
		recipe.Key(keys), function)
}

func per(part, function string) string { return derive(part, "x") + "," + group(function, "x") }

// spelled lists the points, with those that are no rows in brackets.
func spelled(panels []chart.Panel) string {
	var all []string
	for _, panel := range panels {
		var points []string
		for _, p := range panel.Points {
			text := p.Label + "=" + p.Amount
			if p.Row == chart.NoRow {
				text = "[" + text + "]"
			}
			points = append(points, text)
		}
		all = append(all, strings.TrimPrefix(panel.Title+": "+strings.Join(points, " "), ": "))
	}
	return strings.Join(all, "; ")
}

func TestEmptyPeriods(t *testing.T) {
	const numbers, months = "1,5;1,5;2,1;4,7", "2023-11-30,2;2024-03-01,3"
	const overMonths = "2023-11-01=2 [2023-12-01=0] [2024-01-01=0] [2024-02-01=0] 2024-03-01=3"
	for name, c := range map[string]lineCase{
		"minutes": {x: "timestamp", rows: "1969-12-31 23:58:30,1;1970-01-01 00:01:00,1", plan: per("minute-start", "count"),
			want: "1969-12-31 23:58=1 [1969-12-31 23:59=0] [1970-01-01 00:00=0] 1970-01-01 00:01=1"},
		"hours": {x: "timestamp", rows: "2024-01-01 00:10:00,4;2024-01-01 02:00:00,6", plan: per("hour-start", "sum"),
			want: "2024-01-01 00:00=4 [2024-01-01 01:00=0] 2024-01-01 02:00=6"},
		"days": {x: "date", rows: "2024-02-28,1;2024-03-01,1", plan: per("date", "distinct"),
			want: "2024-02-28=1 [2024-02-29=0] 2024-03-01=1"},
		"months": {x: "date", rows: months, plan: per("month-start", "sum"), want: overMonths},
		"uneven months, none empty": {x: "date", rows: "2023-01-31,1;2023-02-28,2;2023-03-31,3;2023-04-01,4",
			plan: per("month-start", "sum"), want: "2023-01-01=1 2023-02-01=2 2023-03-01=3 2023-04-01=4"},
		"years": {x: "date", rows: "2021-05-05,1;2023-01-01,1", plan: per("year", "count"), want: "2021=1 [2022=0] 2023=1"},

		"a renamed row step": {x: "date", rows: months, label: "m", plan: group("sum", "m"), want: overMonths,
			steps: derive("month-start", "x") + `, {"op": "rename", "column": "x", "as": "m"}`},
		"an earlier analysis": {x: "date", rows: months, earlier: per("month-start", "sum"),
			plan: `{"op": "sort", "columns": ["x"]}`, want: overMonths},
		"a label that is looked up": {x: "date", rows: months, steps: derive("month-start", "m"), label: "m",
			want: overMonths,
			plan: `{"op": "lookup", "table": "t", "columns": ["n"], "keys": ["n"], "bring": ["m"]},` + group("sum", "m")},
		"a date and an hour": {x: "timestamp", rows: "2024-01-01 23:00:00,1;2024-01-02 01:00:00,2", label: "d h",
			plan: derive("date", "d") + "," + derive("hour", "h") + "," + group("sum", "d", "h"),
			want: "2024-01-01 23:00=1 [2024-01-02 00:00=0] 2024-01-02 01:00=2"},
		"a file's own year and month": {x: "int", rows: "2023,12;2024,2", label: "year month",
			plan:  group("count", "year", "month"),
			steps: `{"op": "rename", "column": "x", "as": "year"}, {"op": "rename", "column": "n", "as": "month"}`,
			want:  "2023-12=1 [2024-01=0] 2024-02=1"},
		"a thirteenth month": {x: "int", rows: "2023,13;2024,3", label: "year month", plan: group("count", "year", "month"),
			steps: `{"op": "rename", "column": "x", "as": "year"}, {"op": "rename", "column": "n", "as": "month"}`,
			want:  "2023-13=1 2024-03=1"},
		"a year and a quarter": {x: "int", rows: "2023,4;2024,1", label: "x n", plan: group("count", "x", "n"),
			want: "2023-04=1 2024-01=1"},

		"plain dates": {x: "date", rows: "2024-01-30,1;2024-02-01,2", plan: group("sum", "x"),
			want: "2024-01-30=1 [2024-01-31=0] 2024-02-01=2"},
		"plain firsts of months": {x: "date", rows: "2024-01-01,1;2024-02-01,2;2024-04-01,3", plan: group("sum", "x"),
			want: "2024-01-01=1 2024-02-01=2 [2024-03-01=0] 2024-04-01=3"},
		"plain hours": {x: "timestamp", rows: "2024-01-01 01:00:00,1;2024-01-01 03:00:00,2", plan: group("sum", "x"),
			want: "2024-01-01 01:00=1 [2024-01-01 02:00=0] 2024-01-01 03:00=2"},
		"plain numbers": {x: "int", rows: numbers, plan: group("sum", "x"), want: "1=10 2=1 [3=0] 4=7"},
		"decimals":      {x: "decimal(4,1)", rows: "1.5,1;4.5,2", plan: group("sum", "x"), want: "1.5=1 4.5=2"},
		"text":          {x: "string", rows: "a,1;c,2", plan: group("sum", "x"), want: "a=1 c=2"},

		"a maximum":    {x: "int", rows: numbers, plan: group("max", "x"), want: "1=5 2=1 [3=—] 4=7"},
		"a NULL sum":   {x: "int", rows: "1,1;2,;4,1", plan: group("sum", "x"), want: "1=1 2=— [3=0] 4=1"},
		"a NULL label": {x: "int", rows: "1,1;,9;3,1", plan: group("sum", "x"), want: "1=1 [2=0] 3=1 NULL=9"},
		"a maximum of counts": {x: "int", rows: numbers, plan: group("max", "x"), want: "1=2 2=1 [3=—] 4=1",
			earlier: `{"op": "group", "columns": ["x", "g"], "totals": [{"function": "count", "as": "n"}]}`},
		"groups that were filtered out": {x: "int", rows: numbers, earlier: group("sum", "x"),
			plan: `{"op": "filter", "column": "v", "test": ">", "value": "1"}`, want: "1=10 [2=—] [3=—] 4=7"},
		"groups outside the top": {x: "int", rows: numbers, earlier: group("sum", "x"),
			plan: `{"op": "top", "column": "v", "lowest": true, "n": 2, "ties": "rank"}`, want: "2=1 [3=—] 4=7"},
		"a range of keys": {x: "int", rows: numbers, earlier: group("sum", "x"),
			plan: `{"op": "filter", "column": "x", "test": ">", "value": "1"}`, want: "2=1 [3=0] 4=7"},

		"panels": {x: "int", rows: "1,1,a;3,2,a;2,3,b", plan: group("sum", "g", "x"), panel: "g",
			want: "a: 1=1 [2=0] 3=2; b: [1=0] 2=3 [3=0]"},
		"panels by turns": {x: "int", rows: "1,1,a;3,2,a;2,3,b", plan: group("min", "x", "g"), panel: "g",
			want: "a: 1=1 [2=—] 3=2; b: [1=—] 2=3 [3=—]"},

		"years of minutes": {x: "timestamp", rows: "2001-01-01 00:00:00,1;2024-01-01 00:00:00,1",
			plan: per("minute-start", "count"),
			want: "2001-01-01 00:00=1 [2001-01-01 00:01=0] [2023-12-31 23:59=0] 2024-01-01 00:00=1"},
		"every bigint": {x: "bigint", rows: "-9223372036854775807,1;9223372036854775807,2", plan: group("sum", "x"),
			want: "-9223372036854775807=1 [-9223372036854775806=0] [9223372036854775806=0] 9223372036854775807=2"},
	} {
		t.Run(name, func(t *testing.T) {
			defer must.Contain(t)
			if got := spelled(panelsOf(c.run())); got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}

// attributes lists an attribute's values among the nodes of a drawing that have a class, or among all for "".
func attributes(n chart.Node, class, name string) (values []string) {
	attrs := map[string]string{}
	for pair := range slices.Chunk(n.Attrs, 2) {
		attrs[pair[0]] = pair[1]
	}
	if value, has := attrs[name]; has && (class == "" || attrs["class"] == class) {
		values = append(values, value)
	}
	for _, child := range n.Children {
		values = append(values, attributes(child, class, name)...)
	}
	return values
}

func drawn(r *recipe.Recipe, answer *answer.Answer) chart.Node {
	svg, _ := chart.Draw(recipe.Line, panelsOf(r, answer)[0], "", 80)
	return svg
}

func wantAttributes(t *testing.T, svg chart.Node, class, name string, want ...string) {
	t.Helper()
	if got := attributes(svg, class, name); !slices.Equal(got, want) {
		t.Errorf("%s of %q:\n got %q\nwant %q", name, class, got, want)
	}
}

// In these drawings x goes from 0 to 1000, and y from 296 at zero to 18 at the top.

func TestOutageInALog(t *testing.T) {
	var log strings.Builder
	for _, hour := range []int{0, 1, 10} {
		fmt.Fprintf(&log, "192.0.2.1 - - [10/Aug/2020:%02d:30:00 +0800] \"GET / HTTP/1.1\" 500 5 \"-\" \"-\"\n", hour)
	}
	r, requests := answered(nil, log.String(), "requests-per-hour")
	if len(requests.Rows) != 3 || requests.Total != 3 {
		t.Errorf("the answer has %d of %d rows", len(requests.Rows), requests.Total)
	}
	svg := drawn(r, requests)
	wantAttributes(t, svg, "trace", "d",
		"M0 18L100 18L200 296L300 296L400 296L500 296L600 296L700 296L800 296L900 296L1000 18")
	wantAttributes(t, svg, "", "data-row", "0", "1", "2")

	svg = drawn(answered(nil, log.String(), "error-share"))
	wantAttributes(t, svg, "trace", "d", "M0 18L100 18M1000 18")
	wantAttributes(t, svg, "area", "d", "M0 296L0 18L100 18L100 296ZM1000 296L1000 18L1000 296Z")
	wantAttributes(t, svg, "", "data-row", "0", "1", "2")
}

func TestRetailMonthsAreSpacedByTime(t *testing.T) {
	r, answer := answered(nil, "transaction_id,customer_id,store_id,price,product,date,time\n"+
		"1,1,1,4,Tea,2022-12-05,8:18\n2,1,1,4,Tea,2023-01-05,8:18\n3,1,1,2,Tea,2023-03-05,8:18\n", "revenue-by-month")
	if got, want := spelled(panelsOf(r, answer)), "2022-12=4.00 2023-01=4.00 [2023-02=0] 2023-03=2.00"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	// The months have 31, 31 and 28 days.
	wantAttributes(t, drawn(r, answer), "trace", "d", "M0 18L344.44 18L688.89 296L1000 157")
}

func TestNullBreaksAnyLine(t *testing.T) {
	svg := drawn(lineCase{x: "string", rows: "a,4;b,4;c,;d,2;e,", plan: group("max", "x")}.run())
	wantAttributes(t, svg, "trace", "d", "M0 18L250 18M750 157")
	wantAttributes(t, svg, "dots", "d", "M750 157h0")
	wantAttributes(t, svg, "", "data-row", "0", "1", "3")
}

// minutes is rows for some minutes that follow each other, and then one that is years later.
func minutes(count int) string {
	var rows []string
	for i := range count {
		rows = append(rows, time.Date(2020, 1, 1, 0, i, 0, 0, time.UTC).Format(time.DateTime)+",4")
	}
	return strings.Join(rows, ";") + ";2024-01-01 00:00:00,2"
}

func TestOnlyRowsCountTowardsTheLimitOfStops(t *testing.T) {
	for rows, want := range map[int]int{400: 400, 401: 0} {
		svg := drawn(lineCase{x: "timestamp", rows: minutes(rows - 1), plan: per("minute-start", "sum")}.run())
		if got := len(attributes(svg, "", "data-row")); got != want {
			t.Errorf("%d rows have %d stops, want %d", rows, got, want)
		}
	}
}

func TestRowsBesideAHugeGapCanBeSeenAndPressed(t *testing.T) {
	svg := drawn(lineCase{x: "timestamp", rows: minutes(500), plan: per("minute-start", "max")}.run())
	wantAttributes(t, svg, "dots", "d", "M0 18h0M1000 157h0")

	svg = drawn(lineCase{x: "timestamp", rows: minutes(1), plan: per("minute-start", "max")}.run())
	wantAttributes(t, svg, "", "width", "100%", "100%", "1%", "1%")
}

func TestRowsThatAreCutOffAreNotZero(t *testing.T) {
	r, answer := lineCase{x: "int", rows: "1,1,a;5,1,a;1,2,b;3,2,b;4,2,b", plan: group("sum", "g", "x"), panel: "g"}.run()
	answer.Rows = answer.Rows[:4]
	if got, want := spelled(panelsOf(r, answer)), "a: 1=1 [2=0] [3=0] [4=0] 5=1; b: 1=2 [2=0] 3=2"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	if svg := chart.SVG(english, r, answer); !strings.Contains(svg, "Showing 4 of 5 rows.") {
		t.Errorf("the count is wrong in %s", svg)
	}

	r, answer = lineCase{
		x: "int", rows: "1,8;2,1;3,9", plan: group("sum", "x") + `, {"op": "top", "column": "v", "ties": "rank"}`,
	}.run()
	answer.Rows = answer.Rows[:2]
	if got, want := spelled(panelsOf(r, answer)), "1=8 [2=—] 3=9"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
