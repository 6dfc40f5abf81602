package job_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"hiveprep/core/job"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/internal/must"
)

// A kind is a file as people bring it. Its body is read once, 10 times and 1,000 times over.
type kind struct{ about, top, body, foot, columns, rows string }

func checkKinds(t *testing.T, kinds []kind) {
	for _, k := range kinds {
		t.Run(k.about, func(t *testing.T) {
			for _, times := range []int{1, 10, 1000} {
				j, err := load(nil, files("t.txt", k.top+strings.Repeat(k.body, times)+k.foot)...)
				if err != nil {
					t.Fatalf("×%d: %s", times, said(j, err))
				}
				want := k.columns + strings.Repeat("\n"+k.rows, times)
				if got := rows(j.Tables[0]); got != want || len(j.Tables) > 1 || j.Tables[0].Ledger.Counts().Rejected > 0 {
					t.Fatalf("×%d: %s\n got %.300q\nwant %.300q", times, said(j, nil), got, want)
				}
				saved := must.Get(recipe.Load(j.SaveRecipe()))
				again, err := load(saved, files("u.txt", k.top+strings.Repeat(k.body, times)+k.foot)...)
				if err != nil || rows(again.Tables[0]) != want {
					t.Fatalf("×%d by its recipe: %s\n%s", times, said(again, err), recipe.Key(saved.Tables))
				}
			}
		})
	}
}

const (
	fruitColumns = "id:bigint|fruit:string|kg:decimal(18,1)"
	fruitRows    = "1|fig|2.5\n2|red plum|0.5\n3|pear|12.0"
	unnamedFruit = "col_1:bigint|col_2:string|col_3:decimal(18,1)"
)

func fruit(delimiter string) string { return strings.ReplaceAll(fruitRows, "|", delimiter) + "\n" }

func TestDelimiters(t *testing.T) {
	var kinds []kind
	for _, d := range []string{"::", "|~|", "||", "#", "~", "$$", "\x1f", "│", ":", "*", "@@", "   "} {
		kinds = append(kinds, kind{d, "id" + d + "fruit" + d + "kg\n", fruit(d), "", fruitColumns, fruitRows},
			kind{d + " bare", "", fruit(d), "", unnamedFruit, fruitRows})
	}
	checkKinds(t, append(kinds, []kind{
		{"films", "", "1::Heat: Part 1 (1995)::Action|Crime\n2::Up, Up (2009)::Comedy\n3::Jaws (1975)::Horror|Drama\n", "",
			"col_1:bigint|col_2:string|col_3:string",
			"1|Heat: Part 1 (1995)|Action|Crime\n2|Up, Up (2009)|Comedy\n3|Jaws (1975)|Horror|Drama"},
		{"a named one", "sep=/\nid/fruit/kg\n", fruit("/"), "", fruitColumns, fruitRows},
		{"right-aligned", "  pid   rss cmd\n", "    1  1200 init\n 4022    88 sh\n   37 90312 db\n", "",
			"pid:bigint|rss:bigint|cmd:string", "1|1200|init\n4022|88|sh\n37|90312|db"},
		{"lined up by tabs", "name\t\tage\tcity\n", "Al\t\t31\tOslo\nBartholomew\t4\tRome\nCy\t\t\t27\tLima\n", "",
			"name:string|age:bigint|city:string", "Al|31|Oslo\nBartholomew|4|Rome\nCy|27|Lima"},
		{"a spare tab that types place", "", "a\tx\t1\tp\nb\t\t2\tq\nc\t\t3\t\tr\nd\ty\t4\ts\n", "",
			"col_1:string|col_2:string|col_3:bigint|col_4:string", "a|x|1|p\nb||2|q\nc||3|r\nd|y|4|s"},
		{"empty cells between tabs", "a\tb\tc\n", "1\t\tx\n2\ty\t\n3\tz\tw\n", "", "a:bigint|b:string|c:string",
			"1||x\n2|y|\n3|z|w"},
		{"only times", "at\n", "2024-01-05 10:00:00\n2024-01-06 11:30:00\n", "", "at:timestamp",
			"2024-01-05 10:00:00\n2024-01-06 11:30:00"},
		{"only addresses", "", "10.0.0.1\n10.0.0.22\n192.0.2.7\n", "", "col_1:string", "10.0.0.1\n10.0.0.22\n192.0.2.7"},
		{"only codes", "sku\n", "AB-12-X\nCD-7-Y\nEF-90-Z\n", "", "sku:string", "AB-12-X\nCD-7-Y\nEF-90-Z"},
		{"MySQL's box", "+----+----------+------+\n| id | fruit    | kg   |\n+----+----------+------+\n",
			"|  1 | fig      |  2.5 |\n|  2 | red plum |  0.5 |\n|  3 | pear     | 12.0 |\n",
			"+----+----------+------+\n3 rows in set (0.00 sec)\n", fruitColumns, fruitRows},
		{"psql", " id |  fruit   |  kg\n----+----------+------\n",
			"  1 | fig      |  2.5\n  2 | red plum |  0.5\n  3 | pear     | 12.0\n", "(3 rows)\n", fruitColumns, fruitRows},
		{"Markdown", "| id | fruit | kg |\n|---|:---|---:|\n",
			"| 1 | fig | 2.5 |\n| 2 | red plum | 0.5 |\n| 3 | pear | 12.0 |\n", "", fruitColumns, fruitRows},
		{"sqlcmd with spaces", "id  fruit     kg\n--- --------- ----\n",
			"1   fig       2.5\n2   red plum  0.5\n3   pear      12.0\n", "\n(3 rows affected)\n", fruitColumns, fruitRows},
		{"sqlcmd with numbers to the right", "id          fruit      kg\n----------- ---------- ----\n",
			"          1 fig         2.5\n          2 red plum    0.5\n          3 pear       12.0\n",
			"\n(3 rows affected)\n", fruitColumns, fruitRows},
		{"lines in quotes", "\"id;fruit;kg\"\n", "\"1;fig;2.5\"\n\"2;\"\"red plum\"\";0.5\"\n\"3;pear;12.0\"\n",
			"", fruitColumns, fruitRows},
	}...))
}

func TestQuotesAndGuards(t *testing.T) {
	checkKinds(t, []kind{
		{"stray quotes between bars", "sku|name|n\n", "a|\"Big one|1\nb|tape|2\nc|disk 5\"|3\n", "",
			"sku:string|name:string|n:bigint", "a|\"Big one|1\nb|tape|2\nc|disk 5\"|3"},
		{"stray quotes between commas", "id,name,n\n", "1,\"Big one,1\n2,disk 5\",3\n", "",
			"id:bigint|name:string|n:bigint", "1|\"Big one|1\n2|disk 5\"|3"},
		{"a true cell of lines", "id\tnote\tn\n", "1\t\"one\ntwo\nthree\"\t5\n2\tplain\t6\n", "",
			"id:bigint|note:string|n:bigint", "1|one\ntwo\nthree|5\n2|plain|6"},
		{"an address of two lines", "id,address\n", "1,\"4 Elm St, Flat 2\nLeeds, UK\"\n2,none\n", "",
			"id:bigint|address:string", "1|4 Elm St, Flat 2\nLeeds, UK\n2|none"},
		{"MySQL with commas", "", "7,a\\,b,\\N\n8,c\\\nd,2\n9,\\\\N,3\n", "", "col_1:bigint|col_2:string|col_3:bigint",
			"7|a,b|∅\n8|c\nd|2\n9|\\N|3"},
		{"paths are no escapes", "id,path,n\n", "1,\\\\host\\share,1\n2,C:\\,2\n", "", "id:bigint|path:string|n:bigint",
			"1|\\\\host\\share|1\n2|C:\\|2"},
		{"a tab before a quote", "no,what\n", "\t\"0012\",\"a, b\"\n\t\"0013\",c\n", "", "no:string|what:string",
			"0012|a, b\n0013|c"},
		{"a tab inside one", "no;n\n", "\"\t0012\";1\n\"\t0013\";2\n", "", "no:string|n:bigint", "0012|1\n0013|2"},
		{"equals and a quote", "n\tzip\tf\n", "1\t=\"00501\"\t=A1\n2\t=\"02134\"\t=B2\n", "",
			"n:bigint|zip:string|f:string", "1|00501|=A1\n2|02134|=B2"},
		{"backticks on ids", "单号,金额\n", "`0091,1.5\n`0092,2.5\n", "", "dan_hao:string|jin_e:decimal(18,1)",
			"0091|1.5\n0092|2.5"},
		{"backticks of code", "n,text\n", "1,`ls` lists\n2,`cd` moves\n", "", "n:bigint|text:string",
			"1|`ls` lists\n2|`cd` moves"},
		{"an apostrophe before a sign", "phone,d\n", "'+44 20 7946,'-1.5\n'+1 555 0100,2\n", "",
			"phone:string|d:decimal(18,1)", "+44 20 7946|-1.5\n+1 555 0100|2.0"},
		{"single quotes", "id,name\n", "1,'O'Neil, Pat'\n2,'Lee, Jo'\n", "", "id:bigint|name:string",
			"1|O'Neil, Pat\n2|Lee, Jo"},
	})
}

func TestWhereTheTableLies(t *testing.T) {
	header, body := "id,fruit,kg\n", fruit(",")
	checkKinds(t, []kind{
		{"a long preamble", strings.Repeat("Remember that this export is not an invoice\n", 80) + header, body,
			"", fruitColumns, fruitRows},
		{"details above", "Account,4711\nOwner,Ann Lee\nFrom,2024-01-01\nTo,2024-02-01\n\n" + header, body,
			"", fruitColumns, fruitRows},
		{"a wide summary above", "shop,from,to,rows,kg\nNorth,2024-01-01,2024-02-01,3,15\n\n" + header, body,
			"", fruitColumns, fruitRows},
		{"a summary below", header, body, "\nBy colour\ncolour,kg\nred,0.5\ngreen,14.5\n", fruitColumns, fruitRows},
		{"counts below", header, body, "rows,weight\n3,15.0\n", fruitColumns, fruitRows},
		{"words below a rule", header, body, "======\nPrinted by Ann, page 1\nEnd\n", fruitColumns, fruitRows},
		{"groups between blank lines", header, "1,fig,2.5\n\n2,red plum,0.5\n3,pear,12.0\n\n", "", fruitColumns, fruitRows},
		{"two rows of header", "shop,2023,,2024,\n,qty,sum,qty,sum\n", "N,1,2,3,4\nS,5,6,7,8\n", "",
			"shop:string|2023_qty:bigint|2023_sum:bigint|2024_qty:bigint|2024_sum:bigint", "N|1|2|3|4\nS|5|6|7|8"},
		{"months for a header", "item,2024-11,2024-12,2025-01\n", "tea,1,2,3\nrice,4,5,6\n", "",
			"item:string|2024_11:bigint|2024_12:bigint|2025_01:bigint", "tea|1|2|3\nrice|4|5|6"},
		{"days for a header", "land;1/22/20;1/23/20\n", "x;0;2\ny;1;7\n", "", "land:string|1_22_20:bigint|1_23_20:bigint",
			"x|0|2\ny|1|7"},
		{"dates that are data", "", "a,2024-01-01,2024-01-05\nb,2024-02-01,2024-02-03\n", "",
			"col_1:string|col_2:date|col_3:date", "a|2024-01-01|2024-01-05\nb|2024-02-01|2024-02-03"},
		{"years that are data", "", "a,2001,2005\nb,1999,2003\n", "", "col_1:string|col_2:bigint|col_3:bigint",
			"a|2001|2005\nb|1999|2003"},
		{"a first row without its number", ",kind,n\n", "a,x,\nb,y,2\nc,y,3\n", "", "col_1:string|kind:string|n:bigint",
			"a|x|∅\nb|y|2\nc|y|3"},
		{"codes that look like units", "land,money,n\n", "USA,USD,NA\nFRA,EUR,2\nJPN,JPY,3\n", "",
			"land:string|money:string|n:bigint", "USA|USD|∅\nFRA|EUR|2\nJPN|JPY|3"},
		{"text of one shape", "", "u1\tq-a\nu2\tq-b\nu3\tr-c\n", "", "col_1:string|col_2:string", "u1|q-a\nu2|q-b\nu3|r-c"},
		{"row names", "mpg cyl\n", "\"Fiat 128\" 32.4 4\n\"Valiant\" 18.1 6\n", "",
			"col_1:string|mpg:decimal(18,1)|cyl:bigint", "Fiat 128|32.4|4\nValiant|18.1|6"},
		{"last rows like notes", "name,a,b\n", "x,1,2\ny,3,4\nNote: a Film,,\n", "", "name:string|a:bigint|b:bigint",
			"x|1|2\ny|3|4\nNote: a Film|∅|∅"},
		{"a W3C log", "#Version: 1.0\n#Fields: time c-ip sc-status\n",
			"10:00:01 192.0.2.1 200\n#Remark: restart now\n10:00:02 192.0.2.2 -\n", "",
			"time:string|c_ip:string|sc_status:bigint", "10:00:01|192.0.2.1|200\n10:00:02|192.0.2.2|∅"},
	})
}

func TestValues(t *testing.T) {
	var kinds []kind
	for _, c := range [][4]string{ // about, cells, type, values
		{"yuan", "¥1,200.50;￥3;-¥0.5;7;12元", "decimal(18,2)", "1200.50;3.00;-0.50;7.00;12.00"},
		{"euros behind", "1.200,50 €;3,00\u00a0€;-0,50 €", "decimal(18,2)", "1200.50;3.00;-0.50"},
		{"brackets", "£(12.00);(£3.50);£4.25;(1.00)", "decimal(18,2)", "-12.00;-3.50;4.25;-1.00"},
		{"a minus behind", "12-;30;7-", "bigint", "-12;30;-7"},
		{"labels in brackets", "(1);(2);(3)", "string", "(1);(2);(3)"},
		{"percentages", "5%;(2.5%);0;100 %", "decimal(18,1)", "5.0;-2.5;0.0;100.0"},
		{"a fraction among them", "5%;0.5;7%", "string", "5%;0.5;7%"},
		{"two dollars", "HK$5;US$7;HK$1", "string", "HK$5;US$7;HK$1"},
		{"marks for nothing", "1;--;#DIV/0!;…;#REF!;2", "bigint", "1;∅;∅;∅;∅;2"},
		{"a zero date", "2024-01-05;0000-00-00;2024-01-06", "date", "2024-01-05;∅;2024-01-06"},
		{"sections", "2.9;2.10;2.1;3", "string", "2.9;2.10;2.1;3"},
		{"uneven places", "2.5;2.50;3.05", "decimal(18,2)", "2.50;2.50;3.05"},
		{"Oracle", "31-DEC-2023 11.59.59.500000 PM;01-JAN-2024 12.00.01.000000 AM", "timestamp",
			"2023-12-31 23:59:59.5;2024-01-01 00:00:01"},
		{"DB2", "2024-03-01-08.05.00.000001;2024-03-02-18.00.00.000000", "timestamp",
			"2024-03-01 08:05:00.000001;2024-03-02 18:00:00"},
		{"Korean", "2024. 3. 1.;2024. 12. 25.", "date", "2024-03-01;2024-12-25"},
		{"ordinals", "March 1st, 2024;22nd May 2024", "date", "2024-03-01;2024-05-22"},
		{"ctime", "Fri Mar  1 08:05:00 2024;Sat Mar 16 18:00:00 2024", "timestamp",
			"2024-03-01 08:05:00;2024-03-16 18:00:00"},
	} {
		kinds = append(kinds, kind{c[0], "k\tv\n", "x\t" + strings.ReplaceAll(c[1], ";", "\nx\t") + "\n",
			"", "k:string|v:" + c[2], "x|" + strings.ReplaceAll(c[3], ";", "\nx|")})
	}
	checkKinds(t, kinds)
}

func TestLateSurprises(t *testing.T) {
	plain := strings.Repeat("5\tsome lamp\t$1\n", 9000)
	j := must.Get(load(nil,
		files("t.tsv", "id\tname\tprice\n"+plain+"6\t\"Best lamp\t$2\n"+plain[:17*900]+"7\t27\"\t$3\n"+plain)...))
	wantEqual(t, "stray quotes", j.Tables[0].Rows(), strings.Count(plain+plain[:17*900]+plain, "\n")+2)
	j = must.Get(load(nil, files("t.tsv", "id\tname\tprice\n"+plain+"6\tx\t€2\n"+plain)...))
	wantEqual(t, "another currency", j.Tables[0].Columns()[2].Type.String()+" "+said(j, nil), "string mixed-units")
}

func TestTotals(t *testing.T) {
	for _, c := range [][4]string{ // about, the lines after the header, the first cells that stay, what is said
		{"at the end", "a,x,1\nb,y,2\nTOTAL,,3", "a b", "total×1 totals-skipped"},
		{"without a label", "a,x,100\nb,y,250\n,,350", "a b", "total×1 totals-skipped"},
		{"on top", "全国合计,,7\na,x,3\nb,y,4", "a b", "total×1 totals-skipped"},
		{"rounded", "a,x,1.3\nb,y,1.3\nc,z,1.3\nTotal,,4.0", "a b c", "total×1 totals-skipped"},
		{"with signs", "a,x,\"$1,000.00\"\nb,y,($250.00)\nGrand Total,,$750.00", "a b", "total×1 totals-skipped"},
		{"in levels", "a,x,1\na,y,2\na Total,,3\nb,x,5\nb Total,,5\nc,x,1\nc,y,1\nc Total,,2\nGrand Total,,10", "a a b c c",
			"total×4 totals-skipped"},
		{"above their groups", "a,小计,30\na,x,10\na,y,20\nb,小计,11\nb,x,5\nb,y,6", "a a b b", "total×2 totals-skipped"},
		{"beside a firm of that name", "Shell,x,30\nTotal,y,50\nEsso,z,40\nSum,,120", "Shell Total Esso",
			"total×1 named-total totals-skipped"},
		{"of the month and the year", "a,x,1\nb,x,2\n本月合计,,3\n本年累计,,3\nc,x,4\nd,x,5\n本月合计,,9\n本年累计,,12", "a b c d",
			"total×4 totals-skipped"},
		{"a firm that once equals others", "a,x,20\nb,x,30\nTotal,x,50\nc,x,9\nTotal,x,70\nTotal,x,35\nd,x,1",
			"a b Total c Total Total d", "named-total"},
		{"only by name", "a,x,10\nb,y,20\nTotal,z,90", "a b Total", "total-row"},
		{"a row that lacks its labels", "a,x,10\nb,y,20\n,,31\nc,z,5", "a b  c", ""},
	} {
		t.Run(c[0], func(t *testing.T) {
			list := files("t.csv", "name,kind,n\n"+c[1]+"\n")
			j := must.Get(load(nil, list...))
			var names []string
			for _, row := range strings.Split(rows(j.Tables[0]), "\n")[1:] {
				names = append(names, strings.Split(row, "|")[0])
			}
			wantEqual(t, "rows", strings.Join(names, " "), c[2])
			wantEqual(t, "said", said(j, nil), c[3])
			kept := must.Get(load(&recipe.Recipe{Reading: []recipe.Options{{KeepTotals: new(true)}}}, list...))
			wantEqual(t, "rows with the totals", kept.Tables[0].Rows(), strings.Count(c[1], "\n")+1)
		})
	}
	long := must.Get(load(nil, files("t.csv", "id,n\n"+strings.Repeat("7,1.25\n", 40_000)+"Total,50000.00\n")...))
	wantEqual(t, "far from the start", long.Tables[0].Columns()[0].Type.String()+" "+said(long, nil),
		"bigint total×1 totals-skipped")
}

func tablesOf(j *job.Job) (all []string) {
	for _, t := range j.Tables {
		all = append(all, t.Name()+": "+strings.ReplaceAll(rows(t), "\n", " "))
	}
	return all
}

func TestSeveralFiles(t *testing.T) {
	for _, c := range []struct {
		files      []string
		want, said string
	}{
		{[]string{"p1.csv", "k,v\na,\"2,000\"\n", "p2.csv", "k,v\nb,\"2,5\"\nc,\"1,125\"\n"},
			"data: k:string|v:decimal(18,3) a|2000.000 b|2.500 c|1.125", ""},
		{[]string{"day1.csv", "k;v\na;1.5\n", "day2.csv", "k;v;\nb;1.250,5;\n"},
			"day: k:string|v:decimal(18,1) a|1.5 b|1250.5", ""},
		{[]string{"day1.csv", "k;v\na;1,5\n", "day2.csv", "k;v\nb;1,250\n"},
			"day: k:string|v:decimal(18,3) a|1.500 b|1.250", "spelling-borrowed"},
		{[]string{"uk.csv", "a,b\n02/03/2024,25/03/2024\n", "us.csv", "a,b\n02/03/2024,03/25/2024\n"},
			"data: a:date|b:date 2024-03-02|2024-03-25 2024-02-03|2024-03-25", ""},
		{[]string{"a.csv", "k;v\na;1,5\n", "b.csv", "k;v\nb;1.5\n", "c.csv", "k;v\nb;1,500\n"}, "", "spellings-differ"},
		{[]string{"r1.csv", "k,up,up %\na,1,2\n", "r2.csv", "k,up %,up\nb,4,3\n"},
			"data: k:string|up:bigint|up_2:bigint a|1|2 b|3|4", ""},
		{[]string{"cats.tsv", "1\tTom\n2\tKit\n", "towns.tsv", "1\tOslo\n2\tRome\n"},
			"cats: col_1:bigint|col_2:string 1|Tom 2|Kit towns: col_1:bigint|col_2:string 1|Oslo 2|Rome", ""},
		{[]string{"out/part-00000", "1\tTom\n", "out/part-00001", "2\tKit\n"},
			"out: col_1:bigint|col_2:string 1|Tom 2|Kit", ""},
		{[]string{"pay_jan.csv", "a,b,c\n1,2,3\n", "pay_jul.csv", "b,a\n5,4\n", "pay_jun.csv", "a,b,c,d\n6,7,8,x\n"},
			"pay: a:bigint|b:bigint|c:bigint|d:string 1|2|3|∅ 4|5|∅|∅ 6|7|8|x", "columns-differ columns-differ"},
		{[]string{"buy/dt=1/part-0", "1\tTom\n", "buy/dt=2/part-0", "2\tKit\n", "sell/part-0", "3\tAl\n4\tBo\n"},
			"buy: col_1:bigint|col_2:string 1|Tom 2|Kit sell: col_1:bigint|col_2:string 3|Al 4|Bo", ""},
		{[]string{"README.md", "# Pay\n\nFor you, Ann.\n", "c.yml", "name: a\nage: 2\n", "pay.csv", "a,b\n1,2\n"},
			"pay: a:bigint|b:bigint 1|2", "no-table no-table"},
		{[]string{"pay.zip", zipped("p.csv", "a,b\n1,2\n", "p.csv", "a,b\n1,2\n3,4\n")}, "p: a:bigint|b:bigint 1|2 3|4",
			"older-copy"},
		{[]string{"n1.csv", "a,b\nx,1\n", "n2.csv", "a,b\n\"y\\\", z\",2\n"}, `data: a:string|b:bigint x|1 y", z|2`, ""},
		{[]string{"pay.csv", "a,b\n1,2\n", "tax.csv", "a,b,c\n3,4,5\n"},
			"pay: a:bigint|b:bigint 1|2 tax: a:bigint|b:bigint|c:bigint 3|4|5", ""},
		{[]string{"月报.zip", zipped("1.csv", "城市,销量\n京,1\n", "2.csv", "城市,销量\n沪,2\n")},
			"yue_bao: cheng_shi:string|xiao_liang:bigint 京|1 沪|2", ""},
		{[]string{"north_stock.csv", "全价,全家\n1,2\n", "south_stock.csv", "全家,全价\n4,3\n"},
			"stock: quan_jia:bigint|quan_jia_2:bigint 1|2 3|4", ""},
		{[]string{"x.zip",
			zipped(encoded(simplifiedchinese.GBK, "订单.csv"), "a,b\n1,x\n", encoded(simplifiedchinese.GBK, "客户信息表.csv"),
				"c,d\n1,x\n")},
			"ke_hu_xin_xi_biao: c:bigint|d:string 1|x ding_dan: a:bigint|b:string 1|x", ""},
	} {
		j, err := load(nil, files(c.files...)...)
		wantEqual(t, c.files[0]+" says", said(j, err), c.said)
		if err == nil {
			wantEqual(t, c.files[0], strings.Join(tablesOf(j), " "), c.want)
		}
	}
}

func TestTwoLongBlocks(t *testing.T) {
	for _, count := range []int{20, 9000} {
		text := "Visits\npage,views,exits\n" + strings.Repeat("/a,1,2\n", count) + "\nBy day\nday,views\n" +
			strings.Repeat("2024-01-01,5\n", count) + "oops,1,2,3\n2024-01-02,6\n"
		j := must.Get(load(nil, files("site.csv", text)...))
		if len(j.Tables) != 2 || j.Tables[0].Rows() != count || j.Tables[1].Rows() != count+1 {
			t.Fatalf("%.200q", tablesOf(j))
		}
		entries := j.Tables[1].Ledger.Entries()
		wantEqual(t, "the second's name", j.Tables[1].Name(), "site_2")
		wantEqual(t, "a line of it", entries[len(entries)-1].Examples[0].Line, int64(2*count+6))
	}
}

func TestUnixTimes(t *testing.T) {
	list := files("r.dat", "1::978300760\n2::1000000000\n3::86400\n4::1720000000\n")
	wantEqual(t, "said", said(load(nil, files("t.csv", "id,created\n1,978300760000\n2,1720000000000\n")...)),
		"unix-times")
	asTimes := func(zone string) *job.Job {
		r := &recipe.Recipe{Reading: []recipe.Options{{TimeZone: zone}}}
		return must.Get(newHost().Load(ctx, job.Request{Files: list, Recipe: r, Edit: func(r *recipe.Recipe) error {
			r.Tables[0].Columns[1].Fix(table.Timestamp.Type(), nil)
			return nil
		}}, nil))
	}
	wantEqual(t, "without a zone", said(asTimes(""), nil), "which-time-zone")
	const inBerlin = "col_1:bigint|col_2:timestamp\n1|2000-12-31 23:12:40\n2|2001-09-09 03:46:40\n3|1970-01-02 " +
		"01:00:00\n4|2024-07-03 11:46:40"
	j := asTimes("Europe/Berlin")
	wantEqual(t, "rows", rows(j.Tables[0]), inBerlin)
	saved := must.Get(recipe.Load(j.SaveRecipe()))
	wantEqual(t, "the unit", saved.Tables[0].Columns[1].Spelling, parse.UnixSeconds)
	saved.Reading = nil
	wantEqual(t, "by the recipe", rows(must.Get(load(saved, list...)).Tables[0]), inBerlin)
	wantEqual(t, "an offset", strings.Split(rows(asTimes("+08:00").Tables[0]), "\n")[1], "1|2001-01-01 06:12:40")
}

func TestTextThatIsNoTable(t *testing.T) {
	for text, want := range map[string]string{
		"2024-01-05 10:00:00,123 INFO [main] Started\n2024-01-05 10:00:01,004 ERROR [db] No route to it\n\tat " +
			"a.b.C(C.java:1)\n": "program-log",
		"[2024-01-05T10:00:00Z] [warn] disk 91% full\n[2024-01-05T10:00:07Z] [info] disk " +
			"12% full\n": "program-log",
		"Jan  5 10:00:00 box sshd[12]: Accepted key\nJan  5 10:00:09 box cron[7]: (root) CMD " +
			"(true)\n": "program-log",
		"2024/03/05 10:00:00 Started server\n2024/03/05 10:01:01 Lost the link, " +
			"trying again\n": "program-log",
		"time=2024-03-05T10:00:00Z level=INFO msg=up\ntime=2024-03-05T10:00:09Z level=WARN " +
			"msg=slow\n": "program-log",
		"[    0.123456] Started server\n[    1.123456] No disk in " +
			"drive A\n": "program-log",
		"1:M 05 Mar 2024 10:00:00.123 * Ready to go\n1:M 05 Mar 2024 10:00:01.123 * " +
			"Saving now\n": "program-log",
		"2024-01-05 10:00:00 ann login 3\n2024-01-05 10:00:01 bob " +
			"logout 4\n": "",
		"-- dump\n/*!40101 SET x=1 */;\nINSERT INTO t VALUES (1,'a',2);\nINSERT INTO t VALUES " +
			"(2,'b',3);\n": "sql-text",
		"at,level,text\n2024-01-05 10:00:00,INFO,Started it\n2024-01-05 " +
			"10:00:01,ERROR,No route\n": "",
		"2024-01-05 10:00:00\tINFO\tStarted it\n2024-01-05 " +
			"10:00:01\tERROR\tNo route\n": "",
	} {
		wantEqual(t, text, said(load(nil, files("t.txt", strings.Repeat(text, 5))...)), want)
		lines := &recipe.Recipe{Reading: []recipe.Options{{Delimiter: recipe.None, Header: new(false)}}}
		wantEqual(t, "as lines", must.Get(load(lines, files("t.txt", text)...)).Tables[0].Rows(), strings.Count(text, "\n"))
	}
}

func TestEncodings(t *testing.T) {
	for text, want := range map[string]string{
		encoded(simplifiedchinese.GBK, "n,价\n"+strings.Repeat("1,￥2\n", 300)+"2,退款\n"): "退款",
		encoded(simplifiedchinese.GB18030, "商品,实付\n茶叶,¥331.86 整\n咖啡,€2\n"):             "¥331.86 整",
		encoded(traditionalchinese.Big5, "n,名稱\n1,臺北市政府\n2,高雄車站\n"):                    "高雄車站",
		encoded(charmap.Windows1251, "n,город\n1,Москва\n2,Новосибирск\n"):             "Москва",
	} {
		if got := rows(must.Get(load(nil, files("t.csv", text)...)).Tables[0]); !strings.Contains(got, want) {
			t.Errorf("%s is not in %.200q", want, got)
		}
	}
	damaged := encoded(simplifiedchinese.GBK, "n,城市\n1,北京市海淀区\n2,上海市浦东新区\n3,") + "\x81\n"
	wantEqual(t, "a damaged row",
		said(load(&recipe.Recipe{Reading: []recipe.Options{{Encoding: "gbk"}}}, files("t.csv", damaged)...)),
		"encoding×1 decoded")
}

func TestLimitsAreNamed(t *testing.T) {
	cell := "1,\"" + strings.Repeat("a long line of text\n", 900_000) + "\",2\n"
	wantEqual(t, "a long cell",
		said(load(nil, files("t.csv", "a,b,c\n"+strings.Repeat("1,x,2\n", 20_000)+cell+"3,y,4\n")...)), "record-limit")
	_, _, err := job.TakeRecipe(files("r.json", `{"hiveprep": 2,`+strings.Repeat(" ", recipe.MaxFileSize)+"}"))
	wantEqual(t, "a long recipe", said(nil, err), "recipe-limit")
}

func TestPointsStayPoints(t *testing.T) {
	saved := must.Get(recipe.Load(must.Get(load(nil, files("t.csv", "id,sum\n1,1.50\n")...)).SaveRecipe()))
	wantEqual(t, "more places than saved", said(load(saved, files("u.csv", "id,sum\n1,1.255\n2,2.758\n")...)), "misfit×2")
	for _, list := range [][]string{
		{"t.csv", "k,v\na,1.459\nb,1.479\nc,\"1,49\"\n"},
		{"t.csv", "k;v\na;1.459\nb;1.479\nc;1,49\n"},
		{"t.csv", "k,v,w\na,1.459,\"1,50\"\nb,1.479,\"2,75\"\n"},
		{"t1.csv", "k,v\nc,\"1,49\"\na,1.459\n", "t2.csv", "k,v\nb,2.5\n"},
	} {
		if got := rows(must.Get(load(nil, files(list...)...)).Tables[0]); !strings.Contains(got, "a|1.459") {
			t.Errorf("%q gives %q", list[1], got)
		}
	}
}
