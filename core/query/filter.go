package query

import (
	"slices"

	"hiveprep/core/notice"
	expr "hiveprep/core/oldexpr"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Pick is a filter's value that the user chooses from a list, such as a category.
type Pick struct {
	ID      string   `json:"id"`
	Value   string   `json:"value"`
	Options []string `json:"options"` // the largest first
}

// maxOptions bounds the options that a Pick lists. Any value may still be chosen.
const maxOptions = 100

// filter keeps the rows that pass a test.
func filter(r *run, in *relation, step recipe.Filter, options *relation) (*relation, error) {
	in = in.open()
	c, err := in.column(step.Column)
	if err != nil {
		return nil, err
	}
	picks := in.picks
	if options != nil {
		pick, err := choose(r, options, step)
		if err != nil {
			return nil, err
		}
		step.Value, picks = pick.Value, append(slices.Clip(picks), pick)
	}
	test, err := expr.Compile(&step, c.Type)
	if err != nil {
		return nil, err
	}
	v, err := c.get(r.ctx, nil)
	if err != nil {
		return nil, err
	}
	if misjudgesAny(test, v) {
		return nil, expr.ComparesText(c.Name)
	}
	out := in.take(expr.True(test.Eval(v, nil), nil))
	out.sql.where, out.picks = append(slices.Clip(in.sql.where), test.SQL(c.sql)), picks
	return out, nil
}

func misjudgesAny(test expr.Expr, v *table.Vector) bool {
	if test.Misjudges == nil {
		return false
	}
	judged := make([]bool, v.Entries())
	for row := range v.Len() {
		entry := row
		if v.Codes != nil {
			entry = int(v.Codes[row])
		}
		if !judged[entry] && test.Misjudges(v.Text(row)) {
			return true
		}
		judged[entry] = true
	}
	return false
}

// choose settles a pick from rows of a label and a size: the step's value if it is there, else the largest.
func choose(r *run, options *relation, step recipe.Filter) (Pick, error) {
	if len(options.columns) != 2 {
		return Pick{}, notice.New("missing-setting", "setting", "pick")
	}
	label := options.columns[0].Name
	ranked, err := top(r, options, &recipe.Top{Column: options.columns[1].Name, Columns: []string{label}, Ties: recipe.RowNumber})
	if err != nil {
		return Pick{}, err
	}
	labels, err := ranked.columns[0].get(r.ctx, nil)
	if err != nil {
		return Pick{}, err
	}
	pick := Pick{ID: step.Pick, Value: step.Value}
	for row := range labels.Len() {
		if cell := labels.Cell(row); cell != nil && (len(pick.Options) < maxOptions || *cell == step.Value) {
			pick.Options = append(pick.Options, *cell)
		}
	}
	if len(pick.Options) > 0 && !slices.Contains(pick.Options, pick.Value) {
		pick.Value = pick.Options[0]
	}
	return pick, nil
}
