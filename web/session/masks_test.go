package session_test

import (
	"slices"
	"strings"
	"testing"

	"hiveprep/bridge"
	"hiveprep/core/clean"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/web/session"
)

const (
	visa, master, third = "4111111111111111", "5500005555555559", "4012888888881881"

	people = "name,card,qty\nAnn," + visa + ",7\nBob," + master + ",100\n"
	more   = "name,card,qty\nCy," + third + ",60\nDee," + visa + ",3\n"
	masked = "Ann,****1111,7 Bob,****5559,100"
)

var (
	cards    = []string{visa, master, third}
	lastFour = recipe.Step{Op: &recipe.Mask{Column: "card", Method: recipe.LastFour}}
	keyed    = recipe.Step{Op: &recipe.Mask{Column: "card", Method: recipe.Keyed}}
)

func TestStepsOutliveAnotherReading(t *testing.T) {
	for about, c := range map[string]struct {
		options recipe.Options
		text    string
	}{
		"encoding":  {recipe.Options{Encoding: "GBK"}, masked},
		"titles":    {recipe.Options{Titles: new(1)}, masked},
		"no header": {recipe.Options{Header: new(false)}, "name,****,qty " + masked},
		"delimiter": {recipe.Options{Delimiter: ";"}, "lost-column"},
	} {
		b := newTab().drop("people.csv", people).add(lastFour)
		b.SetOptions("people", c.options)
		want(t, about, b.text(), c.text)
		want(t, about+", steps", len(b.spec().Steps), 1)
		wantNone(t, about, b.outputs(), cards...)
		b.SetOptions("people", recipe.Options{Delimiter: ",", Titles: new(recipe.AsFound), Header: new(true)})
		want(t, about+", and back", b.text()+" "+recipe.ColumnOf(b.spec().Steps[0].Op), masked+" card")
	}
}

func TestStepsGoToEachFileSetApart(t *testing.T) {
	b := newTab().drop("people-1.csv", people, "people-2.csv", more).add(lastFour)
	b.SetApart("people", true)
	want(t, "the first", b.text(), masked)
	want(t, "the second", b.download(bridge.TableFile, "people_2"), "Cy\x01****1881\x0160\nDee\x01****1111\x013\n")
	b.add(recipe.Step{Op: recipe.NewFilter("qty", ">", "50")})
	b.SetApart("people_1", false)
	want(t, "joined again", b.text(), "Bob,****5559,100 Cy,****1881,60")
}

func TestPositionIsNoColumnOnceTheCutChanges(t *testing.T) {
	b := newTab().drop("t.csv", visa+",1;2\n"+master+",3;4\n")
	b.SetOptions("t", recipe.Options{Delimiter: ","})
	b.add(recipe.Step{Op: &recipe.Mask{Column: "col_1", Method: "md5"}})
	b.SetOptions("t", recipe.Options{Delimiter: ";"})
	want(t, "download", b.text(), "lost-column")
}

func TestFilesInAnotherOrderDoNotShareAPosition(t *testing.T) {
	b := newTab().drop("p-1.csv", people, "p-2.csv", "card,name,qty\n"+third+",Cy,60\n").add(lastFour)
	b.SetOptions(b.first(), recipe.Options{Header: new(false)})
	wantNone(t, "outputs", b.outputs(), cards...)
}

func TestStepsOutliveATypeThatFitsNoRow(t *testing.T) {
	b := newTab().drop("t.csv", "13800000001,7\n13800000002,8\n")
	b.add(recipe.Step{Op: &recipe.Mask{Column: "col_1", Method: recipe.LastFour}})
	b.SetType("t", "col_2", table.Timestamp.Type())
	want(t, "rejected", b.text()+recipe.ColumnOf(b.spec().Steps[0].Op), "col_1")
	b.GuessType("t", "col_2")
	want(t, "guessed again", b.text(), "****0001,7 ****0002,8")
}

func TestMaskWaitsForItsFiles(t *testing.T) {
	b := newTab().drop("people.csv", people).add(lastFour)
	b.RemoveFile("people.csv")
	want(t, "next month", b.drop("later.csv", more).text(), "Cy,****1881,60 Dee,****1111,3")
}

func TestMaskOutlivesAnotherRecipe(t *testing.T) {
	plain := newTab().drop("people.csv", people).download(bridge.Recipe, "")
	want(t, "rows", newTab().drop("people.csv", people).add(lastFour).drop("recipe.json", plain).text(), masked)
}

func TestOfferedRecipeIsNotOverwritten(t *testing.T) {
	storage := newTab().drop("people.csv", people).add(lastFour).storage
	for _, declines := range []bool{false, true} {
		b := openTab(storage).drop("people.csv", people)
		if declines {
			b.DeclineOffers()
		}
		b.SetLimit(b.Shown.Answers[0].ID, 0, 1)
		b.settle()

		b = openTab(storage).drop("people.csv", people)
		want(t, "offers", b.Offers(), 2)
		b.TakeOffer(true)
		b.settle()
		want(t, "a notice for plain cards", slices.Contains(b.notices(), "card-numbers"), true)
		b.Undo()
		b.settle()
		b.TakeOffer(false)
		want(t, "the first", b.text(), masked)
	}
}

func TestRecipeWaitsAfterItsHeaderError(t *testing.T) {
	saved := newTab().drop("people.csv", people).add(lastFour).download(bridge.Recipe, "")
	changed := strings.Replace(people, "qty", "amount", 1)
	for about, b := range map[string]*tab{
		"together":     newTab().drop("recipe.json", saved, "bad.csv", changed),
		"recipe first": newTab().drop("recipe.json", saved).drop("bad.csv", changed),
		"file first":   newTab().drop("bad.csv", changed).drop("recipe.json", saved),
	} {
		want(t, about, b.fault(), "header-changed")
		want(t, about, b.drop("good.csv", people).text(), masked)
	}
	b := newTab().drop("recipe.json", saved, "bad.csv", changed)
	b.OpenWithoutRecipe()
	want(t, "without the recipe", b.text(), masked)
}

func TestLentMaskCanBeRemoved(t *testing.T) {
	b := newTab().drop("a.csv", people).add(lastFour).drop("b.csv", "card,city\n"+third+",Oslo\n")
	want(t, "lent", b.download(bridge.TableFile, "b"), "****1881\x01Oslo\n")
	b.RemoveStep("b", "mask")
	want(t, "removed", b.download(bridge.TableFile, "b")+b.text(), third+"\x01Oslo\n"+masked)
}

func askWithout(b *tab, test, card string) {
	q := b.NewQuestion(b.first())
	q.Label, q.Title, q.Filters = "name", "All but "+card, []recipe.Filter{*recipe.NewFilter("card", test, card)}
	b.SubmitQuestion(q, nil)
	b.settle()
}

func TestChartFilterFollowsItsColumnUnderAMask(t *testing.T) {
	const bob = "[[Bob,1,1]]"
	for _, c := range []struct {
		test string
		hide recipe.Step
		rows string
	}{
		{"!=", keyed, bob},
		{"!=", recipe.Step{Op: &recipe.Mask{Column: "card", Method: "md5"}}, bob},
		{"!=", lastFour, "tests-masked"},
		{">", keyed, "tests-masked"},
		{"!=", recipe.Step{Op: &session.Drop{Column: "card"}}, "value-withheld"},
	} {
		b, about := newTab().drop("people.csv", people), c.test+c.hide.Name()+c.hide.MaskMethod()
		askWithout(b, c.test, visa)
		want(t, about, b.add(c.hide).rowsOf("analysis"), c.rows)
		wantNone(t, about, b.outputs()+b.storage[session.RecipesKey], cards...)

		replay := newTab().drop("recipe.json", b.download(bridge.Recipe, ""), "people.csv", people)
		if replay.NeedsPassphrase() {
			replay.GivePassphrase("key", nil)
		}
		want(t, about+", replayed", replay.rowsOf("analysis"), strings.Replace(c.rows, "tests-masked", "value-withheld", 1))

		b.RemoveStep("people", "mask")
		b.Undrop("people", "card")
		want(t, about+", unmasked", b.rowsOf("analysis"), bob)
	}
}

func TestValueThatLooksLikeAHashIsMaskedToo(t *testing.T) {
	token := strings.Repeat("ab12", 8)
	b := newTab().drop("keys.csv", "name,card\nAnn,"+token+"\nBob,x\n")
	askWithout(b, "!=", token)
	want(t, "rows", b.add(recipe.Step{Op: &recipe.Mask{Column: "card", Method: "md5"}}).rowsOf("analysis"), "[[Bob,1,1]]")
	wantNone(t, "outputs", b.outputs(), token)
}

func TestPassphraseOfAnAlternative(t *testing.T) {
	b := newTab()
	b.OpenSample("retail")
	b.SwitchStep("customer_details", "card", "hmac")
	want(t, "without one", b.fault(), "needs-passphrase")
	b.GivePassphrase("one", nil)
	b.settle()
	q := b.NewQuestion("customer_details")
	q.Label = "credit_no"
	b.SubmitQuestion(q, nil)
	before := b.rowsOf("analysis")

	form := b.EditStep("customer_details", "card")
	form.Passphrase = "two"
	b.SubmitStep(form, nil)
	if after := b.rowsOf("analysis"); after == before ||
		!strings.Contains(b.download(bridge.TableFile, "customer_details"), after[2:66]) {
		t.Errorf("the chart has %.80s, and had %.80s", after, before)
	}
	want(t, "its alternatives", len(b.Recipe().Table("customer_details").Step("card").Choices), 2)
}

func TestMistypedPassphrase(t *testing.T) {
	b := newTab().drop("people.csv", people).add(keyed)
	replay := newTab().drop("recipe.json", b.download(bridge.Recipe, ""), "people.csv", people)
	replay.GivePassphrase("kye", nil)
	want(t, "mistyped", replay.fault(), "wrong-passphrase")
	replay.GivePassphrase("key", nil)
	want(t, "right", replay.text(), b.text())

	replay = newTab().drop("recipe.json", b.download(bridge.Recipe, ""), "people.csv", people)
	replay.GivePassphrase("new", nil)
	replay.settle()
	replay.AcceptNewPassphrase()
	want(t, "a new one", len(replay.text()) == len(b.text()) && replay.text() != b.text(), true)
}

func TestNoDownloadFollowsARefusedMask(t *testing.T) {
	b := newTab().drop("people.csv", people)
	b.MaskKeyed("people", "card") // with no passphrase
	want(t, "download", b.download(bridge.Kit, ""), "needs-passphrase")
}

func TestFirmerOfTwoMasksStays(t *testing.T) {
	for _, method := range []string{"md5", recipe.Base64} {
		weaker := newTab().drop("people.csv",
			people).add(recipe.Step{Op: &recipe.Mask{Column: "card", Method: method}}).recipeFile()
		b := newTab().drop("people.csv", people).add(lastFour).drop("weaker.json", weaker)
		want(t, method, b.text(), masked)
		want(t, method+", told", slices.Contains(b.notices(), "masks-differ"), true)
	}
}

func TestRefusedRecipeLeavesTheWork(t *testing.T) {
	other := newTab().drop("shops.csv", "shop,size\nx,1\n").recipeFile()
	working := func() *tab {
		return newTab().drop("people.csv", people).add(recipe.Step{Op: recipe.NewFilter("qty", ">", "50")}).add(
			lastFour).drop("other.json", other)
	}
	b := working()
	b.OpenWithoutRecipe()
	want(t, "declined", b.text(), "Bob,****5559,100")
	b = working().drop("people-2.csv", more)
	b.OpenWithoutRecipe()
	want(t, "declined after a drop", b.text(), "Cy,****1881,60 Bob,****5559,100")
	want(t, "taken", working().drop("shops.csv", "shop,size\ny,2\n").Told.ID, "files-closed")
}

func TestRecipeOfTablesApartTakesANewFile(t *testing.T) {
	b := newTab().drop("people-1.csv", people, "people-2.csv", more).add(lastFour)
	b.SetApart("people", true)
	b = newTab().drop("people-3.csv", people, "apart.json", b.recipeFile())
	want(t, "rows", b.text(), masked)
	want(t, "after an edit", b.add(recipe.Step{Op: &clean.Trim{Column: "name"}}).text(), masked)
}

func TestLoanFollowsAHeaderThatIsNotRead(t *testing.T) {
	b := newTab().drop("a.csv", people, "b.csv", "qty,name,card\n1,Cy,"+third+"\n").add(lastFour)
	b.SetApart(b.spec().Name, true)
	b.RemoveFile("a.csv")
	b.SetOptions("b", recipe.Options{Header: new(false)})
	b.SetOptions("b", recipe.Options{Header: new(true)})
	want(t, "rows", b.text(), "1,Cy,****1881")
}

func TestLoanSeesThroughAWrongEncoding(t *testing.T) {
	const header = "\xb1\xe0\xba\xc5,\xd0\xd5\xc3\xfb\n" // 编号,姓名 in GBK
	b := newTab().drop("m01.csv", header+"1,Aliceson\n2,Robertson\n")
	b.SetOptions("m01", recipe.Options{Encoding: "GBK"})
	b.add(recipe.Step{Op: &recipe.Mask{Column: b.spec().Columns[1].Name, Method: recipe.LastFour}})
	wantNone(t, "the next file", b.drop("m02.csv", header+"3,Cyrilson\n4,Davidson\n").outputs(), "Cyrilson")
}

func TestRaggedFileReadAsPlainStays(t *testing.T) {
	b := newTab()
	b.OpenSample("video")
	b.settle()
	before := len(b.Shown.Tables)
	b.SetOptions("video", recipe.Options{Plain: new(true)})
	b.settle()
	want(t, "tables", len(b.Shown.Tables) >= before && len(b.LeftOut) == 0, true)
}

func TestRowTakenForAHeaderIsNotStored(t *testing.T) {
	b := newTab().drop("people.csv",
		"Ann,"+visa+"\nBob,"+master+"\n").add(recipe.Step{Op: &recipe.Mask{Column: "col_2", Method: recipe.LastFour}})
	b.SetOptions("people", recipe.Options{Header: new(true)})
	b.SetOptions("people", recipe.Options{Delimiter: ";"})
	b.settle()
	wantNone(t, "stored", b.storage[session.RecipesKey], cards...)
}
