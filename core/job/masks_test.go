package job_test

import (
	"strings"
	"testing"

	"hiveprep/core/clean"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/sample"
	"hiveprep/core/table"
	"hiveprep/internal/must"
)

const (
	visa, master, third = "4111111111111111", "5500005555555559", "4012888888881881"
	cardHolders         = "name,city,card\nAnn,Oslo," + visa + "\nBob,Rome," + master + "\n"
)

var maskCard = recipe.Step{Op: &recipe.Mask{Column: "card", Method: recipe.LastFour}}

func withSteps(steps ...recipe.Step) func(*recipe.Table) {
	return func(t *recipe.Table) {
		for _, step := range steps {
			*t.ListOf(step) = append(*t.ListOf(step), step)
		}
	}
}

// replay runs a job's saved recipe on other files.
func replay(j *job.Job, namesAndContents ...string) (*job.Job, error) {
	return load(must.Get(recipe.Load(j.SaveRecipe())), files(namesAndContents...)...)
}

// outcome is the last table's rows without their heading, and then what was said.
func outcome(j *job.Job, err error) string {
	if err != nil {
		return said(j, err)
	}
	_, body, _ := strings.Cut(rows(j.Tables[len(j.Tables)-1]), "\n")
	return strings.TrimSpace(strings.ReplaceAll(body, "\n", " ") + " " + said(j, nil))
}

func wantHidden(t *testing.T, about string, j *job.Job, secrets ...string) {
	t.Helper()
	all := everyDownload(j)
	for _, secret := range secrets {
		if at := strings.Index(all, secret); at >= 0 {
			t.Errorf("%s: %q", about, all[max(0, at-100):at+len(secret)])
		}
	}
}

func TestFileThatJustMissesItsTable(t *testing.T) {
	for about, hide := range map[string]func(*recipe.Table){
		"masked": withSteps(maskCard), "dropped": func(t *recipe.Table) { t.Output.Drop = []string{"card"} },
	} {
		first := must.Get(edited(cardHolders, hide))
		for _, other := range []string{
			"Cy,Bern," + third + "\nDee,Riga," + visa + "\n",
			"Cy," + third + "\nDee," + visa + "\n",
			"CARD,shop,total,day\n" + third + ",a,1,x\n" + visa + ",b,2,y\n",
			"who,pan,shop,total\nCy," + third + ",a,1\nDee," + visa + ",b,2\n",
		} {
			wantHidden(t, about+", replayed", must.Get(replay(first, "t.csv", cardHolders, "u.csv", other)), visa, third)
			wantHidden(t, about, must.Get(load(first.Recipe, files("t.csv", cardHolders, "u.csv", other)...)), visa, third)
		}
	}
	first := must.Get(edited("id,v,w\n1,2,3\n", func(t *recipe.Table) { t.Output.Drop = []string{"id"} }))
	wantEqual(t, "a stranger's id",
		outcome(replay(first, "t.csv", "id,v,w\n1,2,3\n", "u.csv", "a,b,id,c,d\n1,2,3,4,5\n")), "1|2|3|4|5")
}

func TestValuesThatStrayFromAMaskedColumn(t *testing.T) {
	for about, c := range map[string][2]string{
		"short rows": {"Cy," + third + "\nDee,Riga\n", "Dee|Riga|∅ shifted×1 filled"},
		"a stray quote": {"Cy,\"Bern," + third + "\nDee,Riga," + third + "\nEd,27\"," + visa + "\n",
			"Cy|\"Bern|****1881 Dee|Riga|****1881 Ed|27\"|****1111"},
		"over two lines": {"Al,\"a, b\"," + visa + "\nCy,\"Bern," + third + "\nEd,27\"," + visa + "\n",
			"Al|a, b|****1111 swallowed×1"},
		"a real new line": {"Cy,\"1 High St, Flat 2\nBath, UK, Europe\"," + third + "\n",
			"Cy|1 High St, Flat 2 Bath, UK, Europe|****1881"},
	} {
		j := must.Get(edited(cardHolders+c[0], withSteps(maskCard)))
		wantEqual(t, about, outcome(j, nil), "Ann|Oslo|****1111 Bob|Rome|****5559 "+c[1])
		wantHidden(t, about, j, third)
	}
}

func TestFirstRowOfIdentifiersIsNoHeader(t *testing.T) {
	const accounts = "Ann,DE89370400440532013000\nBob,GB29NWBK60161331926819\nCy,FR1420041010050500013M02606\n"
	j := must.Get(edited(accounts, func(t *recipe.Table) { t.MaskKeyed("col_2") }))
	wantHidden(t, "guessed", j, "370400440532013000")

	r := &recipe.Recipe{Reading: []recipe.Options{{Header: new(true)}}}
	r = must.Get(load(r, files("t.csv", accounts)...)).Recipe
	r.Tables[0].MaskKeyed(r.Tables[0].Columns[1].Name)
	wantEqual(t, "insisted on", said(load(r, files("t.csv", accounts)...)), "header-is-value")
}

func TestStepsThatWouldCopyAHiddenValue(t *testing.T) {
	gather := func(column string) recipe.Step { return recipe.Step{Op: &recipe.Gather{Column: column}} }
	copyCard := recipe.Step{Op: &recipe.Derive{Column: "card", Part: "path", As: "copy"}}
	asText := recipe.Step{Op: &clean.Retype{Column: "card"}}
	for want, change := range map[string]func(*recipe.Table){
		"gathers-hidden":  withSteps(maskCard, gather("city")),
		"gathers-hidden ": withSteps(gather("city"), maskCard),
		"gathers-hidden  ": func(t *recipe.Table) {
			t.Steps, t.Output.Drop = []recipe.Step{gather("city")}, []string{"card"}
		},
		"gather-late": withSteps(recipe.Step{Op: &recipe.Derive{
			Column: "card", Condition: recipe.Condition{Test: "null"}, As: "none",
		}}, gather("card")),
		"copies-masked": withSteps(asText, copyCard, maskCard),
		"key-is-last-four": withSteps(maskCard,
			recipe.Step{Op: &recipe.Dedupe{Columns: []string{"card"}, Method: "first"}}),
	} {
		wantEqual(t, "refusal", said(edited(cardHolders, change)), strings.TrimSpace(want))
	}
}

func TestValueInAStepIsHiddenWithItsColumn(t *testing.T) {
	without := recipe.Step{Op: recipe.NewFilter("card", "!=", visa)}
	keyed := recipe.Step{Op: &recipe.Mask{Column: "card", Method: recipe.Keyed}}
	dropCard := func(t *recipe.Table) { t.Steps, t.Output.Drop = []recipe.Step{without}, []string{"card"} }
	for about, c := range map[string]struct {
		change   func(*recipe.Table)
		replayed string
	}{
		"before the hash": {withSteps(without, keyed), "filter×1"},
		"after it":        {withSteps(keyed, without), "filter×1"},
		"before the four": {withSteps(without, maskCard), "value-withheld"},
		"dropped":         {dropCard, "value-withheld"},
	} {
		j := must.Get(edited(cardHolders, c.change))
		wantEqual(t, about, outcome(j, nil)[:8], "Bob|Rome")
		wantHidden(t, about, j, visa)
		wantEqual(t, about+", replayed", said(replay(j, "t.csv", cardHolders)), c.replayed)
	}

	maskName := recipe.Step{Op: &recipe.Mask{Column: "name", Method: "md5"}}
	wantHidden(t, "a whole name",
		must.Get(edited(cardHolders,
			withSteps(recipe.Step{Op: &clean.Replace{Column: "name", Find: "Bob", With: "Rob"}}, maskName))), "Bob", "Rob")
	j := must.Get(edited(cardHolders, withSteps(recipe.Step{Op: &clean.Replace{Column: "name", Find: "Mr "}}, maskName)))
	wantEqual(t, "a part of none", said(replay(j, "t.csv", cardHolders)), "plain-md5 card-numbers")
}

func TestRawRowsAreMaskedToo(t *testing.T) {
	r := must.Get(edited(cardHolders, func(t *recipe.Table) {
		t.Steps, t.Output.Drop = []recipe.Step{maskCard}, []string{"city"}
	})).Recipe
	wantEqual(t,
		"rows", outcome(newHost().Load(ctx, job.Request{Files: files("t.csv", cardHolders), Recipe: r, Raw: true}, nil)),
		"Ann|****1111 Bob|****5559")
}

func TestRetailCards(t *testing.T) {
	header, _, _ := strings.Cut(content(sample.Files("retail", 5, 1)[1]), "\n")
	list := files("c.csv", header+"\n1,A,B,a@b.org,F,Here,Peru,es,Cook,visa,"+visa+"\n")
	j := must.Get(load(nil, list...))
	wantEqual(t, "by default", outcome(j, nil), "1|A|B|a@b.org|F|Here|Peru|Cook|visa|****1111 last-four")
	must.Do(j.Recipe.Switch("card", "md5"))
	wantEqual(t, "as in the tutorial", outcome(load(j.Recipe, list...)),
		"1|A|B|a@b.org|F|Here|Peru|Cook|visa|5910f4ea0062a0e29afd3dccc741e3ce plain-md5")
}

func TestIdentifierInAnotherColumn(t *testing.T) {
	const people = "id,name,email,city\n1,Ann,ann@x.org,Leeds\n2,Bob,bob@x.org,York\n3,Cy,cy@x.org,Hull\n"
	const swapped = "4,di@x.org,Di,Leeds\n5,ed@x.org,Ed,York\n"
	maskEmail := withSteps(recipe.Step{Op: &recipe.Mask{Column: "email", Method: "md5"}})
	first := must.Get(edited(people, maskEmail))
	for _, last := range []string{"4,di@x.org,Leeds,\n", "4,Jones, Di,di@x.org\n", "4,di@x.org,,Leeds\n"} {
		wantEqual(t, last, said(edited(people+last, maskEmail)), "shifted×1 plain-md5")
		wantEqual(t, last+" replayed", said(replay(first, "t.csv", people+last)), "shifted×1 plain-md5")
	}
	for _, last := range []string{"4,Di,,ask ed@x.org\n", "4,Di,none,York\n"} {
		wantEqual(t, last, said(edited(people+last, maskEmail)), "plain-md5")
	}
	both := must.Get(load(first.Recipe, files("t.csv", people, "t2.csv", swapped)...))
	again := must.Get(replay(both, "t.csv", people, "t2.csv", swapped))
	wantEqual(t, "the same job", outcome(again, nil)[:80], outcome(both, nil)[:80])
	for about, j := range map[string]*job.Job{
		"a part": both, "again": again, "replayed": must.Get(replay(first, "t.csv", people, "t2.csv", swapped)),
		"joined": must.Get(replay(first, "t.csv", people+"id,email,name,city\n"+swapped)),
	} {
		wantHidden(t, about, j, "di@x.org", "ed@x.org")
	}
	var mapped strings.Builder
	must.Get(job.Mapper{Table: &must.Get(recipe.Load(first.SaveRecipe())).Tables[0]}.Run(t.Context(),
		strings.NewReader(swapped), &mapped))
	wantEqual(t, "mapped", mapped.String(), "")
}

func TestShortRowWithItsSecretInPlace(t *testing.T) {
	const phones = "work,home,note\n5550001,5550002,a\n5550003,5550004,b\n5550009,5550010,c\n5550005,5550006\n" +
		"5550007,5550008\n"
	j := must.Get(edited(phones, withSteps(recipe.Step{Op: &recipe.Mask{Column: "home", Method: recipe.LastFour}})))
	wantEqual(t, "kept", said(j, nil), "filled")
}

func TestSavedValueKnowsItsType(t *testing.T) {
	decimal := table.Type{Kind: table.Decimal, Precision: 18, Scale: 1}
	first := must.Get(edited(cardHolders, func(t *recipe.Table) {
		t.Columns[2].Fix(decimal, nil)
		withSteps(recipe.Step{Op: recipe.NewFilter("card", "!=", visa)},
			recipe.Step{Op: &recipe.Mask{Column: "card", Method: "md5"}})(t)
	}))
	saved := must.Get(recipe.Load(first.SaveRecipe()))
	wantEqual(t, "as saved", outcome(load(saved, files("t.csv", cardHolders)...))[:3], "Bob")
	saved.Tables[0].Columns[2].Fix(table.BigInt.Type(), nil)
	wantEqual(t, "with another type", said(load(saved, files("t.csv", cardHolders)...)), "other-mask")
}
