package recorded

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/table"
)

// A Result is what a query gives. One with no types is a refusal.
type Result struct {
	Types  []string
	Rows   []string // JSON arrays
	Reason string   // for a refusal; it is never compared
}

// Refusal is the result of a query that was refused.
func Refusal(reason string) *Result {
	return &Result{Reason: fmt.Sprintf("%.117s", strings.Join(strings.Fields(reason), " "))}
}

// ResultOf spells hiveprep's answer to a query.
func ResultOf(columns []table.Column, vectors []*table.Vector) *Result {
	r := &Result{}
	for _, column := range columns {
		r.Types = append(r.Types, column.Type.String())
	}
	if len(vectors) == 0 {
		return r
	}
	for row := range vectors[0].Len() {
		var cells []string
		for _, v := range vectors {
			cells = append(cells, string(v.AppendJSON(nil, row)))
		}
		r.Rows = append(r.Rows, "["+strings.Join(cells, ",")+"]")
	}
	return r
}

// String is the result as a file has it.
func (r *Result) String() string {
	switch {
	case r.Types != nil:
		return strings.Join(append([]string{strings.Join(r.Types, ", ")}, r.Rows...), "\n")
	case r.Reason != "":
		return "refused\n-- " + strings.TrimSpace(r.Reason)
	}
	return "refused"
}

// parseResult gives nil for no text.
func parseResult(text string) (*Result, error) {
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	switch first {
	case "":
		return nil, nil
	case "refused":
		return &Result{Reason: strings.TrimPrefix(rest, "-- ")}, nil
	}
	r := &Result{Types: strings.Split(first, ", ")}
	for row := range strings.Lines(rest) {
		if !json.Valid([]byte(row)) || len(members(row)) != len(r.Types) {
			return nil, fmt.Errorf("%s is not a row of %s", row, first)
		}
		r.Rows = append(r.Rows, strings.TrimSpace(row))
	}
	return r, nil
}

// Diff says how a result differs from the one that is wanted, or gives nil.
func (r *Result) Diff(want *Result, isOrdered bool) error {
	if !slices.Equal(r.Types, want.Types) || len(r.Rows) != len(want.Rows) {
		return fmt.Errorf("got:\n%v\nwant:\n%v", r, want)
	}
	fields := make([]table.Column, len(r.Types))
	for i, name := range r.Types {
		_ = fields[i].Type.UnmarshalText([]byte(name)) // one that hiveprep lacks, such as an interval, compares as text
	}
	left := slices.Clone(r.Rows)
	for _, row := range want.Rows {
		at := slices.IndexFunc(left, func(got string) bool { return sameMembers(fields, members(got), members(row)) })
		if at < 0 {
			return fmt.Errorf("the row %s is missing; got:\n%v", row, r)
		} else if at > 0 && isOrdered {
			return fmt.Errorf("the row %s is out of order; got:\n%v", row, r)
		}
		left = slices.Delete(left, at, at+1)
	}
	return nil
}

// sameMembers compares two lists of JSON values, which have some types by turns.
func sameMembers(types []table.Column, a, b []string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if !same(types[i%len(types)].Type, a[i], b[i]) {
			return false
		}
	}
	return true
}

// same compares two JSON values of a type.
func same(t table.Type, a, b string) bool {
	switch {
	case a == b || a == "null" || b == "null":
		return a == b
	case t.Kind == table.Map:
		return sameMembers(t.Members(), sortEntries(members(a)), sortEntries(members(b)))
	case t.IsNested():
		return sameMembers(t.Members(), values(t, a), values(t, b))
	case t.IsFloating():
		x, y := float(t, a), float(t, b)
		return x == y || math.Abs(x/y-1) <= 1e-12
	case t.Kind == table.Decimal:
		x, isX := new(big.Rat).SetString(scalar(a))
		y, isY := new(big.Rat).SetString(scalar(b))
		return isX && isY && x.Cmp(y) == 0
	case t.Kind == table.Char:
		return strings.TrimRight(scalar(a), " ") == strings.TrimRight(scalar(b), " ")
	}
	return scalar(a) == scalar(b)
}

func sortEntries(keysAndValues []string) []string {
	entries := slices.Collect(slices.Chunk(keysAndValues, 2))
	slices.SortFunc(entries, func(a, b []string) int { return strings.Compare(scalar(a[0]), scalar(b[0])) })
	return slices.Concat(entries...)
}

// float gives NaN for what is no number.
func float(t table.Type, value string) float64 {
	f, err := strconv.ParseFloat(scalar(value), map[table.Kind]int{table.Float: 32, table.Double: 64}[t.Kind])
	if err != nil {
		return math.NaN()
	}
	return f
}
