//go:build !js

package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hiveprep/core/recipe"
	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

var planTypes = map[string]string{
	"id": "int", "word": "string", "city": "string", "tags": "array<string>", "small": "int", "big": "bigint",
	"money":  "decimal(18,2)",
	"double": "double", "flag": "boolean", "day": "date", "at": "timestamp", "name": "string", "weight": "int",
}

// Few values, so that there are many ties.
var planValues = map[string][]string{
	"word": {"a", "B", "ab", "", "北京", "é", "a?x=1", "a b", "it's;", "abcdefghij", "abcdefghik"},
	"city": {"x", "y", "上海"},
	"tags": {"", "p", "p~q", "q~r~北", "p~p"}, "small": {"-2", "0", "1", "2", "3", "2147483647"},
	"big":    {"-9223372036854775807", "9223372036854775807", "9000000000000000000", "1", "-7"},
	"money":  {"0.01", "-0.05", "1.5", "9999999999999999.99", "2.25"},
	"double": {"0.5", "-1.25", "1024", "3"}, "flag": {"true", "false"},
	"day":  {"1969-12-31", "2020-02-29", "2020-03-01", "2021-03-15"},
	"at":   {"1969-12-31 23:30:00", "2020-02-29 10:00:00.5", "2020-02-29 10:59:59", "2020-03-01 00:00:00"},
	"name": {"m", "n", "名"}, "weight": {"1", "2", "5"},
}

type planner struct{ *rand.Rand }

func oneOf[T any](p planner, options ...T) T { return options[p.IntN(len(options))] }

func (p planner) filter() recipe.Filter {
	column := oneOf(p, "word", "city", "small", "big", "money", "double", "flag", "day", "at", "tags")
	value := oneOf(p, planValues[column]...)
	step := *recipe.NewFilter(column, oneOf(p, "=", "!=", "<", "<=", ">", ">=", "null", "not-null"), value)
	switch {
	case column == "tags":
		step.Test, step.Value = oneOf(p, "contains", "null", "not-null"), oneOf(p, "p", "北")
	case column == "word" && p.IntN(2) == 0:
		step.Test, step.Value = oneOf(p, "contains", "starts-with"), oneOf(p, "a", "b", "京", "'")
	}
	if strings.HasSuffix(step.Test, "null") {
		step.Value = ""
	}
	return step
}

func (p planner) total() *recipe.Aggregate {
	total := &recipe.Aggregate{Function: oneOf(p, recipe.Functions...), As: "total"}
	switch total.Function {
	case "count":
		total.Column = oneOf(p, "", "word", "small")
	case "share":
		total.Column = "flag"
	case "distinct", "min", "max":
		total.Column = oneOf(p, "word", "small", "big", "money", "double", "day", "at")
	default:
		total.Column, total.Percent = oneOf(p, "small", "big", "money", "double"), oneOf(p, 1, 50, 95, 100)
	}
	return total
}

func (p planner) analysis() recipe.Analysis {
	q := recipe.Question{N: oneOf(p, 0, 1, 2, 5), Ties: oneOf(p, recipe.TieRules...), Lowest: p.IntN(3) == 0}
	for range p.IntN(3) {
		q.Filters = append(q.Filters, p.filter())
	}
	keys := []string{"word", "city", "tags", "small", "big", "money", "flag", "day"}
	if p.IntN(5) == 0 {
		word, name := []string{"word"}, []string{"name"}
		q.Lookup, keys = &recipe.Lookup{Table: "other", Columns: word, Keys: word, Bring: name}, []string{"name", "city"}
		if p.IntN(2) == 0 {
			q.Lookup = &recipe.Join{Table: "other", Columns: word, Keys: word, Bring: name, Left: p.IntN(2) == 0}
		}
	}
	p.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	q.Labels = keys[:1+p.IntN(4)/3]
	if p.IntN(3) == 0 && len(q.Labels) < len(keys) {
		q.Within = keys[len(keys)-1]
	}
	switch p.IntN(6) {
	case 0, 1:
		q.By = oneOf(p, "small", "big", "money", "double", "word", "at")
	case 2:
		q.Aggregate, q.Labels, q.Bucket = p.total(), []string{"at"}, oneOf(p, recipe.TimeParts...)
	default:
		q.Aggregate = p.total()
	}
	if slices.Contains(q.Labels, "tags") || q.Within == "tags" {
		q.Explode = []string{"tags"}
	}
	// Hive 2.3 fails on a group by a text that is known to be NULL.
	q.Filters = slices.DeleteFunc(q.Filters, func(f recipe.Filter) bool {
		return f.Test == "null" && planTypes[f.Column] == "string" &&
			(slices.Contains(q.Labels, f.Column) || q.Within == f.Column)
	})
	return q.Analysis()
}

func TestRandomPlans(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	plansEach := orAll(8, 52)
	for _, seed := range orAll([]uint64{1, 2}, []uint64{0, 1, 2, 3}) {
		p, id := planner{rand.New(rand.NewPCG(seed, 0))}, 0
		pick := func(column string) string {
			id++
			if column == "id" {
				return fmt.Sprint(id)
			}
			return oneOf(p, planValues[column]...)
		}
		facts := newRandomTable(t, p.Rand, "facts", []int{12, 60, 300, 5000}[seed],
			[]string{"id", "word", "city", "tags", "small", "big", "money", "double", "flag", "day", "at"}, planTypes, pick)
		other := newRandomTable(t, p.Rand, "other", 12, []string{"weight", "word", "name"}, planTypes, pick)
		r := recipe.Recipe{Tables: []recipe.Table{facts.spec, other.spec}}
		for i := range plansEach {
			a := p.analysis()
			a.ID, a.From = fmt.Sprint("plan-", i), "facts"
			r.Analyses = append(r.Analyses, a)
		}
		k := makeKit(t, "orc", newDatabase(), facts.file, other.file, "--recipe", saveRecipe(t, r))
		if len(k.report.Analyses) != plansEach {
			t.Errorf("only %d of %d plans ran", len(k.report.Analyses), plansEach)
		}
		in(t, usually(engines[2*seed%4], engines[(2*seed+1)%4]), func(t *testing.T, e *referee.Engine) {
			k.load(t, e)
			k.checkAnalyses(t, e)
		})
	}
}
