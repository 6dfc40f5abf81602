package job_test

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/sample"
	"hiveprep/internal/fixture"
	"hiveprep/internal/must"
)

func encoded(e encoding.Encoding, text string) string { return must.Get(e.NewEncoder().String(text)) }

func TestAnyTable(t *testing.T) {
	const trees = "id:bigint|tree:string\n1|ash\n2|elm"
	for _, c := range [][4]string{ // about, file, rows, what is said
		{"plain", "id,tree\n1,ash\n2,elm\n", trees, ""},
		{"old Mac line ends", "id;tree\r1;ash\r2;elm", trees, ""},
		{"Excel's separator line", "sep=;\nid;tree\n1;ash\n2;elm\n", trees, "title×1"},
		{"a header in tags", "<b>id</b>,tree\n1,ash\n", "b_id_b:bigint|tree:string\n1|ash", ""},
		{"money signs", "id,sum\n1,$5.20\n2,(3)\n", "id:bigint|sum:decimal(18,2)\n1|5.20\n2|-3.00", ""},
		{"day counts", "id,Order Date\n1,44941\n2,44942\n", "id:bigint|order_date:bigint\n1|44941\n2|44942",
			"serial-dates"},
		{"a code fence", "```csv\nid,tree\n1,ash\n2,elm\n```\n", trees, "title×1 footnote×1"},
		{"export details", "Created:,2024-01-31\nBy,someone\n\nid,tree\n1,ash\n2,elm\n", trees, "title×2"},
		{"a delimiter after every field", "id|tree|\n1|ash|\n2|elm|\n", trees, ""},
		{"after the rows only", "id,tree\n1,ash,\n2,elm,\n", trees, ""},
		{"tabs that guard numbers", "id\t,tree\t\n1\t,ash\t\n2\t,elm\t\n", trees, ""},
		{"full-width commas", "id，tree\n1，ash\n2，elm\n", trees, ""},
		{"a header repeated in other letters", "id,tree\n1,ash\n\ufeff\"ID\",\"Tree\"\n2,elm\n", trees, ""},
		{"UTF-16", encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "id\ttree\r\n1\tash\r\n2\telm\r\n"),
			trees, "decoded"},
		{"a little GBK", encoded(simplifiedchinese.GBK, "id,city\n1,北京\n"), "id:bigint|city:string\n1|北京", "decoded"},
		{"Windows-1252", encoded(charmap.Windows1252, "id,name\n1,José\n2,“€5”\n"),
			"id:bigint|name:string\n1|José\n2|“€5”", "decoded"},
		{"a gzip in a zip", zipped("a/b.gz", fixture.Gzip("id,tree\n1,ash\n2,elm\n")), trees, ""},
		{"junk in the first row", "name,n\nash,unknown\nelm,2\noak,3\nyew,4\n",
			"name:string|n:string\nash|unknown\nelm|2\noak|3\nyew|4", "near-miss"},
		{"a sparse last row", "name,a,b\nash,1,2\nNew Zealand,,\n",
			"name:string|a:bigint|b:bigint\nash|1|2\nNew Zealand|∅|∅", ""},
		{"a cut last row", "id,tree\n1,ash\n2,elm\n3", trees, "short×1"},
		{"years for a header", "land,2019,2020\nx,5,6\ny,7,8\n", "land:string|2019:bigint|2020:bigint\nx|5|6\ny|7|8", ""},
		{"a row of units", "name,mass\n,(kg)\nx,5\ny,7\n", "name:string|mass:bigint\nx|5\ny|7", ""},
		{"units beside a dash", "name,cost,n\n,$,-\nx,5,1\ny,7,2\n", "name:string|cost:bigint|n:bigint\nx|5|1\ny|7|2", ""},
		{"ids that a spreadsheet rounded", "order id,n\n1.23457E+17,1\n1.23458E+17,2\n", "", "rounded-ids"},
		{"a header that could be data", "Ann,Oslo\nBob,Rome\nCy,Lima\n", "ann:string|oslo:string\nBob|Rome\nCy|Lima",
			"header-in-doubt"},
		{"short rows that lack a middle cell",
			"id,name,day\n1,a,2024-01-01\n2,2024-01-02\n3,2024-01-03\n4,b,2024-01-04\n5,c,2024-01-05\n", "", "short×2"},
		{"short rows as a habit", "a,b,c\n1,2\n3,4\n5,6,7\n", "a:bigint|b:bigint|c:bigint\n1|2|∅\n3|4|∅\n5|6|7", "filled"},
		{"one column with commas", "name\nash\nelm\noak, red\nyew\n", "name:string\nash\nelm\noak, red\nyew", ""},
		{"quotes as text", "id\tsays\n1\t\"Hi\" she said\n2\t\"no\n",
			"id:bigint|says:string\n1|\"Hi\" she said\n2|\"no", ""},
		{"phone numbers and codes", "phone,code\n+8613800138000,12E3\n+8613800138001,10E5\n",
			"phone:string|code:string\n+8613800138000|12E3\n+8613800138001|10E5", ""},
		{"an ambiguous date", "id,day\n1,01/02/2020\n", "id:bigint|day:string\n1|01/02/2020", "ambiguous-date"},
		{"settled by another column", "a,b\n01/02/2020,13/02/2020\n", "a:date|b:date\n2020-02-01|2020-02-13", ""},
		{"an ambiguous comma", "a;b\nx;1,234\n", "a:string|b:string\nx|1,234", "ambiguous-number"},
		{"an ambiguous point", "a;b\nx;1.234\n", "a:string|b:string\nx|1.234", "ambiguous-number"},
		{"one offset", "id,at\n1,2020-01-01T10:00:00Z\n", "id:bigint|at:timestamp\n1|2020-01-01 10:00:00", "one-zone"},
		{"two offsets", "id,at\n1,2020-01-01 10:00+01:00\n2,2020-07-01 10:00+02:00\n",
			"id:bigint|at:timestamp|at_offset:string\n1|2020-01-01 10:00:00|+01:00\n2|2020-07-01 10:00:00|+02:00", ""},
		{"digits that a double would change", "a,b\n0.1234567890123456789,1e-3\n",
			"a:string|b:double\n0.1234567890123456789|0.001", ""},
		{"card numbers from a spreadsheet", "a,card\nx,9999000000000004.0\ny,9999000000000012.0\n",
			"a:string|card:decimal(18,1)\nx|9999000000000004.0\ny|9999000000000012.0", "card-numbers"},
		{"short rows that filling would join", "a,b,c\n1,2,3\n4,5,6\n7,\"x\nT,\nz\"\n8,9,10\n",
			"a:bigint|b:bigint|c:bigint\n1|2|3\n4|5|6\n8|9|10", "short×2 broken-quote×1"},
		{"card numbers", "a,card\nx,9999000000000004\ny,9999000000000012\n",
			"a:string|card:bigint\nx|9999000000000004\ny|9999000000000012", "card-numbers"},
		{"as wide as a log", strings.Repeat("a\t1\t2\t3\t4\t5\t6\t7\t8\n", 2), "", ""},
		{"prose", "This is a note that somebody left in the folder.\n\nIt has no rows, and no columns.\n\nThanks\n",
			"", "no-table"},
	} {
		t.Run(c[0], func(t *testing.T) {
			j, err := load(nil, files("t.txt", c[1])...)
			wantEqual(t, "said", said(j, err), c[3])
			if err == nil && c[2] != "" {
				wantEqual(t, "rows", rows(j.Tables[0]), c[2])
			} else if err == nil && j.Tables[0].Recipe.Job != "" {
				t.Error("it was taken for a built-in job")
			}
		})
	}
}

// The middle of a large file is in no sample.
func TestGuessesAreProvedOnTheWholeFile(t *testing.T) {
	for _, c := range [][4]string{ // the usual cell, one other, the type, the other's value
		{"1", "2.75", "decimal(18,2)", "2.75"}, {"1", "007", "string", "007"}, {"1.5", "1e+30", "double", "1E+30"},
		{"", "5", "bigint", "5"},
		{"1", "\"1,000\"", "bigint", "1000"}, {"01/02/2020", "13/02/2020", "date", "2020-02-13"},
		{"2020-01-01", "2020-01-01 10:00", "timestamp", "2020-01-01 10:00:00"},
		{"true", "maybe", "string", "maybe"}, {"plain", encoded(simplifiedchinese.GBK, "北京市的天气很好"), "string", "北京市的天气很好"},
	} {
		half := strings.Repeat("padding padding,"+c[0]+"\n", 8000)
		j := must.Get(load(nil, files("t.csv", "name,v\n"+half+"odd,"+c[1]+"\n"+half)...))
		if got := rows(j.Tables[0]); !strings.HasPrefix(got, "name:string|v:"+c[2]+"\n") ||
			!strings.Contains(got, "\nodd|"+c[3]+"\n") || j.Tables[0].Rows() != 16_001 {
			t.Errorf("%q: %.60q, %s", c, got, said(j, nil))
		}
	}
}

func TestOptionsOverrideGuesses(t *testing.T) {
	for _, c := range []struct {
		options    recipe.Options
		file, want string
	}{
		{recipe.Options{Header: new(false)}, "a,b\nx,y\n", "col_1:string|col_2:string\na|b\nx|y"},
		{recipe.Options{Header: new(true)}, "1,2\n3,4\n", "1:bigint|2:bigint\n3|4"},
		{recipe.Options{Delimiter: ";", Quote: recipe.None}, "a,b;c\n\"1,2;3\n", "a_b:string|c:bigint\n\"1,2|3"},
		{recipe.Options{Titles: new(1), Footnotes: new(1)}, "x,y\na,b\n1,2\n3,4\n", "a:bigint|b:bigint\n1|2"},
		{recipe.Options{Spellings: []parse.Spelling{parse.MonthFirst}}, "a,b\n1,01/02/20\n",
			"a:bigint|b:date\n1|2020-01-02"},
		{recipe.Options{FillShort: new(true)}, "a,b\n1,2\n3\n4,5\n", "a:bigint|b:bigint\n1|2\n3|∅\n4|5"},
		{recipe.Options{Encoding: "windows-1251"}, "a,b\n1,\xe4\xe0\n", "a:bigint|b:string\n1|да"},
		{recipe.Options{LogFormat: `$status $request_time $x [$time_iso8601]`}, "200 0.5 7 [2020-01-01T10:00:00+08:00]\n",
			"time:timestamp|utc_offset:string|status:int|response_time:decimal(12,3)|x:bigint|day:date\n2020-01-01 " +
				"10:00:00|+08:00|200|0.500|7|2020-01-01"},
	} {
		j, err := load(&recipe.Recipe{Reading: []recipe.Options{c.options}}, files("t", c.file)...)
		if err != nil {
			t.Fatalf("%s: %v", recipe.Key(c.options), said(j, err))
		}
		wantEqual(t, string(recipe.Key(c.options)), rows(j.Tables[0]), c.want)
	}
}

func TestFilesFormTables(t *testing.T) {
	const users = "ash\t1\t2\nelm\t3\t4\n"
	crawl := content(sample.Files("video", 20, 1)[0])
	for want, list := range map[string][]string{
		"sales×3":                 {"sales-01.csv", "a,b\n1,x\n", "sales-02.csv", "B;A\ny;2\n", "sales-03.csv", "3,z\n"},
		"a×1 same-file":           {"a.csv", "a,b\n1,x\n", "copy.gz", fixture.Gzip("a,b\n1,x\n")},
		"a×1 b×1 system-file":     {"a.csv", "a,b\n1,x\n", "b.csv", "a,c\n1,x\n", "_SUCCESS", ""},
		"users×2":                 {"users.txt", users},
		"notes×1 video×20 user×2": {"notes.csv", "key,n,m\nx,1,2\n", "u.txt", users, "v.txt", crawl},
		"video×20 no-table": {"0.txt", crawl, "log.txt",
			"a crawl\n\nof some videos\nstart: 10:00\nfinish: 11:00\n\ndepth\tvideo\n0\t5\n1\t9\n"},
		"cut×1 gzip-cut-off": {"cut.gz",
			fixture.Gzip("a,b\n1,x\n2,unfinished")[:len(fixture.Gzip("a,b\n1,x\n2,unfinished"))-8]},
		"a×1 record-limit": {"a.csv", "a,b\n1,x\n", "b.csv",
			"c,d\n" + strings.Repeat("1,2\n", 30_000) + strings.Repeat("x", 17<<20) + ",1\n" + strings.Repeat("1,2\n", 9000)},
		"a×1 damaged-archive": {"a.csv", "a,b\n1,x\n", "b.zip", zipped("c.csv", "c,d\n")[:40]},
		"a×1 nesting-limit": {"a.csv", "a,b\n1,x\n", "b",
			fixture.Gzip(fixture.Gzip(fixture.Gzip(fixture.Gzip(fixture.Gzip("c,d\n")))))},
		"a×1 column-count": {"a.csv", "a,b\n1,x\n", "b.csv", strings.Repeat(strings.Repeat("1,", 4096)+"1\n", 2)},
		"wide×2":           {"wide.csv", strings.Repeat(strings.Repeat("1,", 4095)+"1\n", 2)},
	} {
		j := must.Get(load(nil, files(list...)...))
		var got []string
		for _, table := range j.Tables {
			got = append(got, fmt.Sprint(table.Name(), "×", table.Rows()))
		}
		gotWords, wantWords := strings.Fields(strings.Join(got, " ")+" "+said(j, nil)), strings.Fields(want)
		slices.Sort(gotWords)
		if !slices.Equal(gotWords, slices.Sorted(slices.Values(wantWords))) {
			t.Errorf("got %v, want %s", gotWords, want)
		}
	}
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	must.Do(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}))
	must.Do(book.SetSheetRow("Sheet1", "B1", &[]any{"A title"}))
	must.Do(book.SetSheetRow("Sheet1", "B3", &[]any{"zip", "rounded", "at", "note"}))
	must.Do(book.SetSheetRow("Sheet1", "B4",
		&[]any{2134, 0.1 + 0.2 + 1.005, time.Date(2020, 1, 2, 8, 18, 0, 0, time.UTC), "a,\"b\""}))
	must.Do(book.SetSheetRow("Sheet1", "B5", &[]any{10001, 1234.5, time.Date(2020, 1, 3, 0, 0, 0, 0, time.UTC)}))
	must.Do(book.SetCellStyle("Sheet1", "B4", "B5", must.Get(book.NewStyle(&excelize.Style{CustomNumFmt: new("00000")}))))
	must.Do(book.SetCellStyle("Sheet1", "C4", "C5",
		must.Get(book.NewStyle(&excelize.Style{CustomNumFmt: new(`"day" #,##0.0`)}))))
	must.Get(book.NewSheet("Stores"))
	must.Do(book.SetSheetRow("Stores", "A1", &[]any{"Store ID", "Store Name", "Employee Number"}))
	must.Do(book.SetSheetRow("Stores", "A2", &[]any{1, "x", 5}))
	j := must.Get(load(nil, files("book.xlsx", must.Get(book.WriteToBuffer()).String())...))
	wantEqual(t, "the first sheet", rows(j.Table("book")),
		"zip:string|rounded:decimal(18,3)|at:timestamp|note:string\n02134|1.305|2020-01-02 08:18:00|a,\"b\"\n10001|"+
			"1234.500|2020-01-03 00:00:00|")
	wantEqual(t, "the second", rows(j.Table("store_details")),
		"store_id:int|store_name:string|employee_number:int\n1|x|5")
}

// resave reads a table and writes it again after a change.
func resave(text string, from, to rune, change func(row int, cells []string) []string) string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = from, -1
	var out strings.Builder
	writer := csv.NewWriter(&out)
	writer.Comma = to
	for row, cells := range must.Get(reader.ReadAll()) {
		must.Do(writer.Write(change(row, cells)))
	}
	writer.Flush()
	return out.String()
}

func TestBuiltinJobsSavedOtherwise(t *testing.T) {
	same := func(_ int, cells []string) []string { return cells }
	reversed := func(_ int, cells []string) []string { slices.Reverse(cells); return cells }
	video, log, sales := content(sample.Files("video", 300, 1)[0]), content(sample.Files("log", 300, 1)[0]),
		content(sample.Files("retail", 300, 1)[0])
	salesHeader := sales[:strings.Index(sales, "\n")+1]
	var cleaned strings.Builder
	must.Do(must.Get(load(nil, files("v", video)...)).Tables[0].WriteText(ctx, &cleaned))
	isoDate := regexp.MustCompile(`(\d{4})-0?(\d+)-0?(\d+)`)
	for about, c := range map[string][2]string{
		"a crawl with commas": {video, resave(video, '\t', ',', same)},
		"a crawl with a header": {video,
			"ID\tWho\tDays\tKind\tSeconds\tSeen\tStars\tVotes\tRemarks\tSee also\n" + video},
		"a crawl that was cleaned": {video, cleaned.String()},
		"a padded crawl": {video,
			resave(video, '\t', ';', func(_ int, cells []string) []string {
				return append(cells, make([]string, 29-len(cells))...)
			})},
		"a log with Nginx's times": {log,
			regexp.MustCompile(`2020-08-(\d+) (\S+)\t`).ReplaceAllString(log, "$1/Aug/2020:$2 +0800\t")},
		"a log in another order": {log,
			resave("Time\tVersion\tClient IP\tURL\tStatus\tDomain\tServer IP\tSize\tResponse Time\n"+log, '\t',
				',', reversed)},
		"sales without a header": {sales, sales[len(salesHeader):]},
		"sales in capitals":      {sales, "Sales of 2018\n\n" + strings.ToUpper(salesHeader) + sales[len(salesHeader):]},
		"sales from an American": {sales, isoDate.ReplaceAllString(sales, "$2/$3/$1")},
		"sales from a German": {sales,
			resave(isoDate.ReplaceAllString(sales, "$3.$2.$1"), ',', ';', func(_ int, cells []string) []string {
				cells[3] = strings.Replace(cells[3], ".", ",", 1)
				return cells
			})},
	} {
		j, err := load(nil, files("b", c[1])...)
		if err != nil {
			t.Fatalf("%s: %s", about, said(j, err))
		}
		wantEqual(t, about, rows(j.Tables[0]), rows(must.Get(load(nil, files("a", c[0])...)).Tables[0]))
	}
	wantEqual(t, "dates that could be either",
		said(load(nil, files("a", salesHeader+"1,1,1,5,Tea,01/02/2018,8:18\n")...)), "ambiguous-date-file")
}

func TestNearlyABuiltinTable(t *testing.T) {
	const header = "customer_id,first_name,last_name,email,gender,address,country,language,job,credit_type,credit_no\n"
	for file, want := range map[string]string{
		strings.Replace(header, "address,", "", 1) + "1,a,b,c,d,e,f,g,h,9999049790315858\n": "like-job-columns",
		header + "C-1,a,b,c,d,x,e,f,g,h,9999049790315858\n":                                 "like-job-values",
	} {
		j := must.Get(load(nil, files("t.csv", file)...))
		if all := said(j, nil) + everyDownload(j); !strings.Contains(all, want) ||
			strings.Contains(all, "9999049790315858") {
			t.Errorf("want %s and no card number in:\n%.2000s", want, all)
		}
	}
}

func TestOneDamagedLineKeepsTheLogFormat(t *testing.T) {
	const line = `10.0.0.1 - - [10/Aug/2020:00:00:00 +0800] "GET / HTTP/1.1" 200 5 "-" "curl"`
	j := must.Get(load(nil, files("access.log", strings.Repeat(line+"\n", 20)+line+"\x1b[0m\n")...))
	if got := rows(j.Tables[0]); !strings.Contains(got, "user_agent:string") {
		t.Error(got)
	}
}

func TestWorkbookAsPeopleMakeIt(t *testing.T) {
	book := excelize.NewFile()
	must.Do(book.SetSheetName("Sheet1", "订单"))
	for i, row := range [][]any{
		{"客户", "订单号", "运费", "商品", nil, "折扣"}, {nil, nil, nil, "名称", "数量"},
		{"甲", 1001, 8, "茶", 1, 0.125}, {nil, nil, nil, "米", 2, 0.07}, {"乙", 1002, 5, "盐", 3, 1},
	} {
		must.Do(book.SetSheetRow("订单", fmt.Sprint("A", i+1), &row))
	}
	for _, cells := range strings.Fields("A1:A2 B1:B2 C1:C2 D1:E1 F1:F2 A3:A4 B3:B4 C3:C4") {
		must.Do(book.MergeCell("订单", cells[:2], cells[3:]))
	}
	must.Do(book.SetCellStyle("订单", "F3", "F5", must.Get(book.NewStyle(&excelize.Style{NumFmt: 10}))))
	must.Do(book.SetCellFormula("订单", "E5", "E3+E4"))
	must.Do(book.SetCellValue("订单", "E5", nil))
	must.Do(book.SetCellFormula("订单", "E5", "E3+E4"))
	for _, sheet := range []string{"old", "when"} {
		must.Get(book.NewSheet(sheet))
		must.Do(book.SetSheetRow(sheet, "A1", &[]any{"day", "clock"}))
		must.Do(book.SetSheetRow(sheet, "A2", &[]any{45322, 0.75}))
		must.Do(book.SetCellStyle(sheet, "A2", "B2", must.Get(book.NewStyle(&excelize.Style{NumFmt: 55}))))
	}
	must.Do(book.SetSheetVisible("old", false))
	list := files("report.xlsx", must.Get(book.WriteToBuffer()).String())
	j := must.Get(load(nil, list...))
	wantEqual(t, "said", said(j, nil), "hidden-sheet uncomputed-formulas merged-measures")
	wantEqual(t, "formats of East Asia", rows(j.Table("when")), "day:date|clock:string\n2024-01-31|18:00:00")
	wantEqual(t, "merged cells", rows(j.Table("ding_dan")),
		"ke_hu:string|ding_dan_hao:bigint|yun_fei:bigint|shang_pin_ming_cheng:string|shang_pin_shu_liang:bigint|"+
			"zhe_kou:decimal(18,1)\n"+
			"甲|1001|8|茶|1|12.5\n甲|1001|∅|米|2|7.0\n乙|1002|5|盐|∅|100.0")

	// A recipe that has no unit for the column was made for the numbers that the sheet stores.
	saved := must.Get(recipe.Load(j.SaveRecipe()))
	share := saved.Table("ding_dan").Column("zhe_kou")
	share.Unit, share.Type.Scale = "", 3
	if got := rows(must.Get(load(saved, list...)).Table("ding_dan")); !strings.Contains(got, "|0.125\n") {
		t.Error(got)
	}
}
