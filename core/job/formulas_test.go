package job_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"hiveprep/core/clean"
	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/internal/must"
)

// withJSON gives a table the steps in a list of JSON objects, which is written without its brackets.
func withJSON(list string) func(*recipe.Table) {
	var steps []recipe.Step
	must.Do(json.Unmarshal([]byte("["+list+"]"), &steps))
	return withSteps(steps...)
}

func computeStep(as, formula string) string {
	return fmt.Sprintf(`{"op": "compute", "as": %q, "formula": %q}`, as, formula)
}

func whereStep(formula string) string { return fmt.Sprintf(`{"op": "where", "formula": %q}`, formula) }

func maskStep(column string) string {
	return fmt.Sprintf(`{"op": "mask", "column": %q, "method": "md5"}`, column)
}

func join(steps ...string) string { return strings.Join(steps, ",") }

func TestFormulas(t *testing.T) {
	const file = "n,price,title\n2,1.50,Up (2009)\n0,4.25,Heat\n,3.00,Jaws (1975)\n"
	const year = `CAST(regexp_extract(title, '\\((\\d+)\\)', 1) AS int)`
	onlyN := join(`{"op": "compute", "as": "price", "formula": "1"}`, computeStep("title", "'t'"))
	for _, c := range [][3]string{
		{computeStep("total", "n * price"), "2|1.50|Up (2009)|3.00\n0|4.25|Heat|0.00\n∅|3.00|Jaws (1975)|∅", ""},
		{computeStep("title", year), "2|1.50|2009\n0|4.25|∅\n∅|3.00|1975", "made-null"},
		{join(onlyN, computeStep("x", "NULL"), whereStep("n = 2")), "2|1|t|∅", "filter×2 left-null"},
		{whereStep("n > 0 OR title LIKE 'J%'"), "2|1.50|Up (2009)\n∅|3.00|Jaws (1975)", "filter×1"},
		{join(`{"op": "rename", "column": "n", "as": "m"}`, whereStep("N = m AND n > 0")), "2|1.50|Up (2009)",
			"filter×2"},
		{join(onlyN, whereStep("coalesce(9223372036854775807 + (2 - n), 1L) > 0")), "2|1|t\n∅|1|t", "formula×1"},
		{join(onlyN, whereStep("n > 0"), whereStep("9223372036854775807 + (2 - n) > 0")), "2|1|t", "filter×2"},
	} {
		j := must.Get(edited(file, withJSON(c[0])))
		_, got, _ := strings.Cut(rows(j.Tables[0]), "\n")
		wantEqual(t, c[0], got+" "+said(j, nil), c[1]+" "+c[2])
	}
}

func TestAFormulaIsRefusedWhereItIsWrong(t *testing.T) {
	for formula, want := range map[string]string{
		"n + prise > 0":                "unknown-column prise",
		"n + sum(n) > 0":               "formula-other-rows sum(n)",
		"rank() OVER (ORDER BY n) = 1": "formula-other-rows rank() OVER (ORDER BY n)",
		"n > (SELECT 1)":               "formula-other-rows (SELECT 1)",
		"n > floor(rand() * 3)":        "formula-unsteady rand()",
		"year(current_date) > n":       "formula-unsteady current_date",
		"unix_timestamp() > n":         "formula-unsteady unix_timestamp()",
		"n + 1":                        "formula-not-a-test n + 1",
		"n > ) 1":                      "sql-syntax )",
	} {
		_, err := edited("n,m\n1,2\n", withJSON(whereStep(formula)))
		n := notice.From(err, "")
		var start, end int
		_, _ = fmt.Sscan(n.Args["start"]+" "+n.Args["end"], &start, &end)
		wantEqual(t, formula, n.ID+" "+formula[start:end], want)
	}
}

func TestAColumnNeedsATypeThatHiveCanStore(t *testing.T) {
	steps := withJSON(computeStep("x", "array(named_struct('a', NULL))"))
	wantEqual(t, "refusal", said(edited("n,m\n1,2\n", steps)), "formula-untyped")
}

func TestNullsAreCountedAmongKeptRows(t *testing.T) {
	j := must.Get(edited("a,b\n1,0\n2,0\n3,\n4,2\n5,0\n",
		withJSON(join(whereStep("a > 1"), computeStep("c", "a / b")))))
	n := j.Tables[0].Notices[0]
	wantEqual(t, "notice", n.Args["count"]+" "+n.Args["columns"]+" "+n.Args["examples"], "2 c (2, 0); (5, 0)")
}

func TestAColumnMadeBeforeAMaskMustBeHiddenOrReleased(t *testing.T) {
	copied, card := computeStep("x", "substr(card, 1, 6)"), maskStep("card")
	released := strings.Replace(copied, "{", `{"released": ["x"], `, 1)
	separate := `{"op": "separate", "column": "name", "separator": "n", "into": ["x", "y"], "released": ["x"]}`
	for _, c := range []struct{ steps, drop, want string }{
		{join(copied, card), "", "exposes-masked x"},
		{join(card, copied), "", ""},
		{join(copied, card, maskStep("x")), "", ""},
		{join(copied, card), "x", ""},
		{join(released, card), "", ""},
		{join(computeStep("card", "card + 1"), card), "", ""},
		{join(computeStep("city", "concat(city, card)"), card), "", "exposes-masked city"},
		{join(maskStep("city"), computeStep("city", "card"), card), "", "exposes-masked city"},
		{join(copied, card, computeStep("y", "x")), "x", "exposes-masked y"},
		{join(copied, card, `{"op": "derive", "column": "x", "part": "path", "as": "y"}`), "x", "exposes-masked y"},
		{join(copied, card, `{"op": "unpivot", "columns": ["x"], "namesTo": "k", "valuesTo": "v"}`), "k",
			"exposes-masked v"},
		{join(copied, `{"op": "rename", "column": "x", "as": "z"}`, card), "", "exposes-masked z"},
		{join(separate, maskStep("name")), "", "exposes-masked y"},
		{computeStep("x", "upper(mail)"), "mail", "exposes-dropped x"},
		{computeStep("x", "card"), "card", "exposes-dropped x"},
		{computeStep("x", "concat(substr(card, 1, 8), ' ', substr(card, 9))"), "card", "exposes-dropped x"},
		{computeStep("x", "substr(card, 1, 6)"), "card", ""},
		{join(computeStep("card", "concat(card)"), `{"op": "derive", "column": "card", "part": "path", "as": "x"}`),
			"card", "copies-masked x"},
		{computeStep("x", "substring_index(mail, '@', -1)"), "mail", ""},
		{`{"op": "unpivot", "columns": ["mail"], "namesTo": "k", "valuesTo": "v"}`, "mail", "unpivots-dropped "},
		{join(copied, `{"op": "unpivot", "columns": ["card"], "namesTo": "k", "valuesTo": "v"}`, maskStep("v")),
			"", "exposes-masked x"},
		{join(`{"op": "unpivot", "columns": ["card"], "namesTo": "k", "valuesTo": "v"}`, card), "", "unknown-column "},
	} {
		_, err := edited(members, func(t *recipe.Table) {
			withJSON(c.steps)(t)
			t.Output.Drop = strings.Fields(c.drop)
		})
		got := ""
		if err != nil {
			got = notice.From(err, "").ID + " " + notice.From(err, "").Args["copy"]
		}
		wantEqual(t, c.steps, got, c.want)
	}
}

const members = "name,city,card,mail\nAnnette,Oslo," + visa + ",ann@example.org\n" +
	"Bob,Rome,5555555555554444,bob@example.org\n"

func TestAFormulaCarriesNoHiddenValue(t *testing.T) {
	for _, c := range []struct{ formula, masked, secret, stays string }{
		{"card != " + visa + " AND city != 'Paris'", "card", visa, "Paris"},
		{"CAST(card AS string) NOT LIKE '%" + visa + "%'", "card", visa, "LIKE"},
		{"length(CAST(card AS string)) = 16 -- not " + visa, "card", visa, "= 16"},
		{"lower(name) NOT IN ('yolanda', 'annette')", "name", "yolanda", "lower(name)"},
		{"name NOT RLIKE '^(Annette|Zed)$' AND name NOT LIKE 'Mr %'", "name", "Annette", "Mr %"},
		{"CASE name WHEN 'Zed' THEN 'no' ELSE 'yes' END != 'no'", "name", "Zed", "'yes'"},
		{`mail NOT RLIKE 'ann@example\\.org' AND mail RLIKE '^[0-9a-z]{1,1000}[0-9]{0,1000}@'`, "mail", "ann@",
			"{1,1000}"},
	} {
		j := must.Get(edited(members, withJSON(join(whereStep(c.formula), maskStep(c.masked)))))
		if all := everyDownload(j); strings.Contains(all, c.secret) {
			t.Errorf("%s: a download has %s", c.formula, c.secret)
		}
		if saved := string(j.SaveRecipe()); strings.Contains(saved, c.secret) || !strings.Contains(saved, c.stays) {
			t.Errorf("%s is saved in %s", c.formula, saved)
		}
		// In the same sitting it runs as it was typed.
		again := must.Get(load(j.Recipe, files("t.csv", members)...))
		wantEqual(t, c.formula, rows(again.Tables[0]), rows(j.Tables[0]))
	}
	j := must.Get(edited(members, withJSON(join(whereStep("card != "+visa), maskStep("card")))))
	wantEqual(t, "saved", said(load(must.Get(recipe.Load(j.SaveRecipe())), files("t.csv", members)...)),
		"value-withheld")
	wantEqual(t, "after", said(edited(members, withJSON(join(maskStep("name"), whereStep("name != 'Bob'"))))),
		"tests-masked")
	bob := "name != '2fc1c0beb992cd7096975cfebf9d5c3b'"
	j = must.Get(edited(members, withJSON(join(maskStep("name"), whereStep(bob)))))
	wantEqual(t, "a hash", fmt.Sprint(j.Tables[0].Rows(), strings.Contains(string(j.SaveRecipe()), bob)), "1 true")
}

func TestAnAddressTypedAgainstWhatIsMadeFromAMaskIsWithheld(t *testing.T) {
	const address = "ann@example.org"
	made := join(maskStep("mail"), computeStep("x", "lower(mail)"), computeStep("y", "trim(x)"))
	filter := func(value string) string {
		return `{"op": "filter", "column": "y", "test": "!=", "value": "` + value + `"}`
	}
	for step, isSaved := range map[string]bool{
		whereStep("y != '" + address + "'"):    false,
		filter(address):                        false,
		whereStep("city != '" + address + "'"): true,
	} {
		j := must.Get(edited(members, withJSON(join(made, step))))
		wantEqual(t, step, fmt.Sprint(strings.Contains(everyDownload(j)+string(j.SaveRecipe()), address)),
			fmt.Sprint(isSaved))
	}
	for value, isSaved := range map[string]bool{address: false, "nobody": true} {
		r := must.Get(edited(members, withJSON(made))).Recipe
		var chart recipe.Analysis
		must.Do(json.Unmarshal([]byte(`{"id": "c", "from": "t", "plan": [`+filter(value)+`]}`), &chart))
		r.Analyses = append(r.Analyses, chart)
		j := must.Get(load(r, files("t.csv", members)...))
		wantEqual(t, "a chart", fmt.Sprint(strings.Contains(string(j.SaveRecipe()), value)), fmt.Sprint(isSaved))
	}
}

func TestAFormulaFollowsItsColumns(t *testing.T) {
	r := must.Get(edited("a,b\n1,2\n", withJSON(join(
		`{"op": "rename", "id": "r", "column": "a", "as": "x"}`, computeStep("x",
			"X  + b /* x */ + length('x')"))))).Recipe
	spec := &r.Tables[0]
	r.Follow(spec, func() { spec.Steps[0].Op = &recipe.Rename{Column: "a", As: "order"} })
	op := spec.Steps[1].Op.(*clean.Compute)
	wantEqual(t, "the step", op.As+" = "+op.Formula.String(), "order = `order`  + b /* x */ + length('x')")
}

func TestTheMapperRunsRowStepsOrNamesThem(t *testing.T) {
	for steps, want := range map[string]string{
		join(computeStep("c", "a * b"), whereStep("c > 2")):                         "3|4|12\n",
		`{"op": "unpivot", "columns": ["a", "b"], "namesTo": "k", "valuesTo": "v"}`: "a|1\nb|2\na|3\nb|4\n",
		`{"op": "fill-down", "id": "labels", "columns": ["a"]}`:                     "unsplittable-step labels",
	} {
		const file = "a,b\n1,2\n3,4\n"
		j := must.Get(edited(file, withJSON(steps)))
		var out bytes.Buffer
		_, err := job.Mapper{Table: &must.Get(recipe.Load(j.SaveRecipe())).Tables[0]}.Run(ctx,
			strings.NewReader(file), &out)
		got := strings.ReplaceAll(out.String(), "\x01", "|")
		if err != nil {
			got = notice.From(err, "").ID + " " + notice.From(err, "").Args["id"]
		}
		wantEqual(t, steps, got, want)
		wantEqual(t, "a cluster script", fmt.Sprint(strings.Contains(everyDownload(j), "SELECT TRANSFORM")),
			fmt.Sprint(err == nil))
	}
}
