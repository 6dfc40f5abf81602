package lower

import (
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// A Pick is a filter's value that the user chooses from a list, such as a category.
type Pick struct {
	ID      string   `json:"id"`
	Value   string   `json:"value"`
	Options []string `json:"options"` // the largest first
}

// maxOptions bounds the options that a Pick lists. Any value may still be chosen.
const maxOptions = 100

func (l *lowering) filter(in *relation, op recipe.Filter) (*relation, error) {
	c, err := in.column(op.Column)
	if err != nil {
		return nil, err
	}
	out := *in
	if op.Pick != "" {
		pick, err := l.choose(op)
		if err != nil {
			return nil, err
		}
		op.Value, op.AsText, out.picks = pick.Value, true, append(slices.Clip(in.picks), pick)
	}
	test, err := l.expression(in, &op, c)
	if err != nil {
		return nil, err
	}
	out.where = append(slices.Clip(in.where), test.Of(c.expr))
	return &out, nil
}

// expression compiles a test or a part, and refuses a test that misjudges some value of the column.
func (l *lowering) expression(in *relation, op recipe.Operation, c column) (Expression, error) {
	e, err := Compile(op, c.Type)
	if err != nil || e.Misjudges == nil {
		return e, err
	}
	values, err := l.ask(in, c.expr)
	for row := 0; values != nil && row < values[0].Len(); row++ {
		if e.Misjudges(values[0].Text(row)) {
			return e, ComparesText(c.Name)
		}
	}
	return e, err
}

// choose settles a pick from rows of a label and a size: the filter's value if it is there, else the largest.
func (l *lowering) choose(op recipe.Filter) (Pick, error) {
	pick := Pick{ID: op.Pick, Value: op.Value}
	options, err := l.source(op.Pick)
	if err != nil {
		return pick, err
	}
	if len(options.columns) != 2 {
		return pick, notice.New(notice.MissingSetting, "setting", "pick")
	}
	order := []ordering{{name: options.columns[1].Name, descending: true}, {name: options.columns[0].Name}}
	values, err := l.Ask(l.query(options, options.columns, order))
	for row := 0; values != nil && row < values[0].Len(); row++ {
		if cell := values[0].Cell(row); cell != nil && (len(pick.Options) < maxOptions || *cell == op.Value) {
			pick.Options = append(pick.Options, *cell)
		}
	}
	if len(pick.Options) > 0 && !slices.Contains(pick.Options, pick.Value) {
		pick.Value = pick.Options[0]
	}
	return pick, err
}
