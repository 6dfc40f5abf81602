//go:build !js

package e2e

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"hiveprep/e2e/browser"
	"hiveprep/e2e/referee"
	"hiveprep/internal/fixture"
	"hiveprep/internal/must"
)

func TestStudent(t *testing.T) {
	defer must.Contain(t)
	needEngines(t)
	_, url := serveSite(t, os.DirFS(builtSite()))
	tab := openTab(t, chromium(), url)
	must.Get(chromedp.Call(tab.Ctx, emulation.SetUserAgentOverride,
		emulation.SetUserAgentOverrideParams{UserAgent: "Chromium", AcceptLanguage: "zh-CN"}))
	must.Get(chromedp.CallBrowser(tab.Ctx, cdpbrowser.SetPermission,
		cdpbrowser.SetPermissionParams{Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-read"},
			Setting: "granted"}))
	must.Get(chromedp.CallBrowser(tab.Ctx, cdpbrowser.SetPermission,
		cdpbrowser.SetPermissionParams{Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-write"},
			Setting: "granted"}))
	tab.Go(url)
	tab.State("idle")
	crawl, users := generate(t, "video", 4000, 1), filepath.Join(t.TempDir(), "user.txt")
	must.Do(os.Rename(crawl+"/user.txt", users))

	drop(tab, crawl)
	wantContains(t, tab.Text(card("top-uploaders")), "需要用户文件")
	drop(tab, users)
	do(tab, "count/video/rejected")
	line := regexp.MustCompile(`video/video.txt 第 ([\d,]+) 行`).FindStringSubmatch(tab.Text("details[open] li p"))
	want := strings.Split(read(crawl+"/video.txt"),
		"\r\n")[must.Get(strconv.Atoi(strings.ReplaceAll(line[1], ",", "")))-1]
	if got := tab.Text("details[open] li code"); got != want ||
		!strings.Contains(tab.Text("details[open] summary"), "字段太少") {
		t.Errorf("the rejected row shows as %q, and is %q", got, want)
	}

	const id = "category-top-views"
	do(tab, "view/charts")
	do(tab, "pick/Comedy")
	tab.Type("n/"+id, "5")
	set(tab, "ties/"+id, "dense_rank")
	wantContains(t, tab.Text(card(id)+" h3"), "Comedy 类中观看数最高的 5 个视频")
	if _, picture := download(tab, "png/"+id); must.Get(png.Decode(strings.NewReader(picture))).Bounds().Dx() < 1000 {
		t.Error("the picture is small")
	}
	tab.Press("mode/" + id + "/hiveql")
	tab.Press("copy/" + id)
	copied := browser.Eval[string](tab, "() => navigator.clipboard.readText()")
	tab.Press("mode/" + id + "/chart")
	kit := t.TempDir()
	for name, content := range pageKit(tab) {
		write(filepath.Join(kit, name), content)
	}

	in(t, []string{hive3}, func(t *testing.T, hive *referee.Engine) {
		script(t, hive, kit+"/load.hql")
		wantBars(t, tab, id, query(t, hive, "%s", strings.TrimSuffix(copied, ";")))
		for _, r := range script(t, hive, kit+"/analyses.hql") {
			if len(tab.Texts(card(r.Analysis))) > 0 {
				wantBars(t, tab, r.Analysis, r.Rows)
			}
		}
	})
}

func TestEngineer(t *testing.T) {
	defer must.Contain(t)
	const passphrase = "correct horse"
	orders, tab := generate(t, "orders", 3000, 1)+"/orders.csv", newPage(t)
	drop(tab, orders)
	do(tab, "view/cleaning")
	set(tab, "type/order_id", "string")
	addStep(tab, "De-duplicate", "step/key/order_id", "✓")
	addStep(tab, "Mask", "step/column", "card", "passphrase", passphrase)
	do(tab, "view/export")
	set(tab, "partition", "Month of order_date")
	set(tab, "format", "ORC")
	wantContains(t, tab.Text("main"), "12 partitions", "year=2023/month=1", "`order_id` string")
	_, saved := download(tab, "save-recipe")
	wantContains(t, saved, `"hmac"`)

	do(tab, "view/charts")
	tab.Press("new-analysis")
	for _, choice := range [][2]string{{"label", "product"}, {"function", "Sum"}, {"column", "revenue"},
		{"within", "region"}, {"n", "3"}} {
		tab.Set("question/"+choice[0], choice[1])
	}
	do(tab, "dialog/apply")
	wantContains(t, tab.Text(card("analysis")+" h3"), "Top 3 Product by total Revenue in each Region")
	kit := pageKit(tab)
	do(tab, "view/export")
	_, saved = download(tab, "save-recipe")
	recipeFile := write(t.TempDir()+"/recipe.json", saved)

	t.Setenv("HIVEPREP_PASSPHRASE", passphrase)
	wantSameFiles(t, kit, commandLineKit(t, orders, "--recipe", recipeFile))
	wantContains(t, kit["manifest.json"], "month=12/part-00000.orc", `"reason": "dedupe"`)
	do(tab, "view/charts")
	if rows := reportOn(t, orders, "--recipe", recipeFile).rows("analysis"); len(rows) != 15 ||
		bars(tab, "analysis")[14][2] != fmt.Sprint(rows[14][2]) {
		t.Errorf("the page shows %v, and the command line %v", bars(tab, "analysis"), rows)
	}
	firstCard := regexp.MustCompile(`9999\d{12}`).FindString(read(orders))
	if stored := storedData(tab); !strings.Contains(stored, "hmac") || strings.Contains(stored+saved, passphrase) ||
		strings.Contains(stored+saved, firstCard) {
		t.Errorf("stored: %.500s", stored)
	}

	// After a reload the recipe is offered again, and asks for its passphrase.
	tab.Go(browser.Eval[string](tab, "() => location.href"))
	tab.State("idle")
	drop(tab, orders)
	tab.Press("offer/use-recipe")
	tab.Type("passphrase", passphrase)
	do(tab, "dialog/apply")
	wantSameFiles(t, pageKit(tab), kit)

	tab.Press("start-over")
	tab.State("idle")
	tab.Drop(recipeFile, write(t.TempDir()+"/next.csv", strings.Replace(read(orders), "Revenue", "Net Revenue", 1)))
	tab.State("error")
	wantContains(t, tab.Text("main"), "Missing: Revenue. New: Net Revenue.")
}

func TestOperator(t *testing.T) {
	defer must.Contain(t)
	dir, tab := filepath.Join(t.TempDir(), "logs"), newPage(t)
	lines := slices.Collect(strings.Lines(read(generate(t, "access-log", 28_000, 1) + "/access.log")))
	for day := range 6 {
		write(fmt.Sprintf("%s/access.log.%d.gz", dir, 6-day), fixture.Gzip(strings.Join(lines[day*4000:][:4000], "")))
	}
	write(dir+"/access.log", strings.Join(lines[24_000:], ""))
	drop(tab, dir)
	wantContains(t, tab.Text("[data-table=access_log]"), "7 files", "28,000 kept")

	tab.Press("new-analysis")
	tab.Set("question/label", "url")
	do(tab, "question/add-time")
	tab.Set("question/from", "2020-08-13T14:00")
	tab.Set("question/to", "2020-08-13T15:00")
	tab.Press("question/add-filter")
	for _, choice := range [][2]string{{"column", "status"}, {"test", "≥"}, {"value", "500"}} {
		tab.Set("question/filter/0/"+choice[0], choice[1])
	}
	do(tab, "dialog/apply")
	first := bars(tab, "analysis")[0]
	failing := regexp.MustCompile(`\[13/Aug/2020:14:.*"\w+ ` + regexp.QuoteMeta(first[1]) + `[? ][^"]*" 5\d\d `)
	want := slices.DeleteFunc(lines, func(line string) bool { return !failing.MatchString(line) })
	tab.Click(card("analysis") + " g")
	do(tab, "behind/as/true")
	if got := strings.Join(tab.Texts("dialog li code"), "\n") + "\n"; first[2] != fmt.Sprint(len(want)) ||
		len(want) < 2 || got != strings.Join(want, "") {
		t.Errorf("%v has the lines\n%s\nwant\n%s", first, got, want)
	}
	wantContains(t, tab.Text("dialog li p"), "logs/access.log.3.gz, line ")
}

func TestExportForACourse(t *testing.T) {
	defer must.Contain(t)
	tab := newPage(t)
	drop(tab, write(filepath.Join(t.TempDir(), "sales.csv"), "sold,n\n2024-01-31,1\n2024-02-01,2\n2024-02-09,3\n,4\n"))
	do(tab, "view/export")
	set(tab, "partition", "as one yyyy-MM key")
	set(tab, "existing", "Keep them")
	do(tab, "exact-name")
	do(tab, "setup/docker")
	wantContains(t, tab.Text("main"), "year_month=2024-02", "docker cp . hive4:$kit")
	kit := t.TempDir()
	for name, content := range pageKit(tab) {
		write(filepath.Join(kit, name), content)
	}
	wantContains(t, read(kit+"/recipe.json"), `"existing": "add"`)
	in(t, usually(hive4), func(t *testing.T, e *referee.Engine) {
		script(t, e, kit+"/load.hql")
		want := rowsOf(`{"m":"2024-01","n":1}` + "\n" + `{"m":"2024-02","n":5}` + "\n" + `{"m":"unknown","n":4}`)
		wantSameRows(t, "months", query(t, e, "SELECT year_month, sum(n) FROM sales GROUP BY year_month"), want)
	})
}

func TestReadingByPointing(t *testing.T) {
	defer must.Contain(t)
	tab, dir := newPage(t), t.TempDir()
	drop(tab, write(dir+"/sales_01.csv", "shop,created,sum\nN,978300760,¥1.50\nS,978387160,¥2\nTotal,,¥3.50\n"),
		write(dir+"/sales_02.csv", "shop,created,sum\nE,978473560,¥4\nW,978559960,¥5\nTotal,,¥9\n"))
	wantContains(t, tab.Text(".strip"), "4 kept", "4 skipped")
	wantContains(t, tab.Text("main"), "sum (¥)")
	tab.Click("[data-key$='/as-times']")
	tab.Type("time-zone", "Asia/Shanghai")
	tab.Press("dialog/apply")
	tab.Until(`() => !document.querySelector("[data-key$='/as-times']")`)
	tab.State("ready")
	tab.Click("[data-key$='/keep-totals']")
	tab.AwaitText(".strip", "6 kept")
	if _, content := download(tab, "download/sales"); !strings.HasPrefix(content, "N\x012001-01-01 06:12:40\x011.50\n") {
		t.Errorf("%q", content)
	}
	do(tab, "view/cleaning")
	tab.Type("reading/other-delimiter", ",¥")
	tab.Until(`() => document.querySelector("[data-key='reading/delimiter']").selectedOptions[0].text.includes(",¥")`)
}
