package guess_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hiveprep/core/guess"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
)

// assign gives the one table that some texts must form.
func assign(t *testing.T, contents ...string) *guess.Found {
	t.Helper()
	var texts []*source.Text
	for i, content := range contents {
		texts = append(texts,
			&source.Text{File: source.FromBytes(fmt.Sprintf("part-%d.csv", i), []byte(content)), Encoding: source.UTF8})
	}
	tables, leftOut, err := guess.Assign(t.Context(), &recipe.Recipe{Version: recipe.Version}, texts)
	if err == nil && len(leftOut) == 0 && len(tables) == 1 {
		for _, found := range tables {
			return found
		}
	}
	t.Fatalf("got the tables %v, with %v left out and the error %v", tables, leftOut, err)
	return nil
}

func TestLooksComeFromTheFirstTextsThatShowAColumn(t *testing.T) {
	const header, one, two = "id,paid_with\n", "1,4111111111111111\n", "2,5555555555554444\n"
	cards := []guess.Hint{{ID: guess.CardNumbers, Column: "paid_with"}}
	for name, c := range map[string]struct {
		texts []string
		want  []guess.Hint
	}{
		"blank at first":      {[]string{header + "3,\n4,\n", header + one + two}, cards},
		"null words at first": {[]string{header + "3,N/A\n4,-\n", header + one + two}, cards},
		"a row in each":       {[]string{header + one, header + two}, cards},
		"told once":           {[]string{header + one + two, header + two + one}, cards},
		"not cards at first":  {[]string{header + "3,cash\n4,cheque\n", header + one + two}, nil},
	} {
		if diff := cmp.Diff(c.want, assign(t, c.texts...).Hints); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAHeaderIsKnownInAnySpelling(t *testing.T) {
	const body = "\n1,2,3,4\n5,6,7,8\n"
	found := assign(t, "Order ID,Größe,金额,%"+body, "order_id,GRÖẞE,(金额),%"+body, `" ORDER-ID ", größe:,金额 , % `+body,
		"A title\n\n%,金额,Größe,*Order ID*"+body)
	var fields []int
	for _, in := range found.Inputs {
		fields = append(fields, in.Fields["order_id"])
	}
	if diff := cmp.Diff([]int{0, 0, 0, 3}, fields); diff != "" {
		t.Error(diff)
	}
}
