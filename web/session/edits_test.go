package session_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"hiveprep/bridge"
	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/sample"
	"hiveprep/core/table"
	"hiveprep/internal/must"
	"hiveprep/web/session"
)

const orders = "Order ID,Day,Region,Revenue\n1,2024-01-05,North,10\n2,2024-02-06,South,30\n3,2024-02-07,North,5\n" +
	"4,2024-03-08,North,1\n"

func (b *tab) columns() string {
	b.settle()
	return strings.Join(table.Names(b.Shown.Tables[0].Columns), " ")
}

func TestComparisonBreaksWhenItsColumnTurnsToText(t *testing.T) {
	b := newTab().drop("p-1.csv", people).add(recipe.Step{Op: recipe.NewFilter("qty", ">", "50")})
	b.drop("p-2.csv", "name,card,qty\nCy,"+third+",tbc\n")
	want(t, "downloads", b.text()+" "+b.download(bridge.Kit, ""), "compares-text compares-text")
	b.SaveAnswer(b.Shown.Answers[0].ID, func(*answer.Answer) { t.Error("a chart was saved") })
	b.SetMisfits(b.first(), "qty", recipe.MisfitsNull)
	want(t, "mended", b.text(), "Bob,"+master+",100")
}

func TestSpellingCanBeChangedAgain(t *testing.T) {
	b := newTab().drop("t.csv", "day,n\n03/04/2024,1\n05/06/2024,2\n")
	b.SetOptions("t", recipe.Options{Spellings: []parse.Spelling{parse.MonthFirst}})
	want(t, "by mistake", b.text(), "2024-03-04,1 2024-05-06,2")
	b.SetSpelling("t", "day", parse.DayFirst)
	want(t, "mended", b.text()+" "+string(b.spec().Columns[0].Spelling), "2024-04-03,1 2024-06-05,2 day-first")
}

func TestTitlesReturnToAsFound(t *testing.T) {
	b := newTab().drop("t.csv", "A report\n\n"+orders)
	found := b.text()
	b.SetOptions("t", recipe.Options{Titles: new(4)})
	want(t, "set", b.text() != found, true)
	b.SetOptions("t", recipe.Options{Titles: new(recipe.AsFound)})
	want(t, "as found", b.text() == found && b.Recipe().OptionsFor("t.csv").Titles == nil, true)
}

func TestPartitionsLeaveNoColumnsBehind(t *testing.T) {
	b := newTab().drop("t.csv", strings.Replace(orders, "Day", "Sold", 1))
	for _, c := range [][2]string{{"month", " year month"}, {"day", " day"}, {"year", " year"}} {
		way := session.Partitioning{Column: "sold", Period: c[0]}
		b.SetPartition("t", way)
		want(t, c[0], b.columns(), "order_id sold region revenue"+c[1])
		shown, _ := b.Partitioning("t")
		want(t, "the menu", shown, way)
	}
	b.SetPartition("t", session.Partitioning{})
	want(t, "none", b.columns(), "order_id sold region revenue")

	b.SetPartition("t", session.Partitioning{Column: "sold", Period: "month"})
	b.add(recipe.Step{Op: recipe.NewFilter("month", "=", "2")})
	b.SetPartition("t", session.Partitioning{})
	want(t, "one in use", b.columns(), "order_id sold region revenue month")
}

func askRevenue(b *tab, column string) {
	q := b.NewQuestion(b.first())
	q.Label, q.Function, q.Column = "region", "sum", column
	b.SubmitQuestion(q, nil)
	b.settle()
}

func TestRenameCanBeChangedOnceItIsUsed(t *testing.T) {
	b := newTab().drop("t.csv", orders).add(recipe.Step{Op: &recipe.Rename{Column: "revenue", As: "amont"}})
	askRevenue(b.add(recipe.Step{Op: recipe.NewFilter("amont", ">", "1")}), "amont")
	form := b.EditStep("t", "rename")
	form.Op.(*recipe.Rename).As = "amount"
	for about, change := range []func(){
		func() { b.SubmitStep(form, nil) }, func() { b.MoveStep("t", "rename", 1) },
		func() { b.SwitchStep("t", "rename", recipe.Off) }, func() { b.RemoveStep("t", "rename") },
	} {
		change()
		want(t, fmt.Sprint("change ", about), b.fault()+b.rowsOf("analysis"), "[[South,30,1],[North,15,2]]")
		want(t, "broken", len(b.Shown.Tables[0].Broken), 0)
	}
}

func TestMaskKeepsItsColumnAsItMoves(t *testing.T) {
	b := newTab().drop("p.csv", people).add(lastFour)
	b.add(recipe.Step{Op: &recipe.Rename{Column: "card", As: "pan"}}).add(
		recipe.Step{Op: &recipe.Rename{Column: "name", As: "card"}})
	b.MoveStep("p", "mask", 1)
	b.MoveStep("p", "mask", 1)
	want(t, "rows", b.text(), masked)
}

func TestQuickClicks(t *testing.T) {
	b := newTab().drop("p.csv", people).add(recipe.Step{Op: &clean.Trim{Column: "name"}}).add(lastFour)
	b.RemoveStep("p", "trim")
	b.RemoveStep("p", "trim")
	want(t, "after two removals", b.text(), masked)
	b.Undo()
	want(t, "after one undo", len(b.spec().Steps), 2)

	b.saved = nil
	b.Download(bridge.Download{Kind: bridge.Kit})
	b.Download(bridge.Download{Kind: bridge.Kit})
	b.settle()
	want(t, "downloads", len(b.saved), 1)
}

func TestEditOutlivesALaterOneThatFails(t *testing.T) {
	b := newTab().drop("p.csv", people)
	b.SubmitStep(b.NewStep("p", recipe.CloneOp(lastFour.Op)), nil)
	b.SetDatabase("no good")
	want(t, "fault", b.fault(), "bad-name")
	want(t, "rows", b.text(), masked)
}

func TestFormIsFilledFromTheRecipe(t *testing.T) {
	b := newTab().drop("t.csv", orders)
	askRevenue(b, "revenue")
	b.SetLimit("analysis", 0, 1)
	b.SetTies("analysis", recipe.DenseRank)
	b.SetLimit("analysis", 0, 7)
	b.Undo()
	b.add(recipe.Step{Op: &recipe.Rename{Column: "revenue", As: "takings"}})
	saved := strings.ReplaceAll(b.download(bridge.Recipe, ""), `"t"`, `"renamed"`)
	for about, b := range map[string]*tab{
		"at once": b, "replayed": newTab().drop("t.csv", orders).drop("recipe.json", saved),
	} {
		q := b.EditQuestion("analysis")
		q.Tidy()
		want(t, about, fmt.Sprint(q.N, " ", q.Ties, " ", q.Column), "1 dense_rank takings")
		b.SubmitQuestion(q, nil)
		want(t, about, b.fault()+b.rowsOf("analysis"), "[[South,30,1]]")
	}
}

func TestOverTimeWithinItsOwnColumn(t *testing.T) {
	b := newTab().drop("t.csv", orders)
	q := b.NewQuestion("t")
	q.SetWithin("day")
	q.Kind = session.Line
	q.Tidy()
	b.SubmitQuestion(q, nil)
	want(t, "rows", b.rowsOf("analysis"), "[[2024-01-05,1],[2024-02-06,1],[2024-02-07,1],[2024-03-08,1]]")
}

func TestPictureWaitsForTheEdit(t *testing.T) {
	b, rows := newTab().drop("t.csv", orders), 0
	b.SetLimit("top-revenue", 0, 2)
	b.SaveAnswer("top-revenue", func(a *answer.Answer) { rows = len(a.Rows) })
	b.settle()
	want(t, "rows", rows, 2)
}

func TestChangedAndRemovedSuggestionsStaySo(t *testing.T) {
	b := newTab().drop("t-1.csv", orders)
	b.SetLimit("top-revenue", 0, 1)
	b.RemoveAnalysis("region-by-row-count")
	b.drop("t-2.csv", strings.ReplaceAll(orders, "30", "40"))
	want(t, "changed", b.rowsOf("top-revenue"), "[[2,40,1]]")
	want(t, "removed", b.rowsOf("region-by-row-count"), "none")
}

func TestUndoTakesBackTheFirstDrop(t *testing.T) {
	b := newTab().drop("p.csv", people)
	b.Undo()
	b.settle()
	want(t, "undone", b.Shown == nil && len(b.Files()) == 0, true)
	b.Redo()
	want(t, "redone", b.columns(), "name card qty")
}

func TestPanicLosesNoWork(t *testing.T) {
	b := newTab().drop("p.csv", people)
	b.SubmitStep(b.NewStep("p", recipe.CloneOp(lastFour.Op)), func(bool) { panic("a view") })
	b.SetHiveName("p", "folk")
	for len(b.inbox) > 0 {
		b.Guard(b.answer)
	}
	want(t, "fault", b.fault(), "page-fault")
	want(t, "work", b.text()+" "+b.spec().Output.Name, masked+" folk")
}

func TestOrderOfDropsNeverMatters(t *testing.T) {
	drops := [][]string{
		{"part-0.csv", people}, {"part-1.csv", "Cy," + third + ",60\nDee," + visa + ",3\n"},
		{"a.csv", "n,price\n1,\"1,250\"\n"}, {"b.csv", "price,n\n2.5,2\n"},
	}
	for _, kind := range []string{"video", "retail"} {
		for _, f := range sample.Files(kind, 60, 1) {
			drops = append(drops, []string{f.Name, string(must.Get(io.ReadAll(f.Reader())))})
		}
	}
	together := newTab().drop(slices.Concat(drops...)...).download(bridge.Kit, "")
	want(t, "the uploader card", strings.Contains(together, "analysis: top-uploaders"), true)
	for range 2 {
		b := newTab()
		for _, files := range drops {
			b.drop(files...)
		}
		want(t, "the kit after "+drops[0][0], b.download(bridge.Kit, "") == together, true)
		slices.Reverse(drops)
	}
}

func TestAFormulaFollowsAnotherReading(t *testing.T) {
	b := newTab().drop("t.csv", "name,city\nAnn,Oslo\nBob,Rome\n")
	b.SetOptions("t", recipe.Options{Header: new(true)})
	b.add(recipe.Step{Op: &clean.Compute{As: "city", Formula: recipe.NewFormula("concat(Name, ' of ', city)")}})
	b.SetOptions("t", recipe.Options{Header: new(false)})
	op := b.spec().Steps[0].Op.(*clean.Compute)
	want(t, "the step", op.As+" = "+op.Formula.String(), "col_2 = concat(col_1, ' of ', col_2)")
}
