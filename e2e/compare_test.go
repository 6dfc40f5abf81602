//go:build !js

package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hiveprep/internal/must"
)

// canonical spells a value so that equal values are equal texts: 1.50 is 1.5, and 1.0E3 is 1000.
func canonical(value any) string {
	switch v := value.(type) {
	case json.Number:
		n, _ := new(big.Rat).SetString(v.String())
		return n.RatString()
	case []any:
		parts := make([]string, len(v))
		for i, item := range v {
			parts[i] = canonical(item)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case string:
		return strconv.Quote(v)
	}
	return fmt.Sprint(value)
}

// same allows doubles, whose sums depend on their order, to differ in their last digits.
func same(a, b any, doubles bool) bool {
	x, isNumber := a.(json.Number)
	y, bothNumbers := b.(json.Number)
	if doubles && isNumber && bothNumbers {
		return math.Abs(must.Get(x.Float64())-must.Get(y.Float64())) <= 1e-12*math.Abs(must.Get(x.Float64()))
	}
	return canonical(a) == canonical(b)
}

// wantRows compares rows in order.
func wantRows(t *testing.T, what string, got, want [][]any, doubles bool) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if !slices.EqualFunc(got[i], want[i], func(a, b any) bool { return same(a, b, doubles) }) {
			t.Errorf("%s: row %d of %d\n got %.600s\nwant %.600s", what, i, len(want), canonical(got[i]), canonical(want[i]))
			return
		}
	}
	if len(got) != len(want) {
		t.Errorf("%s: got %d rows, want %d", what, len(got), len(want))
	}
}

// wantSameRows compares rows in any order.
func wantSameRows(t *testing.T, what string, got, want [][]any) {
	t.Helper()
	count := map[string]int{}
	for _, row := range got {
		count[canonical(row)]++
	}
	for _, row := range want {
		count[canonical(row)]--
	}
	var differences []string
	for row, n := range count {
		if n != 0 {
			differences = append(differences, fmt.Sprintf("%.400s %+d", row, n))
		}
	}
	slices.Sort(differences)
	if len(differences) > 0 {
		t.Errorf("%s: got %d rows, want %d; %d differ (+ got, - wanted):\n%s", what, len(got), len(want), len(differences),
			strings.Join(differences[:min(6, len(differences))], "\n"))
	}
}

// wantSubset checks that got has all that want has.
func wantSubset(t *testing.T, path string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if _, has := object[key]; !has {
				t.Errorf("%s.%s is missing", path, key)
			} else {
				wantSubset(t, path+"."+key, object[key], value)
			}
		}
	case []any:
		list, _ := got.([]any)
		if len(list) != len(want) {
			t.Errorf("%s: got %d items, want %d", path, len(list), len(want))
		}
		for i := 0; i < len(want) && !t.Failed(); i++ {
			wantSubset(t, fmt.Sprintf("%s[%d]", path, i), list[i], want[i])
		}
	default:
		if canonical(got) != canonical(want) {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}
