package xlsx

import (
	"bytes"
	"encoding/csv"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"hiveprep/internal/must"
)

// looks pairs a number format with the one in which excelize shows what is wanted of it.
var looks = [][2]string{
	{"General", ""}, {"#,##0.00", ""}, {`"day" 0.0"%";[Red]\-0`, ""}, {"00000", "00000"},
	{"d/m/yy", "yyyy-mm-dd hh:mm:ss"}, {"[$-409]mmm", "yyyy-mm-dd hh:mm:ss"}, {"h:mm AM/PM", "hh:mm:ss"},
	{"[h]:mm", "[h]:mm:ss"},
}

func randomText(random *rand.Rand) (text string) {
	pieces := []string{"a", "Zoë", "金额", "😀", " ", "\u3000", ",", `"`, "\n", "\r", "\t", "<", "&", "]]>", "_",
		"_x0041_", `\.`, "007"}
	for range 1 + random.IntN(4) {
		text += pieces[random.IntN(len(pieces))]
	}
	return text
}

func randomNumber(random *rand.Rand, shown string, from1904 bool) float64 {
	if !strings.Contains(shown, "h") {
		x := random.NormFloat64() * math.Pow10(random.IntN(23)-9) // excelize rounds longer whole numbers
		return []float64{x, math.Round(x), math.Round(x*100) / 100}[random.IntN(3)]
	}
	days := random.IntN([]int{1, 70, 100_000}[random.IntN(3)])
	if from1904 || shown[0] == 'y' { // excelize miscounts some dates of the first two months
		days += 62
	}
	second := float64(random.IntN(day)) // excelize rounds some times just past a half down
	return float64(days) +
		[]float64{0, second, second + 0.49*random.Float64(), second + 1 - 0.49*random.Float64()}[random.IntN(4)]/day
}

// randomBook has the same cells for the same seed, in the formats on one side of looks.
func randomBook(seed uint64, side int) *excelize.File {
	random, book, from1904 := rand.New(rand.NewPCG(seed, 0)), excelize.NewFile(), seed%4 == 0
	must.Do(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	for range 300 {
		cell := must.Get(excelize.CoordinatesToCellName(1+random.IntN(30), 1+random.IntN(40)))
		look := looks[random.IntN(len(looks))]
		if from1904 && strings.HasPrefix(look[0], "[h") { // and adds four years to its durations
			continue
		}
		switch random.IntN(8) {
		case 0:
			must.Do(book.SetCellStr("Sheet1", cell, randomText(random)))
		case 1:
			must.Do(book.SetCellRichText("Sheet1", cell,
				[]excelize.RichTextRun{{Text: randomText(random), Font: &excelize.Font{Bold: true}},
					{Text: randomText(random)}}))
		case 2:
			must.Do(book.SetCellBool("Sheet1", cell, random.IntN(2) == 0))
		default:
			must.Do(book.SetCellDefault("Sheet1", cell,
				strconv.FormatFloat(randomNumber(random, look[1], from1904), "fG"[random.IntN(2)], -1, 64)))
		}
		style := 0
		if look[side] != "" {
			style = must.Get(book.NewStyle(&excelize.Style{CustomNumFmt: &look[side]}))
		}
		must.Do(book.SetCellStyle("Sheet1", cell, cell, style))
	}
	return book
}

func TestAgreesWithExcelize(t *testing.T) {
	for seed := range uint64(60) {
		rows, widest := must.Get(randomBook(seed, 1).GetRows("Sheet1")), 0
		for _, row := range rows {
			widest = max(widest, len(row))
		}
		want := bytes.NewBufferString("Sheet1:")
		for _, row := range rows {
			for i := range row {
				row[i] = strings.TrimSuffix(row[i], " 00:00:00")
			}
			if len(row) > 0 {
				row = append(row, make([]string, widest-len(row))...)
			}
			must.Do(csv.NewWriter(want).WriteAll([][]string{row}))
		}
		got := must.Get(read(t.Context(), must.Get(randomBook(seed, 0).WriteToBuffer()).Bytes()))
		if diff := cmp.Diff(strings.Split(strings.TrimRight(want.String(), "\n"), ","),
			strings.Split(strings.TrimRight(got, "\n"), ",")); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}
