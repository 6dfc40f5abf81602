package expr_test

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/sql"
	"hiveprep/core/table"
	"hiveprep/internal/must"
	"hiveprep/internal/recorded"
	"hiveprep/internal/selectlist"
)

var awkward = selectlist.Awkward()

func recordedCases() (cases []recorded.Case) {
	for _, path := range must.Get(filepath.Glob("testdata/*.sql")) {
		cases = append(cases, must.Get(recorded.Read(path))...)
	}
	return cases
}

func TestRecorded(t *testing.T) {
	for _, c := range recordedCases() {
		columns, vectors, err := selectlist.Run(c.Query, awkward)
		got, want := recorded.ResultOf(columns, vectors), cmp.Or(c.Ours, c.Hive)
		if refusal, isRefusal := errors.AsType[*notice.Notice](err); isRefusal {
			got = recorded.Refusal(refusal.Error())
		} else if err != nil || want == nil {
			t.Fatalf("%s is not recorded, or is broken: %v", c.Name, err)
		}
		for _, difference := range selectlist.Differences(c.Query, got, want) {
			t.Errorf("%s: %s", c.Name, difference)
		}
	}
}

func TestEveryFunctionHasACase(t *testing.T) {
	used := map[string]bool{}
	note := func(node sql.Expr) bool {
		switch n := node.(type) {
		case *sql.Call:
			used[n.Name] = true
		case *sql.Case:
			used["case"] = true
		case *sql.Cast:
			used["cast"] = true
		}
		return true
	}
	for _, c := range recordedCases() {
		if c.Hive.Types == nil || c.Ours != nil {
			continue
		}
		for _, item := range must.Get(sql.ParseQuery(c.Query)).Body.(*sql.Select).Items {
			sql.Walk(item.Expr, note)
		}
	}
	for _, f := range expr.Functions() {
		if !used[f.Name] {
			t.Errorf("%s has no case recorded from Hive", f.Name)
		}
	}
}

// Dictionaries, periods and chunks are short cuts, so they must change no value.
func TestLayoutChangesNothing(t *testing.T) {
	const rows = 4200 // more than a chunk
	for _, c := range recordedCases() {
		q, err := sql.ParseQuery(c.Query)
		if err != nil || cmp.Or(c.Ours, c.Hive).Types == nil || q.Body.(*sql.Select).From == nil {
			continue
		}
		body, kept := q.Body.(*sql.Select), table.Sequence(awkward.Vectors[0].Len())
		if body.Filter != nil {
			kept = expr.True(must.Get(bind(body.Filter).Eval(input(kept, nil))), nil)
		}
		repeated := slices.Repeat(kept, rows/len(kept))
		flat, coded := input(repeated, (*table.Vector).Flat), input(repeated, nil)
		for _, item := range body.Items {
			e := bind(item.Expr)
			if e.IsVolatile() {
				continue
			}
			for name, in := range map[string]expr.Input{"flat": flat, "coded": coded} {
				got := must.Get(e.Eval(in))
				for i, row := range kept {
					want := must.Get(e.Eval(input([]uint32{row}, nil))).AppendJSON(nil, 0)
					for _, at := range []int{i, len(repeated) - len(kept) + i} {
						if cell := got.AppendJSON(nil, at); string(cell) != string(want) || got.Type != e.Type {
							t.Fatalf("%s: %s, %s: row %d is %s, not %s", c.Name, e.Key(), name, at, cell, want)
						}
					}
				}
			}
		}
	}
}

func bind(node sql.Expr) *expr.Expr { return must.Get(expr.Bind(node, selectlist.Scope(awkward))) }

// input is some rows of the awkward table: as codes into all of them, unless they are laid out otherwise.
func input(rows []uint32, layOut func(*table.Vector, *table.Arena) *table.Vector) expr.Input {
	return expr.Input{Rows: len(rows), Column: func(id int) *table.Vector {
		v := awkward.Vectors[id].Take(rows, nil)
		if layOut != nil {
			v = layOut(v, nil)
		}
		return v
	}}
}
