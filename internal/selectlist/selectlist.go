// Package selectlist answers SELECT ... [FROM table] [WHERE ...] with package expr alone, for its tests.
package selectlist

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"hiveprep/core/expr"
	"hiveprep/core/sql"
	"hiveprep/core/table"
	"hiveprep/internal/must"
	"hiveprep/internal/recorded"
)

// Awkward is the recorded table that has a column of every type.
func Awkward() recorded.Table {
	tables := recorded.Tables()
	return tables[slices.IndexFunc(tables, func(t recorded.Table) bool { return t.Name == "awkward" })]
}

// Scope gives a table's columns their positions as ids.
func Scope(from recorded.Table) expr.Scope {
	return func(node sql.Expr) (*expr.Expr, error) {
		if name, isName := node.(*sql.Name); isName {
			if id := table.Find(from.Columns, name.Name); id >= 0 {
				return expr.Column(id, from.Columns[id].Type), nil
			}
		}
		return nil, nil
	}
}

// Run answers a query, whatever table it names, from the one that is given.
func Run(query string, from recorded.Table) (columns []table.Column, vectors []*table.Vector, err error) {
	q, err := sql.ParseQuery(query)
	if err != nil {
		return nil, nil, err
	}
	body := q.Body.(*sql.Select)
	in := expr.Input{Rows: 1}
	if body.From != nil {
		in = expr.Input{Rows: from.Vectors[0].Len(), Column: func(id int) *table.Vector { return from.Vectors[id] }}
	}
	evaluate := func(node sql.Expr) (*table.Vector, error) {
		e, err := expr.Bind(node, Scope(from))
		if err != nil {
			return nil, err
		}
		v, err := e.Eval(in)
		if err == nil && (v.Type != e.Type || v.Len() != in.Rows) {
			err = fmt.Errorf("%d rows of %v came back as %d of %v", in.Rows, e.Type, v.Len(), v.Type)
		}
		return v, err
	}
	if body.Filter != nil {
		passes, err := evaluate(body.Filter)
		if err != nil {
			return nil, nil, err
		}
		rows := expr.True(passes, nil)
		in = expr.Input{Rows: len(rows), Column: func(id int) *table.Vector {
			return from.Vectors[id].Take(rows, nil).Flat(nil)
		}}
	}
	for _, item := range body.Items {
		v, err := evaluate(item.Expr)
		if err != nil {
			return nil, nil, err
		}
		columns, vectors = append(columns, table.Column{Type: v.Type}), append(vectors, v)
	}
	return columns, vectors, nil
}

// Differences has a line for each item of a query in which two results differ.
// With several rows, the first item is a key.
func Differences(query string, got, want *recorded.Result) (lines []string) {
	if got.Types == nil || want.Types == nil || len(got.Rows) != len(want.Rows) {
		if err := got.Diff(want, false); err != nil {
			return []string{query + "\n" + err.Error()}
		}
		return nil
	}
	gotRows, wantRows := cells(got), cells(want)
	for i, item := range must.Get(sql.ParseQuery(query)).Body.(*sql.Select).Items {
		var faults []string
		if got.Types[i] != want.Types[i] {
			faults = append(faults, fmt.Sprintf("the type is %s, not %s", got.Types[i], want.Types[i]))
		}
		cell := func(row []json.RawMessage) *recorded.Result {
			return &recorded.Result{Types: want.Types[i : i+1], Rows: []string{"[" + string(row[i]) + "]"}}
		}
		for k, row := range gotRows {
			if len(faults) < 4 && cell(row).Diff(cell(wantRows[k]), false) != nil {
				faults = append(faults, fmt.Sprintf("row %s is %s, not %s", row[0], row[i], wantRows[k][i]))
			}
		}
		if faults != nil {
			lines = append(lines, sql.PrintExpr(item.Expr)+": "+strings.Join(faults, "; "))
		}
	}
	return lines
}

func cells(r *recorded.Result) [][]json.RawMessage {
	rows := make([][]json.RawMessage, len(r.Rows))
	for i, row := range slices.Sorted(slices.Values(r.Rows)) {
		must.Do(json.Unmarshal([]byte(row), &rows[i]))
	}
	return rows
}
