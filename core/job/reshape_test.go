package job_test

import (
	"crypto/md5"
	"fmt"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/internal/must"
)

const (
	fillA     = `{"op": "fill-down", "columns": ["a"]}`
	fillC     = `{"op": "fill-down", "columns": ["c"]}`
	intC      = `{"op": "retype", "column": "c", "type": "int"}`
	unpivotBC = `{"op": "unpivot", "columns": ["b", "c"], "namesTo": "k", "valuesTo": "v"}`
)

func TestReshapingSteps(t *testing.T) {
	separate := func(separator string, regex bool) string {
		return fmt.Sprintf(`{"op": "separate", "column": "a", "separator": %q, "regex": %v, "into": ["x", "y"]}`,
			separator, regex)
	}
	for _, c := range []struct{ steps, file, want string }{
		{separate("、", false), "p、 q、r,1,1\np,1,1\n、,1,1\n\\N,1,1\n",
			"p、 q、r|1|1|p|q、r\np|1|1|p|∅\n、|1|1||\n∅|1|1|∅|∅ made-null"},
		{separate(`\s*[-/]\s*`, true), "p - q/r,1,1\n", "p - q/r|1|1|p|q/r "},
		{separate(`(\pL+)(?: (\d+))?`, true), "Up 2009,1,1\nHeat,1,1\n!,1,1\n",
			"Up 2009|1|1|Up|2009\nHeat|1|1|Heat|∅\n!|1|1|∅|∅ made-null"},
		{separate(`(p)`, true), "p,1,1\n", "group-count"},
		{separate(`p*`, true), "p,1,1\n", "empty-separator"},
		{separate(`(?=p)`, true), "p,1,1\n", "bad-separator"},
		{`{"op": "fill-down", "columns": ["a", "b"]}`, ",,1\np,5,2\n,,3\nq,,4\n", "|∅|1\np|5|2\np|5|3\nq|5|4 "},
		{join(whereStep("c != 2"), fillA), "p,1,1\nq,1,2\n,1,3\n", "p|1|1\n∅|1|3 filter×1 left-null"},
		{join(whereStep("c != 2"), fillA), "p,1,1\n,1,2\np,1,2\n,1,3\n", "p|1|1\np|1|3 filter×2"},
		{join(intC, fillA), "p,1,1\nq,1,x\n,1,3\n,1,x\n,1,4\n", "p|1|1\nq|1|3\nq|1|4 misfit×2 near-miss"},
		{join(intC, whereStep("b = 1"), fillA), "p,1,1\nq,2,x\n,1,3\n", "p|1|1\n∅|1|3 misfit×1 near-miss left-null"},
		{join(intC, unpivotBC, fillA), "p,1,1\nq,1,x\n,1,3\n", "p|b|1\np|c|1\nq|b|1\nq|c|3 misfit×1 near-miss"},
		{join(intC, fillC), "p,1,1\nq,1,x\nr,1,\ns,1,2\n", "p|1|1\nr|1|∅\ns|1|2 misfit×1 near-miss left-null"},
		{join(strings.Replace(intC, "{", `{"misfits": "null", `, 1), fillC), "p,1,1\nq,1,x\nr,1,\n",
			"p|1|1\nq|1|∅\nr|1|∅ near-miss left-null"},
		{join(intC, computeStep("a", "coalesce(c, 0)"), computeStep("a", "if(b = 2, NULL, a)"), fillA),
			"p,1,1\nq,1,x\nr,2,3\n", "1|1|1\n∅|2|3 misfit×1 near-miss made-null left-null"},
		{fillA, "p,1,1\n,1,2\nq,1,2,long\n,1,3\nr,1,4\n", "p|1|1\np|1|2\n∅|1|3\nr|1|4 long×1 left-null"},
		{join(fillA, whereStep("c != 2")), "p,1,1\nq,1,2\n,1,3\n", "p|1|1\nq|1|3 filter×1"},
		{unpivotBC, "p,1,2.5\nq,,4.0\n", "p|b|1.0\np|c|2.5\nq|b|∅\nq|c|4.0 "},
		{unpivotBC, "p,true,2024-01-31\n", "p|b|TRUE\np|c|2024-01-31 "},
		{join(unpivotBC, whereStep("v > 1")), "p,1,2\nq,3,\n", "p|c|2\nq|b|3 filter×2"},
		{join(whereStep("false"), unpivotBC, fillA), "p,1,2\n", " filter×1"},
		{strings.Replace(unpivotBC, `"c"`, `"b"`, 1), "p,1,2\n", "repeated-name"},
	} {
		j, err := edited("a,b,c\n"+c.file, withJSON(c.steps))
		got := said(j, err)
		if err == nil {
			_, body, _ := strings.Cut(rows(j.Tables[0]), "\n")
			got = body + " " + got
		}
		wantEqual(t, c.steps, got, c.want)
	}
}

func TestUnpivotChangesNoValue(t *testing.T) {
	for types, want := range map[string]string{
		"decimal(38,0) decimal(38,10)": "unpivot-types", "bigint double": "unpivot-types", "int float": "unpivot-types",
		"float double": "unpivot-types", "decimal(18,2) double": "unpivot-types", "binary string": "unpivot-types",
		"bigint decimal(38,30)": "unpivot-types", "bigint decimal(18,2)": "decimal(21,2)", "int double": "double",
		"smallint float": "float", "tinyint bigint": "bigint", "bigint varchar(4)": "string", "float float": "float",
	} {
		b, c, _ := strings.Cut(types, " ")
		retype := `{"op": "retype", "column": %q, "type": %q, "misfits": "null"}`
		steps := join(fmt.Sprintf(retype, "b", b), fmt.Sprintf(retype, "c", c), unpivotBC)
		j, err := edited("a,b,c\np,1,2\n", withJSON(steps))
		got := said(j, err)
		if err == nil {
			got = j.Tables[0].Columns()[2].Type.String()
		}
		wantEqual(t, types, got, want)
	}
}

func TestUnpivotedCardsKeepTheirNotice(t *testing.T) {
	j := must.Get(edited("a,b,c\np,"+visa+",1\nq,5555555555554444,2\n", withJSON(unpivotBC)))
	wantEqual(t, "notice", said(j, nil)+" "+j.Tables[0].Notices[0].Args["column"], "card-numbers v")
}

func TestRowsThatAStepAddsAreAccountedFor(t *testing.T) {
	j := must.Get(edited("a,B 1,c\np,1,2\nq,3,4,long\nr,0,2\n", withJSON(join(
		strings.Replace(unpivotBC, `"b"`, `"b_1"`,
			1), whereStep("v > 0"), `{"op": "dedupe", "columns": ["v"], "method": "first"}`))))
	wantEqual(t, "rows", rows(j.Tables[0]), "a:string|k:string|v:bigint\np|B 1|1\np|c|2")
	wantEqual(t, "counts", string(recipe.Key(j.Tables[0].Ledger.Counts())),
		`{"read":4,"kept":2,"filtered":2,"rejected":1,"skipped":1,"added":2}`)
	for _, line := range []string{"t.csv,3,rejected,long", "t.csv,4,filtered,filterv > 0", "t.csv,4,filtered,dedupe"} {
		wantEqual(t, line, strings.Count(everyDownload(j), line) > 0, true)
	}
}

func TestToMaskAColumnOfValuesIsToMaskItsSources(t *testing.T) {
	list := files("t.csv", "a,b,c\np,Ann,Bob\n")
	j := must.Get(edited(content(list[0]), withJSON(join(whereStep("b != 'Yolanda'"), unpivotBC, maskStep("v")))))
	wantEqual(t, "the recipe has a name", strings.Contains(string(j.SaveRecipe()), "Yolanda"), false)
	j = must.Get(newHost().Load(ctx, job.Request{Files: list, Recipe: j.Recipe, Raw: true}, nil))
	_, raw, _ := strings.Cut(rows(j.Tables[0]), "\n")
	wantEqual(t, "raw rows", raw, fmt.Sprintf("p|%x|%x", md5.Sum([]byte("Ann")), md5.Sum([]byte("Bob"))))
}

const bringCity = `{"op": "bring", "columns": ["who"], "table": "people", "keys": ["name"],
	"bring": ["city", "age"], "into": ["town", "age"]}`

func TestBring(t *testing.T) {
	list := files("orders.csv", "id,who\n1,Ann\n2,Zed\n3,\n4,Bob\n", "people.csv",
		"name,city,age\nAnn,Oslo,30\nBob,Rome,\nAnn,Bern,31\n,Nice,9\n")
	back := `{"op": "bring", "columns": ["name"], "table": "orders", "keys": ["who"], "bring": ["id"]}`
	plain := must.Get(load(nil, list...))
	for _, c := range []struct{ orders, people, drop, want string }{
		{bringCity, "", "", "1|Ann|Oslo|30\n2|Zed|∅|∅\n3||∅|∅\n4|Bob|Rome|∅ made-null"},
		{bringCity, join(whereStep("age > 30"), computeStep("city", "upper(city)")), "name",
			"1|Ann|BERN|31\n2|Zed|∅|∅\n3||∅|∅\n4|Bob|∅|∅ filter×3 made-null"},
		{bringCity, "", "city", "brings-dropped"},
		{bringCity, back, "", "circular-tables"},
		{join(bringCity, maskStep("who")), "", "", "exposes-masked"},
		{strings.Replace(bringCity, `"who"`, `"id"`, 1), "", "", "key-types"},
		{strings.Replace(bringCity, `"people"`, `"staff"`, 1), "", "", "brings-from-nothing"},
	} {
		r := recipe.Clone(*plain.Recipe)
		withJSON(c.orders)(r.Table("orders"))
		withJSON(c.people)(r.Table("people"))
		r.Table("people").Output.Drop = strings.Fields(c.drop)
		j, err := load(&r, list...)
		got := said(j, err)
		if err == nil {
			_, body, _ := strings.Cut(rows(j.Table("orders")), "\n")
			got = body + " " + got
		}
		wantEqual(t, c.orders+c.people, got, c.want)
	}
}

func TestAMaskReachesTheTablesThatBringItsColumn(t *testing.T) {
	request := job.Request{Files: files("orders.csv", "id,who\n1,Ann\n", "people.csv", "name,city,age\nAnn,Oslo,30\n")}
	j := must.Get(newHost().Load(ctx, request, nil))
	for _, c := range [][2]string{{"orders", join(bringCity, computeStep("n", "length(town)"))},
		{"people", maskStep("city")}} {
		request.Recipe = new(recipe.Clone(*j.Recipe))
		withJSON(c[1])(request.Recipe.Table(c[0]))
		j = must.Get(newHost().Load(ctx, request, j))
	}
	wantEqual(t, "a download has the city", strings.Contains(everyDownload(j), "Oslo"), false)
}

func TestBlocksAndWorkersChangeNoStep(t *testing.T) {
	text := "a,b,c,who\n"
	for i := range 700 {
		label := ""
		if i%97 == 5 {
			label = fmt.Sprintf("\"L%d-\n%d\"", i, i%2)
		}
		if i%89 == 30 {
			text += "one,field,too,many,here\n"
		}
		text += fmt.Sprintf("%s,%d,%d.25,%s\n", label, i%7, 9e14+i, []string{"Ann", "Bob", "Zed"}[i%3])
	}
	list := files("orders.csv", text, "people.csv", "name,city,age\nAnn,Oslo,30\nBob,Rome,40\n")
	formulas := join(computeStep("c", "c * c / b"), whereStep("b != 3"), whereStep("9223372036854775802 + b > 0"))
	for _, steps := range []string{
		formulas,
		join(whereStep("b != 5"), fillA, `{"op": "separate", "column": "a", "separator": "-", "into": ["x", "y"]}`),
		join(formulas, unpivotBC, whereStep("v > 1"), `{"op": "dedupe", "columns": ["v"], "method": "last"}`),
		join(unpivotBC, fillA, bringCity),
		join(formulas, unpivotBC, `{"op": "fill-down", "columns": ["a", "v"]}`),
	} {
		r := must.Get(load(nil, list...)).Recipe
		withJSON(steps)(r.Table("orders"))
		want := everything(must.Get(load(r, list...)))
		for _, size := range []int64{64, 1000} {
			host := newHost()
			host.BlockSize, host.Workers = size, 3
			new(shares).withHelpers(host, 2)
			got := everything(must.Get(host.Load(ctx, job.Request{Files: list, Recipe: r}, nil)))
			if got != want {
				t.Errorf("in blocks of %d bytes, %s\n%s", size, steps, gocmp.Diff(want, got))
			}
		}
	}
}
