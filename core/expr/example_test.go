package expr_test

import (
	"cmp"
	"testing"

	"hiveprep/core/expr"
	"hiveprep/core/sql"
)

func TestExamples(t *testing.T) {
	for _, f := range expr.Functions() {
		node, err := sql.ParseExpr(f.Example)
		if err != nil {
			t.Errorf("%s: %v", f.Example, err)
			continue
		}
		e, err := expr.Bind(node, nil)
		if err != nil {
			t.Errorf("%s: %v", f.Example, err)
			continue
		}
		v, err := e.Eval(expr.Input{Rows: 1})
		if err != nil {
			t.Errorf("%s: %v", f.Example, err)
		} else if got := *cmp.Or(v.Cell(0), new("NULL")); got != f.Result {
			t.Errorf("%s is %s, not %s", f.Example, got, f.Result)
		}
	}
}
