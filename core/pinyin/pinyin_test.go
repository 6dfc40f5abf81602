package pinyin

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	library "github.com/mozillazg/go-pinyin"
)

var update = flag.Bool("update", false, "write readings.bin anew")

func TestReadingsAreTheLibrarys(t *testing.T) {
	var syllables []string
	var places []byte
	for r := first; r <= last; r++ {
		place := 0
		if all := library.SinglePinyin(r, library.NewArgs()); len(all) > 0 {
			if !slices.Contains(syllables, all[0]) {
				syllables = append(syllables, all[0])
			}
			place = slices.Index(syllables, all[0]) + 1
		}
		places = append(places, byte(place>>8), byte(place))
	}
	want := strings.Join(syllables, " ") + "\n" + string(places)
	if *update {
		if err := os.WriteFile("readings.bin", []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if readings != want {
		t.Error("readings.bin differs from the library; run this test with -update")
	}
}

func TestSpell(t *testing.T) {
	if got := strings.Fields(Spell("订单号ID（绿）")); !slices.Equal(got, []string{"ding", "dan", "hao", "ID（", "lv", "）"}) {
		t.Error(got)
	}
}
