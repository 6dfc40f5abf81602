package xlsx

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"strings"
	"testing"
)

var cellCases = []struct{ cell, want string }{
	{`<c t="s"><v> 0 </v></c>`, `"a,b"`},
	{`<c t="s"><v>1</v></c>`, ``},
	{`<c t="s"><v>2</v></c>`, `東京`},
	{`<c t="s"><v>3</v></c>`, ``},
	{`<c t="inlineStr" s="4"><is><t>12</t></is></c>`, `12`},
	{`<c t="inlineStr"><v>007</v></c>`, `007`},
	{`<c t="inlineStr"><is><t xml:space="preserve"> a </t></is></c>`, `" a "`},
	{`<c t="inlineStr"><is><t>&lt;&#65;&#x1F600;&amp;amp;<![CDATA[<&amp;>]]><!-- <t> -->&quot;</t></is></c>`,
		`"<A😀&amp;<&amp;>"""`},
	{"<c t='inlineStr'><is><t>a\r\nb\rc&#13;</t></is></c>", "\"a\nb\nc\r\""},
	{`<c t="inlineStr"><is><t>a_x0009_b_x005F_x0041__x00e9__x12_</t></is></c>`, "a\tb_x0041_é_x12_"},
	{`<c t="str"><f>A1&amp;"0"</f><v>1.0</v></c>`, `1.0`},
	{`<x:c t="b"><x:v>1</x:v></x:c>`, `TRUE`},
	{`<c t="e"><v>#DIV/0!</v></c>`, `#DIV/0!`},
	{`<c t="d" s="1"><v>2024-01-31T08:18:00Z</v></c>`, `2024-01-31 08:18:00`},
	{`<c t="d" s="1"><v>2024-01-31</v></c>`, `2024-01-31`},
	{`<c><v>0.30000000000000004</v></c>`, `0.3`},
	{`<c><v>1.50E2</v></c>`, `150`},
	{`<c><v>1234567890123456789</v></c>`, `1234567890123456789`},
	{`<c><v>4.111111111111111E15</v></c>`, `4111111111111111`},
	{`<c><v>1.2345678901234568E+18</v></c>`, `1.23456789012346E+18`},
	{`<c s="4"><v>1234567890123456789</v></c>`, `1234567890123456789`},
	{`<c s="5"><v>45322.345834756947</v></c>`, `2024-01-31 08:18:00.123`},
	{`<c s="5"><v>45322.999999999</v></c>`, `2024-02-01`},
	{`<c s="6"><v>1.5</v></c>`, `36:00:00`},
	{`<c t="inlineStr"><is><t>_xD83D__xDE00__xD83D_a</t></is></c>`, "😀\ufffda"},
	{`<c s="99"><v>5</v></c>`, `5`},
	{`<c s="1"><v>0.5</v></c>`, `1900-01-00 12:00:00`},
	{`<c s="1"><v>32</v></c>`, `1900-02-01`},
	{`<c s="1"><v>59</v></c>`, `1900-02-28`},
	{`<c s="1"><v>60</v></c>`, `1900-02-29`},
	{`<c s="1"><v>61</v></c>`, `1900-03-01`},
	{`<c s="1"><v>45322.999999</v></c>`, `2024-02-01`},
	{`<c s="1"><v>-1</v></c>`, `-1`},
	{`<c s="1"><v>20240131</v></c>`, `20240131`},
	{`<c s="2"><v>1.34583333333333</v></c>`, `08:18:00`},
	{`<c s="3"><v>1.5</v></c>`, `36:00:00`},
	{`<c s="4"><v>2134</v></c>`, `02134`},
}

func TestCells(t *testing.T) {
	for _, c := range cellCases {
		if got, err := read(t.Context(), withRows("<row>"+c.cell+"</row>").zip()); got != "One:"+c.want+"\n" {
			t.Errorf("%s: got %q and the error %v, want %q", c.cell, got, err, c.want)
		}
	}
}

const seven = "<c><v>7</v></c>"

func TestBooks(t *testing.T) {
	long := strings.Repeat("<>", windowSize)
	for name, c := range map[string]struct {
		book parts
		want string
	}{
		"gaps": {withRows(`<row r="2"><c r="B2"><v>1</v></c>` + seven +
			`</row><row><c r="Z3" s="1"/></row><row r="5">` + seven + `</row>`), "One:\n,1,7\n\n\n7,,\n"},
		"a row in two pieces": {withRows(`<row r="1">` + seven + `</row><row r="1"><c r="C1"><v>1</v></c></row>`),
			"One:7,,1\n"},
		"rows out of order":   {withRows(`<row r="2">` + seven + `</row><row r="1">` + seven + `</row>`), "One:\n7\n7\n"},
		"an unsolved formula": {withRows(`<row>` + seven + `<c><f>A1</f></c></row>`), "One:7,\n"},
		"the last cell": {withRows(`<row r="1048576"><c r="XFD1048576"><v>7</v></c></row>`),
			"One:" + strings.Repeat("\n", maxRows-1) + strings.Repeat(",", maxColumns-1) + "7\n"},
		"a very long text": {withRows(`<row><c t="str"><v><![CDATA[` + long + `]]></v></c></row>`),
			"One:" + long + "\n"},
		"Latin-1": {withRows("").with(
			parts{sheetPart: `<?xml version="1.0" encoding="ISO-8859-1"?><w><sheetData><row><c t="str"><v>` +
				"\xe9</v></c></row></sheetData></w>"}),
			"One:é\n"},
		"from 1904": {withRows(
			`<row><c s="1"><v>0</v></c><c s="1"><v>60</v></c><c s="3"><v>1.5</v></c><c s="1" ` +
				`t="d"><v>2024-01-31T00:00:00Z</v></c></row>`).with(parts{
			"xl/workbook.xml": `<workbook><workbookPr date1904="true"/><sheets><sheet name="One" ` +
				`r:id="a"/></sheets><extLst><ext><x15:workbookPr/></ext></extLst></workbook>`,
		}), "One:1904-01-01,1904-03-01,36:00:00,2024-01-31\n"},
		"links": {withRows("<row>" + seven + "</row>").with(parts{
			"xl/workbook.xml": `<workbook><sheets><sheet name="P&amp;L" r:id="b"/><sheet name="Chart" r:id="c"/><sheet ` +
				`name="One" r:id="a"/></sheets></workbook>`,
			"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Target="/xl/worksheets/sheet1.xml"/>
			<Relationship Id="b" Target="../other/P.xml"/>
				<Relationship Id="c" Target="chartsheets\sheet1.xml"/>
			<Relationship Id="d" Type="http://example.com/sharedStrings" Target="words.xml"/></Relationships>`,
			"other/p.xml": `<x:worksheet><x:sheetData><x:row><x:c ` +
				`t="s"><x:v>0</x:v></x:c></x:row></x:sheetData></x:worksheet>`,
			"xl/chartsheets/sheet1.xml": `<chartsheet/>`,
			"xl/words.xml":              `<sst><si><t>word</t></si></sst>`,
		}), "P&L:word\nChart:One:7\n"},
	} {
		if got, err := read(t.Context(), c.book.zip()); got != c.want {
			t.Errorf("%s: got %.200q and the error %v, want %.200q", name, got, err, c.want)
		}
	}
}

func TestDamageIsAnError(t *testing.T) {
	for name, file := range map[string][]byte{
		"cut off":          withRows("").with(parts{sheetPart: "<worksheet><sheetData><row><c><v>12"}).zip(),
		"cut in a tag":     withRows("").with(parts{sheetPart: "<worksheet><sheetData"}).zip(),
		"a wrong checksum": bytes.Replace(withRows("<row>"+seven+"</row>").zip(), []byte("<v>7"), []byte("<v>8"), 1),
		"a bare ampersand": withRows(`<row><c t="str"><v>R&D</v></c></row>`).zip(),
		"a zero byte":      withRows("<row>\x00</row>").zip(),
		"a stray end tag":  withRows("</row>").zip(),
		"past the rows":    withRows(`<row r="1048577"/>`).zip(),
		"past the columns": withRows(`<row><c r="XFE1"/></row>`).zip(),
		"no sheets":        withRows("").with(parts{"xl/workbook.xml": "<workbook/>"}).zip(),
		"a part twice": withRows("").with(
			parts{"xl/workbook.xml": `<workbook><sheet r:id="a"/><sheet r:id="a"/></workbook>`}).zip(),
	} {
		if got, err := read(t.Context(), file); err == nil {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestShortFilesWithHugeTexts(t *testing.T) {
	const far = `<row><c r="XFD1"><v>7</v></c></row>`
	for name, book := range map[string]parts{
		"far cells":    withRows(strings.Repeat(far, 100_000)),
		"one wide row": withRows(far + strings.Repeat("<row>"+seven+"</row>", 100_000)),
		"one long string": withRows("<row>" + strings.Repeat(`<c t="s"><v>0</v></c>`, 100_000) + "</row>").with(parts{
			"xl/sharedStrings.xml": "<sst><si><t>" + strings.Repeat("a", 1<<20) + "</t></si></sst>"}),
	} {
		if _, err := read(t.Context(), book.zip()); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: got the error %v", name, err)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := read(ctx, withRows("").zip()); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
}

// FuzzSheet checks that any rows give an error, or lines of one width.
func FuzzSheet(f *testing.F) {
	for _, c := range cellCases {
		f.Add(`<row r="2"><c r="B2"><v>1</v></c></row><row>` + c.cell + "</row>")
	}
	f.Fuzz(func(t *testing.T, rows string) {
		if text, err := read(t.Context(), withRows(rows).zip()); err == nil {
			if _, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "One:"))).ReadAll(); err != nil {
				t.Errorf("%v in %q", err, text)
			}
		}
	})
}
