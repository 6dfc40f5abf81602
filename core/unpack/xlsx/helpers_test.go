package xlsx

import (
	"archive/zip"
	"bytes"
	"context"
	"maps"
	"strings"

	"hiveprep/internal/must"
)

// parts is the files of a workbook, by name.
type parts map[string]string

const sheetPart = "xl/worksheets/sheet1.xml"

// withRows is a workbook of one sheet. Styles 1 to 4 are a date, a time, a duration and a padded id.
func withRows(rows string) parts {
	return parts{
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="One" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" ` +
			`Target="worksheets/sheet1.xml"/></Relationships>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/>
			<numFmt numFmtId="165" formatCode="d/m/yy h:mm:ss.0"/>
			<numFmt numFmtId="166" formatCode="[mm]:ss"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
			<cellXfs><xf/><xf numFmtId="14"><alignment/></xf><xf numFmtId="21"/><xf numFmtId="46"/>
			<xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/></cellXfs>
			<dxfs><dxf><numFmt numFmtId="164" formatCode="yyyy"/></dxf></dxfs></styleSheet>`,
		"xl/sharedStrings.xml": `<sst><si><t>a,b</t></si><si/><si><r><rPr><b/></rPr><t>東</t></r> ` +
			`<r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si></sst>`,
		sheetPart: "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
	}
}

func (p parts) with(others parts) parts {
	maps.Copy(p, others)
	return p
}

func (p parts) zip() []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range p {
		must.Get(must.Get(archive.CreateHeader(&zip.FileHeader{Name: name})).Write([]byte(content)))
	}
	must.Do(archive.Close())
	return file.Bytes()
}

const testLimit = 4 << 20

// read gives each sheet's name and text.
func read(ctx context.Context, file []byte) (string, error) {
	book, err := Open(ctx, must.Get(zip.NewReader(bytes.NewReader(file), int64(len(file)))))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, sheet := range book.Sheets {
		lines, err := book.Read(ctx, sheet, testLimit)
		if err != nil {
			return "", err
		} else if lines.Size() > testLimit {
			return "", ErrTooLarge
		}
		text.WriteString(sheet.Name + ":")
		start := text.Len()
		must.Do(lines.Write(&text))
		if int64(text.Len()-start) != lines.Size() {
			panic("the text is not of the size that was promised")
		}
	}
	return text.String(), nil
}
