package job_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/internal/must"
)

var linked = files("orders.csv", "id,who\n1,Ann\n2,Bob\n", "people.csv",
	"name,mail,pin\nAnn,ann@example.org,7.5\nBob,bob@example.org,8.5\n", "visits.csv", "day,guest,n\nMon,1,1\nTue,2,1\n")

const bringMail = `{"op": "bring", "columns": ["who"], "table": "people", "keys": ["name"], "bring": ["mail", "pin"]}`

// loadLinked gives steps to the tables of linked, in order, and adds an analysis of orders if there is a plan.
func loadLinked(plan string, steps ...string) (*job.Job, error) {
	r := must.Get(load(nil, linked...)).Recipe
	for i, list := range steps {
		withJSON(list)(r.Table([]string{"orders", "people", "visits"}[i]))
	}
	if plan != "" {
		a := recipe.Analysis{ID: "asked", From: "orders", Columns: []string{"id"}}
		a.Chart = recipe.Chart{Kind: recipe.Bars, Label: []string{"id"}, Value: "id"}
		must.Do(json.Unmarshal([]byte("["+plan+"]"), &a.Plan))
		r.Analyses = append(r.Analyses, a)
	}
	return newHost().Load(ctx, job.Request{Files: linked, Recipe: r, Passphrase: "key", KeepBroken: true}, nil)
}

// verdictOn is why a job or its added analysis cannot run, or else the rows of that analysis or of a table.
func verdictOn(j *job.Job, table string) string {
	if err := j.Refusal(); err != nil {
		return said(j, err)
	}
	for _, result := range must.Get(j.Results(ctx)) {
		if result.Analysis.ID == "asked" && result.Problem != nil {
			return result.Problem.ID
		} else if result.Analysis.ID == "asked" {
			return fmt.Sprint(result.Rows)
		}
	}
	return fmt.Sprint(j.Table(table).Rows())
}

func unequalStep(column, value string) string {
	return fmt.Sprintf(`{"op": "filter", "column": %q, "test": "!=", "value": %q}`, column, value)
}

func TestAColumnThatArrivesMaskedCountsAsMasked(t *testing.T) {
	const ann = "ann@example.org"
	const further = `{"op": "bring", "columns": ["guest"], "table": "orders", "keys": ["id"], "bring": ["mail"]}`
	const unpivot = `{"op": "unpivot", "columns": ["name", "mail"], "namesTo": "k", "valuesTo": "v"}`
	mask, notAnn := maskStep("mail"), unequalStep("mail", ann)
	for _, c := range []struct{ orders, people, visits, plan, table, want string }{
		{join(bringMail, notAnn), mask, "", "", "orders", "1"},
		{join(bringMail, mask, notAnn), mask, "", "", "orders", "1"},
		{join(bringMail, unequalStep("pin", "7.50")), maskStep("pin"), "", "", "orders", "1"},
		{join(bringMail, whereStep("mail != '"+ann+"'")), mask, "", "", "orders", "tests-masked"},
		{join(bringMail, computeStep("x", "mail"), unequalStep("x", ann)), mask, "", "", "orders", "1"},
		{join(strings.Replace(bringMail, "who", "id", 1), notAnn), mask, "", "", "orders", "key-types"},
		{bringMail, mask, "", notAnn, "", "1"},
		{bringMail, mask, join(further, notAnn), "", "visits", "1"},
		{"", join(mask, maskStep("name"), unpivot, unequalStep("v", ann)), "", "", "people", "3"},
		{"", join(mask, unpivot, unequalStep("v", ann)), "", "", "people", "tests-masked"},
		{"", join(notAnn, unpivot, maskStep("v")), "", "", "people", "2"},
	} {
		j, what := must.Get(loadLinked(c.plan, c.orders, c.people, c.visits)), fmt.Sprint(c)
		wantEqual(t, what, verdictOn(j, c.table), c.want)
		saved := j.SaveRecipe()
		wantEqual(t, "the value is saved: "+what, strings.Contains(string(saved), ann), false)
		if j.Refusal() == nil {
			wantEqual(t, "saved: "+what, verdictOn(must.Get(load(must.Get(recipe.Load(saved)), linked...)), c.table), c.want)
		}
	}
}

func TestKeysMustBeMaskedAlike(t *testing.T) {
	const pair = `"columns": ["who"], "table": "people", "keys": ["name"]`
	masked := func(column, method string) string {
		if method == "" {
			return `{"op": "trim", "column": "` + column + `"}`
		}
		return strings.Replace(maskStep(column), "md5", method, 1)
	}
	for _, c := range [][3]string{
		{"hmac", "hmac", "2"}, {"", "", "2"}, {"last-four", "last-four", "key-is-last-four"},
		{"md5", "hmac", "key-masks"}, {"", "hmac", "key-masks"}, {"md5", "", "key-masks"},
	} {
		own, other := masked("who", c[0]), masked("name", c[1])
		for _, step := range []string{bringMail, `{"op": "exists", ` + pair + `}`} {
			wantEqual(t, join(own, other, step), verdictOn(must.Get(loadLinked("", join(own, step), other)), "orders"), c[2])
		}
		for _, op := range []string{"join", "lookup"} {
			plan := fmt.Sprintf(`{"op": %q, %s, "bring": ["pin"]}`, op, pair)
			wantEqual(t, join(own, other, plan), verdictOn(must.Get(loadLinked(plan, own, other)), ""), c[2])
		}
	}
}
