//go:build !js

package e2e

import (
	"strings"
	"testing"

	"hiveprep/e2e/browser"
	"hiveprep/internal/must"
)

const filmSales = `Shop,Title,Quantity,Price,Card
North,Up (2009),2,12.50,4111111111111111
,Heat,1,8.00,5500005555555559
South,Jaws (1975),0,9.99,4012888888881881
`

func TestFormulaEditor(t *testing.T) {
	defer must.Contain(t)
	dir, tab := t.TempDir(), newPage(t)
	drop(tab, write(dir+"/sales.csv", filmSales), write(dir+"/shops.csv", "Shop,City\nNorth,Oslo\nSouth,Rome\n"))
	do(tab, "view/cleaning")
	do(tab, "table/sales")
	tab.Press("add-step")
	tab.Set("step/op", "Compute")
	tab.Click(browser.Key("step/formula"))
	tab.Keys("/* 金额 */ quantity * prise")
	tab.AwaitText(".formula mark", "prise")
	wantContains(t, tab.Text("#step-fault"), "There is no column prise")
	tab.Keys(strings.Repeat("\b", len("prise")))
	tab.Press("step/insert/price")
	tab.AwaitText(".preview td.made", "25.00")
	tab.Keys(" + 1") // the caret is still in the formula
	tab.AwaitText(".preview td.made", "26.00")
	do(tab, "dialog/apply")

	addStep(tab, "Fill down", "step/columns/shop", "✓")
	addStep(tab, "Keep rows by", "step/formula", "result > 1 AND title != ''")
	addStep(tab, "Split into columns", "step/column", "title", "step/separator", `(.*) \((\d+)\)`, "step/regex", "✓",
		"step/into", "film, year")
	addStep(tab, "Bring", "step/bring/city", "✓")
	addStep(tab, "Turn columns", "step/columns/quantity", "✓", "step/columns/price", "✓")
	addStep(tab, "Compute", "step/as", "bank", "step/formula", "card DIV 10000000000")
	addStep(tab, "Mask", "step/column", "card", "step/method", "last four")
	wantContains(t, tab.Text("[data-step=separate]"), "1 made NULL", "Heat → NULL")
	wantContains(t, tab.Text("[data-table=sales]"), "Downloads are stopped. bank is made from card")
	do(tab, "broken/sales/0/release")
	const want = "North,Up (2009),****1111,26.00,Up,2009,Oslo,Quantity,2.00,411111\n" +
		"North,Up (2009),****1111,26.00,Up,2009,Oslo,Price,12.50,411111\n" +
		"North,Heat,****5559,9.00,\\N,\\N,Oslo,Quantity,1.00,550000\n" +
		"North,Heat,****5559,9.00,\\N,\\N,Oslo,Price,8.00,550000\n"
	if _, got := download(tab, "download/sales"); strings.ReplaceAll(got, "\x01", ",") != want {
		t.Errorf("got %q\nwant %q", got, want)
	}

	// A release was given for one formula, and ends when that changes.
	tab.Press("edit/compute-2")
	tab.Set("step/formula", "card")
	do(tab, "dialog/apply")
	wantContains(t, tab.Text("[data-table=sales]"), "Downloads are stopped")
}
