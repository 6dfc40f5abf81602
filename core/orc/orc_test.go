package orc_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"hiveprep/core/orc"
	"hiveprep/core/table"
	"hiveprep/internal/everytype"
	"hiveprep/internal/must"
)

// What the files hold is tested in e2e, by their readers.

func TestStretchesJoinAsOneFile(t *testing.T) {
	columns, vectors := everytype.Table(false)
	var alone, joined bytes.Buffer
	whole := orc.NewWriter(&alone, columns)
	must.Do(cmp.Or(whole.Write(vectors), whole.EndStripe(), whole.Write(vectors), whole.Close()))

	first, stretch := orc.NewWriter(&joined, columns), orc.NewStretch(&joined, columns)
	must.Do(cmp.Or(first.Write(vectors), first.EndStripe(), stretch.Write(vectors), stretch.EndStripe()))
	var sent []orc.Stripe
	must.Do(json.Unmarshal(must.Get(json.Marshal(stretch.Stripes)), &sent))
	first.Stripes = append(first.Stripes, sent...)
	must.Do(first.Close())
	if !bytes.Equal(alone.Bytes(), joined.Bytes()) {
		t.Errorf("files of %d and %d bytes differ", alone.Len(), joined.Len())
	}
}

func write(spelled string, values ...any) (*orc.Writer, error) {
	v := everytype.Vector(everytype.Type(spelled), values...)
	w := orc.NewWriter(io.Discard, []table.Column{{Name: "c", Type: v.Type}})
	return w, cmp.Or(w.Write([]*table.Vector{v}), w.Close())
}

func TestBoundsOfWideDecimals(t *testing.T) {
	w, err := write("decimal(38,1)", "5", nil, "-100000000000000000000", "7.5")
	if got := fmt.Sprint(w.Stripes[0].Stats[1].Decimals); err != nil || got != "[-1000000000000000000000 75]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestOldDatesAreFoundAtAnyDepth(t *testing.T) {
	for day, want := range map[string]bool{"1582-10-04": true, "1582-10-15": false} {
		if w := must.Get(write("map<int,array<date>>", everytype.L{"1", everytype.L{day}})); w.HasOldDates() != want {
			t.Errorf("%s is old: %v", day, !want)
		}
	}
}

func TestLastSecondOf1969IsRefused(t *testing.T) {
	must.Get(write("timestamp", "1969-12-31 23:59:59", "1969-12-31 23:59:58.5", "1970-01-01 00:00:00.5"))
	_, err := write("array<timestamp>", everytype.L{"1969-12-31 23:59:59.5"})
	if !strings.Contains(fmt.Sprint(err), "orc-last-second map[column:c]") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkStripe(b *testing.B) {
	writers := map[table.Type]*orc.Writer{}
	everytype.Bench(b, func(v *table.Vector, _ *table.Arena) {
		if writers[v.Type] == nil {
			writers[v.Type] = orc.NewWriter(io.Discard, []table.Column{{Name: "c", Type: v.Type}})
		}
		w := writers[v.Type]
		must.Do(cmp.Or(w.Write([]*table.Vector{v}), w.EndStripe()))
		w.Stripes = nil
	})
}
